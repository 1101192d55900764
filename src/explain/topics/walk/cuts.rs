//! Draws where planes cut the level: contour lines from afar, and one section from close up.

use super::level;
use crate::explain::Explanation;
use crate::explain::outline::is_fine_mesh;
use crate::figure::number::round_step;
use crate::figure::{Pen, Sketch};
use crate::geometry::{DVec3, Flat, Piece, Shape, nearest_on_segment};
use crate::sim::Target;

/// The lines reach this many radii from the walker, or less far on a very fine mesh.
const CONTOUR_REACH: f64 = 24.0;
const SECTION_REACH: f64 = 6.0;
const MAX_FACES: usize = 3_000;
/// Contour lines are about this many radii apart in height.
const SPACING: f64 = 0.5;

/// The level as it is cut through the walker's center, square to the line of sight. Without it, a
/// wall that shows through the walker would seem to be inside it.
pub fn draw_section(sketch: &mut Sketch, explanation: &Explanation) {
    let setup = explanation.setup;
    let center = explanation.center(0);
    let radius = setup.spheres[0].radius;
    let normal = (sketch.projector.position - center).normalize_or_zero();
    for (index, wall) in setup.walls.iter().enumerate() {
        if setup.wall_bounds[index].distance(center) > SECTION_REACH * radius {
            continue;
        }
        let pen = Pen::bold(level::color_role(explanation, index));
        let (faces, _) = faces_near(&wall.shape, center, SECTION_REACH * radius, radius);
        for [a, b] in faces.iter().filter_map(|face| cut(face, normal, center.dot(normal))) {
            sketch.line(a, b, pen);
        }
    }
}

/// Without these, the gentle hills of a fine mesh would look flat.
pub fn draw_contours(sketch: &mut Sketch, explanation: &Explanation) {
    let setup = explanation.setup;
    let center = explanation.center(0);
    let radius = setup.spheres[0].radius;
    if radius == 0.0 {
        return;
    }
    let spacing = round_step(SPACING * radius);
    for (index, wall) in setup.walls.iter().enumerate() {
        if !is_fine_mesh(&wall.shape) {
            continue;
        }
        let (faces, reach) = faces_near(&wall.shape, center, CONTOUR_REACH * radius, radius);
        let pen = Pen::hair(explanation.color_role_of(Target::Wall(index)));
        let height = center.dot(setup.up());
        for face in faces {
            for [a, b] in contours(&face, setup.up(), spacing, [height - reach, height + reach]) {
                let nearness = 1.0 - nearest_on_segment(a, b, center).0.distance(center) / reach;
                if nearness > 0.0 {
                    sketch.line(a, b, pen.faded(0.7 * nearness as f32));
                }
            }
        }
    }
}

/// The faces within a reach that is halved while they are too many, and that reach.
fn faces_near(shape: &Shape, center: DVec3, mut reach: f64, least: f64) -> (Vec<Flat>, f64) {
    loop {
        let mut faces = Vec::new();
        shape.pieces_along(center, DVec3::ZERO, reach, &mut |_, piece: Piece| {
            faces.extend(piece.faces());
            // A negative l ends the search.
            if faces.len() <= MAX_FACES { f64::INFINITY } else { -1.0 }
        });
        if faces.len() <= MAX_FACES || reach <= least {
            return (faces, reach);
        }
        reach /= 2.0;
    }
}

/// Where a face crosses the plane of the points that have `p·normal = level`.
fn cut(face: &Flat, normal: DVec3, level: f64) -> Option<[DVec3; 2]> {
    let mut crossings = Vec::new();
    for (a, b) in face.edges() {
        let (from, to) = (a.dot(normal), b.dot(normal));
        if (from < level) != (to < level) {
            crossings.push(a.lerp(b, (level - from) / (to - from)));
        }
    }
    crossings.try_into().ok()
}

/// Where a face is at a whole multiple of `spacing`, between the heights `low` and `high`.
fn contours(face: &Flat, up: DVec3, spacing: f64, [low, high]: [f64; 2]) -> Vec<[DVec3; 2]> {
    let heights = face.corners().iter().map(|corner| corner.dot(up));
    let low = heights.clone().fold(f64::INFINITY, f64::min).max(low);
    let high = heights.fold(f64::NEG_INFINITY, f64::max).min(high);
    let mut lines = Vec::new();
    for step in (low / spacing).ceil() as i64..=(high / spacing).floor() as i64 {
        lines.extend(cut(face, up, step as f64 * spacing));
    }
    lines
}

#[cfg(test)]
mod tests {
    use glam::dvec3;

    use super::*;

    #[test]
    fn a_slope_has_a_level_line_at_each_height_and_a_floor_has_none() {
        let corners = [dvec3(0.1, -0.2, 0.0), dvec3(3.0, 0.3, 0.0), dvec3(1.0, 1.7, 1.0 / 3.0)];
        let slope = Flat::triangle(corners);
        let lines = contours(&slope, DVec3::Y, 0.5, [-9.0, 1.2]);
        assert_eq!(lines.len(), 3);
        for (line, height) in lines.iter().zip([0.0, 0.5, 1.0]) {
            assert!(line[0].distance(line[1]) > 0.5);
            assert!(line.iter().all(|&p| (p.y - height).abs() + slope.height(p).abs() < 1e-12));
        }
        let floor = Flat::triangle(corners.map(|corner| corner.with_y(0.5)));
        assert!(contours(&floor, DVec3::Y, 0.5, [-9.0, 9.0]).is_empty());
    }
}
