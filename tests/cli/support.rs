//! Helpers that run the binary in a temporary folder and make assertions about the result.

use std::collections::BTreeSet;
use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_gridpuzzles");
pub(crate) const BOARD: &str = "4 5\nponoc\nohoho\nhlepo\nmirko\n";
pub(crate) const TABLE: &str = "3\n4 3 1\n6 5 2\n9 7 3\n";
pub(crate) const RESTORED: &str = "1 2 3\n3 5 7\n4 6 9\n";
/// Before a command in bash, this takes away root's right to read everything.
#[cfg(target_os = "linux")]
pub(crate) const AS_USER: &str =
    "$(test $EUID = 0 && echo setpriv --bounding-set=-dac_override,-dac_read_search)";

/// `text` in little-endian UTF-16. No byte-order mark is added.
pub(crate) fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

pub(crate) fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The path of the program in `tests/cli/student`, which solves the puzzles with a chosen bug.
///
/// `cargo test --test cli` builds no examples, so the program is compiled here, once for each
/// version of its source. The variable `STUDENT` can name a build for another system instead.
pub(crate) fn student() -> &'static Path {
    static STUDENT: LazyLock<PathBuf> =
        LazyLock::new(|| std::env::var_os("STUDENT").map_or_else(compile_student, PathBuf::from));
    &STUDENT
}

fn compile_student() -> PathBuf {
    let source = in_repository("tests/cli/student");
    let files = fs::read_dir(&source).unwrap();
    let texts = BTreeSet::from_iter(files.map(|file| fs::read(file.unwrap().path()).unwrap()));
    let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(texts);
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let folder = scratch.join(format!("student-{hash:x}"));
    let name = format!("student{EXE_SUFFIX}");
    if !folder.exists() {
        let draft = TempDir::new_in(scratch).unwrap();
        let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
        rustc
            .args(["-O", "--edition=2024", "-o"])
            .arg(draft.path().join(&name));
        rustc.arg(source.join("main.rs"));
        assert!(rustc.status().unwrap().success());
        // The rename fails harmlessly if another test process has compiled the program first.
        _ = fs::rename(draft.path(), &folder);
    }
    folder.join(name)
}

/// Polls until `event` returns true. The test fails if `child` exits first, or if minutes pass.
#[track_caller]
pub(crate) fn wait_for(child: &mut Child, mut event: impl FnMut() -> bool) {
    const TIMEOUT: Duration = Duration::from_secs(300);
    let start = Instant::now();
    while !event() {
        assert_eq!(child.try_wait().unwrap(), None, "the child ended too soon");
        if start.elapsed() > TIMEOUT {
            child.kill().unwrap();
            child.wait().unwrap();
            panic!("the awaited event did not happen within {TIMEOUT:?}, so the child was killed");
        }
        std::thread::sleep(Duration::from_millis(1));
    }
}

/// Expands a one-line notation for files: `2 2/ab/cd` becomes three lines.
pub(crate) fn slashed(text: &str) -> String {
    text.replace('/', "\n") + "\n"
}

#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) code: Option<i32>,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }
}

impl Run {
    /// Asserts the exit code, and returns standard output.
    #[track_caller]
    pub(crate) fn exits(&self, code: i32) -> &str {
        assert_eq!(self.code, Some(code), "{self:#?}");
        &self.out
    }

    /// Asserts exit code 0, exactly `expected` on stdout, and nothing on stderr.
    #[track_caller]
    pub(crate) fn prints(&self, expected: &str) {
        assert_eq!((self.exits(0), &*self.err), (expected, ""));
    }

    /// Asserts an error that says `cause`, and nothing on standard output.
    #[track_caller]
    pub(crate) fn fails(&self, code: i32, cause: &str) {
        assert_eq!(self.exits(code), "");
        assert!(self.err.contains(cause), "no {cause:?} in {}", self.err);
    }

    #[track_caller]
    pub(crate) fn json(&self, code: i32) -> Value {
        assert_eq!(self.exits(code).lines().count(), 1, "{self:#?}");
        self.out.parse().unwrap()
    }

    #[track_caller]
    pub(crate) fn json_error(&self, code: i32) -> Value {
        assert_eq!(self.exits(code), "");
        self.err.lines().last().unwrap().parse::<Value>().unwrap()["error"].take()
    }
}

/// A temporary folder that holds the samples, as `board` and `table`.
pub(crate) struct Desk(TempDir);

