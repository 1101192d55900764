//! A copy of unsaved work, kept so that it can be offered back after a crash.
//!
//! Each window holds a lock on a file of its own. The system frees the lock when the process dies,
//! however it dies, so a copy whose lock is free has been orphaned.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::opening::Opening;
use super::state::Session;
use crate::scene::file::{self, Source};
use crate::scene::{builtin, write};
use crate::text::{Message, msg};

/// The first line of a copy names the file that the work belongs to.
const ORIGIN: &str = "# Unsaved work on: ";

pub struct RecoveryFile {
    copy: PathBuf,
    _lock: File,
}

impl RecoveryFile {
    pub fn new(home: &Path) -> Option<Self> {
        let folder = home.join("recovery");
        fs::create_dir_all(&folder).ok()?;
        let (lock, path) =
            tempfile::Builder::new().prefix("work-").suffix(".lock").tempfile_in(folder).ok()?.keep().ok()?;
        lock.lock().ok()?;
        Some(Self { copy: path.with_extension("toml"), _lock: lock })
    }

    /// Takes over the copy that a dead window left, if there is one.
    pub fn orphan(home: &Path) -> Option<Self> {
        let locks = fs::read_dir(home.join("recovery")).ok()?.flatten().map(|entry| entry.path());
        let mut free =
            locks.filter(|path| path.extension().is_some_and(|extension| extension == "lock")).filter_map(|path| {
                let lock = File::options().write(true).open(&path).ok()?;
                lock.try_lock().ok().map(|()| Self { copy: path.with_extension("toml"), _lock: lock })
            });
        free.find(|recovery| recovery.copy.exists())
    }

    pub fn keep(&self, session: &Session) -> Result<(), Message> {
        if !session.is_dirty() {
            self.discard();
            return Ok(());
        }
        let path = session.file.path.as_ref().map(|path| path.to_string_lossy());
        let origin = serde_json::json!(path.as_deref().or(session.file.builtin));
        let mut document = write::with_absolute_paths(&session.document);
        document.mend_captions();
        file::write_atomically(&self.copy, format!("{ORIGIN}{origin}\n{}", write::fresh(&document)).as_bytes())
    }

    pub fn recover(&self) -> Result<Opening, Message> {
        let copy = file::load(&self.copy).map_err(|cause| msg!("cannot-recover", cause = cause))?;
        let origin =
            copy.text.lines().next().and_then(|line| serde_json::from_str::<String>(line.strip_prefix(ORIGIN)?).ok());
        let base = origin.map_or(Source::default(), |name| match builtin::find(&name) {
            Some(builtin) => builtin.open().unwrap_or_default(),
            None => file::load(Path::new(&name)).unwrap_or(Source { path: Some(name.into()), ..Source::default() }),
        });
        Ok(Opening::Recovered(Box::new((base, copy.document))))
    }

    pub fn discard(&self) {
        _ = fs::remove_file(&self.copy);
    }
}

impl Drop for RecoveryFile {
    fn drop(&mut self) {
        if !self.copy.exists() {
            _ = fs::remove_file(self.copy.with_extension("lock"));
        }
    }
}
