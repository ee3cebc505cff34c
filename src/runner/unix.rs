//! Watching and stopping a program on Unix, where it gets a process group of its own.

use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};

use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions};

#[cfg(target_os = "linux")]
use super::descendants::Descendants;
use crate::cleanup::Cleanup;

pub(super) struct Supervisor {
    descendants: Descendants,
}

impl Supervisor {
    pub(super) fn new() -> Self {
        // Shrinking a crash would otherwise dump core hundreds of times.
        let (current, maximum) = (Some(0), Some(0));
        _ = process::setrlimit(Resource::Core, Rlimit { current, maximum });
        Self {
            descendants: Descendants::adopt(),
        }
    }

    /// The program's group does not hear the terminal, so on Ctrl-C it is for `cleanup` to kill it.
    pub(super) fn spawn(&self, mut command: Command, cleanup: &mut Cleanup) -> io::Result<Child> {
        let mut descendants = self.descendants.clone();
        cleanup.add(|| {
            let child = command.process_group(0).spawn()?;
            let group = Pid::from_child(&child);
            Ok((child, move || {
                _ = process::kill_process_group(group, Signal::KILL);
                descendants.kill();
            }))
        })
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
#[derive(Clone)]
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
