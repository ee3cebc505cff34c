//! Where a result goes: standard output, or a file that is replaced only by a whole result.

use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

use crate::input::as_file;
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
    let written = match path.map(|path| (path, fs::symlink_metadata(path))) {
        // A console of Windows takes UTF-8 only through `Stdout`, which converts it.
        None if cfg!(windows) && io::stdout().is_terminal() => fill(&mut io::stdout()),
        // `Stdout` would search every buffer for its last line end, and split the write there.
        None => fill(&mut as_file(io::stdout())?),
        Some((path, Ok(old))) if old.is_file() => {
            // Renaming would get around a write protection.
            File::options().write(true).open(path)?;
            replace(path, Some(old.permissions()), fill)
        }
        Some((path, Err(error))) if error.kind() == io::ErrorKind::NotFound => {
            replace(path, None, fill)
        }
        Some((path, _)) => fill(&mut File::create(path)?),
    };
    written.or_else(forgive_closed_pipe)
}

/// A reader that closes its pipe early has all it wants.
pub(crate) fn forgive_closed_pipe(error: io::Error) -> io::Result<()> {
    if error.kind() == io::ErrorKind::BrokenPipe {
        Ok(())
    } else {
        Err(error)
    }
}

fn replace(
    path: &Path,
    permissions: Option<Permissions>,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    let mut cleanup = Cleanup::new();
    // A plain new file has the usual permissions, and errors that do not name the temporary file.
    let draft = tempfile::Builder::new()
        .prefix(".gridpuzzles-")
        .make_in(folder, |draft| cleanup.create_file(draft))?;
    if let Some(permissions) = permissions {
        // Some file systems have none to set.
        _ = draft.as_file().set_permissions(permissions);
    }
    fill(&mut draft.as_file())?;
    draft.persist(path)?;
    cleanup.cancel();
    Ok(())
}

/// Whether writing to `output` would replace `input`, which is standard input if it has no path.
pub(crate) fn is_same_file(input: Option<&Path>, output: &Path) -> bool {
    let Ok(old) = fs::metadata(output) else {
        let absolute = |path| std::path::absolute(path).ok();
        return input.is_some_and(|input| absolute(input) == absolute(output));
    };
    #[cfg(unix)]
    let is_same = {
        use std::os::unix::fs::MetadataExt;
        let input = input.map_or_else(|| as_file(io::stdin())?.metadata(), fs::metadata);
        input.is_ok_and(|input| (input.dev(), input.ino()) == (old.dev(), old.ino()))
    };
    #[cfg(not(unix))]
    let is_same =
        input.is_some_and(|input| input.canonicalize().ok() == output.canonicalize().ok());
    old.is_file() && is_same
}
