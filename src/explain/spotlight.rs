//! Makes a lone sphere easy to find when the whole scene leaves it only a few points wide.

use super::explanation::Explanation;
use crate::figure::{ColorRole, Pen, Sketch};
use crate::text::msg;

/// The glow's radius on screen, in points. A sphere that is nearly as large needs none.
const GLOW_RADIUS: f64 = 34.0;
/// The glow is this many see-through discs, so that it has no edge to take for the sphere's own.
const LAYERS: u32 = 8;

/// Draws a glow round the sphere, and names the sphere while it waits at its start.
pub fn draw(sketch: &mut Sketch, explanation: &Explanation) {
    let [sphere] = &explanation.setup.spheres[..] else { return };
    let center = explanation.center(0);
    let unit = sketch.projector.unit_at(center);
    let glow_radius = GLOW_RADIUS * unit;
    // The glow fades out as the camera moves in.
    let strength = (3.0 - 6.0 * sphere.radius / glow_radius).min(1.0);
    if strength <= 0.0 || sketch.is_detailed || !sketch.projector.sees(center) {
        return;
    }
    let pen = Pen::hair(ColorRole::Sphere);
    for layer in 1..=LAYERS {
        let outward = f64::from(layer) / f64::from(LAYERS);
        let rim =
            sketch.silhouette(center, sphere.radius + outward * (glow_radius - sphere.radius));
        let opacity = strength * (0.14 - 0.09 * outward);
        sketch.fills.push((rim, pen.faded(opacity as f32)));
    }
    if explanation.tick() == 0 && explanation.view_state.caption.is_none() {
        let name = msg!("as-is", text = explanation.view_state.view.called(&sphere.name));
        let left = -sketch.projector.right;
        let beside = center + 0.6 * glow_radius * left;
        sketch.label(beside, left, Pen::thin(ColorRole::Sphere), String::new(), Some(name));
    }
}
