//! Random numbers that are the same on every platform and in every release.

use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

pub(crate) struct Random(Xoshiro256PlusPlus);

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// An unrelated sequence for each `label`.
    pub(crate) fn labelled(seed: u64, label: &str) -> Self {
        label.bytes().fold(Self::new(seed), |mut random, byte| {
            Self::new(random.bits() ^ u64::from(byte))
        })
    }

    pub(crate) fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Written here because no crate promises that its range sampling stays the same.
    pub(crate) fn within(&mut self, range: RangeInclusive<u32>) -> u32 {
        let count = u128::from(range.end() - range.start()) + 1;
        range.start() + ((u128::from(self.bits()) * count) >> 64) as u32
    }

    pub(crate) fn below(&mut self, count: usize) -> usize {
        self.within(0..=count as u32 - 1) as usize
    }
}

/// A different seed every time, short enough to type.
pub(crate) fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) >> 32
}
