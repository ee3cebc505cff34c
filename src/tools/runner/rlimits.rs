//! The resource limits of Unix. A program inherits them, so they are set on this process.

use rustix::process::{self, Resource, Rlimit};

use super::usage::Limits;

/// Sets the limits that stay for every run.
pub(super) fn prepare(limits: Limits) {
    // Shrinking a crash would otherwise dump core hundreds of times.
    set_soft_limit(Resource::Core, 0);
    set_soft_limit(Resource::Stack, stack_size(limits));
}

/// Calls `spawn` while no file may outgrow `bytes`.
pub(super) fn with_largest_file<T>(bytes: u64, spawn: impl FnOnce() -> T) -> T {
    let own = process::getrlimit(Resource::Fsize);
    set_soft_limit(Resource::Fsize, bytes.min(own.current.unwrap_or(u64::MAX)));
    let child = spawn();
    _ = process::setrlimit(Resource::Fsize, own);
    child
}

fn set_soft_limit(resource: Resource, limit: u64) {
    let current = Some(limit);
    let maximum = process::getrlimit(resource).maximum;
    _ = process::setrlimit(resource, Rlimit { current, maximum });
}

/// The memory limit, unless `ulimit -Hs` is lower. glibc gives every thread a stack of this size too,
/// so it is also at most half of the machine's memory, and a sixteenth of `ulimit -v`.
pub(super) fn stack_size(limits: Limits) -> u64 {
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
