//! The signed distance between two convex shapes: GJK, and then EPA if they overlap.

use super::Recorder;
use super::epa::{self, EpaExit, EpaIteration};
use super::gjk::{self, GjkExit, GjkIteration};
use super::minkowski::{Difference, Support};
use crate::geometry::tolerance::PARALLEL;
use crate::geometry::{DVec3, Nearest, Piece, Rod, Solid, unit};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Separation {
    /// When the shapes overlap, minus the penetration depth.
    pub distance: f64,
    /// Points from a to b.
    pub normal: DVec3,
    /// The nearest, or deepest, point of each shape.
    pub on_a: DVec3,
    pub on_b: DVec3,
    /// False if a search ran out of iterations. The numbers are then only the best so far.
    pub converged: bool,
}

/// The recorders receive the iterations of each search. Pass `&mut ()` to keep none.
pub fn between(
    a: Piece,
    b: Piece,
    gjk_record: &mut impl Recorder<GjkIteration>,
    epa_record: &mut impl Recorder<EpaIteration>,
) -> Separation {
    let difference = Difference { a, b };
    let apart = a.middle() - b.middle();
    let guess = if apart == DVec3::ZERO { DVec3::X } else { apart };
    let found = gjk::search(&difference, guess, gjk_record);
    // GJK and EPA see only the cores. The witness holds the nearest point of each core.
    let grow = |distance: f64, normal: DVec3, witness: Support, converged: bool| Separation {
        distance: distance - difference.border_radius() + 0.0,
        normal,
        on_a: witness.a + a.border_radius() * normal,
        on_b: witness.b - b.border_radius() * normal,
        converged,
    };
    if matches!(found.exit, GjkExit::Apart | GjkExit::NotConverged) {
        let normal = unit(-found.v).unwrap_or(DVec3::Y);
        let converged = found.exit == GjkExit::Apart;
        return grow(found.v.length(), normal, found.simplex.blend(), converged);
    }
    if let Some((nearest, witness)) = parallel_rods(a, b) {
        return grow(nearest.distance, nearest.normal, witness, true);
    }
    let overlap = epa::expand(&difference, found.simplex.points(), epa_record);
    let converged = overlap.exit != EpaExit::NotConverged;
    grow(-overlap.depth, overlap.normal, overlap.deepest, converged)
}

/// The overlap of a cylinder and a rod parallel to it, in closed form: their Minkowski difference
/// is a cylinder. If they share an axis, the overlap is equally deep all the way round, and EPA
/// would have to cover that circle with faces.
fn parallel_rods(a: Piece, b: Piece) -> Option<(Nearest, Support)> {
    let core = |piece: Piece| match piece {
        Piece::Solid(Solid::Cylinder(rod)) => Some(*rod),
        Piece::Solid(Solid::Capsule(rod)) => Some(Rod { radius: 0.0, ..*rod }),
        _ => None,
    };
    if !a.is_curved() && !b.is_curved() {
        return None;
    }
    let first = core(a)?;
    let second = core(b)?;
    let axis = if a.is_curved() { first.axis() } else { second.axis() };
    let spans = [first, second].map(|rod| rod.to - rod.from);
    if spans.iter().any(|span| span.cross(axis).length() > PARALLEL * span.length()) {
        return None;
    }
    let center = a.middle() - b.middle();
    let half = (spans[0].length() + spans[1].length()) / 2.0;
    let whole = Rod {
        from: center - half * axis,
        to: center + half * axis,
        radius: first.radius + second.radius,
    };
    let nearest = whole.nearest_on_cylinder(DVec3::ZERO);
    // Each shape gives its share of the way from the middle to that point, along the axis and
    // across it.
    let offset = nearest.point - center;
    let share = |part: f64, all: f64| if all > 0.0 { part / all } else { 0.0 };
    let along = offset.dot(axis) * axis;
    let on_a = a.middle()
        + share(spans[0].length(), 2.0 * half) * along
        + share(first.radius, whole.radius) * (offset - along);
    Some((nearest, Support { w: nearest.point, a: on_a, b: on_a - nearest.point }))
}
