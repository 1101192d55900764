//! A copy of unsaved work and of the last recording, kept so that they can be offered back after a
//! crash.
//!
//! Each window holds a lock on a file of its own. The system frees the lock when the process dies,
//! however it dies, so a copy whose lock is free has been orphaned.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use super::open_file::OpenFile;
use super::opening::{Opening, Recovered};
use crate::platform::files::{self, File, FileLock};
use crate::scene::file::{self, LoadedDocument};
use crate::scene::{builtin, limits, write};
use crate::text::{Message, msg};

/// The first line of a copy names the file that the work belongs to.
const ORIGIN: &str = "# Unsaved work on: ";

/// The second line has the fingerprint of that file's text, as the work knew it.
const BASE: &str = "# Built on: ";
/// Captions can be typed past the limit on a file's size, and must come back all the same.
const MAX_BYTES: u64 = 4 * limits::SCENE_BYTES;

pub struct RecoveryFile {
    /// Where the unsaved document is written.
    copy: PathBuf,
    lock: FileLock,
}

impl RecoveryFile {
    pub fn new(home: &Path) -> Option<Self> {
        let folder = home.join("recovery");
        files::create_dir_all(&folder).ok()?;
        let (lock, path) = FileLock::on_new_file(&folder, "work-", ".lock")?;
        Some(Self { copy: path.with_extension("toml"), lock })
    }

    /// Takes over the copy that a dead window left, if there is one.
    pub fn orphan(home: &Path) -> Option<Self> {
        for path in files::list(&home.join("recovery")) {
            if path.extension().is_some_and(|extension| extension == "lock")
                && let Some(lock) = FileLock::try_take(&path)
            {
                let recovery = Self { copy: path.with_extension("toml"), lock };
                if recovery.has_work() || recovery.has_recording() {
                    return Some(recovery);
                }
            }
        }
        None
    }

    pub fn has_work(&self) -> bool {
        files::exists(&self.copy)
    }

    fn has_recording(&self) -> bool {
        files::exists(&self.recording())
    }

    /// Where this window's recording is written.
    pub fn recording(&self) -> PathBuf {
        self.copy.with_extension("take")
    }

    /// Writes the copy or, if there is no unsaved work, removes it.
    pub fn keep(&self, open: &OpenFile) -> Result<(), Message> {
        if !open.is_dirty() {
            _ = files::remove_file(&self.copy);
            return Ok(());
        }
        let path = open.saved.path.as_ref().map(|path| path.to_string_lossy());
        let origin = serde_json::json!(path.as_deref().or(open.saved.builtin));
        let document = write::with_absolute_paths(&open.document);
        let base = serde_json::json!(open.base);
        let text = format!("{ORIGIN}{origin}\n{BASE}{base}\n{}", write::fresh(&document));
        file::write_atomically(&self.copy, text.as_bytes())
    }

    /// The value on one of the copy's first lines.
    fn header<T: serde::de::DeserializeOwned>(&self, label: &str) -> Option<T> {
        let mut lines =
            BufReader::new(File::open(&self.copy).ok()?).lines().take(2).map_while(Result::ok);
        lines.find_map(|line| serde_json::from_str(line.strip_prefix(label)?).ok())
    }

    /// Says what was left, and when.
    pub fn offer(&self) -> Message {
        let mut what = match self.header::<String>(ORIGIN) {
            Some(name) => msg!("left-work-on", name = name),
            None if self.has_work() => msg!("left-new-scene"),
            None => msg!("left-recording"),
        };
        if self.has_work() && self.has_recording() {
            what = msg!("left-both", work = what);
        }
        let age_of = |path: &Path| files::modified(path)?.elapsed().ok();
        let age = age_of(&self.copy).or_else(|| age_of(&self.recording())).unwrap_or_default();
        let minutes = (age.as_secs() / 60) as usize;
        let when = match minutes {
            0..120 => msg!("minutes-ago", count = minutes),
            120..2_880 => msg!("hours-ago", count = minutes / 60),
            _ => msg!("days-ago", count = minutes / 1_440),
        };
        msg!("recover-offer", what = what, when = when)
    }

    /// Reads the copy, and the file that it belongs to.
    pub fn recover(&self) -> Result<Opening, Message> {
        let copy = file::load_up_to(&self.copy, MAX_BYTES)
            .map_err(|cause| msg!("cannot-recover", cause = cause))?;
        let file = match self.header::<String>(ORIGIN) {
            Some(name) => open_origin(name),
            None => LoadedDocument::default(),
        };
        let recovered = Recovered { file, document: copy.document, base: self.header(BASE) };
        Ok(Opening::Recovered(Box::new(recovered)))
    }

    pub fn discard(&self) {
        _ = files::remove_file(&self.copy);
        _ = files::remove_file(self.recording());
    }
}

/// The built-in or the file that some work belongs to. A file that cannot be read counts as empty.
fn open_origin(name: String) -> LoadedDocument {
    if let Some(builtin) = builtin::find(&name) {
        return builtin.open().unwrap_or_default();
    }
    file::load(Path::new(&name))
        .unwrap_or(LoadedDocument { path: Some(name.into()), ..LoadedDocument::default() })
}

impl Drop for RecoveryFile {
    fn drop(&mut self) {
        self.lock.release();
        if !self.has_work() && !self.has_recording() {
            _ = files::remove_file(self.copy.with_extension("lock"));
        }
    }
}
