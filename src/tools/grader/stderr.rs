//! Finds the lines of a program's standard error that name its fault, and the place of the fault.

use crate::support::text::shortened;

/// Only this many of the last lines are looked at.
const MOST_LINES: usize = 4000;
const MOST_FRAMES: usize = 4;
/// This is long enough for a stack frame with a function's signature and a file's whole path.
const LONGEST_LINE: usize = 400;
const LONGEST_HEADLINE: usize = 200;

/// A line that holds one of these names a fault.
const HEADLINE_MARKS: &[&str] = &[
    // The sanitizers of C and C++
    "Sanitizer: ",
    "runtime error: ",
    // Valgrind
    "== Invalid ",
    "== Process terminating",
    // The C and C++ libraries
    "Assertion `",
    "Assertion '",
    "Assertion failed",
    "assertion failed",
    "terminate called",
    "terminating due to",
    " detected ***",
    "alloc(): ",
    "free(): ",
    "double free or corruption",
    // Java, Kotlin and C#
    "Exception in thread \"",
    "Unhandled exception",
    "Unhandled Exception",
    // Rust
    "panicked at",
    "has overflowed its stack",
    "memory allocation of",
    // Go, Node and PHP
    "panic: ",
    "fatal error: ",
    "FATAL ERROR: ",
    "Fatal error: ",
    // Ruby ends the line with the exception's class, in parentheses.
    "Error)",
    // Free Pascal
    "Runtime error ",
];

/// A stack frame that holds one of these is not in the program's own code.
const LIBRARY_MARKS: &[&str] = &[
    "java.base/",
    "libsanitizer",
    "/usr/include/",
    "/usr/lib/",
    "libc",
    "/rustc/",
    " in _start",
    "node:",
];

/// Up to `most` lines to show, with `...` where others are left out.
pub(crate) fn excerpt(errors: &[u8], most: usize) -> Vec<String> {
    let lines = lines(errors);
    let chosen = match find_headline(&lines) {
        // A Python traceback ends with its fault, and other reports start with it.
        Some(last) if is_python(&lines) => Vec::from_iter((last + 1).saturating_sub(most)..=last),
        Some(first) if lines.len() > most => telling_lines(&lines, first).take(most).collect(),
        _ => Vec::from_iter(lines.len().saturating_sub(most)..lines.len()),
    };
    let mut excerpt = Vec::new();
    let mut next = 0;
    for at in chosen {
        if at > next {
            excerpt.push("...".to_owned());
        }
        excerpt.push(shortened(lines[at].as_bytes(), LONGEST_LINE));
        next = at + 1;
    }
    if next < lines.len() {
        excerpt.push("...".to_owned());
    }
    excerpt
}

/// The indices of a report's `first` line, of the program's own frames, and of a sanitizer's summary.
fn telling_lines(lines: &[String], first: usize) -> impl Iterator<Item = usize> {
    let is_summary = |&at: &usize| lines[at].starts_with("SUMMARY: ");
    let summary = (first + 1..lines.len()).find(is_summary);
    let report =
        (first + 1..summary.unwrap_or(lines.len())).take_while(|&at| !lines[at].is_empty());
    let is_own_frame =
        |&at: &usize| lines[at] != lines[at - 1] && !has_any(&lines[at], LIBRARY_MARKS);
    let frames = report.filter(is_own_frame).take(MOST_FRAMES);
    std::iter::once(first).chain(frames).chain(summary)
}

/// The program's error message on one line, if it has the look of one that we know. Hints search it, so
/// it is neither escaped nor shortened.
pub(super) fn headline(errors: &[u8]) -> Option<String> {
    let lines = lines(&anstream::adapter::strip_bytes(errors).into_vec());
    if let Some(summary) = lines.iter().find_map(|line| line.strip_prefix("SUMMARY: ")) {
        return Some(summary.to_owned());
    }
    let at = find_headline(&lines)?;
    let mut headline = lines[at].trim().to_owned();
    // Rust's message follows `panicked at main.rs:3:5:`, an exception's text in C++ follows
    // `terminate called`, and g++'s debug mode wraps its sentences.
    if let Some(next) = lines.get(at + 1).map(|line| line.trim())
        && (headline.ends_with(':') || next.starts_with("what():") || is_wrapped(&headline, next))
    {
        headline = format!("{headline} {next}");
    }
    Some(headline)
}

fn is_wrapped(line: &str, next: &str) -> bool {
    line.starts_with("Error: attempt") && !line.ends_with('.') && !next.is_empty()
}

/// What to add to the reason for a failure. In a language that we do not know, the last line is the
/// likeliest to name the fault of a crash.
pub(super) fn remark(errors: &[u8], is_crash: bool) -> Option<String> {
    let (lead, line) = match (headline(errors), is_crash) {
        (Some(line), true) => (":", line),
        (Some(line), false) => ("; its standard error has", line),
        (None, true) => ("; its standard error ends with", lines(errors).pop()?),
        (None, false) => return None,
    };
    let shown = shortened(line.trim_ascii().as_bytes(), LONGEST_HEADLINE);
    Some(format!("{lead} `{shown}`"))
}

pub(super) fn is_about_a_missing_file(headline: &str) -> bool {
    const MARKS: &[&str] = &[
        "o such file",
        "FileNotFound",
        "NoSuchFile",
        "cannot find the file",
    ];
    has_any(headline, MARKS)
}

