//! All processes below this one on Linux, also those that left their group or lost their parent.

use std::collections::HashSet;
use std::fs;

use rustix::process::{self, Pid, Signal, WaitOptions};

#[derive(Clone)]
pub(super) struct Descendants {
    /// Processes known not to be ours, so that each is read only once.
    strangers: HashSet<i32>,
}

struct Process {
    id: i32,
    parent: i32,
    resident: u64,
    peak: u64,
}

impl Descendants {
    /// From now on, orphans below this process become its children instead of escaping to init.
    pub(super) fn adopt() -> Self {
        _ = process::set_child_subreaper(Some(process::getpid()));
        let mut strangers = process_ids();
        strangers.remove(&process::getpid().as_raw_pid());
        Self { strangers }
    }

    /// Resident bytes: of all together now, or of one at its peak if that is more.
    pub(super) fn memory(&mut self) -> u64 {
        let all = self.list();
        let together = all.iter().map(|process| process.resident).sum();
        all.iter()
            .map(|process| process.peak)
            .fold(together, u64::max)
    }

    /// Kills and reaps a generation at a time. Only a child's id is sure not to have been reused.
    pub(super) fn kill(&mut self) {
        let own_id = process::getpid().as_raw_pid();
        loop {
            let children = self
                .list()
                .into_iter()
                .filter(|process| process.parent == own_id);
            let children = children.filter_map(|child| Pid::from_raw(child.id));
            let killed: Vec<Pid> = children
                .filter(|&child| process::kill_process(child, Signal::KILL).is_ok())
                .collect();
            if killed.is_empty() {
                return;
            }
            for child in killed {
                _ = process::waitpid(Some(child), WaitOptions::empty());
            }
        }
    }

    fn list(&mut self) -> Vec<Process> {
        let own_id = process::getpid().as_raw_pid();
        let mut ids = process_ids();
        ids.remove(&own_id);
        self.strangers.retain(|id| ids.contains(id));
        let mut others: Vec<Process> = ids
            .difference(&self.strangers)
            .filter_map(|&id| read(id))
            .collect();

        let mut family = HashSet::from([own_id]);
        let mut found = Vec::new();
        while let Some(at) = others
            .iter()
            .position(|process| family.contains(&process.parent))
        {
            family.insert(others[at].id);
            found.push(others.swap_remove(at));
        }
        // A process whose parent has just ended may still turn out to be ours.
        for process in others {
            if self.strangers.contains(&process.parent) {
                self.strangers.insert(process.id);
            }
        }
        found
    }
}

fn process_ids() -> HashSet<i32> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries
        .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
        .collect()
}

fn read(id: i32) -> Option<Process> {
    let status = fs::read(format!("/proc/{id}/status")).ok()?;
    let status = String::from_utf8_lossy(&status);
    let field = |name: &str| -> Option<u64> {
        let value = status.lines().find_map(|line| line.strip_prefix(name))?;
        value.split_whitespace().next()?.parse().ok()
    };
    // A zombie has no memory, and no such fields.
    let bytes = |name| field(name).unwrap_or(0) << 10;
    Some(Process {
        id,
        parent: field("PPid:")? as i32,
        resident: bytes("VmRSS:"),
        peak: bytes("VmHWM:"),
    })
}
