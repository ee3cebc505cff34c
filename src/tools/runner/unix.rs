//! Running a program on Unix, where it gets a process group of its own.

use std::io::{self, PipeWriter};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions};

#[cfg(target_os = "linux")]
use super::descendants::Descendants;
use super::lifeline::tie_lifeline;
use super::rlimits;
use super::usage::{Limits, Usage};
use crate::support::cleanup::Cleanup;

pub(super) struct Supervisor {
    descendants: Descendants,
    /// Once this is closed, the system kills the running program. See [`tie_lifeline`].
    lifeline: Option<PipeWriter>,
}

impl Supervisor {
    /// Changes this process's own limits and signals, so that its children inherit them.
    pub(super) fn new(limits: Limits) -> io::Result<Self> {
        // SAFETY: This installs no handler. While the signal is ignored, no child can be waited for.
        unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
        rlimits::prepare(limits);
        Ok(Self {
            descendants: Descendants::adopt(),
            lifeline: None,
        })
    }

    /// The program's process group does not get the terminal's Ctrl-C, so `cleanup` has to kill it.
    ///
    /// No file that it writes can outgrow `largest_file`, so its output cannot fill the disk even while
    /// this process is suspended.
    pub(super) fn spawn(
        &mut self,
        mut command: Command,
        largest_file: u64,
        cleanup: &mut Cleanup,
    ) -> io::Result<Child> {
        let (childs_end, our_end) = io::pipe()?;
        rustix::io::fcntl_setfd(&childs_end, rustix::io::FdFlags::empty())?;
        self.lifeline = Some(our_end);
        let mut descendants = self.descendants.clone();
        // Unless this is off, .NET makes a sparse file of terabytes for its code, and dies of the limit.
        command.env("DOTNET_EnableWriteXorExecute", "0");
        cleanup.add(|| {
            let child =
                rlimits::with_largest_file(largest_file, || command.process_group(0).spawn())?;
            let group = Pid::from_child(&child);
            tie_lifeline(&childs_end, group);
            Ok((child, move || {
                _ = process::kill_process_group(group, Signal::KILL);
                descendants.kill();
            }))
        })
    }

    /// Leaves the child unreaped, so that its id cannot pass to a stranger before [`Self::stop`].
    pub(super) fn has_ended(child: &mut Child) -> io::Result<bool> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let status = process::waitid(WaitId::Pid(Pid::from_child(child)), options)?;
        // macOS also reports a child that is only stopped.
        Ok(status.is_some_and(|status| !status.stopped()))
    }

    pub(super) fn usage(&mut self) -> Usage {
        self.descendants.usage()
    }

    pub(super) fn is_runnable(&mut self) -> bool {
        self.descendants.any_is_runnable()
    }

    /// Kills whatever is left of the run, and returns how the program ended and what it used.
    pub(super) fn stop(&mut self, mut child: Child) -> io::Result<(ExitStatus, Usage)> {
        // SAFETY: The pointer is valid for the call.
        let so_far = |whose| measure(|usage| unsafe { libc::getrusage(whose, usage) });
        let earlier = so_far(libc::RUSAGE_CHILDREN)?.cpu;
        let pid = Pid::from_child(&child);
        _ = process::kill_process_group(pid, Signal::KILL);
        // The program may have left its process group.
        _ = child.kill();
        let mut status = 0;
        // SAFETY: The pointers are valid for the call, and the child is ours and not yet reaped.
        let mut usage =
            measure(|usage| unsafe { libc::wait4(pid.as_raw_pid(), &mut status, 0, usage) })?;
        self.descendants.kill();
        usage.cpu = so_far(libc::RUSAGE_CHILDREN)?.cpu.saturating_sub(earlier);
        // On Linux a child starts out with its parent's peak, so only a higher one is its own.
        if cfg!(target_os = "linux") && usage.memory <= so_far(libc::RUSAGE_SELF)?.memory {
            usage.memory = 0;
        }
        Ok((ExitStatus::from_raw(status), usage))
    }
}

/// Makes a system call that fills in a `rusage`.
fn measure(call: impl FnOnce(&mut libc::rusage) -> libc::c_int) -> io::Result<Usage> {
    // SAFETY: A `rusage` is only integers, for which zero is a valid value.
    let mut usage = unsafe { std::mem::zeroed() };
    if call(&mut usage) < 0 {
        return Err(io::Error::last_os_error());
    }
    let duration =
        |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    Ok(Usage {
        cpu: duration(usage.ru_utime) + duration(usage.ru_stime),
        memory: usage.ru_maxrss as u64 * if cfg!(target_os = "macos") { 1 } else { 1024 },
        stack: 0,
    })
}

pub(crate) fn describe_crash(status: ExitStatus) -> String {
    status.to_string()
}

/// Whether the program chose its exit code, and did not crash. A shell that started the program turns a
/// crash into the code 128 plus the signal's number.
pub(crate) fn exited_by_itself(status: ExitStatus) -> bool {
    let crashes = [libc::SIGABRT, libc::SIGFPE, libc::SIGSEGV].map(|signal| 128 + signal);
    status.code().is_some_and(|code| !crashes.contains(&code))
}

pub(crate) fn is_segmentation_fault(status: ExitStatus) -> bool {
    status.signal() == Some(libc::SIGSEGV)
}

/// There is no advice to give, because the stack is already as large as a judge's.
pub(crate) fn stack_advice(_: ExitStatus) -> Option<&'static str> {
    None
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

    fn usage(&mut self) -> Usage {
        Usage::default()
    }

    fn any_is_runnable(&mut self) -> bool {
        false
    }

    fn kill(&mut self) {}
}