fn find_headline(lines: &[String]) -> Option<usize> {
    if let Some(last_frame) = lines.iter().rposition(|line| is_python_frame(line)) {
        return (last_frame..lines.len()).find(|&at| !lines[at].starts_with([' ', '\t']));
    }
    let is_headline = |line: &String| has_any(line, HEADLINE_MARKS) || starts_with_exception(line);
    // Node prints a thrown string bare, and then this advice.
    let is_above_advice = |pair: &[String]| pair[1].starts_with("(Use `node --trace-uncaught");
    lines
        .iter()
        .position(is_headline)
        .or_else(|| lines.windows(2).position(is_above_advice))
}

/// Recognises `TypeError: ...`, `Error [CODE]: ...` and `System.FormatException: ...`.
fn starts_with_exception(line: &str) -> bool {
    let class = line.split([':', ' ', '\t']).next().unwrap_or_default();
    let after = &line[class.len()..];
    (class.ends_with("Error") || class.ends_with("Exception"))
        && (after.starts_with(':') || after.starts_with(" ["))
}

fn is_python(lines: &[String]) -> bool {
    lines.iter().any(|line| is_python_frame(line))
}

fn is_python_frame(line: &str) -> bool {
    line.starts_with("  File \"")
}

fn lines(errors: &[u8]) -> Vec<String> {
    let errors = String::from_utf8_lossy(errors.trim_ascii_end());
    let from_the_end = errors.lines().rev().take(MOST_LINES);
    let mut lines = Vec::from_iter(from_the_end.map(|line| line.trim_ascii_end().to_owned()));
    lines.reverse();
    lines
}

fn has_any(line: &str, marks: &[&str]) -> bool {
    marks.iter().any(|mark| line.contains(mark))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_report_keeps_its_fault_and_the_programs_own_frames() {
        let fault = "==7==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x6020";
        let frame = format!(
            "    #1 0x55 in solve({}) /home/me/mine.cpp:14",
            "long, ".repeat(20)
        );
        let summary = "SUMMARY: AddressSanitizer: heap-buffer-overflow mine.cpp:14 in solve";
        let legend = "  Heap left redzone: fa\n".repeat(30);
        let report = format!(
            "debug\n{fault}\n    #0 0x54 in at /usr/include/c++/vector:9\n{frame}\n\nallocated by\n{summary}\n{legend}"
        );
        assert_eq!(
            excerpt(report.as_bytes(), 12),
            ["...", fault, "...", &frame, "...", summary, "..."]
        );
        assert_eq!(
            headline(report.as_bytes()).as_deref(),
            summary.strip_prefix("SUMMARY: ")
        );

        let fault = "Exception in thread \"main\" java.lang.StackOverflowError";
        let report = format!("{fault}\n{}", "\tat Main.walk(Main.java:9)\n".repeat(1024));
        assert_eq!(
            excerpt(report.as_bytes(), 12),
            [fault, " at Main.walk(Main.java:9)", "..."]
        );
    }

    #[test]
    fn a_python_traceback_keeps_its_end() {
        let report = "  File \"mine.py\", line 3, in walk\n    walk()\n".repeat(20)
            + "RecursionError: too deep\n";
        let excerpt = excerpt(report.as_bytes(), 12);
        assert_eq!(
            excerpt[10..],
            [
                "  File \"mine.py\", line 3, in walk",
                "    walk()",
                "RecursionError: too deep"
            ]
        );
        assert_eq!(headline(report.as_bytes()).as_ref(), excerpt.last());
        assert_eq!(headline(b"n = 4\n"), None);

        let colored = b"  File \x1b[35m\"mine.py\"\x1b[0m, line 1\n\x1b[1;35mKeyError\x1b[0m: 7\n";
        assert_eq!(headline(colored).as_deref(), Some("KeyError: 7"));
    }

    #[test]
    fn a_long_line_is_searched_whole() {
        let filler = "x".repeat(LONGEST_LINE);
        let report = format!("{filler}: runtime error: No such file {filler}\u{200b}\nbye\n");
        let headline = headline(report.as_bytes()).unwrap();
        assert!(is_about_a_missing_file(&headline));
        let shown = remark(report.as_bytes(), true).unwrap();
        assert!(shown.contains("x...x") && shown.ends_with("<U+200B>`"));
    }

    #[test]
    fn the_headline_is_found_among_debugging_output_and_frames() {
        for report in [
            "panic: runtime error: index out of range [5] with length 3",
            "Unhandled exception. System.FormatException: The input string was not in a correct format.",
            "libc++abi: terminating due to uncaught exception of type std::out_of_range: vector",
            "Assertion failed: (n > 0), function main, file mine.c, line 4.",
            "mine.rb:3:in `/': divided by 0 (ZeroDivisionError)",
            "Runtime error 201 at $0000000000401090",
            "==7== Invalid write of size 4",
            "*** stack smashing detected ***: terminated",
        ] {
            let errors = format!("n = 4\n{report}\n{}", "    at somewhere\n".repeat(20));
            assert_eq!(headline(errors.as_bytes()).as_deref(), Some(report));
            assert_eq!(excerpt(errors.as_bytes(), 12)[..2], ["...", report]);
        }
    }
}
