//! A folder of tests, named as the judges name them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::solved_input::SolvedInput;
use crate::cli::files;
use crate::cli::notes::Notes;
use crate::error::{Error, ErrorKind};
use crate::output::printable_path;
use crate::tools::contest::Contest;

pub(super) struct StoredTest {
    pub(super) name: String,
    input: PathBuf,
    /// Where its answer may be.
    answers: [PathBuf; 2],
}

impl StoredTest {
    /// The test whose input is `path`: `NAME.in`, or `NAME.in.K` with a K such as `3` or `1a`.
    fn at(path: PathBuf) -> Option<Self> {
        let file = path.file_name()?;
        let stem = Path::new(path.file_stem()?);
        let (name, answers) = match path.extension()?.to_str()? {
            "in" => (
                stem,
                ["out", "ans"].map(|ending| path.with_extension(ending)),
            ),
            number
                if number.starts_with(|c: char| c.is_ascii_digit())
                    && stem.extension()? == "in"
                    && number.chars().all(char::is_alphanumeric) =>
            {
                let answer = |ending| {
                    path.with_file_name(stem.with_extension(ending).with_added_extension(number))
                };
                (Path::new(file), ["out", "ans"].map(answer))
            }
            _ => return None,
        };
        // macOS puts a hidden `._NAME.in` beside each file that it archives.
        let is_test = !file.as_encoded_bytes().starts_with(b"._") && !path.is_dir();
        is_test.then(|| Self {
            name: printable_path(name),
            input: path.clone(),
            answers,
        })
    }

    pub(super) fn input(&self) -> Result<Vec<u8>> {
        fs::read(&self.input).with_context(|| files::reading(&self.input))
    }

    /// Fails unless the input can be solved, and any answer that is stored for it is right.
    pub(super) fn verify(&self, contest: Contest, notes: Notes) -> Result<()> {
        let solved = SolvedInput::open(contest.puzzle, &self.input, notes)?;
        let mut stored = self.answers.iter().filter(|path| path.exists());
        stored.try_for_each(|path| solved.verify_answer(path))
    }
}

/// The tests in `folder`, in natural order. There is at least one.
pub(super) fn tests_in(folder: &Path) -> Result<Vec<StoredTest>> {
    let paths =
        fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let paths: Vec<PathBuf> = paths.with_context(|| files::reading(folder))?;
    let mut tests = Vec::from_iter(paths.into_iter().filter_map(StoredTest::at));
    tests.sort_by(|a, b| alphanumeric_sort::compare_str(&a.name, &b.name));
    if tests.is_empty() {
        let error = Error::new(ErrorKind::Empty, "the folder holds no test");
        let error = error.with_hint("name the inputs `NAME.in` or `NAME.in.K`");
        return Err(error).context(files::reading(folder));
    }
    Ok(tests)
}
