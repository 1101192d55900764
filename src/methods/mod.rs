//! The methods that answer "did it hit in this tick?", one to a folder. Their variables have the
//! letters that are used on screen.
//!
//! A [`CollisionMethod`] has three jobs, and a trait for each:
//!
//! | trait | job | used by | in a method's folder |
//! |---|---|---|---|
//! | [`CollisionTest`] | hit or miss, and when | the simulation | `mod.rs` |
//! | [`Diagnose`] | why a hit was missed or misplaced | the comparison | `mod.rs` |
//! | [`Explain`] | the formula, listing and sketch | the window | `explain.rs` |
//!
//! Start with [`plane_sign`], the default method. The system `test_against_walls` calls its `test`
//! for each sphere and each wall.

pub mod axis;
mod collision_test;
mod diagnosis;
mod method;
pub mod overlap;
pub mod parametric;
pub mod plane_sign;
pub mod swept;
#[cfg(test)]
pub mod tests;

use std::sync::Arc;

pub use collision_test::{Answer, CollisionTest, Detail, Input, ScriptError, TestKind};
pub use diagnosis::{Cause, Diagnose, WallApproach};
pub use method::{CollisionMethod, Explain};

use crate::text::keyword::Keyword;

/// A method as a scene names it. What `Script` does depends on the scene's script, so a scene's
/// setup turns a `Method` into an [`Algorithm`].
#[derive(Clone, Copy)]
pub enum Method {
    BuiltIn(&'static dyn CollisionMethod),
    /// The learner's script.
    Script,
}

impl Keyword for Method {
    /// The methods, in the order in which they are taught and compared. The learner's comes last.
    const ALL: &'static [Self] = &[
        Self::BuiltIn(&axis::AxisCheck),
        Self::BuiltIn(&parametric::Parametric),
        Self::BuiltIn(&plane_sign::PlaneSign),
        Self::BuiltIn(&overlap::Overlap),
        Self::BuiltIn(&swept::Swept),
        Self::Script,
    ];

    fn name(self) -> &'static str {
        match self {
            Self::BuiltIn(method) => method.keyword(),
            Self::Script => "own",
        }
    }
}

impl Method {
    /// The method that the others are judged by.
    pub const REFERENCE: Self = Self::BuiltIn(&swept::Swept);

    pub const BUILT_IN: &'static [Self] = Self::ALL.split_at(Self::ALL.len() - 1).0;
}

impl Default for Method {
    fn default() -> Self {
        Self::BuiltIn(&plane_sign::PlaneSign)
    }
}

impl PartialEq for Method {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl std::fmt::Debug for Method {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(self.name())
    }
}

/// A method that is ready to run.
#[derive(Clone)]
pub enum Algorithm {
    BuiltIn(&'static dyn CollisionMethod),
    Script(Arc<dyn CollisionMethod + Send>),
}

impl Algorithm {
    pub fn method(&self) -> Method {
        match self {
            Self::BuiltIn(method) => Method::BuiltIn(*method),
            Self::Script(_) => Method::Script,
        }
    }
}

impl std::ops::Deref for Algorithm {
    type Target = dyn CollisionMethod;

    #[inline]
    fn deref(&self) -> &Self::Target {
        match self {
            Self::BuiltIn(method) => *method,
            Self::Script(script) => &**script,
        }
    }
}
