//! What every control is given.

use std::ops::{Deref, DerefMut};
use std::path::PathBuf;

use super::messages::{Leave, Next, Request};
use super::picker::{Picker, Purpose};
use super::state::{Dialog, ExportForm, FilmStatus, Keyboard, Modes, Pointer};
use crate::app::session::preferences::Preferences;
use crate::app::session::{Command, Look, Session};
use crate::app::ui::page::Page;
use crate::scene::Camera;

/// A [`Page`] with the controls' own state, for one pass of egui.
pub struct Window<'a> {
    pub page: Page<'a>,
    pub session: &'a Session,
    pub preferences: &'a mut Preferences,
    pub dialog: &'a mut Option<Dialog>,
    pub modes: &'a mut Modes,
    pub pointer: &'a mut Pointer,
    pub keyboard: &'a mut Keyboard,
    pub film: &'a mut FilmStatus,
    pub export: &'a mut ExportForm,
    /// These three are handed back, with the page's commands.
    pub look: Look,
    pub requests: Vec<Request>,
    pub leave: Option<Leave>,
}

impl<'a> Deref for Window<'a> {
    type Target = Page<'a>;

    fn deref(&self) -> &Self::Target {
        &self.page
    }
}

impl DerefMut for Window<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.page
    }
}

impl Window<'_> {
    pub fn leave_for(&mut self, next: Next) {
        self.leave = Some(Leave::Asking(next));
    }

    pub fn save(&mut self, then: Option<Next>) {
        match self.session.file.saved.path.clone() {
            Some(path) => self.save_to(path, then),
            None => self.pick(Purpose::Save(then)),
        }
    }

    pub fn save_to(&mut self, path: PathBuf, then: Option<Next>) {
        self.page.commands.push(Command::Save(path, self.camera_to_save()));
        *self.dialog = then.map(Dialog::Saving);
    }

    pub fn camera_to_save(&self) -> Camera {
        self.session.camera.as_saved(&self.explanation, self.picture.viewport.size)
    }

    pub fn pick(&mut self, purpose: Purpose) {
        let near = self.session.file.saved.path.as_deref().or(self
            .preferences
            .recent
            .first()
            .map(AsRef::as_ref));
        *self.dialog = Some(Dialog::Picker(Box::new(Picker::new(
            purpose,
            near,
            &self.session.file.name(),
            self.language,
        ))));
    }
}

pub fn toggle<T: Ord>(set: &mut Vec<T>, item: T) {
    if set.contains(&item) {
        set.retain(|other| *other != item);
    } else {
        set.push(item);
        set.sort();
    }
}
