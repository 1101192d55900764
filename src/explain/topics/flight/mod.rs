//! A point in flight: adding v once a tick, beside multiplying it.

use super::points::{along_the_line, mark_point, mark_start, point_on_line};
use crate::collision::response::Response;
use crate::explain::{Answer, Explainer, Subject, Traits, step};
use crate::figure::{Ink, Number, Pen, Reasoning, Sketch, Symbol, is};
use crate::geometry::DVec3;
use crate::scene::fact::Quantity;
use crate::text::{Message, msg};

pub struct Flight;

impl Explainer for Flight {
    fn traits(&self) -> Traits {
        Traits { has_own_velocity: true, ..Traits::default() }
    }

    fn formula(&self, subject: &Subject, out: &mut Reasoning) -> Result<(), Message> {
        let sphere = subject.sphere().ok_or(msg!("needs-pair"))?;
        if subject.setup.scene.has_gravity() || subject.viewer != DVec3::ZERO {
            return Err(msg!("flight-is-for-steady"));
        }
        let added = subject.frame.ends[sphere].0;
        let multiplied = along_the_line(subject, sphere, subject.tick().into());
        out.note(msg!("by-adding", ticks = subject.tick()));
        let result = (!subject.shot.veiled).then(|| is(Symbol::P1, &Number::vector(added)));
        out.worked(
            format!(
                r"{p} \leftarrow {p} + {}\qquad {p}",
                Symbol::V.tex(),
                p = Symbol::P1.mark("p")
            ),
            result.or(Some(r"=\;?".into())),
        );
        out.note(msg!("by-multiplying"));
        point_on_line(out, subject, sphere, subject.tick().into());
        let has_turned = subject
            .study
            .timeline
            .hits
            .iter()
            .any(|hit| hit.involves(sphere) && hit.tick <= subject.tick());
        if subject.shot.veiled || added == multiplied {
            return Ok(());
        }
        if has_turned && subject.setup.scene.response != Response::Pass {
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
    fn sketch(&self, subject: &Subject, sketch: &mut Sketch) {
        let Some((sphere, track)) =
            subject.sphere().and_then(|sphere| Some((sphere, subject.track(sphere)?)))
        else {
            return;
        };
        if subject.setup.scene.has_gravity() || subject.viewer != DVec3::ZERO {
            return step::draw(sketch, subject);
        }
        mark_start(sketch, subject, sphere);
        let ticks = subject.tick() as usize;
        let center = subject.center(sphere);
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
            step::velocity(sketch, subject, sphere);
        } else if subject.l() >= 1.0 {
            mark_point(sketch, subject, "p", center, -sketch.lens.up + 0.5 * sketch.lens.right);
        }
    }

    fn fact(&self, subject: &Subject, quantity: Quantity) -> Option<Answer> {
        if quantity != Quantity::Drift {
            return None;
        }
        let sphere = subject.sphere()?;
        Some(Answer::Number(subject.frame.ends[sphere].0.distance(along_the_line(
            subject,
            sphere,
            subject.tick().into(),
        ))))
    }
}
