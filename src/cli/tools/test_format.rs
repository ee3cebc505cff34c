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

/// Chooses the judge that the user named, or else the default one. But if none is named and every test has
/// another judge's format, the program was most likely written for that judge, so the tests keep it.
pub(super) fn choose_format(
    contest: Contest,
    origin: &Origin,
    notes: &mut Transcript,
) -> Result<Contest> {
    if contest.is_judge_named {
        return Ok(contest);
    }
    let default_name = contest.judge.name;
    for other in contest.other_judges() {
        let all_have_its_format = match origin {
            Origin::Generated(_) => false,
            Origin::StandardInput(text) => has_format_of(other, text)?,
            Origin::Stored(tests) => all_have_format_of(other, tests, default_name)?,
        };
        if all_have_its_format {
            let other_name = other.judge.name;
            notes.print(&format!(
                "every test keeps the format of {other_name}, but the marks are for {default_name}; \
                 add `--judge {other_name}` if the program reads that format, \
                 or `--judge {default_name}` to convert the tests"
            ));
            return Ok(other);
        }
    }
    Ok(contest)
}

/// Returns true if all the `tests` have the `other` judge's format, and false if none has. A mix is an
/// error, since nothing then shows whether the program reads that format or the default judge's.
fn all_have_format_of(other: Contest, tests: &[StoredTest], default_name: &str) -> Result<bool> {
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
            let other_name = other.judge.name;
            // The advice is part of the message, because an error in JSON has no hint.
            let message = format!(
                "this test has the size line and letter case of {other_name}, but {} does not; \
                 add `--judge {default_name}` or `--judge {other_name}`, whichever format the program reads",
                printable_path(without)
            );
            Err(Error::new(ErrorKind::Size, message)).context(files::reading(with))
        }
    }
}
