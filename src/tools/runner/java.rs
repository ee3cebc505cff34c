//! Starts Java as the online judge DMOJ does, apart from the settings that the user has chosen.
//!
//! Left alone, the JVM sizes its heap by the machine's memory, so that a right program's garbage
//! piles up past the limit. It also keeps a stack of about 1 MiB, whatever the system allows.

use std::ffi::OsString;
use std::path::Path;

/// The stack of the JVM's main thread, unless `-Xss` is on the command line.
const DEFAULT_STACK: u64 = 1 << 20;

/// The options to put before the user's own, if `command` is `java`. `memory` is the limit in bytes.
pub(super) fn options(command: &[OsString], memory: u64) -> Option<Vec<String>> {
    if Path::new(&command[0]).file_stem()? != "java" {
        return None;
    }
    // The JVM reads its options in this order, and a later one overrides an earlier one.
    let variable = |name| std::env::var_os(name).unwrap_or_default();
    let sources = [
        variable("JAVA_TOOL_OPTIONS"),
        variable("JDK_JAVA_OPTIONS"),
        command[1..].join(" ".as_ref()),
        variable("_JAVA_OPTIONS"),
    ];
    let text = sources.join(" ".as_ref());
    Some(options_to_add(&text.to_string_lossy(), memory))
}

fn options_to_add(users_options: &str, memory: u64) -> Vec<String> {
    let given = || {
        users_options
            .split_whitespace()
            .map(|word| word.trim_matches(['"', '\'']))
    };
    let values = |names: &'static [&str]| {
        given().filter_map(|word| names.iter().find_map(|name| word.strip_prefix(name)))
    };
    let has = |names| values(names).next().is_some();

    let users_stack = given().rev().find_map(as_stack_option);
    let stack = users_stack.unwrap_or_else(|| "-Xss128m".to_owned());
    let sets_heap = has(&["-Xmx", "-XX:MaxHeapSize="]);
    // The JVM refuses to start with a heap that begins larger than it may get. The young generation,
    // `-Xmn`, must even be smaller than the heap.
    let mut initial_sizes = values(&["-Xms", "-XX:InitialHeapSize=", "-XX:MinHeapSize="]);
    let needs_more_heap = initial_sizes.any(|size| bytes(size) > Some(memory))
        || values(&["-Xmn"]).any(|size| bytes(size) >= Some(memory));
    // The JVM refuses two collectors. The last two options need a collector other than the serial one.
    let sets_collector = values(&["-XX:+Use"]).any(|name| name.ends_with("GC"))
        || has(&["-XX:+AggressiveHeap", "-XX:+UseStringDeduplication"]);

    let mut ours = Vec::new();
    // Only `-Xss` on the command line changes the main thread's stack, so the user's size is repeated
    // there. A size below the default is not, since it would shrink that stack.
    if stack.strip_prefix("-Xss").and_then(bytes) > Some(DEFAULT_STACK) {
        ours.push(stack);
    }
    if !sets_heap && !needs_more_heap {
        ours.push(format!("-Xmx{}m", memory >> 20));
    }
    if !sets_collector {
        ours.push("-XX:+UseSerialGC".to_owned());
    }
    // Otherwise the JVM prints its start-up errors on standard output.
    ours.push("-XX:+DisplayVMOutputToStderr".to_owned());
    ours
}

/// If `option` sets the size of the stack, returns it in the form `-Xss64m`.
fn as_stack_option(option: &str) -> Option<String> {
    match option.strip_prefix("-XX:ThreadStackSize=") {
        Some(kibibytes) => Some(format!("-Xss{}k", bytes(kibibytes)?)),
        None => option.starts_with("-Xss").then(|| option.to_owned()),
    }
}

/// Reads a size such as `64m`.
fn bytes(size: &str) -> Option<u64> {
    let digits = size.trim_end_matches(char::is_alphabetic);
    let unit = size[digits.len()..].to_lowercase();
    let power = ["", "k", "m", "g", "t"]
        .iter()
        .position(|&name| name == unit)?;
    Some(
        digits
            .parse::<u64>()
            .ok()?
            .saturating_mul(1 << (10 * power)),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_option_of_the_users_replaces_only_its_own_setting() {
        let all = [
            "-Xss128m",
            "-Xmx64m",
            "-XX:+UseSerialGC",
            "-XX:+DisplayVMOutputToStderr",
        ];
        for (given, left_out) in [
            ("-Xshare:off -Xms64m -Xmn63m -XX:-UseG1GC Main", ""),
            ("-Xss512k", "-Xss128m"),
            ("-XX:ThreadStackSize=512", "-Xss128m"),
            ("Main -Xssfoo", "-Xss128m"),
            ("\"-Xmx3g\"", "-Xmx64m"),
            ("-Xms65M", "-Xmx64m"),
            ("-Xmn64m", "-Xmx64m"),
            ("-XX:InitialHeapSize=67108865", "-Xmx64m"),
            ("-XX:+UseParallelGC", "-XX:+UseSerialGC"),
        ] {
            let expected = Vec::from_iter(all.into_iter().filter(|&option| option != left_out));
            assert_eq!(options_to_add(given, 64 << 20), expected, "{given}");
        }
    }

    #[test]
    fn the_users_last_stack_size_is_repeated() {
        for (given, stack) in [
            ("-Xss64m", "-Xss64m"),
            ("-Xss1m '-Xss256m' Main", "-Xss256m"),
            ("-Xss1m -XX:ThreadStackSize=2048", "-Xss2048k"),
        ] {
            let mut expected = options_to_add("", 64 << 20);
            expected[0] = stack.to_owned();
            assert_eq!(options_to_add(given, 64 << 20), expected, "{given}");
        }
    }
}
