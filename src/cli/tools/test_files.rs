//! Turns the folders and files that `score` or `mark` is given into tests, each with its stored answer.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::left_out::LeftOut;
use super::solved_input::SolvedInput;
use super::test_data::{answer_to, answers_among, role_of};
use super::test_folder::{self, Contents};
use super::test_names::{Role, answer_paths, is_dot_in, role_by_name, without_dot_in};
use crate::cli::failure::usage_error;
use crate::cli::files;
use crate::cli::notes::Notes;
use crate::error::{Error, ErrorKind};
use crate::output::printable_path;
use crate::tools::contest::Contest;
use crate::tools::puzzle::Puzzle;
use crate::tools::test::{Test, has_format_of};

pub(super) struct StoredTest {
    name: PathBuf,
    pub(super) path: PathBuf,
    answer: Option<PathBuf>,
}

impl StoredTest {
    pub(super) fn read(&self, target: Contest) -> Result<Test> {
        Test::saved(target, self.name.clone(), &self.text()?)
            .with_context(|| files::reading(&self.path))
    }

    pub(super) fn has_format_of(&self, contest: Contest) -> Result<bool> {
        has_format_of(contest, &self.text()?).with_context(|| files::reading(&self.path))
    }

    fn text(&self) -> Result<Vec<u8>> {
        fs::read(&self.path).with_context(|| files::reading(&self.path))
    }

    /// Fails unless the input can be solved, and its stored answer, if it has one, is right.
    pub(super) fn verify(&self, puzzle: &dyn Puzzle, notes: Notes) -> Result<()> {
        let solved = SolvedInput::open(puzzle, &self.path, notes)?;
        let Some(path) = &self.answer else {
            return Ok(());
        };
        let mut stored = solved.read_output(path)?;
        // The test `2 3 CAT ONT` may be stored with `CANT`, or with the `cant` that a COCI program prints.
        stored.forgive_letter_case();
        solved.verify_answer(path, stored)
    }
}

/// Finds the tests among `paths`. A path that gives neither a test nor a test's answer is an error.
pub(super) fn find_tests(
    puzzle: &dyn Puzzle,
    paths: &[PathBuf],
) -> Result<(Vec<StoredTest>, LeftOut)> {
    let found = paths.iter().map(|path| contents_of(puzzle, path));
    let mut found = found.collect::<Result<Vec<_>>>()?;

    let taken_for_answers = accept_named_answers(puzzle, paths, &mut found)?;
    let answer_files = answer_files(&found);

    let tests = distinct_tests(&found).map(|path| StoredTest {
        name: test_name(path, paths),
        path: path.to_owned(),
        answer: stored_answer(path, &answer_files),
    });
    let tests = Vec::from_iter(tests);

    let mut seen = BTreeSet::from_iter(tests.iter().map(|test| identity(&test.path)));
    let mut left_out = LeftOut {
        taken_for_answers,
        ..LeftOut::default()
    };
    for contents in found {
        let is_possible_test =
            |path: &PathBuf| seen.insert(identity(path)) && may_be_a_test(puzzle, path);
        let possible_tests = contents.files.into_iter().filter(is_possible_test);
        left_out.possible_tests.extend(possible_tests);
        left_out.other_tasks.extend(contents.other_tasks);
        left_out.unreadable_folders.extend(contents.unreadable);
    }
    Ok((tests, left_out))
}

/// The same file may be reached through several of the paths, and then counts once.
fn distinct_tests(found: &[Contents]) -> impl Iterator<Item = &Path> {
    let mut seen = BTreeSet::new();
    let tests = found.iter().flat_map(|contents| &contents.tests);
    tests
        .map(PathBuf::as_path)
        .filter(move |path| seen.insert(identity(path)))
}

/// A broken link counts, because it may have led to a whole folder of tests.
fn may_be_a_test(puzzle: &dyn Puzzle, path: &Path) -> bool {
    role_of(puzzle, path).map_or_else(|| !path.exists(), |role| role == Role::Input)
}

fn contents_of(puzzle: &dyn Puzzle, path: &Path) -> Result<Contents> {
    if files::unless_dash(path).is_none() {
        return Err(usage_error(
            "standard input cannot be one of several tests",
            "give `-` alone, or save the test first",
        ));
    }
    let metadata = fs::metadata(path).with_context(|| files::reading(path))?;
    if metadata.is_dir() {
        return test_folder::search(puzzle, path);
    }
    if !metadata.is_file() {
        let message = format!("{} is not a regular file", printable_path(path));
        return Err(usage_error(
            message,
            "a test is read more than once, so save it first",
        ));
    }
    Ok(Contents {
        tests: vec![path.to_owned()],
        files: vec![path.to_owned()],
        ..Contents::default()
    })
}

