//! The penetration depth of a shape in a cylinder, for the case that EPA cannot finish.
//!
//! A shape near the cylinder's axis is about equally deep all the way round, and EPA would have to
//! cover that circle with faces. There is only one angle to choose, so it is searched for directly.

use std::f64::consts::TAU;

use super::minkowski::{Difference, Support};
use crate::geometry::{DVec3, Piece, Solid};

/// How many angles around the axis are tried at first.
const SAMPLES: usize = 360;
/// Each round of the ternary search keeps two thirds of the interval, so this many reach the last
/// digit.
const ROUNDS: usize = 90;

/// The shortest push that separates the shapes, as its length and direction, among the directions
/// along or across a cylinder's axis.
pub fn least_push(difference: &Difference) -> (f64, DVec3) {
    let depth = |n: DVec3| n.dot(difference.support(n).w);
    let mut candidates = Vec::new();
    for piece in [difference.a, difference.b] {
        let Piece::Solid(Solid::Cylinder(rod)) = piece else { continue };
        candidates.extend([rod.axis(), -rod.axis()]);
        let (x, y) = rod.axis().any_orthonormal_pair();
        let direction = |angle: f64| angle.cos() * x + angle.sin() * y;
        let step = TAU / SAMPLES as f64;
        for sample in 0..SAMPLES {
            let angle = sample as f64 * step;
            let mut low = angle - step;
            let mut high = angle + step;
            // Only a sample that is no deeper than its neighbors is refined.
            if depth(direction(angle)) > depth(direction(low)).min(depth(direction(high))) {
                continue;
            }
            for _ in 0..ROUNDS {
                let third = (high - low) / 3.0;
                if depth(direction(low + third)) < depth(direction(high - third)) {
                    high -= third;
                } else {
                    low += third;
                }
            }
            candidates.push(direction(low));
        }
    }
    let pushes = candidates.into_iter().map(|n| (depth(n), n));
    pushes.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((f64::INFINITY, DVec3::Y))
}

/// The point of each shape that a push from [`least_push`] brings together. Each shape offers its
/// support point, and the one that then lies on the other shape too is taken.
pub fn witnesses(difference: &Difference, depth: f64, normal: DVec3) -> Support {
    let w = depth * normal;
    let Support { a, b, .. } = difference.support(normal);
    let off = |piece: Piece, p: DVec3| (piece.nearest(p).distance + piece.border_radius()).abs();
    if off(difference.b, a - w) < off(difference.a, b + w) {
        Support { w, a, b: a - w }
    } else {
        Support { w, a: b + w, b }
    }
}
