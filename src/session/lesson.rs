//! Going through a lesson, and writing one.

use std::sync::Arc;

use super::spread::spread;
use super::{Gesture, Opening, Session};
use crate::explain::facts::Answer;
use crate::explain::{Caption, Shot, Study, Subject};
use crate::scene::fact::Fact;
use crate::scene::{Camera, Scene, Setup, Step, View, builtin, limits};
use crate::sim::compare::first_hit;
use crate::text::{Words, msg};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Guess {
    Flag(bool),
    Number(f64),
}

/// How the learner is getting on with the current step.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcome {
    /// Whether the prediction was right, and the fact as it stood when it was made.
    pub prediction: Option<(bool, Fact)>,
    /// The question's answer in the scene as its author left it.
    authored_answer: Option<Answer>,
    /// A change has turned a yes into a no or back, so the author's explanation would be false.
    is_overturned: bool,
    pub is_solved: bool,
    pub shows_hint: bool,
    /// The solution was shown, not found.
    pub was_shown: bool,
}

#[derive(Clone, Debug)]
pub enum StepEdit {
    /// The live scene and view, with this camera, as a new step after the current one.
    Add(Camera),
    /// The same, in place of the current step's.
    Update(Camera),
    /// What has been changed in this step's scene, in all the others too.
    Spread,
    Remove,
    Move(i32),
    Text {
        lesson: Words,
        title: Words,
        caption: Words,
        gesture: Gesture,
    },
}

/// What is written under the picture. `is_revealed` adds what the answer unlocks.
pub fn caption_of(step: &Step, is_revealed: bool) -> Caption {
    let reveal = Some(&step.reveal).filter(|reveal| is_revealed && !reveal.is_empty());
    Caption { title: step.title.clone(), paragraphs: std::iter::once(&step.caption).chain(reveal).cloned().collect() }
}

/// The view that a step starts with.
pub fn opening_view(step: &Step) -> View {
    let hit = step.at_hit.then(|| hit_tick(&step.scene)).flatten();
    View { tick: hit.unwrap_or(step.view.tick).min(step.scene.ticks), ..step.view.clone() }
}

/// The window waits for this, so it looks only so far.
fn hit_tick(scene: &Scene) -> Option<u32> {
    const MOST_TICKS: u32 = 10_000;
    let setup = Setup::new(Arc::new(Scene { ticks: scene.ticks.min(MOST_TICKS), ..scene.clone() }));
    first_hit(&setup, scene.method).map(|hit| hit.tick)
}

impl Session {
    pub fn current_step(&self) -> Option<&Step> {
        self.document.steps.get(self.step?)
    }

    /// The current step's scene as it was before, if it has been changed since it came on show.
    pub fn changed_from(&self) -> Option<&Arc<Scene>> {
        let stored = &self.current_step()?.scene;
        Some(self.unedited.as_ref().map_or(stored, |(scene, _)| scene)).filter(|old| **old != self.shot.scene)
    }

    /// Puts a step on show as its author left it. A plain scene has just the one view.
    pub(super) fn enter(&mut self, index: usize) {
        self.step = self.document.steps.len().checked_sub(1).map(|last| index.min(last));
        let plain = Step { scene: self.document.scene.clone(), view: self.document.view.clone(), ..Step::default() };
        let step = self.current_step().unwrap_or(&plain);
        self.shot = Shot { eye: self.shot.eye, ..Shot::new(step.scene.clone(), opening_view(step)) };
        self.shot.veiled = self.current_step().is_some_and(|step| step.ask.is_some());
        (self.outcome, self.rejected, self.selected, self.is_playing) = (Outcome::default(), None, None, false);
        self.unedited = None;
        self.rig.reframe(self.document.film.glide);
        self.refresh_caption();
        if !self.shot.veiled {
            self.play_the_step();
        }
    }

    fn play_the_step(&mut self) {
        self.stop_at = self.shot.view.play_to.filter(|&tick| tick > self.shot.view.tick);
        self.is_playing = self.stop_at.is_some();
    }

