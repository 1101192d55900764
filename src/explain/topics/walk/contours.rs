//! Draws contour lines on a fine mesh around the walker. Without them, gentle hills would look flat.

use crate::explain::Explanation;
use crate::explain::outline::is_fine_mesh;
use crate::figure::number::round_step;
use crate::figure::{Pen, Sketch};
use crate::geometry::{DVec3, Flat, Piece, Shape, nearest_on_segment};
use crate::sim::Target;

/// The lines fade out this many radii from the walker, or sooner on a very fine mesh.
const REACH: f64 = 24.0;
const MAX_FACES: usize = 3_000;
/// The lines are about this many radii apart in height.
const SPACING: f64 = 0.5;

pub fn draw(sketch: &mut Sketch, explanation: &Explanation) {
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
        let mut reach = REACH * radius;
        let mut faces = faces_within(&wall.shape, center, reach);
        while faces.is_none() && reach > radius {
            reach /= 2.0;
            faces = faces_within(&wall.shape, center, reach);
        }
        let pen = Pen::hair(explanation.color_role_of(Target::Wall(index)));
        let height = center.dot(setup.up());
        for face in faces.unwrap_or_default() {
            for [a, b] in contours(&face, setup.up(), spacing, [height - reach, height + reach]) {
                let nearness = 1.0 - nearest_on_segment(a, b, center).0.distance(center) / reach;
                if nearness > 0.0 {
                    sketch.line(a, b, pen.faded(0.7 * nearness as f32));
                }
            }
        }
    }
}

/// `None` if there are too many.
fn faces_within(shape: &Shape, center: DVec3, reach: f64) -> Option<Vec<Flat>> {
    let mut faces = Vec::new();
    shape.pieces_along(center, DVec3::ZERO, reach, &mut |_, piece: Piece| {
        faces.extend(piece.faces());
        // A negative l ends the search.
        if faces.len() <= MAX_FACES { f64::INFINITY } else { -1.0 }
    });
    (faces.len() <= MAX_FACES).then_some(faces)
}

/// Where a face is at a whole multiple of `spacing`, between the heights `low` and `high`.
fn contours(face: &Flat, up: DVec3, spacing: f64, [low, high]: [f64; 2]) -> Vec<[DVec3; 2]> {
    let heights = face.corners().iter().map(|corner| corner.dot(up));
    let low = heights.clone().fold(f64::INFINITY, f64::min).max(low);
    let high = heights.fold(f64::NEG_INFINITY, f64::max).min(high);
    let mut lines = Vec::new();
    for step in (low / spacing).ceil() as i64..=(high / spacing).floor() as i64 {
        let level = step as f64 * spacing;
        let mut crossings = Vec::new();
        for (a, b) in face.edges() {
            let (from, to) = (a.dot(up), b.dot(up));
            if (from < level) != (to < level) {
                crossings.push(a.lerp(b, (level - from) / (to - from)));
            }
        }
        lines.extend(<[DVec3; 2]>::try_from(crossings));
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