/// Checks that each of `paths` gives a test, or holds the answer to one. A wildcard such as `tests/*`
/// takes in answers too. Each is known by its name, or else by its content, and stops being a test here.
/// Returns those that are known only by their content and are valid inputs too, since they may have been
/// meant as tests.
fn accept_named_answers(
    puzzle: &dyn Puzzle,
    paths: &[PathBuf],
    found: &mut [Contents],
) -> Result<Vec<PathBuf>> {
    let mut tests = Vec::from_iter(distinct_tests(found));
    let by_name = BTreeSet::from_iter(tests.iter().copied().flat_map(answer_paths).map(caseless));
    tests.retain(|test| !by_name.contains(&caseless(test)));
    let mut taken_for_answers = answers_among(puzzle, &tests);
    let by_content = BTreeSet::from_iter(taken_for_answers.iter().map(|path| identity(path)));
    let is_answer =
        |path: &PathBuf| by_name.contains(&caseless(path)) || by_content.contains(&identity(path));
    for (path, contents) in paths.iter().zip(found) {
        contents.tests.retain(|test| !is_answer(test));
        if !contents.files.iter().any(is_answer) {
            require_a_test(puzzle, path, contents)?;
        }
    }
    taken_for_answers.retain(|path| answer_to(puzzle, path).is_some());
    Ok(taken_for_answers)
}

fn require_a_test(puzzle: &dyn Puzzle, path: &Path, contents: &Contents) -> Result<()> {
    let has_answers_name = path.is_file() && role_by_name(path) == Some(Role::Answer);
    if has_answers_name && answer_to(puzzle, path).is_none() {
        let name = printable_path(path);
        let message = format!("{name} seems to be an answer, not an input");
        return Err(usage_error(message, "name only inputs, or their folder"));
    }
    if contents.tests.is_empty() {
        let error = Error::new(ErrorKind::Empty, "the folder holds no test");
        let advice = how_to_get_tests(puzzle, path, &contents.files);
        return Err(error.with_hint(advice)).context(files::reading(path));
    }
    Ok(())
}

fn how_to_get_tests(puzzle: &dyn Puzzle, folder: &Path, files: &[PathBuf]) -> String {
    let is_input = |path: &&PathBuf| path.is_file() && role_of(puzzle, path) == Some(Role::Input);
    let is_zip = |path: &&PathBuf| {
        path.extension()
            .is_some_and(|end| end.eq_ignore_ascii_case("zip"))
    };
    let folder = printable_path(folder);
    if let Some(input) = files.iter().find(is_input) {
        let input = printable_path(input);
        format!("no file has a name like `1.in`; give the inputs themselves, such as {input}")
    } else if let Some(zip) = files.iter().find(is_zip) {
        format!("unpack {} into {folder}", printable_path(zip))
    } else {
        format!("leave out {folder}; with no path at all, the tests are generated")
    }
}

/// The files among which answers are looked for, each under its path in lowercase.
///
/// A folder of `.in` tests adds none. Their answers stand right beside them, and an `outputs/` folder
/// may well hold what the user's own program printed.
fn answer_files(found: &[Contents]) -> BTreeMap<String, &PathBuf> {
    let has_no_dot_in = |contents: &&Contents| !contents.tests.iter().any(|test| is_dot_in(test));
    let files = found
        .iter()
        .filter(has_no_dot_in)
        .flat_map(|contents| &contents.files);
    files.map(|path| (caseless(path), path)).collect()
}

fn stored_answer(input: &Path, answer_files: &BTreeMap<String, &PathBuf>) -> Option<PathBuf> {
    answer_paths(input).into_iter().find_map(|answer| {
        if is_dot_in(input) && answer.parent() == input.parent() && answer.is_file() {
            return Some(answer);
        }
        let answer = answer_files.get(&caseless(answer))?;
        answer.is_file().then(|| answer.to_path_buf())
    })
}

/// Gives `1` for `tests/1.in`, if `tests` is the only path that was `given`. Otherwise that would be
/// ambiguous, so the name is the whole path.
fn test_name(path: &Path, given: &[PathBuf]) -> PathBuf {
    match given {
        [folder] if path.parent() == Some(folder) => {
            without_dot_in(path).file_name().unwrap_or_default().into()
        }
        _ => path.to_owned(),
    }
}

/// Gives the same result for `t/1.out` and `./T/1.OUT`.
fn caseless(path: impl AsRef<Path>) -> String {
    let absolute = std::path::absolute(path).unwrap_or_default();
    absolute.to_string_lossy().to_lowercase()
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
