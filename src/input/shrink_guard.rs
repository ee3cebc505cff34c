//! Touching a mapped page past a file's new end raises SIGBUS. This turns it into an error.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

static LAST_WORDS: OnceLock<String> = OnceLock::new();

pub(super) fn install(last_words: String) {
    _ = LAST_WORDS.set(last_words);
    let handler: extern "C" fn(libc::c_int) = report_and_exit;
    // SAFETY: The handler makes only async-signal-safe calls.
    unsafe { libc::signal(libc::SIGBUS, handler as libc::sighandler_t) };
}

extern "C" fn report_and_exit(_signal: libc::c_int) {
    static REPORTING: AtomicBool = AtomicBool::new(false);
    if REPORTING.swap(true, Ordering::Relaxed) {
        // This thread faults again and again until the first one has ended the process.
        return;
    }
    let message = LAST_WORDS.get().map_or("", String::as_str);
    // SAFETY: The pointer and the length are those of a static string.
    unsafe {
        libc::write(libc::STDERR_FILENO, message.as_ptr().cast(), message.len());
        libc::_exit(2);
    }
}
