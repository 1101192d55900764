//! Which closed form an input calls for. The test, its listing and its formula all go by this.

use crate::collision::KnownSide;
use crate::geometry::{Flat, Piece, Polytope, Rod, Solid};
use crate::methods::Input;

pub enum SweepCase<'a> {
    /// A sphere against a quad or a triangle.
    Wall(&'a Flat),
    /// A point against a quad or a triangle. With no radius to absorb rounding, exact signs decide.
    Point(&'a Flat),
    /// A point that is known to be on one side of a quad or a triangle.
    Landing(&'a Flat, KnownSide),
    /// A point against a rod of no thickness.
    Segment(&'a Rod),
    Ball(&'a Rod),
    Capsule(&'a Rod),
    Cylinder(&'a Rod),
    Hull(&'a Polytope),
}

impl<'a> SweepCase<'a> {
    #[inline]
    pub fn of(input: &Input<'a>) -> Self {
        match (input.piece, input.side) {
            (Piece::Flat(wall), Some(side)) => Self::Landing(wall, side),
            (Piece::Flat(wall), None) if input.r == 0.0 => Self::Point(wall),
            (Piece::Flat(wall), None) => Self::Wall(wall),
            (Piece::Solid(solid), _) => match solid {
                Solid::Capsule(rod) | Solid::Cylinder(rod) if input.r + rod.radius == 0.0 => {
                    Self::Segment(rod)
                }
                Solid::Capsule(rod) if rod.from == rod.to => Self::Ball(rod),
                Solid::Capsule(rod) => Self::Capsule(rod),
                Solid::Cylinder(rod) => Self::Cylinder(rod),
                Solid::Polytope(polytope) => Self::Hull(polytope),
            },
        }
    }
}
