//! The scene's own test of one pair in one tick. The method writes its formula and sketch; this
//! adds what is common.

mod own;

use crate::explain::{Explainer, Subject, Traits, Verdict, step};
use crate::figure::{Conclusion, Number, Reasoning, Sketch, Symbol, is, symbols};
use crate::methods::{Kind, Method};
use crate::scene::Scene;
use crate::text::keyword::Keyword;
use crate::text::{Message, msg};

pub struct HitTest;

impl Explainer for HitTest {
    fn traits(&self) -> Traits {
        Traits { is_the_method: true, ..Traits::default() }
    }

    fn code(&self, scene: &Scene) -> Option<Method> {
        Some(scene.method)
    }

    fn formula(&self, subject: &Subject, out: &mut Reasoning) -> Result<(), Message> {
        let probe = subject.probe.as_ref().ok_or(msg!("needs-pair"))?;
        let target = subject.called(probe.pair.target);
        if probe.verdict == Verdict::CannotTest {
            return Err(subject.setup.cannot_test(probe.method.method(), target));
        }
        if probe.is_relative() {
            out.note(msg!("relative-motion", name = target));
            let relative =
                (!subject.shot.veiled).then(|| is(Symbol::V, &Number::vector(probe.leg.velocity)));
            out.worked(symbols("@v = v_1 - v_2"), relative);
        }
        if subject.has_moving_wall() {
            out.note(msg!("relative-to-the-wall", name = subject.called(probe.pair.target)));
            let relative =
                (!subject.shot.veiled).then(|| is(Symbol::V, &Number::vector(probe.leg.velocity)));
            out.worked(symbols(r"@v = v_1 - v_\mathrm{w}"), relative);
        }
        if subject.setup.scene.has_gravity()
            && subject.tick() > 0
            && probe.leg.since == 0.0
            && !probe.is_relative()
        {
            out.note(msg!("step-under-gravity"));
        }
        if probe.leg.since > 0.0 {
            out.note(msg!("later-leg", l = Number::new(probe.leg.since).equals_text()));
        }
        if subject.shows_own_code() && !own::formula(subject, probe, out) {
            return Ok(());
        }
        let reason = probe.method.formula(&probe.trace, out);
        if subject.tick() == 0 && !subject.shot.veiled {
            out.note(msg!("nothing-moved"));
        } else if probe.trace.is_decided() {
            let (badge, why) = match probe.verdict {
                Verdict::Hit => ("badge-hit", msg!(reason)),
                Verdict::Miss => ("badge-miss", msg!(reason)),
                other => (
                    if other.is_hit() { "badge-hit" } else { "badge-not-counted" },
                    msg!(format!("why-{}", other.name())),
                ),
            };
            if let Some(hit) = probe.hit.filter(|_| probe.method.kind() == Kind::Snapshot) {
                let frame = &subject.study.frame;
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
                Some(Conclusion { is_yes: probe.verdict.is_hit(), badge: msg!(badge), why });
        }
        Ok(())
    }

    fn sketch(&self, subject: &Subject, sketch: &mut Sketch) {
        step::draw(sketch, subject);
    }
}
