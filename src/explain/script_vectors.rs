//! The vectors of a learner's code in the 3D view: a point as a dot, and a direction as an arrow
//! from its foot.

use super::explanation::Explanation;
use super::stepped_script::{SteppedScript, coordinates, equation};
use crate::figure::number::round_step;
use crate::figure::{Glyph, Ink, Number, Pen, Sketch, Symbol, Weight};
use crate::geometry::DVec3;
use crate::marking::hunt::Failure;
use crate::script::{Reply, ScriptValue, Vector, tokens};
use crate::text::msg;

/// An arrow that would be shorter than this on screen is drawn longer, and its label says so.
const SHORTEST_ARROW: f64 = 22.0;
/// Far enough on screen to clear the labels of the hit.
const NORMAL_ASIDE: f64 = 110.0;

/// One vector to draw.
struct Figure<'a> {
    name: Option<&'a str>,
    vector: Vector,
    pen: Pen,
    /// The current line is about it, or it is being pointed at.
    is_the_point: bool,
}

pub fn draw(sketch: &mut Sketch, explanation: &Explanation) {
    let (Some(stepping), Some(pair_test)) =
        (SteppedScript::of(explanation), &explanation.pair_test)
    else {
        return;
    };
    let Some(current) = stepping.state.current else { return };
    let is_stepping = explanation.view_state.view.stage.is_some();
    let line = explanation
        .simulation
        .stepped_code()
        .text
        .lines()
        .nth(current.line - 1)
        .filter(|_| is_stepping);
    let words = tokens::all(line.unwrap_or(""));
    let mut figures = Vec::new();
    for binding in stepping.state.variables.iter().rev() {
        if let (ScriptValue::Vector(vector), Some((symbol, ink))) =
            (&binding.value, stepping.look_of(&binding.name))
        {
            let is_the_point =
                sketch.is_named(symbol) || words.iter().any(|word| word.text == &*binding.name);
            let pen = if is_the_point || !is_stepping {
                Pen::bold(ink)
            } else {
                Pen::thin(ink).faded(0.7)
            };
            figures.push(Figure {
                name: Some(&binding.name),
                vector: *vector,
                pen: pen.standing_for(symbol),
                is_the_point,
            });
        }
    }
    // What the statement worked out on the way, unless a variable has it.
    for (text, vector) in current.intermediates.iter().rev().filter(|_| is_stepping) {
        if figures.iter().all(|figure| figure.vector != *vector) {
            figures.push(Figure {
                name: text.as_deref(),
                vector: *vector,
                pen: Pen::thin(Ink::Hit),
                is_the_point: false,
            });
        }
    }
    figures.retain(|figure| {
        figure.vector.xyz.is_finite() && (figure.vector.is_point() || figure.vector.is_direction())
    });
    // The two answers are then the point, and the working is there for whoever steps through it.
    let failure = stepping.failure(pair_test);
    if failure.is_some() && !is_stepping && explanation.setup.scene.ticks == 1 {
        let parameters = stepping.run.steps[0].bindings();
        figures.retain(|figure| {
            figure.is_the_point || parameters.iter().any(|each| Some(&*each.name) == figure.name)
        });
    }
    figures.sort_by_key(|figure| !figure.is_the_point);
    make_way(sketch, &figures, pair_test.trace.v);
    let others = std::mem::take(&mut sketch.labels);
    if let Some(failure) = failure {
        both_answers(sketch, &failure);
    }
    for figure in &figures {
        draw_one(sketch, figure, pair_test.trace.p0, pair_test.trace.v);
    }
    sketch.labels.extend(others);
}

/// The names in the picture are the code's, so the usual ones must not stand beside them and mean
/// something else.
fn make_way(sketch: &mut Sketch, figures: &[Figure], v: DVec3) {
    let has = |name: &str| figures.iter().any(|figure| figure.name == Some(name));
    sketch.labels.retain(|label| !matches!(label.symbol, Some(Symbol::P0 | Symbol::P1)));
    for label in sketch.labels.iter_mut().filter(|label| label.symbol == Some(Symbol::After)) {
        label.words = None;
    }
    for (symbol, name) in
        [(Symbol::N, "n"), (Symbol::Origin, "P"), (Symbol::U, "u"), (Symbol::W, "w")]
    {
        if has(name) {
            sketch.erase(symbol);
            sketch.normal.take_if(|_| symbol == Symbol::N);
        }
    }
    if has("v") || figures.iter().any(|figure| figure.vector.xyz == v) {
        sketch.erase(Symbol::V);
    }
}

