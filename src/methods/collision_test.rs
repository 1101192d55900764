//! What the simulation needs of a method: its test, and what that test can see.

use crate::collision::{Contact, KnownSide, Record};
#[cfg(feature = "gui")]
use crate::figure::Trace;
use crate::geometry::{DVec3, Flat, Piece, Shape};
use crate::text::Message;

pub trait CollisionTest: Sync {
    /// Tests one step of one sphere against one convex piece, and returns `None` for a miss. Every
    /// value that the method's formula and listing show is written to `record`.
    fn test(&self, input: &Input, record: &mut Record) -> Option<Answer>;

    fn kind(&self) -> TestKind;

    /// Whether the test ignores the radius, and treats a sphere as its center.
    fn sees_a_point(&self) -> bool;

    /// The radius that the test sees, for a sphere of radius `r`.
    fn radius(&self, r: f64) -> f64 {
        if self.sees_a_point() { 0.0 } else { r }
    }

    /// Whether the test takes a wall as an infinite plane. No bounding box can then rule a wall
    /// out.
    fn tests_infinite_plane(&self) -> bool {
        false
    }

    /// The tests that see a point all need a plane, so they cannot test a solid.
    fn can_test(&self, shape: &Shape) -> bool {
        !self.sees_a_point() || !matches!(shape, Shape::Solid(_))
    }

    /// Whether the test finds hits between two spheres.
    fn can_test_spheres(&self) -> bool {
        !self.sees_a_point()
    }

    /// Whether the test can be given the faces of a box or a hull one at a time.
    fn can_test_faces(&self) -> bool {
        true
    }

    /// False for a learner's script. A script may be wrong in any way, so the simulation takes no
    /// shortcut that assumes it is right.
    fn is_built_in(&self) -> bool {
        true
    }

    /// Called after each tick. Returns the error, if any, that kept a script from answering.
    fn end_tick(&self) -> Option<ScriptError> {
        None
    }
}

/// Which question a test answers. This decides what the simulation can do with a hit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TestKind {
    /// Is the sphere in or past the shape when the move is over? A discrete test.
    Snapshot,
    /// When does the center go through a flat wall?
    Crossing,
    /// When does the sphere first touch the shape? That is the time of impact.
    Sweep,
}

/// One step of one sphere, and one convex piece to test it against.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    /// The center at the start of the step.
    pub p0: DVec3,
    /// How far the center moves in the step.
    pub v: DVec3,
    /// `p0 + v` as the simulation rounded it: for a point, the last bit can decide.
    pub p1: DVec3,
    /// The sphere's radius.
    pub r: f64,
    pub piece: Piece<'a>,
    /// Given only for a point that rounding could carry through a flat wall.
    pub side: Option<KnownSide>,
}

impl<'a> Input<'a> {
    /// The input of the test that left this trace.
    #[cfg(feature = "gui")]
    pub fn of(trace: &'a Trace) -> Option<Self> {
        let Trace { p0, v, p1, r, side, .. } = *trace;
        Some(Self { p0, v, p1, r: r.unwrap_or(0.0), piece: trace.shape.convex()?, side })
    }

    /// The piece, if it is a quad or a triangle.
    pub fn flat(&self) -> Option<&'a Flat> {
        if let Piece::Flat(flat) = self.piece { Some(flat) } else { None }
    }
}

/// What a test returns for a hit.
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

/// What is wrong with a learner's script.
#[derive(Clone, Debug, PartialEq)]
pub struct ScriptError {
    /// Lines count from 1.
    pub line: Option<usize>,
    pub cause: Message,
}
