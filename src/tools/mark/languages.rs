//! The languages that can be marked. To add one, add it to [`LANGUAGES`].

use std::env::consts::EXE_SUFFIX;
use std::path::Path;

use super::build::Build;
use super::command::{Words, flags, tool, words};
use super::{NoMark, java, python};

pub(super) struct Language {
    pub(super) name: &'static str,
    /// The copy that is built is named `Main`, with the first of these. Under its own name, a file such
    /// as `heapq.py` would hide Python's module of that name.
    pub(super) extensions: &'static [&'static str],
    /// Builds the copy, and returns the command that runs it.
    pub(super) build: fn(&mut Build) -> Result<Words, NoMark>,
    /// A program that prints `cant`.
    pub(super) tiny_program: &'static str,
}

static LANGUAGES: [Language; 4] = [
    Language {
        name: "C",
        extensions: &["c"],
        build: |build| C.build(build),
        tiny_program: "#include <stdio.h>\nint main(void) { puts(\"cant\"); return 0; }\n",
    },
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx", "c++", "C"],
        build: |build| CPP.build(build),
        tiny_program: "#include <iostream>\nint main() { std::cout << \"cant\" << std::endl; }\n",
    },
    Language {
        name: "Java",
        extensions: &["java"],
        build: build_java,
        tiny_program: "public class Tiny {\n    public static void main(String[] a) { System.out.println(\"cant\"); }\n}\n",
    },
    Language {
        name: "Python",
        extensions: &["py", "py3", "pyw"],
        build: python::build,
        // `flush` makes this fail under Python 2, where many right Python 3 programs would get 0 points.
        tiny_program: "print(\"cant\", flush=True)\n",
    },
];

impl Language {
    /// Letter case matters only where it tells two languages apart, as in `.c` and `.C`.
    pub(super) fn of(file: &Path) -> Option<&'static Self> {
        let extension = file.extension()?.to_str()?;
        let find = |wanted: &str| {
            LANGUAGES
                .iter()
                .find(|known| known.extensions.contains(&wanted))
        };
        find(extension).or_else(|| find(&extension.to_ascii_lowercase()))
    }
}

/// Gives "C, C++, Java or Python".
pub(super) fn names() -> String {
    let [others @ .., last] = LANGUAGES.each_ref().map(|language| language.name);
    format!("{} or {last}", others.join(", "))
}

/// A compiler that takes GCC's options.
struct Compiler {
    /// The variables with which the coach chooses the compiler and its flags, as with make.
    variable: &'static str,
    flags_variable: &'static str,
    default: &'static str,
    /// Some right programs need a newer standard, and some an older one. These are tried in order.
    standards: &'static [&'static str],
    libraries: &'static [&'static str],
}

const C: Compiler = Compiler {
    variable: "CC",
    flags_variable: "CFLAGS",
    default: "gcc",
    // `gnu11` goes first because old MinGW lacks `gnu17`, and C23 refuses a program's own `bool`.
    // DMOJ uses `c99`, under which a program may have its own `getline` or `y1`.
    standards: &["gnu11", "c99", "gnu2x"],
    libraries: &["-lm"],
};

const CPP: Compiler = Compiler {
    variable: "CXX",
    flags_variable: "CXXFLAGS",
    default: "g++",
    standards: &["gnu++17", "gnu++20", "gnu++14"],
    libraries: &[],
};

impl Compiler {
    fn build(&self, build: &mut Build) -> Result<Words, NoMark> {
        let compiler = tool(self.variable, self.default);
        let flags = flags(self.flags_variable);
        let executable = format!("Main{EXE_SUFFIX}");
        let mut arguments = words(["-O2", "-DONLINE_JUDGE", "-o", &executable, &build.copy]);
        arguments.extend(words(self.libraries));
        if cfg!(windows) {
            // Windows fixes the stack at link time. Other systems set it when the program starts.
            arguments.push(format!("-Wl,--stack,{}", build.limits.memory).into());
        }

        // If the coach names a standard, no other is tried. A compiler obeys the last `-std=` that it gets.
        let mut coachs_words = compiler.iter().chain(&flags).rev();
        let standards = match coachs_words.find_map(|word| word.to_str()?.split_once("-std=")) {
            Some((_, standard)) => &[standard],
            None => self.standards,
        };
        let commands = standards.iter().map(|standard| {
            let standard = words([format!("-std={standard}")]);
            [&compiler[..], &standard, &arguments, &flags].concat()
        });
        if !build.try_in_turn(commands)? {
            let version = standards[0].trim_start_matches(|c: char| !c.is_ascii_digit());
            let reason = format!("{} (as {}{version})", build.failure(), build.language.name);
            return Err(NoMark::HandIn(reason));
        }
        Ok(words([build.room.path.join(executable)]))
    }
}

fn build_java(build: &mut Build) -> Result<Words, NoMark> {
    java::compile(build)?;
    let class = java::main_class(build)?;
    let options = [java::NO_STATISTICS, "-DONLINE_JUDGE=true", "-cp", "."];
    Ok([words(["java"]), words(options), words([class])].concat())
}
