//! The count of all pairs, and one endpoint of the sweep, as formulas.

use super::stages::{MAX_STEPPED, SweepStages};
use crate::collision::broad::sweep_and_prune::Stop;
use crate::collision::broad::{BroadPhase, pair_count};
use crate::explain::Explanation;
use crate::figure::{ColorRole, Comparison, Number, Reasoning};
use crate::text::keyword::Keyword;
use crate::text::msg;

/// How many of one box's comparisons are written out.
const MAX_COMPARISONS: usize = 5;

pub fn write(out: &mut Reasoning, explanation: &Explanation, sweep: &SweepStages) {
    let setup = explanation.setup;
    if !setup.method().can_test_spheres() {
        out.note(msg!("spheres-pass-through", method = setup.scene.method.name()));
    }
    match sweep.stop() {
        None => write_pair_count(out, explanation, sweep.boxes.len()),
        Some(stop) => {
            if setup.scene.broad_phase != BroadPhase::SweepAndPrune {
                out.note(msg!("steps-are-the-sweep"));
            }
            write_endpoint(out, sweep, stop);
        }
    }
}

fn write_pair_count(out: &mut Reasoning, explanation: &Explanation, n: usize) {
    let hides_result = explanation.view_state.hides_result;
    let all = if hides_result { r"\;?".to_owned() } else { pair_count(n).to_string() };
    let others = n.saturating_sub(1);
    out.math(format!(r"\frac{{N(N - 1)}}{{2}} = \frac{{{n} \times {others}}}{{2}} = {all}"));
    if n > MAX_STEPPED {
        out.note(msg!("too-many-to-walk", limit = MAX_STEPPED));
    }
}

/// Writes the active boxes, their comparisons with a box that starts, and the pairs so far.
fn write_endpoint(out: &mut Reasoning, sweep: &SweepStages, stop: &Stop) {
    let key = if stop.starts { "box-starts" } else { "box-ends" };
    out.note(msg!(key, number = stop.index + 1, x = Number::new(stop.x).equals_text()));
    let active = set_of(stop.active.iter().map(|i| (i + 1).to_string()));
    out.math(format!(r"\mathrm{{active}} = {}", ColorRole::Negative.mark(&active)));
    if stop.starts {
        for &other in stop.active.iter().take(MAX_COMPARISONS) {
            let is_pair = sweep.pairs.contains(&(other.min(stop.index), other.max(stop.index)));
            let new = ColorRole::Sphere.mark(&format!("B_{{{}}}", stop.index + 1));
            let old = ColorRole::Negative.mark(&format!("B_{{{}}}", other + 1));
            let shared = format!(r"{new} \cap {old}");
            out.compare(&shared, Comparison::Unequal, r"\varnothing", "ask-overlap", Some(is_pair));
        }
    }
    let pairs = set_of(sweep.pairs.iter().map(|(a, b)| format!("({},{})", a + 1, b + 1)));
    out.math(format!(r"\mathrm{{pairs}} = {}", ColorRole::U.mark(&pairs)));
}

/// `{a, b, c}` in TeX.
fn set_of(members: impl Iterator<Item = String>) -> String {
    format!(r"\{{{}\}}", members.collect::<Vec<_>>().join(r",\,"))
}
