//! Makes sure that a program dies with this process, even if SIGKILL gives us no time to clean up.

use std::io::PipeReader;

use rustix::process::Pid;

/// The program inherits the reading end of a pipe, into which nothing is ever written. Linux is told
/// to send its `group` SIGKILL when that end becomes ready, which it does when our end is closed.
#[cfg(target_os = "linux")]
pub(super) fn tie_lifeline(childs_end: &PipeReader, group: Pid) {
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
pub(super) fn tie_lifeline(_: &PipeReader, _: Pid) {}
