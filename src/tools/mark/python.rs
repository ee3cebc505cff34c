//! Checks a Python program's syntax, and sees to it that Python reads the file in the right encoding.

use super::NoMark;
use super::build::Build;
use super::command::{Words, tool, words};

/// Fails unless Python can decode the file. `py_compile` is not enough, because it accepts some bytes in
/// comments that a run refuses.
const TRY_DECODING: &str = "import sys, tokenize; tokenize.open(sys.argv[1]).read()";

pub(super) fn build(build: &mut Build) -> Result<Words, NoMark> {
    let python = tool("PYTHON", if cfg!(windows) { "python" } else { "python3" });
    if !build.saved.is_ascii() {
        settle_encoding(build, &python)?;
    }
    build.compile([python.clone(), words(["-m", "py_compile", &build.copy])].concat())?;
    Ok([python, words([&build.copy])].concat())
}

/// A file may declare its encoding, as in `# coding: cp1250`, and that beats any guess. So the copy gets
/// the saved bytes if Python can read them, and otherwise the converted text, declared as UTF-8.
fn settle_encoding(build: &mut Build, python: &Words) -> Result<(), NoMark> {
    build.write_copy(build.saved)?;
    let command = [python.clone(), words(["-c", TRY_DECODING, &build.copy])].concat();
    if build.try_in_turn([command])? {
        build.read_as = None;
        return Ok(());
    }
    // Python obeys the first declaration, so ours goes on line 1, where it shifts no line number. If that
    // line is code, Python looks for no declaration, and there is none to overrule.
    let start = build.text.trim_start_matches([' ', '\t', '\x0c']);
    let may_declare = start.starts_with(['#', '\r', '\n']);
    let declaration = if may_declare { "# coding: utf-8 " } else { "" };
    Ok(build.write_copy(format!("{declaration}{}", build.text).as_bytes())?)
}
