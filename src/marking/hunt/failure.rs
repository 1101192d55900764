//! Judges one reply of a function: whether it is wrong, in what way, and how badly.

use std::ops::RangeInclusive;

use super::case::Case;
use super::cause::{Causes, FailureCause};
use super::grade::Grade;
use super::properties::{main_situation, properties};
use super::slip::Slip;
use super::tolerance::{self, RobustAnswer};
use super::truth::time_of_impact;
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
        Crash = "crash",
    }
}

/// A case, and a wrong reply to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Failure {
    pub case: Case,
    /// The true time of impact, or `None` for a miss.
    pub expected: Option<f64>,
    /// NaN for a crash.
    pub got: Reply,
    pub mistake: Mistake,
    pub grade: Grade,
    /// What happens in the case, such as a hit on an edge.
    pub situation: FailureCause,
    /// Everything that is true of the case.
    pub(super) properties: Causes,
    pub(super) cause: FailureCause,
    /// Whether the function was found to be right without the cause.
    pub is_explained: bool,
    /// What the function computes in place of the right answer, if that is known.
    pub slip: Option<Slip>,
    /// The line at which it crashes, if that is known.
    pub line: Option<usize>,
}

impl Failure {
    /// `None` if the reply is right. `expected` is the case's true answer.
    pub fn of(case: &Case, expected: Option<f64>, got: Reply) -> Option<Self> {
        let (mistake, grade) = judge(case, expected, got)?;
        Some(Self::new(case, expected, got, mistake, grade))
    }

    /// No rounding and no convention excuses a crash.
    pub(super) fn crash(case: &Case, line: Option<usize>) -> Self {
        let got = Reply::Number(f64::NAN);
        Self { line, ..Self::new(case, time_of_impact(case), got, Mistake::Crash, Grade::Wrong) }
    }

    fn new(case: &Case, expected: Option<f64>, got: Reply, mistake: Mistake, grade: Grade) -> Self {
        let properties = properties(case, grade);
        let situation = main_situation(properties);
        Self {
            case: *case,
            expected,
            got,
            mistake,
            grade,
            situation,
            properties,
            cause: situation,
            // A grade that is only shown is its own explanation.
            is_explained: !grade.fails(),
            slip: None,
            line: None,
        }
    }

    /// What is to blame. If the failure is not explained, this is only its situation.
    pub fn cause(&self) -> FailureCause {
        self.cause
    }

    pub fn is_a_crash(&self) -> bool {
        self.mistake == Mistake::Crash
    }

    /// A function may leave a touch at exactly l = 1 to the next tick. If this failure is such a
    /// miss, returns the case of that next tick.
    pub fn next_tick(&self) -> Option<Case> {
        let is_left = self.situation == FailureCause::Landing && self.mistake == Mistake::Miss;
        is_left.then(|| Case { p0: self.case.p0 + self.case.v, ..self.case })
    }

    /// The failure in one sentence: the slip, or the mistake and when it happens, or just the
    /// mistake.
    pub fn sentence(&self) -> Message {
        use FailureCause::{Beside, FromBehind, NearTheBorder, StartsInside};
        if let Some(slip) = self.slip {
            return msg!(format!("slip-{}", slip.name()));
        }
        let mistake = match self.line {
            Some(line) => msg!("mistake-crash-at", line = line),
            None => msg!(format!("mistake-{}", self.mistake.name())),
        };
        if !self.is_explained {
            return msg!("hunt-unexplained", mistake = mistake);
        }
        let when = match self.cause {
            FromBehind | StartsInside | Beside | NearTheBorder
                if self.case.mover.stands_still() =>
            {
                "when-still"
            }
            _ => "when",
        };
        let when = format!("{when}-{}", self.cause.name());
        msg!("hunt-sentence", mistake = mistake, when = msg!(when))
    }
}

/// How a reply is wrong, and how badly. `None` if it is right.
fn judge(case: &Case, expected: Option<f64>, got: Reply) -> Option<(Mistake, Grade)> {
    let mistake = mistake_in(got, case, expected.map(|l| l..=l))?;
    let grade = match tolerance::robust_answer(case) {
        _ if tolerance::is_in_plane(case) => Grade::InPlane,
        Some(RobustAnswer::Hit(range)) => {
            // A reply that is right for a nudged input is no failure.
            mistake_in(got, case, Some(range))?;
            let may_be_a_crack = mistake != Mistake::NotANumber && tolerance::is_on_a_seam(case);
            if may_be_a_crack && !tolerance::is_exact(case) {
                Grade::Rounding
            } else {
                Grade::Wrong
            }
        }
        Some(RobustAnswer::Miss) => Grade::Wrong,
        None if tolerance::is_exact(case) => Grade::Edge,
        None => Grade::Rounding,
    };
    Some((mistake, grade))
}

/// Whether a function with this slip, and no other clear mistake, could give this reply.
pub fn fits(slip: Slip, case: &Case, reply: Reply) -> bool {
    let Some((other, reply)) = slip.restate(case, reply) else { return false };
    judge(&other, time_of_impact(&other), reply).is_none_or(|(_, grade)| grade != Grade::Wrong)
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
