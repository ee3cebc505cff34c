//! Writes the files for one benchmark input: the clean input, reformatted copies and its answers.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

pub(crate) const GRIDPUZZLES: &str = env!("CARGO_BIN_EXE_gridpuzzles");

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Input {
    pub(crate) puzzle: &'static str,
    pub(crate) size: &'static str,
    pub(crate) shape: &'static str,
}

/// How each row is written.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Form {
    /// The first text goes before the row, and the second after it.
    Around(&'static str, &'static str),
    /// The text separates the cells.
    Between(&'static str),
    MixedCase,
    /// The text is appended to about half of the rows, in a pattern that never repeats.
    SomeEndIn(&'static str),
}

impl Input {
    /// Makes `folder`, with the input as `clean`, its answer as `expected`, and a `wrong` one.
    pub(crate) fn write(self, folder: &Path, baseline: &Path) -> Result<()> {
        fs::create_dir(folder)?;
        let clean = folder.join("clean");
        let expected = folder.join("expected");
        let wrong = folder.join("wrong");
        let options = [
            "--size", self.size, "--shape", self.shape, "--seed", "1", "--output",
        ];
        succeed(
            Command::new(GRIDPUZZLES)
                .args(["generate", self.puzzle])
                .args(options)
                .arg(&clean),
        )?;
        succeed(
            Command::new(baseline)
                .stdin(File::open(&clean)?)
                .stdout(File::create(&expected)?),
        )?;
        succeed(
            Command::new("sed")
                .arg("$s/.$/z/")
                .arg(&expected)
                .stdout(File::create(&wrong)?),
        )?;
        // Flush the files now, so that writing them to disk does not disturb the timing.
        [clean, expected, wrong]
            .iter()
            .try_for_each(|path| Ok(File::open(path)?.sync_all()?))
    }
}

impl Form {
    pub(crate) fn write(self, clean: &Path, path: &Path) -> Result<()> {
        let mut out = BufWriter::with_capacity(64 << 10, File::create(path)?);
        for (number, line) in BufReader::new(File::open(clean)?).lines().enumerate() {
            let mut line = line?;
            match self {
                _ if number == 0 => {}
                Self::Around(before, after) => line = format!("{before}{line}{after}"),
                Self::Between(separator) if line.contains(' ') => {
                    line = line.replace(' ', separator)
                }
                Self::Between(separator) => {
                    line = Vec::from_iter(line.matches(|_| true)).join(separator)
                }
                Self::MixedCase => line[..1].make_ascii_uppercase(),
                Self::SomeEndIn(ending) if number.count_ones() % 2 == 1 => line += ending,
                Self::SomeEndIn(_) => {}
            }
            writeln!(out, "{line}")?;
        }
        Ok(out.into_inner()?.sync_all()?)
    }
}

pub(crate) fn copies(folder: &Path, count: usize) -> impl Iterator<Item = PathBuf> {
    (0..count).map(move |number| folder.join(number.to_string()))
}

pub(crate) fn succeed(command: &mut Command) -> Result<()> {
    let status = command
        .status()
        .with_context(|| format!("cannot start {command:?}"))?;
    ensure!(status.success(), "{command:?} ended with {status}");
    Ok(())
}
