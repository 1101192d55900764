//! The explained sphere's target as one of the plain shapes, for the closest point and the ray.

use crate::explain::Explanation;
use crate::figure::{Glyph, Ink, Number, Pen, Sketch};
use crate::geometry::{Aabb, DVec3, Flat, Rod, Shape, Solid};
use crate::script::TargetKind;

pub enum Plain {
    /// A capsule or a ball.
    Rod(Rod),
    Flat(Flat),
    /// Along the axes.
    Box(Aabb),
}

pub fn plain(explanation: &Explanation) -> Option<Plain> {
    if let Some(other) = explanation.other_sphere() {
        let center = explanation.center(other);
        let radius = explanation.setup.spheres[other].radius;
        return Some(Plain::Rod(Rod { from: center, to: center, radius }));
    }
    match &*explanation.shape(explanation.wall()?) {
        Shape::Solid(Solid::Capsule(rod)) => Some(Plain::Rod(*rod)),
        shape if TargetKind::Box.fits(shape) => Some(Plain::Box(shape.bounds())),
        Shape::Solid(_) => None,
        _ => explanation.flat().map(Plain::Flat),
    }
}

/// A dot with its name and its coordinates.
pub fn point(sketch: &mut Sketch, name: &str, at: DVec3, away: DVec3, ink: Ink) {
    sketch.mark(at, Glyph::Dot, Pen::bold(ink));
    sketch.label(
        at,
        away,
        Pen::bold(ink),
        format!("{name} {}", Number::direction(at).equals()),
        None,
    );
}

pub fn box_corners(sketch: &mut Sketch, bounds: &Aabb) {
    point(
        sketch,
        r"\mathrm{lo}",
        bounds.min,
        -bounds.size() - bounds.size().length() * sketch.lens.up,
        Ink::Wall,
    );
    point(
        sketch,
        r"\mathrm{hi}",
        bounds.max,
        bounds.size() + bounds.size().length() * sketch.lens.up,
        Ink::Wall,
    );
}
