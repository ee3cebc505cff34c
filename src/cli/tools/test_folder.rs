//! Finds one puzzle's tests in a folder, which may be the download of a whole contest.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};

use super::test_data::answer_to;
use super::test_names::{Role, is_dot_in, role_by_name, without_dot_in};
use crate::cli::files;
use crate::tools::puzzle::Puzzle;

const BACKUP_ENDINGS: [&str; 5] = ["~", "#", ".bak", ".orig", ".swp"];
/// In the packages of Kattis, BAPCtools and Polygon, these folders test the validators and the checker,
/// and not a solution.
const NOT_FOR_SOLUTIONS: [&str; 6] = [
    "invalid_input",
    "invalid_answer",
    "invalid_output",
    "valid_output",
    "files/tests/validator-tests",
    "files/tests/checker-tests",
];

/// What is in and below a folder. A file that is named by itself counts as a folder of one test.
#[derive(Default)]
pub(super) struct Contents {
    /// The tests to run, in natural order.
    pub(super) tests: Vec<PathBuf>,
    /// The subfolders that have tests, none of which is an input of this puzzle.
    pub(super) other_tasks: BTreeSet<PathBuf>,
    /// The subfolders that could not be read. They are an error, unless the root has tests of its own.
    pub(super) unreadable: Vec<PathBuf>,
    /// All the files that may be this puzzle's test data, whether they are tests or not.
    pub(super) files: Vec<PathBuf>,
}

pub(super) fn search(puzzle: &dyn Puzzle, root: &Path) -> Result<Contents> {
    let (mut files, mut unreadable) = files_below(root);
    // If `.in` were compared too, `1-a.in` would come before `1.in`.
    files.sort_by(|a, b| alphanumeric_sort::compare_path(without_dot_in(a), without_dot_in(b)));
    let inputs = selected(&files, is_input);
    let mut other_tasks = other_tasks(puzzle, root, &inputs);

    // The rarer names, such as `01`, count only if the `.in` files give no test.
    let dot_in = selected(&inputs, is_dot_in);
    let mut choices = [&dot_in, &inputs]
        .into_iter()
        .map(|inputs| choose(puzzle, root, inputs, &other_tasks));
    // If all the inputs seem to be another task's, they stay, so that the first one's error says why.
    let tests = choices
        .find(|tests| !tests.is_empty())
        .unwrap_or(inputs.clone());
    let has_own_tests = tests.iter().any(|test| test.parent() == Some(root));
    if !has_own_tests && let Some((folder, error)) = unreadable.pop_first() {
        return Err(error).context(files::reading(&folder));
    }

    // Another task's folder is chosen if one of its tests cannot be read. The error must name that
    // test, and not the first of the others, which is merely no input of this puzzle.
    for test in &tests {
        fs::File::open(test).with_context(|| files::reading(test))?;
    }

    // A folder whose tests are run after all must not be reported as left out.
    other_tasks.retain(|folder| tests.iter().all(|test| task_folder(test) != folder));
    // Beside a folder's own tests, its subfolders may hold thousands of files that are not worth
    // opening.
    let is_related =
        |path: &Path| !has_own_tests || path.parent() == Some(root) || role_by_name(path).is_some();
    files.retain(|path| is_related(path) && !other_tasks.contains(task_folder(path)));
    Ok(Contents {
        tests,
        other_tasks,
        unreadable: unreadable.into_keys().collect(),
        files,
    })
}

/// Picks the tests among `inputs`. They are the first of these groups that is not empty:
///
/// 1. those directly in `root`;
/// 2. those in `root/PUZZLE`;
/// 3. those in any other folder named after the puzzle, but only if some input is not this puzzle's,
///    since otherwise there is no other task to keep out;
/// 4. all but the other tasks'.
fn choose(
    puzzle: &dyn Puzzle,
    root: &Path,
    inputs: &[PathBuf],
    other_tasks: &BTreeSet<PathBuf>,
) -> Vec<PathBuf> {
    let own = selected(inputs, |input| input.parent() == Some(root));
    if !own.is_empty() {
        return own;
    }
    let in_subfolder = selected(inputs, |input| input.starts_with(root.join(puzzle.name())));
    if !in_subfolder.is_empty() {
        return in_subfolder;
    }
    let in_deeper_folder = selected(inputs, |input| {
        let mut below_root = input.iter().skip(root.iter().count());
        below_root.any(|folder| folder.eq_ignore_ascii_case(puzzle.name()))
    });
    if !in_deeper_folder.is_empty() && inputs.iter().any(|input| is_foreign(puzzle, input)) {
        return in_deeper_folder;
    }
    selected(inputs, |input| !other_tasks.contains(task_folder(input)))
}

