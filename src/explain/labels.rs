//! Labels that many parts of the picture share.

use crate::figure::{Glyph, Number, Pen, Sketch, Symbol};
use crate::geometry::DVec3;
use crate::text::{Message, msg};

/// The words beside an arrow that is drawn `stretch` times as long as its vector.
pub fn stretch_note(stretch: f64) -> Option<Message> {
    (stretch != 1.0).then(|| msg!("drawn-longer", times = Number::new(stretch).text))
}

/// Draws a dot in the symbol's color, and `name = (x, y, z)` on the side `away`.
pub fn label_point(sketch: &mut Sketch, symbol: Symbol, name: &str, at: DVec3, away: DVec3) {
    let tex = format!("{name} {}", Number::vector(at).equals());
    sketch.mark(at, Glyph::Dot, Pen::of(symbol));
    sketch.label(at, away, Pen::of(symbol), tex, None);
}
