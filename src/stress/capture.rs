//! Drains a child's pipe on a thread of its own, so that the child never waits to write.

use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

/// Which bytes are kept.
#[derive(Clone, Copy)]
pub(super) enum Keep {
    /// Until there are more than this many.
    First(usize),
    Last(usize),
}

pub(super) struct Capture {
    kept: Arc<Mutex<Vec<u8>>>,
    /// Never receives anything: it disconnects when the pipe has ended.
    ended: Receiver<()>,
}

impl Capture {
    pub(super) fn start(mut pipe: impl Read + Send + 'static, keep: Keep) -> io::Result<Self> {
        let kept = Arc::<Mutex<Vec<u8>>>::default();
        let (alive, ended) = mpsc::channel();
        let shared = Arc::clone(&kept);
        thread::Builder::new().spawn(move || {
            let _alive = alive;
            let mut buffer = vec![0; 64 << 10];
            loop {
                let piece = match pipe.read(&mut buffer) {
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                    Ok(0) | Err(_) => return,
                    Ok(count) => &buffer[..count],
                };
                let mut kept = lock(&shared);
                match keep {
                    Keep::First(most) if kept.len() > most => {}
                    Keep::First(_) => kept.extend_from_slice(piece),
                    Keep::Last(most) => {
                        kept.extend_from_slice(piece);
                        let excess = kept.len().saturating_sub(most);
                        kept.drain(..excess);
                    }
                }
            }
        })?;
        Ok(Self { kept, ended })
    }

    pub(super) fn len(&self) -> usize {
        lock(&self.kept).len()
    }

    /// Waits for the end of the pipe, but not for a process that escaped and holds it open.
    pub(super) fn finish(self) -> Vec<u8> {
        _ = self.ended.recv_timeout(Duration::from_secs(1));
        std::mem::take(&mut lock(&self.kept))
    }
}

fn lock(bytes: &Mutex<Vec<u8>>) -> MutexGuard<'_, Vec<u8>> {
    bytes.lock().unwrap_or_else(PoisonError::into_inner)
}
