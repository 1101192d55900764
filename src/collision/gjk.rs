//! GJK: the distance between two convex shapes (Gilbert, Johnson and Keerthi, 1988).
//!
//! GJK looks for the point v of their Minkowski difference that is closest to the origin. From the
//! best v so far it asks for the support point w in the direction −v. If w gets no nearer than v,
//! then v is the answer. If it does, it joins the simplex, whose closest point is the next v.

use super::Recorder;
use super::minkowski::{Difference, Support};
use super::simplex::Simplex;
use crate::geometry::DVec3;
use crate::geometry::tolerance::NOISE_SQUARED;
use crate::text::keyword::keywords;

pub const MAX_ITERATIONS: usize = 256;
/// Rounding may make v·v grow by this fraction in a step that still improves the direction of v.
const SETBACK: f64 = 1e-15;

keywords! {
    /// Why GJK stopped.
    pub enum GjkExit {
        /// No point of the difference is nearer to the origin than v.
        Apart = "apart",
        /// The origin is on the simplex.
        Touching = "touching",
        /// The simplex is a tetrahedron around the origin.
        Enclosed = "enclosed",
        NotConverged = "not-converged",
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GjkIteration {
    /// The v that the iteration started from. The support point was sought in the direction −v.
    pub v: DVec3,
    pub support: Support,
    /// `v·v − v·w`: how much nearer w gets, times |v|.
    pub gain: f64,
    /// The simplex with w added.
    pub grown: Simplex,
    /// The corners of `grown` that the closest point needs.
    pub kept: Simplex,
    /// The next v.
    pub closest: DVec3,
    pub exit: Option<GjkExit>,
}

pub struct GjkOutcome {
    pub exit: GjkExit,
    pub v: DVec3,
    pub simplex: Simplex,
}

/// Finds the point of the difference that is closest to the origin. `guess` is any vector from B
/// toward A.
pub fn search(
    difference: &Difference,
    guess: DVec3,
    record: &mut impl Recorder<GjkIteration>,
) -> GjkOutcome {
    let mut v = guess;
    let mut simplex = Simplex::default();
    // The largest squared length so far, which sets the size of rounding errors.
    let mut size = 0.0_f64;
    for iteration in 0..MAX_ITERATIONS {
        let support = difference.support(-v);
        let gain = v.dot(v) - v.dot(support.w);
        size = size.max(support.a.length_squared()).max(support.b.length_squared());
        let from = v;
        let before = simplex;
        let mut exit = Some(GjkExit::Apart);
        let gets_nearer = gain > 0.0 && gain * gain > NOISE_SQUARED * size * v.dot(v);
        if iteration == 0 || gets_nearer {
            simplex.push(support);
            v = simplex.reduce();
            if iteration > 0 && (v == from || v.dot(v) >= from.dot(from) * (1.0 + SETBACK)) {
                // Rounding has stopped the progress, so the last v is as good as f64 allows.
                v = from;
                simplex = before;
            } else if simplex.points().len() == 4 {
                exit = Some(GjkExit::Enclosed);
            } else if v.dot(v) <= NOISE_SQUARED * size {
                exit = Some(GjkExit::Touching);
            } else {
                exit = None;
            }
        }
        record.note(|| {
            let mut grown = before;
            if exit != Some(GjkExit::Apart) {
                grown.push(support);
            }
            GjkIteration { v: from, support, gain, grown, kept: simplex, closest: v, exit }
        });
        if let Some(exit) = exit {
            return GjkOutcome { exit, v, simplex };
        }
    }
    GjkOutcome { exit: GjkExit::NotConverged, v, simplex }
}
