//! The four turns.

/// How far a table was turned clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Turn {
    None,
    Quarter,
    Half,
    ThreeQuarters,
}

impl Turn {
    pub(super) const ALL: [Self; 4] = [Self::None, Self::Quarter, Self::Half, Self::ThreeQuarters];

    /// The turn that takes this one back.
    pub(super) fn undone(self) -> Self {
        Self::ALL[(4 - self as usize) % 4]
    }

    pub(super) fn then(self, next: Self) -> Self {
        Self::ALL[(self as usize + next as usize) % 4]
    }

    pub(super) fn degrees(self) -> u32 {
        self as u32 * 90
    }
}
