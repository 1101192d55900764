//! Draws shapes as wireframes and silhouettes.

use std::collections::HashSet;
use std::f64::consts::PI;
use std::sync::Arc;

use super::explanation::Explanation;
use super::occluders::{self, MAX_OCCLUDING_WALLS};
use crate::figure::sketch::ring;
use crate::figure::{ColorRole, Pen, Sketch, Symbol, Weight};
use crate::geometry::{Aabb, DVec3, Mesh, Polytope, Rod, Shape, Solid, unit};
use crate::sim::Target;

/// In a scene with more walls than this, only the explained wall has an outline.
pub const MAX_OUTLINED_WALLS: usize = 200;

/// Whether a shape is a mesh with too many faces for an outline.
pub fn is_fine_mesh(shape: &Shape) -> bool {
    matches!(shape, Shape::Mesh(_)) && shape.face_count() > 400
}

/// Draws the outline of each wall, dotted if the method cannot test it.
pub fn draw_wall_outlines(sketch: &mut Sketch, explanation: &Explanation) {
    let walls = &explanation.setup.walls;
    let projector = sketch.projector;
    let others = if explanation.is_crowd() { Vec::new() } else { explanation.other_walls() };
    for (index, wall) in walls.iter().enumerate() {
        if walls.len() > MAX_OUTLINED_WALLS && explanation.wall() != Some(index) {
            continue;
        }
        let is_explained = explanation.wall() == Some(index) && !explanation.is_crowd();
        let is_flat = matches!(*wall.shape, Shape::Flat(_));
        let other = others.iter().find(|other| other.wall == index);
        let color_role = explanation.color_role_of(Target::Wall(index));
        let pen = if !is_explained && other.is_none() {
            Pen::hair(color_role).faded(0.7)
        } else if is_explained && is_flat {
            Pen::thin(color_role).standing_for(Symbol::Plane)
        } else {
            Pen::thin(color_role)
        };
        let face =
            if is_explained { explanation.flat() } else { other.and_then(|other| other.face) };

        // An infinite plane has no border. Beside a cross-section, borders would be stray lines.
        let is_infinite_plane = is_explained && explanation.properties.is_infinite_plane;
        let is_cross_section = is_flat
            && face.is_some_and(|flat| projector.is_edge_on(&flat) && projector.is_close_to(&flat));
        if !is_infinite_plane && !is_cross_section {
            let is_ignored =
                explanation.shows_code() && !explanation.setup.method().can_test(&wall.shape);
            let pen = if is_ignored { pen.dotted() } else { pen };
            if walls.len() <= MAX_OCCLUDING_WALLS {
                sketch.occluders = occluders::of_walls(explanation, &projector, Some(index));
            }
            draw_outline(sketch, &explanation.shape(index), pen);
            sketch.occluders.clear();
        }
        if let Shape::Mesh(_) = *wall.shape
            && let Some(face) = face
        {
            sketch.border(&face, pen);
        }
    }
}

/// In a picture that has only lines, a mesh with no outline is shown by its box.
pub fn draw_boxes_of_fine_meshes(sketch: &mut Sketch, explanation: &Explanation) {
    for (index, wall) in explanation.setup.walls.iter().enumerate().take(MAX_OUTLINED_WALLS) {
        if is_fine_mesh(&wall.shape) {
            let pen = Pen::hair(explanation.color_role_of(Target::Wall(index)));
            draw_box(sketch, &explanation.shape(index).bounds(), pen.faded(0.7));
        }
    }
}

/// Draws the outlines of a diagram's two shapes, each dashed where the other is before it.
pub fn draw_pair_outlines(sketch: &mut Sketch, shapes: [Arc<Shape>; 2]) {
    for (side, color_role) in ColorRole::PAIR.into_iter().enumerate() {
        sketch.occluders = vec![occluders::of_shape(shapes[1 - side].clone(), &sketch.projector)];
        draw_outline(sketch, &shapes[side], Pen::thin(color_role));
    }
    sketch.occluders.clear();
}

/// Whether the camera sees an edge of a polytope, which it does if it sees a face beside that.
pub fn is_in_front(polytope: &Polytope, (a, b): (DVec3, DVec3), eye: DVec3) -> bool {
    let mut seen = polytope.faces.iter().filter(|face| face.height(eye) > 0.0);
    !polytope.has_volume
        || seen.any(|face| face.corners().contains(&a) && face.corners().contains(&b))
}

