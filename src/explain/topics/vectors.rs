//! Velocities drawn at a contact, and written out, which the topics about responses share.

use crate::explain::Explanation;
use crate::figure::number::round_step;
use crate::figure::{Glyph, Ink, Number, Pen, Reasoning, Sketch, Symbol};
use crate::geometry::DVec3;
use crate::sim::Hit;
use crate::text::{Message, msg};

/// A lone hit is explained at its contact.
pub fn moment(explanation: &Explanation) -> f64 {
    match explanation.pair_test.as_ref().and_then(|pair_test| pair_test.hit) {
        Some(hit) if explanation.view_state.l >= 1.0 && explanation.frame.log.hits.len() == 1 => {
            hit.l
        }
        _ => explanation.view_state.l,
    }
}

/// `formula = value`, with the value left out during a prediction.
pub fn row(out: &mut Reasoning, explanation: &Explanation, formula: &str, value: &Number) {
    out.math(format!(
        "{formula} {}",
        if explanation.view_state.hides_result { r"=\;?".to_owned() } else { value.equals() }
    ));
}

/// A vector that was worked out from numbers of this size. What rounding leaves of a zero is shown
/// as about zero.
pub fn tidy(v: DVec3, size: f64) -> Number {
    let kept = v.map(|x| if x.abs() < 1e-12 * size { 0.0 } else { x });
    let number = Number::direction(kept);
    Number { is_exact: number.is_exact && kept == v, ..number }
}

/// How many times their length vectors up to this long are drawn, to fill the picture, and the
/// words that say so.
pub fn scale(sketch: &Sketch, length: f64) -> (f64, Option<Message>) {
    let scale = round_step(0.4 * sketch.lens.eye.radius / length.max(1e-100));
    (scale, (scale != 1.0).then(|| msg!("drawn-longer", times = Number::new(scale).text)))
}

/// Across a normal and up the screen: the way to stack arrows that all lie along it.
pub fn upward(sketch: &Sketch, normal: DVec3) -> DVec3 {
    let across = sketch.lens.back.cross(normal);
    across * across.dot(sketch.lens.up).signum()
}

/// An arrow with its label beside it, on the side `away`. One too short to see is left out.
pub fn named(
    sketch: &mut Sketch,
    [a, b]: [DVec3; 2],
    away: DVec3,
    pen: Pen,
    tex: String,
    words: Option<Message>,
) {
    if sketch.span(a, b) > 2.0 {
        sketch.arrow(a, b, pen);
        sketch.label_line(a, b, away, pen, tex, words);
    }
}

/// The sphere's outline at a contact, and the normal there.
pub fn contact(sketch: &mut Sketch, explanation: &Explanation, hit: &Hit) {
    let radius = explanation.setup.spheres[hit.sphere].radius;
    let pen = Pen::of(Symbol::N);
    sketch.ghost(hit.center, radius, Pen::thin(Ink::Sphere));
    sketch.mark(hit.center, Glyph::Dot, Pen::bold(Ink::Sphere));
    let tip = hit.center + 50.0 * sketch.lens.unit_at(hit.center) * hit.normal;
    sketch.arrow(hit.center, tip, pen);
    sketch.label(tip, hit.normal, pen, "n".to_owned(), None);
}

/// A vector from `at`, as the sum of its part along the normal and its part along the wall.
pub fn split(sketch: &mut Sketch, at: DVec3, (name, v): (&str, DVec3), normal: DVec3, pen: Pen) {
    let (scale, words) = scale(sketch, v.length());
    let into = scale * v.project_onto_normalized(normal);
    let along = scale * v.reject_from_normalized(normal);
    let tip = at + into + along;
    sketch.arrow(at, tip, pen);
    sketch.label(tip, into + along, pen, name.to_owned(), words);
    sketch.polyline([at + into, tip, at + along], Pen::hair(Ink::Text).dotted());
    named(sketch, [at, at + into], -along, Pen::bold(Ink::Negative), format!("{name}_n"), None);
    named(sketch, [at, at + along], normal, Pen::bold(Ink::U), format!("{name}_t"), None);
}
