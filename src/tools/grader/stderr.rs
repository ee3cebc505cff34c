//! The lines of a program's standard error that name its fault and the place.

use crate::support::text::shortened;

const MOST_LINES: usize = 12;
const MOST_FRAMES: usize = 4;
/// Long enough for a frame with a function's signature and a file's whole path.
const LONGEST_LINE: usize = 400;

/// What is in the first line of a report from a sanitizer, the C and C++ libraries, Java, Rust or Go.
const HEADLINES: [&str; 7] = [
    "Sanitizer: ",
    "runtime error: ",
    "Assertion `",
    "terminate called",
    "Exception in thread \"",
    "panicked at",
    "fatal error: ",
];
/// What is in a frame that is not the program's own.
const LIBRARIES: [&str; 7] = [
    "java.base/",
    "libsanitizer",
    "/usr/include/",
    "/usr/lib/",
    "libc",
    "/rustc/",
    " in _start",
];

/// The lines to show, with `...` where others are left out.
pub(crate) fn excerpt(errors: &[u8]) -> Vec<String> {
    let lines = lines(errors);
    let mut chosen = Vec::from_iter(lines.len().saturating_sub(MOST_LINES)..lines.len());
    // Without a headline it may be Python's traceback, which ends with the fault.
    if let Some(first) = lines
        .iter()
        .position(|line| is_headline(line))
        .filter(|_| lines.len() > MOST_LINES)
    {
        let is_telling =
            |&at: &usize| lines[at] != lines[at - 1] && !has_any(&lines[at], &LIBRARIES);
        let report = (first + 1..lines.len()).take_while(|&at| !lines[at].is_empty());
        let summary = (first + 1..lines.len()).find(|&at| lines[at].starts_with("SUMMARY: "));
        chosen = Vec::from_iter(
            [first]
                .into_iter()
                .chain(report.filter(is_telling).take(MOST_FRAMES))
                .chain(summary),
        );
        chosen.dedup();
    }
    let (mut excerpt, mut next) = (Vec::new(), 0);
    for at in chosen {
        excerpt.extend((at > next).then(|| "...".to_owned()));
        excerpt.push(lines[at].clone());
        next = at + 1;
    }
    excerpt.extend((next < lines.len()).then(|| "...".to_owned()));
    excerpt
}

/// The one line that says most, if any is known to name a fault.
pub(super) fn headline(errors: &[u8]) -> Option<String> {
    let lines = lines(errors);
    let summary = lines.iter().find_map(|line| line.strip_prefix("SUMMARY: "));
    let is_python = lines.iter().any(|line| line.starts_with("  File \""));
    let line = lines
        .last()
        .filter(|_| is_python)
        .or_else(|| lines.iter().find(|line| is_headline(line)));
    Some(shortened(
        summary.or(line.map(String::as_str))?.trim().as_bytes(),
        160,
    ))
}

fn lines(errors: &[u8]) -> Vec<String> {
    const MOST_READ: usize = 4000;
    let errors = errors.trim_ascii_end();
    let lines = errors
        .rsplit(|&byte| byte == b'\n')
        .take(if errors.is_empty() { 0 } else { MOST_READ });
    let mut lines =
        Vec::from_iter(lines.map(|line| shortened(line.trim_ascii_end(), LONGEST_LINE)));
    lines.reverse();
    lines
}

fn is_headline(line: &str) -> bool {
    has_any(line, &HEADLINES)
}

fn has_any(line: &str, parts: &[&str]) -> bool {
    parts.iter().any(|part| line.contains(part))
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
            excerpt(report.as_bytes()),
            ["...", fault, "...", &frame, "...", summary, "..."]
        );
        assert_eq!(
            headline(report.as_bytes()).as_deref(),
            summary.strip_prefix("SUMMARY: ")
        );

        let fault = "Exception in thread \"main\" java.lang.StackOverflowError";
        let report = format!("{fault}\n{}", "\tat Main.walk(Main.java:9)\n".repeat(1024));
        assert_eq!(
            excerpt(report.as_bytes()),
            [fault, " at Main.walk(Main.java:9)", "..."]
        );
    }

    #[test]
    fn a_python_traceback_keeps_its_end() {
        let report = "  File \"mine.py\", line 3, in walk\n    walk()\n".repeat(20)
            + "RecursionError: too deep\n";
        let excerpt = excerpt(report.as_bytes());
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
    }
}
