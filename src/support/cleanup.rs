//! Removes temporary files and kills child processes when a command fails, or a signal ends it.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, Once, OnceLock, PoisonError};
use std::time::Duration;

type Step = Box<dyn FnOnce() + Send>;

/// The steps of every [`Cleanup`], each with its owner's number.
static STEPS: Mutex<Vec<(u64, Step)>> = Mutex::new(Vec::new());

/// A list of steps that undo something. They run, the last one first, when the list is dropped or a
/// signal ends the process.
pub(crate) struct Cleanup(u64);

impl Cleanup {
    pub(crate) fn new() -> Self {
        static LISTENING: Once = Once::new();
        static COUNT: AtomicU64 = AtomicU64::new(0);
        LISTENING.call_once(listen);
        Self(COUNT.fetch_add(1, Ordering::Relaxed))
    }

    /// Calls `make`, which returns a thing and the step that undoes it. A signal cannot end the process
    /// between making the thing and recording the step.
    pub(crate) fn add<T, U: FnOnce() + Send + 'static>(
        &mut self,
        make: impl FnOnce() -> io::Result<(T, U)>,
    ) -> io::Result<T> {
        let mut steps = lock(&STEPS);
        let (thing, undo) = make()?;
        steps.push((self.0, Box::new(undo)));
        Ok(thing)
    }

    /// Creates a file that must not exist yet, and will remove it again.
    pub(crate) fn create_file(&mut self, path: &Path) -> io::Result<File> {
        let path = path.to_owned();
        self.add(|| Ok((File::create_new(&path)?, move || _ = fs::remove_file(path))))
    }

    /// Creates the folders of `path` that are missing, and will remove them again.
    pub(crate) fn create_folder(&mut self, path: &Path) -> io::Result<()> {
        let missing = path.ancestors().take_while(|folder| !folder.exists());
        let missing = Vec::from_iter(missing.map(Path::to_owned));
        let remove = move || missing.iter().for_each(|folder| _ = fs::remove_dir(folder));
        self.add(|| Ok(((), remove)))?;
        fs::create_dir_all(path)
    }

    /// Forgets the steps, because what was made is meant to stay.
    pub(crate) fn cancel(self) {
        lock(&STEPS).retain(|(owner, _)| *owner != self.0);
    }
}

impl Drop for Cleanup {
    fn drop(&mut self) {
        let mut steps = lock(&STEPS);
        while let Some(at) = steps.iter().rposition(|(owner, _)| *owner == self.0) {
            steps.remove(at).1();
        }
    }
}

/// Whether a [`DeferredExit`] exists.
static IS_DEFERRED: AtomicBool = AtomicBool::new(false);
/// The signal that has asked the process to end.
static SIGNAL: OnceLock<i32> = OnceLock::new();

/// While this exists, a signal such as Ctrl-C only makes [`is_interrupted`] true, so that the command
/// can report what it has. The process dies of the signal when this is dropped.
pub(crate) struct DeferredExit(());

impl DeferredExit {
    /// A command that is stuck, for instance at a full pipe, still ends this long after the signal.
    const GRACE: Duration = Duration::from_secs(10);

    pub(crate) fn new() -> Self {
        IS_DEFERRED.store(true, Ordering::SeqCst);
        Self(())
    }
}

impl Drop for DeferredExit {
    fn drop(&mut self) {
        IS_DEFERRED.store(false, Ordering::SeqCst);
        if let Some(&signal) = SIGNAL.get() {
            undo_all();
            die_of(signal);
        }
    }
}

pub(crate) fn is_interrupted() -> bool {
    SIGNAL.get().is_some() && IS_DEFERRED.load(Ordering::SeqCst)
}

fn on_signal(signal: i32) {
    _ = SIGNAL.set(signal);
    if IS_DEFERRED.load(Ordering::SeqCst) {
        std::thread::sleep(DeferredExit::GRACE);
    }
    undo_all();
    die_of(signal);
}

/// Locks even after a panic in another thread, so that a failing test still cleans up.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs every step. It never releases the lock, so that other threads can neither make anything new,
/// nor report that their files and children have vanished.
fn undo_all() {
    let mut steps = lock(&STEPS);
    steps.drain(..).rev().for_each(|(_, undo)| undo());
    std::mem::forget(steps);
}

/// Waits for signals on a thread, where any code may run, unlike in a signal handler. If no thread
/// can be started, the signals keep their usual effect.
#[cfg(unix)]
fn listen() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU, SIGXFSZ};

    // A signal that was ignored when the process started, as under `nohup`, stays ignored.
    let is_heard = |&signal: &libc::c_int| {
        // SAFETY: Zeros are a valid `sigaction`, and without a new action the call only reads.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut action);
            action.sa_sigaction != libc::SIG_IGN
        }
    };
    // The thread drops the sender once its handlers are in place.
    let (unready, ready) = std::sync::mpsc::channel::<()>();
    let Ok(thread) = crate::support::threads::builder() else {
        return;
    };
    _ = thread.spawn(move || {
        let wanted = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU, SIGXFSZ];
        let signals = signal_hook::iterator::Signals::new(wanted.into_iter().filter(is_heard));
        drop(unready);
        // A file that outgrows its limit also fails the write, which is then reported.
        if let Ok(mut signals) = signals
            && let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ)
        {
            on_signal(signal);
        }
    });
    _ = ready.recv();
}

/// Dying of the signal, instead of exiting, makes a shell script that called us stop too.
#[cfg(unix)]
fn die_of(signal: i32) {
    _ = signal_hook::low_level::emulate_default_handler(signal);
}

#[cfg(windows)]
fn listen() {
    const ENDED_BY_CTRL_C: u32 = 0xC000_013A;
    _ = ctrlc::set_handler(|| on_signal(ENDED_BY_CTRL_C.cast_signed()));
}

/// Windows has no signals, so an exit code stands for one.
#[cfg(windows)]
fn die_of(exit_code: i32) {
    std::process::exit(exit_code);
}
