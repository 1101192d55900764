//! Going through a lesson.

use std::sync::Arc;

use super::command::Guess;
use super::fit::{self, Fit, Gist};
use super::opening::Opening;
use super::state::Session;
use super::step::last_stage;
use crate::explain::{Explanation, Simulation};
use crate::explain::{FactValue, explanation_of};
use crate::scene::{Scene, builtin};
use crate::text::msg;

impl Session {
    /// The current step's scene as it was before, if it has been changed since it came on show.
    pub fn changed_from(&self) -> Option<&Arc<Scene>> {
        let stored = &self.current_step().filter(|_| !self.is_on_solution)?.scene;
        Some(self.unedited.as_ref().map_or(stored, |(scene, _)| scene))
            .filter(|old| **old != self.view_state.scene)
    }

    /// Undo can bring back what the learner had changed in the step that they left.
    pub(super) fn go_to_step(&mut self, index: usize) {
        self.note_changes();
        self.enter(index);
    }

    pub(super) fn reset_step(&mut self) {
        self.note_changes();
        self.start_step(self.step.unwrap_or(0));
    }

    fn note_changes(&mut self) {
        if self.current_step().is_some_and(|step| step.scene != self.view_state.scene) {
            self.history.record(self.state(), None);
        }
    }

    /// One key takes a class through everything: it shows what is hidden before it turns the page.
    pub(super) fn page(&mut self, direction: i32, simulation: &Simulation) {
        let Some((index, step)) = self.step.zip(self.current_step()) else { return };
        if direction > 0 && self.view_state.hides_result {
            self.unveil();
            return self.play_the_step();
        }
        if direction > 0
            && step.walk
            && let Some(stage) = self.view_state.view.stage
        {
            self.view_state.view.stage = (stage
                < last_stage(&explanation_of(simulation, &self.view_state)))
            .then_some(stage + 1);
            return self.refresh_caption();
        }
        if direction > 0
            && step.solution.is_some()
            && !self.outcome.is_solved
            && !self.outcome.was_shown
        {
            return self.show_solution();
        }
        match index
            .checked_add_signed(direction as isize)
            .filter(|&next| next < self.document.steps.len())
        {
            Some(next) => self.go_to_step(next),
            None => self.change_lesson(direction),
        }
    }

    fn change_lesson(&mut self, direction: i32) {
        let place = builtin::ALL.iter().position(|builtin| Some(builtin.name) == self.file.builtin);
        let next =
            place.and_then(|place| builtin::ALL.get(place.checked_add_signed(direction as isize)?));
        match next {
            Some(next) if next.is_lesson && !self.is_dirty() => {
                self.open(Opening::Builtin(next.name));
                if direction < 0 {
                    self.enter(usize::MAX);
                }
            }
            _ if direction > 0 => self.report(Ok(msg!("last-step"))),
            _ => {}
        }
    }

    pub(super) fn answer(&mut self, guess: Guess, simulation: &Simulation) {
        let Some(fact) = self.current_step().and_then(|step| step.ask) else { return };
        if !self.view_state.hides_result {
            return;
        }
        let truth = explanation_of(simulation, &self.view_state).answer(fact);
        self.outcome.prediction = Some(match guess {
            Guess::Flag(flag) => (truth == FactValue::Flag(flag), fact),
            Guess::Number(number) => (truth.accepts(number), fact),
        });
        self.unveil();
        self.play_the_step();
    }

    pub(super) fn show_hint(&mut self) {
        let count = self.current_step().map_or(0, |step| step.all_hints().count());
        self.outcome.hints_shown = count.min(self.outcome.hints_shown + 1);
        self.refresh_caption();
    }

    pub(super) fn show_solution(&mut self) {
        if let Some(solution) = self.current_step().and_then(|step| step.solution.clone()) {
            self.leave_case();
            self.history.record(self.state(), None);
            self.show_scene(solution);
            self.is_on_solution = true;
            // The solution was made for the step's own tick, which an attempt may have moved.
            self.view_state.view.tick =
                self.outcome.authored_ticks.1.min(self.view_state.scene.ticks);
            self.followed = None;
            self.rig.reframe(self.document.film.glide);
            self.outcome.was_shown = true;
        }
    }

    /// Takes in what the simulation has found: aims the camera, and judges a challenge.
    pub fn observe(&mut self, explanation: &Explanation, view_size: glam::DVec2) {
        self.view_state.eye = self.rig.aim(explanation, self.is_playing, view_size);
        let has_caught_up = explanation.setup.scene == self.view_state.scene
            && explanation.tick() == self.view_state.view.tick;
        if explanation.simulation.is_complete() && has_caught_up {
            self.judge(explanation);
        }
    }

    fn judge(&mut self, explanation: &Explanation) {
        let Some(step) = self.step.map(|index| &self.document.steps[index]) else { return };
        let outcome = &mut self.outcome;
        if step.exercise.is_none() {
            outcome.is_solved = !step.goal.is_empty()
                && step.goal.iter().all(|condition| explanation.holds(condition));
        }
        let view = &self.view_state.view;
        let (first, last) = outcome.authored_ticks;
        let is_as_authored = step.scene == self.view_state.scene
            && (first..=last).contains(&view.tick)
            && (view.point, view.along) == (step.view.point, step.view.along);
        if is_as_authored || self.is_authoring {
            outcome.authored = Some(Gist::of(explanation, step));
            outcome.fit = Fit::True;
        } else if !self.is_playing || self.stop_at.is_some() {
            outcome.fit = fit::judge(explanation, step, outcome.authored.as_ref());
        }
        self.refresh_caption();
    }
}
