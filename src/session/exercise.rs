//! Marking an exercise by the hunt.

use std::sync::Arc;

use super::state::Session;
use crate::hunt::{Hunter, Ignored};

impl Session {
    /// What the hunt lets pass in the current step.
    pub fn ignored(&self) -> Ignored {
        self.current_step().and_then(|step| Ignored::parse(&step.ignore).ok()).unwrap_or_default()
    }

    /// It is solved while the code on show is for its task, and a whole hunt has found nothing in it.
    pub(super) fn mark_exercise(&mut self, hunter: Option<&Hunter>) {
        let Some(task) = self.current_step().and_then(|step| step.exercise) else { return };
        let script = self.shot.scene.own_code().script.as_ref().ok().filter(|script| script.task == task);
        let is_solved = hunter.zip(script).is_some_and(|(hunter, script)| {
            Arc::ptr_eq(&hunter.script, script) && hunter.is_over() && hunter.report().has_passed()
        });
        if is_solved != std::mem::replace(&mut self.outcome.is_solved, is_solved) {
            self.refresh_caption();
        }
        if is_solved && let Some(attempt) = self.attempt_mut() {
            attempt.solved = true;
        }
    }
}
