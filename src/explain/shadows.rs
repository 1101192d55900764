//! Shadows and drop lines, which say how high and how far away a body is in a still picture.
//!
//! The light comes from straight above, so a shadow also gives its body's x and z. Shadows are
//! see-through polygons, since a shadow map would slow a software driver.

use std::f64::consts::TAU;

use super::body_color_roles::FEW_BODIES;
use super::cuts::polygon_on;
use super::explanation::Explanation;
use crate::figure::number::round_step;
use crate::figure::{ColorRole, Glyph, Pen, Sketch};
use crate::geometry::{Aabb, DVec3, Flat, Piece, Plane, Shape, Solid};
use crate::methods::swept;
use crate::scene::Overlay;
use crate::sim::Target;

const GROUND: Plane = Plane { n: DVec3::Y, d: 0.0 };

/// A soft shadow is these copies of its outline, one over another, each scaled about its middle.
const SOFT_LAYERS: [f64; 4] = [1.25, 1.08, 0.92, 0.72];
/// In points: a sphere's shadow has at least this radius, so that a point has one too.
const MIN_RADIUS: f64 = 8.0;
const ROUND_CORNERS: u32 = 24;
/// The shadow of a trail with more bends than this would be a tangle.
const MAX_TRAIL_BENDS: usize = 4;

/// What a shadow falls on: a face of a wall, or else the whole of a plane.
struct Receiver {
    plane: Plane,
    face: Option<Flat>,
}

/// Draws the shadows of the walls and the spheres. `has_grid` says whether the ground is drawn.
pub fn draw_shadows(sketch: &mut Sketch, explanation: &Explanation, has_grid: bool) {
    let setup = explanation.setup;
    // Walls that stand at y = 0 show where the ground is, even with no grid.
    let stands_on_ground = setup.wall_box.min.y == 0.0 && !setup.spheres.is_empty();
    let has_ground = has_grid || (stands_on_ground && explanation.shows_code());
    if !sketch.projector.shows_depth() || setup.spheres.len() > FEW_BODIES {
        return;
    }
    if setup.walls.len() <= FEW_BODIES && !explanation.is_a_room() {
        for wall in 0..setup.walls.len() {
            draw_wall_shadow(sketch, explanation, wall, has_ground);
        }
    }
    for (sphere, spec) in setup.spheres.iter().enumerate() {
        let center = explanation.center(sphere);
        let color_role = explanation.color_role_of(Target::Sphere(sphere));
        if let Some(receiver) = receiver_under(explanation, center, None, has_ground) {
            draw_sphere_shadow(sketch, center, spec.radius, DVec3::Y, &receiver, color_role);
        }
    }
    if setup.walls.len() <= FEW_BODIES && explanation.is_a_room() {
        draw_shadows_on_far_walls(sketch, explanation);
    } else if has_grid {
        draw_trail_shadow(sketch, explanation);
    }
}

/// Draws the drop line from a point that is no body to the ground, if the ground is on show.
pub fn drop_to_ground(
    sketch: &mut Sketch,
    explanation: &Explanation,
    p: DVec3,
    color_role: ColorRole,
) {
    let has_grid = explanation.shows(Overlay::Grid) && explanation.viewer == DVec3::ZERO;
    let has_sphere_there = explanation.sphere().is_some_and(|it| explanation.center(it) == p);
    if has_grid && sketch.projector.shows_depth() && !has_sphere_there {
        draw_drop_line(sketch, p, GROUND.foot(p), Pen::thin(color_role));
    }
}

/// The first face straight below `p`, or else the ground. `caster` is a wall to leave out.
fn receiver_under(
    explanation: &Explanation,
    p: DVec3,
    caster: Option<usize>,
    has_ground: bool,
) -> Option<Receiver> {
    let setup = explanation.setup;
    let mut receiver = has_ground.then_some(Receiver { plane: GROUND, face: None });
    if setup.walls.len() > FEW_BODIES {
        return receiver;
    }
    let mut least_drop = f64::INFINITY;
    for wall in (0..setup.walls.len()).filter(|&wall| Some(wall) != caster) {
        let shape = explanation.shape(wall);
        let bounds = shape.bounds();
        let reach = (p.y - bounds.min.y).max(0.0) + bounds.size().length();
        let down = reach * DVec3::NEG_Y;
        if let Some(contact) = swept::against_shape(p, down, p + down, 0.0, &shape)
            && contact.l * reach < least_drop
            && let Some(face) = shape.face(contact.face)
            && face.plane.n.y.abs() > 0.2
        {
            least_drop = contact.l * reach;
            receiver = Some(Receiver { plane: face.plane, face: Some(face) });
        }
    }
    receiver
}

