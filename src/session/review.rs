//! Works through a lesson as a learner would, to find what its author got wrong.

use bevy::prelude::World;

use super::command::Command;
use super::state::Session;
use crate::explain::Answer;
use crate::explain::{Study, Subject};
use crate::scene::fact::facts_in;
use crate::scene::{Document, Source};
use crate::sim;
use crate::terminal::Progress;
use crate::text::{Message, Words, msg};

const VIEW_SIZE: glam::DVec2 = glam::DVec2::new(640.0, 480.0);

/// A session with its simulation and no window. Every command is worked out in full.
pub struct Rehearsal {
    pub session: Session,
    pub study: Study,
    world: World,
}

impl Rehearsal {
    pub fn new(source: Source) -> Self {
        let (session, mut world) = (Session::new(source), sim::empty_world());
        let mut rehearsal = Self { study: Study::new(session.shot.scene.clone(), &mut world), session, world };
        rehearsal.pass(0.0);
        rehearsal
    }

    pub fn apply(&mut self, command: Command) {
        self.session.apply(command, &self.study);
        self.pass(0.0);
    }

    /// Lets some seconds go by.
    pub fn pass(&mut self, seconds: f64) {
        self.session.advance(true, seconds);
        self.study.finish(&self.session.shot, &mut self.world, u32::MAX);
        self.session.follow_hit(&self.study, VIEW_SIZE);
        self.study.finish(&self.session.shot, &mut self.world, u32::MAX);
        let shot = self.session.shot.clone();
        self.session.observe(&Subject::new(&self.study, &shot), VIEW_SIZE);
    }

    pub fn subject(&self) -> Subject<'_> {
        Subject::new(&self.study, &self.session.shot)
    }

    /// The facts in some text that have no value now.
    fn unknowns(&self, words: &Words) -> Vec<Message> {
        let (subject, mut faults) = (self.subject(), Vec::new());
        for fact in facts_in(words) {
            let fault = msg!("review-no-value", fact = fact.to_string());
            if subject.answer(fact) == Answer::Nothing && !faults.contains(&fault) {
                faults.push(fault);
            }
        }
        faults
    }
}

/// Facts with no value, questions with no answer, and challenges that are solved too soon or not at all.
pub fn review(source: &Source) -> Vec<Message> {
    const LONG_ENOUGH: f64 = 1e9;
    let (mut all, mut progress) = (Vec::new(), Progress::start());
    for (index, step) in source.document.steps.iter().enumerate() {
        progress.note("at-step", index + 1, source.document.steps.len());
        let quotes_a_fact = [&step.caption, &step.hint, &step.reveal].iter().any(|words| !facts_in(words).is_empty());
        // A step that says nothing about its scene cannot be wrong about it, and need not be simulated.
        if !quotes_a_fact
            && step.ask.is_none()
            && step.goal.is_empty()
            && step.assumes.is_empty()
            && step.solution.is_none()
        {
            continue;
        }
        let alone = Document { steps: vec![step.clone()], ..Document::default() };
        let mut rehearsal = Rehearsal::new(Source { document: alone, ..Source::default() });
        rehearsal.apply(Command::GoToStep(0));
        let answer = step.ask.map(|fact| (fact, rehearsal.subject().answer(fact)));
        rehearsal.pass(LONG_ENOUGH);
        let mut faults = [rehearsal.unknowns(&step.caption), rehearsal.unknowns(&step.hint)].concat();
        for condition in step.assumes.iter().filter(|condition| !rehearsal.subject().holds(condition)) {
            faults.push(msg!("review-assumes", condition = condition.to_string()));
        }
        if rehearsal.session.outcome.is_solved {
            faults.push(msg!("review-solved-at-once"));
        }
        if step.ask.is_some() || (step.solution.is_some() && !rehearsal.session.outcome.is_solved) {
            rehearsal.apply(Command::Page(1));
            rehearsal.pass(LONG_ENOUGH);
        }
        if let Some((fact, answer)) = answer {
            let can_be_guessed = matches!(answer, Answer::Flag(_) | Answer::Number(_));
            if !can_be_guessed || answer != rehearsal.subject().answer(fact) {
                faults.push(msg!("review-no-answer", fact = fact.to_string()));
            }
        }
        if step.solution.is_some() && !rehearsal.session.outcome.is_solved {
            faults.push(msg!("review-not-solved"));
        }
        faults.extend(rehearsal.unknowns(&step.reveal));
        all.extend(faults.into_iter().map(|cause| msg!("in-step", step = index + 1, cause = cause)));
    }
    all
}
