//! Finds the tests among the folders and files that `score` is given.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::solved_input::SolvedInput;
use super::test_data::{holds_an_input, looks_like_an_answer, looks_like_an_input, role_by_name};
use crate::cli::failure::usage_error;
use crate::cli::files;
use crate::cli::notes::Notes;
use crate::error::{Error, ErrorKind};
use crate::output::printable_path;
use crate::support::text::{counted, grouped};
use crate::tools::puzzle::Puzzle;

pub(super) struct StoredTest {
    pub(super) name: String,
    pub(super) path: PathBuf,
}

impl StoredTest {
    pub(super) fn input(&self) -> Result<Vec<u8>> {
        fs::read(&self.path).with_context(|| files::reading(&self.path))
    }

    /// Fails unless the input can be solved, and any answer that is stored beside it is right.
    pub(super) fn verify(&self, puzzle: &dyn Puzzle, notes: Notes) -> Result<()> {
        let solved = SolvedInput::open(puzzle, &self.path, notes)?;
        let answers = answer_paths(&self.path).into_iter().flatten();
        answers
            .filter(|path| path.is_file())
            .try_for_each(|path| solved.verify_answer(&path))
    }
}

pub(super) struct Found {
    /// This is empty only if no path was given, because a folder without tests is an error.
    pub(super) tests: Vec<StoredTest>,
    /// A note on the files that seem to be tests too, but are not among them.
    pub(super) left_out: Option<String>,
}

pub(super) fn find_tests(puzzle: &dyn Puzzle, paths: &[PathBuf]) -> Result<Found> {
    let mut inputs = Vec::new();
    let mut others = Vec::new();
    for path in paths {
        let metadata = fs::metadata(path).with_context(|| files::reading(path))?;
        if metadata.is_dir() {
            let (tests, rest) = split_folder(puzzle, path)?;
            inputs.extend(tests);
            others.extend(rest);
        } else if looks_like_an_answer(path) && !holds_an_input(puzzle, path) {
            let message = format!(
                "{} seems to be an answer, not an input",
                printable_path(path)
            );
            return Err(usage_error(
                message,
                "name only the inputs, or their folder",
            ));
        } else if metadata.is_file() {
            inputs.push(path.clone());
        } else {
            let message = format!("{} is not a regular file", printable_path(path));
            return Err(usage_error(
                message,
                "a test is read more than once, so save it first",
            ));
        }
    }

    // The same file may be reached through several of the paths.
    let mut seen = BTreeSet::new();
    inputs.retain(|path| seen.insert(identity(path)));
    others.retain(|path| seen.insert(identity(path)) && looks_like_an_input(puzzle, path));
    let name = |path: &Path| match paths {
        [folder] if path.parent() == Some(folder) => short_name(path),
        _ => printable_path(path),
    };
    let tests = inputs.into_iter().map(|path| StoredTest {
        name: name(&path),
        path,
    });
    Ok(Found {
        tests: tests.collect(),
        left_out: describe_left_out(&others),
    })
}

/// Splits the files in and below `folder` into the tests to run, in natural order, and the others.
fn split_folder(puzzle: &dyn Puzzle, folder: &Path) -> Result<(Vec<PathBuf>, Vec<PathBuf>)> {
    let Tree {
        mut files,
        unreadable,
    } = Tree::below(folder);
    // If `.in` were compared too, `1-a.in` would come before `1.in`.
    files.sort_by(|a, b| alphanumeric_sort::compare_path(without_dot_in(a), without_dot_in(b)));

    // A contest's download has a folder for each task, and the other tasks' tests are not ours.
    let task_folder = folder.join(puzzle.name());
    let is_own = |path: &PathBuf| is_test(path) && path.parent() == Some(folder);
    let is_of_task = |path: &PathBuf| is_test(path) && path.starts_with(&task_folder);
    if files.iter().any(is_own) {
        // Subfolders may hold thousands of unrelated files. Only those that are named as test data
        // are kept for the note, so that the rest need not be opened.
        files.retain(|path| path.parent() == Some(folder) || role_by_name(path).is_some());
        return Ok(files.into_iter().partition(is_own));
    }
    if let Some(error) = unreadable {
        return Err(error);
    }
    let (tests, others): (Vec<_>, Vec<_>) = if files.iter().any(is_of_task) {
        files.into_iter().partition(is_of_task)
    } else {
        files.into_iter().partition(|path| is_test(path))
    };
    if tests.is_empty() {
        let error = Error::new(ErrorKind::Empty, "the folder holds no test");
        return Err(error.with_hint(how_to_get_tests(puzzle, &others)))
            .context(files::reading(folder));
    }
    Ok((tests, others))
}