/// Where the line through `p` along `light` meets a plane.
fn cast(p: DVec3, light: DVec3, plane: &Plane) -> DVec3 {
    p - plane.dot(p) / plane.n.dot(light) * light
}

/// Directions at right angles to `axis`, once round it.
fn directions_round(axis: DVec3) -> impl Iterator<Item = DVec3> {
    let (x, y) = axis.any_orthonormal_pair();
    (0..ROUND_CORNERS).map(move |i| {
        let (sin, cos) = (TAU * (f64::from(i) + 0.5) / f64::from(ROUND_CORNERS)).sin_cos();
        cos * x + sin * y
    })
}

/// Draws a soft patch, and the drop line to it from the sphere's surface.
fn draw_sphere_shadow(
    sketch: &mut Sketch,
    center: DVec3,
    radius: f64,
    light: DVec3,
    receiver: &Receiver,
    color_role: ColorRole,
) {
    let foot = cast(center, light, &receiver.plane);
    let size = radius.max(MIN_RADIUS * sketch.projector.unit_at(foot));
    for scale in SOFT_LAYERS {
        let rim = directions_round(light).map(|out| center + scale * size * out);
        fill_shadow(sketch, rim, light, receiver, Pen::hair(ColorRole::Faint).faded(0.13));
    }
    if center.distance(foot) > radius {
        draw_drop_line(sketch, center.move_towards(foot, radius), foot, Pen::thin(color_role));
    }
}

/// Casts a convex outline along `light`, and fills as much of it as falls on the receiver.
fn fill_shadow(
    sketch: &mut Sketch,
    outline: impl Iterator<Item = DVec3>,
    light: DVec3,
    receiver: &Receiver,
    pen: Pen,
) {
    let mut corners: Vec<DVec3> = outline.map(|p| cast(p, light, &receiver.plane)).collect();
    corners.dedup();
    if let Some(face) = &receiver.face {
        corners = polygon_on(face, corners);
    }
    if corners.len() >= 3 {
        sketch.fills.push((corners, pen));
    }
}

/// A dotted line down to a dot, unless it is too short to see.
pub fn draw_drop_line(sketch: &mut Sketch, from: DVec3, foot: DVec3, pen: Pen) {
    if sketch.span(from, foot) > 4.0 {
        sketch.line(foot, from, pen.dotted().faded(0.8));
        sketch.mark(foot, Glyph::Dot, Pen::hair(pen.color_role));
    }
}

fn draw_wall_shadow(sketch: &mut Sketch, explanation: &Explanation, wall: usize, has_ground: bool) {
    let is_endless = explanation.wall() == Some(wall) && explanation.properties.is_infinite_plane;
    let shape = explanation.shape(wall);
    let Some(piece) = shape.convex().filter(|_| !is_endless) else { return };
    let Some(receiver) = receiver_under(explanation, piece.middle(), Some(wall), has_ground) else {
        return;
    };
    // A floor lies on its own shadow, and what is under the ground casts none.
    let floor = cast(piece.middle(), DVec3::Y, &receiver.plane);
    if piece.middle().y - floor.y > sketch.projector.unit() {
        draw_piece_shadow(sketch, piece, &receiver, explanation.color_role_of(Target::Wall(wall)));
    }
}

/// Draws a convex shape's shadow, and the drop lines to it.
fn draw_piece_shadow(
    sketch: &mut Sketch,
    piece: Piece,
    receiver: &Receiver,
    color_role: ColorRole,
) {
    let (outline, hung_from) = match piece {
        Piece::Flat(flat) if flat.plane.n.y.abs() < 0.01 => (Vec::new(), lowest_corners(flat)),
        Piece::Flat(flat) => (flat.corners().to_vec(), flat.corners().to_vec()),
        Piece::Solid(solid) => (outline_from_above(piece), vec![underside(solid)]),
    };
    let pen = Pen::hair(ColorRole::Faint).faded(0.14);
    fill_shadow(sketch, outline.into_iter(), DVec3::Y, receiver, pen);
    for p in hung_from {
        let foot = cast(p, DVec3::Y, &receiver.plane);
        if p.y > foot.y && receiver.face.is_none_or(|face| face.is_over(foot)) {
            draw_drop_line(sketch, p, foot, Pen::hair(color_role));
        }
    }
}

