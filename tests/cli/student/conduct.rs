//! What a program may do before it gives the right answer, whatever the puzzle.

use std::fs::{self, File};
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
        "leaves-a-child" => leave_a_child(),
        "waits-with-a-child" => {
            leave_a_child();
            misbehave("waits");
        }
        "holds-the-lock" => {
            let lock = File::create("lock").unwrap();
            lock.lock().unwrap();
            File::create("ready").unwrap();
            misbehave("waits");
        }
        // `main` does these after the answer.
        "exits-with-5" | "crashes-at-the-end" => {}
        _ => return false,
    }
    true
}

/// Returns once the child holds a lock on the file `lock`, which it does for as long as it lives.
fn leave_a_child() {
    _ = fs::remove_file("ready");
    let mut command = Command::new(std::env::current_exe().unwrap());
    drop(command.args(["-", "holds-the-lock"]).spawn());
    while fs::metadata("ready").is_err() {
        std::thread::yield_now();
    }
}

fn descend(megabytes: u32) {
    let mut local = [1_u8; 1_000_000];
    if black_box(megabytes) > 1 {
        descend(megabytes - 1);
    }
    black_box(&mut local);
}
