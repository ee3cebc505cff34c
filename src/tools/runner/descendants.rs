//! Finds all the processes below this one on Linux, through `/proc`. That includes those that have
//! left their process group or lost their parent.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::time::Duration;

use rustix::process::{self, Pid, Signal, WaitOptions};

use super::usage::Usage;

#[derive(Clone)]
pub(super) struct Descendants {
    /// Processes known not to be ours, so that each is read only once.
    strangers: BTreeSet<i32>,
}

struct Process {
    id: i32,
    parent: i32,
    is_runnable: bool,
    /// Its CPU time, with that of the children that it has waited for.
    ticks: u64,
}

impl Descendants {
    /// From now on, orphans below this process become its children instead of escaping to init.
    pub(super) fn adopt() -> Self {
        _ = process::set_child_subreaper(Some(process::getpid()));
        let mut strangers = process_ids();
        strangers.remove(&process::getpid().as_raw_pid());
        Self { strangers }
    }

    pub(super) fn usage(&mut self) -> Usage {
        let mut usage = Usage::default();
        let mut ticks = 0;
        for process in self.list() {
            let status = text(format!("/proc/{}/status", process.id).as_ref());
            // A zombie has no memory, and no such fields.
            let bytes = |name: &str| {
                let value = status.lines().find_map(|line| line.strip_prefix(name));
                let kib = value.and_then(|value| value.split_whitespace().next()?.parse().ok());
                kib.unwrap_or(0_u64) << 10
            };
            ticks += process.ticks;
            usage.memory = usage.memory.max(bytes("VmHWM:"));
            usage.stack = usage.stack.max(bytes("VmStk:"));
        }
        usage.cpu = Duration::from_secs(ticks) / rustix::param::clock_ticks_per_second() as u32;
        usage
    }

    /// Whether any thread has a CPU or is queueing for one.
    pub(super) fn any_is_runnable(&mut self) -> bool {
        self.list().iter().any(|process| {
            let threads = fs::read_dir(format!("/proc/{}/task", process.id));
            let threads = threads.into_iter().flatten().flatten();
            threads
                .filter_map(|thread| read(process.id, &thread.path()))
                .any(|thread| thread.is_runnable)
        })
    }

    /// Kills and reaps one generation at a time, because only the id of our own child is sure not to
    /// have been reused. The orphans then become our children in their turn.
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
        // Parents come first, so that the time of a child that is just ending never counts twice.
        let mut others: Vec<Process> = ids
            .difference(&self.strangers)
            .filter_map(|&id| read(id, format!("/proc/{id}").as_ref()))
            .collect();

        let mut family = BTreeSet::from([own_id]);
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

fn process_ids() -> BTreeSet<i32> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries
        .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
        .collect()
}

fn read(id: i32, folder: &Path) -> Option<Process> {
    let stat = text(&folder.join("stat"));
    // The fields follow the name in parentheses, which may hold anything.
    let fields = Vec::from_iter(stat.rsplit_once(')')?.1.split_whitespace());
    let times = fields.get(11..15)?.iter();
    Some(Process {
        id,
        parent: fields[1].parse().ok()?,
        is_runnable: fields[0] == "R",
        ticks: times.filter_map(|time| time.parse::<u64>().ok()).sum(),
    })
}

/// The text of a file in `/proc`, which is empty if its process is gone.
fn text(path: &Path) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned()
}
