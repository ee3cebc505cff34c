//! Watching and stopping a program on Unix, where it gets a process group of its own.

use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

#[cfg(target_os = "linux")]
use super::descendants::Descendants;

pub(super) struct Supervisor {
    /// The last signal that asked this process to end, or 0.
    signal: Arc<AtomicUsize>,
    descendants: Descendants,
}

impl Supervisor {
    pub(super) fn new() -> io::Result<Self> {
        // The program's group does not hear the terminal, so this process must outlive Ctrl-C.
        let signal = Arc::default();
        for number in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
            signal_hook::flag::register_usize(number, Arc::clone(&signal), number as usize)?;
        }
        // Shrinking a crash would otherwise dump core hundreds of times.
        _ = process::setrlimit(
            Resource::Core,
            Rlimit {
                current: Some(0),
                maximum: Some(0),
            },
        );
        Ok(Self {
            signal,
            descendants: Descendants::adopt(),
        })
    }

    pub(super) fn spawn(mut command: Command) -> io::Result<Child> {
        command.process_group(0).spawn()
    }

    pub(super) fn interruption(&self) -> Option<i32> {
        Some(self.signal.load(Ordering::Relaxed) as i32).filter(|&signal| signal != 0)
    }

    /// Leaves the child unreaped, so that its id cannot pass to a stranger before [`Self::stop`].
    pub(super) fn has_ended(child: &mut Child) -> io::Result<bool> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(process::waitid(WaitId::Pid(Pid::from_child(child)), options)?.is_some())
    }

    pub(super) fn memory(&mut self) -> u64 {
        self.descendants.memory()
    }

    /// Kills whatever is left. Returns the child's status, and its peak memory or else 0.
    pub(super) fn stop(&mut self, mut child: Child) -> io::Result<(ExitStatus, u64)> {
        let pid = Pid::from_child(&child);
        _ = process::kill_process_group(pid, Signal::KILL);
        // It may have left its group.
        _ = child.kill();
        let mut status = 0;
        // SAFETY: The pointers are valid for the call, and the child is ours and not yet reaped.
        let peak =
            peak_memory(|usage| unsafe { libc::wait4(pid.as_raw_pid(), &mut status, 0, usage) });
        self.descendants.kill();

        // SAFETY: The pointer is valid for the call.
        let own_peak = peak_memory(|usage| unsafe { libc::getrusage(libc::RUSAGE_SELF, usage) })?;
        // On Linux a child starts out with its parent's peak, so only a higher one is its own.
        let peak = Some(peak?).filter(|&peak| !cfg!(target_os = "linux") || peak > own_peak);
        Ok((ExitStatus::from_raw(status), peak.unwrap_or(0)))
    }
}

pub(super) fn die_of(signal: i32) {
    _ = signal_hook::low_level::emulate_default_handler(signal);
}

/// The peak in bytes, from a system call that fills in a `rusage`.
fn peak_memory(call: impl FnOnce(&mut libc::rusage) -> libc::c_int) -> io::Result<u64> {
    // SAFETY: A `rusage` is only integers, for which zero is a valid value.
    let mut usage = unsafe { std::mem::zeroed() };
    if call(&mut usage) < 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(usage.ru_maxrss as u64 * if cfg!(target_os = "macos") { 1 } else { 1024 })
}

/// Without `/proc`, only the process group is known.
#[cfg(not(target_os = "linux"))]
struct Descendants;

#[cfg(not(target_os = "linux"))]
impl Descendants {
    fn adopt() -> Self {
        Self
    }

    fn memory(&mut self) -> u64 {
        0
    }

    fn kill(&mut self) {}
}
