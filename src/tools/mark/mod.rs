//! Marks what a student handed in: finds its source file, builds that, and has it scored.
//!
//! A student must never lose marks to the coach's machine. So each language is first tried with a tiny
//! right program, and a missing mark always says whose fault it is.

mod build;
mod command;
mod gcc;
mod hand_in;
mod java;
mod languages;
mod messages;
mod python;
mod room;
mod trial;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, anyhow};

use self::build::Build;
pub(crate) use self::hand_in::{MOST_SOURCES, Source, entries_of};
use self::languages::Language;
use super::contest::Contest;
use super::grader::Grader;
use super::runner::Limits;
use super::score::Scoresheet;

/// Why an entry of the class gets no mark.
pub(crate) enum NoMark {
    /// The reason lies in what was handed in, as in "does not compile".
    HandIn(String),
    /// The coach's machine or tools are at fault.
    Setup(anyhow::Error),
}

impl From<anyhow::Error> for NoMark {
    fn from(error: anyhow::Error) -> Self {
        Self::Setup(error)
    }
}

/// How one entry of the class went.
pub(crate) struct Marked {
    pub(crate) source: Option<Source>,
    pub(crate) sheet: Result<Scoresheet, NoMark>,
    pub(crate) log: BuildLog,
}

/// What the coach is told of a build, whether or not it worked.
#[derive(Default)]
pub(crate) struct BuildLog {
    /// The first lines that the compiler printed.
    pub(crate) messages: Vec<String>,
    /// The encoding from which the source was converted, if it was.
    pub(crate) read_as: Option<&'static str>,
}

pub(crate) struct Marker {
    contest: Contest,
    limits: Limits,
    /// The languages that have been tried, each with the cause if its tiny program failed.
    trials: BTreeMap<&'static str, Option<String>>,
}

impl Marker {
    pub(crate) fn new(contest: Contest, limits: Limits) -> Self {
        Self {
            contest,
            limits,
            trials: BTreeMap::new(),
        }
    }

    /// Marks a file or folder of the class. `run_tests` is called if its program can be built.
    pub(crate) fn mark(
        &mut self,
        entry: &Path,
        run_tests: impl FnOnce(Grader) -> Result<Scoresheet>,
    ) -> Marked {
        let mut log = BuildLog::default();
        let (source, sheet) = match Source::find(entry, self.contest.puzzle.name()) {
            Ok(source) => {
                let sheet = self.mark_source(&source, run_tests, &mut log);
                (Some(source), sheet)
            }
            Err(reason) => (None, Err(NoMark::HandIn(reason))),
        };
        Marked { source, sheet, log }
    }

    fn mark_source(
        &mut self,
        source: &Source,
        run_tests: impl FnOnce(Grader) -> Result<Scoresheet>,
        log: &mut BuildLog,
    ) -> Result<Scoresheet, NoMark> {
        let saved = source.read()?;
        self.require_working(source.language, &mut log.messages)?;
        let mut build = Build::new(source.language, &source.name, &saved, self.limits)?;
        let built = build.finish(self.contest);
        let excerpt = build.messages.excerpt();
        log.messages = Vec::from_iter(excerpt.iter().map(|line| build.renamed(line)));
        log.read_as = build.read_as;
        let grader = built?;
        Ok(run_tests(grader)?)
    }

    /// Fails if this machine cannot mark `language`. The first time, it adds the details to `messages`.
    fn require_working(
        &mut self,
        language: &'static Language,
        messages: &mut Vec<String>,
    ) -> Result<()> {
        let trial = self.trials.entry(language.name).or_insert_with(|| {
            let failure = trial::try_tiny_program(language, self.limits).err()?;
            messages.push(format!("even a right {} program fails:", language.name));
            messages.extend(failure.excerpt());
            Some(failure.summary())
        });
        match trial {
            Some(cause) => Err(anyhow!("even a right program fails: {cause}")),
            None => Ok(()),
        }
    }
}
