//! What a hunt has found, and the choice of the failures that are worth showing.

use super::case::Case;
use super::cause::FailureCause;
use super::failure::Failure;
use crate::text::{Message, msg};

#[derive(Clone, Debug, Default)]
pub struct Report {
    /// How many cases were tried.
    pub tried: usize,
    /// One failure for each cause, the worst first.
    pub failures: Vec<Failure>,
    /// What stopped the hunt early, if anything did.
    pub error: Option<CallError>,
    /// A likely reason for all of the failures.
    pub hint: Option<Message>,
    /// How much better than a constant answer the function does on ordinary inputs, from 0 to 1.
    pub ordinary_share: f64,
}

impl Report {
    pub fn is_wrong(&self) -> bool {
        self.failures.iter().any(|failure| failure.grade.fails())
    }

    pub fn has_passed(&self) -> bool {
        !self.is_wrong() && self.error.is_none()
    }
}

/// Why a function gave no answer, and to which case, if that is known.
#[derive(Clone, Debug, PartialEq)]
pub struct CallError {
    pub cause: Message,
    pub case: Option<Box<Case>>,
}

impl From<Message> for CallError {
    fn from(cause: Message) -> Self {
        Self { cause, case: None }
    }
}

impl CallError {
    pub fn message(&self) -> Message {
        match &self.case {
            Some(case) => msg!("hunt-with-input", cause = self.cause.clone(), input = case.text()),
            None => self.cause.clone(),
        }
    }
}

/// Sorts failures, the worst first, and drops each one that an earlier one explains.
pub fn distinct_failures(mut all: Vec<Failure>) -> Vec<Failure> {
    all.sort_by_key(|failure| (failure.grade, failure.cause(), failure.situation));
    let mut distinct: Vec<Failure> = Vec::new();
    for failure in all {
        if !distinct.iter().any(|earlier| explains(earlier, &failure)) {
            distinct.push(failure);
        }
    }
    distinct
}

/// Whether the bug behind `earlier` is likely to be the one behind `later` too.
fn explains(earlier: &Failure, later: &Failure) -> bool {
    let is_same_mistake = earlier.mistake == later.mistake;
    // A function that gets the plainest case wrong gets the special ones wrong for the same reason.
    let is_plainest = matches!(earlier.cause(), FailureCause::OnTheFace | FailureCause::Clear);
    if is_plainest && is_same_mistake {
        return true;
    }
    // Some situations can only come about at a slant, and then it is not the slant that is to
    // blame.
    let has_nothing_unusual = earlier.cause() < FailureCause::Oblique;
    let is_slanted = matches!(later.cause(), FailureCause::Oblique | FailureCause::Tilted);
    if has_nothing_unusual
        && is_slanted
        && (is_same_mistake || earlier.situation == later.situation)
    {
        return true;
    }
    earlier.cause() == later.cause() && later.grade.fails()
}
