//! `gridpuzzles mark`.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Args, ValueHint};

use super::contest_args::{ContestArgs, JUDGE_HELP_FOR_SCORING};
use super::mark_table::{CSV_HEADER, Row};
use super::program::LimitArgs;
use super::progress::Progress;
use super::test_set::TestArgs;
use crate::cli::notes::{Notes, Transcript};
use crate::cli::{TextOrJson, exit, files};
use crate::output::{Format, escape_controls, printable_path};
use crate::support::cleanup::{DeferredExit, is_interrupted};
use crate::tools::mark::{Marker, NoMark, entries_of};

pub(crate) const EXAMPLES: &str = "This is not a sandbox, so mark only programs that you trust.

The programs may be in C, C++, Java or Python. As with make, the variables CC, CFLAGS, CXX, CXXFLAGS
and PYTHON choose the tools.

Exit codes:
  0  the table is complete, whatever the marks are
  2  the marking could not start or finish, or a row says \"could not be marked\"

Examples:
  gridpuzzles mark pohlepko class tests > marks.csv
  gridpuzzles mark sunflowers class/ana.cpp --json";

#[derive(Args)]
#[command(mut_arg("judge", |judge| judge.help(JUDGE_HELP_FOR_SCORING)))]
pub(crate) struct Mark {
    #[command(flatten)]
    contest: ContestArgs,

    /// A folder with a source file or a subfolder for each student, or one student's source file
    #[arg(value_hint = ValueHint::AnyPath)]
    class: PathBuf,

    #[command(flatten)]
    tests: TestArgs,

    #[command(flatten)]
    pub(crate) format: TextOrJson,

    #[command(flatten)]
    limits: LimitArgs,
}

impl Mark {
    pub(crate) fn run(&self) -> Result<exit::Code> {
        let contest = self.contest.get()?;
        let format = self.format.get();
        let entries = entries_of(&self.class).with_context(|| files::reading(&self.class))?;
        let tests = self.tests.open(contest, &mut Transcript::new(format))?;
        let mut marker = Marker::new(tests.target, self.limits.get());

        // Ctrl-C first stops the running program, because Windows cannot remove a folder that is in use.
        let _exit = DeferredExit::new();
        let mut progress = Progress::new();
        let mut code = exit::DONE;
        if format == Format::Text && !print_line(CSV_HEADER)? {
            return Ok(code);
        }
        for (index, entry) in entries.iter().enumerate() {
            let name = Path::new(entry.file_name().unwrap_or_default());
            let remaining = entries.len() - index - 1;
            progress.show(&format!(
                "marking {} ({remaining} more to go)",
                printable_path(name)
            ));
            let marked = marker.mark(entry, |grader| {
                let mut sheet = tests.scoresheet(grader);
                for test in tests.iter() {
                    sheet.add_test(test?)?;
                }
                Ok(sheet)
            });
            progress.wipe();
            if is_interrupted() {
                break;
            }

            print_messages(entry, &marked.log.messages, format);
            if let Err(NoMark::Setup(_)) = marked.sheet {
                code = exit::CANNOT_RUN;
            }
            let row = Row::new(name, &marked, &tests.left_out);
            let line = match format {
                // A terminal would obey the control characters in a student's name.
                Format::Text if io::stdout().is_terminal() => {
                    escape_controls(row.csv()?.as_bytes())
                }
                Format::Text => row.csv()?,
                Format::Json => serde_json::to_string(&row)?,
            };
            if !print_line(&line)? {
                break;
            }
        }
        Ok(code)
    }
}

/// Returns false if the reader has closed its pipe, so that nobody is marked in vain.
fn print_line(line: &str) -> Result<bool> {
    match writeln!(io::stdout(), "{line}") {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(false),
        written => written.map(|()| true).with_context(|| files::writing(None)),
    }
}

/// Passes a compiler's messages on to standard error. With `--json` they become a note, because every
/// line there must be JSON.
fn print_messages(entry: &Path, messages: &[String], format: Format) {
    let text = messages.join("\n");
    match format {
        _ if text.is_empty() => {}
        Format::Text => _ = writeln!(io::stderr(), "{text}"),
        Format::Json => Notes::naming_files(format).print_on_input(entry, &text),
    }
}