    pub(super) fn refresh_caption(&mut self) {
        let is_revealed = |step: &Step| {
            if step.goal.is_empty() { !self.shot.veiled && !self.outcome.is_overturned } else { self.outcome.is_solved }
        };
        self.shot.caption = self.current_step().map(|step| {
            let mut caption = caption_of(step, is_revealed(step));
            caption.paragraphs.extend((self.outcome.shows_hint && !self.outcome.is_solved).then(|| step.hint.clone()));
            caption
        });
    }

    /// Undo can bring back what the learner had changed in the step that they left.
    pub(super) fn go_to_step(&mut self, index: usize) {
        if self.current_step().is_some_and(|step| step.scene != self.shot.scene) {
            self.history.record(self.state(), None);
        }
        self.enter(index);
    }

    /// One key takes a class through everything: it shows what is hidden before it turns the page.
    pub(super) fn page(&mut self, direction: i32) {
        let Some((index, step)) = self.step.zip(self.current_step()) else { return };
        if direction > 0 && self.shot.veiled {
            self.unveil();
            return self.play_the_step();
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
        match next.filter(|next| next.is_lesson && !self.is_dirty()) {
            Some(next) => {
                self.open(Opening::Builtin(next.name));
                if direction < 0 {
                    self.enter(usize::MAX);
                }
            }
            None if direction > 0 => self.report(Ok(msg!("last-step"))),
            None => {}
        }
    }

    pub(super) fn unveil(&mut self) {
        self.shot.veiled = false;
        self.refresh_caption();
    }

    pub(super) fn answer(&mut self, guess: Guess, study: &Study) {
        let Some(fact) = self.current_step().and_then(|step| step.ask).filter(|_| self.shot.veiled) else { return };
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
            self.rig.reframe(self.document.film.glide);
            self.outcome.was_shown = true;
        }
    }

    pub(super) fn judge(&mut self, subject: &Subject) {
        let is_current = subject.study.is_complete() && subject.setup.scene == self.shot.scene;
        let Some(step) = self.step.map(|index| &self.document.steps[index]).filter(|_| is_current) else { return };
        let outcome = &mut self.outcome;
        outcome.is_solved = !step.goal.is_empty() && step.goal.iter().all(|condition| subject.holds(condition));
        let answer = step.ask.map(|fact| subject.answer(fact)).filter(|answer| matches!(answer, Answer::Flag(_)));
        if step.scene == self.shot.scene {
            outcome.authored_answer.clone_from(&answer);
        }
        outcome.is_overturned = outcome.authored_answer.is_some() && outcome.authored_answer != answer;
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
            (StepEdit::Add(_), _) if count == limits::STEPS => {
                return self.report(Err(msg!("lesson-too-large", steps = limits::STEPS, bodies = limits::BODIES)));
            }
            (StepEdit::Add(camera), current) => {
                let ((scene, view), index) = (live(camera), current.map_or(0, |index| index + 1));
                if let Some((unedited, old)) = self.unedited.take().zip(current) {
                    (steps[old].scene, steps[old].view) = unedited;
                }
                steps.insert(index, Step { scene, view, at_hit: is_at_hit(), ..Step::default() });
                (self.step, self.outcome, self.shot.veiled) = (Some(index), Outcome::default(), false);
            }
            (StepEdit::Update(camera), Some(index)) => {
                (steps[index].scene, steps[index].view) = live(camera);
                (steps[index].at_hit, self.unedited) = (is_at_hit(), None);
            }
            (StepEdit::Spread, Some(index)) => {
                self.keep_scene();
                changed_from.iter().for_each(|old| spread(&mut self.document, old, &self.shot.scene));
                self.enter(index);
                self.report(Ok(msg!("spread-done")));
            }
            (StepEdit::Remove, Some(index)) => {
                steps.remove(index);
                self.enter(index);
            }
            (StepEdit::Move(by), Some(index)) => {
                let to = index.saturating_add_signed(by as isize).min(count - 1);
                steps.swap(index, to);
                self.step = Some(to);
            }
            (StepEdit::Text { lesson, title, caption, .. }, current) => {
                self.document.title = lesson;
                current
                    .into_iter()
                    .for_each(|index| (steps[index].title, steps[index].caption) = (title.clone(), caption.clone()));
            }
            (_, None) => {}
        }
        if self.document != before.document {
            self.history.record(before, gesture);
            self.revision += 1;
            self.refresh_caption();
        }
    }
}
