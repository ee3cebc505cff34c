//! Says which tests `score` saw and did not run. Marks for only some of the tests must not pass for
//! marks on all of them.

use std::collections::BTreeSet;
use std::path::{self, Path, PathBuf};

use super::test_folder::task_folder;
use crate::cli::notes::Transcript;
use crate::output::first_few;
use crate::support::text::counted;
use crate::tools::puzzle::Puzzle;

/// The most names in a note, or in the result at a terminal.
pub(super) const MOST_NAMES: usize = 5;

#[derive(Default)]
pub(super) struct LeftOut {
    /// Folders in which no test is an input of this puzzle.
    pub(super) other_tasks: Vec<PathBuf>,
    pub(super) unreadable_folders: Vec<PathBuf>,
    /// Files that have an input's name or content but were not chosen, and broken links.
    pub(super) possible_tests: Vec<PathBuf>,
    /// Named files that are valid inputs, but hold another test's answer, as a solved Sunflowers table
    /// does. They get a note, but are not listed as left out, because most were never meant as tests.
    pub(super) taken_for_answers: Vec<PathBuf>,
}

impl LeftOut {
    /// Gives the reasons, before any time is spent on the other tests.
    pub(super) fn print_notes(&self, puzzle: &dyn Puzzle, notes: &mut Transcript) {
        if !self.other_tasks.is_empty() {
            let folders = first_few(&self.other_tasks, MOST_NAMES);
            notes.print(&format!(
                "left out {folders}, where no test is an input of {}; to see why, score that folder alone",
                puzzle.name()
            ));
        }
        if !self.unreadable_folders.is_empty() {
            let folders = first_few(&self.unreadable_folders, MOST_NAMES);
            notes.print(&format!("left out {folders}, which cannot be read"));
        }
        if !self.possible_tests.is_empty() {
            let count = counted(self.possible_tests.len(), "possible test");
            let names = first_few(&self.possible_tests, 1);
            notes.print(&format!(
                "left out {count} ({names}); to run a subfolder or a file, name it as well"
            ));
        }
        if !self.taken_for_answers.is_empty() {
            let count = counted(self.taken_for_answers.len(), "file");
            let names = first_few(&self.taken_for_answers, MOST_NAMES);
            notes.print(&format!(
                "did not run {count} whose content is another test's answer ({names}); a test needs a size line, or a name such as `NAME.in`"
            ));
        }
    }

    /// What the result names. A file is named by its folder, unless one of the `tests` that ran is in
    /// or below that folder.
    pub(super) fn paths<'a>(&self, tests: impl Iterator<Item = &'a Path>) -> Vec<PathBuf> {
        // The folder of `1.in` is the empty path, on which `path::absolute` fails. Hence the `.` in front.
        let absolute = |path: &Path| path::absolute(Path::new(".").join(path)).unwrap_or_default();
        let tests = BTreeSet::from_iter(tests.map(absolute));
        let folders = self.other_tasks.iter().chain(&self.unreadable_folders);
        let mut paths = Vec::from_iter(folders.cloned());
        for file in &self.possible_tests {
            let folder = task_folder(file);
            let prefix = absolute(folder);
            // In sorted order, the paths below a folder come right after it.
            let next_test = tests.range::<PathBuf, _>(&prefix..).next();
            let is_used = next_test.is_some_and(|test| test.starts_with(&prefix));
            paths.push(if is_used { file } else { folder }.to_owned());
        }
        let mut seen = BTreeSet::new();
        paths.retain(|path| seen.insert(absolute(path)));
        paths
    }
}
