//! Draws the sphere's center, its closest point, and the construction that leads there.

use super::query::ClosestPoint;
use crate::explain::Explanation;
use crate::explain::topics::target::{SimpleShape, label_box_corners, labeled_point};
use crate::figure::{ColorRole, Glyph, Number, Pen, Sketch, Symbol};
use crate::geometry::{DVec3, Flat, Rod};

pub fn draw(sketch: &mut Sketch, explanation: &Explanation, closest: &ClosestPoint) {
    let ClosestPoint { p, q, r, .. } = *closest;
    labeled_point(
        sketch,
        "p",
        p,
        (p - q).normalize_or_zero() + sketch.projector.up,
        ColorRole::Sphere,
    );
    sketch.polyline(sketch.silhouette(p, r), Pen::thin(ColorRole::Sphere).standing_for(Symbol::R));
    sketch.discs.push((p, r));
    match &closest.shape {
        SimpleShape::Capsule(ball) if ball.from == ball.to => {}
        SimpleShape::Capsule(rod) => draw_segment(sketch, rod),
        SimpleShape::Flat(flat) => label_corners(sketch, flat),
        SimpleShape::Box(bounds) => label_box_corners(sketch, bounds),
    }
    if explanation.view_state.hides_result {
        return;
    }
    match &closest.shape {
        SimpleShape::Capsule(rod) => draw_unclamped_point(sketch, closest, rod),
        SimpleShape::Flat(_) => draw_edge_candidates(sketch, closest),
        SimpleShape::Box(_) => draw_clamps(sketch, p, q),
    }
    draw_result(sketch, closest);
}

fn guide_pen() -> Pen {
    Pen::thin(ColorRole::Text).dotted()
}

fn draw_segment(sketch: &mut Sketch, rod: &Rod) {
    // The segment is inside its capsule, which must not hide it.
    sketch.occluders.clear();
    let along = (rod.to - rod.from).normalize();
    let up = sketch.projector.up;
    sketch.line(rod.from, rod.to, Pen::bold(ColorRole::Wall));
    labeled_point(sketch, "a", rod.from, -along - up, ColorRole::Wall);
    labeled_point(sketch, "b", rod.to, along - up, ColorRole::Wall);
}

fn label_corners(sketch: &mut Sketch, flat: &Flat) {
    for (&corner, name) in flat.corners().iter().zip(["a", "b", "c", "d"]) {
        sketch.label(
            corner,
            corner - flat.center(),
            Pen::bold(ColorRole::Wall),
            name.to_owned(),
            None,
        );
    }
}

/// Draws the closest point of the infinite line, if that is beyond an end of the segment.
fn draw_unclamped_point(sketch: &mut Sketch, closest: &ClosestPoint, rod: &Rod) {
    let t = closest.number("t");
    if (0.0..=1.0).contains(&t) {
        return;
    }
    let on_line = rod.from + t * closest.vector("e");
    let pen = Pen::of(Symbol::T);
    let tex = format!("t {}", closest.shown_fraction("t").equals());
    sketch.polyline([closest.q, on_line, closest.p], guide_pen());
    sketch.mark(on_line, Glyph::Ring(5.0), pen);
    sketch.label(on_line, on_line - closest.p, pen, tex, None);
}

/// Draws the foot of the perpendicular and each edge's closest point, if the foot is off the wall.
fn draw_edge_candidates(sketch: &mut Sketch, closest: &ClosestPoint) {
    if closest.is_foot_inside() {
        return;
    }
    let foot = closest.vector("foot");
    sketch.polyline([closest.p, foot, closest.q], guide_pen());
    sketch.mark(foot, Glyph::Ring(5.0), Pen::thin(ColorRole::Text));
    sketch.label(foot, foot - closest.q, Pen::thin(ColorRole::Text), "f".to_owned(), None);
    for candidate in closest.record.vectors("on-edge") {
        sketch.line(closest.p, candidate, Pen::hair(ColorRole::W).dotted());
        sketch.mark(candidate, Glyph::Ring(3.5), Pen::thin(ColorRole::W));
    }
}

/// Draws the path from `p` to `q` on a box, one clamped coordinate at a time.
fn draw_clamps(sketch: &mut Sketch, p: DVec3, q: DVec3) {
    let mut at = p;
    for (axis, name) in ["x", "y", "z"].into_iter().enumerate() {
        let next = at + (q - p) * DVec3::AXES[axis];
        let is_the_whole_path = at == p && next == q;
        if next != at && !is_the_whole_path {
            let away = at + next - p - q;
            sketch.arrow(at, next, guide_pen());
            sketch.label_line(at, next, away, Pen::hair(ColorRole::Text), name.to_owned(), None);
        }
        at = next;
    }
}

fn draw_result(sketch: &mut Sketch, closest: &ClosestPoint) {
    let ClosestPoint { p, q, .. } = *closest;
    let up = sketch.projector.up;
    let pen = Pen::bold(ColorRole::Hit).standing_for(Symbol::Nearest);
    let tex = format!("q {}", closest.shown(q).equals());
    sketch.mark(q, Glyph::Dot, pen);
    sketch.mark(q, Glyph::Ring(7.0), Pen::thin(ColorRole::Hit));
    sketch.label(q, (q - p).normalize_or(-up), pen, tex, None);
    if p != q {
        let pen = Pen::of(Symbol::Distance);
        let distance = Number::beside(closest.distance(), &[closest.reach()]);
        let tex = format!(r"\mathrm{{dist}} {}", distance.equals());
        sketch.line(p, q, pen);
        sketch.label_line(p, q, -up - sketch.projector.right, pen, tex, None);
    }
}
