//! A ray against an axis-aligned box: the slab test, as [`ray::against_box`] recorded it.

use crate::collision::{Record, ray};
use crate::explain::topics::target::label_box_corners;
use crate::figure::number::relation;
use crate::figure::{ColorRole, Comparison, Glyph, Number, Pen, Reasoning, Sketch, Symbol, small};
use crate::geometry::{Aabb, DVec3};
use crate::text::msg;

/// One stage for each of the three slabs, and one for the result.
pub const STAGES: usize = 4;

const AXES: [(&str, ColorRole); 3] =
    [("x", ColorRole::Positive), ("y", ColorRole::Negative), ("z", ColorRole::U)];

pub struct BoxCast {
    bounds: Aabb,
    record: Record,
    /// The first l in the box.
    pub hit: Option<f64>,
}

impl BoxCast {
    pub fn new(p0: DVec3, v: DVec3, bounds: Aabb) -> Self {
        let mut record = Record::on();
        let hit = ray::against_box(p0, v, &bounds, &mut record);
        Self { bounds, record, hit }
    }

    /// The two numbers with these names that were recorded for one axis.
    fn recorded(&self, names: [&str; 2], axis: usize) -> [f64; 2] {
        names.map(|name| self.record.numbers(name).nth(axis).unwrap_or_default())
    }

    /// The span of l in one slab. `None` for a ray that runs beside the slab, and is never in it.
    fn slab_span(&self, axis: usize) -> Option<[f64; 2]> {
        let meets_slab = self.record.checks("meets-slab").nth(axis)?;
        meets_slab.then(|| self.recorded(["slab-enter", "slab-leave"], axis))
    }

    /// The span of l that is in this axis's slab and in all those before.
    fn span_after(&self, axis: usize) -> [f64; 2] {
        self.recorded(["enter", "leave"], axis)
    }

    /// Where the ray enters and leaves the box, if it does both.
    pub fn span(&self) -> Option<[f64; 2]> {
        let [enter, leave] = self.span_after(2);
        (self.hit.is_some() && leave.is_finite()).then_some([enter, leave])
    }

    /// The catalog key of the reason for the hit or the miss.
    pub fn reason(&self) -> &'static str {
        match self.hit {
            None => "why-ray-no-span",
            Some(0.0) => "why-ray-inside",
            Some(_) => "why-ray-span",
        }
    }

    /// The formulas of the first `reached` stages.
    pub fn formula(&self, out: &mut Reasoning, reached: usize) {
        let l = Symbol::L.tex();
        let p0 = Symbol::P0.tex();
        out.note(msg!("ray-slab"));
        out.math(format!(r"(\mathrm{{lo}} - {p0}) / v,\quad (\mathrm{{hi}} - {p0}) / v"));
        for (axis, (name, color_role)) in AXES.into_iter().enumerate().take(reached) {
            match self.slab_span(axis) {
                None => out.note(msg!("ray-never-in", axis = name)),
                Some([f64::NEG_INFINITY, _]) => out.note(msg!("ray-always-in", axis = name)),
                Some(ends) => {
                    let [first, last] = ends.map(|end| color_role.mark(&Number::new(end).alone()));
                    let name = color_role.mark(name);
                    out.math(small(&format!(r"{name}\!:\quad {first} \le {l} \le {last}")));
                }
            }
        }
        let [enter, leave] = self.span_after(2);
        if reached == STAGES && leave > f64::NEG_INFINITY {
            let shown_enter = Number::beside(enter, &[leave]);
            let shown_leave = Number::beside(leave, &[enter]);
            let equals = relation(&[&shown_leave]);
            let left = small(&format!(r"\mathrm{{enter}} {}", shown_enter.equals()));
            let right = small(&format!(r"{} {equals} \mathrm{{leave}}", shown_leave.tex));
            out.note(msg!("ray-all-at-once"));
            out.compare(&left, Comparison::AtMost, &right, "ask-overlap", Some(self.hit.is_some()));
        }
    }

    /// The value of each tagged line of the listing, in the first `reached` stages.
    pub fn listing_values(&self, reached: usize) -> Vec<(&'static str, Number)> {
        let mut values = Vec::new();
        for (axis, (name, _)) in AXES.into_iter().enumerate().take(reached) {
            values.push((name, Number::row_of(&self.span_after(axis).map(Number::new))));
        }
        if reached == STAGES {
            values.push(("empty", Number::flag(self.hit.is_none())));
            values.extend(self.hit.map(|l| ("l", Number::new(l))));
        }
        values
    }

    /// Draws each slab's span as a bar beside the ray, and the two planes of the latest slab.
    pub fn sketch(&self, sketch: &mut Sketch, p0: DVec3, v: DVec3, reached: usize) {
        sketch.occluders.clear();
        label_box_corners(sketch, &self.bounds);
        let aside = v.cross(sketch.projector.back).normalize_or(sketch.projector.up);
        let aside =
            11.0 * sketch.projector.unit() * aside * -aside.dot(sketch.projector.up).signum();
        for (axis, (name, color_role)) in AXES.into_iter().enumerate().take(reached) {
            let span = self.slab_span(axis).filter(|span| span[0].is_finite());
            let ends = span.map(|span| span.map(|l| p0 + l * v));
            if let Some(ends) = ends {
                let pen = Pen::bold(color_role);
                let [a, b] = ends.map(|end| end + (axis + 1) as f64 * aside);
                sketch.line(a, b, pen);
                sketch.label_line(a, b, aside, pen, name.to_owned(), None);
                for (end, bar) in ends.into_iter().zip([a, b]) {
                    sketch.line(end, bar, Pen::hair(color_role));
                    sketch.mark(end, Glyph::Dot, Pen::thin(color_role));
                }
            }
            if axis + 1 == reached {
                let room = Aabb::around(ends.into_iter().flatten().chain(self.bounds.corners()));
                let room = room.grown(0.15 * self.bounds.size().max_element());
                self.draw_slab_planes(sketch, axis, room, color_role);
            }
        }
    }

    /// Draws as much of a slab's two planes as is within `room`.
    fn draw_slab_planes(
        &self,
        sketch: &mut Sketch,
        axis: usize,
        room: Aabb,
        color_role: ColorRole,
    ) {
        let [u, w] = [1, 2].map(|next| room.size() * DVec3::AXES[(axis + next) % 3]);
        for side in [self.bounds.min, self.bounds.max] {
            let mut corner = room.min;
            corner[axis] = side[axis];
            let corners = [corner, corner + u, corner + u + w, corner + w];
            sketch.polyline(corners.into_iter().chain([corner]), Pen::hair(color_role));
            sketch.fills.push((corners.to_vec(), Pen::hair(color_role).faded(0.1)));
        }
    }
}