fn draw_one(sketch: &mut Sketch, figure: &Figure, p0: DVec3, v: DVec3) {
    let Figure { name, vector, pen, is_the_point } = *figure;
    let name = name.unwrap_or("");
    let text =
        if is_the_point { equation(name, &coordinates(vector.xyz)) } else { name.to_owned() };
    let words = msg!("as-is", text = &text);
    if vector.is_point() {
        let at = vector.xyz;
        sketch.mark(at, Glyph::Dot, Pen { weight: Weight::Lit, ..pen });
        if sketch.is_named(pen.symbol.unwrap_or(Symbol::Own(usize::MAX))) {
            sketch.mark(at, Glyph::Ring(11.0), Pen { weight: Weight::Thin, symbol: None, ..pen });
        }
        if name.is_empty() {
            return;
        }
        // A point that a wrong sign has sent out of sight must not just vanish.
        if !sketch.lens.sees(at) && (is_the_point || pen.symbol.is_none()) {
            sketch.line(p0, at, Pen { weight: Weight::Thin, ..pen }.dotted());
            return sketch.label_line(
                p0,
                at,
                sketch.lens.up,
                pen,
                String::new(),
                Some(msg!("out-of-sight", name = text)),
            );
        }
        let away = (at - p0 - v / 2.0).normalize_or_zero() + 0.6 * sketch.lens.up;
        return sketch.label(at, away, pen, String::new(), Some(words));
    }
    // A direction can stand anywhere, so one that would be out of sight stands at the start.
    let is_in_sight = |foot: &DVec3| {
        foot.is_finite()
            && (sketch.lens.sees(*foot)
                || sketch.lens.clip(*foot, *foot + vector.xyz.clamp_length_max(1e30)).is_some())
    };
    let mut foot = vector.foot.filter(is_in_sight).unwrap_or(p0);
    // Head-on, the normal would hide the path, so it stands a little higher on its plane.
    let is_along_v = |other: DVec3| other.cross(v).length() < 0.01 * other.length() * v.length();
    if name == "n" && is_along_v(vector.xyz) && (foot == p0 || is_along_v(foot - p0)) {
        foot += NORMAL_ASIDE
            * sketch.lens.unit_at(foot)
            * sketch.lens.up.reject_from(vector.xyz).normalize_or_zero();
    }
    let length = vector.xyz.length() / sketch.lens.unit_at(foot);
    if !length.is_normal() {
        return;
    }
    let stretch =
        if length < SHORTEST_ARROW { round_step(2.0 * SHORTEST_ARROW / length) } else { 1.0 };
    // One that is vastly longer than the view is only followed out of it.
    let tip = foot + stretch.min(1e5 / length) * vector.xyz;
    if !tip.is_finite() {
        return;
    }
    sketch.arrow(foot, tip, pen);
    if !name.is_empty() {
        let words = if stretch == 1.0 {
            words
        } else {
            msg!("named-and-longer", name = text, times = Number::new(stretch).text)
        };
        sketch.label_line(
            foot.lerp(tip, if sketch.lens.sees(tip) { 0.4 } else { 0.0 }),
            tip,
            -sketch.lens.up,
            pen,
            String::new(),
            Some(words),
        );
    }
}

/// Where the code is wrong, the true answer is drawn beside its own.
fn both_answers(sketch: &mut Sketch, failure: &Failure) {
    let case = failure.case;
    let up = sketch.lens.up;
    let claimed = match failure.got {
        Reply::Number(l) if l >= 0.0 && l.is_finite() => Some(l),
        _ => None,
    };
    // The code's own l has this label in place of the usual one.
    sketch.erase(Symbol::L);
    let [truth, answer] = failure.both_answers();
    let answers = [
        (failure.expected, Ink::Negative, Glyph::Target, msg!("label-true", answer = truth), up),
        (claimed, Ink::Positive, Glyph::Ring(8.0), msg!("label-code", answer = answer), -up),
    ];
    for (l, ink, glyph, words, away) in answers {
        let at = case.p0 + l.unwrap_or(1.0) * case.v;
        if let Some(l) = l {
            sketch.mark(at, glyph, Pen::bold(ink));
            if l > 1.0 {
                sketch.line(case.p0 + case.v, at, Pen::thin(ink).dotted());
            }
            if case.r > 0.0 {
                sketch.ghost(at, case.r, Pen::thin(ink));
            }
        }
        let place = if sketch.lens.sees(at) { at } else { case.p0 };
        sketch.label(place, away, Pen::bold(ink), String::new(), Some(words));
    }
}
