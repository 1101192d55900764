//! What is known of the file on disk, so that a save replaces only text that the work was built on.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use crate::scene::file::{self, LoadedDocument};
use crate::scene::{Document, limits, merge, write};
use crate::text::Message;

pub struct Disk {
    /// The fingerprint of the text that the document builds on.
    pub base: Option<u64>,
    /// The file has changed while there was unsaved work, and the user has yet to choose between
    /// them.
    pub has_changed: bool,
    /// The last text that came from outside. It still has the comments of bodies that have been
    /// deleted since.
    pub(super) handwritten: LoadedDocument,
}

/// Another version of Rust may give another, which only costs a needless backup.
pub fn fingerprint(text: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    hasher.finish()
}

impl Disk {
    pub fn new(source: &LoadedDocument) -> Self {
        Self {
            base: Some(fingerprint(&source.text)),
            has_changed: false,
            handwritten: source.clone(),
        }
    }

    /// The text to save: the handwritten one or the latest one, brought up to date, whichever keeps
    /// more comments.
    pub fn text(&self, document: &Document, latest: &LoadedDocument, folder: &Path) -> String {
        let text = write::text(document, latest, folder);
        let comments = |text: &str| merge::comments_of(text).len();
        let older = (self.handwritten.text != latest.text)
            .then(|| write::in_place(document, &self.handwritten, folder));
        older.flatten().filter(|older| comments(older) >= comments(&text)).unwrap_or(text)
    }

    /// Copies the file aside if it holds anything but the text that the work was built on.
    pub fn back_up(&self, path: &Path) -> Result<Option<PathBuf>, Message> {
        let text = file::read_bytes(path, limits::SCENE_BYTES)
            .ok()
            .and_then(|bytes| file::decode(&bytes).ok());
        if !path.exists() || text.is_some_and(|text| Some(fingerprint(&text)) == self.base) {
            return Ok(None);
        }
        let mut names = (1..).map(|number: u32| path.with_added_extension(format!("{number}.bak")));
        let backup = names.find(|name| !name.exists()).unwrap_or_default();
        file::copy_atomically(path, &backup).map(|()| Some(backup))
    }
}
