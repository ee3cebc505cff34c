//! Makes a race's input, confirms the answers, and times the runners in turns.

use std::cell::RefCell;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

const GRIDPUZZLES: &str = env!("CARGO_BIN_EXE_gridpuzzles");
/// A race goes on for this many rounds, and then until this time is up.
const LEAST_ROUNDS: usize = 11;
const LEAST_TIME: Duration = Duration::from_secs(3);

pub(crate) struct Race {
    pub(crate) title: String,
    pub(crate) input: Input,
    pub(crate) subject: Runner,
    pub(crate) rivals: Vec<(&'static str, Runner)>,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Input {
    pub(crate) puzzle: &'static str,
    pub(crate) size: &'static str,
    pub(crate) shape: &'static str,
}

#[derive(Clone, Copy)]
pub(crate) struct Runner {
    pub(crate) program: Program,
    pub(crate) feed: Feed,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Program {
    Gridpuzzles(&'static [&'static str]),
    Baseline,
    /// In this locale. Loading one is a good part of its start-up.
    Cat(&'static str),
}

/// What standard input is.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Feed {
    File,
    FileWithCrlf,
    Pipe,
}

struct Lap {
    time: Duration,
    peak_mib: f64,
}

/// A folder with the baselines, and one input at a time.
pub(crate) struct Workshop {
    folder: TempDir,
    input: RefCell<Option<Input>>,
}

impl Workshop {
    pub(crate) fn new() -> Result<Self> {
        let workshop = Self {
            folder: TempDir::new_in(env!("CARGO_TARGET_TMPDIR"))?,
            input: RefCell::default(),
        };
        for puzzle in ["pohlepko", "sunflowers"] {
            let source = format!(
                "{}/benches/baselines/{puzzle}.cpp",
                env!("CARGO_MANIFEST_DIR")
            );
            succeed(
                Command::new("c++")
                    .args(["-O2", "-std=c++17", &source, "-o"])
                    .arg(workshop.path(puzzle)),
            )?;
        }
        Ok(workshop)
    }

    /// Prints the race's lines of the table.
    pub(crate) fn run(&self, race: &Race) -> Result<()> {
        let runners = Vec::from_iter(
            [race.subject]
                .into_iter()
                .chain(race.rivals.iter().map(|rival| rival.1)),
        );
        self.prepare(&race.input, &runners)?;
        for &runner in runners
            .iter()
            .filter(|runner| !matches!(runner.program, Program::Cat(_)))
        {
            self.confirm(&race.input, runner)
                .with_context(|| format!("wrong answer in {}", race.title))?;
        }

        let mut laps = Vec::from_iter(runners.iter().map(|_| Vec::new()));
        let (start, mut round) = (Instant::now(), 0);
        while round < LEAST_ROUNDS || start.elapsed() < LEAST_TIME {
            // The order changes, so that nobody always finds the caches as another left them.
            let mut order = Vec::from_iter(0..runners.len());
            order[1..].rotate_left(round % race.rivals.len());
            for at in order {
                laps[at].push(self.lap(&race.input, runners[at], Path::new("/dev/null"))?);
            }
            round += 1;
        }

        let time = median_ms(&laps[0]);
        let peak = laps[0].iter().map(|lap| lap.peak_mib).fold(0.0, f64::max);
        let mut head = format!("{} | {time:.2} ms | {peak:.1} MiB", race.title);
        for ((name, _), laps) in race.rivals.iter().zip(&laps[1..]) {
            let theirs = median_ms(laps);
            println!(
                "| {head} | {name} | {theirs:.2} ms | {:.2} |",
                time / theirs
            );
            head = "| |".to_owned();
        }
        Ok(())
    }

