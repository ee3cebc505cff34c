//! Running a program on Windows.
//!
//! This process joins a job object itself, so that the program is in it from its first instruction
//! on. However this process ends, the system then kills all that is left in the job.

use std::collections::BTreeMap;
use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle, FromRawHandle, OwnedHandle, RawHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::sync::OnceLock;
use std::time::Duration;

use win32job::utils::{get_current_process, get_process_memory_info};
use win32job::{ExtendedLimitInfo, Job};
use windows_sys::Win32::Foundation::FILETIME;
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::Threading as system;

use super::usage::{Limits, Usage};
use crate::support::cleanup::Cleanup;

const STACK_OVERFLOW: u32 = 0xC000_00FD;

pub(super) struct Supervisor {
    job: &'static Job,
    /// The processes of this run. While a handle is open, its id is not reused.
    seen: BTreeMap<u32, OwnedHandle>,
    /// The CPU time of earlier runs.
    earlier: Duration,
}

impl Supervisor {
    pub(super) fn new(_: Limits) -> io::Result<Self> {
        // SAFETY: The call takes no pointer. Children inherit it, so a crash opens no dialog.
        unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
        Ok(Self {
            job: own_job()?,
            seen: BTreeMap::new(),
            earlier: Duration::ZERO,
        })
    }

    /// In a group of its own the program does not hear Ctrl-C, which would look like a crash.
    ///
    /// A job cannot limit the size of a file, so only our watch on the output stops a flood.
    pub(super) fn spawn(
        &mut self,
        mut command: Command,
        _largest_file: u64,
        _: &mut Cleanup,
    ) -> io::Result<Child> {
        self.earlier = self.cpu_of_all_runs();
        let child = command
            .creation_flags(system::CREATE_NEW_PROCESS_GROUP)
            .spawn()?;
        self.seen = BTreeMap::from([(child.id(), child.as_handle().try_clone_to_owned()?)]);
        Ok(child)
    }

    pub(super) fn has_ended(child: &mut Child) -> io::Result<bool> {
        Ok(child.try_wait()?.is_some())
    }

    pub(super) fn usage(&mut self) -> Usage {
        self.running();
        let mut usage = Usage::default();
        for process in self.seen.values() {
            usage.cpu += cpu_time(process.as_raw_handle());
            if let Ok(memory) = get_process_memory_info(process.as_raw_handle() as isize) {
                usage.memory = usage.memory.max(memory.peak_working_set_size as u64);
            }
        }
        // The job also counts processes that came and went between two looks.
        usage.cpu = usage
            .cpu
            .max(self.cpu_of_all_runs().saturating_sub(self.earlier));
        usage
    }

    /// Windows has no documented call that tells whether a thread is waiting for a CPU.
    pub(super) fn is_runnable(&mut self) -> bool {
        false
    }

    /// Kills whatever is left, again and again, since a process may start another meanwhile.
    pub(super) fn stop(&mut self, mut child: Child) -> io::Result<(ExitStatus, Usage)> {
        // Listing the job's processes can fail. The program itself must end even then.
        _ = child.kill();
        loop {
            let running = self.running();
            let processes = running.iter().filter_map(|id| self.seen.get(id));
            // SAFETY: The handles are open for the calls.
            let kill = |process: &&OwnedHandle| unsafe {
                system::TerminateProcess(process.as_raw_handle(), 1) != 0
                    && system::WaitForSingleObject(process.as_raw_handle(), 1000) == 0
            };
            if processes.filter(kill).count() == 0 {
                return Ok((child.wait()?, self.usage()));
            }
        }
    }

    /// Returns the ids of the other processes in the job, and adds any new ones to `seen`.
    fn running(&mut self) -> Vec<u32> {
        let ids = self.job.query_process_id_list().unwrap_or_default();
        let ids = Vec::from_iter(
            ids.into_iter()
                .map(|id| id as u32)
                .filter(|&id| id != std::process::id()),
        );
        for &id in &ids {
            if !self.seen.contains_key(&id) {
                self.seen.extend(open(id).map(|process| (id, process)));
            }
        }
        ids
    }

    fn cpu_of_all_runs(&self) -> Duration {
        let account = self.job.query_basic_and_io_accounting_info();
        let total = account.map_or(Duration::ZERO, |job| {
            job.total_user_time + job.total_kernel_time
        });
        total.saturating_sub(cpu_time(get_current_process() as RawHandle))
    }
}

/// The job that this process is in. All programs share it, because a process cannot leave a job. It is
/// never closed, because that would kill this process too.
fn own_job() -> io::Result<&'static Job> {
    static JOB: OnceLock<Job> = OnceLock::new();
    if let Some(job) = JOB.get() {
        return Ok(job);
    }
    let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
    job.assign_current_process()?;
    Ok(JOB.get_or_init(|| job))
}

fn open(id: u32) -> Option<OwnedHandle> {
    let rights = system::PROCESS_QUERY_LIMITED_INFORMATION
        | system::PROCESS_TERMINATE
        | system::PROCESS_SYNCHRONIZE;
    // SAFETY: A handle that is not null is new, and so has no other owner.
    unsafe {
        let handle = system::OpenProcess(rights, 0, id);
        (!handle.is_null()).then(|| OwnedHandle::from_raw_handle(handle))
    }
}

fn cpu_time(process: RawHandle) -> Duration {
    let [mut start, mut end, mut kernel, mut user] = [FILETIME::default(); 4];
    // SAFETY: The pointers are valid for the call. With a bad handle it fails, and leaves zeros.
    unsafe { system::GetProcessTimes(process, &mut start, &mut end, &mut kernel, &mut user) };
    let ticks =
        |time: FILETIME| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
    Duration::from_nanos(100 * (ticks(kernel) + ticks(user)))
}

pub(crate) fn describe_crash(status: ExitStatus) -> String {
    match name_crash(status) {
        Some(words) => format!("{words} ({status})"),
        None => status.to_string(),
    }
}

/// Whether the program chose its exit code, and did not crash. Windows reports a crash as an exit code
/// too, usually one that starts with 0xC000.
pub(crate) fn exited_by_itself(status: ExitStatus) -> bool {
    let is_from_system = |code: i32| code.cast_unsigned() >> 16 == 0xC000;
    name_crash(status).is_none() && !status.code().is_some_and(is_from_system)
}

fn name_crash(status: ExitStatus) -> Option<&'static str> {
    Some(match status.code().map_or(0, i32::cast_unsigned) {
        STACK_OVERFLOW => "a stack overflow",
        0xC000_0005 => "a bad memory access",
        0xC000_001D => "an illegal instruction",
        0xC000_0094 => "a division by zero",
        0xC000_0095 => "an integer overflow",
        0xC000_0135 | 0xC000_0139 => "a missing or mismatched DLL",
        0xC000_0374 => "a damaged heap",
        0xC000_0409 | 0x4000_0015 => "an abort, or an overrun buffer",
        3 => "the code of an abort or a failed assertion",
        _ => return None,
    })
}

/// A bad memory access does not count, because g++ for Windows lacks the sanitizer that would be advised.
pub(crate) fn is_segmentation_fault(_: ExitStatus) -> bool {
    false
}

pub(crate) fn stack_advice(status: ExitStatus) -> Option<&'static str> {
    (status.code() == Some(STACK_OVERFLOW.cast_signed())).then_some(
        "judges give a large stack, but on Windows it is fixed when the program is linked: \
         add `-Wl,--stack,536870912` for g++, or `/link /STACK:536870912` for cl",
    )
}