fn selected(paths: &[PathBuf], is_wanted: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
    paths
        .iter()
        .filter(|path| is_wanted(path))
        .cloned()
        .collect()
}

fn other_tasks(puzzle: &dyn Puzzle, root: &Path, inputs: &[PathBuf]) -> BTreeSet<PathBuf> {
    let mut folders = BTreeSet::from_iter(inputs.iter().map(|input| task_folder(input).to_owned()));
    folders.remove(root);
    for input in inputs {
        if folders.contains(task_folder(input)) && !is_foreign(puzzle, input) {
            folders.remove(task_folder(input));
        }
    }
    folders
}

/// Whether `input` is known not to be this puzzle's. Nothing is known of a file that cannot be read, so
/// it stays a test, and its error ends the run.
fn is_foreign(puzzle: &dyn Puzzle, input: &Path) -> bool {
    fs::File::open(input).is_ok() && answer_to(puzzle, input).is_none()
}

/// The folder that holds the tests of the same task as `file`. That is the file's own, unless each
/// test has a numbered folder to itself, as in `01/TASK.INP`.
pub(super) fn task_folder(file: &Path) -> &Path {
    let folder = file.parent().unwrap_or(file);
    let [folder_name, file_name] =
        [folder, file].map(|path| path.file_name().unwrap_or_default().as_encoded_bytes());
    let is_one_test = !folder_name.is_empty()
        && folder_name.iter().all(u8::is_ascii_digit)
        && !file_name.iter().any(u8::is_ascii_digit);
    folder.parent().filter(|_| is_one_test).unwrap_or(folder)
}

/// A broken link counts, so that it is reported. A FIFO does not, since reading it may block.
fn is_input(path: &Path) -> bool {
    role_by_name(path) == Some(Role::Input) && (path.is_file() || !path.exists())
}

/// The files in and below `root`, and the folders that could not be read.
///
/// Each real folder is visited once, and those above `root` count as visited. Links are followed only
/// when no other folder is waiting, so that a test is named by its real path if that is below `root`.
fn files_below(root: &Path) -> (Vec<PathBuf>, BTreeMap<PathBuf, io::Error>) {
    let real = |folder: &Path| folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
    let mut visited = BTreeSet::from_iter(real(root).ancestors().map(Path::to_owned));
    let mut folders = vec![root.to_owned()];
    let mut links = Vec::new();
    let mut files = Vec::new();
    let mut unreadable = BTreeMap::new();
    while let Some(folder) = folders.pop() {
        let entries = entries_of(&folder).unwrap_or_else(|error| {
            unreadable.insert(folder, error);
            BTreeMap::new()
        });
        for (path, file_type) in entries {
            if file_type.is_symlink() && path.is_dir() {
                links.push(path);
            } else if !file_type.is_dir() {
                files.push(path);
            } else if visited.insert(real(&path)) {
                folders.push(path);
            }
        }
        if folders.is_empty() {
            folders.extend(links.drain(..).filter(|link| visited.insert(real(link))));
        }
    }
    (files, unreadable)
}

/// The entries are sorted, so that every system follows the same one of two links to a folder.
fn entries_of(folder: &Path) -> io::Result<BTreeMap<PathBuf, fs::FileType>> {
    let mut entries = BTreeMap::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if !is_ignored(&entry.path()) {
            entries.insert(entry.path(), entry.file_type()?);
        }
    }
    Ok(entries)
}

fn is_ignored(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with('.')
        || BACKUP_ENDINGS.iter().any(|ending| name.ends_with(ending))
        || NOT_FOR_SOLUTIONS
            .iter()
            .any(|folder| path.ends_with(folder))
}
