//! Lists what a class handed in, and finds the one source file of each entry.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::Context;
use encoding_rs::UTF_8;
use walkdir::WalkDir;

use super::NoMark;
use super::languages::{self, Language};
use crate::output::{first_few, printable_path};

/// A remark names only this many, because a folder with a library in it may hold thousands.
pub(crate) const MOST_SOURCES: usize = 10;
const ARCHIVES: [&str; 8] = ["7z", "bz2", "gz", "rar", "tar", "tgz", "xz", "zip"];
const NOT_A_FILE: &str = "is not a file that can be read";

/// The files and folders in `class`, by name, with the hidden ones last. A file is a class of one.
pub(crate) fn entries_of(class: &Path) -> io::Result<Vec<PathBuf>> {
    if !fs::metadata(class)?.is_dir() {
        return Ok(vec![class.to_owned()]);
    }
    // This fails for a folder that may be listed but not entered, where every student would be blamed.
    fs::metadata(class.join("."))?;
    let entries = fs::read_dir(class)?.map(|entry| Ok(entry?.path()));
    let mut entries = entries.collect::<io::Result<Vec<_>>>()?;
    entries.sort_by(|a, b| (is_hidden(a), a).cmp(&(is_hidden(b), b)));
    Ok(entries)
}

/// The file that is marked for an entry.
pub(crate) struct Source {
    pub(crate) path: PathBuf,
    /// The path from the entry's own name on, such as `ana/src/Task.java`.
    pub(super) name: PathBuf,
    /// The path within the entry, such as `src/Task.java`, if the entry is a folder.
    pub(crate) in_folder: Option<PathBuf>,
    /// The student's other sources, if this one was chosen for having the puzzle's name.
    pub(crate) others: Vec<PathBuf>,
    pub(super) language: &'static Language,
}

impl Source {
    /// Fails with the reason why `entry` has no file to mark.
    pub(super) fn find(entry: &Path, puzzle: &str) -> Result<Self, String> {
        let name = Path::new(entry.file_name().unwrap_or_default());
        if !entry.is_dir() {
            return Ok(Self {
                path: entry.to_owned(),
                name: name.to_owned(),
                in_folder: None,
                others: Vec::new(),
                language: language_of(entry)?,
            });
        }
        // A folder such as `.git` or `.ipynb_checkpoints` is no student's.
        if is_hidden(entry) {
            return Err("is a hidden folder".to_owned());
        }
        let mut sources = sources_below(entry)?;
        let chosen = sources.remove(choose(&sources, puzzle)?);
        Ok(Self {
            path: entry.join(&chosen),
            name: name.join(&chosen),
            language: language_of(&chosen)?,
            in_folder: Some(chosen),
            others: sources,
        })
    }

    /// Fails for an empty source, as after a failed upload. Building it would only give misleading errors.
    pub(super) fn read(&self) -> Result<Vec<u8>, NoMark> {
        // Opening anything but a regular file, such as a FIFO, may block.
        let Some(Ok(mut file)) = self.path.is_file().then(|| File::open(&self.path)) else {
            return Err(NoMark::HandIn(NOT_A_FILE.to_owned()));
        };
        let name = printable_path(&self.name);
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)
            .with_context(|| format!("cannot read {name}"))?;
        // `decode` obeys a byte-order mark, which an editor may save even in an empty file.
        let (text, _, _) = UTF_8.decode(&bytes);
        if text.trim().is_empty() {
            return Err(NoMark::HandIn(format!("{name} is empty")));
        }
        Ok(bytes)
    }
}

fn language_of(file: &Path) -> Result<&'static Language, String> {
    Language::of(file).ok_or_else(|| {
        if file.is_file() {
            format!(
                "does not have the extension of a {} file",
                languages::names()
            )
        } else {
            NOT_A_FILE.to_owned()
        }
    })
}

/// The student's sources in and below `folder`, by their paths within it. There is at least one.
fn sources_below(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let files = files_below(folder)?;
    let sources = Vec::from_iter(
        files
            .iter()
            .filter(|file| Language::of(file).is_some())
            .cloned(),
    );
    let mut own = sources.clone();
    if sources.len() > 1 {
        own.retain(|source| !is_made_by_a_tool(folder, source));
    }
    if !own.is_empty() {
        return Ok(own);
    }

    let mut reason = match &sources[..] {
        [] => format!("has no source file in {}", languages::names()),
        _ => format!(
            "has only sources that a tool seems to have made: {}",
            first_few(&sources, MOST_SOURCES)
        ),
    };
    if let Some(archive) = files.iter().find(|file| is_archive(file)) {
        reason += &format!("; unpack {}", printable_path(archive));
    }
    Err(reason)
}

/// Hidden files and folders are skipped, and so are links to folders. A folder that cannot be read is an
/// error, because it may hold the real solution.
fn files_below(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let walk = WalkDir::new(folder).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    for found in walk.filter_entry(|found| !is_hidden(found.path())) {
        let found = found.map_err(|error| {
            let path = error.path().unwrap_or(folder);
            let class = folder.parent().unwrap_or(folder);
            let name = printable_path(path.strip_prefix(class).unwrap_or(path));
            format!("{name} cannot be read")
        })?;
        if !found.path().is_dir() {
            files.push(found.relative_path().to_owned());
        }
    }
    Ok(files)
}

/// Whether CMake, a Python environment, Eclipse or VS Code's Code Runner wrote `source`. Other tools need
/// no entry here, because a student can always name the solution after the puzzle.
fn is_made_by_a_tool(folder: &Path, source: &Path) -> bool {
    let is_tools_folder = |subfolder: &Path| {
        subfolder.ends_with("CMakeFiles") || folder.join(subfolder).join("pyvenv.cfg").is_file()
    };
    let mut subfolders = source
        .ancestors()
        .skip(1)
        .filter(|&path| path != Path::new(""));
    subfolders.any(is_tools_folder)
        || source.ends_with("module-info.java")
        || source.ends_with("package-info.java")
        || stem(source) == "tempCodeRunnerFile"
}

/// The index of the only source, or else of the only one that is named after the puzzle.
fn choose(sources: &[PathBuf], puzzle: &str) -> Result<usize, String> {
    if sources.len() == 1 {
        return Ok(0);
    }
    let has_puzzles_name = |&index: &usize| stem(&sources[index]).eq_ignore_ascii_case(puzzle);
    if let [index] = Vec::from_iter((0..sources.len()).filter(has_puzzles_name))[..] {
        return Ok(index);
    }
    let example = Path::new(puzzle).with_extension(sources[0].extension().unwrap_or_default());
    Err(format!(
        "has {} source files, and needs exactly one: {}; name the solution, and no other file, after the puzzle, as in {}",
        sources.len(),
        first_few(sources, MOST_SOURCES),
        example.display()
    ))
}

fn stem(path: &Path) -> &OsStr {
    path.file_stem().unwrap_or_default()
}

fn is_hidden(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    name.as_encoded_bytes().starts_with(b".")
}

fn is_archive(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ARCHIVES
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
}
