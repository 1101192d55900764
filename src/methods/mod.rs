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

pub use cause::{Cause, Course};
pub use method::{Answer, CollisionMethod, Detail, Input, Kind};

use crate::keyword::Keyword;

/// One of the methods.
#[derive(Clone, Copy)]
pub struct Method(pub &'static dyn CollisionMethod);

impl Keyword for Method {
    /// In the order in which they are taught and compared.
    const ALL: &'static [Self] = &[
        Self(&axis::Axis),
        Self(&parametric::Parametric),
        Self(&plane_sign::PlaneSign),
        Self(&overlap::Overlap),
        Self(&swept::Swept),
    ];

    fn name(self) -> &'static str {
        self.0.keyword()
    }
}

impl Method {
    /// The one that the others are judged by.
    pub const REFERENCE: Self = Self(&swept::Swept);
}

impl Default for Method {
    fn default() -> Self {
        Self(&plane_sign::PlaneSign)
    }
}

impl std::ops::Deref for Method {
    type Target = dyn CollisionMethod;

    fn deref(&self) -> &Self::Target {
        self.0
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
