//! A point on a line, `P + L·v`, and a point on a plane, `P + s·u + t·w`, which several topics
//! share.

use super::rows::equals_result;
use crate::explain::Explanation;
use crate::explain::labels::label_point;
use crate::explain::shadows::drop_to_ground;
use crate::figure::number::relation;
use crate::figure::{ColorRole, Digits, Glyph, Number, Pen, Reasoning, Sketch, Symbol, symbols};
use crate::geometry::{DVec3, Flat};

/// The point `P + L·v` of a sphere's line, where L is `along`.
pub fn line_point(explanation: &Explanation, sphere: usize, along: f64) -> DVec3 {
    let sphere = &explanation.setup.spheres[sphere];
    sphere.position + along * sphere.velocity
}

/// Whether a lesson holds back the forms of an equation that come after this one, counting from 1.
pub fn is_last_form_shown(explanation: &Explanation, form: u32) -> bool {
    explanation.view_state.view.stage.is_some_and(|stage| stage <= form)
}

pub fn write_line_point(out: &mut Reasoning, explanation: &Explanation, sphere: usize, along: f64) {
    let start = &explanation.setup.spheres[sphere];
    let term = Term { factor: (Symbol::L, along), vector: (Symbol::V, start.velocity) };
    let point = line_point(explanation, sphere, along);
    out.math(format!(r"{} + {}\,{}", Symbol::P0.mark("P"), Symbol::L.mark("L"), Symbol::V.tex()));
    out.math(sum_in_columns(explanation, (Symbol::P0, start.position), &[term], point));
}

pub fn write_plane_point(out: &mut Reasoning, explanation: &Explanation, flat: &Flat) {
    let [s, t] = explanation.view_state.view.point;
    let terms = [
        Term { factor: (Symbol::S, s), vector: (Symbol::U, flat.u) },
        Term { factor: (Symbol::T, t), vector: (Symbol::W, flat.w) },
    ];
    out.math(symbols(r"X = @P + @s\,@u + @t\,@w"));
    out.math(sum_in_columns(
        explanation,
        (Symbol::Origin, flat.origin),
        &terms,
        flat.point_at(s, t),
    ));
}

/// A number times a vector, each with the symbol that gives it its color.
#[derive(Clone, Copy)]
struct Term {
    factor: (Symbol, f64),
    vector: (Symbol, DVec3),
}

/// `base + terms = result` in column vectors, with the result left out during a prediction.
fn sum_in_columns(
    explanation: &Explanation,
    (base_symbol, base): (Symbol, DVec3),
    terms: &[Term],
    result: DVec3,
) -> String {
    let parts = Number::parts(result);
    let total = Number::column_of(&parts);
    let answer =
        ColorRole::Hit.mark(if explanation.view_state.hides_result { r"\;?" } else { &total.tex });
    // The terms are printed with enough digits that a reader who adds them up gets the result.
    let as_a_reader_would = |digits: Digits| {
        let mut sum = digits.read_vector(base);
        for &Term { factor: (_, k), vector: (_, v) } in terms {
            sum += digits.read(k) * digits.read_vector(v);
        }
        sum
    };
    let Some(digits) = Digits::to_give_all(&parts, as_a_reader_would) else {
        return format!(r"\small {} {answer}", relation(&[&total]));
    };
    let base = digits.column(base);
    let mut tex = format!(r"\small {}", base_symbol.mark(&base.tex));
    let mut numbers = vec![base, total];
    for &Term { factor: (k_symbol, k), vector: (v_symbol, v) } in terms {
        let k = digits.number(k);
        let v = digits.column(v);
        tex += &format!(r"+ {}{}", k_symbol.mark(&k.operand()), v_symbol.mark(&v.tex));
        numbers.extend([k, v]);
    }
    format!("{tex} {} {answer}", relation(&numbers.iter().collect::<Vec<_>>()))
}

/// Marks the point that the formulas work out, with its coordinates left out during a prediction.
pub fn mark_result(
    sketch: &mut Sketch,
    explanation: &Explanation,
    name: &str,
    at: DVec3,
    away: DVec3,
) {
    let tex = format!("{name} {}", equals_result(explanation, &Number::vector(at)));
    if !explanation.view_state.hides_result {
        drop_to_ground(sketch, explanation, at, ColorRole::Hit);
    }
    sketch.mark(at, Glyph::Dot, Pen::bold(ColorRole::Hit));
    sketch.mark(at, Glyph::Ring(8.0), Pen::thin(ColorRole::Hit));
    sketch.label(at, away, Pen::bold(ColorRole::Hit), tex, None);
}

/// Marks P, where the sphere's flight starts.
pub fn mark_start(sketch: &mut Sketch, explanation: &Explanation, sphere: usize) {
    let sphere = &explanation.setup.spheres[sphere];
    drop_to_ground(sketch, explanation, sphere.position, ColorRole::Sphere);
    label_point(sketch, Symbol::P0, "P", sphere.position, -sphere.velocity);
}

/// Draws the point X of the plane, and the path to it from P: s times u, and then t times w.
pub fn draw_plane_point(sketch: &mut Sketch, explanation: &Explanation) {
    let Some(flat) = explanation.flat() else { return };
    let [s, t] = explanation.view_state.view.point;
    let corner = flat.point_at(s, 0.0);
    let end = flat.point_at(s, t);
    mark_result(sketch, explanation, "X", end, flat.u + flat.w);

    let mut draw_term =
        |symbol: Symbol, k: f64, edge: &str, [from, to]: [DVec3; 2], away: DVec3| {
            let pen = Pen::thin(symbol.color_role()).standing_for(symbol);
            let tex = format!(r"{}\,{edge}", Number::new(k).alone());
            sketch.arrow(from, to, pen);
            sketch.label_line(from.lerp(to, 0.3), to, away, pen, tex, None);
        };
    draw_term(Symbol::S, s, "u", [flat.origin, corner], -t.signum() * flat.w);
    draw_term(Symbol::T, t, "w", [corner, end], s.signum() * flat.u);
}

/// Adds the plane's movable point to the points that the camera takes in.
pub fn frame_plane_point(explanation: &Explanation, points: &mut Vec<DVec3>) {
    let [s, t] = explanation.view_state.view.point;
    if explanation.setup.walls.len() == 1 {
        points.extend(explanation.flat().map(|flat| flat.point_at(s, t)));
    }
}