    fn prepare(&self, input: &Input, runners: &[Runner]) -> Result<()> {
        let Input {
            puzzle,
            size,
            shape,
        } = input;
        if self.input.replace(Some(input.clone())).as_ref() != Some(input) {
            let options = [
                "generate", puzzle, "--size", size, "--shape", shape, "--seed", "1", "--output",
            ];
            succeed(Command::new(GRIDPUZZLES).args(options).arg(self.path("lf")))?;
            // Otherwise the disk would be written to during the race.
            File::open(self.path("lf"))?.sync_all()?;
            self.lap(
                input,
                Runner {
                    program: Program::Baseline,
                    feed: Feed::File,
                },
                &self.path("expected"),
            )?;
        }
        if runners
            .iter()
            .any(|runner| runner.feed == Feed::FileWithCrlf)
        {
            let mut crlf = BufWriter::with_capacity(64 << 10, File::create(self.path("crlf"))?);
            for line in BufReader::new(File::open(self.path("lf"))?).lines() {
                write!(crlf, "{}\r\n", line?)?;
            }
            crlf.into_inner()?.sync_all()?;
        }
        Ok(())
    }

    fn confirm(&self, input: &Input, runner: Runner) -> Result<()> {
        let (found, expected) = (self.path("found"), self.path("expected"));
        self.lap(input, runner, &found)?;
        if runner.program == Program::Gridpuzzles(&["--json"]) {
            let json: serde_json::Value = fs::read_to_string(found)?.parse()?;
            ensure!(
                json["word"] == fs::read_to_string(expected)?.trim_end(),
                "the word differs"
            );
            return Ok(());
        }
        // Not read here: a child's peak memory is never reported as less than its parent's.
        succeed(Command::new("cmp").arg(&found).arg(expected))?;
        Ok(fs::remove_file(found)?)
    }

    fn lap(&self, input: &Input, runner: Runner, output: &Path) -> Result<Lap> {
        let mut command = Command::new(match runner.program {
            Program::Gridpuzzles(_) => GRIDPUZZLES.into(),
            Program::Baseline => self.path(input.puzzle),
            Program::Cat(_) => "/bin/cat".into(),
        });
        // Cargo's library path would slow each start.
        command.env_clear().stdout(File::create(output)?);
        match runner.program {
            Program::Gridpuzzles(flags) => command.arg(input.puzzle).args(flags),
            Program::Cat(locale) => command.env("LANG", locale),
            Program::Baseline => &mut command,
        };

        let file = File::open(self.path(if runner.feed == Feed::FileWithCrlf {
            "crlf"
        } else {
            "lf"
        }))?;
        let mut feeder = None;
        if runner.feed == Feed::Pipe {
            let cat = feeder.insert(
                Command::new("cat")
                    .stdin(file)
                    .stdout(Stdio::piped())
                    .spawn()?,
            );
            command.stdin(cat.stdout.take().context("no pipe")?);
        } else {
            command.stdin(file);
        }

        let start = Instant::now();
        let id = command.spawn()?.id() as libc::pid_t;
        // SAFETY: A `rusage` is only integers, for which zero is a valid value.
        let (mut status, mut usage) = (0, unsafe { std::mem::zeroed() });
        // SAFETY: The pointers are valid for the call, and the child is ours and not yet reaped.
        let reaped = unsafe { libc::wait4(id, &mut status, 0, &mut usage) };
        let time = start.elapsed();
        ensure!(reaped == id && status == 0, "{command:?} failed");
        feeder.map(|mut cat| cat.wait()).transpose()?;
        let unit = if cfg!(target_os = "macos") {
            1 << 20
        } else {
            1 << 10
        };
        Ok(Lap {
            time,
            peak_mib: usage.ru_maxrss as f64 / f64::from(unit),
        })
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }
}

fn succeed(command: &mut Command) -> Result<()> {
    let status = command
        .status()
        .with_context(|| format!("cannot start {command:?}"))?;
    ensure!(status.success(), "{command:?} ended with {status}");
    Ok(())
}

fn median_ms(laps: &[Lap]) -> f64 {
    let mut times = Vec::from_iter(laps.iter().map(|lap| lap.time));
    times.sort_unstable();
    times[times.len() / 2].as_secs_f64() * 1e3
}
