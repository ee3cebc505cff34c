//! The `gridpuzzles` command.

#![cfg_attr(all(target_os = "linux", target_env = "gnu", not(test)), no_main)]

/// Rust's own entry point reads `/proc/self/maps`, only to word a stack overflow nicely, and that
/// is a fifteenth of a contest-sized run. With glibc, `std::env::args` works without it.
#[cfg(all(target_os = "linux", target_env = "gnu", not(test)))]
// SAFETY: With `no_main`, nothing else defines this symbol.
#[unsafe(no_mangle)]
extern "C" fn main() -> libc::c_int {
    // SAFETY: This installs no handler. As in any Rust program, a closed pipe becomes an error.
    unsafe { libc::signal(libc::SIGPIPE, libc::SIG_IGN) };
    gridpuzzles::run().into()
}

#[cfg(not(all(target_os = "linux", target_env = "gnu", not(test))))]
fn main() -> std::process::ExitCode {
    gridpuzzles::run().into()
}
