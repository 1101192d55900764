//! The algorithms that oneframe teaches, one to a file, with the letters used on screen.
//!
//! Each takes a [`Recorder`]. The simulation passes `()`, which compiles to nothing; the window
//! passes a `Vec` and shows what was written to it.

pub mod axis;
pub mod broad;
pub mod c_trap;
pub mod distance;
pub mod epa;
pub mod gjk;
pub mod minkowski;
pub mod overlap;
pub mod parametric;
pub mod plane_sign;
mod record;
pub mod response;
mod simplex;
pub mod swept;

pub use record::{Check, Entry, Recorder, Var};

use crate::geometry::Shape;
use crate::keyword::keywords;

keywords! {
    /// A way to answer "did it hit in this tick?"
    #[derive(Default)]
    pub enum Method {
        Axis = "axis",
        Parametric = "parametric",
        #[default]
        PlaneSign = "plane-sign",
        Overlap = "overlap",
        Swept = "swept",
    }
}

impl Method {
    /// The point methods treat a sphere as its center, and know only flat walls.
    pub fn sees_a_point(self) -> bool {
        matches!(self, Self::Axis | Self::Parametric | Self::PlaneSign)
    }

    pub fn can_test(self, shape: &Shape) -> bool {
        !self.sees_a_point() || !matches!(shape, Shape::Solid(_))
    }
}
