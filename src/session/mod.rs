//! What the user is working on: the document, the live scene and view, and every way of changing them.
//!
//! Panels, drag handles, keys and lesson steps all issue a [`Command`], so validation, undo and
//! re-simulation exist once. Nothing here needs a window.

mod camera;
mod command;
mod draft;
pub mod edits;
mod files;
mod history;
mod lesson;
mod playback;
pub mod preferences;
pub mod recovery;
pub mod review;
mod spread;

use std::sync::Arc;

pub use camera::Rig;
pub use command::{Command, Gesture, Seek};
pub use files::Opening;
pub use lesson::{Guess, Outcome, StepEdit, caption_of, opening_view};

use crate::explain::{Shot, Subject};
use crate::scene::file::Source;
use crate::scene::{Document, Scene, View};
use crate::text::Message;
use draft::Rejected;
use history::{History, State};

pub struct Session {
    /// The file as it was last read or written.
    pub file: Source,
    pub document: Document,
    /// The current step of a lesson.
    pub step: Option<usize>,
    /// What is on show. In a lesson, its scene is a copy to play with.
    pub shot: Shot,
    /// A scene that was typed but makes no sense. The panel keeps showing it; the picture does not.
    pub rejected: Option<Rejected>,
    pub selected: Option<usize>,
    pub is_playing: bool,
    /// Edits go into the lesson's steps.
    pub is_authoring: bool,
    pub outcome: Outcome,
    pub rig: Rig,
    pub notice: Option<Notice>,
    /// Counts the changes to the document.
    pub revision: u64,
    /// The current step's scene and view before the editor's changes, which may yet become a new step.
    unedited: Option<(Arc<Scene>, View)>,
    stop_at: Option<u32>,
    history: History,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub message: Message,
    pub is_error: bool,
}

impl Session {
    pub fn new(file: Source) -> Self {
        let document = file.document.clone();
        let mut session = Self {
            shot: Shot::new(document.scene.clone(), document.view.clone()),
            step: None,
            rejected: None,
            selected: None,
            is_playing: false,
            is_authoring: false,
            outcome: Outcome::default(),
            rig: Rig::default(),
            notice: None,
            revision: 0,
            unedited: None,
            stop_at: None,
            history: History::default(),
            document,
            file,
        };
        session.enter(0);
        session
    }

    pub fn is_dirty(&self) -> bool {
        self.document != self.file.document
    }

    /// The scene as the panel shows it.
    pub fn draft(&self) -> &Scene {
        self.rejected.as_ref().map_or(&self.shot.scene, |rejected| &rejected.scene)
    }

    pub fn report(&mut self, result: Result<Message, Message>) {
        self.notice = Some(Notice { is_error: result.is_err(), message: result.unwrap_or_else(|error| error) });
    }

    /// Moves time and the camera on by `seconds`. Time waits while the simulation catches up.
    pub fn advance(&mut self, has_caught_up: bool, seconds: f64) {
        if has_caught_up {
            self.play_on(seconds);
        }
        self.rig.advance(seconds);
    }

    /// Takes in what the simulation has found: aims the camera, and judges a challenge.
    pub fn observe(&mut self, subject: &Subject, view_size: glam::DVec2) {
        self.shot.eye = self.rig.aim(subject, self.is_playing, view_size);
        self.judge(subject);
    }

    fn state(&self) -> State {
        State { document: self.document.clone(), step: self.step, scene: self.shot.scene.clone() }
    }

    fn restore(&mut self, state: State) {
        let has_moved = state.step != self.step;
        self.unedited.take_if(|_| state.document.steps.len() != self.document.steps.len());
        self.document = state.document;
        self.revision += 1;
        if has_moved {
            self.enter(state.step.unwrap_or(0));
        }
        self.show_scene(state.scene);
        self.refresh_caption();
    }

    /// The one way in which a scene changes. Edits of one gesture make one undo step.
    fn edit(&mut self, scene: Scene, gesture: Option<Gesture>) {
        let (scene, rejected) = draft::sift(&self.shot.scene, scene);
        if scene != *self.shot.scene {
            self.history.record(self.state(), gesture);
            self.show_scene(Arc::new(scene));
            if self.step.is_none() || self.is_authoring {
                self.keep_scene();
            }
        }
        self.rejected = rejected;
    }

    /// Writes the live scene into the document.
    fn keep_scene(&mut self) {
        let (scene, view) = match self.step {
            Some(index) => {
                let step = &mut self.document.steps[index];
                (&mut step.scene, &mut step.view)
            }
            None => (&mut self.document.scene, &mut self.document.view),
        };
        self.unedited.get_or_insert_with(|| (scene.clone(), view.clone()));
        edits::follow_names(view, scene, &self.shot.scene);
        *scene = self.shot.scene.clone();
        self.revision += 1;
    }

    /// Editing never loses the tick or moves the camera.
    fn show_scene(&mut self, scene: Arc<Scene>) {
        edits::follow_names(&mut self.shot.view, &self.shot.scene, &scene);
        self.selected = self.selected.filter(|&index| index < scene.bodies.len());
        self.rejected = None;
        self.shot.view.tick = self.shot.view.tick.min(scene.ticks);
        self.shot.scene = scene;
        self.rig.ease();
    }
}
