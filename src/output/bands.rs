//! Formats a long output on two threads. The output is cut into bands, which are written in order.

use std::io::{self, Write};
use std::sync::mpsc;
use std::thread;

use crate::support::threads;

/// Writes bands `0..count`. `format` fills a reused buffer with one of them.
///
/// If `in_parallel` is set and a thread can be started, that thread formats the odd-numbered bands.
pub(super) fn write_bands<B: Send + AsRef<[u8]>>(
    out: &mut dyn Write,
    count: usize,
    in_parallel: bool,
    new_band: impl Fn() -> io::Result<B>,
    format: impl Fn(usize, &mut B) + Sync,
) -> io::Result<()> {
    let mut own_band = new_band()?;
    thread::scope(|scope| {
        let mut helper = None;
        if in_parallel {
            let (send_spare, spare) = mpsc::channel();
            let (send_ready, ready) = mpsc::channel();
            // With two buffers the helper need not wait while one is written.
            for _ in 0..2 {
                _ = send_spare.send(new_band()?);
            }
            let format = &format;
            let work = move || {
                for (index, mut band) in (1..count).step_by(2).zip(spare) {
                    format(index, &mut band);
                    _ = send_ready.send(band);
                }
            };
            if threads::spawn_on_other_cpu(scope, work).is_ok() {
                helper = Some((ready, send_spare));
            }
        }
        for index in 0..count {
            if index % 2 == 1
                && let Some((ready, send_spare)) = &helper
                && let Ok(band) = ready.recv()
            {
                out.write_all(band.as_ref())?;
                _ = send_spare.send(band);
            } else {
                format(index, &mut own_band);
                out.write_all(own_band.as_ref())?;
            }
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn write(out: &mut dyn Write, count: usize, in_parallel: bool) -> io::Result<()> {
        write_bands(
            out,
            count,
            in_parallel,
            || Ok([0]),
            |index, band| band[0] = index as u8,
        )
    }

    #[test]
    fn bands_come_in_order_with_and_without_the_helper() {
        for count in [0, 1, 2, 3, 200] {
            for in_parallel in [false, true] {
                let mut out = Vec::new();
                write(&mut out, count, in_parallel).unwrap();
                assert_eq!(out, Vec::from_iter(0..count as u8));
            }
        }
    }

    #[test]
    fn a_failed_write_stops_the_helper() {
        let error = write(&mut [0_u8; 5].as_mut_slice(), usize::MAX, true).unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::WriteZero);
    }
}
