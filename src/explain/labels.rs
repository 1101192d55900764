//! Labels that many parts of the picture share.

use crate::figure::{Glyph, Number, Pen, Sketch, Symbol};
use crate::geometry::DVec3;

/// The name of an arrow that is `stretch` times as long as the vector `name`, such as `5u`. It is
/// for vectors in which a place is measured. A velocity's arrow needs none, having its own scale.
pub fn multiple_of(name: &str, stretch: f64) -> String {
    if stretch == 1.0 { name.to_owned() } else { format!(r"{}\,{name}", Number::new(stretch).tex) }
}

/// Draws a dot in the symbol's color, and `name = (x, y, z)` on the side `away`.
pub fn label_point(sketch: &mut Sketch, symbol: Symbol, name: &str, at: DVec3, away: DVec3) {
    let tex = format!("{name} {}", Number::vector(at).equals());
    sketch.mark(at, Glyph::Dot, Pen::of(symbol));
    sketch.label(at, away, Pen::of(symbol), tex, None);
}
