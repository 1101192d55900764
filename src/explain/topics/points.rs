//! A point on a line, `P + L·v`, and a point on a plane, `P + s·u + t·w`, which several topics
//! share.

use crate::explain::Explanation;
use crate::figure::number::relation;
use crate::figure::{Digits, Glyph, Ink, Number, Pen, Reasoning, Sketch, Symbol, symbols};
use crate::geometry::{DVec3, Flat};

/// `start + L·v`.
pub fn along_the_line(explanation: &Explanation, sphere: usize, along: f64) -> DVec3 {
    explanation.setup.spheres[sphere].position + along * explanation.setup.spheres[sphere].velocity
}

/// `base + k₁·a + k₂·b… = result` in columns, with the result left out during a prediction.
fn combination(
    explanation: &Explanation,
    base: (Symbol, DVec3),
    terms: &[(Symbol, f64, Symbol, DVec3)],
    result: DVec3,
) -> String {
    let parts = Number::parts(result);
    let work = |shown: Digits| {
        let mut sum = shown.read_vector(base.1);
        for &(_, k, _, v) in terms {
            sum += shown.read(k) * shown.read_vector(v);
        }
        sum
    };
    let total = Number::column_of(&parts);
    let answer =
        Ink::Hit.mark(if explanation.view_state.hides_result { r"\;?" } else { &total.tex });
    let Some(digits) = Digits::to_give_all(&parts, work) else {
        return format!(r"\small {} {answer}", relation(&[&total]));
    };
    let mut numbers = vec![digits.column(base.1), total];
    let mut tex = format!(r"\small {}", base.0.mark(&numbers[0].tex));
    for &(scalar, k, vector, v) in terms {
        let k = digits.number(k);
        let v = digits.column(v);
        tex += &format!(r"+ {}{}", scalar.mark(&k.operand()), vector.mark(&v.tex));
        numbers.extend([k, v]);
    }
    format!("{tex} {} {answer}", relation(&numbers.iter().collect::<Vec<_>>()))
}

/// A lesson can hold back the later forms until it has taught them.
pub fn ends_at(explanation: &Explanation, form: u32) -> bool {
    explanation.view_state.view.stage.is_some_and(|stage| stage <= form)
}

pub fn point_on_line(out: &mut Reasoning, explanation: &Explanation, sphere: usize, along: f64) {
    let spec = &explanation.setup.spheres[sphere];
    out.math(format!(r"{} + {}\,{}", Symbol::P0.mark("P"), Symbol::L.mark("L"), Symbol::V.tex()));
    let term = (Symbol::L, along, Symbol::V, spec.velocity);
    out.math(combination(
        explanation,
        (Symbol::P0, spec.position),
        &[term],
        along_the_line(explanation, sphere, along),
    ));
}

pub fn point_on_plane(out: &mut Reasoning, explanation: &Explanation, flat: &Flat) {
    let [s, t] = explanation.view_state.view.point;
    out.math(symbols(r"X = @P + @s\,@u + @t\,@w"));
    let terms = [(Symbol::S, s, Symbol::U, flat.u), (Symbol::T, t, Symbol::W, flat.w)];
    out.math(combination(explanation, (Symbol::Origin, flat.origin), &terms, flat.point_at(s, t)));
}

pub fn mark_point(
    sketch: &mut Sketch,
    explanation: &Explanation,
    name: &str,
    at: DVec3,
    away: DVec3,
) {
    let tex = format!(
        "{name} {}",
        if explanation.view_state.hides_result {
            r"=\;?".into()
        } else {
            Number::vector(at).equals()
        }
    );
    sketch.mark(at, Glyph::Dot, Pen::bold(Ink::Hit));
    sketch.mark(at, Glyph::Ring(8.0), Pen::thin(Ink::Hit));
    sketch.label(at, away, Pen::bold(Ink::Hit), tex, None);
}

pub fn mark_start(sketch: &mut Sketch, explanation: &Explanation, sphere: usize) {
    let spec = &explanation.setup.spheres[sphere];
    sketch.mark(spec.position, Glyph::Dot, Pen::of(Symbol::P0));
    sketch.label(
        spec.position,
        -spec.velocity,
        Pen::of(Symbol::P0),
        format!("P {}", Number::vector(spec.position).equals()),
        None,
    );
}

/// From P, s times along u and then t times along w.
pub fn walk_the_plane(sketch: &mut Sketch, explanation: &Explanation) {
    let Some(flat) = explanation.flat() else { return };
    let [s, t] = explanation.view_state.view.point;
    let corner = flat.point_at(s, 0.0);
    let end = flat.point_at(s, t);
    mark_point(sketch, explanation, "X", end, flat.u + flat.w);
    let legs = [
        (Symbol::S, s, "u", flat.origin, corner, -t.signum() * flat.w),
        (Symbol::T, t, "w", corner, end, s.signum() * flat.u),
    ];
    for (symbol, k, edge, from, to, away) in legs {
        let pen = Pen::thin(symbol.ink()).standing_for(symbol);
        sketch.arrow(from, to, pen);
        sketch.label_line(
            from.lerp(to, 0.3),
            to,
            away,
            pen,
            format!(r"{}\,{edge}", Number::new(k).alone()),
            None,
        );
    }
}

/// The walking point stays in view.
pub fn fit_the_point(explanation: &Explanation, points: &mut Vec<DVec3>) {
    let [s, t] = explanation.view_state.view.point;
    if explanation.setup.walls.len() == 1 {
        points.extend(explanation.flat().map(|flat| flat.point_at(s, t)));
    }
}
