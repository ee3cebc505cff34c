//! Confirms the answers of a race, and times the runners in turns.

use std::cell::Cell;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::input::{Form, GRIDPUZZLES, Input, copies, succeed};

/// A race lasts for at least this many rounds, and for at least this time.
const LEAST_ROUNDS: usize = 11;
const LEAST_TIME: Duration = Duration::from_secs(3);

/// One comparison: `subject` is timed against each of the `rivals` on the same input.
pub(crate) struct Race {
    pub(crate) title: String,
    pub(crate) input: Input,
    pub(crate) subject: Runner,
    pub(crate) rivals: Vec<(&'static str, Runner)>,
}

#[derive(Clone, Copy)]
pub(crate) struct Runner {
    pub(crate) program: Program,
    pub(crate) feed: Feed,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Program {
    /// gridpuzzles solves the input with these options.
    Solve(&'static [&'static str]),
    Show,
    /// `check` judges the output file of this name, `expected` or `wrong`.
    Check(&'static str),
    Baseline,
    /// `cat` runs in this locale. Loading a locale is a large part of its start-up time.
    Cat(&'static str),
}

/// What standard input is.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Feed {
    File,
    Saved(Form),
    Pipe,
    /// A file of the same shape, but of this size.
    OfSize(&'static str),
    /// Stdin is not used. This many copies of the input are passed as arguments.
    Copies(usize),
}

/// A name for the table, what to run, and the build of gridpuzzles to run it with.
type Entrant<'a> = (&'static str, Runner, &'a Path);

/// The measurements of one run.
struct Lap {
    time: Duration,
    peak_mib: f64,
}

/// A folder with the baselines, and one input at a time.
pub(crate) struct Workshop {
    folder: TempDir,
    input: Cell<Option<Input>>,
}

impl Workshop {
    pub(crate) fn new() -> Result<Self> {
        let workshop = Self {
            folder: TempDir::new_in(env!("CARGO_TARGET_TMPDIR"))?,
            input: Cell::default(),
        };
        // Copy the binary as an installation would. The linker's own output is slower to map.
        fs::copy(GRIDPUZZLES, workshop.path("gridpuzzles"))?;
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
        let other_build = std::env::var_os("RIVAL").map(PathBuf::from);
        let installed = self.path("gridpuzzles");
        let ours = installed.as_path();
        let mut runners = vec![("", race.subject, ours)];
        runners.extend(
            race.rivals
                .iter()
                .map(|&(name, runner)| (name, runner, ours)),
        );
        if !matches!(race.subject.feed, Feed::Copies(_)) {
            runners.extend(
                other_build
                    .as_deref()
                    .map(|build| ("RIVAL", race.subject, build)),
            );
        }
        for &(_, runner, build) in &runners {
            self.prepare(race.input, runner.feed)?;
            self.confirm(race.input, runner, build)
                .with_context(|| format!("wrong answer in {}", race.title))?;
        }

        let laps = self.time_in_turns(race.input, &runners)?;
        print_rows(&race.title, &runners, &laps);
        Ok(())
    }

    /// Runs every entrant once per round, and returns the laps of each.
    fn time_in_turns(&self, input: Input, entrants: &[Entrant]) -> Result<Vec<Vec<Lap>>> {
        let mut laps = Vec::from_iter(entrants.iter().map(|_| Vec::new()));
        let start = Instant::now();
        let mut round = 0;
        while round < LEAST_ROUNDS || start.elapsed() < LEAST_TIME {
            // The order rotates, so that no program always inherits the same program's caches.
            let mut order = Vec::from_iter(0..entrants.len());
            order[1..].rotate_left(round % (entrants.len() - 1));
            for at in order {
                let (_, runner, build) = entrants[at];
                laps[at].push(self.lap(input, runner, build, Path::new("/dev/null"))?);
            }
            round += 1;
        }
        Ok(laps)
    }

    /// Writes the files that `feed` needs. The files of the previous input are deleted.
    fn prepare(&self, input: Input, feed: Feed) -> Result<()> {
        let folder = self.folder_for(Feed::File);
        let baseline = self.path(input.puzzle);
        if self.input.replace(Some(input)) != Some(input) {
            _ = fs::remove_dir_all(&folder);
            input.write(&folder, &baseline)?;
        }
        let clean = folder.join("clean");
        match feed {
            Feed::File | Feed::Pipe => Ok(()),
            Feed::Saved(form) => form.write(&clean, &folder.join("saved")),
            Feed::OfSize(_) if self.folder_for(feed).exists() => Ok(()),
            Feed::OfSize(size) => Input { size, ..input }.write(&self.folder_for(feed), &baseline),
            Feed::Copies(count) => {
                copies(&folder, count).try_for_each(|copy| fs::copy(&clean, copy).map(drop))?;
                succeed(&mut Command::new("sync"))
            }
        }
    }

    fn folder_for(&self, feed: Feed) -> PathBuf {
        match feed {
            Feed::OfSize(size) => self.path(&format!("input/size-{size}")),
            _ => self.path("input"),
        }
    }

    /// Checks a solver's answer. A `check` run needs no such step, as `lap` tests its exit code.
    ///
    /// No large file is read whole, because a child's peak memory is never reported as less than
    /// its parent's.
    fn confirm(&self, input: Input, runner: Runner, build: &Path) -> Result<()> {
        let Program::Solve(options) = runner.program else {
            return Ok(());
        };
        let found = self.path("found");
        let expected = self.path("input/expected");
        self.lap(input, runner, build, &found)?;
        if options == ["--json"] {
            let json: serde_json::Value = fs::read_to_string(&found)?.parse()?;
            ensure!(
                json["word"] == fs::read_to_string(expected)?.trim_end(),
                "the word differs"
            );
        } else if let Feed::Copies(count) = runner.feed {
            let expected = fs::read_to_string(expected)?;
            let mut found = BufReader::new(File::open(&found)?).lines();
            for row in (0..count).flat_map(|_| expected.lines()) {
                let line = found.next().context("an answer is missing")??;
                ensure!(line.ends_with(&format!(":{row}")), "an answer differs");
            }
        } else {
            succeed(Command::new("cmp").arg(&found).arg(expected))?;
        }
        Ok(fs::remove_file(found)?)
    }

    /// Runs the program once and measures it. `build` is the gridpuzzles binary to use.
    fn lap(&self, input: Input, runner: Runner, build: &Path, output: &Path) -> Result<Lap> {
        let folder = self.folder_for(runner.feed);
        let mut command = Command::new(match runner.program {
            Program::Baseline => self.path(input.puzzle),
            Program::Cat(_) => "/bin/cat".into(),
            _ => build.into(),
        });
        // Cargo's library path would slow each start.
        command
            .env_clear()
            .stdout(File::create(output)?)
            .stderr(Stdio::null());
        match runner.program {
            Program::Solve(options) => command.arg(input.puzzle).args(options),
            Program::Show => command.args(["show", input.puzzle]),
            Program::Check(name) => command
                .args(["check", input.puzzle, "-"])
                .arg(folder.join(name)),
            Program::Cat(locale) => command.env("LANG", locale),
            Program::Baseline => &mut command,
        };
        if let Feed::Copies(count) = runner.feed {
            command.args(copies(&folder, count));
        }

        let is_saved = matches!(runner.feed, Feed::Saved(_));
        let file = File::open(folder.join(if is_saved { "saved" } else { "clean" }))?;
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
        let mut status = 0;
        // SAFETY: A `rusage` is only integers, for which zero is a valid value.
        let mut usage = unsafe { std::mem::zeroed() };
        // SAFETY: The pointers are valid for the call, and the child is ours and not yet reaped.
        let reaped = unsafe { libc::wait4(id, &mut status, 0, &mut usage) };
        let time = start.elapsed();
        let code = i32::from(runner.program == Program::Check("wrong"));
        ensure!(reaped == id && status == code << 8, "{command:?} failed");
        feeder.map(|mut cat| cat.wait()).transpose()?;
        // macOS reports `ru_maxrss` in bytes, and Linux in KiB.
        let units_per_mib = if cfg!(target_os = "macos") {
            1 << 20
        } else {
            1 << 10
        };
        Ok(Lap {
            time,
            peak_mib: usage.ru_maxrss as f64 / f64::from(units_per_mib),
        })
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }
}

/// Prints a Markdown row that compares the first entrant with each of the others.
fn print_rows(title: &str, entrants: &[Entrant], laps: &[Vec<Lap>]) {
    let time = median_ms(&laps[0]);
    let peak = laps[0].iter().map(|lap| lap.peak_mib).fold(0.0, f64::max);
    let mut head = format!("{title} | {time:.2} ms | {peak:.1} MiB");
    for ((name, ..), laps) in entrants.iter().zip(laps).skip(1) {
        let theirs = median_ms(laps);
        println!(
            "| {head} | {name} | {theirs:.2} ms | {:.2} |",
            time / theirs
        );
        head = "| |".to_owned();
    }
}

fn median_ms(laps: &[Lap]) -> f64 {
    let mut times = Vec::from_iter(laps.iter().map(|lap| lap.time));
    times.sort_unstable();
    times[times.len() / 2].as_secs_f64() * 1e3
}
