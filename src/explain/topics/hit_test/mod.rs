//! The scene's own test of one pair in one tick. The method writes its formula and sketch; this
//! adds what is common.

mod own;

use crate::explain::{Explainer, Explanation, TopicProperties, Verdict, sphere_step};
use crate::figure::{Conclusion, Number, Reasoning, Sketch, Symbol, is, symbols};
use crate::methods::{Method, TestKind};
use crate::scene::Scene;
use crate::text::keyword::Keyword;
use crate::text::{Message, msg};

pub struct HitTest;

impl Explainer for HitTest {
    fn properties(&self) -> TopicProperties {
        TopicProperties { is_the_method: true, ..TopicProperties::default() }
    }

    fn code(&self, scene: &Scene) -> Option<Method> {
        Some(scene.method)
    }

    fn formula(&self, explanation: &Explanation, out: &mut Reasoning) -> Result<(), Message> {
        let pair_test = explanation.pair_test.as_ref().ok_or(msg!("needs-pair"))?;
        let target = explanation.called(pair_test.pair.target);
        if pair_test.verdict == Verdict::CannotTest {
            return Err(explanation.setup.cannot_test(pair_test.method.method(), target));
        }
        if pair_test.is_relative() {
            out.note(msg!("relative-motion", name = target));
            let relative = (!explanation.view_state.hides_result)
                .then(|| is(Symbol::V, &Number::vector(pair_test.leg.velocity)));
            out.worked(symbols("@v = v_1 - v_2"), relative);
        }
        if explanation.has_moving_wall() {
            out.note(msg!(
                "relative-to-the-wall",
                name = explanation.called(pair_test.pair.target)
            ));
            let relative = (!explanation.view_state.hides_result)
                .then(|| is(Symbol::V, &Number::vector(pair_test.leg.velocity)));
            out.worked(symbols(r"@v = v_1 - v_\mathrm{w}"), relative);
        }
        if explanation.setup.scene.has_gravity()
            && explanation.tick() > 0
            && pair_test.leg.since == 0.0
            && !pair_test.is_relative()
        {
            out.note(msg!("step-under-gravity"));
        }
        if pair_test.leg.since > 0.0 {
            out.note(msg!("later-leg", l = Number::new(pair_test.leg.since).equals_text()));
        }
        if explanation.shows_own_code() && !own::formula(explanation, pair_test, out) {
            return Ok(());
        }
        let reason = pair_test.method.formula(&pair_test.trace, out);
        if explanation.tick() == 0 && !explanation.view_state.hides_result {
            out.note(msg!("nothing-moved"));
        } else if pair_test.trace.is_decided() {
            let (badge, why) = match pair_test.verdict {
                Verdict::Hit => ("badge-hit", msg!(reason)),
                Verdict::Miss => ("badge-miss", msg!(reason)),
                other => (
                    if other.is_hit() { "badge-hit" } else { "badge-not-counted" },
                    msg!(format!("why-{}", other.name())),
                ),
            };
            if let Some(hit) =
                pair_test.hit.filter(|_| pair_test.method.kind() == TestKind::Snapshot)
            {
                let frame = &explanation.simulation.frame;
                if hit.push > 0.0 {
                    out.note(msg!("pushed-out", depth = Number::new(hit.push).marked()));
                } else if frame
                    .legs(hit.sphere)
                    .last()
                    .is_some_and(|leg| leg.p1.distance(frame.ends[hit.sphere].0) > 0.0)
                {
                    out.note(msg!("taken-back"));
                }
            }
            out.conclusion =
                Some(Conclusion { is_yes: pair_test.verdict.is_hit(), badge: msg!(badge), why });
        }
        Ok(())
    }

    fn sketch(&self, explanation: &Explanation, sketch: &mut Sketch) {
        sphere_step::draw(sketch, explanation);
    }
}
