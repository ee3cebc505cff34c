//! Watching and stopping a program on Windows, where its memory is not measured.

use std::io;
use std::process::{Child, Command, ExitStatus};

use crate::cleanup::Cleanup;

pub(super) struct Supervisor;

impl Supervisor {
    pub(super) fn new() -> Self {
        Self
    }

    /// Ctrl-C reaches every process of the console by itself.
    pub(super) fn spawn(&self, mut command: Command, _: &mut Cleanup) -> io::Result<Child> {
        command.spawn()
    }

    pub(super) fn has_ended(child: &mut Child) -> io::Result<bool> {
        Ok(child.try_wait()?.is_some())
    }

    pub(super) fn memory(&mut self) -> u64 {
        0
    }

    /// Kills the child and its descendants, if it still runs. Returns its status, and 0.
    pub(super) fn stop(&mut self, mut child: Child) -> io::Result<(ExitStatus, u64)> {
        if !Self::has_ended(&mut child)? {
            _ = Command::new("taskkill")
                .args(["/T", "/F", "/PID", &child.id().to_string()])
                .output();
            _ = child.kill();
        }
        Ok((child.wait()?, 0))
    }
}
