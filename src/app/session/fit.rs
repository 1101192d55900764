//! Whether a step's words still fit what is on show, after the viewer has changed something.

use crate::explain::{Explanation, FactValue};
use crate::scene::fact::{Fact, Quantity, facts_in};
use crate::scene::{LessonStep, Scene};
use crate::text::keyword::Keyword;
use crate::text::{Language, Words};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Fit {
    #[default]
    True,
    /// The outcome has changed, and the step does not say what its words rest on.
    Doubtful,
    /// The question still stands, but not the explanation of its answer.
    RevealUntrue,
    Untrue,
}

impl Fit {
    /// The paragraph that says so.
    pub fn notice(self) -> Option<Words> {
        let key = match self {
            Self::True => return None,
            Self::Doubtful => "words-doubtful",
            Self::RevealUntrue | Self::Untrue => "words-untrue",
        };
        let mut words = Words::default();
        for &language in Language::ALL {
            *words.get_mut(language) = language.say(key);
        }
        Some(words)
    }
}

/// The yes-or-no outcomes that a step's words are likely to rest on.
#[derive(Clone, Debug, PartialEq)]
pub struct Gist {
    asked: Option<FactValue>,
    outcomes: Vec<FactValue>,
}

impl Gist {
    pub fn of(explanation: &Explanation, step: &LessonStep) -> Self {
        let mut quantities = vec![Quantity::Hit];
        if explanation.shapes.is_some() {
            quantities.push(Quantity::Touching);
        }
        if explanation.shows_code() && step.view.play_to.is_none() {
            quantities.push(Quantity::TickHit);
        }
        Self {
            asked: step
                .ask
                .map(|fact| explanation.answer(fact))
                .filter(|answer| matches!(answer, FactValue::Flag(_))),
            outcomes: quantities
                .into_iter()
                .map(|quantity| explanation.answer(Fact { quantity, ..Fact::default() }))
                .collect(),
        }
    }
}

/// `authored` is the gist of the step as its author left it, once that has been seen.
pub fn judge(explanation: &Explanation, step: &LessonStep, authored: Option<&Gist>) -> Fit {
    let lacks_a_value = |words: &Words| {
        facts_in(words).into_iter().any(|fact| explanation.answer(fact) == FactValue::Nothing)
    };
    if lacks_a_value(&step.caption)
        || !step.assumes.iter().all(|condition| explanation.holds(condition))
    {
        return Fit::Untrue;
    }
    // A challenge asks for changes.
    if step.is_to_be_solved() {
        return Fit::True;
    }
    let now = Gist::of(explanation, step);
    if lacks_a_value(&step.reveal) || authored.is_some_and(|authored| authored.asked != now.asked) {
        return Fit::RevealUntrue;
    }
    let rules =
        |scene: &Scene| (scene.method, scene.response, scene.broad_phase, scene.check_approach);
    let has_other_rules =
        explanation.pair.is_some() && rules(&explanation.setup.scene) != rules(&step.scene);
    let has_other_outcome = authored.is_some_and(|authored| authored.outcomes != now.outcomes);
    if has_other_rules || (has_other_outcome && step.assumes.is_empty()) {
        Fit::Doubtful
    } else {
        Fit::True
    }
}
