//! Drains a child's pipe on a thread of its own, so that the child never waits to write.

use std::io::{self, PipeWriter, Read};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::support::cleanup::lock;
use crate::support::memory::{OutOfMemory, append};
use crate::support::threads;

/// Which bytes are kept.
#[derive(Clone, Copy)]
pub(super) enum Keep {
    /// Until there are more than this many.
    First(usize),
    /// At least this many.
    Last(usize),
}

pub(super) struct Capture {
    kept: Arc<Mutex<Kept>>,
    /// Never receives anything: it disconnects when the pipe has ended.
    ended: Receiver<()>,
}

type Kept = Result<Vec<u8>, OutOfMemory>;

impl Capture {
    /// Also returns the child's end of the pipe.
    pub(super) fn start(keep: Keep) -> io::Result<(Self, PipeWriter)> {
        let (mut pipe, writer) = io::pipe()?;
        let kept = Arc::new(Mutex::new(Ok(Vec::new())));
        let (alive, ended) = mpsc::channel();
        let shared = Arc::clone(&kept);
        threads::builder()?.spawn(move || {
            let _alive = alive;
            let mut buffer = [0; 64 << 10];
            loop {
                let piece = match pipe.read(&mut buffer) {
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                    Ok(0) | Err(_) => return,
                    Ok(count) => &buffer[..count],
                };
                let mut kept = lock(&shared);
                if kept
                    .as_mut()
                    .is_ok_and(|kept| keep.add(kept, piece).is_err())
                {
                    *kept = Err(OutOfMemory);
                }
            }
        })?;
        Ok((Self { kept, ended }, writer))
    }

    pub(super) fn len(&self) -> io::Result<usize> {
        Ok(lock(&self.kept).as_ref().or(Err(OutOfMemory))?.len())
    }

    /// Waits for the end of the pipe, but not for a process that escaped and holds it open.
    pub(super) fn finish(self) -> Kept {
        _ = self.ended.recv_timeout(Duration::from_secs(1));
        std::mem::replace(&mut lock(&self.kept), Ok(Vec::new()))
    }
}

impl Keep {
    fn add(self, kept: &mut Vec<u8>, piece: &[u8]) -> Result<(), OutOfMemory> {
        match self {
            Self::First(most) if kept.len() > most => return Ok(()),
            Self::Last(least) if kept.len() > 2 * least => _ = kept.drain(..kept.len() - least),
            _ => {}
        }
        append(kept, piece)
    }
}
