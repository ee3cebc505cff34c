//! Explains why a program cannot be started.

use std::env::consts::EXE_EXTENSION;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::shell::shell_word;
use crate::error::{Error, ErrorKind, LikelyCause};
use crate::output::printable_path;
use crate::support::text::quoted;

/// Refuses a script whose `#!` line ends in CRLF, so that the CR becomes part of the interpreter's
/// name. `env` would start and fail, and the script would be blamed for a crash.
pub(super) fn check_first_line(program: &Path) -> Result<()> {
    let ends_in_option = |line: &str| line.contains(" -");
    match shebang(program) {
        Some(line) if cfg!(unix) && line.ends_with('\r') && !ends_in_option(&line) => {
            let cause = format!("the `#!` line {} ends in CRLF", quoted(line.as_bytes()));
            let cause = LikelyCause::owned(cause, "save the script with LF line ends");
            let error = Error::new(ErrorKind::Io, "its first line names no program");
            Err(naming(program, error.with_likely_cause(cause)))
        }
        _ => Ok(()),
    }
}

pub(super) fn cannot_start(program: &Path, error: io::Error) -> anyhow::Error {
    let cause = likely_cause(program, error.kind());
    naming(program, Error::io(error).with_likely_cause(cause))
}

fn naming(program: &Path, error: Error) -> anyhow::Error {
    anyhow::Error::new(error).context(format!("cannot start `{}`", printable_path(program)))
}

fn likely_cause(program: &Path, error: io::ErrorKind) -> Option<LikelyCause> {
    let word = shell_word(program.as_os_str());
    if !program.is_file() && !program.with_extension(EXE_EXTENSION).is_file() {
        let is_one_word = LikelyCause::new("no shell splits it", "give each word as an argument");
        let has_space = printable_path(program).contains(' ');
        return batch_file(program).or(has_space.then_some(is_one_word));
    }
    if let Some(advice) = how_to_run_source(program) {
        return Some(LikelyCause::owned("it is a source file", advice));
    }
    if is_bare(program) {
        let cause = format!(
            "did you mean `{}`?",
            shell_word(as_path(program).as_os_str())
        );
        return Some(LikelyCause::owned(
            cause,
            "a bare name is looked for on the PATH",
        ));
    }
    if error == io::ErrorKind::PermissionDenied {
        let advice = format!("if it is a program, run `chmod +x {word}`");
        return Some(LikelyCause::owned("it may not be executable", advice));
    }
    let cause = format!("its first line is {}", quoted(shebang(program)?.as_bytes()));
    Some(LikelyCause::owned(
        cause,
        "install that program, or correct the line",
    ))
}

/// On Windows, a bare name is looked for only as an `.exe`, although cmd also finds batch files.
/// pyenv, for one, installs `python.bat`.
fn batch_file(program: &Path) -> Option<LikelyCause> {
    let path = std::env::var_os("PATH").filter(|_| cfg!(windows))?;
    let is_on_path =
        |name: &PathBuf| std::env::split_paths(&path).any(|folder| folder.join(name).is_file());
    let names = ["bat", "cmd"].map(|extension| program.with_extension(extension));
    let name = names.into_iter().find(is_on_path)?;
    let cause = format!("did you mean `{}`?", printable_path(&name));
    Some(LikelyCause::owned(
        cause,
        "a batch file must be named with its extension",
    ))
}

/// The advice for a source file, if its extension is a known one.
fn how_to_run_source(source: &Path) -> Option<String> {
    let file = shell_word(source.as_os_str());
    let built = shell_word(as_path(&source.with_extension("")).as_os_str());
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
            let folder = shell_word(folder.as_os_str());
            let file = shell_word(source.with_extension("java").as_os_str());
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

/// Puts `./` before a bare name, so that it is not looked for on the PATH.
fn as_path(program: &Path) -> PathBuf {
    if is_bare(program) {
        Path::new(".").join(program)
    } else {
        program.to_owned()
    }
}

/// Whether `program` is a name without any folder.
fn is_bare(program: &Path) -> bool {
    program.parent() == Some(Path::new(""))
}

/// The `#!` line of a script that is given by its path, without its LF.
pub(super) fn shebang(program: &Path) -> Option<String> {
    let file = (!is_bare(program) && program.is_file()).then(|| File::open(program))?;
    let mut head = Vec::new();
    file.ok()?.take(256).read_to_end(&mut head).ok()?;
    let line = head.split(|&byte| byte == b'\n').next()?;
    line.starts_with(b"#!")
        .then(|| String::from_utf8_lossy(line).into_owned())
}
