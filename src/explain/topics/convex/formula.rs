//! The Minkowski difference, and one iteration of GJK or EPA, as formulas.

use super::stages::ConvexStages;
use crate::collision::epa::{EpaExit, EpaIteration};
use crate::collision::gjk::{GjkExit, GjkIteration};
use crate::explain::Explanation;
use crate::figure::{ColorRole, Comparison, Conclusion, Number, Reasoning};
use crate::text::keyword::Keyword;
use crate::text::msg;

pub fn write(out: &mut Reasoning, explanation: &Explanation, stages: &ConvexStages) {
    if let Some((number, iteration)) = stages.gjk_iteration() {
        gjk_iteration(out, number, iteration);
    } else if let Some((number, iteration)) = stages.epa_iteration() {
        epa_iteration(out, number, iteration);
    } else {
        overview(out, explanation, stages);
    }
}

/// Writes the definition of the difference and, after the last iteration, the result.
fn overview(out: &mut Reasoning, explanation: &Explanation, stages: &ConvexStages) {
    let a = ColorRole::Wall.mark("A");
    let b = ColorRole::Sphere.mark("B");
    let difference = ColorRole::U.mark("A - B");
    out.math(format!(
        r"{difference} = \{{\,{} - {} \mid a \in {a},\ b \in {b}\,\}}",
        ColorRole::Wall.mark("a"),
        ColorRole::Sphere.mark("b")
    ));
    let found = &stages.separation;
    let is_yes = found.distance <= 0.0;
    let is_known = stages.reached.is_none() && found.converged;
    out.compare("0", Comparison::In, &difference, "ask-touching", is_known.then_some(is_yes));
    if stages.reached.is_some() {
        return;
    }
    let name = if found.distance < 0.0 { r"\mathrm{depth}" } else { r"\mathrm{distance}" };
    out.math(format!(
        "{} {}",
        ColorRole::Hit.mark(name),
        Number::new(found.distance.abs()).equals()
    ));
    out.math(format!("n {}", Number::direction(found.normal).equals()));
    let [a, b] = stages.bodies.map(|body| explanation.called(body));
    let (badge, why) = match found.distance {
        _ if !found.converged => ("badge-unsure", "gjk-not-converged"),
        distance if distance > 0.0 => ("badge-apart", "why-apart"),
        distance if distance < 0.0 => ("badge-overlap", "why-overlap"),
        _ => ("badge-touching", "why-touching"),
    };
    out.conclusion = Some(Conclusion { is_yes, badge: msg!(badge), why: msg!(why, a = a, b = b) });
}

fn gjk_iteration(out: &mut Reasoning, number: usize, step: &GjkIteration) {
    let v = ColorRole::Hit.mark("v");
    let next = ColorRole::Hit.mark("v'");
    let w = ColorRole::Positive.mark("w");
    let direction = Number::direction(-step.v).equals();
    let support = format!(
        "{w} = {} - {} {}",
        ColorRole::Wall.mark("a"),
        ColorRole::Sphere.mark("b"),
        Number::direction(step.support.w).equals()
    );
    // At first there is no simplex, and so no v.
    if number == 1 {
        out.note(msg!("gjk-first"));
        out.math(format!(r"\mathrm{{direction}} {direction}"));
        out.math(support);
    } else {
        out.note(msg!("gjk-iteration", number = number));
        out.math(format!(r"\mathrm{{direction}} = -{v} {direction}"));
        out.math(support);
        let is_nearer = step.exit != Some(GjkExit::Apart);
        gain(out, &format!(r"{v} \cdot {v} - {v} \cdot {w}"), step.gain, "ask-nearer", is_nearer);
        if is_nearer {
            let had = step.grown.points().len();
            let kept = step.kept.points().len();
            let closest = Number::direction(step.closest).equals();
            out.note(msg!("simplex-size", had = had, kept = kept));
            out.math(format!(r"{next} = \mathrm{{closest}} {closest}"));
        }
        let nearest = if is_nearer { next } else { v };
        out.math(format!("|{nearest}| {}", Number::new(step.closest.length()).equals()));
    }
    out.conclusion = step.exit.map(|exit| Conclusion {
        is_yes: matches!(exit, GjkExit::Touching | GjkExit::Enclosed),
        badge: msg!("badge-stop"),
        why: msg!(format!("gjk-{}", exit.name())),
    });
}

fn epa_iteration(out: &mut Reasoning, number: usize, step: &EpaIteration) {
    let d = ColorRole::Hit.mark("d");
    let w = ColorRole::Positive.mark("w");
    out.note(msg!("epa-iteration", number = number));
    out.math(format!("n {}", Number::direction(step.normal).equals()));
    out.math(format!("{d} {}", Number::new(step.distance).equals()));
    let support = Number::direction(step.support.w).equals();
    out.math(format!(r"{w} = \mathrm{{support}}(n) {support}"));
    let goes_on = step.exit != Some(EpaExit::Surface);
    gain(out, &format!(r"n \cdot {w} - {d}"), step.gain, "ask-beyond", goes_on);
    out.conclusion = step.exit.map(|exit| Conclusion {
        is_yes: true,
        badge: msg!("badge-stop"),
        why: msg!(format!("epa-{}", exit.name())),
    });
}

/// Writes how much an iteration gains. A search also stops at a gain that is only rounding error,
/// so `> 0` is written only where the search goes on.
fn gain(out: &mut Reasoning, formula: &str, gain: f64, question: &'static str, goes_on: bool) {
    let beyond_zero = if goes_on && gain > 0.0 { "> 0" } else { "" };
    let tex = format!("{formula} {} {beyond_zero}", Number::new(gain).equals());
    out.answer(tex, question, Some(goes_on));
}
