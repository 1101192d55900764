//! Going through a lesson, and writing one.

use std::sync::Arc;

use super::command::{Guess, StepEdit};
use super::fit::{self, Fit, Gist};
use super::opening::Opening;
use super::spread::spread;
use super::state::Session;
use super::step::{Outcome, hit_tick, last_stage};
use crate::explain::Answer;
use crate::explain::{Study, Subject};
use crate::scene::{Camera, Scene, Step, View, builtin};
use crate::text::msg;

impl Session {
    /// The current step's scene as it was before, if it has been changed since it came on show.
    pub fn changed_from(&self) -> Option<&Arc<Scene>> {
        let stored = &self.current_step()?.scene;
        Some(self.unedited.as_ref().map_or(stored, |(scene, _)| scene)).filter(|old| **old != self.shot.scene)
    }

    /// Undo can bring back what the learner had changed in the step that they left.
    pub(super) fn go_to_step(&mut self, index: usize) {
        if self.current_step().is_some_and(|step| step.scene != self.shot.scene) {
            self.history.record(self.state(), None);
        }
        self.enter(index);
    }

    /// One key takes a class through everything: it shows what is hidden before it turns the page.
    pub(super) fn page(&mut self, direction: i32, study: &Study) {
        let Some((index, step)) = self.step.zip(self.current_step()) else { return };
        if direction > 0 && self.shot.veiled {
            self.unveil();
            return self.play_the_step();
        }
        if direction > 0
            && step.walk
            && let Some(stage) = self.shot.view.stage
        {
            self.shot.view.stage = (stage < last_stage(&Subject::new(study, &self.shot))).then_some(stage + 1);
            return self.refresh_caption();
        }
        if direction > 0 && step.solution.is_some() && !self.outcome.is_solved && !self.outcome.was_shown {
            return self.show_solution();
        }
        match index.checked_add_signed(direction as isize).filter(|&next| next < self.document.steps.len()) {
            Some(next) => self.go_to_step(next),
            None => self.change_lesson(direction),
        }
    }

    fn change_lesson(&mut self, direction: i32) {
        let place = builtin::ALL.iter().position(|builtin| Some(builtin.name) == self.file.builtin);
        let next = place.and_then(|place| builtin::ALL.get(place.checked_add_signed(direction as isize)?));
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

    pub(super) fn answer(&mut self, guess: Guess, study: &Study) {
        let Some(fact) = self.current_step().and_then(|step| step.ask) else { return };
        if !self.shot.veiled {
            return;
        }
        let truth = Subject::new(study, &self.shot).answer(fact);
        self.outcome.prediction = Some(match guess {
            Guess::Flag(flag) => (truth == Answer::Flag(flag), fact),
            Guess::Number(number) => (truth.accepts(number), fact),
        });
        self.unveil();
        self.play_the_step();
    }

    pub(super) fn show_hint(&mut self) {
        self.outcome.shows_hint = true;
        self.refresh_caption();
    }

    pub(super) fn show_solution(&mut self) {
        if let Some(solution) = self.current_step().and_then(|step| step.solution.clone()) {
            self.history.record(self.state(), None);
            self.show_scene(solution);
            // The solution was made for the step's own tick, which an attempt may have moved.
            self.shot.view.tick = self.outcome.authored_ticks.1.min(self.shot.scene.ticks);
            self.followed = None;
            self.rig.reframe(self.document.film.glide);
            self.outcome.was_shown = true;
        }
    }

    /// Takes in what the simulation has found: aims the camera, and judges a challenge.
    pub fn observe(&mut self, subject: &Subject, view_size: glam::DVec2) {
        self.shot.eye = self.rig.aim(subject, self.is_playing, view_size);
        let has_caught_up = subject.setup.scene == self.shot.scene && subject.tick() == self.shot.view.tick;
        if subject.study.is_complete() && has_caught_up {
            self.judge(subject);
        }
    }

    fn judge(&mut self, subject: &Subject) {
        let Some(step) = self.step.map(|index| &self.document.steps[index]) else { return };
        let outcome = &mut self.outcome;
        outcome.is_solved = !step.goal.is_empty() && step.goal.iter().all(|condition| subject.holds(condition));
        let (view, (first, last)) = (&self.shot.view, outcome.authored_ticks);
        let is_as_authored = step.scene == self.shot.scene
            && (first..=last).contains(&view.tick)
            && (view.point, view.along) == (step.view.point, step.view.along);
        if is_as_authored || self.is_authoring {
            outcome.authored = Some(Gist::of(subject, step));
            outcome.fit = Fit::True;
        } else if !self.is_playing || self.stop_at.is_some() {
            outcome.fit = fit::judge(subject, step, outcome.authored.as_ref());
        }
        self.refresh_caption();
    }

    pub(super) fn edit_steps(&mut self, edit: StepEdit) {
        let (before, count) = (self.state(), self.document.steps.len());
        let gesture = if let StepEdit::Text { gesture, .. } = edit { Some(gesture) } else { None };
        let live = |camera: Camera| (self.shot.scene.clone(), View { camera, play_to: None, ..self.shot.view.clone() });
        let is_at_hit = || hit_tick(&self.shot.scene) == Some(self.shot.view.tick);
        let changed_from = self.changed_from().cloned();
        let steps = &mut self.document.steps;
        match (edit, self.step) {
            (StepEdit::Add(camera), current) => {
                let ((scene, view), index) = (live(camera), current.map_or(0, |index| index + 1));
                if let Some((unedited, old)) = self.unedited.take().zip(current) {
                    (steps[old].scene, steps[old].view) = unedited;
                }
                steps.insert(index, Step { scene, view, at_hit: is_at_hit(), ..Step::default() });
                self.step = Some(index);
                let tick = self.shot.view.tick;
                self.outcome = Outcome { authored_ticks: (tick, tick), ..Outcome::default() };
                self.shot.veiled = false;
            }
            (StepEdit::Update(camera), Some(index)) => {
                (steps[index].scene, steps[index].view) = live(camera);
                steps[index].at_hit = is_at_hit();
                self.outcome.authored_ticks = (self.shot.view.tick, self.shot.view.tick);
                self.unedited = None;
            }
            (StepEdit::Spread, Some(index)) => {
                self.keep_scene();
                if let Some(old) = &changed_from {
                    spread(&mut self.document, old, &self.shot.scene);
                }
                self.enter(index);
                self.report(Ok(msg!("spread-done")));
            }
            (StepEdit::Remove, Some(index)) => {
                steps.remove(index);
                self.enter(index);
            }
            (StepEdit::Move { from, to }, Some(index)) if from < count && to < count => {
                let mut order: Vec<usize> = (0..count).collect();
                order.remove(from);
                order.insert(to, from);
                *steps = order.iter().map(|&old| steps[old].clone()).collect();
                self.step = order.iter().position(|&old| old == index);
            }
            (StepEdit::Text { lesson, title, caption, .. }, current) => {
                self.document.title = lesson;
                if let Some(index) = current {
                    steps[index].title = title;
                    steps[index].caption = caption;
                }
            }
            (StepEdit::Move { .. }, _) | (_, None) => {}
        }
        if self.document != before.document {
            self.history.record(before, gesture);
            self.revision += 1;
            self.refresh_caption();
        }
    }
}
