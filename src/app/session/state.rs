//! The session's state, and the few changes that all commands are made of.

use std::sync::Arc;

use bevy::prelude::Resource;

use super::attempts::Attempts;
use super::camera::Rig;
use super::command::Gesture;
use super::disk::Disk;
use super::draft::{self, Rejected};
use super::edits;
use super::fit::Fit;
use super::history::{History, State};
use super::spread::carried;
use super::step::{Outcome, caption_of, opening_view};
use crate::explain::ViewState;
use crate::scene::file::LoadedDocument;
use crate::scene::{Document, LessonStep, Scene, View};
use crate::sim::Pair;
use crate::text::Message;

#[derive(Resource)]
pub struct Session {
    /// The file as it was last read or written.
    pub file: LoadedDocument,
    pub disk: Disk,
    pub document: Document,
    /// The current step of a lesson.
    pub step: Option<usize>,
    /// What is on show. In a lesson, its scene is a copy to play with.
    pub view_state: ViewState,
    /// A scene that was typed but makes no sense. The panel keeps showing it; the picture does not.
    pub rejected: Option<Rejected>,
    pub selected: Option<usize>,
    pub is_playing: bool,
    /// Edits go into the lesson's steps.
    pub is_authoring: bool,
    /// The live scene is the current step's solution, and not its start.
    pub is_on_solution: bool,
    pub is_hunting: bool,
    /// The learner's code in every lesson's exercises.
    pub attempts: Attempts,
    /// While one of the hunt's inputs is on show, the scene and view that it stands in front of.
    pub behind_case: Option<(Arc<Scene>, View)>,
    pub outcome: Outcome,
    pub rig: Rig,
    pub notice: Option<Notice>,
    /// Counts the changes to the document.
    pub revision: u64,
    /// The current step's scene and view before the editor's changes, which may yet become a new
    /// step.
    pub(super) unedited: Option<(Arc<Scene>, View)>,
    pub(super) stop_at: Option<u32>,
    pub(super) followed: Option<Followed>,
    pub(super) history: History,
}

/// Which hit was on show. It is kept through edits that lose the hit, since a later one may bring
/// it back.
#[derive(Clone, Copy)]
pub(super) struct Followed {
    pub pair: Pair,
    /// How many hits of that pair came before it.
    pub earlier: usize,
    /// The scene has changed, and the tick has not yet.
    pub is_due: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub message: Message,
    pub is_error: bool,
}

impl Session {
    pub fn new(file: LoadedDocument) -> Self {
        Self::resumed(file, Attempts::default())
    }

