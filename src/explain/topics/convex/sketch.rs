//! Draws two convex shapes, and beside them their Minkowski difference with its own origin.

use super::stages::ConvexStages;
use crate::collision::distance::Separation;
use crate::collision::epa::EpaIteration;
use crate::collision::gjk::{GjkExit, GjkIteration};
use crate::collision::minkowski::Support;
use crate::explain::Explanation;
use crate::explain::outline::draw_outline;
use crate::figure::number::rounded;
use crate::figure::sketch::directions;
use crate::figure::{Glyph, Ink, Number, Pen, Sketch};
use crate::geometry::{DVec3, Piece, Polytope, Solid};
use crate::text::msg;

/// With more differences of corners than this, the hull is made of samples instead.
const MOST_CORNER_PAIRS: usize = 1_100;

pub fn draw(sketch: &mut Sketch, explanation: &Explanation, stages: &ConvexStages) {
    let Some([a, b]) = stages.pieces() else { return };
    let origin = origin(stages);
    let up = sketch.lens.up;
    for (side, piece) in [a, b].into_iter().enumerate() {
        let ink = Ink::PAIR[side];
        draw_outline(sketch, &stages.shapes[side], Pen::thin(ink));
        sketch.label(piece.support(up), up, Pen::bold(ink), ["A", "B"][side].to_owned(), None);
    }
    if !explanation.view_state.hides_result {
        draw_difference(sketch, a, b, origin);
    }
    draw_origin(sketch, origin);
    if let Some((number, iteration)) = stages.gjk_iteration() {
        draw_simplex(sketch, iteration, origin);
        // The first iteration has no simplex yet, and so no v.
        if number > 1 {
            draw_closest_points(sketch, iteration, origin);
        }
    } else if let Some((_, iteration)) = stages.epa_iteration() {
        draw_expansion(sketch, iteration, origin);
    } else if stages.reached.is_none() {
        draw_separation(sketch, &stages.separation, origin);
    }
}

/// Points that span the two shapes, their difference and its origin.
pub fn extent(stages: &ConvexStages) -> Vec<DVec3> {
    let Some([a, b]) = stages.pieces() else { return Vec::new() };
    let origin = origin(stages);
    let room = 0.15 * (a.bounds().size() + b.bounds().size()).max_element();
    let mut points = Vec::new();
    for direction in directions(60) {
        points.push(a.support(direction));
        points.push(b.support(direction));
        points.push(origin + a.support(direction) - b.support(-direction));
        points.push(origin + room * direction);
    }
    points
}

/// Where the origin of the difference is drawn: beside A, so that it keeps still while B is dragged
/// or turned.
fn origin(stages: &ConvexStages) -> DVec3 {
    let size: f64 = stages.pieces().into_iter().flatten().map(bounding_radius).sum();
    stages.shapes[0].bounds().center() + 3.2 * rounded(size.max(1e-9), 2) * DVec3::Z
}

fn bounding_radius(piece: Piece) -> f64 {
    let core = match corners(piece) {
        Some(points) => points.iter().map(|p| p.distance(piece.middle())).fold(0.0, f64::max),
        None => piece.bounds().size().max_element() / 2.0,
    };
    piece.border_radius() + core
}

/// The corners of a shape, or of the segment inside a capsule. A cylinder has none.
fn corners(piece: Piece) -> Option<Vec<DVec3>> {
    match piece {
        Piece::Flat(flat) => Some(flat.corners().to_vec()),
        Piece::Solid(Solid::Polytope(polytope)) => Some(polytope.vertices.clone()),
        Piece::Solid(Solid::Capsule(rod)) => Some(vec![rod.from, rod.to]),
        Piece::Solid(Solid::Cylinder(_)) => None,
    }
}

/// Each corner of A minus each corner of B. `None` if a shape is round or there are too many.
fn corner_differences(a: Piece, b: Piece) -> Option<Vec<DVec3>> {
    let of_a = corners(a)?;
    let of_b = corners(b)?;
    if of_a.len() * of_b.len() > MOST_CORNER_PAIRS || a.border_radius() + b.border_radius() != 0.0 {
        return None;
    }
    Some(of_a.iter().flat_map(|p| of_b.iter().map(move |q| p - q)).collect())
}

/// Draws A − B as a shaded solid. GJK never builds this hull, which is only for the picture.
fn draw_difference(sketch: &mut Sketch, a: Piece, b: Piece, origin: DVec3) {
    let lens = sketch.lens;
    let exact = corner_differences(a, b);
    let is_exact = exact.is_some();
    let sampled = || directions(240).map(|d| a.support(d) - b.support(-d)).collect();
    let solid = Polytope::hull(&exact.unwrap_or_else(sampled));

    let eye = lens.position - origin;
    let toward_light = (lens.back + lens.up).normalize();
    for face in solid.faces.iter().filter(|face| face.height(eye) > 0.0 || !solid.has_volume) {
        let light = 0.1 + 0.14 * face.plane.n.dot(toward_light).max(0.0);
        let corners = face.corners().iter().map(|corner| origin + corner).collect();
        sketch.fills.push((corners, Pen::hair(Ink::U).faded(light as f32)));
    }
    // The facets of a sampled hull are no edges of the true difference.
    if is_exact {
        for (from, to) in solid.creases() {
            let is_in_front = solid.faces.iter().any(|face| {
                let corners = face.corners();
                face.height(eye) > 0.0 && corners.contains(&from) && corners.contains(&to)
            });
            let pen = Pen::hair(Ink::U).faded(if is_in_front { 0.9 } else { 0.25 });
            sketch.line(origin + from, origin + to, pen);
        }
    }
    let top = origin + a.support(lens.up) - b.support(-lens.up);
    sketch.label(top, lens.up, Pen::bold(Ink::U), "A - B".to_owned(), None);
}

