//! Helper threads, and locks between them.

use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, Builder, Scope};

use crate::support::memory::ensure_room;

/// A thread whose start cannot abort for want of memory.
pub(crate) fn builder() -> io::Result<Builder> {
    const STACK: usize = 256 << 10;
    ensure_room(STACK)?;
    Ok(Builder::new().stack_size(STACK))
}

/// Starts `work` on a CPU other than this thread's. In a virtual machine, Linux may leave both on
/// one CPU for longer than the whole run takes.
pub(crate) fn spawn_on_other_cpu<'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() + Send + 'scope,
) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    let work = {
        let taken = rustix::thread::sched_getcpu();
        move || {
            if let Ok(mut cpus) = rustix::thread::sched_getaffinity(None) {
                cpus.unset(taken);
                _ = rustix::thread::sched_setaffinity(None, &cpus);
            }
            work();
        }
    };
    builder()?.spawn_scoped(scope, work)?;
    // It must run in order to move.
    thread::yield_now();
    Ok(())
}

/// Locks even after a panic in another thread, so that a failing test still cleans up.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
