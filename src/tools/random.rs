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

    /// Derives a generator from `seed` and `label`. Different labels give unrelated sequences.
    pub(crate) fn labelled(seed: u64, label: &str) -> Self {
        label.bytes().fold(Self::new(seed), |mut random, byte| {
            Self::new(random.bits() ^ u64::from(byte))
        })
    }

    pub(crate) fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Scales 64 random bits to `range`. No crate is used for this, because none promises that its
    /// range sampling stays the same between versions.
    pub(crate) fn within(&mut self, range: RangeInclusive<u32>) -> u32 {
        let count = u128::from(range.end() - range.start()) + 1;
        range.start() + ((u128::from(self.bits()) * count) >> 64) as u32
    }

    pub(crate) fn below(&mut self, count: usize) -> usize {
        self.within(0..=count as u32 - 1) as usize
    }
}

/// Returns a different seed on every call. It has only 32 bits, so it is short enough to type.
pub(crate) fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) >> 32
}
