//! Chooses the judge in whose format a program gets its tests. There is one for the whole run, because a
//! program is written for one format.

use anyhow::{Context, Result};

use super::test_files::StoredTest;
use super::test_set::Origin;
use crate::cli::files;
use crate::cli::notes::Transcript;
use crate::error::{Error, ErrorKind};
use crate::output::printable_path;
use crate::tools::contest::Contest;
use crate::tools::test::has_format_of;

/// A judge that the user named decides. Otherwise it is the default one, unless every test has another
/// judge's format. The program was then most likely written for the site that the tests came from.
pub(super) fn choose_format(
    contest: Contest,
    origin: &Origin,
    notes: &mut Transcript,
) -> Result<Contest> {
    if contest.is_judge_named {
        return Ok(contest);
    }
    let default = contest.judge.name;
    for other in contest.other_judges() {
        let all_have_its_format = match origin {
            Origin::Generated(_) => false,
            Origin::StandardInput(text) => has_format_of(other, text)?,
            Origin::Stored(tests) => all_have_format_of(other, tests, default)?,
        };
        if all_have_its_format {
            let judge = other.judge.name;
            notes.print(&format!(
                "every test keeps the format of {judge}, but the marks are for {default}; \
                 add `--judge {judge}` if the program reads that format, or `--judge {default}` to convert the tests"
            ));
            return Ok(other);
        }
    }
    Ok(contest)
}

/// It is an error if only some of the `tests` have the format, since nothing then shows whether the
/// program reads that one or the `default` judge's.
fn all_have_format_of(other: Contest, tests: &[StoredTest], default: &str) -> Result<bool> {
    let mut first_with = None;
    let mut first_without = None;
    for test in tests {
        if test.has_format_of(other)? {
            first_with.get_or_insert(&test.path);
        } else {
            first_without.get_or_insert(&test.path);
        }
    }
    match (first_with, first_without) {
        (None, _) => Ok(false),
        (Some(_), None) => Ok(true),
        (Some(with), Some(without)) => {
            let judge = other.judge.name;
            // The advice is part of the message, because an error in JSON has no hint.
            let message = format!(
                "this test has the size line and letter case of {judge}, but {} does not; \
                 add `--judge {default}` or `--judge {judge}`, whichever format the program reads",
                printable_path(without)
            );
            Err(Error::new(ErrorKind::Size, message)).context(files::reading(with))
        }
    }
}
