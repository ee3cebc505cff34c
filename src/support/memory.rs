//! Allocates large amounts of memory without aborting when there is none, and prefetches it.

use std::{fmt, io};

use memmap2::MmapMut;

/// An allocation was refused. `?` turns this into any of the crate's errors.
#[derive(Debug)]
pub(crate) struct OutOfMemory;

impl fmt::Display for OutOfMemory {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("out of memory")
    }
}

impl std::error::Error for OutOfMemory {}

impl From<OutOfMemory> for io::Error {
    fn from(_: OutOfMemory) -> Self {
        io::ErrorKind::OutOfMemory.into()
    }
}

/// A large allocation must leave this much for the ordinary small ones, which abort if they fail.
const HEADROOM: usize = 1 << 20;

/// Fails unless `bytes` could be allocated now, with [`HEADROOM`] to spare.
pub(crate) fn ensure_room(bytes: usize) -> Result<(), OutOfMemory> {
    MmapMut::map_anon(bytes + HEADROOM)
        .map(drop)
        .or(Err(OutOfMemory))
}

/// Fails if a large allocation that has just succeeded left less than [`HEADROOM`].
pub(crate) fn ensure_headroom() -> Result<(), OutOfMemory> {
    ensure_room(0)
}

/// `Vec::reserve` that can fail.
#[inline]
pub(crate) fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<(), OutOfMemory> {
    if more > items.capacity() - items.len() {
        items.try_reserve(more).or(Err(OutOfMemory))?;
        if items.capacity() * size_of::<T>() > HEADROOM / 16 {
            ensure_headroom()?;
        }
    }
    Ok(())
}

/// `vec![value; len]` that can fail.
pub(crate) fn filled<T: Clone>(len: usize, value: T) -> Result<Vec<T>, OutOfMemory> {
    let mut items = Vec::new();
    reserve(&mut items, len)?;
    items.resize(len, value);
    Ok(items)
}

/// `Vec::extend_from_slice` that can fail.
pub(crate) fn append<T: Clone>(items: &mut Vec<T>, more: &[T]) -> Result<(), OutOfMemory> {
    reserve(items, more.len()).map(|()| items.extend_from_slice(more))
}

/// Asks the cache for what lies `distance` items past the start of `items`, even outside them.
///
/// A loop that computes on one row calls this for later ones, so that waiting for memory and
/// computing overlap.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], distance: usize) {
    let address = items.as_ptr().wrapping_add(distance);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: Every x86-64 has SSE, and a prefetch is a hint that cannot fault at any address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}

/// A `Vec` to write to. Where a plain one would abort for lack of memory, this returns an error.
#[cfg(feature = "cli")]
#[derive(Default)]
pub(crate) struct FallibleWriter(pub(crate) Vec<u8>);

#[cfg(feature = "cli")]
impl io::Write for FallibleWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        append(&mut self.0, bytes)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
