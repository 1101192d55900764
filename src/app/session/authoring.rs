//! Writing a lesson.

use super::command::StepEdit;
use super::spread::spread;
use super::state::Session;
use super::step::{Outcome, hit_tick};
use crate::scene::{Camera, LessonStep, View, mesh};
use crate::text::msg;

impl Session {
    pub(super) fn author(&mut self, is_on: bool) {
        let is_switched = std::mem::replace(&mut self.is_authoring, is_on) != is_on;
        // A teacher's own attempt at an exercise must not become its starting code.
        if is_switched && self.is_an_exercise() {
            self.go_to_step(self.step.unwrap_or(0));
        }
    }

    /// Shows what the editor has changed in the current step, and leaves the rest of the live view
    /// as it is.
    fn follow_step(&mut self, old: &LessonStep) {
        let Some(step) = self.current_step().cloned() else { return };
        if step.scene != old.scene || (self.is_on_solution && step.solution != old.solution) {
            self.leave_case();
            self.is_on_solution = false;
            self.show_scene(step.scene.clone());
        }
        if step.view != old.view {
            let View { topic, panels, controls, play_to, stage, .. } = step.view;
            self.view_state.view =
                View { topic, panels, controls, play_to, stage, ..self.view_state.view.clone() };
        }
        if step.ask != old.ask {
            self.view_state.hides_result = step.ask.is_some();
            self.outcome.prediction = None;
        }
        if step.exercise != old.exercise {
            self.is_hunting = step.exercise.is_some();
            self.outcome.is_solved = false;
        }
    }

    pub(super) fn edit_steps(&mut self, edit: StepEdit) {
        // One of the hunt's inputs is no part of the lesson.
        if matches!(edit, StepEdit::Add(_) | StepEdit::Update(_)) && self.is_an_exercise() {
            self.leave_case();
        }
        let before = self.state();
        let count = self.document.steps.len();
        let gesture = if let StepEdit::Set { gesture, .. } = edit { gesture } else { None };
        let live = |camera: Camera| {
            (
                self.view_state.scene.clone(),
                View { camera, play_to: None, ..self.view_state.view.clone() },
            )
        };
        let is_at_hit = || hit_tick(&self.view_state.scene) == Some(self.view_state.view.tick);
        let changed_from = self.changed_from().cloned();
        let steps = &mut self.document.steps;
        match (edit, self.step) {
            (StepEdit::Add(camera), current) => {
                let (scene, view) = live(camera);
                let index = current.map_or(0, |index| index + 1);
                if let Some((unedited, old)) = self.unedited.take().zip(current) {
                    (steps[old].scene, steps[old].view) = unedited;
                }
                steps.insert(
                    index,
                    LessonStep { scene, view, at_hit: is_at_hit(), ..LessonStep::default() },
                );
                self.step = Some(index);
                let tick = self.view_state.view.tick;
                self.outcome = Outcome { authored_ticks: (tick, tick), ..Outcome::default() };
                self.view_state.hides_result = false;
                self.is_on_solution = false;
            }
            (StepEdit::Update(camera), Some(index)) => {
                let (scene, view) = live(camera);
                let step = &mut steps[index];
                step.view = View { play_to: step.view.play_to, ..view };
                if self.is_on_solution {
                    step.solution = Some(scene);
                } else {
                    step.scene = scene;
                }
                steps[index].at_hit = is_at_hit();
                self.outcome.authored_ticks =
                    (self.view_state.view.tick, self.view_state.view.tick);
                self.unedited = None;
            }
            (StepEdit::Spread, Some(index)) => {
                self.keep_scene();
                if let Some(old) = &changed_from {
                    spread(&mut self.document, old, &self.view_state.scene);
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
            (StepEdit::Set { lesson, step, .. }, Some(index)) => {
                self.document.title = lesson;
                let old = std::mem::replace(&mut steps[index], *step);
                self.follow_step(&old);
            }
            (StepEdit::Solution(is_on), Some(index)) => {
                let LessonStep { scene, solution, .. } = &mut steps[index];
                let scene = if is_on {
                    solution.get_or_insert_with(|| scene.clone()).clone()
                } else {
                    scene.clone()
                };
                self.leave_case();
                self.show_scene(scene);
                self.is_on_solution = is_on;
                self.outcome.was_shown = is_on;
            }
            (StepEdit::CarryMeshes, _) => {
                self.leave_case();
                self.keep_scene();
                mesh::carried::take_in(&mut self.document);
                self.enter(self.step.unwrap_or(0));
                self.report(Ok(msg!("meshes-carried")));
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
