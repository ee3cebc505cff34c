//! Finds out what a Java file must be named, and which of its classes to run. The JDK's own tools say
//! both, so the source is never parsed here.

use std::path::{Path, is_separator};
use std::{fs, iter};

use anyhow::{Context, Result, bail};
use walkdir::WalkDir;

use super::NoMark;
use super::build::Build;
use super::command::{Words, words};
use super::messages::Messages;
use crate::tools::runner::{Ending, writing_temporary_file};

/// Without this, a JVM that is killed leaves a file in the system's temporary folder.
pub(super) const NO_STATISTICS: &str = "-XX:-UsePerfData";

/// A class such as `school.Outer$Inner`, and what javap prints about it.
struct Class {
    name: String,
    listing: String,
}

/// Compiles the copy. A file must be named after its public class, and if that is not `Main`, the error
/// gives the name for a second try.
pub(super) fn compile(build: &mut Build) -> Result<(), NoMark> {
    let javac = |file: &str| jdk_tool("javac", ["-encoding", "UTF-8", "-cp", ".", "-d", ".", file]);
    let first_try = build.compile(javac(&build.copy));
    let Some(wanted) = wanted_file_name(&build.messages) else {
        return first_try;
    };
    let room = &build.room.path;
    fs::rename(room.join(&build.copy), room.join(&wanted)).with_context(writing_temporary_file)?;
    build.copy = wanted;
    build.compile(javac(&build.copy))
}

/// The messages are read here, so they must be in English and UTF-8.
fn jdk_tool<'a>(name: &str, arguments: impl IntoIterator<Item = &'a str>) -> Words {
    let options = [
        NO_STATISTICS,
        "-Duser.language=en",
        "-Dfile.encoding=UTF-8",
        "-Dstderr.encoding=UTF-8",
    ];
    let options = options.map(|option| format!("-J{option}"));
    [words([name]), words(options), words(arguments)].concat()
}

fn wanted_file_name(messages: &Messages) -> Option<String> {
    messages.lines().find_map(|line| {
        let error = line.strip_prefix("Main.java:")?;
        let (_, name) = error.split_once(" should be declared in a file named ")?;
        Some(Path::new(name).file_name()?.to_str()?.to_owned())
    })
}

/// Among several classes with a main method, this is the first of these: the public class, `Main`, and
/// the class that is named after the student's file.
pub(super) fn main_class(build: &Build) -> Result<String, NoMark> {
    let classes = classes(build)?;
    let with_method = |is_wanted: fn(&str) -> bool| {
        let matching = classes
            .iter()
            .filter(|class| class.listing.lines().any(is_wanted));
        Vec::from_iter(matching.map(|class| class.name.as_str()))
    };
    let mut runnable = with_method(is_usual_main);
    if runnable.is_empty() {
        // From Java 25 on, a plain `void main()` is enough.
        runnable = with_method(|method| method.contains("void main("));
    }

    // If there is a public class, the copy has been named after it.
    let files = [build.copy.as_ref(), Path::new("Main"), build.name];
    let class_named_after = |file: &Path| {
        let wanted = file.file_stem()?.to_str();
        let mut classes = runnable.iter().copied();
        classes.find(|class| class.rsplit('.').next() == wanted)
    };
    match (files.into_iter().find_map(class_named_after), &runnable[..]) {
        (Some(class), _) | (None, &[class]) => Ok(class.to_owned()),
        _ => Err(NoMark::HandIn(
            "does not have exactly one class with a main method".to_owned(),
        )),
    }
}

fn is_usual_main(method: &str) -> bool {
    let signatures = [
        "void main(java.lang.String[])",
        "void main(java.lang.String...)",
    ];
    method.contains("public static ") && signatures.iter().any(|main| method.contains(main))
}

/// The classes that javac has written.
fn classes(build: &Build) -> Result<Vec<Class>> {
    let mut names = Vec::new();
    for found in WalkDir::new(&build.room.path).sort_by_file_name() {
        let file = found?
            .relative_path()
            .to_string_lossy()
            .replace(is_separator, ".");
        names.extend(file.strip_suffix(".class").map(str::to_owned));
    }
    if names.is_empty() {
        return Ok(Vec::new());
    }

    // On Windows, Java garbles an argument that is outside the system's code page. Asking for the classes
    // by name makes that fail here, and not in the student's tests.
    let run = build.run_tool(&[jdk_tool("javap", ["-cp", "."]), words(&names)].concat())?;
    if !matches!(run.ending, Ending::Exited(status) if status.success()) {
        bail!("javap failed: {}", Messages::of_run(&run).summary());
    }
    // javap lists the classes in the order given, and ends each with a brace at the start of a line.
    let output = String::from_utf8_lossy(&run.output);
    let listings = output.split("\n}").map(str::to_owned);
    let classes = iter::zip(names, listings).map(|(name, listing)| Class { name, listing });
    Ok(classes.collect())
}
