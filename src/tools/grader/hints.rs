//! Hints for the author of a program. A wrong hint is worse than none, so each one states what a run
//! showed, and names the usual causes only as possible ones.

use std::path::Path;

use super::{GradedRun, Grader, Hint, stderr};
use crate::output::printable_path;
use crate::support::size::Size;
use crate::support::text::{grouped, quoted};
use crate::tools::checker::{Verdict, tokens};
use crate::tools::runner::{Cost, Ending, Language, Run, is_segmentation_fault, stack_advice};

/// A program that writes this much to standard error spends a good part of its time on that.
const FLOOD_OF_ERRORS: usize = 1 << 20;
/// With a sound method, even the slowest language needs only milliseconds for this many cells. It is
/// the size of the contest's largest Sunflowers table.
const FEW_CELLS: usize = 10_000;

const UNREAD: &str = "it never read its standard input, so it either stopped earlier, or reads a named file, as with `freopen`, or is a script with a `main()` that is never called";
const EARLY_MEMORY: &str = "the memory was taken before any input was read from standard input; the usual cause is a large global array that is filled at the start, which happens automatically to an array of strings; other causes are reading a named file, as with `freopen`, and using a size before it is read";
const DEEP_STACK: &str =
    "its stack grew very deep: look for a recursion without end, or huge local arrays";
const EXIT_CODE: &str = "its output is right, but a judge also requires the exit code 0";
const EXIT_CODE_CAUSES: &str = "usual causes are `return 1` or `exit(1)`, and `void main()` in C";
const RECURSION: &str = "Python limits the depth of calls, so use a loop; `sys.setrecursionlimit` raises the limit, but not under `functools.cache` on Python 3.12 and 3.13";
const SANITIZER: &str = "if it is C or C++, build it with `-g -fsanitize=address,undefined`, but only to find the cause: that build is slower and takes more memory";
const SILENT: &str = "it read its input and exited with code 0, but printed nothing; usual causes are a missing `print`, a writer that is never flushed, such as Java's `PrintWriter`, and output to a named file";

/// The hints for a run that failed on an input of this `size`.
pub(crate) fn for_failure(graded: &GradedRun, size: Size, grader: &Grader) -> Vec<Hint> {
    let run = &graded.run;
    let language = grader.program.language;
    let headline = stderr::headline(&run.errors);
    if graded.fails_only_by_exit_code() {
        // An error message, such as that of an uncaught exception, has already named the cause.
        return vec![match headline {
            Some(_) => Hint::finding(EXIT_CODE),
            None => Hint::finding(format!("{EXIT_CODE}; {EXIT_CODE_CAUSES}")),
        }];
    }
    // A program that misreads every input fails in all sorts of ways, so other hints would mislead.
    if let Some(judge) = grader.likely_judge {
        let ours = grader.contest.judge.name;
        let other = judge.name;
        let finding = format!(
            "it fails a small test in the input format of {ours}, but passes the same test with the \
             size line and letter case of {other}"
        );
        return vec![Hint::OtherFormat { finding, judge }];
    }
    if let Some(hint) = about_the_stack(run) {
        return vec![hint];
    }
    let mut hints = Vec::new();
    if run.has_read_input == Some(false) {
        if graded.verdict == Verdict::MemoryLimit {
            // One run cannot tell whether the program would have read its input later, or never.
            hints.push(Hint::finding(EARLY_MEMORY));
        } else if fits_unread_input(run, headline.as_deref(), language) {
            hints.push(Hint::finding(UNREAD));
        }
    }
    hints.extend(match (headline, graded.verdict) {
        (Some(line), _) if line.starts_with("RecursionError") => Some(Hint::finding(RECURSION)),
        // An error message of the program's own is a better guide than anything that we could add.
        (Some(_), _) => None,
        (None, Verdict::TimeLimit) => about_time(run, size, grader),
        (None, Verdict::Crash) => about_a_crash(run, language),
        (None, Verdict::WrongAnswer) if run.output.is_empty() => {
            (run.has_read_input == Some(true)).then(|| Hint::finding(SILENT))
        }
        (None, Verdict::WrongAnswer) => about_a_prompt(&run.output, &graded.answer),
        (None, _) => None,
    });
    hints
}

fn about_the_stack(run: &Run) -> Option<Hint> {
    match run.ending {
        Ending::Exited(status) if status.success() => None,
        _ if run.has_deep_stack => Some(Hint::finding(DEEP_STACK)),
        Ending::Exited(status) => stack_advice(status).map(Hint::BuildOrRun),
        _ => None,
    }
}

/// Whether the causes that [`UNREAD`] names could explain the failure. A compiled program that cannot
/// open its input file may fail in any way. An interpreter names a missing file in `headline`, its error
/// message. If `main()` is never called, the interpreter exits with code 0 and no message.
fn fits_unread_input(run: &Run, headline: Option<&str>, language: Language) -> bool {
    const COMMAND_NOT_FOUND: i32 = 127;
    let exited_with =
        |code| matches!(run.ending, Ending::Exited(status) if status.code() == Some(code));
    match language {
        Language::Compiled => !exited_with(COMMAND_NOT_FOUND),
        _ => headline.map_or(exited_with(0), stderr::is_about_a_missing_file),
    }
}

