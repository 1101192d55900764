//! Doing an exercise: keeping the learner's code, and marking it by the hunt.

use std::sync::Arc;

use super::attempts::{Attempt, Exercise};
use super::state::Session;
use crate::marking::hunt::{Hunter, Ignored};
use crate::scene::Scene;
use crate::script::Code;

impl Session {
    /// The exercise that the learner is doing. A teacher who is editing it is not doing it.
    fn exercise(&self) -> Option<Exercise> {
        Exercise::at(&self.file, &self.document, self.step?).filter(|_| !self.is_authoring)
    }

    pub fn attempt(&self) -> Option<&Attempt> {
        self.attempts.get(&self.exercise()?)
    }

    /// Shows the code that the learner left in the exercise, in this window or another.
    pub(super) fn resume_attempt(&mut self) {
        let Some(exercise) = self.exercise() else { return };
        self.attempts.resume(&exercise);
        if let Some(attempt) =
            self.attempts.get(&exercise).filter(|attempt| !attempt.code.is_empty())
        {
            self.view_state.scene =
                Arc::new(self.view_state.scene.with_code(Code::new(&attempt.code)));
        }
    }

    /// Notes how the code on show differs from that of `old`. A change to a solution that was shown
    /// is no attempt.
    pub(super) fn keep_attempt(&mut self, old: &Scene) {
        if let Some(exercise) = self.exercise().filter(|_| !self.is_on_solution) {
            self.attempts.write_code(
                &exercise,
                &old.script_code().text,
                &self.view_state.scene.script_code().text,
            );
        }
    }

    /// What the hunt lets pass in the current step.
    pub fn ignored(&self) -> Ignored {
        self.current_step().and_then(|step| Ignored::parse(&step.ignore).ok()).unwrap_or_default()
    }

    /// It is solved while the code on show is for its task, and a whole hunt has found nothing in
    /// it.
    pub(super) fn mark_exercise(&mut self, hunter: Option<&Hunter>) {
        let Some(task) = self.current_step().and_then(|step| step.exercise) else { return };
        let script = self
            .view_state
            .scene
            .script_code()
            .script()
            .as_ref()
            .ok()
            .filter(|script| script.task == task);
        let is_solved = hunter.zip(script).is_some_and(|(hunter, script)| {
            Arc::ptr_eq(&hunter.script, script) && hunter.is_over() && hunter.report().has_passed()
        });
        if is_solved != std::mem::replace(&mut self.outcome.is_solved, is_solved) {
            self.refresh_caption();
        }
        if is_solved && let Some(exercise) = self.exercise().filter(|_| !self.is_on_solution) {
            self.attempts.mark_solved(&exercise);
        }
    }
}