fn outline_from_above(piece: Piece) -> Vec<DVec3> {
    directions_round(DVec3::Y).map(|out| piece.support(out)).collect()
}

/// The point of a solid's surface that is straight below its middle.
fn underside(solid: &Solid) -> DVec3 {
    let piece = Piece::Solid(solid);
    let up = piece.bounds().size().y * DVec3::Y;
    let below = piece.middle() - up;
    let contact = swept::against_shape(below, up, below + up, 0.0, &Shape::Solid(solid.clone()));
    below + contact.map_or(1.0, |contact| contact.l) * up
}

/// The two lowest corners of an upright wall. Lines from the others would run across it.
fn lowest_corners(flat: &Flat) -> Vec<DVec3> {
    let mut corners = flat.corners().to_vec();
    corners.sort_by(|a, b| a.y.total_cmp(&b.y));
    corners.truncate(2);
    corners
}

/// Draws a lone sphere's way so far along the ground.
fn draw_trail_shadow(sketch: &mut Sketch, explanation: &Explanation) {
    let Some(track) = explanation.track(0) else { return };
    let now = explanation.time();
    let is_simple = explanation.setup.spheres.len() == 1
        && track.bends.partition_point(|(time, _)| *time < now) <= MAX_TRAIL_BENDS;
    if is_simple && explanation.shows(Overlay::Trail) && !explanation.properties.is_about_a_place {
        let way = track.between(0.0, now).map(|(_, p)| GROUND.foot(p));
        sketch.polyline(way, Pen::thin(ColorRole::Faint).faded(0.4));
    }
}

/// In a room, the explained sphere also has a shadow on each upright wall that is behind it.
fn draw_shadows_on_far_walls(sketch: &mut Sketch, explanation: &Explanation) {
    let Some(sphere) = explanation.sphere() else { return };
    let center = explanation.center(sphere);
    let radius = explanation.setup.spheres[sphere].radius;
    for wall in 0..explanation.setup.walls.len() {
        let Shape::Flat(flat) = *explanation.shape(wall) else { continue };
        let is_behind = flat.plane.dot(center) * flat.plane.dot(sketch.projector.position) > 0.0;
        if is_behind && flat.plane.n.y.abs() < 0.2 && flat.is_over(center) {
            let receiver = Receiver { plane: flat.plane, face: Some(flat) };
            let color_role = explanation.color_role_of(Target::Wall(wall));
            draw_sphere_shadow(sketch, center, radius, flat.plane.n, &receiver, color_role);
        }
    }
}

/// The floor that [`draw_on_a_floor`] puts under two flats: a level box a little below them.
pub fn floor_under(flats: &[Flat; 2]) -> Aabb {
    let bounds = flats[0].bounds().union(flats[1].bounds());
    let floor = bounds.grown(0.08 * bounds.size().max_element());
    Aabb { min: floor.min, max: floor.max.with_y(floor.min.y) }
}

/// Gives a diagram of two flats a ruled floor, with their shadows and drop lines.
pub fn draw_on_a_floor(sketch: &mut Sketch, flats: &[Flat; 2]) {
    let floor = floor_under(flats);
    let spacing = round_step(floor.size().max_element() / 8.0);
    for (across, along) in [(0, 2), (2, 0)] {
        let cells = (floor.size()[across] / spacing).round().max(1.0);
        for line in 0..=cells as u32 {
            let from = floor.min + DVec3::AXES[across] * floor.size() * f64::from(line) / cells;
            let to = from + DVec3::AXES[along] * floor.size();
            sketch.line(from, to, Pen::hair(ColorRole::Faint).faded(0.3));
        }
    }
    let plane = Plane::through(floor.min, DVec3::Y);
    for (flat, color_role) in flats.iter().zip(ColorRole::PAIR) {
        let feet: Vec<DVec3> = flat.corners().iter().map(|&corner| plane.foot(corner)).collect();
        for (&corner, &foot) in flat.corners().iter().zip(&feet) {
            draw_drop_line(sketch, corner, foot, Pen::hair(color_role));
        }
        // An upright flat has only this outline for a shadow.
        sketch.polyline(feet.iter().copied().chain([feet[0]]), Pen::thin(color_role).faded(0.35));
        sketch.fills.push((feet, Pen::hair(ColorRole::Faint).faded(0.14)));
    }
}
