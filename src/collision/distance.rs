//! The signed distance between two convex shapes: GJK, and then EPA if they overlap.

use super::minkowski::Difference;
use super::{Recorder, epa, gjk};
use crate::geometry::{DVec3, Piece, unit};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Separation {
    /// Negative is the depth of the overlap.
    pub distance: f64,
    /// Points from a to b.
    pub normal: DVec3,
    /// The nearest, or deepest, point of each shape.
    pub on_a: DVec3,
    pub on_b: DVec3,
    /// False if a search ran out of iterations. The numbers are then only the best so far.
    pub converged: bool,
}

pub fn between(
    a: Piece,
    b: Piece,
    gjk_record: &mut impl Recorder<gjk::Iteration>,
    epa_record: &mut impl Recorder<epa::Iteration>,
) -> Separation {
    let difference = Difference { a, b };
    let guess = Some(a.middle() - b.middle()).filter(|guess| *guess != DVec3::ZERO).unwrap_or(DVec3::X);
    let found = gjk::search(&difference, guess, gjk_record);
    let (distance, normal, witness, converged) = if matches!(found.exit, gjk::Exit::Apart | gjk::Exit::NotConverged) {
        (found.v.length(), unit(-found.v).unwrap_or(DVec3::Y), found.simplex.blend(), found.exit == gjk::Exit::Apart)
    } else {
        let deepest = epa::expand(&difference, found.simplex.points(), epa_record);
        (-deepest.depth, deepest.normal, deepest.deepest, deepest.exit != epa::Exit::NotConverged)
    };
    Separation {
        distance: distance - difference.rounding() + 0.0,
        normal,
        on_a: witness.a + a.rounding() * normal,
        on_b: witness.b - b.rounding() * normal,
        converged,
    }
}
