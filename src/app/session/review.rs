//! Works through a lesson as a learner would, to find what its author got wrong.

use std::sync::atomic::AtomicBool;

use bevy::prelude::World;

use super::command::Command;
use super::state::Session;
use crate::explain::{Explanation, Simulation};
use crate::explain::{FactValue, explanation_of};
use crate::marking::hunt::{Hunt, Ignored, Report, ScriptFunction, plain_tasks};
use crate::methods::Method;
use crate::scene::fact::facts_in;
use crate::scene::{Document, LessonStep, LoadedDocument, Scene};
use crate::sim;
use crate::text::terminal::Progress;
use crate::text::{Message, Words, msg};

/// Fewer than the learner's hunt tries, so that a lesson is checked in seconds.
const REVIEW_CASES: usize = 20_000;
const VIEW_SIZE: glam::DVec2 = glam::DVec2::new(640.0, 480.0);

/// A session with its simulation and no window. Every command is worked out in full.
pub struct Rehearsal {
    pub session: Session,
    pub simulation: Simulation,
    world: World,
}

impl Rehearsal {
    pub fn new(source: LoadedDocument) -> Self {
        let session = Session::new(source);
        let mut world = sim::empty_world();
        let mut rehearsal = Self {
            simulation: Simulation::new(session.view_state.scene.clone(), &mut world),
            session,
            world,
        };
        rehearsal.pass(0.0);
        rehearsal
    }

    pub fn apply(&mut self, command: Command) {
        self.session.apply(command, &self.simulation);
        self.pass(0.0);
    }

    /// Lets some seconds go by.
    pub fn pass(&mut self, seconds: f64) {
        self.session.advance(true, seconds);
        self.simulation.finish(&self.session.view_state, &mut self.world, u32::MAX);
        self.session.follow_hit(&self.simulation, VIEW_SIZE);
        self.simulation.finish(&self.session.view_state, &mut self.world, u32::MAX);
        let view_state = self.session.view_state.clone();
        self.session.observe(&explanation_of(&self.simulation, &view_state), VIEW_SIZE);
    }

    pub fn explanation(&self) -> Explanation<'_> {
        explanation_of(&self.simulation, &self.session.view_state)
    }

    /// The facts in some text that have no value now.
    fn unknowns(&self, words: &Words) -> Vec<Message> {
        let explanation = self.explanation();
        let mut faults = Vec::new();
        for fact in facts_in(words) {
            let fault = msg!("review-no-value", fact = fact.to_string());
            if explanation.answer(fact) == FactValue::Nothing && !faults.contains(&fault) {
                faults.push(fault);
            }
        }
        faults
    }
}

/// Facts with no value, questions with no answer, and challenges that are solved too soon or not at
/// all.
pub fn review(source: &LoadedDocument) -> Vec<Message> {
    const LONG_ENOUGH: f64 = 1e9;
    let mut all = Vec::new();
    let mut progress = Progress::start();
    for (index, step) in source.document.steps.iter().enumerate() {
        progress.note("at-step", index + 1, source.document.steps.len());
        let in_step = |cause: Message| msg!("in-step", step = index + 1, cause = cause);
        all.extend(exercise_faults(step, REVIEW_CASES).into_iter().map(in_step));
        let quotes_a_fact = step.texts().any(|words| !facts_in(words).is_empty());
        // A step that says nothing about its scene cannot be wrong about it, and need not be
        // simulated.
        if !quotes_a_fact
            && step.ask.is_none()
            && step.goal.is_empty()
            && step.assumes.is_empty()
            && (step.solution.is_none() || step.exercise.is_some())
        {
            continue;
        }
        let alone = Document { steps: vec![step.clone()], ..Document::default() };
        let mut rehearsal =
            Rehearsal::new(LoadedDocument { document: alone, ..LoadedDocument::default() });
        rehearsal.apply(Command::GoToStep(0));
        let answer = step.ask.map(|fact| (fact, rehearsal.explanation().answer(fact)));
        rehearsal.pass(LONG_ENOUGH);
        let before = std::iter::once(&step.caption).chain(step.all_hints());
        let mut faults: Vec<Message> = before.flat_map(|words| rehearsal.unknowns(words)).collect();
        for condition in
            step.assumes.iter().filter(|condition| !rehearsal.explanation().holds(condition))
        {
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
            let can_be_guessed = matches!(answer, FactValue::Flag(_) | FactValue::Number(_));
            if !can_be_guessed || answer != rehearsal.explanation().answer(fact) {
                faults.push(msg!("review-no-answer", fact = fact.to_string()));
            }
        }
        if step.solution.is_some()
            && step.exercise.is_none()
            && !rehearsal.session.outcome.is_solved
        {
            faults.push(msg!("review-not-solved"));
        }
        faults.extend(rehearsal.unknowns(&step.reveal));
        all.extend(faults.into_iter().map(in_step));
    }
    all
}

/// An exercise's starting code must fail the hunt, and its solution must pass it.
pub fn exercise_faults(step: &LessonStep, cases: usize) -> Vec<Message> {
    let Some(task) = step.exercise else { return Vec::new() };
    let (tasks, ignored) =
        match plain_tasks(task).and_then(|tasks| Ok((tasks, Ignored::parse(&step.ignore)?))) {
            Ok(found) => found,
            Err(cause) => return vec![cause],
        };
    let passes = |scene: &Scene| {
        let script =
            scene.script_code().script().clone().ok().filter(|script| script.task == task)?;
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        let mut function =
            ScriptFunction { script, threads, is_cancelled: &AtomicBool::new(false) };
        let mut hunt = Hunt::new(&mut function, tasks.clone(), 0, ignored.clone(), cases);
        let mut report = Report::default();
        while !hunt.is_over() && report.has_passed() {
            hunt.try_a_batch();
            report = hunt.report();
        }
        Some(report.has_passed())
    };
    let checks = [
        (step.scene.method != Method::Script, "review-not-own"),
        (passes(&step.scene) == Some(true), "review-passes-at-once"),
        (
            step.solution.as_ref().is_some_and(|solution| passes(solution) != Some(true)),
            "review-solution-fails",
        ),
    ];
    checks
        .into_iter()
        .filter(|(is_faulty, _)| *is_faulty)
        .map(|(_, key)| msg!(key, task = task.name()))
        .collect()
}
