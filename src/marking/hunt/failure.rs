//! Whether an answer is wrong, and how badly.

use super::case::Case;
use super::cause::{FailureCause, Grade, oddities, situation};
use super::truth::{self, RobustAnswer};
use crate::script::Reply;
use crate::text::keyword::{Keyword, keywords};
use crate::text::{Message, msg};

/// An l may be out by this, or by this share if it is above 1. Programs print it with few digits.
const SLACK: f64 = 1e-3;

keywords! {
    pub enum Mistake {
        Miss = "miss",
        FalseHit = "false-hit",
        WrongL = "wrong-l",
        NotANumber = "nan",
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Failure {
    pub case: Case,
    pub expected: Option<f64>,
    pub got: Reply,
    pub mistake: Mistake,
    pub grade: Grade,
    pub situation: FailureCause,
}

impl Failure {
    /// `None` if the reply is right. `expected` is the case's true answer.
    pub fn of(case: &Case, expected: Option<f64>, got: Reply) -> Option<Self> {
        let mistake = mistake(case, expected.map(|l| (l, l)), got)?;
        let grade = match truth::firm(case) {
            _ if truth::is_in_plane(case) => Grade::InPlane,
            Some(RobustAnswer::Hit(earliest, latest)) => {
                self::mistake(case, Some((earliest, latest)), got).map(|_| Grade::Wrong)?
            }
            Some(RobustAnswer::Miss) => Grade::Wrong,
            None if truth::is_exact(case) => Grade::Edge,
            None => Grade::Rounding,
        };
        Some(Self { case: *case, expected, got, mistake, grade, situation: situation(case, grade) })
    }

    /// Once it has been shrunk, whatever is still odd about the input is needed for the failure.
    pub fn cause(&self) -> FailureCause {
        oddities(&self.case).last().filter(|_| self.grade.fails()).unwrap_or(self.situation)
    }

    /// A touch at exactly l = 1 may be left to the next tick. This is that tick.
    pub fn next_tick(&self) -> Option<Case> {
        let is_left = self.situation == FailureCause::Landing && self.mistake == Mistake::Miss;
        is_left.then(|| Case { p0: self.case.p0 + self.case.v, ..self.case })
    }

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

/// `truth` is the range of l that is right, if it is a hit.
fn mistake(case: &Case, truth: Option<(f64, f64)>, got: Reply) -> Option<Mistake> {
    match (truth, got) {
        (_, Reply::Number(l)) if l.is_nan() => Some(Mistake::NotANumber),
        (None, _) => is_hit(got).then_some(Mistake::FalseHit),
        (Some(_), _) if !is_hit(got) => Some(Mistake::Miss),
        (Some((earliest, latest)), Reply::Number(l)) if !case.mover.stands_still() => {
            let slack = SLACK * latest.max(1.0);
            (!(earliest - slack..=latest + slack).contains(&l)).then_some(Mistake::WrongL)
        }
        (Some(_), _) => None,
    }
}

/// A touch that is infinitely far off never comes.
pub fn is_hit(reply: Reply) -> bool {
    reply.is_yes() && reply != Reply::Number(f64::INFINITY)
}
