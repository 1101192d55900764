//! Chooses the direction from which a Minkowski difference is easiest to read.

use super::stages::ConvexStages;
use crate::figure::eye::Eye;
use crate::figure::sketch::directions;
use crate::geometry::{DVec3, unit};

/// How far the camera may lean along the normal, away from a right angle to it.
const MAX_LEAN: f64 = 0.25;

/// The camera's yaw and pitch.
pub fn best_angles(stages: &ConvexStages) -> [f64; 2] {
    let [a, b] = stages.shapes.each_ref().map(|shape| shape.bounds().center());
    let apart = b - a;
    let yaw = if apart.x.abs() > apart.z.abs() { -90.0 - 50.0 * apart.x.signum() } else { -72.0 };
    let usual = Eye { yaw, pitch: 18.0, ..Eye::default() }.axes()[2];
    if let Some((_, iteration)) = stages.gjk_iteration()
        && iteration.kept.points().len() == 4
    {
        let corners: Vec<DVec3> = iteration.kept.points().iter().map(|point| point.w).collect();
        return Eye::angles_toward(best_for_tetrahedron(&corners, usual));
    }
    Eye::angles_toward(across_the_gap(stages, usual))
}

/// Almost at right angles to the normal, so that an origin that is outside is drawn outside. At an
/// exact right angle a box would look flat, so the camera leans, but too little to hide the gap.
fn across_the_gap(stages: &ConvexStages, usual: DVec3) -> DVec3 {
    let n = stages.separation.normal;
    let gap = stages.separation.distance;
    let size: f64 = stages.shapes.iter().map(|shape| shape.bounds().size().length()).sum();
    let lean = if gap > 0.0 { (0.9 * gap / size).min(MAX_LEAN) } else { MAX_LEAN };
    unit(usual - usual.dot(n) * n).unwrap_or(usual) + lean * n
}

/// The direction from which a tetrahedron looks least like a sliver.
fn best_for_tetrahedron(corners: &[DVec3], usual: DVec3) -> DVec3 {
    let score = |back: &DVec3| 20.0 * fatness(corners, *back) + 0.5 * back.dot(usual);
    // The difference is drawn beside the shapes along z, and must not come to lie in front of them.
    let allowed =
        directions(600).filter(|back| back.z.abs() < 0.65 && (-0.3..0.85).contains(&back.y));
    allowed.max_by(|a, b| score(a).total_cmp(&score(b))).unwrap_or(usual)
}

/// The least height of any face as it is seen from `back`, as a fraction of its longest edge.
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
