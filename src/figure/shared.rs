//! The formula rows and sketch marks that several methods share.

use super::number::{Number, relation};
use super::pen::{Glyph, Pen};
use super::reasoning::{Comparison, Reasoning, is, small, symbols};
use super::sketch::Sketch;
use super::symbol::Symbol;
use super::trace::Trace;

impl Reasoning {
    /// The row `p1 = p0 + v`.
    pub fn the_move(&mut self, trace: &Trace) {
        self.worked(
            symbols("@p1 = @p0 + @v"),
            trace.vector("p1").map(|p1| is(Symbol::P1, &Number::vector(p1))),
        );
    }

    /// `formula ≤ r`, with the numbers once the entry `name` is known.
    pub fn within_radius(&mut self, trace: &Trace, formula: &str, name: &str, holds: Option<bool>) {
        let mut left = symbols(formula);
        let mut right = Symbol::R.tex();
        if holds.is_some()
            && let Some((x, shown)) = trace.number(name).zip(trace.shown(name))
        {
            let r = Number::beside(trace.r.unwrap_or(0.0), &[x]);
            let value = if name.starts_with("dist") {
                is(Symbol::Distance, &shown)
            } else {
                shown.equals()
            };
            left += &small(&value);
            right = small(&format!("{} {} {right}", Symbol::R.mark(&r.tex), relation(&[&r])));
        }
        self.compare(&left, Comparison::AtMost, &right, "ask-within-r", holds);
    }

    /// An unknown between two bounds, with its value once that is tested. If it is outside, only
    /// the bound that it breaks is shown.
    pub fn range(
        &mut self,
        unknown: &Bounded,
        below: Comparison,
        question: &'static str,
        holds: Option<bool>,
    ) {
        let Bounded { name, symbol, value, bounds } = *unknown;
        let [low, high] =
            bounds.map(|bound| small(&Number::beside(bound, value.as_slice()).alone()));
        let mut middle = symbol.mark(name);
        let sign = below.tex(holds);
        if let (Some(x), Some(_)) = (value, holds) {
            middle += &small(&is(symbol, &Number::beside(x, &bounds)));
        }
        let tex = match holds {
            Some(false) if value.is_some_and(|x| x <= bounds[0]) => {
                format!("{low} {sign} {middle}")
            }
            Some(false) => format!("{middle} {sign} {high}"),
            _ => format!("{low} {sign} {middle} {sign} {high}"),
        };
        self.answer(tex, question, holds);
    }
}

/// An unknown that a test wants between two bounds, such as 0 < l < 1.
#[derive(Clone, Copy)]
pub struct Bounded {
    pub name: &'static str,
    /// The symbol whose color the unknown has.
    pub symbol: Symbol,
    pub value: Option<f64>,
    pub bounds: [f64; 2],
}

impl Sketch {
    /// Marks the point of the path at the recorded l.
    pub fn crossing(&mut self, trace: &Trace) {
        if let Some(l) = trace.number("l") {
            self.point_of_the_path(trace, l);
        }
    }

    /// Marks the point `p0 + l·v`.
    pub fn point_of_the_path(&mut self, trace: &Trace, l: f64) {
        let shown = Number::beside(l, &[0.0, 1.0]);
        let at = trace.p0 + l * trace.v;
        let pen = Pen::of(Symbol::L);
        self.mark(at, Glyph::Ring(7.0), pen);
        if self.is_detailed || self.is_named(Symbol::L) || !(0.0..=1.0).contains(&l) {
            let across = trace.v.cross(self.projector.back);
            let below = across * -across.dot(self.projector.up).signum();
            self.label(at, below, pen, format!("l {}", shown.equals()), None);
        }
    }
}
