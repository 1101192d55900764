//! The bounce: the velocity before and after, and the push along the normal that turns one into the
//! other.

use super::impulse::Impulse;
use super::vectors;
use crate::collision::response::Response;
use crate::explain::{Explainer, Explanation, TopicProperties, sphere_step};
use crate::figure::number::relation;
use crate::figure::{Digits, Glyph, Ink, Number, Pen, Reasoning, Sketch, Symbol, symbols};
use crate::methods::TestKind;
use crate::sim::{Hit, Target};
use crate::text::{Message, msg};

pub struct Bounce;

impl Explainer for Bounce {
    fn properties(&self) -> TopicProperties {
        TopicProperties { has_own_normal: true, ..TopicProperties::default() }
    }

    fn moment(&self, explanation: &Explanation) -> f64 {
        vectors::moment(explanation)
    }

    fn formula(&self, explanation: &Explanation, out: &mut Reasoning) -> Result<(), Message> {
        explanation.sphere().ok_or(msg!("needs-pair"))?;
        out.math(symbols(r"v' = @v - (1 + e)(@v \cdot @n)\,@n"));
        let hit = explanation
            .pair_test
            .as_ref()
            .and_then(|pair_test| pair_test.hit)
            .ok_or(msg!("no-hit-this-tick"))?;
        let hit = hit.seen_from(explanation.wall_velocity());
        if let Target::Sphere(other) = hit.target
            && explanation.setup.spheres[other].mass != explanation.setup.spheres[hit.sphere].mass
        {
            out.rows.clear();
            return Impulse.formula(explanation, out);
        }
        if hit.approach >= 0.0 && hit.rebound == hit.incoming {
            out.rows.clear();
            return Err(msg!("why-not-approaching"));
        }
        if hit.is_eased {
            out.rows.clear();
            out.note(msg!("stays-on-the-wall"));
            out.math(format!("v' {}", Number::vector(hit.rebound).equals()));
            return Ok(());
        }
        if !bounces(explanation) || matches!(hit.target, Target::Sphere(_)) {
            out.rows.clear();
            if bounces(explanation) {
                out.note(msg!("shared-bounce", name = explanation.called(hit.target)));
                out.math(symbols(r"v' = @v - \frac{1 + e}{2}\big((@v - v_2) \cdot @n\big)\,@n"));
            } else {
                out.note(msg!("no-wall-bounce"));
            }
            out.math(format!("v' {}", Number::vector(hit.rebound).equals()));
            return Ok(());
        }
        if explanation.has_moving_wall() {
            out.note(msg!("bounce-seen-from", name = explanation.called(hit.target)));
        }
        if explanation.setup.scene.has_gravity()
            && explanation.setup.method().kind() == TestKind::Sweep
        {
            out.note(msg!("bounce-under-gravity"));
        }
        let e = explanation.setup.scene.restitution;
        out.math(format!(
            r"{} {},\quad e {}",
            symbols(r"@v \cdot @n"),
            Number::new(hit.approach).equals(),
            Number::new(e).equals()
        ));
        out.math(in_columns(&hit, e, explanation.view_state.hides_result));
        if !explanation.view_state.hides_result {
            let before = Number::new(hit.incoming.length());
            let after = Number::new(hit.rebound.length());
            out.math(format!(r"|v| {},\quad |v'| {}", before.equals(), after.equals()));
            let count = explanation
                .frame
                .log
                .hits
                .iter()
                .filter(|other| other.involves(hit.sphere))
                .count();
            out.note(msg!("hit-of-tick", l = Number::new(hit.l).equals_text(), count = count));
        }
        Ok(())
    }

    fn sketch(&self, explanation: &Explanation, sketch: &mut Sketch) {
        let Some(hit) = explanation.hit() else { return sphere_step::draw(sketch, explanation) };
        // The velocities are the formula's, which are as the wall sees them.
        let hit = Hit {
            center: hit.center,
            ..hit.seen_from(explanation.wall_velocity() - explanation.viewer)
        };
        if explanation.frame.legs(hit.sphere).count() > 2 {
            return sphere_step::draw(sketch, explanation);
        }
        let at = hit.center;
        let up = sketch.lens.up;
        let (scale, note) = vectors::scale(sketch, hit.incoming.length());
        let v = scale * hit.incoming;
        let rebound = scale * hit.rebound;
        sketch.mark(at, Glyph::Dot, Pen::bold(Ink::Sphere));
        sketch.arrow(at - v, at, Pen::of(Symbol::V));
        sketch.label_line(
            at - v,
            at,
            hit.normal,
            Pen::of(Symbol::V),
            format!("v {}", Number::vector(hit.incoming).equals()),
            note,
        );
        sketch.arrow(at, at + v, Pen::thin(Ink::Text).dotted().standing_for(Symbol::V));
        let tip = at + 0.4 * v.length() * hit.normal;
        sketch.arrow(at, tip, Pen::of(Symbol::N));
        sketch.label(
            tip,
            hit.normal,
            Pen::of(Symbol::N),
            format!("n {}", Number::direction(hit.normal).equals()),
            None,
        );
        if !explanation.view_state.hides_result {
            let is_off_a_wall =
                bounces(explanation) && !hit.is_eased && matches!(hit.target, Target::Wall(_));
            let change = if is_off_a_wall { r"-(1 + e)(v \cdot n)\,n" } else { "v' - v" };
            let push = Pen::thin(Ink::Wall).standing_for(Symbol::N);
            sketch.arrow(at + v, at + rebound, push);
            sketch.label_line(at + v, at + rebound, up, push, change.to_owned(), None);
            sketch.arrow(at, at + rebound, Pen::bold(Ink::Sphere));
            sketch.label_line(
                at,
                at + rebound,
                hit.normal,
                Pen::bold(Ink::Sphere),
                format!("v' {}", Number::vector(hit.rebound).equals()),
                None,
            );
        }
    }
}

fn bounces(explanation: &Explanation) -> bool {
    matches!(explanation.setup.scene.response, Response::Bounce | Response::PushOut)
}

/// `v − (1 + e)(v·n)n` with its numbers, and with the result left out during a prediction.
fn in_columns(hit: &Hit, e: f64, is_veiled: bool) -> String {
    let v = hit.incoming;
    let n = hit.normal;
    let parts = Number::parts(hit.rebound);
    let rebound = Number::column_of(&parts);
    let answer = Ink::Sphere.mark(if is_veiled { r"\;?" } else { &rebound.tex });
    let work = |shown: Digits| {
        shown.read_vector(v)
            - (1.0 + shown.read(e)) * shown.read(hit.approach) * shown.read_vector(n)
    };
    let Some(digits) = Digits::to_give_all(&parts, work) else {
        return format!("v' {} {answer}", relation(&[&rebound]));
    };
    let v = digits.column(v);
    let n = digits.column(n);
    let e = digits.number(e);
    let approach = digits.number(hit.approach);
    let equals = relation(&[&v, &n, &e, &approach, &rebound]);
    let v = Symbol::V.mark(&v.tex);
    let n = Symbol::N.mark(&n.tex);
    format!(r"\small {v} - (1 + {})({}){n} {equals} {answer}", e.tex, approach.tex)
}
