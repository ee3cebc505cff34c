//! The temporary folder in which one submission is built and run, apart from all other files.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::Result;

use crate::support::cleanup::Cleanup;
use crate::tools::runner::{Limits, Program};

/// The room is removed when this is dropped, and on Ctrl-C.
pub(super) struct Room {
    pub(super) path: PathBuf,
    /// The folder around the room. It catches a program's `../output.txt`, and the temporary files of a
    /// compiler that is killed.
    outer: PathBuf,
    _remover: Cleanup,
}

impl Room {
    pub(super) fn new() -> io::Result<Self> {
        let mut remover = Cleanup::new();
        let outer = remover.add(|| {
            let folder = tempfile::TempDir::with_prefix("gridpuzzles-")?.keep();
            Ok((folder.clone(), move || remove(&folder)))
        })?;
        // Other users of this machine have no business reading a student's work.
        reset_permissions(&outer)?;
        let path = outer.join("room");
        fs::create_dir(&path)?;
        Ok(Self {
            path,
            outer,
            _remover: remover,
        })
    }

    /// Prepares `command` to run in the room.
    pub(super) fn program(&self, command: &[OsString], limits: Limits) -> Result<Program> {
        let mut program = Program::new(command, limits)?;
        program.folder = Some(self.path.clone());
        let temporary = ["TMPDIR", "TMP", "TEMP"].map(|name| (name, self.outer.clone().into()));
        program.variables.extend(temporary);
        // In this locale, compilers speak English, and Java can save a class with an accent in its name.
        program.variables.push(("LC_ALL", "C.UTF-8".into()));
        Ok(program)
    }
}

fn remove(folder: &Path) {
    _ = reset_permissions(folder);
    _ = fs::remove_dir_all(folder);
}

/// Gives this user, and no other, all rights to `folder` and the folders below it. A program may have
/// made one that cannot be emptied, as Python's `os.makedirs("out", 755)` does.
fn reset_permissions(folder: &Path) -> io::Result<()> {
    #[cfg(unix)]
    fs::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            reset_permissions(&entry.path())?;
        }
    }
    Ok(())
}