impl Desk {
    pub(crate) fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        desk.put("board", BOARD).put("table", TABLE);
        desk
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn put(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub(crate) fn get(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names in a folder, sorted.
    pub(crate) fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// Builds a command that runs `program` in this folder, with `gridpuzzles` and `student` on its
    /// `PATH`.
    pub(crate) fn program(&self, program: impl AsRef<Path>) -> Command {
        let inherited = std::env::var_os("PATH").unwrap_or_default();
        let path = [Path::new(BINARY), student()]
            .map(|binary| binary.parent().unwrap().to_owned())
            .into_iter()
            .chain(std::env::split_paths(&inherited));
        let mut command = Command::new(program.as_ref());
        command
            .current_dir(&self.0)
            .env("PATH", std::env::join_paths(path).unwrap());
        command
            .env("TMPDIR", self.0.path())
            .env("RUST_BACKTRACE", "0")
            .env("TERM", "xterm");
        command
            .env_remove("ASAN_OPTIONS")
            .env_remove("NO_COLOR")
            .env_remove("CLICOLOR")
            .env_remove("CLICOLOR_FORCE");
        command
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    pub(crate) fn command(&self, words: &str) -> Command {
        let mut command = self.program(BINARY);
        command.args(shlex::split(words).unwrap());
        command
    }

    pub(crate) fn run(&self, words: &str) -> Run {
        self.command(words).output().unwrap().into()
    }

    /// Runs with `input` on a pipe.
    pub(crate) fn feed(&self, words: &str, input: impl AsRef<[u8]>) -> Run {
        feed(&mut self.command(words), input.as_ref())
    }

    #[cfg(unix)]
    pub(crate) fn shell(&self, script: &str) -> Run {
        self.program("bash")
            .args(["-c", script])
            .output()
            .unwrap()
            .into()
    }

    /// Runs with all three streams on a terminal of 80 columns, and returns the screen.
    /// The `keys`, if any, are typed after the first line has appeared.
    #[cfg(unix)]
    pub(crate) fn on_terminal(mut command: Command, keys: &str) -> String {
        use std::io::Read;
        use std::os::unix::fs::OpenOptionsExt;

        use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
        use rustix::termios::{Winsize, tcsetwinsize};

        let master = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        grantpt(&master).and_then(|()| unlockpt(&master)).unwrap();
        let name = ptsname(&master, Vec::new()).unwrap().into_string().unwrap();
        let terminal = || {
            fs::File::options()
                .read(true)
                .write(true)
                .custom_flags(libc::O_NOCTTY)
                .open(&name)
                .unwrap()
        };
        command
            .stdin(terminal())
            .stdout(terminal())
            .stderr(terminal());
        tcsetwinsize(
            terminal(),
            Winsize {
                ws_row: 24,
                ws_col: 80,
                ws_xpixel: 0,
                ws_ypixel: 0,
            },
        )
        .unwrap();
        let mut child = command.spawn().unwrap();
        drop(command);

        let mut master = fs::File::from(master);
        let mut screen = Vec::new();
        if !keys.is_empty() {
            let mut byte = [0];
            while byte != *b"\n" {
                master.read_exact(&mut byte).unwrap();
                screen.extend(byte);
            }
            master.write_all(keys.as_bytes()).unwrap();
        }
        // On Linux, the read ends with an error instead of EOF once the child closes the terminal.
        _ = master.read_to_end(&mut screen);
        child.wait().unwrap();
        String::from_utf8(screen).unwrap().replace("\r\n", "\n")
    }
}

pub(crate) fn feed(command: &mut Command, input: &[u8]) -> Run {
    let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    std::thread::scope(|scope| {
        // The child may refuse the input before its end.
        scope.spawn(move || _ = stdin.write_all(input));
        child.wait_with_output().unwrap().into()
    })
}

/// Asserts that `screen` fits 80×24 above a prompt, and that the terminal has to break no line but a
/// command or a long word. What comes before a CR is a wiped progress line.
#[cfg(unix)]
#[track_caller]
pub(crate) fn assert_fits_a_terminal(screen: &str) {
    let mut rows = 0;
    for line in screen.lines().map(|line| line.rsplit('\r').next().unwrap()) {
        let width = line.chars().count();
        let may_be_long = line.contains("gridpuzzles ") || !line.trim().contains(' ');
        assert!(width <= 80 || may_be_long, "{screen}");
        rows += width.div_ceil(80).max(1);
    }
    assert!(rows < 24, "{screen}");
}
