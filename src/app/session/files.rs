//! New, open, save and reload.

use std::path::Path;

use super::disk::{Disk, fingerprint};
use super::edits;
use super::opening::Opening;
use super::state::Session;
use crate::scene::file::{self, LoadedDocument};
use crate::scene::{Camera, Document, LessonStep, Scene, View, read};
use crate::text::{Language, msg};

impl Session {
    pub(super) fn open(&mut self, opening: Opening) {
        match opening.source() {
            Ok(source) => {
                let rig = std::mem::take(&mut self.rig);
                let eye = self.view_state.eye;
                let revision = self.revision + 1;
                *self = Self {
                    rig,
                    revision,
                    ..Self::resumed(source, std::mem::take(&mut self.attempts))
                };
                self.view_state.eye = eye;
                if let Opening::Recovered(recovered) = opening {
                    self.history.record(self.state(), None);
                    self.document = recovered.document;
                    self.disk.has_changed =
                        self.file.path.is_some() && self.disk.base != recovered.base;
                    self.disk.base = recovered.base;
                }
                self.enter(0);
            }
            Err(error) => self.report(Err(error)),
        }
    }

    /// The file's name without its extension, or the built-in's.
    pub fn name(&self) -> String {
        let stem = self
            .file
            .path
            .as_ref()
            .and_then(|path| path.file_stem())
            .map(|stem| stem.to_string_lossy().into_owned());
        stem.unwrap_or(self.file.builtin.unwrap_or("scene").to_owned())
    }

    /// The title to show, with a star for unsaved work.
    pub fn heading(&self, language: Language) -> String {
        let title =
            Some(self.document.title.get(language).to_owned()).filter(|title| !title.is_empty());
        let file = self
            .file
            .path
            .as_ref()
            .and_then(|path| path.file_name())
            .map(|name| name.to_string_lossy().into_owned());
        let parts: Vec<String> = title.into_iter().chain(file).collect();
        format!(
            "{}{}",
            if self.is_dirty() { "* " } else { "" },
            if parts.is_empty() { language.say("untitled") } else { parts.join(" – ") }
        )
    }

    /// The document with what is on show: a scene's view, or the changes to a lesson's current
    /// step.
    pub fn as_shown(&self, camera: Camera) -> Document {
        let mut document = self.document.clone();
        match self.step.map(|index| &mut document.steps[index]) {
            Some(step) if self.is_on_solution => step.solution = Some(self.own_scene()),
            Some(step) => {
                edits::follow_names(&mut step.view, &step.scene, &self.own_scene());
                step.scene = self.own_scene();
            }
            None if let Some((_, view)) = &self.behind_case => {
                document.view = View { stage: None, ..view.clone() }
            }
            None => document.view = View { stage: None, camera, ..self.view_state.view.clone() },
        }
        document
    }

    pub(super) fn save(&mut self, path: &Path, camera: Camera) {
        // A learner's answer must not become the step's start. Only the editor changes a step that
        // is to be solved.
        let is_an_answer =
            !self.is_authoring && self.current_step().is_some_and(LessonStep::is_to_be_solved);
        let document = if is_an_answer { self.document.clone() } else { self.as_shown(camera) };
        let folder = file::folder_of(path);
        let text = self.disk.text(&document, &self.file, folder);
        // A file that would not open again must never replace one that does.
        let saved =
            read::document(&text, &path.display().to_string(), folder).and_then(|document| {
                if text.len() as u64 > crate::scene::limits::SCENE_BYTES {
                    return Err(msg!(
                        "file-too-large",
                        file = path,
                        limit = (crate::scene::limits::SCENE_BYTES >> 20) as usize
                    ));
                }
                // Any other file was chosen in the picker, which asked before replacing it.
                let is_open = std::path::absolute(path).ok() == self.file.path;
                let backup = if is_open { self.disk.back_up(path)? } else { None };
                file::write_atomically(path, text.as_bytes()).map(|()| (document, backup))
            });
        let report = saved.map(|(document, backup)| {
            if self.behind_case.is_none() && !is_an_answer {
                let step = self.step.map(|index| &document.steps[index]);
                let solution =
                    step.and_then(|step| step.solution.as_ref()).filter(|_| self.is_on_solution);
                self.view_state.scene =
                    solution.or(step.map(|step| &step.scene)).unwrap_or(&document.scene).clone();
            }
            self.document = document.clone();
            self.unedited = None;
            self.disk.base = Some(fingerprint(&text));
            self.disk.has_changed = false;
            self.file = LoadedDocument {
                document,
                text,
                path: std::path::absolute(path).ok(),
                builtin: None,
            };
            self.revision += 1;
            if is_an_answer && self.attempt().is_none() {
                // Saved under a new name, a built-in lesson has exercises of its own.
                self.keep_attempt(&Scene::default());
            }
            backup.map_or(msg!("saved", file = path), |backup| {
                msg!("saved-with-backup", file = path, backup = backup.as_path())
            })
        });
        self.report(report);
    }

    /// Takes in a file that has changed on disk. Over unsaved work it does so only if told to, and
    /// Undo brings that back.
    pub(super) fn reload(&mut self, over_unsaved_work: bool) {
        let Some(path) = self.file.path.clone() else { return };
        let source = match file::load(&path) {
            Ok(source) => source,
            Err(error) => return self.report(Err(error)),
        };
        self.notice.take_if(|notice| notice.is_error);
        if source.document == self.file.document && !over_unsaved_work {
            let is_built_on_it = self.disk.base == Some(fingerprint(&self.file.text));
            if is_built_on_it && source.text != self.file.text {
                self.disk = Disk::new(&source);
                self.revision += 1;
            }
            return self.file = source;
        }
        if self.is_dirty() && !over_unsaved_work && source.document != self.document {
            return self.disk.has_changed = true;
        }
        self.leave_case();
        let key = if self.is_dirty() { "reloaded-over-edits" } else { "reloaded" };
        self.disk = Disk::new(&source);
        let view_of = |document: &Document| {
            self.step
                .and_then(|index| document.steps.get(index))
                .map_or(&document.view, |step| &step.view)
                .clone()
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
            self.is_on_solution = false;
            self.show_scene(
                self.current_step().map_or(&self.document.scene, |step| &step.scene).clone(),
            );
            self.resume_attempt();
            self.refresh_caption();
        } else {
            self.enter(self.step.unwrap_or(0));
        }
        self.report(Ok(msg!(key, file = path.as_path())));
    }
}
