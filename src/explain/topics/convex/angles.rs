//! The direction from which a Minkowski difference tells the truth at a glance.

use super::stages::ConvexWalk;
use crate::figure::eye::Eye;
use crate::figure::sketch::directions;
use crate::geometry::{DVec3, unit};

const MOST_LEAN: f64 = 0.25;

/// The view is all but square to the gap or the push, so that an origin that is outside is drawn
/// outside. A tetrahedron that is on show is seen from wherever it is least of a sliver.
pub fn best(walk: &ConvexWalk) -> [f64; 2] {
    let [a, b] = walk.shapes.each_ref().map(|shape| shape.bounds().center());
    let apart = b - a;
    let usual =
        [if apart.x.abs() > apart.z.abs() { -90.0 - 50.0 * apart.x.signum() } else { -72.0 }, 18.0];
    let n = walk.separation.normal;
    let usual = Eye { yaw: usual[0], pitch: usual[1], ..Eye::default() }.axes()[2];
    let kept = walk
        .gjk_iteration()
        .map(|(_, iteration)| iteration.kept.points())
        .filter(|points| points.len() == 4);
    let Some(corners) =
        kept.map(|points| points.iter().map(|point| point.w).collect::<Vec<DVec3>>())
    else {
        // Exactly square, a box would look flat. So it leans a little, but too little to hide the
        // gap.
        let gap = walk.separation.distance;
        let size = walk.shapes.iter().map(|shape| shape.bounds().size().length()).sum::<f64>();
        let lean = if gap > 0.0 { (0.9 * gap / size).min(MOST_LEAN) } else { MOST_LEAN };
        let square = unit(usual - usual.dot(n) * n).unwrap_or(usual);
        return Eye::angles_toward(square + lean * n);
    };
    // The difference is drawn beside the shapes along z, and must not come to lie in front of them.
    let score = |back: &DVec3| 20.0 * fatness(&corners, *back) + 0.5 * back.dot(usual);
    let allowed =
        directions(600).filter(|back| back.z.abs() < 0.65 && (-0.3..0.85).contains(&back.y));
    Eye::angles_toward(allowed.max_by(|a, b| score(a).total_cmp(&score(b))).unwrap_or(usual))
}

/// The least height of any three corners as they are seen, as a share of the longest edge.
fn fatness(corners: &[DVec3], back: DVec3) -> f64 {
    let mut least: f64 = 0.3;
    for (i, &a) in corners.iter().enumerate() {
        for (j, &b) in corners[..i].iter().enumerate() {
            for &c in &corners[..j] {
                let longest = a.distance(b).max(b.distance(c)).max(c.distance(a));
                least = least.min((b - a).cross(c - a).dot(back).abs() / (longest * longest));
            }
        }
    }
    least
}
