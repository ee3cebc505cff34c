//! The usual causes of a verdict, each given only where it fits.

use super::grade::GradedRun;
use crate::tools::checker::Verdict;
use crate::tools::judge_rules::JudgeRules;
use crate::tools::puzzle::Shape;
use crate::tools::runner::{Cost, Ending, Language, stack_advice};

/// Where a failing input came from.
#[derive(Clone, Copy)]
pub(crate) struct Origin {
    /// Whether the program has not passed anything.
    pub(crate) is_first: bool,
    pub(crate) shape: Option<&'static Shape>,
}

pub(crate) fn hints(graded: &GradedRun, origin: Origin, language: Language) -> Vec<String> {
    let (run, mut hints) = (&graded.run, Vec::new());
    let overflow = match run.ending {
        Ending::Exited(status) => stack_advice(status),
        _ => None,
    };
    // These verdicts would not come of misreading.
    let has_other_cause = overflow.is_some()
        || run.ending == Ending::Waited
        || graded.verdict == Verdict::PresentationError
        || graded.has_byte_order_mark();
    if !run.read_input && overflow.is_none() {
        hints.push("the program never read its standard input; the usual cause is `freopen`, or opening a named file");
    } else if origin.is_first && !has_other_cause {
        hints.push("it fails on the first sample, so check how it reads the input: there is no count of tests, and another judge's form needs `--judge`");
    }
    hints.extend(overflow);
    hints.extend(run.deep_stack.then_some(
        "its stack grew very deep: look for a recursion without end, or huge local arrays",
    ));
    hints.extend(match (run.ending, language) {
        (Ending::Waited, _) => Some("it was waiting, not computing: look for a sleep, a deadlock, or a read from somewhere else"),
        (Ending::OverTime, Language::CPython) => Some("for Python, try PyPy, or the longer `--time-limit` that many judges give it"),
        (Ending::OverTime, Language::Managed) => Some("many judges give this language more time, as `--time-limit` does"),
        (Ending::OverTime, Language::Other) => Some("if it is C or C++, build it with `-O2`, as judges do"),
        _ => None,
    });
    let mut hints = Vec::from_iter(hints.into_iter().map(str::to_owned));
    if let (Some(shape), Ending::OverTime | Ending::OverMemory) = (origin.shape, run.ending) {
        hints.push(format!(
            "the shape {} is known to catch {}",
            shape.name, shape.catches
        ));
    }
    hints
}

pub(crate) fn did_not_repeat(verdict: Verdict) -> String {
    let cause = match verdict {
        Verdict::TimeLimit | Verdict::MemoryLimit => "the program is close to the limit",
        _ => {
            "the usual causes are uninitialised memory, an index out of bounds, random numbers and threads"
        }
    };
    format!("the fault did not repeat when this input was run again; {cause}")
}

/// `passes` is the most that any accepted run took.
pub(crate) fn over_published_limits(judge: &JudgeRules, passes: Cost) -> Vec<String> {
    let (limits, mut hints) = (&judge.published, Vec::new());
    let mut over = |took: String, limit: String| {
        hints.push(format!(
            "a run took {took}, and {} allows only {limit}",
            limits.site
        ))
    };
    if passes.time > limits.time {
        over(
            format!("{:.2} s", passes.time.as_secs_f64()),
            format!("{} s", limits.time.as_secs_f64()),
        );
    }
    if let Some(bytes) = passes
        .memory
        .filter(|&bytes| bytes > limits.memory_mb << 20)
    {
        over(
            format!("{} MiB", bytes.div_ceil(1 << 20)),
            format!("{} MB", limits.memory_mb),
        );
    }
    hints
}
