//! Draws a level: its walls' tints, outlines and shadows, and the faces of a fine mesh near the
//! walker.

use crate::explain::Explanation;
use crate::explain::body_color_roles::FEW_BODIES;
use crate::explain::outline::{MAX_OUTLINED_WALLS, draw_outline};
use crate::figure::number::round_step;
use crate::figure::sketch::ring;
use crate::figure::{ColorRole, Pen, Shade, Sketch, Tone};
use crate::geometry::{DVec3, Flat, Piece, Shape};
use crate::sim::Target;

/// The faces of a mesh are outlined this many radii around the walker, so that its seams show.
const NEAR: f64 = 3.0;
const MAX_NEAR_FACES: usize = 400;
/// How many of a floor's dots there are from the walker to where they have faded out.
const DOTS: i32 = 8;
/// Walls are tinted by how they face this way, so that two that meet can be told apart.
const LIGHT: DVec3 = DVec3::new(0.6, 0.64, -0.48);

pub fn draw(sketch: &mut Sketch, explanation: &Explanation) {
    let walls = &explanation.setup.walls;
    let up = explanation.setup.up();
    let is_small = walls.len() <= MAX_OUTLINED_WALLS;
    let step = explanation.frame.proposed[0];
    let reach = 1.1 * explanation.setup.spheres[0].radius + step.velocity.length();
    let mut floors = Vec::new();
    let mut others = Vec::new();
    for (index, wall) in walls.iter().enumerate() {
        let mut pen = Pen::hair(color_role(explanation, index));
        // Close up, walls that the tick cannot touch would be taken for those that it does.
        if sketch.is_detailed && is_small && wall.shape.nearest(step.p0).distance > reach {
            pen = pen.faded(0.3);
        }
        if let Shape::Flat(flat) = &*wall.shape {
            let mut opacity = 0.16 + 0.2 * flat.plane.n.dot(LIGHT).abs() as f32;
            if is_a_floor(flat, up) {
                // Neighbors differ a little, so that their seam shows.
                opacity = if index % 2 == 0 { 0.14 } else { 0.21 };
                floors.push(flat);
            } else {
                others.push((flat, pen));
            }
            sketch.fills.push((flat.corners().to_vec(), pen.faded(opacity)));
            sketch.filled_walls.push(index);
        }
        match &*wall.shape {
            _ if !is_small => {}
            Shape::Flat(flat) => flat.edges().for_each(|(a, b)| sketch.line(a, b, pen.faded(0.8))),
            shape => draw_outline(sketch, shape, pen.faded(0.8)),
        }
    }
    if is_small && !sketch.is_detailed {
        draw_dots(sketch, explanation, &floors);
        for (flat, pen) in others {
            draw_shadow(sketch, flat, pen, &floors, up);
        }
    }
    outline_near_faces(sketch, explanation);
}

fn is_a_floor(flat: &Flat, up: DVec3) -> bool {
    flat.plane.n.dot(up).abs() > 0.999
}

/// Among many walls, floors are quiet.
pub fn color_role(explanation: &Explanation, wall: usize) -> ColorRole {
    let setup = explanation.setup;
    match &*setup.walls[wall].shape {
        Shape::Flat(flat) if is_a_floor(flat, setup.up()) && setup.walls.len() > FEW_BODIES => {
            ColorRole::Slate
        }
        _ => explanation.color_role_of(Target::Wall(wall)),
    }
}

/// Dots on the floors round the walker. Without them, it would seem to stand still on a bare floor.
fn draw_dots(sketch: &mut Sketch, explanation: &Explanation, floors: &[&Flat]) {
    let radius = explanation.setup.spheres[0].radius;
    if radius == 0.0 {
        return;
    }
    let up = explanation.setup.up();
    let (across, along) = up.any_orthonormal_pair();
    let gap = round_step(1.5 * radius);
    let center = explanation.center(0).reject_from_normalized(up);
    let [i, j] = [across, along].map(|axis| (center.dot(axis) / gap).floor() + 0.5);
    for di in -DOTS..=DOTS {
        for dj in -DOTS..=DOTS {
            let at = gap * ((i + f64::from(di)) * across + (j + f64::from(dj)) * along);
            let nearness = 1.0 - at.distance(center) / (gap * f64::from(DOTS));
            for floor in floors.iter().filter(|floor| nearness > 0.0 && floor.is_over(at)) {
                let dot = ring(floor.plane.foot(at), up, 0.09 * radius).step_by(6);
                let tone = Tone::Color(ColorRole::Slate);
                sketch.shades.push(Shade::even(&Vec::from_iter(dot), 0.6 * nearness as f32, tone));
            }
        }
    }
}

/// A wall's shadow on the floor under it. One that hangs clear of the floor gets drop lines too.
fn draw_shadow(sketch: &mut Sketch, wall: &Flat, pen: Pen, floors: &[&Flat], up: DVec3) {
    let height = |floor: &Flat, p: DVec3| (p - floor.center()).dot(up);
    let is_under = |floor: &&&Flat| {
        height(floor, wall.center()) > 0.0 && wall.corners().iter().all(|&p| floor.is_over(p))
    };
    let Some(floor) = floors.iter().find(is_under) else { return };
    let feet = Vec::from_iter(wall.corners().iter().map(|&p| floor.plane.foot(p)));
    sketch.shades.push(Shade::even(&feet, 0.5, Tone::Shadow));
    if wall.corners().iter().all(|&p| height(floor, p) > 0.0) {
        for (&corner, foot) in wall.corners().iter().zip(feet) {
            sketch.line(foot, corner, pen.dotted());
        }
    }
}

fn outline_near_faces(sketch: &mut Sketch, explanation: &Explanation) {
    let setup = explanation.setup;
    let center = explanation.center(0);
    let reach = NEAR * setup.spheres[0].radius;
    let mut count = 0;
    for (wall, bounds) in setup.walls.iter().zip(&setup.wall_bounds) {
        let has_outline =
            setup.walls.len() <= MAX_OUTLINED_WALLS && !matches!(*wall.shape, Shape::Mesh(_));
        if has_outline || bounds.distance(center) > reach {
            continue;
        }
        wall.shape.pieces_along(center, DVec3::ZERO, reach, &mut |_, piece: Piece| {
            for face in piece.faces() {
                let nearness = 1.0 - Piece::Flat(face).nearest(center).distance / reach;
                if nearness > 0.0 && count < MAX_NEAR_FACES {
                    let pen = Pen::hair(ColorRole::Wall).faded(nearness as f32);
                    face.edges().for_each(|(a, b)| sketch.line(a, b, pen));
                    count += 1;
                }
            }
            // A negative l ends the search.
            if count < MAX_NEAR_FACES { f64::INFINITY } else { -1.0 }
        });
    }
}
