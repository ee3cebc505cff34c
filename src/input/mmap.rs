//! A file mapped into memory, which survives being cut short by another process.

use std::fs::File;
use std::io::{Seek, SeekFrom};

use memmap2::{Mmap, MmapOptions};

use crate::support::memory::ensure_headroom;

pub(super) struct MappedFile {
    // The guard is declared first, so that it is dropped before the pages that it guards.
    #[cfg(unix)]
    guard: guard::Guard,
    pub(super) bytes: Mmap,
    /// The length of the file when it was mapped.
    length: u64,
}

impl MappedFile {
    /// Maps the rest of `file`, if it is a regular file of at least `smallest` bytes.
    pub(super) fn new(mut file: &File, smallest: u64) -> Option<Self> {
        let metadata = file.metadata().ok()?;
        let length = metadata.len();
        if !metadata.is_file() || length < smallest {
            return None;
        }
        // Standard input may be partly read already.
        let offset = file.stream_position().ok()?;
        let rest = usize::try_from(length.checked_sub(offset)?)
            .ok()
            .filter(|&rest| rest > 0)?;
        // SAFETY: This assumes that no other process writes to the file while it is mapped, which no
        // program can ensure. Rust takes a `&[u8]` to be constant, and the parsers rely on that: for
        // example, `pasted.rs` checks that a line is UTF-8 and then uses it as a `&str`. The manual
        // names `--mmap never` for a file that may change. Only the likeliest change, truncation, is caught:
        // the guard puts zeros in place of the file, and Windows refuses to truncate it.
        let bytes = unsafe { MmapOptions::new().offset(offset).len(rest).map(file) }.ok()?;
        // Under `ulimit -v`, the map may have taken nearly all the address space, so that the next small
        // allocation would abort. The map is then given up, and the file is read instead.
        ensure_headroom().ok()?;
        #[cfg(unix)]
        let guard = guard::Guard::over(&bytes)?;
        // Another process that shares the descriptor should find it at the end, as after reading.
        _ = file.seek(SeekFrom::Start(length));
        Some(Self {
            #[cfg(unix)]
            guard,
            bytes,
            length,
        })
    }

    /// Whether the file has shrunk, so that some bytes may have read as zeros. The length is checked
    /// too, because a cut within the last page raises no signal.
    pub(super) fn shrank(&self, file: &File) -> bool {
        #[cfg(unix)]
        if self.guard.has_fired() {
            return true;
        }
        file.metadata().is_ok_and(|now| now.len() < self.length)
    }
}

/// Touching a page past the end of a file that has shrunk raises SIGBUS. The guard catches that
/// signal, and puts pages of zeros in place of the file.
#[cfg(unix)]
mod guard {
    use std::sync::atomic::Ordering::SeqCst;
    use std::sync::atomic::{AtomicBool, AtomicUsize};

    use libc::{MAP_ANON, MAP_FAILED, MAP_FIXED, MAP_PRIVATE, PROT_READ, SIG_DFL, SIGBUS};

    static START: AtomicUsize = AtomicUsize::new(0);
    static LENGTH: AtomicUsize = AtomicUsize::new(0);
    static FIRED: AtomicBool = AtomicBool::new(false);

    /// Holds the action that SIGBUS had before.
    pub(super) struct Guard(libc::sigaction);

    impl Guard {
        /// Returns `None` while another map is guarded, since there is only one handler.
        pub(super) fn over(bytes: &[u8]) -> Option<Self> {
            let before = bytes.as_ptr().addr() % rustix::param::page_size();
            LENGTH
                .compare_exchange(0, before + bytes.len(), SeqCst, SeqCst)
                .ok()?;
            START.store(bytes.as_ptr().addr() - before, SeqCst);
            FIRED.store(false, SeqCst);
            // SAFETY: Zeros are a valid `sigaction`, and the handler has the type that SA_SIGINFO
            // calls for. It uses only atomics and bare system calls.
            unsafe {
                let mut action: libc::sigaction = std::mem::zeroed();
                let mut earlier: libc::sigaction = std::mem::zeroed();
                action.sa_sigaction = put_zeros as *const () as usize;
                action.sa_flags = libc::SA_SIGINFO;
                libc::sigaction(SIGBUS, &action, &mut earlier);
                Some(Self(earlier))
            }
        }

        pub(super) fn has_fired(&self) -> bool {
            FIRED.load(SeqCst)
        }
    }

    impl Drop for Guard {
        fn drop(&mut self) {
            // SAFETY: This puts back what the system handed out.
            unsafe { libc::sigaction(SIGBUS, &self.0, std::ptr::null_mut()) };
            LENGTH.store(0, SeqCst);
        }
    }

    extern "C" fn put_zeros(_: libc::c_int, fault: &libc::siginfo_t, _: *mut libc::c_void) {
        let start = START.load(SeqCst);
        let length = LENGTH.load(SeqCst);
        let flags = MAP_FIXED | MAP_ANON | MAP_PRIVATE;
        FIRED.store(true, SeqCst);
        // SAFETY: Only the guarded pages are replaced, and they stay readable.
        unsafe {
            let is_ours = fault.si_addr().addr().wrapping_sub(start) < length;
            if !is_ours || libc::mmap(start as _, length, PROT_READ, flags, -1, 0) == MAP_FAILED {
                libc::signal(SIGBUS, SIG_DFL);
                libc::raise(SIGBUS);
            }
        }
    }
}
