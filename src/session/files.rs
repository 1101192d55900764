//! New, open, save and reload.

use std::path::{Path, PathBuf};

use super::edits;
use super::opening::Opening;
use super::state::Session;
use crate::scene::file::{self, Source};
use crate::scene::write::{self, Original};
use crate::scene::{Camera, Document, View, read};
use crate::text::{Language, Message, msg};

impl Session {
    pub(super) fn open(&mut self, opening: Opening) {
        match opening.source() {
            Ok(source) => {
                let (rig, eye, revision) = (std::mem::take(&mut self.rig), self.shot.eye, self.revision + 1);
                *self = Self { rig, revision, ..Self::new(source) };
                if let Opening::Recovered(both) = opening {
                    self.document = both.1;
                }
                self.shot.eye = eye;
                self.enter(0);
            }
            Err(error) => self.report(Err(error)),
        }
    }

    /// The file's name without its extension, or the built-in's.
    pub fn name(&self) -> String {
        let stem =
            self.file.path.as_ref().and_then(|path| path.file_stem()).map(|stem| stem.to_string_lossy().into_owned());
        stem.unwrap_or(self.file.builtin.unwrap_or("scene").to_owned())
    }

    /// The title to show, with a star for unsaved work.
    pub fn heading(&self, language: Language) -> String {
        let title = Some(self.document.title.get(language).to_owned()).filter(|title| !title.is_empty());
        let file =
            self.file.path.as_ref().and_then(|path| path.file_name()).map(|name| name.to_string_lossy().into_owned());
        let parts: Vec<String> = title.into_iter().chain(file).collect();
        format!(
            "{}{}",
            if self.is_dirty() { "* " } else { "" },
            if parts.is_empty() { language.say("untitled") } else { parts.join(" – ") }
        )
    }

    /// The document with what is on show: a scene's view, or the changes to a lesson's current step.
    pub fn as_shown(&self, camera: Camera) -> Document {
        let mut document = self.document.clone();
        match self.step.map(|index| &mut document.steps[index]) {
            Some(step) => {
                edits::follow_names(&mut step.view, &step.scene, &self.shot.scene);
                step.scene = self.shot.scene.clone();
            }
            None => document.view = View { stage: None, camera, ..self.shot.view.clone() },
        }
        document
    }

    pub(super) fn save(&mut self, path: &Path, camera: Camera) {
        let mut document = self.as_shown(camera);
        document.mend_captions();
        let folder = file::folder_of(path);
        let text = write::text(&document, &Original { text: &self.file.text, document: &self.file.document }, folder);
        // A file that would not open again must never replace one that does.
        let saved = read::document(&text, &path.display().to_string(), folder).and_then(|document| {
            if text.len() as u64 > crate::scene::limits::SCENE_BYTES {
                return Err(msg!(
                    "file-too-large",
                    file = path,
                    limit = (crate::scene::limits::SCENE_BYTES >> 20) as usize
                ));
            }
            let backup = self.back_up_unread_edits(path)?;
            file::write_atomically(path, text.as_bytes()).map(|()| (document, backup))
        });
        let report = saved.map(|(document, backup)| {
            self.shot.scene = self.step.map_or(&document.scene, |index| &document.steps[index].scene).clone();
            self.document = document.clone();
            self.unedited = None;
            self.file = Source { document, text, path: std::path::absolute(path).ok(), builtin: None };
            self.revision += 1;
            backup.map_or(msg!("saved", file = path), |backup| {
                msg!("saved-with-backup", file = path, backup = backup.as_path())
            })
        });
        self.report(report);
    }

    /// An editor may have changed the open file in a way that did not load. That text must outlive a save.
    fn back_up_unread_edits(&self, path: &Path) -> Result<Option<PathBuf>, Message> {
        let is_open = std::path::absolute(path).ok() == self.file.path;
        if !is_open || file::load(path).is_ok_and(|on_disk| on_disk.text == self.file.text) {
            return Ok(None);
        }
        let mut names = (1..).map(|number| path.with_added_extension(format!("{number}.bak")));
        let (Ok(bytes), Some(backup)) = (std::fs::read(path), names.find(|name| !name.exists())) else {
            return Ok(None);
        };
        file::write_atomically(&backup, &bytes).map(|()| Some(backup))
    }

    /// Takes in a file that has changed on disk. Undo brings back what was on show.
    pub(super) fn reload(&mut self) {
        let Some(path) = self.file.path.clone() else { return };
        let source = match file::load(&path) {
            Ok(source) => source,
            Err(error) => return self.report(Err(error)),
        };
        if source.document == self.file.document {
            self.notice.take_if(|notice| notice.is_error);
            return self.file = source;
        }
        let key = if self.is_dirty() { "reloaded-over-edits" } else { "reloaded" };
        let view_of = |document: &Document| {
            self.step.and_then(|index| document.steps.get(index)).map_or(&document.view, |step| &step.view).clone()
        };
        let is_same_view = view_of(&source.document) == view_of(&self.file.document);
        let was_lesson = self.document.is_lesson();
        self.history.record(self.state(), None);
        self.document = source.document.clone();
        self.file = source;
        self.unedited = None;
        self.revision += 1;
        if is_same_view
            && was_lesson == self.document.is_lesson()
            && self.step.is_none_or(|index| index < self.document.steps.len())
        {
            self.show_scene(self.current_step().map_or(&self.document.scene, |step| &step.scene).clone());
            self.refresh_caption();
        } else {
            self.enter(self.step.unwrap_or(0));
        }
        self.report(Ok(msg!(key, file = path.as_path())));
    }
}
