//! The value of a fact: a quantity such as `hit-tick`, which a lesson can print, test or ask for.

use crate::geometry::DVec3;
use crate::text::Message;

/// Two numbers whose relative difference is below this differ only by rounding.
const SAME: f64 = 1e-9;

#[derive(Clone, Debug, PartialEq)]
pub enum FactValue {
    Flag(bool),
    Number(f64),
    Vector(DVec3),
    Words(Message),
    /// There is no such thing, such as the tick of a hit that never comes.
    Nothing,
}

impl FactValue {
    pub fn count(n: u64) -> Self {
        Self::Number(n as f64)
    }

    pub fn are_equal(a: f64, b: f64) -> bool {
        a == b || (b != 0.0 && (a - b).abs() <= SAME * b.abs())
    }

    pub fn as_number(&self) -> Option<f64> {
        match self {
            Self::Flag(flag) => Some(f64::from(*flag)),
            Self::Number(x) => Some(*x),
            _ => None,
        }
    }

    /// Whether a learner's number is right. Three significant digits are enough, unless it is a
    /// whole number.
    pub fn accepts(&self, guess: f64) -> bool {
        let Some(x) = self.as_number() else { return false };
        let tolerance = if x.fract() == 0.0 { SAME } else { 0.011 * x.abs().min(10.0) };
        (guess - x).abs() <= tolerance
    }
}
