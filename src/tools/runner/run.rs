//! What a run may use, what it used, and how it ended.

use std::process::ExitStatus;
use std::time::Duration;

#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub(crate) time: Duration,
    pub(crate) memory: u64,
}

/// What a program and its descendants took together.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cost {
    /// The lesser of the CPU time and the time by the clock.
    pub(crate) time: Duration,
    /// The most resident bytes, unless it ended before they could be measured.
    pub(crate) memory: Option<u64>,
}

impl Cost {
    pub(crate) fn max(self, other: Self) -> Self {
        let (time, memory) = (self.time.max(other.time), self.memory.max(other.memory));
        Self { time, memory }
    }
}

/// One look at a program and its descendants. What the system does not tell is zero.
#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    pub(super) cpu: Duration,
    pub(super) memory: u64,
    pub(super) stack: u64,
}

impl Usage {
    pub(super) fn include(&mut self, other: Self) {
        self.cpu = self.cpu.max(other.cpu);
        self.memory = self.memory.max(other.memory);
        self.stack = self.stack.max(other.stack);
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    Exited(ExitStatus),
    OverTime,
    /// It was stopped long after the time limit, while it was not even asking for a CPU.
    Waited,
    OverMemory,
    OverOutput,
}

pub(crate) struct Run {
    pub(crate) ending: Ending,
    pub(crate) cost: Cost,
    pub(crate) output: Vec<u8>,
    /// The end of its standard error.
    pub(crate) errors: Vec<u8>,
    pub(crate) read_input: bool,
    /// Whether its stack grew to half of the memory limit.
    pub(crate) deep_stack: bool,
}
