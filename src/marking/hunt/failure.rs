//! Judges one reply of a function: whether it is wrong, in what way, and how badly.

use std::ops::RangeInclusive;

use super::case::Case;
use super::cause::{FailureCause, situation, unusual_features};
use super::grade::Grade;
use super::tolerance::{self, RobustAnswer};
use crate::script::Reply;
use crate::text::keyword::{Keyword, keywords};
use crate::text::{Message, msg};

/// An l may be out by this much, or by this share if it is above 1, since programs print few
/// digits.
const L_TOLERANCE: f64 = 1e-3;

keywords! {
    pub enum Mistake {
        Miss = "miss",
        FalseHit = "false-hit",
        WrongL = "wrong-l",
        NotANumber = "nan",
    }
}

/// A case, and a wrong reply to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Failure {
    pub case: Case,
    /// The true time of impact, or `None` for a miss.
    pub expected: Option<f64>,
    pub got: Reply,
    pub mistake: Mistake,
    pub grade: Grade,
    /// What happens in the case, such as a hit on an edge.
    pub situation: FailureCause,
}

impl Failure {
    /// `None` if the reply is right. `expected` is the case's true answer.
    pub fn of(case: &Case, expected: Option<f64>, got: Reply) -> Option<Self> {
        let mistake = mistake_in(got, case, expected.map(|l| l..=l))?;
        let grade = match tolerance::robust_answer(case) {
            _ if tolerance::is_in_plane(case) => Grade::InPlane,
            Some(RobustAnswer::Hit(range)) => {
                // A reply that is right for a nudged input is no failure.
                mistake_in(got, case, Some(range))?;
                Grade::Wrong
            }
            Some(RobustAnswer::Miss) => Grade::Wrong,
            None if tolerance::is_exact(case) => Grade::Edge,
            None => Grade::Rounding,
        };
        Some(Self { case: *case, expected, got, mistake, grade, situation: situation(case, grade) })
    }

    /// What to blame. Whatever is still unusual about a shrunk case is needed for the failure.
    pub fn cause(&self) -> FailureCause {
        match unusual_features(&self.case).last() {
            Some(most_unusual) if self.grade.fails() => most_unusual,
            _ => self.situation,
        }
    }

    /// A function may leave a touch at exactly l = 1 to the next tick. If this failure is such a
    /// miss, returns the case of that next tick.
    pub fn next_tick(&self) -> Option<Case> {
        let is_left = self.situation == FailureCause::Landing && self.mistake == Mistake::Miss;
        is_left.then(|| Case { p0: self.case.p0 + self.case.v, ..self.case })
    }

    /// The failure in words: the mistake, and when it happens.
    pub fn sentence(&self) -> Message {
        let when = match self.cause() {
            FailureCause::FromBehind | FailureCause::StartsInside | FailureCause::Beside
                if self.case.mover.stands_still() =>
            {
                "when-still"
            }
            _ => "when",
        };
        let mistake = format!("mistake-{}", self.mistake.name());
        let when = format!("{when}-{}", self.cause().name());
        msg!("hunt-sentence", mistake = msg!(mistake), when = msg!(when))
    }
}

/// `right_l` is the range of l that is right, or `None` if the truth is a miss.
fn mistake_in(got: Reply, case: &Case, right_l: Option<RangeInclusive<f64>>) -> Option<Mistake> {
    match (right_l, got) {
        (_, Reply::Number(l)) if l.is_nan() => Some(Mistake::NotANumber),
        (None, _) if is_hit(got) => Some(Mistake::FalseHit),
        (Some(_), _) if !is_hit(got) => Some(Mistake::Miss),
        (Some(range), Reply::Number(l)) if !case.mover.stands_still() => {
            let (earliest, latest) = range.into_inner();
            let slack = L_TOLERANCE * latest.max(1.0);
            let is_right = (earliest - slack..=latest + slack).contains(&l);
            if is_right { None } else { Some(Mistake::WrongL) }
        }
        _ => None,
    }
}

/// Whether a reply claims a hit. An l of infinity is a miss.
pub fn is_hit(reply: Reply) -> bool {
    reply.is_yes() && reply != Reply::Number(f64::INFINITY)
}
