//! The convex hull of a set of points, built a point at a time.
//!
//! Each new point removes the faces that it can see and joins itself to the edge of the hole.
//! Exact signs decide what it sees, so coplanar and repeated points need no special care.

use std::collections::HashSet;

use super::DVec3;
use super::exact::{area_sign, shadow, volume_sign};

/// Triangles that face outward, as indices into `points`, and whether they enclose a volume.
/// Points in one plane give a fan; points on one line give one triangle of no area.
pub fn triangles(points: &[DVec3]) -> (Vec<[usize; 3]>, bool) {
    let mut order: Vec<usize> = (0..points.len()).collect();
    order.sort_by(|&i, &j| points[i].to_array().partial_cmp(&points[j].to_array()).unwrap_or(i.cmp(&j)));
    let (Some(&a), Some(&b)) = (order.first(), order.last()) else { return (Vec::new(), false) };
    let turn = |corners: [usize; 3], axis: usize| area_sign(corners.map(|i| shadow(points[i], axis)));
    let off_the_line = |&c: &usize| (0..3).find(|&axis| turn([a, b, c], axis) != 0).map(|axis| (c, axis));
    let Some((c, axis)) = order.iter().find_map(off_the_line) else { return (vec![[a, b, b]], false) };
    let side = |[i, j, k]: [usize; 3], p: usize| volume_sign([points[i], points[j], points[k], points[p]]);
    let Some(&d) = order.iter().find(|&&d| side([a, b, c], d) != 0) else {
        return (fan(&order, |corners| turn(corners, axis)), false);
    };
    let (b, c) = if side([a, b, c], d) > 0 { (c, b) } else { (b, c) };
    let mut faces = vec![[a, b, c], [b, a, d], [c, b, d], [a, c, d]];
    // Far points first: they swallow the rest, which then cost one pass each and add no faces.
    let middle = points.iter().sum::<DVec3>() / points.len() as f64;
    order.sort_by(|&i, &j| points[j].distance_squared(middle).total_cmp(&points[i].distance_squared(middle)));
    for p in order {
        let seen: Vec<[usize; 3]> = faces.extract_if(.., |face| side(*face, p) > 0).collect();
        faces.extend(horizon(&seen).into_iter().map(|(from, to)| [from, to, p]));
    }
    (faces, true)
}

/// The edges around a patch of faces: those that no other face of the patch shares.
fn horizon(patch: &[[usize; 3]]) -> Vec<(usize, usize)> {
    let edges = || patch.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]);
    let inside: HashSet<(usize, usize)> = edges().collect();
    edges().filter(|&(from, to)| !inside.contains(&(to, from))).collect()
}

/// Andrew's monotone chain over points that are already sorted, cut into triangles.
fn fan(sorted: &[usize], turn: impl Fn([usize; 3]) -> i32) -> Vec<[usize; 3]> {
    let chain = |points: &mut dyn Iterator<Item = &usize>| {
        let mut kept: Vec<usize> = Vec::new();
        for &p in points {
            while kept.last_chunk().is_some_and(|&[a, b]| turn([a, b, p]) <= 0) {
                kept.pop();
            }
            kept.push(p);
        }
        kept.pop();
        kept
    };
    let outline = [chain(&mut sorted.iter()), chain(&mut sorted.iter().rev())].concat();
    (2..outline.len()).map(|i| [outline[0], outline[i - 1], outline[i]]).collect()
}
