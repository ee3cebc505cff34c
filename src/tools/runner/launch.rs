//! What kind of program a command names, and why it may not start.

use std::env::consts::EXE_EXTENSION;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::Result;

use super::platform::shell_word;
use crate::error::{Error, ErrorKind, LikelyCause};
use crate::output::printable_path;
use crate::support::text::quoted;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Language {
    CPython,
    /// One that runs on a virtual machine, and has no flag that makes it faster.
    Managed,
    /// Most likely C or C++.
    Other,
}

impl Language {
    pub(super) fn of(program: &Path) -> Self {
        const MANAGED: [&str; 9] = [
            "pypy", "java", "kotlin", "node", "dotnet", "mono", "ruby", "perl", "php",
        ];
        let name = program.file_stem().unwrap_or_default().to_string_lossy();
        let command = shebang(program).unwrap_or(name.into_owned());
        // A version may follow the name.
        let names = Vec::from_iter(
            command
                .split([' ', '/'])
                .map(|word| word.trim_end_matches(|c: char| !c.is_alphabetic())),
        );
        if names.contains(&"python") || names == ["py"] {
            Self::CPython
        } else if MANAGED.iter().any(|managed| names.contains(managed)) {
            Self::Managed
        } else {
            Self::Other
        }
    }
}

/// Refuses a `#!` line whose CR is taken as part of a program's name. `env` would start, fail, and
/// be blamed as the program.
pub(super) fn check_first_line(program: &Path) -> Result<()> {
    let ends_in_option = |line: &str| line.contains(" -");
    match shebang(program) {
        Some(line) if cfg!(unix) && line.ends_with('\r') && !ends_in_option(&line) => {
            let cause = format!("the `#!` line {} ends in CRLF", quoted(line.as_bytes()));
            let error = Error::new(ErrorKind::Io, "its first line names no program");
            let cause = LikelyCause::owned(cause, "save the script with LF line ends");
            Err(naming(program, error.with_likely_cause(cause)))
        }
        _ => Ok(()),
    }
}

pub(super) fn cannot_start(program: &Path, error: io::Error) -> anyhow::Error {
    let (word, kind) = (shell_word(program.as_os_str()), error.kind());
    let exists = program.is_file() || program.with_extension(EXE_EXTENSION).is_file();
    let likely_cause = if let Some(advice) = run_source(program).filter(|_| exists) {
        Some(LikelyCause::owned("it is a source file", advice))
    } else if exists && is_bare(program) {
        let local = shell_word(Path::new(".").join(program).as_os_str());
        Some(LikelyCause::owned(
            format!("did you mean `{local}`?"),
            "a bare name is looked for on the PATH",
        ))
    } else if exists && kind == io::ErrorKind::PermissionDenied {
        Some(LikelyCause::owned(
            "it may not be executable",
            format!("if it is a program, run `chmod +x {word}`"),
        ))
    } else if let Some(line) = shebang(program) {
        let cause = format!("its first line is {}", quoted(line.as_bytes()));
        Some(LikelyCause::owned(
            cause,
            "install that program, or correct the line",
        ))
    } else {
        let one_word = LikelyCause::new("no shell splits it", "give each word as an argument");
        (!exists && printable_path(program).contains(' ')).then_some(one_word)
    };
    naming(program, Error::io(error).with_likely_cause(likely_cause))
}

fn naming(program: &Path, error: Error) -> anyhow::Error {
    anyhow::Error::new(error).context(format!("cannot start `{}`", printable_path(program)))
}

/// How to run a source file.
fn run_source(source: &Path) -> Option<String> {
    let file = shell_word(source.as_os_str());
    let built = shell_word(Path::new(".").join(source.with_extension("")).as_os_str());
    let compile =
        |compiler| format!("compile it with `{compiler} -o {built} {file}`, and give `-- {built}`");
    let interpret = |interpreter| format!("give `-- {interpreter} {file}`");
    Some(match source.extension()?.to_str()? {
        "cpp" | "cc" | "cxx" | "C" => compile("g++ -O2"),
        "c" => compile("gcc -O2"),
        "rs" => compile("rustc -O"),
        "go" => compile("go build"),
        "java" | "class" => {
            let folder = source
                .parent()
                .filter(|_| !is_bare(source))
                .unwrap_or(Path::new("."));
            let [file, folder] =
                [&source.with_extension("java"), folder].map(|path| shell_word(path.as_os_str()));
            let class = shell_word(source.file_stem()?);
            format!("compile it with `javac {file}`, and give `-- java -cp {folder} {class}`")
        }
        "py" => interpret(if cfg!(windows) { "python" } else { "python3" }),
        "js" => interpret("node"),
        "rb" => interpret("ruby"),
        "sh" => interpret("bash"),
        _ => return None,
    })
}

fn is_bare(program: &Path) -> bool {
    program.parent() == Some(Path::new(""))
}

/// The `#!` line of a script that is given by its path, without its LF.
fn shebang(program: &Path) -> Option<String> {
    let file = (!is_bare(program) && program.is_file()).then(|| File::open(program))?;
    let mut head = Vec::new();
    file.ok()?.take(256).read_to_end(&mut head).ok()?;
    let line = head.split(|&byte| byte == b'\n').next()?;
    line.starts_with(b"#!")
        .then(|| String::from_utf8_lossy(line).into_owned())
}
