//! Running a program on Unix, where it gets a process group of its own.

use std::ffi::OsStr;
use std::io::{self, PipeReader, PipeWriter};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions};

#[cfg(target_os = "linux")]
use super::descendants::Descendants;
use super::usage::{Limits, Usage};
use crate::support::cleanup::Cleanup;
use crate::support::text::printable;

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
        // Shrinking a crash would otherwise dump core hundreds of times.
        set_soft_limit(Resource::Core, 0);
        set_soft_limit(Resource::Stack, stack_size(limits));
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
            let own_limit = process::getrlimit(Resource::Fsize);
            set_soft_limit(
                Resource::Fsize,
                largest_file.min(own_limit.current.unwrap_or(u64::MAX)),
            );
            let child = command.process_group(0).spawn();
            _ = process::setrlimit(Resource::Fsize, own_limit);
            let child = child?;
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

fn set_soft_limit(resource: Resource, limit: u64) {
    let current = Some(limit);
    let maximum = process::getrlimit(resource).maximum;
    _ = process::setrlimit(resource, Rlimit { current, maximum });
}

/// Makes sure that `group` dies with this process, even if SIGKILL gives us no time to clean up.
///
/// The program inherits the reading end of a pipe, into which nothing is ever written. Linux is told
/// to send its group SIGKILL when that end becomes ready, which it does when our end is closed.
#[cfg(target_os = "linux")]
fn tie_lifeline(childs_end: &PipeReader, group: Pid) {
    use std::os::fd::AsRawFd;

    /// The libc crate lacks this constant.
    const F_SETSIG: libc::c_int = 10;
    let descriptor = childs_end.as_raw_fd();
    // SAFETY: The descriptor is open, and each of these calls takes a plain integer.
    unsafe {
        libc::fcntl(descriptor, libc::F_SETOWN, -group.as_raw_pid());
        libc::fcntl(descriptor, F_SETSIG, libc::SIGKILL);
        libc::fcntl(descriptor, libc::F_SETFL, libc::O_ASYNC);
    }
}

/// Other systems cannot choose the signal.
#[cfg(not(target_os = "linux"))]
fn tie_lifeline(_: &PipeReader, _: Pid) {}

/// The memory limit, as far as the system allows. glibc gives every thread a stack of this size
/// too, so several must fit into the machine and into the address space.
fn stack_size(limits: Limits) -> u64 {
    // SAFETY: The call only reads a setting.
    let pages = unsafe { libc::sysconf(libc::_SC_PHYS_PAGES) };
    let machine = u64::try_from(pages).map(|pages| pages * rustix::param::page_size() as u64 / 2);
    let address_space = process::getrlimit(Resource::As)
        .current
        .map(|bytes| bytes / 16);
    let bounds = [
        process::getrlimit(Resource::Stack).maximum,
        machine.ok(),
        address_space,
    ];
    bounds.into_iter().flatten().fold(limits.memory, u64::min)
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

/// There is no advice to give, because the stack is already as large as a judge's.
pub(crate) fn stack_advice(_: ExitStatus) -> Option<&'static str> {
    None
}

/// Wraps `command` for a POSIX shell, so that it gets the same stack as it got from us.
pub(super) fn shell_line(command: &str, limits: Limits) -> String {
    format!("(ulimit -s {}; {command})", stack_size(limits) >> 10)
}

/// Quotes one word for a POSIX shell.
pub(crate) fn shell_word(word: &OsStr) -> String {
    let word = word.as_encoded_bytes();
    if printable(word).as_bytes() == word
        && let Ok(quoted) = shlex::bytes::try_quote(word)
    {
        return String::from_utf8_lossy(&quoted).into_owned();
    }
    // Plain quotes would put control characters on the terminal.
    format!("$'{}'", word.escape_ascii())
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
