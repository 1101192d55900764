//! The three equations as a formula and a sketch.

use crate::figure::number::relation;
use crate::figure::{Ink, Number, Pen, Reasoning, Sketch, Symbol, Trace, is, small, symbols};
use crate::geometry::{Extent, Flat};
use crate::keyword::Keyword;

pub const EQUATION: &str = r"@P + @s\,@u + @t\,@w = @p0 + @l\,@v";

pub fn formula(trace: &Trace, out: &mut Reasoning) -> &'static str {
    out.math(symbols(EQUATION));
    let Some(flat) = trace.flat() else { return "why-parallel" };
    if trace.reached > 0 {
        in_columns(trace, flat, out);
    }
    let Some(ranges) = solution(trace, flat, out) else { return "why-parallel" };
    for Range { low, unknown, high, holds, .. } in ranges {
        out.condition(format!("{low} < {unknown} < {high}"), holds);
    }
    if flat.extent == Extent::Triangle {
        let total = trace.shown("s+t").map(|sum| small(&sum.equals()));
        out.condition(format!("{} {} < 1", symbols("@s + @t"), total.unwrap_or_default()), trace.check("sum-inside"));
    }
    match trace.number("l").unwrap_or(0.0) {
        _ if trace.answer.is_some() => "why-all-inside",
        _ if trace.check("l-inside") == Some(true) => "why-outside-range",
        0.0 | 1.0 => "why-l-on-bound",
        1.0.. => "why-not-yet",
        _ => "why-plane-behind",
    }
}

fn in_columns(trace: &Trace, flat: &Flat, out: &mut Reasoning) {
    let given = [
        (Symbol::Origin, flat.origin),
        (Symbol::U, flat.u),
        (Symbol::W, flat.w),
        (Symbol::P0, trace.p0),
        (Symbol::V, trace.v),
    ];
    let columns = given.map(|(_, v)| Number::column(v));
    let equals = relation(&columns.each_ref());
    let [origin, u, w, p0, v] = std::array::from_fn(|i| given[i].0.mark(&columns[i].tex));
    let [s, t, l] = [Symbol::S, Symbol::T, Symbol::L].map(Symbol::tex);
    out.math(format!(r"\footnotesize {origin}\!+{s}{u}\!+{t}{w}\!{equals}\!{p0}\!+{l}{v}"));
}

/// One unknown between its bounds, as TeX. The unknown is its letter until the range has been tested.
pub struct Range {
    pub symbol: Symbol,
    pub low: String,
    pub unknown: String,
    pub high: String,
    pub holds: Option<bool>,
}

/// Writes l, s and t as far as they are known, and returns their ranges. There are none if v is parallel to the wall.
pub fn solution(trace: &Trace, flat: &Flat, out: &mut Reasoning) -> Option<[Range; 3]> {
    if trace.check("parallel") == Some(true) {
        out.condition(symbols(r"(@u \times @w) \cdot @v \neq 0:\quad 0 \neq 0"), Some(false));
        return None;
    }
    let (s_range, t_range) = flat.extent.ranges();
    let unknowns = [(Symbol::L, [0.0, 1.0]), (Symbol::S, s_range), (Symbol::T, t_range)];
    let mut solved = Vec::new();
    for (symbol, _) in unknowns {
        solved.extend(trace.shown(symbol.name()).map(|x| format!("{} {}", symbol.tex(), is(symbol, &x))));
    }
    if !solved.is_empty() {
        out.math(solved.join(r",\quad "));
    }
    Some(unknowns.map(|(symbol, range)| {
        let holds = trace.check(&format!("{}-inside", symbol.name()));
        let [low, high] = range.map(|bound| Number::beside(bound, trace.number(symbol.name()).as_slice()).alone());
        let unknown = holds.and(trace.shown(symbol.name())).map_or(symbol.tex(), |x| symbol.mark(&small(&x.alone())));
        Range { symbol, low, unknown, high, holds }
    }))
}

/// The point that the three equations find, reached along the line and along the two edges.
pub fn sketch(trace: &Trace, sketch: &mut Sketch) {
    let Some((l, flat)) = trace.number("l").zip(trace.flat()) else { return };
    if !sketch.has_path && !(0.0..=1.0).contains(&l) {
        sketch.line(if l > 1.0 { trace.p1 } else { trace.p0 }, trace.p0 + l * trace.v, Pen::hair(Ink::Hit).dotted());
    }
    sketch.crossing(trace);
    let mut corner = flat.origin;
    for (symbol, edge, away) in [(Symbol::S, flat.u, -flat.w), (Symbol::T, flat.w, flat.u)] {
        let Some((k, shown)) = trace.number(symbol.name()).zip(trace.shown(symbol.name())) else { return };
        let (pen, tip) = (Pen::thin(symbol.ink()).standing_for(symbol), corner + k * edge);
        sketch.arrow(corner, tip, pen);
        sketch.label_line(corner, tip, away, pen, format!("{} {}", symbol.name(), shown.equals()), None);
        corner = tip;
    }
}
