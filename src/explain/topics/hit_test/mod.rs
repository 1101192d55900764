//! The scene's method, testing one pair in one tick. The method writes its own formulas, and this
//! adds the notes before them and the verdict after them.

mod script;

use crate::explain::{Explainer, Explanation, PairTest, TopicProperties, Verdict};
use crate::figure::{Conclusion, Number, Reasoning, Symbol, is, symbols};
use crate::methods::{Method, TestKind};
use crate::scene::Scene;
use crate::sim::Hit;
use crate::text::keyword::Keyword;
use crate::text::{Message, msg};

pub struct HitTestTopic;

impl Explainer for HitTestTopic {
    fn properties(&self) -> TopicProperties {
        TopicProperties { is_the_method: true, ..TopicProperties::default() }
    }

    fn code(&self, scene: &Scene) -> Option<Method> {
        Some(scene.method)
    }

    fn formula(&self, explanation: &Explanation, out: &mut Reasoning) -> Result<(), Message> {
        let test = explanation.pair_test.as_ref().ok_or(msg!("needs-pair"))?;
        if test.verdict == Verdict::CannotTest {
            let target = explanation.called(test.pair.target);
            return Err(explanation.setup.cannot_test(test.method.method(), target));
        }
        describe_step(out, explanation, test);
        if explanation.shows_script() {
            let decides_the_tick = script::write(out, explanation, test);
            if !decides_the_tick {
                return Ok(());
            }
        }
        let reason = test.method.formula(&test.trace, out);
        if explanation.tick() == 0 && !explanation.view_state.hides_result {
            out.note(msg!("nothing-moved"));
        } else if test.trace.is_decided() {
            if test.method.kind() == TestKind::Snapshot
                && let Some(hit) = &test.hit
            {
                describe_correction(out, explanation, test, hit);
            }
            out.conclusion = Some(conclusion(test.verdict, reason));
        }
        Ok(())
    }
}

/// Says what the tested step is, wherever it is not simply the sphere's velocity.
fn describe_step(out: &mut Reasoning, explanation: &Explanation, test: &PairTest) {
    let target = || explanation.called(test.pair.target);
    let value = || {
        let shows_result = !explanation.view_state.hides_result;
        shows_result.then(|| is(Symbol::V, &Number::vector(test.segment.velocity)))
    };
    if test.is_relative() {
        out.note(msg!("relative-motion", name = target()));
        out.worked(symbols("@v = v_1 - v_2"), value());
    }
    if explanation.has_moving_wall() {
        out.note(msg!("relative-to-the-wall", name = target()));
        out.worked(symbols(r"@v = v_1 - v_\mathrm{w}"), value());
    }
    let has_fallen = explanation.setup.scene.has_gravity() && explanation.tick() > 0;
    if has_fallen && test.segment.since == 0.0 && !test.is_relative() {
        out.note(msg!("step-under-gravity"));
    }
    if test.segment.since > 0.0 {
        out.note(msg!("later-leg", l = Number::new(test.segment.since).equals_text()));
    }
}

/// Says how the response moved a sphere that a snapshot found overlapping its target.
fn describe_correction(out: &mut Reasoning, explanation: &Explanation, test: &PairTest, hit: &Hit) {
    let frame = &explanation.simulation.frame;
    let end = frame.ends[hit.sphere].0;
    if hit.push > 0.0 {
        describe_push(out, test, hit.push);
    } else if frame
        .segments(hit.sphere)
        .last()
        .is_some_and(|segment| segment.p1.distance(end) > 0.0)
    {
        out.note(msg!("taken-back"));
    }
}

/// Says how far the sphere is pushed, and how that follows from the distance that the test found.
fn describe_push(out: &mut Reasoning, test: &PairTest, push: f64) {
    let depth = Number::new(push);
    if let Some((r, distance)) = test.trace.r.zip(test.trace.number("dist")) {
        let cases = [("pushed-out-by", '-', r - distance), ("pushed-back-by", '+', r + distance)];
        for (key, sign, value) in cases {
            if (value - push).abs() <= 1e-9 * r {
                out.note(msg!(key));
                let formula = format!(r"\mathrm{{depth}} = @r {sign} @dist {}", depth.equals());
                return out.math(symbols(&formula));
            }
        }
    }
    out.note(msg!("pushed-out", depth = depth.marked()));
}

/// `reason` is the catalog key of the method's own reason for its answer.
fn conclusion(verdict: Verdict, reason: &'static str) -> Conclusion {
    let badge = match verdict {
        Verdict::Hit | Verdict::StillTouching => "badge-hit",
        Verdict::Miss => "badge-miss",
        _ => "badge-not-counted",
    };
    let why = match verdict {
        Verdict::Hit | Verdict::Miss => msg!(reason),
        _ => msg!(format!("why-{}", verdict.name())),
    };
    Conclusion { is_yes: verdict.is_hit(), badge: msg!(badge), why }
}