/// The files in and below a folder, without hidden files and editors' backups.
struct Tree {
    files: Vec<PathBuf>,
    /// The error of the first folder that could not be read.
    unreadable: Option<anyhow::Error>,
}

impl Tree {
    fn below(root: &Path) -> Self {
        let mut tree = Self {
            files: Vec::new(),
            unreadable: None,
        };
        // A link to a folder that has been seen, or to one above the root, is not followed.
        let real_root = root.canonicalize().unwrap_or_default();
        let mut seen = BTreeSet::from_iter(real_root.ancestors().map(Path::to_owned));
        let mut folders = vec![root.to_owned()];
        while let Some(folder) = folders.pop() {
            let entries = visible_entries(&folder).unwrap_or_else(|error| {
                tree.unreadable.get_or_insert(error);
                Vec::new()
            });
            for path in entries {
                if !path.is_dir() {
                    tree.files.push(path);
                } else if path.canonicalize().is_ok_and(|real| seen.insert(real)) {
                    folders.push(path);
                }
            }
        }
        tree
    }
}

fn visible_entries(folder: &Path) -> Result<Vec<PathBuf>> {
    const BACKUP_ENDINGS: [&str; 5] = ["~", "#", ".bak", ".orig", ".swp"];
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).with_context(|| files::reading(folder))? {
        let entry = entry.with_context(|| files::reading(folder))?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if !name.starts_with('.') && !BACKUP_ENDINGS.iter().any(|ending| name.ends_with(ending)) {
            paths.push(entry.path());
        }
    }
    // A folder is searched once, under the first name seen. That should be its own, not a link's.
    paths.sort_by_key(|path| (path.is_symlink(), path.clone()));
    Ok(paths)
}

/// Whether a file in a folder is named `NAME.in` or `NAME.in.K`. A broken link counts, so that it is
/// reported. A FIFO does not, since reading it may block.
fn is_test(path: &Path) -> bool {
    answer_paths(path).is_some() && (path.is_file() || !path.exists())
}

/// Where the answer may be, if `input` is named `NAME.in`, or `NAME.in.K` with a K such as `3` or `1a`.
fn answer_paths(input: &Path) -> Option<[PathBuf; 2]> {
    let extension = input.extension()?.to_str()?;
    if extension == "in" {
        return Some(["out", "ans"].map(|answer| input.with_extension(answer)));
    }
    let is_number = extension.starts_with(|c: char| c.is_ascii_digit())
        && extension.chars().all(char::is_alphanumeric);
    let without_number = input.with_extension("");
    (is_number && without_number.extension()? == "in").then(|| {
        ["out", "ans"].map(|answer| without_number.with_extension(format!("{answer}.{extension}")))
    })
}

fn without_dot_in(path: &Path) -> PathBuf {
    match path.extension() {
        Some(extension) if extension == "in" => path.with_extension(""),
        _ => path.to_owned(),
    }
}

/// Gives `1` for `tests/1.in`. That is unambiguous only if `tests` is the one path that was given.
fn short_name(path: &Path) -> String {
    let path = without_dot_in(path);
    printable_path(path.file_name().unwrap_or_default().as_ref())
}

/// Gives the same result for `t/1.in` and `./t/1.in`. A link to a file counts as a separate test,
/// because Kattis packages use links to put one input into several groups.
fn identity(path: &Path) -> PathBuf {
    let folder = Path::new(".")
        .join(path)
        .parent()
        .and_then(|folder| folder.canonicalize().ok());
    folder
        .unwrap_or_default()
        .join(path.file_name().unwrap_or_default())
}

fn describe_left_out(paths: &[PathBuf]) -> Option<String> {
    let (first, rest) = paths.split_first()?;
    let mut names = printable_path(first);
    if !rest.is_empty() {
        names += &format!(" and {} more", grouped(rest.len()));
    }
    let count = counted(paths.len(), "possible test");
    Some(format!(
        "left out {count} ({names}); to run a subfolder or a file, name it as well"
    ))
}

fn how_to_get_tests(puzzle: &dyn Puzzle, files: &[PathBuf]) -> String {
    let is_zip = |path: &&PathBuf| {
        path.extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
    };
    if let Some(input) = files.iter().find(|path| looks_like_an_input(puzzle, path)) {
        let input = printable_path(input);
        format!(
            "only `NAME.in` and `NAME.in.K` are looked for; give other inputs, such as {input}, by name or with a wildcard"
        )
    } else if let Some(zip) = files.iter().find(is_zip) {
        format!("unpack {} first", printable_path(zip))
    } else {
        "name the inputs `NAME.in` or `NAME.in.K`, or give the files themselves".to_owned()
    }
}
