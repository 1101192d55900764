//! Draws velocities at a contact, for the topics about responses.

use crate::explain::Explanation;
use crate::figure::number::round_step;
use crate::figure::{ColorRole, Glyph, Pen, Sketch, Symbol};
use crate::geometry::DVec3;
use crate::sim::Hit;
use crate::text::Message;

/// How far through the tick to draw the spheres. A tick with a single hit is shown at that hit.
pub fn tick_fraction(explanation: &Explanation) -> f64 {
    let l = explanation.view_state.l;
    match explanation.hit() {
        Some(hit) if l >= 1.0 && explanation.frame.log.hits.len() == 1 => hit.l,
        _ => l,
    }
}

/// How many times their true length to draw vectors, so that the longest fills the picture.
pub fn scale_to_fill(sketch: &Sketch, longest: f64) -> f64 {
    round_step(0.4 * sketch.projector.eye.radius / longest.max(1e-100))
}

/// The scale, up to `most`, at which each arrow, given as its tail and its vector, ends well inside
/// the picture.
pub fn scale_to_fit(sketch: &Sketch, arrows: &[(DVec3, DVec3)], most: f64) -> f64 {
    const MARGIN: f64 = 24.0;
    let projector = &sketch.projector;
    let half = projector.unit() * (projector.size / 2.0 - MARGIN);
    let mut scale = most;
    for &(tail, vector) in arrows {
        for (axis, room) in [(projector.right, half.x), (projector.up, half.y)] {
            let speed = vector.dot(axis);
            let start = (tail - projector.eye.target).dot(axis);
            // No scale helps an arrow that starts outside.
            if start.abs() < room && speed != 0.0 {
                scale = scale.min((room.copysign(speed) - start) / speed);
            }
        }
    }
    scale.max(0.1 * most)
}

/// The greatest length among some vectors.
pub fn longest(vectors: &[DVec3]) -> f64 {
    vectors.iter().map(|v| v.length()).fold(0.0, f64::max)
}

/// Across a normal and up the screen: the direction in which to stack arrows that all lie along it.
pub fn stacking_direction(sketch: &Sketch, normal: DVec3) -> DVec3 {
    let across = sketch.projector.back.cross(normal);
    across * across.dot(sketch.projector.up).signum()
}

/// Draws an arrow with its label on the side `away`, unless it is too short to see.
pub fn labeled_arrow(
    sketch: &mut Sketch,
    [a, b]: [DVec3; 2],
    away: DVec3,
    pen: Pen,
    tex: &str,
    words: Option<Message>,
) {
    if sketch.span(a, b) > 2.0 {
        sketch.arrow(a, b, pen);
        sketch.label_line(a, b, away, pen, tex.to_owned(), words);
    }
}

/// Draws the sphere's outline at a contact, and the normal there.
pub fn draw_contact(sketch: &mut Sketch, explanation: &Explanation, hit: &Hit) {
    let radius = explanation.setup.spheres[hit.sphere].radius;
    let pen = Pen::of(Symbol::N);
    sketch.ghost(hit.center, radius, Pen::thin(ColorRole::Sphere));
    sketch.mark(hit.center, Glyph::Dot, Pen::bold(ColorRole::Sphere));
    let tip = hit.center + 50.0 * sketch.projector.unit_at(hit.center) * hit.normal;
    sketch.arrow(hit.center, tip, pen);
    sketch.label(tip, hit.normal, pen, "n".to_owned(), None);
}

/// Draws `v` from `at`, as the sum of its normal and tangential components. The caller chooses its
/// scale.
pub fn draw_components(
    sketch: &mut Sketch,
    at: DVec3,
    name: &str,
    v: DVec3,
    normal: DVec3,
    pen: Pen,
) {
    let into = v.project_onto_normalized(normal);
    let along = v.reject_from_normalized(normal);
    let tip = at + into + along;
    sketch.arrow(at, tip, pen);
    sketch.label(tip, into + along, pen, name.to_owned(), None);
    sketch.polyline([at + into, tip, at + along], Pen::hair(ColorRole::Text).dotted());

    let normal_name = format!("{name}_n");
    let tangent_name = format!("{name}_t");
    labeled_arrow(
        sketch,
        [at, at + into],
        -along,
        Pen::bold(ColorRole::Negative),
        &normal_name,
        None,
    );
    labeled_arrow(sketch, [at, at + along], normal, Pen::bold(ColorRole::U), &tangent_name, None);
}
