//! Writing files so that a crash leaves the old one whole.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use tempfile::NamedTempFile;

use crate::text::{Message, msg};

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Where the drafts are, for a process that must stop without unwinding.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// A file that takes the place of its target only when it is complete. Dropped, it vanishes.
pub struct Draft {
    pub file: NamedTempFile,
    target: PathBuf,
}

impl Draft {
    pub fn beside(target: &Path) -> Result<Self, Message> {
        let failed = |error: std::io::Error| msg!("cannot-write", file = target, cause = error.kind().to_string());
        // Through a symbolic link, replace the file and keep the link.
        let target = fs::canonicalize(target).or_else(|_| std::path::absolute(target)).map_err(failed)?;
        let existing = fs::metadata(&target).ok();
        if existing.as_ref().is_some_and(|old| !old.is_file() || old.permissions().readonly()) {
            return Err(msg!("not-replaceable", file = target.as_path()));
        }
        if !folder_of(&target).is_dir() {
            return Err(msg!("no-folder", folder = folder_of(&target)));
        }
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let mut unfinished = UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner);
        let file = builder.prefix(".oneframe-").suffix(".part").tempfile_in(folder_of(&target)).map_err(failed)?;
        unfinished.retain(|path| path.exists());
        unfinished.push(file.path().to_owned());
        if let Some(old) = existing {
            file.as_file().set_permissions(old.permissions()).map_err(failed)?;
        }
        Ok(Self { file, target })
    }

    /// Removes every draft, and ends the process with a failing status.
    pub fn abandon_all() -> ! {
        let unfinished = UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner);
        for path in unfinished.iter() {
            _ = fs::remove_file(path);
        }
        std::process::exit(1)
    }

    pub fn failed(&self, error: std::io::Error) -> Message {
        msg!("cannot-write", file = self.target.as_path(), cause = error)
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<(), Message> {
        self.file.as_file().write_all(bytes).map_err(|error| self.failed(error))
    }

    pub fn commit(self) -> Result<(), Message> {
        self.file.as_file().sync_all().map_err(|error| self.failed(error))?;
        let target = self.target.as_path();
        self.file.persist(target).map(drop).map_err(|error| msg!("cannot-write", file = target, cause = error.error))
    }
}

pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Message> {
    let mut draft = Draft::beside(path)?;
    draft.write(bytes)?;
    draft.commit()
}
