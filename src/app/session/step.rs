//! One step of a lesson: how it opens, what is written under it, and how the learner is getting on
//! with it.

use std::sync::Arc;

use super::fit::{Fit, Gist};
use crate::analysis::compare::first_hit;
use crate::explain::{Caption, Explanation, Simulation, ViewState, explanation_of};
use crate::scene::fact::Fact;
use crate::scene::{LessonStep, Scene, Setup, View};
use crate::sim;

/// How the learner is getting on with the current step.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcome {
    /// Whether the prediction was right, and the fact as it stood when it was made.
    pub prediction: Option<(bool, Fact)>,
    /// How the step came out as its author left it, and the ticks that it showed.
    pub(super) authored: Option<Gist>,
    pub(super) authored_ticks: (u32, u32),
    pub fit: Fit,
    pub is_solved: bool,
    pub hints_shown: usize,
    /// The solution was shown, not found.
    pub was_shown: bool,
}

/// What is written under the picture. `is_revealed` adds what the answer unlocks.
pub fn caption_of(step: &LessonStep, is_revealed: bool) -> Caption {
    let reveal = Some(&step.reveal).filter(|reveal| is_revealed && !reveal.is_empty());
    Caption {
        title: step.title.clone(),
        paragraphs: std::iter::once(&step.caption).chain(reveal).cloned().collect(),
    }
}

/// The view that a step starts with.
pub fn opening_view(step: &LessonStep) -> View {
    let hit = step.at_hit.then(|| hit_tick(&step.scene)).flatten();
    View { tick: hit.unwrap_or(step.view.tick).min(step.scene.ticks), ..step.view.clone() }
}

/// The last stage that a walk stops at. After it comes the finished picture.
pub fn last_stage(explanation: &Explanation) -> u32 {
    explanation.stage_count().saturating_sub(explanation.shapes.is_some().into())
}

/// The same for a shot that has not been simulated.
pub fn last_stage_of(view_state: &ViewState) -> u32 {
    let mut world = sim::empty_world();
    let mut simulation = Simulation::new(view_state.scene.clone(), &mut world);
    simulation.finish(view_state, &mut world, view_state.view.tick);
    last_stage(&explanation_of(&simulation, view_state))
}

/// The window waits for this, so it looks only so far.
pub fn hit_tick(scene: &Scene) -> Option<u32> {
    const MOST_TICKS: u32 = 10_000;
    let setup = Setup::new(Arc::new(Scene { ticks: scene.ticks.min(MOST_TICKS), ..scene.clone() }));
    first_hit(&setup, scene.method).map(|hit| hit.tick)
}
