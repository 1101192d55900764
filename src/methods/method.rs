//! What a method is.

use super::cause::{Cause, Course};
use crate::collision::{Contact, Record};
#[cfg(feature = "gui")]
use crate::figure::{Ink, Listing, Reasoning, Sketch, Trace};
use crate::geometry::{DVec3, Flat, Piece, Shape};
use crate::text::Message;

pub trait CollisionMethod: Sync {
    /// Its name in files and on the command line.
    fn keyword(&self) -> &'static str;

    fn kind(&self) -> Kind;

    /// Whether it treats a sphere as its center.
    fn sees_a_point(&self) -> bool;

    /// Whether it tests a wall's whole plane, so that no bounding box can rule a wall out.
    fn is_endless(&self) -> bool {
        false
    }

    fn can_test(&self, shape: &Shape) -> bool {
        !self.sees_a_point() || !matches!(shape, Shape::Solid(_))
    }

    fn can_test_spheres(&self) -> bool {
        !self.sees_a_point()
    }

    /// Whether it can be given the faces of a box or a hull one at a time.
    fn can_test_faces(&self) -> bool {
        true
    }

    /// The radius that it sees.
    fn radius(&self, r: f64) -> f64 {
        if self.sees_a_point() { 0.0 } else { r }
    }

    /// A learner's test may be wrong in any way, so the simulation takes no shortcut that assumes
    /// it is right.
    fn is_built_in(&self) -> bool {
        true
    }

    /// What kept the test from answering in the tick that has just ended, if anything did.
    fn end_tick(&self) -> Option<Fault> {
        None
    }

    /// Its listing for this input, as a script for a learner to change.
    fn script(&self, _input: &Input) -> Option<&'static str> {
        None
    }

    /// The test itself. It writes every value that its formula and listing show to `record`.
    fn test(&self, input: &Input, record: &mut Record) -> Option<Answer>;

    /// The fault, if any, that makes it fire for this wall at the wrong place.
    fn why_misplaced(&self, course: &Course) -> Option<Cause> {
        (self.is_endless() && !course.meets_the_wall()).then_some(Cause::BesideTheQuad)
    }

    /// Why, seeing only a point, it missed the wall that the sphere `touches`. In a mesh, the
    /// center `crosses` another face.
    fn why_missed(&self, _touches: &Course, crosses: &Course) -> Cause {
        crosses.why_no_crossing().unwrap_or(Cause::IgnoresTheRadius)
    }

    /// Its color in the race and the comparison.
    #[cfg(feature = "gui")]
    fn ink(&self) -> Ink;

    /// The lines of code that the test goes through for this input.
    #[cfg(feature = "gui")]
    fn listing(&self, input: &Input) -> Listing;

    /// Writes the test out as formulas, and returns the catalog's key for why it hit or missed.
    #[cfg(feature = "gui")]
    fn formula(&self, trace: &Trace, out: &mut Reasoning) -> &'static str;

    /// Adds to the picture of the tick whatever is this method's own.
    #[cfg(feature = "gui")]
    fn sketch(&self, trace: &Trace, sketch: &mut Sketch);
}

/// What is wrong with a learner's code. Lines count from 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub line: Option<usize>,
    pub cause: Message,
}

/// What a test's answer says, which decides what the simulation can do with it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// Whether the sphere is in or past the shape when the move is over.
    Snapshot,
    /// When the center goes through a flat wall.
    Crossing,
    /// When the sphere first touches the shape.
    Sweep,
}

/// One step of one sphere, and one convex piece to test it against.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub p0: DVec3,
    pub v: DVec3,
    /// `p0 + v` as the simulation rounded it: for a point, the last bit can decide.
    pub p1: DVec3,
    pub r: f64,
    pub piece: Piece<'a>,
    /// For a point that rounding could carry through a flat wall: the normal on its side, and the
    /// rounding to allow for.
    pub side: Option<(DVec3, f64)>,
}

impl<'a> Input<'a> {
    /// What the test that left this trace was given.
    #[cfg(feature = "gui")]
    pub fn of(trace: &'a Trace) -> Option<Self> {
        let Trace { p0, v, p1, r, side, .. } = *trace;
        Some(Self { p0, v, p1, r: r.unwrap_or(0.0), piece: trace.shape.convex()?, side })
    }

    pub fn flat(&self) -> Option<&'a Flat> {
        if let Piece::Flat(flat) = self.piece { Some(flat) } else { None }
    }
}

#[derive(Clone, Copy)]
pub struct Answer {
    pub contact: Contact,
    pub detail: Detail,
}

/// Two named numbers of a method's own, which `run` prints with each hit.
pub type Detail = Option<[(&'static str, f64); 2]>;

impl From<Contact> for Answer {
    fn from(contact: Contact) -> Self {
        Self { contact, detail: None }
    }
}
