//! A point in flight: adding v once a tick, beside multiplying it.

use super::points::{along_the_line, mark_point, mark_start, point_on_line};
use crate::collision::response::Response;
use crate::explain::{Explainer, Explanation, FactValue, TopicProperties, sphere_step};
use crate::figure::{Ink, Number, Pen, Reasoning, Sketch, Symbol, is};
use crate::geometry::DVec3;
use crate::scene::fact::Quantity;
use crate::text::{Message, msg};

pub struct Flight;

impl Explainer for Flight {
    fn properties(&self) -> TopicProperties {
        TopicProperties { has_own_velocity: true, ..TopicProperties::default() }
    }

    fn formula(&self, explanation: &Explanation, out: &mut Reasoning) -> Result<(), Message> {
        let sphere = explanation.sphere().ok_or(msg!("needs-pair"))?;
        if explanation.setup.scene.has_gravity() || explanation.viewer != DVec3::ZERO {
            return Err(msg!("flight-is-for-steady"));
        }
        let added = explanation.frame.ends[sphere].0;
        let multiplied = along_the_line(explanation, sphere, explanation.tick().into());
        out.note(msg!("by-adding", ticks = explanation.tick()));
        let result =
            (!explanation.view_state.hides_result).then(|| is(Symbol::P1, &Number::vector(added)));
        out.worked(
            format!(
                r"{p} \leftarrow {p} + {}\qquad {p}",
                Symbol::V.tex(),
                p = Symbol::P1.mark("p")
            ),
            result.or(Some(r"=\;?".into())),
        );
        out.note(msg!("by-multiplying"));
        point_on_line(out, explanation, sphere, explanation.tick().into());
        let has_turned = explanation
            .simulation
            .timeline
            .hits
            .iter()
            .any(|hit| hit.involves(sphere) && hit.tick <= explanation.tick());
        if explanation.view_state.hides_result || added == multiplied {
            return Ok(());
        }
        if has_turned && explanation.setup.scene.response != Response::Pass {
            out.note(msg!("has-turned"));
        } else {
            let axis = (added - multiplied).abs().max_position();
            let name = ["x", "y", "z"][axis];
            out.note(msg!("drifted", gap = Number::new(added.distance(multiplied)).marked()));
            out.math(format!(
                "{} = {}",
                Symbol::P1.mark(&format!("p.{name}")),
                Number::in_full(added[axis]).tex
            ));
            out.math(format!(
                "{} = {}",
                Ink::Hit.mark(&format!("(P + Lv).{name}")),
                Number::in_full(multiplied[axis]).tex
            ));
        }
        Ok(())
    }

    /// One arrow for each tick, head to tail.
    fn sketch(&self, explanation: &Explanation, sketch: &mut Sketch) {
        let Some((sphere, track)) =
            explanation.sphere().and_then(|sphere| Some((sphere, explanation.track(sphere)?)))
        else {
            return;
        };
        if explanation.setup.scene.has_gravity() || explanation.viewer != DVec3::ZERO {
            return sphere_step::draw(sketch, explanation);
        }
        mark_start(sketch, explanation, sphere);
        let ticks = explanation.tick() as usize;
        let center = explanation.center(sphere);
        for (tick, ends) in
            track.marks.windows(2).enumerate().take(ticks).skip(ticks.saturating_sub(300))
        {
            sketch.arrow(
                ends[0],
                if tick + 1 == ticks { center } else { ends[1] },
                Pen::of(Symbol::V),
            );
            if sketch.span(ends[0], ends[1]) > 40.0 {
                sketch.label_line(
                    ends[0],
                    ends[1],
                    sketch.lens.up,
                    Pen::hair(Ink::Text).standing_for(Symbol::V),
                    "+v".to_owned(),
                    None,
                );
            }
        }
        if ticks == 0 {
            sphere_step::velocity(sketch, explanation, sphere);
        } else if explanation.l() >= 1.0 {
            mark_point(sketch, explanation, "p", center, -sketch.lens.up + 0.5 * sketch.lens.right);
        }
    }

    fn fact(&self, explanation: &Explanation, quantity: Quantity) -> Option<FactValue> {
        if quantity != Quantity::Drift {
            return None;
        }
        let sphere = explanation.sphere()?;
        Some(FactValue::Number(explanation.frame.ends[sphere].0.distance(along_the_line(
            explanation,
            sphere,
            explanation.tick().into(),
        ))))
    }
}
