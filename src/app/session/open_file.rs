//! The open document and its file. A save replaces only text that the work was built on: any other
//! text that it finds on disk is backed up first.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::platform::files;
use crate::scene::{Document, LoadedDocument, Scene, file, limits, merge, read, write};
use crate::text::{Language, Message, msg, shown};

pub struct OpenFile {
    /// The document with the user's changes.
    pub document: Document,
    /// The file as it was last read or written.
    pub saved: LoadedDocument,
    /// Counts the changes to the document.
    pub revision: u64,
    /// The file has changed on disk while there was unsaved work, and the user has yet to choose
    /// between the two.
    pub has_conflict: bool,
    /// The fingerprint of the text that the document builds on.
    pub(super) base: Option<u64>,
    /// The last text that came from outside, which still has the comments of bodies that have been
    /// deleted since.
    handwritten: LoadedDocument,
}

impl OpenFile {
    pub(super) fn new(source: LoadedDocument) -> Self {
        Self {
            document: source.document.clone(),
            revision: 0,
            has_conflict: false,
            base: Some(fingerprint(&source.text)),
            handwritten: source.clone(),
            saved: source,
        }
    }

    /// Whether there is unsaved work.
    pub fn is_dirty(&self) -> bool {
        self.document != self.saved.document
    }

    /// The file's name without its extension, or the built-in's name.
    pub fn name(&self) -> String {
        match self.saved.path.as_deref().and_then(Path::file_stem) {
            Some(stem) => stem.to_string_lossy().into_owned(),
            None => self.saved.builtin.unwrap_or("scene").to_owned(),
        }
    }

    /// The title to show, with a star for unsaved work.
    pub fn heading(&self, language: Language) -> String {
        let mut parts = Vec::new();
        let title = self.document.title.get(language);
        if !title.is_empty() {
            parts.push(title.to_owned());
        }
        if let Some(name) = self.saved.path.as_deref().and_then(Path::file_name) {
            parts.push(name.to_string_lossy().into_owned());
        }
        if parts.is_empty() {
            parts.push(language.say("untitled"));
        }
        let star = if self.is_dirty() { "* " } else { "" };
        format!("{star}{}", parts.join(" – "))
    }

    /// Takes back work that a crash left unsaved. `base` is the fingerprint of the text that the
    /// work was built on.
    pub(super) fn recover(&mut self, document: Document, base: Option<u64>) {
        self.document = document;
        self.has_conflict = self.saved.path.is_some() && self.base != base;
        self.base = base;
    }

    /// Gives up the document for a newer version of the file.
    pub(super) fn replace(&mut self, source: LoadedDocument) {
        *self = Self { revision: self.revision + 1, ..Self::new(source) };
    }

    /// Takes in a version of the file that differs at most in its comments and layout. Unsaved work
    /// stays.
    pub(super) fn update_text(&mut self, source: LoadedDocument) {
        let is_built_on_saved = self.base == Some(fingerprint(&self.saved.text));
        if is_built_on_saved && source.text != self.saved.text {
            self.base = Some(fingerprint(&source.text));
            self.has_conflict = false;
            self.handwritten = source.clone();
            self.revision += 1;
        }
        self.saved = source;
    }

    /// Every scene in every version of the document that is kept here.
    pub(super) fn all_scenes_mut(&mut self) -> impl Iterator<Item = &mut Arc<Scene>> {
        [&mut self.document, &mut self.saved.document, &mut self.handwritten.document]
            .into_iter()
            .flat_map(|document| document.scenes_mut())
    }

    /// Writes `document` to `path`, which becomes the open file. Returns where the old file was
    /// backed up, if it had to be.
    pub(super) fn save(
        &mut self,
        document: &Document,
        path: &Path,
    ) -> Result<Option<PathBuf>, Message> {
        let folder = file::folder_of(path);
        let text = self.text_to_save(document, folder);
        // A file that would not open again must never replace one that does.
        let document = read::document(&text, &shown(path), folder)?;
        if text.len() as u64 > limits::SCENE_BYTES {
            let megabytes = (limits::SCENE_BYTES >> 20) as usize;
            return Err(msg!("file-too-large", file = path, limit = megabytes));
        }
        // Any other file was chosen in the picker, which asked before replacing it.
        let absolute = files::absolute(path).ok();
        let backup = if absolute == self.saved.path { self.back_up(path)? } else { None };
        file::write_atomically(path, text.as_bytes())?;

        self.document = document.clone();
        self.base = Some(fingerprint(&text));
        self.has_conflict = false;
        self.saved = LoadedDocument { document, text, path: absolute, builtin: None };
        self.revision += 1;
        Ok(backup)
    }

    /// The handwritten text or the last saved one, brought up to date, whichever keeps more
    /// comments.
    fn text_to_save(&self, document: &Document, folder: &Path) -> String {
        let from_saved = write::text(document, &self.saved, folder);
        let comments = |text: &str| merge::comments_of(text).len();
        if self.handwritten.text != self.saved.text
            && let Some(from_handwritten) = write::in_place(document, &self.handwritten, folder)
            && comments(&from_handwritten) >= comments(&from_saved)
        {
            return from_handwritten;
        }
        from_saved
    }

    /// Copies the file aside if it holds anything but the text that the work was built on.
    fn back_up(&self, path: &Path) -> Result<Option<PathBuf>, Message> {
        let bytes = file::read_bytes(path, limits::SCENE_BYTES).ok();
        let text = bytes.and_then(|bytes| file::decode(&bytes).ok());
        let is_base = text.is_some_and(|text| Some(fingerprint(&text)) == self.base);
        if is_base || !files::exists(path) {
            return Ok(None);
        }
        let mut names = (1..).map(|number: u32| path.with_added_extension(format!("{number}.bak")));
        let backup = names.find(|name| !files::exists(name)).unwrap_or_default();
        file::copy_atomically(path, &backup)?;
        Ok(Some(backup))
    }
}

/// A hash of a file's text. Another version of Rust may give another hash, which only costs a
/// needless backup.
fn fingerprint(text: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    hasher.finish()
}
