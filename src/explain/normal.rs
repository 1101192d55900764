//! Draws the normal of the wall that is being explained.

use super::explanation::Explanation;
use super::wall::edge_on_direction;
use crate::figure::{Glyph, Number, Pen, Sketch, Symbol};
use crate::geometry::{DVec3, Flat};
use crate::scene::Overlay;

/// The arrow's length on screen, in points.
const LENGTH: f64 = 66.0;

/// Draws the arrow n, with its coordinates.
pub fn draw_normal(sketch: &mut Sketch, explanation: &Explanation) {
    let Some(flat) = explanation.flat() else { return };
    let is_wanted = explanation.shows(Overlay::Normal) || sketch.named.contains(&Symbol::N);
    // A topic about a response draws the hit's normal instead, which points to the sphere's side.
    let is_replaced = explanation.properties.has_own_normal && explanation.hit().is_some();
    if !is_wanted || is_replaced {
        return;
    }

    let n = flat.plane.n;
    let is_infinite_plane = explanation.properties.is_infinite_plane;
    let base = if is_infinite_plane { flat.origin } else { base_in_view(sketch, &flat) };
    let tip = base + LENGTH * sketch.projector.unit_at(base) * n;
    let tex = if is_infinite_plane && explanation.view_state.hides_result {
        "n".to_owned()
    } else {
        format!("n {}", Number::vector(n).equals())
    };
    let pen = Pen::of(Symbol::N);
    sketch.mark(base, Glyph::Dot, pen);
    sketch.arrow(base, tip, pen);
    sketch.label(tip, n, pen, tex, None);
    sketch.normal = Some((base, tip));
}

/// Where the arrow stands: low on the wall, or from close up, low in the picture.
fn base_in_view(sketch: &Sketch, flat: &Flat) -> DVec3 {
    let projector = &sketch.projector;
    let (s, t) = flat.extent.ranges();
    let low_on_the_wall = flat.point_at((2.0 * s[0] + s[1]) / 3.0, (3.0 * t[0] + t[1]) / 4.0);
    if !projector.is_close_to(flat) && projector.sees(low_on_the_wall) {
        return low_on_the_wall;
    }
    let up =
        if projector.is_edge_on(flat) { edge_on_direction(sketch, flat) } else { projector.up };
    flat.plane.foot(projector.eye.target - 0.78 * projector.eye.radius * up)
}
