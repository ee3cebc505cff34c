//! Builds a copy of one source file in a temporary folder, its [`Room`], with the coach's tools and
//! under limits.

use std::borrow::Cow;
use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;
use std::{fs, mem};

use anyhow::{Context, Result, anyhow};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use super::NoMark;
use super::command::Words;
use super::languages::Language;
use super::messages::Messages;
use super::room::Room;
use crate::output::printable_path;
use crate::support::text::printable;
use crate::tools::contest::Contest;
use crate::tools::grader::Grader;
use crate::tools::runner::{Ending, Limits, Run, writing_temporary_file};

const COMPILER_LIMITS: Limits = Limits {
    time: Duration::from_secs(30),
    memory: 2 << 30,
};
const MOST_OUTPUT_MIB: usize = 32;

pub(super) struct Build<'a> {
    pub(super) language: &'static Language,
    /// The student's own name for the source.
    pub(super) name: &'a Path,
    /// The source as the student saved it.
    pub(super) saved: &'a [u8],
    /// The source in UTF-8, without a byte-order mark.
    pub(super) text: Cow<'a, str>,
    /// The encoding from which the copy was converted, if it was.
    pub(super) read_as: Option<&'static str>,
    /// The limits under which the program will run.
    pub(super) limits: Limits,
    pub(super) room: Room,
    /// The name of the copy in the room.
    pub(super) copy: String,
    /// What the compiler printed. It names the copy, and not the student's file.
    pub(super) messages: Messages,
}

impl<'a> Build<'a> {
    /// The copy is in UTF-8 even for C and C++, whose compilers take any bytes. In Shift_JIS, a character
    /// may end in the byte of a backslash, and a `//` comment would then swallow the next line.
    pub(super) fn new(
        language: &'static Language,
        name: &'a Path,
        saved: &'a [u8],
        limits: Limits,
    ) -> Result<Self> {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(saved, true);
        // `decode` lets a byte-order mark overrule the guess.
        let (text, encoding, _) = detector.guess(None, Utf8Detection::Allow).decode(saved);
        let build = Self {
            language,
            name,
            saved,
            text,
            read_as: (encoding != UTF_8).then(|| encoding.name()),
            limits,
            room: Room::new().with_context(writing_temporary_file)?,
            copy: format!("Main.{}", language.extensions[0]),
            messages: Messages::default(),
        };
        build.write_copy(build.text.as_bytes())?;
        Ok(build)
    }

    /// The encoding is a guess unless the source is valid UTF-8 or has a byte-order mark.
    pub(super) fn is_encoding_guessed(&self) -> bool {
        str::from_utf8(self.saved).is_err() && Encoding::for_bom(self.saved).is_none()
    }

    pub(super) fn write_copy(&self, bytes: &[u8]) -> Result<()> {
        fs::write(self.room.path.join(&self.copy), bytes).with_context(writing_temporary_file)
    }

    /// Builds the program, and returns a grader that can run it for as long as `self` lives.
    pub(super) fn finish(&mut self, contest: Contest) -> Result<Grader, NoMark> {
        let command = (self.language.build)(self)?;
        let program = self.room.program(&command, self.limits)?;
        Ok(Grader::new(contest, program))
    }

    pub(super) fn compile(&mut self, command: Words) -> Result<(), NoMark> {
        if self.try_in_turn([command])? {
            Ok(())
        } else {
            Err(NoMark::HandIn(self.failure()))
        }
    }

    /// Runs `commands` until one succeeds, and returns whether one did. The messages are those of that
    /// command, or else of the first.
    pub(super) fn try_in_turn(
        &mut self,
        commands: impl IntoIterator<Item = Words>,
    ) -> Result<bool, NoMark> {
        let mut first_messages = None;
        for command in commands {
            let run = self.run_tool(&command)?;
            self.messages = Messages::of_run(&run);
            if self.has_compiled(&run)? {
                return Ok(true);
            }
            first_messages.get_or_insert(mem::take(&mut self.messages));
        }
        self.messages = first_messages.unwrap_or_default();
        Ok(false)
    }

    /// Whether the compiler's last `run` succeeded. A full disk or an exceeded limit is an error instead,
    /// so that no further command is tried.
    fn has_compiled(&self, run: &Run) -> Result<bool, NoMark> {
        let Limits { time, memory } = COMPILER_LIMITS;
        let limit = match run.ending {
            Ending::Exited(status) if status.success() => return Ok(true),
            Ending::Exited(_) => match self.messages.full_disk() {
                Some(cause) => return Err(anyhow!(cause).context(writing_temporary_file()).into()),
                None => return Ok(false),
            },
            Ending::OverTime | Ending::Waited => format!("{} s", time.as_secs()),
            Ending::OverMemory => format!("{} GiB", memory >> 30),
            Ending::OverOutput => format!("{MOST_OUTPUT_MIB} MiB of output"),
        };
        Err(NoMark::HandIn(format!("does not compile within {limit}")))
    }

    pub(super) fn run_tool(&self, command: &[OsString]) -> Result<Run> {
        let mut tool = self.room.program(command, COMPILER_LIMITS)?;
        tool.is_compiler = true;
        tool.run(b"", MOST_OUTPUT_MIB << 20)
    }

    /// Replaces the copy's name with the student's own in `line`, which has been escaped already.
    pub(super) fn renamed(&self, line: &str) -> String {
        line.replace(&printable(self.copy.as_bytes()), &printable_path(self.name))
    }

    /// The reason for giving no mark, after the compiler has failed.
    pub(super) fn failure(&self) -> String {
        match self.messages.first_error() {
            Some(error) => format!("does not compile: {}", self.renamed(&error)),
            None => "does not compile".to_owned(),
        }
    }
}
