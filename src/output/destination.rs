//! Where a result goes: to the end of an open stream, or to a file that only a whole result replaces.

use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, ErrorKind::NotFound, IsTerminal, Write};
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
            #[cfg(unix)]
            (_, target) if is_descriptor(&target) => fill(&mut join_stream(&target)?),
            (Ok(old), target) if old.is_file() => {
                // Renaming over the file would get around a write protection, so test for one.
                File::options().write(true).open(path)?;
                replace(&target, Some(old.permissions()), fill)
            }
            (Err(error), target) if error.kind() == NotFound => replace(&target, None, fill),
            // A FIFO or a device must stay what it is.
            _ => fill(&mut File::create(path)?),
        },
    };
    written.or_else(forgive_closed_pipe)
}

/// Whether `path` is a name like `/dev/stdout` or `/dev/fd/3`, or a link to one.
pub(crate) fn is_open_stream(path: &Path) -> bool {
    is_descriptor(&link_target(path))
}

fn is_descriptor(path: &Path) -> bool {
    real_folder(path).is_some_and(|real| real.starts_with("/proc") || real.starts_with("/dev/fd"))
}

fn real_folder(path: &Path) -> Option<PathBuf> {
    path.parent()?.canonicalize().ok()
}

/// Where `path` leads once its symlinks are followed, even if no file is there yet. A descriptor such as
/// `/proc/self/fd/1` is not followed, because it stands for an open stream and not for a place.
fn link_target(path: &Path) -> PathBuf {
    /// Linux treats a longer chain of links as a loop.
    const MOST_LINKS: usize = 40;
    let mut path = Path::new(".").join(path);
    for _ in 0..MOST_LINKS {
        match path.read_link() {
            Ok(target) if !is_descriptor(&path) => path = path.with_file_name(target),
            _ => break,
        }
    }
    path
}

/// Opens the stream for adding to its end. An inherited descriptor is duplicated, because reopening its
/// name would give a separate offset, and the shell's next write would overwrite our output.
#[cfg(unix)]
fn join_stream(descriptor: &Path) -> io::Result<File> {
    use rustix::io::{Errno, FdFlags, fcntl_getfd};
    use std::io::{Seek, SeekFrom};

    let Some(number) = number_in_this_process(descriptor) else {
        // Another process's descriptor can only be reopened. For a closed one, this gives the error.
        return File::options().append(true).open(descriptor);
    };
    // SAFETY: `number_in_this_process` gives only an open descriptor, and no thread closes one while we
    // write.
    let stream = unsafe { std::os::fd::BorrowedFd::borrow_raw(number) };
    // An inherited descriptor lacks this flag. One that has it was opened by us, and not by the user.
    if fcntl_getfd(stream)?.contains(FdFlags::CLOEXEC) {
        return Err(Errno::BADF.into());
    }
    let mut file = as_file(stream)?;
    // After `3<> log`, the offset is before the old text. On a pipe, the seek fails harmlessly.
    _ = file.seek(SeekFrom::End(0));
    Ok(file)
}

/// Gives 3 for `/dev/fd/3`, if that descriptor is open and belongs to this process.
#[cfg(unix)]
fn number_in_this_process(descriptor: &Path) -> Option<std::os::fd::RawFd> {
    let our_folder = Path::new("/dev/fd").canonicalize().ok()?;
    if real_folder(descriptor)? != our_folder || !descriptor.exists() {
        return None;
    }
    descriptor.file_name()?.to_str()?.parse().ok()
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
