//! Draws the arrows and labels that an author has put in the picture.

use crate::figure::{ColorRole, Glyph, Pen, Sketch};
use crate::scene::View;
use crate::text::{Words, msg};

pub fn draw(sketch: &mut Sketch, view: &View) {
    let earlier_labels = sketch.labels.len();
    // A bold arrow would be taken for the velocity.
    let pen = Pen::thin(ColorRole::Text);
    let words = |text: &Words| Some(msg!("as-is", text = text.clone()));
    for arrow in &view.arrows {
        sketch.arrow(arrow.from, arrow.to, pen);
        // In a close-up the tail may be out of sight, so the text goes where the arrow comes in.
        if !arrow.text.is_empty()
            && let Some((tail, _)) = sketch.projector.clip(arrow.from, arrow.to)
        {
            let at = if sketch.projector.sees(tail) { tail } else { tail.lerp(arrow.to, 0.2) };
            sketch.label(at, arrow.from - arrow.to, pen, String::new(), words(&arrow.text));
        }
    }
    for label in &view.labels {
        sketch.mark(label.at, Glyph::Dot, pen);
        if !label.text.is_empty() {
            let away = sketch.projector.up + sketch.projector.right;
            sketch.label(label.at, away, pen, String::new(), words(&label.text));
        }
    }
    // The first labels get the best places.
    sketch.labels.rotate_left(earlier_labels);
}
