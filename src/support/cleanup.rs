//! What must be undone if the run fails, or is ended by a signal: drafts, and other processes.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, Once};

use crate::support::threads::lock;

type Step = Box<dyn FnOnce() + Send>;

/// The steps of every [`Cleanup`], under its number.
static STEPS: Mutex<Vec<(u64, Step)>> = Mutex::new(Vec::new());

/// Takes its steps, the last first, when it is dropped or a signal ends the process.
pub(crate) struct Cleanup(u64);

impl Cleanup {
    pub(crate) fn new() -> Self {
        static LISTENING: Once = Once::new();
        static COUNT: AtomicU64 = AtomicU64::new(0);
        LISTENING.call_once(listen);
        Self(COUNT.fetch_add(1, Ordering::Relaxed))
    }

    /// `make` returns a thing and the step that undoes it. No signal comes between the two.
    pub(crate) fn add<T, U: FnOnce() + Send + 'static>(
        &mut self,
        make: impl FnOnce() -> io::Result<(T, U)>,
    ) -> io::Result<T> {
        let mut steps = lock(&STEPS);
        let (thing, undo) = make()?;
        steps.push((self.0, Box::new(undo)));
        Ok(thing)
    }

    /// Fails if the file exists.
    pub(crate) fn create_file(&mut self, path: &Path) -> io::Result<File> {
        let path = path.to_owned();
        self.add(|| Ok((File::create_new(&path)?, move || _ = fs::remove_file(path))))
    }

    /// Makes the folders of `path` that are missing.
    pub(crate) fn create_folder(&mut self, path: &Path) -> io::Result<()> {
        let missing = path.ancestors().take_while(|folder| !folder.exists());
        let missing = Vec::from_iter(missing.map(Path::to_owned));
        self.add(|| {
            Ok(((), move || {
                missing.iter().for_each(|folder| _ = fs::remove_dir(folder))
            }))
        })?;
        fs::create_dir_all(path)
    }

    /// Leaves everything as it is.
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

/// Keeps the lock for good, so that other threads neither make more nor report on the ruins.
fn undo_all() {
    let mut steps = lock(&STEPS);
    steps.drain(..).rev().for_each(|(_, undo)| undo());
    std::mem::forget(steps);
}

/// Waits for signals on a thread, where any code may run. Without one, they act as they did.
#[cfg(unix)]
fn listen() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU, SIGXFSZ};

    let is_heard = |&signal: &libc::c_int| {
        // SAFETY: Zeros are a valid `sigaction`, and without a new action the call only reads.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut action);
            action.sa_sigaction != libc::SIG_IGN
        }
    };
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
            undo_all();
            // Dying of the signal makes a calling shell stop too.
            _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
    _ = ready.recv();
}

#[cfg(windows)]
fn listen() {
    const ENDED_BY_CTRL_C: u32 = 0xC000_013A;
    _ = ctrlc::set_handler(|| {
        undo_all();
        std::process::exit(ENDED_BY_CTRL_C.cast_signed());
    });
}