fn draw_origin(sketch: &mut Sketch, origin: DVec3) {
    let lens = sketch.lens;
    let pen = Pen::bold(Ink::Text);
    sketch.mark(origin, Glyph::Dot, pen);
    for axis in DVec3::AXES {
        let arm = axis * 16.0 * lens.unit_at(origin);
        sketch.line(origin - arm, origin + arm, Pen::hair(Ink::Text));
    }
    sketch.label(origin, lens.right - lens.up, pen, String::new(), Some(msg!("the-origin")));
}

/// Draws an arrow along n, both between the shapes and in their difference. It spans their gap, or
/// if they overlap, it is the push that parts them.
fn draw_separation(sketch: &mut Sketch, separation: &Separation, origin: DVec3) {
    let distance = separation.distance;
    let pen = Pen::bold(Ink::Hit);
    let nearest = origin - distance * separation.normal;
    for [a, b] in [[separation.on_b, separation.on_a], [origin, nearest]] {
        let [from, to] = if distance > 0.0 { [b, a] } else { [a, b] };
        let length = Number::new(distance.abs()).alone();
        let words = (distance < 0.0 && from == origin).then(|| msg!("push-along-n"));
        sketch.arrow(from, to, pen);
        sketch.mark(from, Glyph::Dot, pen);
        sketch.label((from + to) / 2.0, sketch.lens.up, pen, length, words);
    }
}

/// Draws the support point w, and the points a and b that it is the difference of, each with its
/// direction of search.
fn draw_support(sketch: &mut Sketch, support: &Support, direction: DVec3, origin: DVec3) {
    let reach = direction.normalize_or_zero() * 38.0 * sketch.lens.unit();
    let points = [
        (origin + support.w, reach, Ink::Positive, "w"),
        (support.a, reach, Ink::Wall, "a"),
        (support.b, -reach, Ink::Sphere, "b"),
    ];
    for (at, arrow, ink, name) in points {
        sketch.mark(at, Glyph::Square, Pen::bold(ink));
        sketch.arrow(at, at + arrow, Pen::thin(ink));
        sketch.label(at, arrow.cross(sketch.lens.back), Pen::bold(ink), name.to_owned(), None);
    }
}

/// Draws GJK's simplex with its new support point, and more boldly the part of it that is kept.
fn draw_simplex(sketch: &mut Sketch, step: &GjkIteration, origin: DVec3) {
    let grown = (&step.grown, Pen::thin(Ink::Text).dotted());
    let kept = (&step.kept, Pen::bold(Ink::Text));
    for (simplex, pen) in [grown, kept] {
        let points: Vec<DVec3> = simplex.points().iter().map(|point| origin + point.w).collect();
        for (i, &point) in points.iter().enumerate() {
            sketch.mark(point, Glyph::Dot, pen);
            for &other in &points[..i] {
                sketch.line(other, point, pen);
            }
        }
        if points.len() == 3 {
            sketch.fills.push((points, Pen::hair(Ink::Text).faded(0.12)));
        }
    }
    draw_support(sketch, &step.support, -step.v, origin);
}

/// Draws v, the simplex's closest point to the origin before a GJK iteration, and v' after it.
fn draw_closest_points(sketch: &mut Sketch, step: &GjkIteration, origin: DVec3) {
    if step.exit == Some(GjkExit::Enclosed) {
        return;
    }
    let up = sketch.lens.up;
    let is_nearer = step.exit != Some(GjkExit::Apart) && step.closest.length() > sketch.lens.unit();
    let mut draw = |v: DVec3, name: &str, away: DVec3, pen: Pen| {
        sketch.arrow(origin, origin + v, pen);
        sketch.label_line(origin, origin + v, away, pen, name.to_owned(), None);
    };
    if is_nearer {
        draw(step.v, "v", up, Pen::thin(Ink::Hit));
        draw(step.closest, "v'", -up, Pen::bold(Ink::Hit));
    } else {
        draw(step.v, "v", up, Pen::bold(Ink::Hit));
    }
}

/// Draws EPA's polytope, its face nearest to the origin, and the support point beyond that face.
fn draw_expansion(sketch: &mut Sketch, step: &EpaIteration, origin: DVec3) {
    let outline = |[a, b, c]: [DVec3; 3]| [a, b, c, a].map(|corner| origin + corner);
    for &face in &step.faces {
        sketch.polyline(outline(face), Pen::hair(Ink::Text).faded(0.7));
    }
    sketch.polyline(outline(step.nearest), Pen::bold(Ink::Hit));
    sketch.fills.push((outline(step.nearest).to_vec(), Pen::hair(Ink::Hit).faded(0.25)));
    draw_support(sketch, &step.support, step.normal, origin);

    let foot = origin + step.distance * step.normal;
    sketch.arrow(origin, foot, Pen::thin(Ink::Hit));
    sketch.label_line(origin, foot, sketch.lens.up, Pen::bold(Ink::Hit), "d".to_owned(), None);
    let tip = foot + 44.0 * sketch.lens.unit() * step.normal;
    sketch.arrow(foot, tip, Pen::thin(Ink::Text));
    sketch.label(tip, step.normal, Pen::bold(Ink::Text), "n".to_owned(), None);
}
