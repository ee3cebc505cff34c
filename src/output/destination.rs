//! Where a result goes: standard output, or a file that is replaced only by a whole result.

use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use crate::input::source::as_file;
use crate::support::cleanup::Cleanup;

/// Lets `content` write to `path`, or else to standard output.
pub(crate) fn write_to(
    path: Option<&Path>,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let fill = |file: &mut dyn Write| {
        let mut out = BufWriter::with_capacity(64 << 10, file);
        content(&mut out)?;
        out.flush()
    };
    let written = match path {
        // A Windows console takes UTF-8 only through `Stdout`, which converts it.
        None if cfg!(windows) && io::stdout().is_terminal() => fill(&mut io::stdout()),
        // `Stdout` would search every buffer for its last line end, and split the write there.
        None => fill(&mut as_file(io::stdout())?),
        Some(path) => match (fs::metadata(path), link_target(path)) {
            (Ok(old), Some(target)) if old.is_file() => {
                // Renaming over the file would get around a write protection, so test for one.
                File::options().write(true).open(path)?;
                replace(&target, Some(old.permissions()), fill)
            }
            (Err(error), Some(target)) if error.kind() == io::ErrorKind::NotFound => {
                replace(&target, None, fill)
            }
            // A FIFO, a device or an open file must stay what it is.
            _ => fill(&mut File::create(path)?),
        },
    };
    written.or_else(forgive_closed_pipe)
}

/// Where `path` leads once its symlinks are followed, even if no file is there yet. There is no such
/// place for a name like `/dev/stdout`, which stands for a file that is already open.
fn link_target(path: &Path) -> Option<PathBuf> {
    /// Linux takes a longer chain of links for a loop.
    const MOST_LINKS: usize = 40;
    let holds_open_files = |real: PathBuf| real.starts_with("/proc") || real.starts_with("/dev/fd");
    let mut path = Path::new(".").join(path);
    for _ in 0..=MOST_LINKS {
        let folder = path.parent()?;
        if folder.canonicalize().is_ok_and(holds_open_files) {
            return None;
        }
        match path.read_link() {
            Ok(target) => path = folder.join(target),
            Err(_) => return Some(path),
        }
    }
    None
}

/// A reader that closes its pipe early, as `head` does, has all that it wants.
pub(crate) fn forgive_closed_pipe(error: io::Error) -> io::Result<()> {
    if error.kind() == io::ErrorKind::BrokenPipe {
        Ok(())
    } else {
        Err(error)
    }
}

/// Fills a temporary file beside `path`, and then renames it to `path`.
fn replace(
    path: &Path,
    permissions: Option<Permissions>,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    let mut cleanup = Cleanup::new();
    // A file that tempfile created itself would be private, and its errors would name it.
    let temporary = tempfile::Builder::new()
        .prefix(".gridpuzzles-")
        .make_in(folder, |name| cleanup.create_file(name))?;
    if let Some(permissions) = permissions {
        // Some file systems have no permissions to set.
        _ = temporary.as_file().set_permissions(permissions);
    }
    fill(&mut temporary.as_file())?;
    temporary.persist(path)?;
    cleanup.cancel();
    Ok(())
}
