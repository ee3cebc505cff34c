//! Rows of equal width, gathered one at a time and never moved.
//!
//! A large `Vec` would take a page fault every 4 KiB, which costs more than parsing the numbers in
//! it. So a large store keeps its rows in slabs: anonymous maps that ask for huge pages.

use std::ops::Range;

use bytemuck::Pod;
use memmap2::MmapMut;

use crate::support::memory::{OutOfMemory, ensure_room, filled};

const HUGE_PAGE: usize = 2 << 20;
/// The most address space taken ahead of the rows that fill it.
const SLAB_BYTES: usize = 16 * HUGE_PAGE;

pub(crate) struct RowStore<T> {
    slabs: Vec<Slab<T>>,
    rows_per_slab: usize,
    width: usize,
}

struct Slab<T> {
    /// The indices of its rows in the store.
    rows: Range<usize>,
    memory: Memory<T>,
}

enum Memory<T> {
    Small(Vec<T>),
    Large(MmapMut),
}

impl<T: Pod> RowStore<T> {
    /// This allocates nothing yet, because `expected_rows` comes from a size line, which may be wrong.
    pub(crate) fn new(expected_rows: usize, width: usize) -> Self {
        let rows_per_slab = (SLAB_BYTES / (width * size_of::<T>()))
            .min(expected_rows)
            .max(1);
        Self {
            slabs: Vec::new(),
            rows_per_slab,
            width,
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.slabs.last().map_or(0, |slab| slab.rows.end)
    }

    /// Adds a row of zeros and returns it.
    #[inline]
    pub(crate) fn push(&mut self) -> Result<&mut [T], OutOfMemory> {
        if self
            .slabs
            .last()
            .is_none_or(|slab| slab.rows.len() == self.rows_per_slab)
        {
            let rows = self.len()..self.len();
            let memory = Memory::new(self.rows_per_slab * self.width)?;
            self.slabs.push(Slab { rows, memory });
        }
        let slab = self.slabs.last_mut().ok_or(OutOfMemory)?;
        let start = slab.rows.len() * self.width;
        slab.rows.end += 1;
        let cells = match &mut slab.memory {
            Memory::Small(cells) => cells,
            Memory::Large(pages) => bytemuck::cast_slice_mut(pages),
        };
        Ok(&mut cells[start..][..self.width])
    }

    /// Takes over the rows of a store that was made with the same arguments.
    pub(crate) fn append(&mut self, other: Self) {
        for Slab { rows, memory } in other.slabs {
            let rows = self.len()..self.len() + rows.len();
            self.slabs.push(Slab { rows, memory });
        }
    }

    pub(crate) fn row(&self, index: usize) -> &[T] {
        let slab = &self.slabs[self.slabs.partition_point(|slab| slab.rows.end <= index)];
        &slab.memory.cells()[(index - slab.rows.start) * self.width..][..self.width]
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[T]> + Clone {
        let slabs = self.slabs.iter();
        slabs.flat_map(|slab| {
            slab.memory
                .cells()
                .chunks_exact(self.width)
                .take(slab.rows.len())
        })
    }
}

impl<T: Pod> Memory<T> {
    fn new(cells: usize) -> Result<Self, OutOfMemory> {
        match cells * size_of::<T>() {
            bytes if bytes < HUGE_PAGE / 4 => filled(cells, T::zeroed()).map(Self::Small),
            bytes => huge_pages(bytes).map(Self::Large),
        }
    }

    fn cells(&self) -> &[T] {
        match self {
            Self::Small(cells) => cells,
            Self::Large(pages) => bytemuck::cast_slice(pages),
        }
    }
}

fn huge_pages(bytes: usize) -> Result<MmapMut, OutOfMemory> {
    // Linux aligns a map to huge pages only if its length is a multiple of them.
    let bytes = bytes.next_multiple_of(HUGE_PAGE);
    ensure_room(bytes)?;
    let pages = MmapMut::map_anon(bytes).or(Err(OutOfMemory))?;
    #[cfg(target_os = "linux")]
    let _ = pages.advise(memmap2::Advice::HugePage);
    Ok(pages)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_rows_apart_across_slabs() {
        let width = SLAB_BYTES / 8 - 1;
        let mut store = RowStore::<u32>::new(5, width);
        for value in 1..=5 {
            let row = store.push().unwrap();
            row[0] = value;
            row[width - 1] = value * 10;
        }
        let ends: Vec<_> = store.rows().map(|row| (row[0], row[width - 1])).collect();
        assert_eq!(ends, [(1, 10), (2, 20), (3, 30), (4, 40), (5, 50)]);
        assert_eq!(store.slabs.len(), 3);
    }
}
