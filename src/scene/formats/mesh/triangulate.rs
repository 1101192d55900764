//! Cutting a polygonal face into triangles.

use std::collections::HashSet;

use earcut::Earcut;

use crate::geometry::DVec3;
use crate::geometry::exact::shadow;

/// A face whose corners are within this share of its size from one plane is flat, to the digits
/// that exporters write.
const FLAT: f64 = 1e-6;

/// Appends the triangles of a face. A convex face becomes a fan. A fan would cover the notch of a
/// concave face, which is therefore cut by ear clipping.
pub fn triangulate(corners: &[DVec3], cutter: &mut Earcut<f64>, triangles: &mut Vec<[DVec3; 3]>) {
    let fan = (2..corners.len()).map(|i| [corners[0], corners[i - 1], corners[i]]);
    let facing = |[a, b, c]: [DVec3; 3]| (b - a).cross(c - a);
    let normal: DVec3 = fan.clone().map(facing).sum();
    if corners.len() == 3 || fan.clone().all(|triangle| facing(triangle).dot(normal) >= 0.0) {
        return triangles.extend(fan);
    }
    let axis = normal.abs().max_position();
    let mut indices: Vec<u32> = Vec::new();
    let projected = corners.iter().map(|&corner| shadow(corner - corners[0], axis).to_array());
    cutter.earcut(projected, &[], &mut indices);
    // Ear clipping works on the face's 2D projection, and drops a corner that is in line with
    // others there. A flat face loses nothing by it, but a bent face keeps its surface only if
    // every corner is kept.
    if is_bent(corners, normal) {
        add_lost_corners(&mut indices, corners.len() as u32);
        if indices.len() != 3 * (corners.len() - 2) {
            return triangles.extend(fan);
        }
    }
    for ear in indices.as_chunks::<3>().0 {
        let [a, b, c] = ear.map(|index| corners[index as usize]);
        triangles.push(if facing([a, b, c]).dot(normal) < 0.0 { [a, c, b] } else { [a, b, c] });
    }
}

/// Whether the corners are too far from one plane to count as flat.
fn is_bent(corners: &[DVec3], normal: DVec3) -> bool {
    let size = corners.iter().map(|corner| corner.distance(corners[0])).fold(0.0, f64::max);
    let tolerance = FLAT * size * normal.length();
    corners.iter().any(|&corner| (corner - corners[0]).dot(normal).abs() > tolerance)
}

/// Adds a triangle for each corner that ear clipping dropped, on the edge between the kept corners
/// around it.
fn add_lost_corners(indices: &mut Vec<u32>, count: u32) {
    let kept: HashSet<u32> = indices.iter().copied().collect();
    let Some(&start) = indices.first() else { return };
    let mut last_kept = start;
    for corner in (start..start + count).map(|i| i % count) {
        if kept.contains(&corner) {
            last_kept = corner;
        } else {
            indices.extend([last_kept, corner, (corner + 1) % count]);
        }
    }
}
