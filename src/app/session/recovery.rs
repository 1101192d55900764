//! A copy of unsaved work and of the last recording, kept so that they can be offered back after a
//! crash.
//!
//! Each window holds a lock on a file of its own. The system frees the lock when the process dies,
//! however it dies, so a copy whose lock is free has been orphaned.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use super::opening::{Opening, Recovered};
use super::state::Session;
use crate::scene::file::{self, LoadedDocument};
use crate::scene::{builtin, limits, write};
use crate::text::{Message, msg};

/// The first line of a copy names the file that the work belongs to.
const ORIGIN: &str = "# Unsaved work on: ";

/// The second has the fingerprint of that file's text, as the work knew it.
const BASE: &str = "# Built on: ";
/// Captions can be typed past the limit on a file's size, and must come back all the same.
const MOST_BYTES: u64 = 4 * limits::SCENE_BYTES;

pub struct RecoveryFile {
    copy: PathBuf,
    lock: File,
}

impl RecoveryFile {
    pub fn new(home: &Path) -> Option<Self> {
        let folder = home.join("recovery");
        fs::create_dir_all(&folder).ok()?;
        let (lock, path) = tempfile::Builder::new()
            .prefix("work-")
            .suffix(".lock")
            .tempfile_in(folder)
            .ok()?
            .keep()
            .ok()?;
        lock.lock().ok()?;
        Some(Self { copy: path.with_extension("toml"), lock })
    }

    /// Takes over the copy that a dead window left, if there is one.
    pub fn orphan(home: &Path) -> Option<Self> {
        let locks = fs::read_dir(home.join("recovery")).ok()?.flatten().map(|entry| entry.path());
        let mut free = locks
            .filter(|path| path.extension().is_some_and(|extension| extension == "lock"))
            .filter_map(|path| {
                let lock = File::options().write(true).open(&path).ok()?;
                lock.try_lock().ok().map(|()| Self { copy: path.with_extension("toml"), lock })
            });
        free.find(|recovery| recovery.has_work() || recovery.recording().exists())
    }

    pub fn has_work(&self) -> bool {
        self.copy.exists()
    }

    /// Where this window's recording is written.
    pub fn recording(&self) -> PathBuf {
        self.copy.with_extension("take")
    }

    pub fn keep(&self, session: &Session) -> Result<(), Message> {
        if !session.is_dirty() {
            _ = fs::remove_file(&self.copy);
            return Ok(());
        }
        let path = session.file.path.as_ref().map(|path| path.to_string_lossy());
        let origin = serde_json::json!(path.as_deref().or(session.file.builtin));
        let document = write::with_absolute_paths(&session.document);
        let base = serde_json::json!(session.disk.base);
        file::write_atomically(
            &self.copy,
            format!("{ORIGIN}{origin}\n{BASE}{base}\n{}", write::fresh(&document)).as_bytes(),
        )
    }

    /// The value on one of the copy's first lines.
    fn header<T: serde::de::DeserializeOwned>(&self, label: &str) -> Option<T> {
        let mut lines =
            BufReader::new(File::open(&self.copy).ok()?).lines().take(2).map_while(Result::ok);
        lines.find_map(|line| serde_json::from_str(line.strip_prefix(label)?).ok())
    }

    /// Says what was left, and when.
    pub fn offer(&self) -> Message {
        let what = match self.header::<String>(ORIGIN) {
            Some(name) => msg!("left-work-on", name = name),
            None => msg!(if self.has_work() { "left-new-scene" } else { "left-recording" }),
        };
        let what = if self.has_work() && self.recording().exists() {
            msg!("left-both", work = what)
        } else {
            what
        };
        let age = |path: &Path| fs::metadata(path).ok()?.modified().ok()?.elapsed().ok();
        let minutes =
            (age(&self.copy).or_else(|| age(&self.recording())).unwrap_or_default().as_secs() / 60)
                as usize;
        let when = match minutes {
            0..120 => msg!("minutes-ago", count = minutes),
            120..2_880 => msg!("hours-ago", count = minutes / 60),
            _ => msg!("days-ago", count = minutes / 1_440),
        };
        msg!("recover-offer", what = what, when = when)
    }

    pub fn recover(&self) -> Result<Opening, Message> {
        let copy = file::load_up_to(&self.copy, MOST_BYTES)
            .map_err(|cause| msg!("cannot-recover", cause = cause))?;
        let file = self.header::<String>(ORIGIN).map_or(LoadedDocument::default(), |name| {
            match builtin::find(&name) {
                Some(builtin) => builtin.open().unwrap_or_default(),
                None => file::load(Path::new(&name)).unwrap_or(LoadedDocument {
                    path: Some(name.into()),
                    ..LoadedDocument::default()
                }),
            }
        });
        Ok(Opening::Recovered(Box::new(Recovered {
            file,
            document: copy.document,
            base: self.header(BASE),
        })))
    }

    pub fn discard(&self) {
        _ = fs::remove_file(&self.copy);
        _ = fs::remove_file(self.recording());
    }
}

impl Drop for RecoveryFile {
    fn drop(&mut self) {
        // Closing is not enough: a program that is just being started has a copy of every open
        // file.
        _ = self.lock.unlock();
        if !self.has_work() && !self.recording().exists() {
            _ = fs::remove_file(self.copy.with_extension("lock"));
        }
    }
}
