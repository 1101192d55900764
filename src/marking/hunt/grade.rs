//! How serious a failure is, and which failures a teacher has chosen not to count.

use super::case::Case;
use super::cause::{FailureCause, unusual_features};
use crate::scene::value::unknown;
use crate::text::Message;
use crate::text::keyword::{Keyword, keywords};

keywords! {
    /// How serious a failure is, the worst first.
    pub enum Grade {
        /// The true answer would survive a nudge of the input.
        Wrong = "wrong",
        /// An exact touch in small whole numbers.
        Edge = "edge",
        /// The path lies in a flat target's plane, where conventions differ.
        InPlane = "in-plane",
        /// The case is so near a touch that rounding may decide it.
        Rounding = "rounding",
    }
}

impl Grade {
    /// Whether a failure of this grade fails the function. The other grades are only shown.
    pub fn fails(self) -> bool {
        self <= Self::Edge
    }
}

/// The grades and causes that do not count.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ignored {
    grades: Vec<Grade>,
    causes: Vec<FailureCause>,
}

impl Ignored {
    /// A name such as `in-plane` can be both a grade and a cause.
    pub fn parse(names: &[String]) -> Result<Self, Message> {
        let mut ignored = Self::default();
        for name in names.iter().filter(|name| !name.trim().is_empty()) {
            let grade = Grade::parse(name);
            let cause = FailureCause::parse(name);
            if grade.is_none() && cause.is_none() {
                return Err(unknown(name, &[Grade::names(), FailureCause::names()].concat()));
            }
            ignored.grades.extend(grade);
            ignored.causes.extend(cause);
        }
        Ok(ignored)
    }

    pub fn covers(&self, grade: Grade, situation: FailureCause, case: &Case) -> bool {
        self.grades.contains(&grade)
            || self.causes.contains(&situation)
            || unusual_features(case).any(|feature| self.causes.contains(&feature))
    }
}
