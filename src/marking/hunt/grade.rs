//! How serious a failure is, and whether it fails the function.

use crate::text::keyword::keywords;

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
