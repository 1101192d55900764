//! The failures that a teacher has chosen not to count.

use super::case::Case;
use super::cause::{FailureCause, unusual_features};
use super::grade::Grade;
use crate::scene::value::unknown;
use crate::text::Message;
use crate::text::keyword::Keyword;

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