    pub fn resumed(file: LoadedDocument, attempts: Attempts) -> Self {
        let document = file.document.clone();
        let mut session = Self {
            view_state: ViewState::new(document.scene.clone(), document.view.clone()),
            step: None,
            rejected: None,
            selected: None,
            is_playing: false,
            is_authoring: false,
            is_on_solution: false,
            is_hunting: false,
            attempts,
            behind_case: None,
            outcome: Outcome::default(),
            rig: Rig::default(),
            notice: None,
            revision: 0,
            unedited: None,
            stop_at: None,
            followed: None,
            history: History::default(),
            disk: Disk::new(&file),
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
        self.rejected.as_ref().map_or(&self.view_state.scene, |rejected| &rejected.scene)
    }

    pub fn report(&mut self, result: Result<Message, Message>) {
        self.notice = Some(Notice {
            is_error: result.is_err(),
            message: result.unwrap_or_else(|error| error),
        });
    }

    pub(super) fn state(&self) -> State {
        State {
            document: self.document.clone(),
            step: self.step,
            scene: self.own_scene(),
            is_on_solution: self.is_on_solution,
        }
    }

    pub(super) fn restore(&mut self, state: State) {
        self.leave_case();
        let has_moved = state.step != self.step;
        if state.document.steps.len() != self.document.steps.len() {
            self.unedited = None;
        }
        self.document = state.document;
        self.revision += 1;
        if has_moved {
            self.enter(state.step.unwrap_or(0));
        }
        let old = self.view_state.scene.clone();
        self.show_scene(state.scene);
        self.is_on_solution = state.is_on_solution;
        self.keep_attempt(&old);
        self.refresh_caption();
    }

    /// The one way in which a scene changes. Edits of one gesture make one undo step.
    pub(super) fn edit(&mut self, scene: Scene, gesture: Option<Gesture>) {
        let (scene, rejected) = draft::sift(&self.view_state.scene, scene);
        if scene != *self.view_state.scene {
            self.history.record(self.state(), gesture);
            let old = self.view_state.scene.clone();
            self.show_scene(Arc::new(scene));
            if self.step.is_none() || self.is_authoring {
                self.keep_scene();
            }
            self.keep_attempt(&old);
        }
        self.rejected = rejected;
    }

    /// The live scene. Of one of the hunt's inputs, only the code belongs to it.
    pub(super) fn own_scene(&self) -> Arc<Scene> {
        let Some((behind, _)) = &self.behind_case else { return self.view_state.scene.clone() };
        let Scene { code, code_file, .. } = self.view_state.scene.settings();
        Arc::new(Scene { code, code_file, ..Scene::clone(behind) })
    }

    /// Writes the live scene into the document.
    pub(super) fn keep_scene(&mut self) {
        let live = self.own_scene();
        let (scene, view) = match self.step {
            Some(index) => {
                let step = &mut self.document.steps[index];
                if self.is_on_solution {
                    step.solution = Some(live);
                    return self.revision += 1;
                }
                // A wall that is moved in a challenge must move in its solution too.
                if let Some(solution) = &mut step.solution
                    && let changed = carried(solution, &step.scene, &live)
                    && changed.check().is_ok()
                {
                    *solution = Arc::new(changed);
                }
                (&mut step.scene, &mut step.view)
            }
            None => (&mut self.document.scene, &mut self.document.view),
        };
        self.unedited.get_or_insert_with(|| (scene.clone(), view.clone()));
        edits::follow_names(view, scene, &live);
        *scene = live;
        self.revision += 1;
    }

    /// Editing never loses the tick or moves the camera.
    pub(super) fn show_scene(&mut self, scene: Arc<Scene>) {
        edits::follow_names(&mut self.view_state.view, &self.view_state.scene, &scene);
        self.selected = self.selected.filter(|&index| index < scene.bodies.len());
        self.rejected = None;
        self.view_state.view.tick = self.view_state.view.tick.min(scene.ticks);
        self.view_state.scene = scene;
        self.rig.ease();
    }

    pub fn current_step(&self) -> Option<&LessonStep> {
        self.document.steps.get(self.step?)
    }

    /// The same as [`Self::start_step`], but an exercise has the code that the learner left in it.
    pub(super) fn enter(&mut self, index: usize) {
        self.start_step(index);
        self.resume_attempt();
    }

    /// Puts a step on show as its author left it. A plain scene has just the one view.
    pub(super) fn start_step(&mut self, index: usize) {
        let was_an_exercise = self.is_an_exercise();
        self.step = self.document.steps.len().checked_sub(1).map(|last| index.min(last));
        let plain = LessonStep {
            scene: self.document.scene.clone(),
            view: self.document.view.clone(),
            ..LessonStep::default()
        };
        let step = self.current_step().unwrap_or(&plain);
        self.view_state = ViewState {
            eye: self.view_state.eye,
            ..ViewState::new(step.scene.clone(), opening_view(step))
        };
        self.view_state.hides_result = self.current_step().is_some_and(|step| step.ask.is_some());
        let View { tick, play_to, .. } = self.view_state.view;
        self.outcome = Outcome {
            authored_ticks: (tick, play_to.unwrap_or(0).max(tick)),
            ..Outcome::default()
        };
        self.is_hunting = self.is_an_exercise() || (self.is_hunting && !was_an_exercise);
        self.is_on_solution = false;
        self.behind_case = None;
        self.followed = None;
        self.rejected = None;
        self.selected = None;
        self.is_playing = false;
        self.unedited = None;
        self.rig.reframe(self.document.film.glide);
        self.refresh_caption();
        if !self.view_state.hides_result {
            self.play_the_step();
        }
    }

    pub fn is_an_exercise(&self) -> bool {
        self.current_step().is_some_and(|step| step.exercise.is_some())
    }

    pub(super) fn play_the_step(&mut self) {
        self.stop_at =
            self.view_state.view.play_to.filter(|&tick| tick > self.view_state.view.tick);
        self.is_playing = self.stop_at.is_some();
    }

    pub(super) fn refresh_caption(&mut self) {
        let Some(step) = self.current_step() else { return self.view_state.caption = None };
        let is_walking = step.walk && self.view_state.view.stage.is_some();
        let is_revealed = if step.is_to_be_solved() {
            self.outcome.is_solved
        } else {
            !self.view_state.hides_result && !is_walking
        };
        // Until the answer is out, saying that it has changed would give it away.
        let fit = if self.outcome.fit == Fit::RevealUntrue && !is_revealed {
            Fit::True
        } else {
            self.outcome.fit
        };
        let mut caption = caption_of(step, is_revealed && fit != Fit::RevealUntrue);
        if !self.outcome.is_solved {
            caption.paragraphs.extend(step.all_hints().take(self.outcome.hints_shown).cloned());
        }
        if fit == Fit::Untrue {
            caption.paragraphs.clear();
        }
        caption.paragraphs.extend(fit.notice());
        self.view_state.caption = Some(caption);
    }

    pub(super) fn unveil(&mut self) {
        self.view_state.hides_result = false;
        self.refresh_caption();
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo() || self.rejected.is_some()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }
}
