//! [`AppWindow`], the context that every panel and dialog is given.

use std::ops::{Deref, DerefMut};
use std::path::PathBuf;

use super::file_picker::{FilePicker, Purpose};
use super::messages::{Leave, Next, Request};
use super::state::{Dialog, ExportForm, FilmStatus, Keyboard, Modes, Pointer};
use crate::app::session::preferences::Preferences;
use crate::app::session::{Command, Look, Session};
use crate::app::ui::page::Page;
use crate::scene::{Camera, Panel};
use crate::text::msg;

/// What the controls can read and change during one pass of egui. It dereferences to the [`Page`],
/// which has the picture, the colors and the translated texts.
pub struct AppWindow<'a> {
    pub page: Page<'a>,
    pub session: &'a Session,
    pub preferences: &'a mut Preferences,
    pub dialog: &'a mut Option<Dialog>,
    pub modes: &'a mut Modes,
    pub pointer: &'a mut Pointer,
    pub keyboard: &'a mut Keyboard,
    pub film: &'a mut FilmStatus,
    pub export: &'a mut ExportForm,
    /// The theme and the languages, which are copied back to the picture after the pass.
    pub look: Look,
    /// Written as Bevy messages after the pass, like `leave` and the page's commands.
    pub requests: Vec<Request>,
    pub leave: Option<Leave>,
}

impl<'a> Deref for AppWindow<'a> {
    type Target = Page<'a>;

    fn deref(&self) -> &Self::Target {
        &self.page
    }
}

impl DerefMut for AppWindow<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.page
    }
}

impl AppWindow<'_> {
    /// Queues a command for the session, which carries it out in the next frame.
    pub fn send(&mut self, command: Command) {
        self.page.commands.push(command);
    }

    /// Whether the view lists what may be changed, as a lesson's step does to keep things simple.
    pub fn has_limited_controls(&self) -> bool {
        !self.view().controls.is_empty()
    }

    /// Puts the cursor in the field of a body's key, and opens the scene panel if it is hidden.
    pub fn go_to_field(&mut self, key: &'static str) {
        let view = self.view();
        if !self.modes.is_presenting {
            let bodies = &self.session.draft().bodies;
            if !bodies.iter().any(|body| view.allows(&body.name, key)) {
                return self.send(Command::Notify(msg!("no-such-field")));
            }
            if !view.has(Panel::Scene) {
                self.show(|view| view.panels.push(Panel::Scene));
            }
        }
        self.keyboard.wants_focus = Some(key);
    }

    /// Quits or opens something else, after asking about any unsaved work.
    pub fn leave_for(&mut self, next: Next) {
        self.leave = Some(Leave::Asking(next));
    }

    /// Saves, asking for a path if there is none yet. `then` is done once the save has succeeded.
    pub fn save(&mut self, then: Option<Next>) {
        match self.session.file.saved.path.clone() {
            Some(path) => self.save_to(path, then),
            None => self.pick_file(Purpose::Save(then)),
        }
    }

    pub fn save_to(&mut self, path: PathBuf, then: Option<Next>) {
        self.send(Command::Save(path, self.camera_to_save()));
        *self.dialog = then.map(Dialog::Saving);
    }

    pub fn camera_to_save(&self) -> Camera {
        self.session.camera.as_saved(&self.explanation, self.picture.viewport.size)
    }

    /// Opens the file picker, in the folder of the open file or else of the most recent one.
    pub fn pick_file(&mut self, purpose: Purpose) {
        let most_recent = self.preferences.recent.first().map(AsRef::as_ref);
        let near = self.session.file.saved.path.as_deref().or(most_recent);
        let picker = FilePicker::new(purpose, near, &self.session.file.name(), self.language);
        *self.dialog = Some(Dialog::FilePicker(Box::new(picker)));
    }
}

/// Adds an item to a sorted set, or removes it if it is there.
pub fn toggle<T: Ord>(set: &mut Vec<T>, item: T) {
    if set.contains(&item) {
        set.retain(|other| *other != item);
    } else {
        set.push(item);
        set.sort();
    }
}
