//! What a program may do before it gives the right answer, whatever the puzzle.

use std::hint::black_box;
use std::process::Command;

/// Returns false if `conduct` names nothing here.
pub(crate) fn misbehave(conduct: &str) -> bool {
    match conduct {
        "byte-order-mark" => print!("\u{feff}"),
        "20-mb-of-stack" => descend(20),
        "recurses-for-ever" => descend(u32::MAX),
        "100-mib" => _ = black_box(vec![1_u8; 100 << 20]),
        "hungry" => (0..256).for_each(|_| _ = black_box(vec![1_u8; 4 << 20].leak())),
        // SAFETY: It is not safe, and is meant to crash.
        "bad-pointer" => unsafe { (8 as *mut u8).write_volatile(0) },
        "endless" => loop {
            std::hint::spin_loop();
        },
        "waits" => loop {
            std::thread::park();
        },
        "leaves-a-child" => {
            let mut command = Command::new(std::env::current_exe().unwrap());
            // The file stays locked for as long as the child lives.
            let lock = std::fs::File::create("lock").unwrap();
            lock.lock().unwrap();
            drop(command.args(["", "waits"]).stdout(lock).spawn());
        }
        _ => return false,
    }
    true
}

fn descend(megabytes: u32) {
    let mut local = [1_u8; 1_000_000];
    if black_box(megabytes) > 1 {
        descend(megabytes - 1);
    }
    black_box(&mut local);
}
