//! The sign test as a formula and a sketch.

use crate::figure::number::relation;
use crate::figure::{Ink, Number, Reasoning, Sketch, Symbol, Trace, is, small, symbols};
use crate::geometry::Plane;
use crate::keyword::Keyword;

pub fn formula(trace: &Trace, out: &mut Reasoning) -> &'static str {
    if let Some(Plane { n, d }) = trace.flat().map(|flat| flat.plane) {
        out.math(format!("{} {}", Symbol::Plane.tex(), is(Symbol::Plane, &Number::tuple(&[n.x, n.y, n.z, d]))));
        out.the_move(trace);
        signed_distance(trace, out, Symbol::Before, "p0", d);
        signed_distance(trace, out, Symbol::After, "p1", d);
        product_and_fraction(trace, out);
    }
    if trace.answer.is_some() {
        "why-signs-differ"
    } else if trace.number("product") == Some(0.0) {
        "why-product-zero"
    } else {
        "why-same-side"
    }
}

/// `before` or `after`, as `n·p + d`.
fn signed_distance(trace: &Trace, out: &mut Reasoning, symbol: Symbol, point: &str, d: f64) {
    let ink = trace.ink(symbol);
    let numbers = trace.number(&format!("n·{point}")).zip(trace.shown(symbol.name())).map(|(along, sum)| {
        let (along, size, sign) = (Number::new(along), Number::new(d.abs()), if d < 0.0 { '-' } else { '+' });
        let (first, second) = (relation(&[&along, &size]), relation(&[&along, &size, &sum]));
        small(&format!("{first} {} {sign} {} {second} {}", along.tex, size.tex, symbol.mark_in(ink, &sum.tex)))
    });
    out.worked(format!("{} = {}", symbol.tex_in(ink), symbols(&format!(r"@plane \cdot @{point}"))), numbers);
}

fn product_and_fraction(trace: &Trace, out: &mut Reasoning) {
    let fraction_unused = Ink::Faint.mark(r"l = \frac{\mathrm{before}}{\mathrm{before} - \mathrm{after}}");
    let (Some(x), Some(y), Some(product)) = (trace.shown("before"), trace.shown("after"), trace.shown("product"))
    else {
        out.condition(symbols(r"@before \times @after < 0"), None);
        return out.math(fraction_unused);
    };
    let mark = |symbol: Symbol, tex: &str| symbol.mark_in(trace.ink(symbol), &small(tex));
    let (before, after) = (mark(Symbol::Before, &x.operand()), mark(Symbol::After, &y.operand()));
    let equals = relation(&[&x, &y, &product]);
    out.condition(
        format!(r"{before} \times {after} {equals} {} < 0", small(&product.tex)),
        trace.check("signs-differ"),
    );
    let Some(l) = trace.shown("l") else { return out.math(fraction_unused) };
    let (top, first, second) = (mark(Symbol::Before, &x.tex), relation(&[&x, &y]), relation(&[&x, &y, &l]));
    out.math(format!(
        r"{} {first} \frac{{{top}}}{{{top} - {after}}} {second} {}",
        Symbol::L.tex(),
        Symbol::L.mark(&l.tex)
    ));
}

pub fn sketch(trace: &Trace, sketch: &mut Sketch) {
    sketch.crossing(trace);
}
