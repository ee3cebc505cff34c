//! How much time and memory a run may use, and how much it has used.

use std::time::Duration;

#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub(crate) time: Duration,
    /// In bytes.
    pub(crate) memory: u64,
}

/// What a whole run took.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cost {
    /// The lesser of its CPU time and its wall-clock time.
    pub(crate) time: Duration,
    /// The peak resident bytes of its largest process, unless it ended before they were measured.
    pub(crate) memory: Option<u64>,
}

impl Cost {
    pub(crate) fn max(self, other: Self) -> Self {
        Self {
            time: self.time.max(other.time),
            memory: self.memory.max(other.memory),
        }
    }
}

/// One measurement of a running program. A figure that the system does not give is zero.
#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    /// The CPU time of all its processes together.
    pub(super) cpu: Duration,
    /// The peak resident bytes of its largest process. A sum would count shared pages twice: while
    /// a program starts a child, that child seems to have all of the program's memory.
    pub(super) memory: u64,
    pub(super) stack: u64,
}

impl Usage {
    /// Raises each figure to that of `other`, if that is higher.
    pub(super) fn include(&mut self, other: Self) {
        self.cpu = self.cpu.max(other.cpu);
        self.memory = self.memory.max(other.memory);
        self.stack = self.stack.max(other.stack);
    }
}
