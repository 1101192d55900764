//! One step of a lesson: how it opens, what is written under it, and how the learner is getting on with it.

use std::sync::Arc;

use crate::analysis::compare::first_hit;
use crate::explain::Answer;
use crate::explain::Caption;
use crate::scene::fact::Fact;
use crate::scene::{Scene, Setup, Step, View};

/// How the learner is getting on with the current step.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcome {
    /// Whether the prediction was right, and the fact as it stood when it was made.
    pub prediction: Option<(bool, Fact)>,
    /// The question's answer in the scene as its author left it.
    pub(super) authored_answer: Option<Answer>,
    /// A change has turned a yes into a no or back, so the author's explanation would be false.
    pub(super) is_overturned: bool,
    pub is_solved: bool,
    pub shows_hint: bool,
    /// The solution was shown, not found.
    pub was_shown: bool,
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
pub fn hit_tick(scene: &Scene) -> Option<u32> {
    const MOST_TICKS: u32 = 10_000;
    let setup = Setup::new(Arc::new(Scene { ticks: scene.ticks.min(MOST_TICKS), ..scene.clone() }));
    first_hit(&setup, scene.method).map(|hit| hit.tick)
}
