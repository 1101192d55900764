//! The explained sphere's target as a simple shape, which the closest-point and ray topics share.

use crate::explain::Explanation;
use crate::figure::{ColorRole, Glyph, Number, Pen, Sketch};
use crate::geometry::{Aabb, DVec3, Flat, Rod, Shape, Solid};
use crate::script::TargetKind;

pub enum SimpleShape {
    /// A ball is a capsule whose two ends are one point.
    Capsule(Rod),
    Flat(Flat),
    /// An axis-aligned box.
    Box(Aabb),
}

/// `None` if the target is a cylinder, a hull or a rotated box.
pub fn simple_target(explanation: &Explanation) -> Option<SimpleShape> {
    if let Some(other) = explanation.other_sphere() {
        let center = explanation.center(other);
        let radius = explanation.setup.spheres[other].radius;
        return Some(SimpleShape::Capsule(Rod { from: center, to: center, radius }));
    }
    match &*explanation.shape(explanation.wall()?) {
        Shape::Solid(Solid::Capsule(rod)) => Some(SimpleShape::Capsule(*rod)),
        shape if TargetKind::Box.fits(shape) => Some(SimpleShape::Box(shape.bounds())),
        Shape::Solid(_) => None,
        _ => explanation.flat().map(SimpleShape::Flat),
    }
}

/// Draws a dot with its name and its coordinates.
pub fn labeled_point(
    sketch: &mut Sketch,
    name: &str,
    at: DVec3,
    away: DVec3,
    color_role: ColorRole,
) {
    let tex = format!("{name} {}", Number::direction(at).equals());
    sketch.mark(at, Glyph::Dot, Pen::bold(color_role));
    sketch.label(at, away, Pen::bold(color_role), tex, None);
}

/// Labels a box's least corner `lo` and its greatest corner `hi`.
pub fn label_box_corners(sketch: &mut Sketch, bounds: &Aabb) {
    let size = bounds.size();
    let lift = size.length() * sketch.projector.up;
    labeled_point(sketch, r"\mathrm{lo}", bounds.min, -size - lift, ColorRole::Wall);
    labeled_point(sketch, r"\mathrm{hi}", bounds.max, size + lift, ColorRole::Wall);
}
