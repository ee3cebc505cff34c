//! Compiles C and C++, with the coach's compiler and flags.

use std::env::consts::EXE_SUFFIX;

use anyhow::Result;

use super::NoMark;
use super::build::Build;
use super::command::{Words, flags, tool, words};

/// A compiler that takes GCC's options.
pub(super) struct Compiler {
    /// The variables with which the coach chooses the compiler and its flags, as with make.
    variable: &'static str,
    flags_variable: &'static str,
    default: &'static str,
    /// Some right programs need a newer standard, and some an older one. These are tried in order.
    standards: &'static [&'static str],
    libraries: &'static [&'static str],
}

pub(super) const C: Compiler = Compiler {
    variable: "CC",
    flags_variable: "CFLAGS",
    default: "gcc",
    // `gnu11` goes first because old MinGW lacks `gnu17`, and C23 refuses a program's own `bool`.
    // DMOJ uses `c99`, under which a program may have its own `getline` or `y1`.
    standards: &["gnu11", "c99", "gnu2x"],
    libraries: &["-lm"],
};

pub(super) const CPP: Compiler = Compiler {
    variable: "CXX",
    flags_variable: "CXXFLAGS",
    default: "g++",
    // `gets` needs C++11 or older, and a global `next` under `using namespace std` needs C++03.
    standards: &["gnu++17", "gnu++20", "gnu++14", "gnu++11", "gnu++03"],
    libraries: &[],
};

impl Compiler {
    pub(super) fn build(&self, build: &mut Build) -> Result<Words, NoMark> {
        let compiler = tool(self.variable, self.default);
        let flags = flags(self.flags_variable);
        let coachs_words = [&compiler[..], &flags].concat();
        let charset = settle_encoding(build, &coachs_words)?;
        let executable = format!("Main{EXE_SUFFIX}");
        let mut arguments = words(["-O2", "-DONLINE_JUDGE", "-o", &executable, &build.copy]);
        arguments.extend(words(self.libraries));
        if cfg!(windows) {
            // Windows fixes the stack at link time. Other systems set it when the program starts.
            arguments.push(format!("-Wl,--stack,{}", build.limits.memory).into());
        }

        // If the coach names a standard, no other is tried.
        let standards = match last_value(&coachs_words, "-std=") {
            Some(standard) => &[standard],
            None => self.standards,
        };
        let commands = standards.iter().map(|standard| {
            let standard = words([format!("-std={standard}")]);
            [&compiler[..], &standard, &arguments, &flags, &charset].concat()
        });
        if !build.try_in_turn(commands)? {
            let version = standards[0].trim_start_matches(|c: char| !c.is_ascii_digit());
            let reason = format!("{} (as {}{version})", build.failure(), build.language.name);
            return Err(NoMark::HandIn(reason));
        }
        Ok(words([build.room.path.join(executable)]))
    }
}

/// The coach may name the class's encoding, as in `-finput-charset=GBK`, and that beats any guess. The
/// copy starts out converted to UTF-8, so either the conversion is undone, or the compiler is told of it.
/// Returns the flags to put after the coach's.
fn settle_encoding(build: &mut Build, coachs_words: &Words) -> Result<Words> {
    // The option may also be spelled `--input-charset=`.
    let coach_expects_utf8 = last_value(coachs_words, "input-charset=").is_none_or(is_utf8);
    if coach_expects_utf8 {
        return Ok(Words::new());
    }
    // The program that tries the set-up is ASCII, and must be built with the coach's flag. Otherwise a
    // mistyped encoding would pass that trial, and then be blamed on the students.
    if build.saved.is_ascii() {
        return Ok(Words::new());
    }
    if build.is_encoding_guessed() {
        // The compiler gets the student's own bytes, and decodes them as the coach said.
        build.write_copy(build.saved)?;
        build.read_as = None;
        Ok(Words::new())
    } else {
        // Classes are mixed, and this source is known not to be in the coach's encoding.
        Ok(words(["-finput-charset=UTF-8"]))
    }
}

/// GCC passes the `name` to iconv, which also takes spellings such as `utf8` and `UTF-8//IGNORE`.
fn is_utf8(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.starts_with("utf-8") || name.starts_with("utf8")
}

/// The value that follows `option` in `words`. Of several, a compiler obeys the last.
fn last_value<'a>(words: &'a Words, option: &str) -> Option<&'a str> {
    let mut last_first = words.iter().rev();
    let (_, value) = last_first.find_map(|word| word.to_str()?.split_once(option))?;
    Some(value)
}
