//! The ways to answer "did it hit in this tick?", one to a folder, with the letters used on screen.
//!
//! A folder holds a method's test, and its formula, listing and sketch. The rest of the program
//! knows a method only through [`CollisionMethod`].

pub mod axis;
mod cause;
mod method;
pub mod overlap;
pub mod parametric;
pub mod plane_sign;
pub mod swept;
#[cfg(test)]
pub mod tests;

use std::sync::Arc;

pub use cause::{Cause, Course};
pub use method::{Answer, CollisionMethod, Detail, Fault, Input, Kind};

use crate::text::keyword::Keyword;

/// A method, by name. What `own` does depends on the scene, so a scene's setup turns this into an
/// [`Algorithm`].
#[derive(Clone, Copy)]
pub enum Method {
    BuiltIn(&'static dyn CollisionMethod),
    Script,
}

impl Keyword for Method {
    /// In the order in which they are taught and compared. The learner's comes last.
    const ALL: &'static [Self] = &[
        Self::BuiltIn(&axis::Axis),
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
    /// The one that the others are judged by.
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
