//! The languages that can be marked. To add one, add it to [`LANGUAGES`].

use std::path::Path;

use super::build::Build;
use super::command::{Words, words};
use super::{NoMark, gcc, java, python};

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
        build: |build| gcc::C.build(build),
        tiny_program: "#include <stdio.h>\nint main(void) { puts(\"cant\"); return 0; }\n",
    },
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx", "c++", "C"],
        build: |build| gcc::CPP.build(build),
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

fn build_java(build: &mut Build) -> Result<Words, NoMark> {
    java::compile(build)?;
    let class = java::main_class(build)?;
    let options = [java::NO_STATISTICS, "-DONLINE_JUDGE=true", "-cp", "."];
    Ok([words(["java"]), words(options), words([class])].concat())
}