fn about_a_crash(run: &Run, language: Language) -> Option<Hint> {
    let is_bad_access =
        matches!(run.ending, Ending::Exited(status) if is_segmentation_fault(status));
    (is_bad_access && language == Language::Compiled).then_some(Hint::BuildOrRun(SANITIZER))
}

fn about_time(run: &Run, size: Size, grader: &Grader) -> Option<Hint> {
    if run.error_bytes >= FLOOD_OF_ERRORS {
        let mib = grouped(run.error_bytes >> 20);
        return Some(Hint::finding(format!(
            "it wrote {mib} MiB to standard error: look for debugging output in a loop"
        )));
    }
    // Python may get more time only where the published limits are meant for C and C++ alone.
    let may_advise_more_time = grader.contest.judge.published.only_c_and_cpp;
    let hint = match (run.ending, grader.program.language) {
        // A program that has filled the 64 KiB pipe of its standard error may be waiting for us to empty it.
        (Ending::Waited, _) if run.error_bytes >= 64 << 10 => return None,
        (Ending::Waited, _) => Hint::finding(
            "it was waiting, not computing: look for a sleep, a deadlock, or a read from somewhere else",
        ),
        _ if size.cells() <= FEW_CELLS => Hint::finding(
            "the input is small, so look at the method: it may loop without end, try too many possibilities, or do a large piece of work whatever the size",
        ),
        (_, Language::CPython) if may_advise_more_time => Hint::BuildOrRun(
            "for Python, try PyPy, or the longer `--time-limit` that many judges give it; that helps only if the method is sound, which one run cannot tell",
        ),
        (_, Language::CPython) => Hint::BuildOrRun(
            "for Python, try PyPy; that helps only if the method is sound, which one run cannot tell",
        ),
        (_, Language::Compiled) => Hint::BuildOrRun(
            "if it is C or C++, build it with `-O2`, as judges do; that helps only if the method is sound, which one run cannot tell",
        ),
        (_, Language::Interpreted) => return None,
    };
    Some(hint)
}

/// Recognises an output such as `Enter N:pohlepko`, which is some words and then the right answer.
fn about_a_prompt(output: &[u8], answer: &[u8]) -> Option<Hint> {
    let mut before = output;
    for token in tokens(answer).rev() {
        before = before.trim_ascii_end().strip_suffix(token)?;
        if before.last().is_some_and(u8::is_ascii_alphanumeric) {
            return None;
        }
    }
    // A bare number is no prompt, and neither is a word that could be a wrong first answer.
    let has_words = before.iter().any(u8::is_ascii_alphabetic);
    let prompt = before.trim_ascii();
    let is_one_word = prompt.iter().all(u8::is_ascii_alphabetic);
    (has_words && !is_one_word).then(|| {
        let first_line = quoted(prompt.split(|&byte| byte == b'\n').next().unwrap_or(prompt));
        Hint::finding(format!("the right answer comes after {first_line}; remove every prompt and label, because a judge reads them as part of the answer"))
    })
}

/// The hint for a failure on a user's test that the judge would not set. A program that got the
/// answer right has coped with the test.
pub(crate) fn for_invalid_test(name: &Path, graded: &GradedRun, grader: &Grader) -> Option<Hint> {
    let error = grader.contest.validate(&graded.input).err()?;
    let name = printable_path(name);
    let judge = grader.contest.judge.name;
    let finding = format!("the failed test {name} is not one that {judge} would set: {error}");
    (!graded.fails_only_by_exit_code()).then_some(Hint::Finding(finding))
}

/// The hint for a failure that did not happen again on the same input.
pub(crate) fn for_flaky_failure(verdict: Verdict) -> Hint {
    let cause = match verdict {
        Verdict::TimeLimit | Verdict::MemoryLimit => "the program may be close to the limit",
        _ => "it depends on more than the input, such as uninitialised memory or random numbers",
    };
    Hint::finding(format!(
        "the fault did not repeat when this input was run again, so {cause}"
    ))
}

/// The hint for runs that passed our limits, but took more than the judge's site published for the
/// program's language. `most` is the highest time and memory of those runs.
pub(crate) fn for_published_limits(most: Cost, grader: &Grader) -> Option<Hint> {
    let published = &grader.contest.judge.published;
    let program = &grader.program;
    if published.only_c_and_cpp && program.language != Language::Compiled {
        return None;
    }
    let mut took = Vec::new();
    if most.time > published.time {
        took.push(format!("{:.2} s", most.time.as_secs_f64()));
    }
    // The JVM gets an allowance on top of `--memory-limit`, so Java can pass with 600 MiB at a limit of
    // 512. If the applied limit is no higher than the published one, such a run has met both.
    let published_bytes = published.memory_mb << 20;
    if let Some(bytes) = most.memory
        && bytes > published_bytes
        && program.limits.memory > published_bytes
    {
        took.push(format!("{} MiB", bytes.div_ceil(1 << 20)));
    }
    if took.is_empty() {
        return None;
    }

    let figures = took.join(" and ");
    let finding = format!("passing runs took up to {figures}, but {published}");
    Some(Hint::OverPublishedLimits { finding, published })
}
