//! Large amounts of memory: taking it without aborting when there is none, and reading it fast.

use std::marker::PhantomData;
use std::{io, thread};

use bytemuck::Pod;
use memmap2::MmapMut;

use crate::error::OutOfMemory;

/// A large allocation must leave this much for the small ones, which abort when they fail.
const HEADROOM: usize = 1 << 20;

const HUGE_PAGE: usize = 2 << 20;

/// The most address space taken ahead of the rows that fill it.
const BAND_BYTES: usize = 16 * HUGE_PAGE;

/// Fails unless `bytes` could be had now, and [`HEADROOM`] beside them.
pub(crate) fn ensure_room(bytes: usize) -> Result<(), OutOfMemory> {
    MmapMut::map_anon(bytes + HEADROOM)
        .map(drop)
        .or(Err(OutOfMemory))
}

/// A helper thread, whose start would abort if it found no memory.
pub(crate) fn helper_thread() -> io::Result<thread::Builder> {
    const STACK: usize = 256 << 10;
    ensure_room(STACK)?;
    Ok(thread::Builder::new().stack_size(STACK))
}

/// `Vec::reserve` that can fail.
#[inline]
pub(crate) fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<(), OutOfMemory> {
    if more > items.capacity() - items.len() {
        items.try_reserve(more).or(Err(OutOfMemory))?;
        if items.capacity() * size_of::<T>() > HEADROOM / 16 {
            ensure_room(0)?;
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

/// A `Vec` to write to, which fails when it cannot grow.
#[derive(Default)]
pub(crate) struct Buffer(pub(crate) Vec<u8>);

impl io::Write for Buffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        append(&mut self.0, bytes)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Asks the cache for what lies `distance` items past the start of `items`, even outside them.
///
/// A loop that computes on one row calls this for the next, so that waiting for memory and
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

/// Rows of equal width, gathered one at a time and never moved.
///
/// A `Vec` would take a page fault every 4 KiB, which costs more than parsing the numbers in it.
/// These rows lie in anonymous maps that ask for huge pages.
pub(crate) struct RowStore<T> {
    bands: Vec<MmapMut>,
    rows_per_band: usize,
    row_bytes: usize,
    len: usize,
    cell: PhantomData<T>,
}

impl<T: Pod> RowStore<T> {
    /// Takes no memory yet, since `expected_rows` may be a size line's empty promise.
    pub(crate) fn new(expected_rows: usize, width: usize) -> Self {
        let row_bytes = width * size_of::<T>();
        let rows_per_band = (BAND_BYTES / row_bytes).min(expected_rows).max(1);
        Self {
            bands: Vec::new(),
            rows_per_band,
            row_bytes,
            len: 0,
            cell: PhantomData,
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// Adds a row of zeros and returns it.
    pub(crate) fn push(&mut self) -> Result<&mut [T], OutOfMemory> {
        let (band, start) = self.locate(self.len);
        if band == self.bands.len() {
            self.bands
                .push(zeroed_pages(self.rows_per_band * self.row_bytes).or(Err(OutOfMemory))?);
            ensure_room(0)?;
        }
        self.len += 1;
        Ok(bytemuck::cast_slice_mut(
            &mut self.bands[band][start..][..self.row_bytes],
        ))
    }

    pub(crate) fn row(&self, index: usize) -> &[T] {
        let (band, start) = self.locate(index);
        bytemuck::cast_slice(&self.bands[band][start..][..self.row_bytes])
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[T]> + Clone {
        let rows = self
            .bands
            .iter()
            .flat_map(|band| band.chunks_exact(self.row_bytes).take(self.rows_per_band));
        rows.take(self.len).map(bytemuck::cast_slice)
    }

    fn locate(&self, row: usize) -> (usize, usize) {
        (
            row / self.rows_per_band,
            row % self.rows_per_band * self.row_bytes,
        )
    }
}

fn zeroed_pages(bytes: usize) -> io::Result<MmapMut> {
    if bytes < HUGE_PAGE / 4 {
        return MmapMut::map_anon(bytes);
    }
    // Linux aligns a map to huge pages only if its length is a multiple of them.
    let pages = MmapMut::map_anon(bytes.next_multiple_of(HUGE_PAGE))?;
    #[cfg(target_os = "linux")]
    let _ = pages.advise(memmap2::Advice::HugePage);
    Ok(pages)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_rows_apart_across_bands() {
        let width = BAND_BYTES / 8 - 1;
        let mut store = RowStore::<u32>::new(5, width);
        for value in 1..=5 {
            let row = store.push().unwrap();
            (row[0], row[width - 1]) = (value, value * 10);
        }
        let ends: Vec<_> = store.rows().map(|row| (row[0], row[width - 1])).collect();
        assert_eq!(ends, [(1, 10), (2, 20), (3, 30), (4, 40), (5, 50)]);
        assert_eq!(store.bands.len(), 3);
    }
}
