//! The count of all pairs, and one endpoint of the sweep, as formulas.

use super::stages::{MOST_WALKED, SweepWalk};
use crate::collision::broad::{BroadPhase, pair_count};
use crate::explain::Explanation;
use crate::figure::{Comparison, Ink, Number, Reasoning};
use crate::text::keyword::Keyword;
use crate::text::msg;

pub fn write(out: &mut Reasoning, explanation: &Explanation, walk: &SweepWalk) {
    if !explanation.setup.method().can_test_spheres() {
        out.note(msg!("spheres-pass-through", method = explanation.setup.scene.method.name()));
    }
    let Some(stop) = walk.stop() else {
        let n = walk.boxes.len();
        let all = if explanation.view_state.hides_result {
            r"\;?".to_owned()
        } else {
            pair_count(n).to_string()
        };
        out.math(format!(
            r"\frac{{N(N - 1)}}{{2}} = \frac{{{n} \times {}}}{{2}} = {all}",
            n.saturating_sub(1)
        ));
        if n > MOST_WALKED {
            out.note(msg!("too-many-to-walk", limit = MOST_WALKED));
        }
        return;
    };
    if explanation.setup.scene.broad_phase != BroadPhase::SweepAndPrune {
        out.note(msg!("steps-are-the-sweep"));
    }
    let numbered = |indices: &mut dyn Iterator<Item = String>| {
        format!(r"\{{{}\}}", indices.collect::<Vec<_>>().join(r",\,"))
    };
    out.note(msg!(
        if stop.starts { "box-starts" } else { "box-ends" },
        number = stop.index + 1,
        x = Number::new(stop.x).equals_text()
    ));
    out.math(format!(
        r"\mathrm{{active}} = {}",
        Ink::Negative.mark(&numbered(&mut stop.active.iter().map(|i| (i + 1).to_string())))
    ));
    let compared = if stop.starts { &stop.active[..] } else { &[] };
    for &other in compared.iter().take(5) {
        let is_pair = walk.pairs.contains(&(other.min(stop.index), other.max(stop.index)));
        let new = Ink::Sphere.mark(&format!("B_{{{}}}", stop.index + 1));
        let old = Ink::Negative.mark(&format!("B_{{{}}}", other + 1));
        out.compare(
            &format!(r"{new} \cap {old}"),
            Comparison::Unequal,
            r"\varnothing",
            "ask-overlap",
            Some(is_pair),
        );
    }
    let pairs = numbered(&mut walk.pairs.iter().map(|(a, b)| format!("({},{})", a + 1, b + 1)));
    out.math(format!(r"\mathrm{{pairs}} = {}", Ink::U.mark(&pairs)));
}
