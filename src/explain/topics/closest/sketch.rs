//! The way from the center to its closest point.

use super::found::{Found, Way};
use crate::explain::topics::target::{box_corners, point};
use crate::explain::topics::vectors::tidy;
use crate::figure::{Glyph, Ink, Number, Pen, Sketch, Symbol};
use crate::geometry::DVec3;

pub fn draw(sketch: &mut Sketch, found: &Found, is_veiled: bool) {
    let p = found.p;
    let q = found.q;
    let up = sketch.lens.up;
    let guide = Pen::thin(Ink::Text).dotted();
    point(sketch, "p", p, (p - q).normalize_or_zero() + up, Ink::Sphere);
    sketch.polyline(sketch.silhouette(p, found.r), Pen::thin(Ink::Sphere).standing_for(Symbol::R));
    sketch.discs.push((p, found.r));
    match &found.way {
        Way::Segment { rod, .. } if rod.from == rod.to => {}
        Way::Segment { rod, t } => {
            // The segment is inside its capsule, which must not hide it.
            sketch.occluders.clear();
            let e = rod.to - rod.from;
            sketch.line(rod.from, rod.to, Pen::bold(Ink::Wall));
            point(sketch, "a", rod.from, -e.normalize() - up, Ink::Wall);
            point(sketch, "b", rod.to, e.normalize() - up, Ink::Wall);
            if !is_veiled && !(0.0..=1.0).contains(t) {
                let on_the_line = rod.from + t * e;
                sketch.polyline([q, on_the_line, p], guide);
                sketch.mark(on_the_line, Glyph::Ring(5.0), Pen::of(Symbol::T));
                sketch.label(
                    on_the_line,
                    on_the_line - p,
                    Pen::of(Symbol::T),
                    format!("t {}", Number::beside(*t, &[0.0, 1.0]).equals()),
                    None,
                );
            }
        }
        Way::Flat { flat, foot, on_edges, .. } => {
            for (&corner, name) in flat.corners().iter().zip(["a", "b", "c", "d"]) {
                sketch.label(
                    corner,
                    corner - flat.center(),
                    Pen::bold(Ink::Wall),
                    name.to_owned(),
                    None,
                );
            }
            if !is_veiled && !on_edges.is_empty() {
                sketch.polyline([p, *foot, q], guide);
                sketch.mark(*foot, Glyph::Ring(5.0), Pen::thin(Ink::Text));
                sketch.label(*foot, *foot - q, Pen::thin(Ink::Text), "f".to_owned(), None);
                for &candidate in on_edges {
                    sketch.line(p, candidate, Pen::hair(Ink::W).dotted());
                    sketch.mark(candidate, Glyph::Ring(3.5), Pen::thin(Ink::W));
                }
            }
        }
        Way::Box(bounds) => {
            box_corners(sketch, bounds);
            let mut at = p;
            for (axis, name) in ["x", "y", "z"].into_iter().enumerate().filter(|_| !is_veiled) {
                let next = at + (q - p) * DVec3::AXES[axis];
                if next != at && (at != p || next != q) {
                    sketch.arrow(at, next, guide);
                    sketch.label_line(
                        at,
                        next,
                        at + next - p - q,
                        Pen::hair(Ink::Text),
                        name.to_owned(),
                        None,
                    );
                }
                at = next;
            }
        }
    }
    if is_veiled {
        return;
    }
    let pen = Pen::bold(Ink::Hit).standing_for(Symbol::Nearest);
    sketch.mark(q, Glyph::Dot, pen);
    sketch.mark(q, Glyph::Ring(7.0), Pen::thin(Ink::Hit));
    sketch.label(
        q,
        (q - p).normalize_or(-up),
        pen,
        format!("q {}", tidy(q, found.size()).equals()),
        None,
    );
    if p != q {
        let distance = Number::beside(found.distance(), &[found.r + found.thickness()]);
        sketch.line(p, q, Pen::of(Symbol::Distance));
        sketch.label_line(
            p,
            q,
            -up - sketch.lens.right,
            Pen::of(Symbol::Distance),
            format!(r"\mathrm{{dist}} {}", distance.equals()),
            None,
        );
    }
}
