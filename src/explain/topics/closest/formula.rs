//! The formulas that lead to the closest point, and the comparison of its distance with the radius.

use super::query::ClosestPoint;
use crate::explain::Explanation;
use crate::explain::topics::rows::result_row;
use crate::explain::topics::target::SimpleShape;
use crate::figure::number::relation;
use crate::figure::{ColorRole, Comparison, Conclusion, Number, Reasoning, Symbol, small, symbols};
use crate::geometry::Aabb;
use crate::text::msg;

pub fn write(out: &mut Reasoning, explanation: &Explanation, closest: &ClosestPoint) {
    let hides_result = explanation.view_state.hides_result;
    match &closest.shape {
        SimpleShape::Capsule(ball) if ball.from == ball.to => {
            let formula = symbols(r"@q = \mathrm{center}");
            result_row(out, explanation, &formula, &closest.shown(closest.q));
        }
        SimpleShape::Capsule(_) => on_segment(out, explanation, closest),
        SimpleShape::Flat(_) => {
            on_flat(out, explanation, closest);
            // The later steps depend on where the foot is, so they would give a prediction away.
            if hides_result {
                return;
            }
        }
        SimpleShape::Box(bounds) => on_box(out, explanation, closest, bounds),
    }
    compare_with_radius(out, explanation, closest);
}

fn on_segment(out: &mut Reasoning, explanation: &Explanation, closest: &ClosestPoint) {
    let t = symbols(r"@t = \frac{(p - a) \cdot (b - a)}{(b - a) \cdot (b - a)}");
    let clamped = symbols(r"@t' = \mathrm{clamp}(@t, 0, 1)");
    let q = symbols(r"@q = a + @t'\,(b - a)");
    out.note(msg!("closest-on-the-line"));
    result_row(out, explanation, &t, &closest.shown_fraction("t"));
    out.note(msg!("closest-clamp"));
    result_row(out, explanation, &clamped, &closest.shown_fraction("clamped"));
    result_row(out, explanation, &q, &closest.shown(closest.q));
}

fn on_flat(out: &mut Reasoning, explanation: &Explanation, closest: &ClosestPoint) {
    let height = Number::new(closest.number("h"));
    out.note(msg!("closest-foot"));
    result_row(out, explanation, &symbols(r"h = @n \cdot (p - a)"), &height);
    let formula = symbols(r"f = p - h\,@n");
    if explanation.view_state.hides_result {
        out.math(formula + r" =\;?");
        return;
    }
    let foot = closest.shown(closest.vector("foot"));
    let is_inside = closest.is_foot_inside();
    out.answer(format!("{formula} {}", foot.equals()), "ask-inside", Some(is_inside));

    let q = closest.shown(closest.q);
    if is_inside {
        result_row(out, explanation, &symbols("@q = f"), &q);
    } else {
        let distances: Vec<String> =
            closest.record.numbers("edge-distance").map(|x| Number::new(x).alone()).collect();
        out.note(msg!("closest-on-an-edge"));
        out.math(small(&format!(r"\min({})", distances.join(r",\; "))));
        result_row(out, explanation, &Symbol::Nearest.tex(), &q);
    }
}

fn on_box(out: &mut Reasoning, explanation: &Explanation, closest: &ClosestPoint, bounds: &Aabb) {
    let q = Symbol::Nearest.tex();
    out.note(msg!("closest-each-axis"));
    for (axis, name) in ["x", "y", "z"].into_iter().enumerate() {
        let [p, lo, hi] = [closest.p, bounds.min, bounds.max].map(|v| Number::new(v[axis]).alone());
        let formula = small(&format!(r"{q}_{name} = \mathrm{{clamp}}({p},\, {lo},\, {hi})"));
        result_row(out, explanation, &formula, &Number::new(closest.number(name)));
    }
}

fn compare_with_radius(out: &mut Reasoning, explanation: &Explanation, closest: &ClosestPoint) {
    let mut left = symbols("@dist = |p - @q|");
    let mut right = if closest.thickness() == 0.0 {
        Symbol::R.tex()
    } else {
        symbols("@r + ") + ColorRole::Wall.mark("R").as_str()
    };
    let mut holds = None;
    if !explanation.view_state.hides_result {
        let distance = Number::beside(closest.distance(), &[closest.reach()]);
        let reach = Number::beside(closest.reach(), &[closest.distance()]);
        left += small(&format!(" {}", distance.equals())).as_str();
        right = small(&format!("{} {} {right}", reach.tex, relation(&[&reach])));

        let is_yes = closest.is_touching();
        let (badge, why) = if is_yes {
            ("badge-touching", "why-closest-within")
        } else {
            ("badge-apart", "why-closest-beyond")
        };
        out.conclusion = Some(Conclusion { is_yes, badge: msg!(badge), why: msg!(why) });
        holds = Some(is_yes);
    }
    out.compare(&left, Comparison::AtMost, &right, "ask-touching", holds);
}