/// The pen for an edge on a solid's far side.
fn far_side(pen: Pen) -> Pen {
    Pen { weight: Weight::Hair, ..pen.behind().faded(0.7) }
}

/// Draws a shape's edges. A shape with hundreds of faces gets none, as they would be a tangle.
pub fn draw_outline(sketch: &mut Sketch, shape: &Shape, pen: Pen) {
    match shape {
        Shape::Flat(flat) => sketch.border(flat, pen),
        Shape::Solid(Solid::Polytope(polytope)) if polytope.faces.len() <= 200 => {
            for (a, b) in polytope.creases() {
                let is_seen = is_in_front(polytope, (a, b), sketch.projector.position);
                sketch.line(a, b, if is_seen { pen } else { far_side(pen) });
            }
        }
        Shape::Solid(Solid::Cylinder(rod)) => draw_cylinder(sketch, rod, pen),
        Shape::Solid(Solid::Capsule(ball)) if ball.from == ball.to => {
            sketch.ghost(ball.from, ball.radius, pen)
        }
        Shape::Mesh(mesh) if !is_fine_mesh(shape) => {
            draw_wireframe(sketch, mesh, Pen::hair(pen.color_role).faded(0.45));
        }
        _ => {}
    }
}

/// Draws those edges of a mesh that nothing hides. The others would only make a haze.
fn draw_wireframe(sketch: &mut Sketch, mesh: &Mesh, pen: Pen) {
    let projector = sketch.projector;
    let itself = occluders::of_shape(Arc::new(Shape::Mesh(mesh.clone())), &projector);
    let others = std::mem::take(&mut sketch.occluders);
    let mut drawn = HashSet::new();
    for face in 0..mesh.surface.triangles.len() {
        for (a, b) in mesh.face(face).edges() {
            let middle = a.midpoint(b);
            if drawn.insert(middle.to_array().map(f64::to_bits))
                && !others.iter().chain([&itself]).any(|it| it.hides_point(&projector, middle))
            {
                sketch.line(a, b, pen);
            }
        }
    }
    sketch.occluders = others;
}

/// Draws a cylinder's two rims, and the two straight lines of its silhouette.
fn draw_cylinder(sketch: &mut Sketch, rod: &Rod, pen: Pen) {
    let eye = sketch.projector.position;
    for (end, other) in [(rod.from, rod.to), (rod.to, rod.from)] {
        let rim: Vec<DVec3> = ring(end, rod.axis(), rod.radius).collect();
        for ends in rim.windows(2) {
            let at = ends[0].midpoint(ends[1]);
            let is_seen = (end - other).dot(eye - at) > 0.0 || (at - end).dot(eye - at) > 0.0;
            sketch.line(ends[0], ends[1], if is_seen { pen } else { far_side(pen) });
        }
    }
    for side in [1.0, -1.0] {
        let [a, b] = [rod.from, rod.to].map(|end| {
            let across =
                unit(rod.axis().cross(sketch.projector.position - end)).unwrap_or_default();
            end + side * rod.radius * across
        });
        sketch.line(a, b, pen);
    }
}

/// Draws a capsule as half a circle round each end, joined up and tinted.
pub fn draw_capsule_silhouette(sketch: &mut Sketch, rod: &Rod, pen: Pen) {
    let mut rim: Vec<DVec3> = Vec::new();
    for (end, other, side) in [(rod.from, rod.to, 1.0), (rod.to, rod.from, -1.0)] {
        let toward = unit(sketch.projector.position - end).unwrap_or(DVec3::Y);
        let across =
            unit((end - other).cross(toward)).unwrap_or(toward.any_orthonormal_vector() * side);
        for i in 0..=24 {
            let (sin, cos) = (f64::from(i) * PI / 24.0).sin_cos();
            rim.push(end + rod.radius * (cos * across + sin * toward.cross(across)));
        }
    }
    sketch.polyline(rim.iter().copied().chain([rim[0]]), pen);
    sketch.fills.push((rim, pen.faded(0.12)));
}

pub fn draw_box(sketch: &mut Sketch, bounds: &Aabb, pen: Pen) {
    draw_box_edges(sketch, bounds.corners(), pen);
}

/// Draws a box that may be rotated. Its corners are in the order of [`Aabb::corners`].
pub fn draw_box_edges(sketch: &mut Sketch, corners: [DVec3; 8], pen: Pen) {
    for i in 0..8 {
        for bit in [1, 2, 4] {
            if i & bit == 0 {
                sketch.line(corners[i], corners[i | bit], pen);
            }
        }
    }
}
