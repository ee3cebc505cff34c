//! Starts helper threads.

use std::io;
use std::thread::{self, Builder, Scope};

use super::memory::ensure_room;

/// A builder for a thread with a small stack. It checks first that there is memory for the thread,
/// because the standard library may abort if there is not.
pub(crate) fn builder() -> io::Result<Builder> {
    const STACK: usize = 256 << 10;
    ensure_room(STACK)?;
    Ok(Builder::new().stack_size(STACK))
}

/// Starts `work` on a CPU other than this thread's. In a virtual machine, Linux may otherwise leave
/// both threads on one CPU for longer than the whole run takes.
pub(crate) fn spawn_on_other_cpu<'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() + Send + 'scope,
) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    let work = {
        let our_cpu = rustix::thread::sched_getcpu();
        move || {
            if let Ok(mut cpus) = rustix::thread::sched_getaffinity(None) {
                cpus.unset(our_cpu);
                _ = rustix::thread::sched_setaffinity(None, &cpus);
            }
            work();
        }
    };
    builder()?.spawn_scoped(scope, work)?;
    // Let the new thread run now, because it has to set its own CPU affinity.
    thread::yield_now();
    Ok(())
}
