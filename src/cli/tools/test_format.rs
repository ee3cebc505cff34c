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
use crate::tools::judge_rules::JudgeRules;
use crate::tools::test::has_format_of;

/// A judge that the user named always decides. Otherwise, if every test has another judge's format, the
/// program was most likely written for that judge, so the tests keep it. If none has, the default decides.
pub(super) fn choose_format(
    contest: Contest,
    origin: &Origin,
    notes: &mut Transcript,
) -> Result<Contest> {
    if contest.is_judge_named {
        return Ok(contest);
    }
    let default = contest.judge;
    for other in contest.other_judges() {
        let all_have_its_format = match origin {
            Origin::Generated(_) => false,
            Origin::StandardInput(text) => has_format_of(other, text)?,
            Origin::Stored(tests) => all_have_format_of(other, tests, default)?,
        };
        if all_have_its_format {
            notes.print(&format!(
                "the tests have the format of {} and keep it, while any points are those of {}; \
                 add {} only for programs that read `{}`",
                other.judge.name,
                default.name,
                default.advised_option(),
                default.size_form.notation()
            ));
            return Ok(other);
        }
    }
    Ok(contest)
}

/// Returns true if all the `tests` have the `other` judge's format, and false if none has. A mix is an
/// error, since nothing then shows whether the program reads that format or the default judge's.
fn all_have_format_of(other: Contest, tests: &[StoredTest], default: &JudgeRules) -> Result<bool> {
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
            // The advice is part of the message, because an error in JSON has no hint.
            let message = format!(
                "this test has the size line and letter case of {}, but {} does not; \
                 add {} or {}, whichever format the program reads",
                other.judge.name,
                printable_path(without),
                default.advised_option(),
                other.judge.advised_option()
            );
            Err(Error::new(ErrorKind::Size, message)).context(files::reading(with))
        }
    }
}
