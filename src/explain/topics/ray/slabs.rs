//! A ray against a box along the axes: the span of l in which it is inside each of three slabs.

use crate::explain::topics::target::box_corners;
use crate::figure::{Comparison, Glyph, Ink, Number, Pen, Reasoning, Sketch, Symbol, small};
use crate::geometry::{Aabb, DVec3};
use crate::text::msg;

const AXES: [(&str, Ink); 3] = [("x", Ink::Positive), ("y", Ink::Negative), ("z", Ink::U)];

pub struct Slabs {
    bounds: Aabb,
    /// `None` for a ray that runs beside a slab, and so is never in it.
    spans: [Option<[f64; 2]>; 3],
}

impl Slabs {
    pub fn new(p0: DVec3, v: DVec3, bounds: Aabb) -> Self {
        let span = |axis: usize| {
            let [low, high] = [bounds.min, bounds.max].map(|corner| corner[axis] - p0[axis]);
            if v[axis] == 0.0 {
                return (low <= 0.0 && high >= 0.0).then_some([f64::NEG_INFINITY, f64::INFINITY]);
            }
            let a = low / v[axis];
            let b = high / v[axis];
            Some([a.min(b), a.max(b)])
        };
        Self { bounds, spans: [0, 1, 2].map(span) }
    }

    /// What the first `count` slabs leave of the ray.
    pub fn common(&self, count: usize) -> [f64; 2] {
        let [mut enter, mut leave] = [0.0, f64::INFINITY];
        for span in &self.spans[..count] {
            let [first, last] = span.unwrap_or([f64::NEG_INFINITY; 2]);
            enter = first.max(enter);
            leave = last.min(leave);
        }
        [enter, leave]
    }

    /// The first l from 0 on, and the key of the reason.
    pub fn answer(&self) -> (Option<f64>, &'static str) {
        match self.common(3) {
            [enter, leave] if enter > leave => (None, "why-ray-no-span"),
            [0.0, _] => (Some(0.0), "why-ray-inside"),
            [enter, _] => (Some(enter), "why-ray-span"),
        }
    }

    /// Stages 1 to 3 are the slabs, and 4 is the result.
    pub fn formula(&self, out: &mut Reasoning, reached: usize) {
        let l = Symbol::L.tex();
        out.note(msg!("ray-slab"));
        out.math(format!(
            r"(\mathrm{{lo}} - {0}) / v,\quad (\mathrm{{hi}} - {0}) / v",
            Symbol::P0.tex()
        ));
        for (span, (name, ink)) in self.spans.iter().zip(AXES).take(reached) {
            match *span {
                None => out.note(msg!("ray-never-in", axis = name)),
                Some([f64::NEG_INFINITY, _]) => out.note(msg!("ray-always-in", axis = name)),
                Some(ends) => {
                    let [first, last] = ends.map(|end| ink.mark(&Number::new(end).alone()));
                    out.math(small(&format!(
                        r"{}\!:\quad {first} \le {l} \le {last}",
                        ink.mark(name)
                    )));
                }
            }
        }
        let [enter, leave] = self.common(3);
        if reached > 3 && leave > f64::NEG_INFINITY {
            out.note(msg!("ray-all-at-once"));
            let left = format!(r"\mathrm{{enter}} {}", Number::beside(enter, &[leave]).equals());
            let right = Number::beside(leave, &[enter]);
            let right = format!(
                r"{} {} \mathrm{{leave}}",
                right.tex,
                crate::figure::number::relation(&[&right])
            );
            out.compare(
                &small(&left),
                Comparison::AtMost,
                &small(&right),
                "ask-overlap",
                Some(enter <= leave),
            );
        }
    }

    pub fn values(&self, reached: usize) -> Vec<(&'static str, Number)> {
        let after = |count: usize| {
            (AXES[count - 1].0, Number::row_of(&self.common(count).map(Number::new)))
        };
        let mut values: Vec<(&str, Number)> = (1..=reached.min(3)).map(after).collect();
        if reached > 3 {
            values.push(("empty", Number::flag(self.answer().0.is_none())));
            values.extend(self.answer().0.map(|l| ("l", Number::new(l))));
        }
        values
    }

    /// Each span is a bar beside the ray. The slab that is being stepped to has its two planes
    /// drawn.
    pub fn sketch(&self, sketch: &mut Sketch, (p0, v): (DVec3, DVec3), reached: usize) {
        sketch.occluders.clear();
        box_corners(sketch, &self.bounds);
        let aside = v.cross(sketch.lens.back).normalize_or(sketch.lens.up);
        let aside = 11.0 * sketch.lens.unit() * aside * -aside.dot(sketch.lens.up).signum();
        for (axis, (name, ink)) in AXES.into_iter().enumerate().take(reached) {
            let span = self.spans[axis].filter(|span| span[0].is_finite());
            let pen = Pen::bold(ink);
            let ends = span.map(|span| span.map(|l| p0 + l * v));
            if let Some(ends) = ends {
                let [a, b] = ends.map(|end| end + (axis + 1) as f64 * aside);
                sketch.line(a, b, pen);
                sketch.label_line(a, b, aside, pen, name.to_owned(), None);
                for (end, bar) in ends.into_iter().zip([a, b]) {
                    sketch.line(end, bar, Pen::hair(ink));
                    sketch.mark(end, Glyph::Dot, Pen::thin(ink));
                }
            }
            if axis + 1 == reached {
                let room = Aabb::around(ends.into_iter().flatten().chain(self.bounds.corners()));
                self.planes(sketch, axis, room.grown(0.15 * self.bounds.size().max_element()), ink);
            }
        }
    }

    fn planes(&self, sketch: &mut Sketch, axis: usize, room: Aabb, ink: Ink) {
        let [u, w] = [1, 2].map(|next| room.size() * DVec3::AXES[(axis + next) % 3]);
        for side in [self.bounds.min, self.bounds.max] {
            let mut corner = room.min;
            corner[axis] = side[axis];
            let corners = [corner, corner + u, corner + u + w, corner + w];
            sketch.polyline(corners.into_iter().chain([corner]), Pen::hair(ink));
            sketch.fills.push((corners.to_vec(), Pen::hair(ink).faded(0.1)));
        }
    }
}
