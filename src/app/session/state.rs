//! [`Session`] itself: the parts that it holds, and what it answers by asking several of them.

use std::sync::Arc;

use bevy::prelude::Resource;

use super::attempts::{Attempt, Attempts, Exercise};
use super::camera::CameraRig;
use super::coursework::Answers;
use super::edits::validate::RejectedScene;
use super::history::History;
use super::hunt::HuntState;
use super::lesson::LessonState;
use super::open_file::OpenFile;
use super::playback::PlaybackState;
use crate::explain::ViewState;
use crate::scene::{LessonStep, LoadedDocument, Scene, builtin};
use crate::text::Message;

#[derive(Resource)]
pub struct Session {
    pub file: OpenFile,
    /// The scene, tick and view that are on show. In a lesson, the scene is a copy to play with.
    pub view_state: ViewState,
    /// A scene that was typed but is not valid. The panel keeps showing it; the picture does not.
    pub rejected: Option<RejectedScene>,
    /// The index of the selected body.
    pub selected: Option<usize>,
    pub(super) history: History,
    pub playback: PlaybackState,
    pub camera: CameraRig,
    pub lesson: LessonState,
    /// The learner's code in every lesson's exercises.
    pub attempts: Attempts,
    /// The learner's predictions and challenges.
    pub answers: Answers,
    pub hunt: HuntState,
    pub notice: Option<Notice>,
}

/// A line of news for the user, such as "Saved".
#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub message: Message,
    pub is_error: bool,
}

impl Session {
    pub fn new(source: LoadedDocument) -> Self {
        Self::with_attempts(source, Attempts::default())
    }

    pub fn with_attempts(source: LoadedDocument, attempts: Attempts) -> Self {
        let mut session = Self {
            view_state: ViewState::new(source.document.scene.clone(), source.document.view.clone()),
            file: OpenFile::new(source),
            rejected: None,
            selected: None,
            history: History::default(),
            playback: PlaybackState::default(),
            camera: CameraRig::default(),
            lesson: LessonState::default(),
            attempts,
            answers: Answers::default(),
            hunt: HuntState::default(),
            notice: None,
        };
        session.enter_step(0);
        session
    }

    /// Tells the user how something went.
    pub fn report(&mut self, result: Result<Message, Message>) {
        self.notice = Some(match result {
            Ok(message) => Notice { message, is_error: false },
            Err(message) => Notice { message, is_error: true },
        });
    }

    /// The scene as the panel shows it, with any invalid values that have been typed.
    pub fn draft(&self) -> &Scene {
        match &self.rejected {
            Some(rejected) => &rejected.scene,
            None => &self.view_state.scene,
        }
    }

    /// The scene that the user is working on, even while one of the hunt's cases hides it.
    pub(super) fn working_scene(&self) -> Arc<Scene> {
        self.hunt.working_scene(&self.view_state.scene)
    }

    /// Whether the scene is the one that the window starts with.
    pub fn is_first_scene(&self) -> bool {
        self.file.saved.builtin == Some(builtin::ALL[0].name) && self.lesson.step.is_none()
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo() || self.rejected.is_some()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub fn current_step(&self) -> Option<&LessonStep> {
        self.lesson.step_in(&self.file.document)
    }

    pub fn is_an_exercise(&self) -> bool {
        self.current_step().is_some_and(|step| step.exercise.is_some())
    }

    /// The exercise that the learner is doing. A teacher who is editing one is not doing it.
    pub fn exercise(&self) -> Option<Exercise> {
        if self.lesson.is_authoring {
            return None;
        }
        Exercise::at(&self.file.saved, &self.file.document, self.lesson.step?)
    }

    /// The learner's stored code for the current exercise.
    pub fn attempt(&self) -> Option<&Attempt> {
        self.attempts.get(&self.exercise()?)
    }

    /// The current step's scene as it came on show, if the scene has been changed since.
    pub fn changed_from(&self) -> Option<&Arc<Scene>> {
        let original = self.lesson.original_scene(&self.file.document)?;
        (*original != self.view_state.scene).then_some(original)
    }
}
