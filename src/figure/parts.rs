//! Rows and marks that several methods share.

use super::number::Number;
use super::pen::{Glyph, Pen};
use super::reasoning::{Reasoning, is, small, symbols};
use super::sketch::Sketch;
use super::symbol::Symbol;
use super::trace::Trace;

impl Reasoning {
    pub fn the_move(&mut self, trace: &Trace) {
        self.worked(symbols("@p1 = @p0 + @v"), trace.vector("p1").map(|p1| is(Symbol::P1, &Number::vector(p1))));
    }

    /// `formula ≤ r`, with the numbers once the entry `name` is known.
    pub fn within_radius(&mut self, trace: &Trace, formula: &str, name: &str, holds: Option<bool>) {
        let mut tex = symbols(&format!(r"{formula} \le @r"));
        if holds.is_some()
            && let Some((x, shown)) = trace.number(name).zip(trace.shown(name))
        {
            let r = Number::beside(trace.r.unwrap_or(0.0), &[x]);
            let left = if name.starts_with("dist") { Symbol::Distance.mark(&shown.alone()) } else { shown.alone() };
            tex += &small(&format!(r":\quad {left} \le {}", Symbol::R.mark(&r.alone())));
        }
        self.condition(tex, holds);
    }
}

impl Sketch {
    /// The point of the path at the recorded l.
    pub fn crossing(&mut self, trace: &Trace) {
        let Some((l, shown)) = trace.number("l").zip(trace.shown("l")) else { return };
        let (at, pen) = (trace.p0 + l * trace.v, Pen::of(Symbol::L));
        self.mark(at, Glyph::Ring(7.0), pen);
        if self.is_detailed || !(0.0..=1.0).contains(&l) {
            let away = trace.v.cross(self.lens.back);
            self.label(at, away * -away.dot(self.lens.up).signum(), pen, format!("l {}", shown.equals()), None);
        }
    }
}
