//! Doing a coding exercise: keeping the learner's code, marking it by the hunt, and showing the
//! test cases that it fails.

use std::sync::Arc;

use crate::app::session::hunt::SceneAndView;
use crate::app::session::state::Session;
use crate::marking::hunt::{Case, Hunter, Ignored};
use crate::scene::Scene;
use crate::script::Code;

impl Session {
    /// Shows the code that the learner left in the exercise, in this window or another.
    pub(super) fn resume_attempt(&mut self) {
        let Some(exercise) = self.exercise() else { return };
        self.attempts.resume(&exercise);
        if let Some(attempt) = self.attempts.get(&exercise)
            && !attempt.code.is_empty()
        {
            self.view_state.scene =
                Arc::new(self.view_state.scene.with_code(Code::new(&attempt.code)));
        }
    }

    /// Notes how the code on show differs from that of `old`. A change to a solution that was shown
    /// is not the learner's attempt.
    pub(super) fn store_attempt(&mut self, old: &Scene) {
        if !self.lesson.is_on_solution
            && let Some(exercise) = self.exercise()
        {
            let new_code = &self.view_state.scene.script_code().text;
            self.attempts.write_code(&exercise, &old.script_code().text, new_code);
        }
    }

    /// The kinds of failure that the current step lets pass.
    pub fn ignored_failures(&self) -> Ignored {
        self.current_step().and_then(|step| Ignored::parse(&step.ignore).ok()).unwrap_or_default()
    }

    /// An exercise is solved while the code on show is for its task, and a whole hunt has found no
    /// failure in that code.
    pub fn mark_exercise(&mut self, hunter: Option<&Hunter>) {
        let Some(task) = self.current_step().and_then(|step| step.exercise) else { return };
        let is_solved = match (hunter, self.view_state.scene.script_code().script()) {
            (Some(hunter), Ok(script)) => {
                script.task == task
                    && Arc::ptr_eq(&hunter.script, script)
                    && hunter.is_over()
                    && hunter.report().has_passed()
            }
            _ => false,
        };
        if is_solved != self.lesson.progress.is_solved {
            self.lesson.progress.is_solved = is_solved;
            self.refresh_caption();
        }
        if is_solved
            && !self.lesson.is_on_solution
            && let Some(exercise) = self.exercise()
        {
            self.attempts.mark_solved(&exercise);
        }
    }

    pub(super) fn show_case(&mut self, case: &Case) {
        let case = self.hunt.enter_case(case, &self.view_state);
        self.cut_to(case);
        self.view_state.caption = None;
    }

    pub(super) fn leave_case(&mut self) {
        if let Some(own) = self.hunt.leave_case(&self.view_state.scene) {
            self.cut_to(own);
            self.refresh_caption();
        }
    }

    /// Shows an unrelated scene at once, with no glide of the camera.
    fn cut_to(&mut self, other: SceneAndView) {
        self.view_state.scene = other.scene;
        self.view_state.view = other.view;
        self.view_state.l = 1.0;
        self.selected = None;
        self.rejected = None;
        self.playback.interrupt();
        self.camera.reframe(0.0);
    }
}
