//! The bounce: the velocity before and after, and the push along the normal that turns one into the other.

use crate::collision::response::Response;
use crate::explain::{Explainer, Subject, Traits, step};
use crate::figure::number::{relation, round_step};
use crate::figure::{Glyph, Ink, Number, Pen, Reasoning, Sketch, Symbol, symbols};
use crate::sim::Target;
use crate::text::{Message, msg};

pub struct Bounce;

impl Explainer for Bounce {
    fn traits(&self) -> Traits {
        Traits { has_own_normal: true, ..Traits::default() }
    }

    /// A lone bounce is explained at its contact.
    fn moment(&self, subject: &Subject) -> f64 {
        match subject.probe.as_ref().and_then(|probe| probe.hit) {
            Some(hit) if subject.shot.l >= 1.0 && subject.frame.log.hits.len() == 1 => hit.l,
            _ => subject.shot.l,
        }
    }

    fn formula(&self, subject: &Subject, out: &mut Reasoning) -> Result<(), Message> {
        subject.sphere().ok_or(msg!("needs-pair"))?;
        out.math(symbols(r"v' = @v - (1 + e)(@v \cdot @n)\,@n"));
        let Some(hit) = subject.probe.as_ref().and_then(|probe| probe.hit) else {
            return Err(msg!("no-hit-this-tick"));
        };
        if hit.is_eased {
            out.rows.clear();
            out.note(msg!(if matches!(hit.target, Target::Sphere(_)) {
                "eased-in-a-cluster"
            } else {
                "eased-between-walls"
            }));
            out.math(format!("v' {}", Number::vector(hit.rebound).equals()));
            return Ok(());
        }
        if subject.setup.scene.response != Response::Bounce || matches!(hit.target, Target::Sphere(_)) {
            out.rows.clear();
            if subject.setup.scene.response == Response::Bounce {
                out.note(msg!("shared-bounce", name = subject.called(hit.target)));
                out.math(symbols(r"v' = @v - \frac{1 + e}{2}\big((@v - v_2) \cdot @n\big)\,@n"));
            } else {
                out.note(msg!("no-wall-bounce"));
            }
            out.math(format!("v' {}", Number::vector(hit.rebound).equals()));
            return Ok(());
        }
        let (v, n) = (Number::column(hit.leg.velocity), Number::column(hit.normal));
        let (e, approach, rebound) =
            (Number::new(subject.setup.scene.restitution), Number::new(hit.approach), Number::column(hit.rebound));
        out.math(format!(r"{} {},\quad e {}", symbols(r"@v \cdot @n"), approach.equals(), e.equals()));
        let (equals, answer) =
            (relation(&[&v, &n, &e, &approach, &rebound]), if subject.shot.veiled { r"\;?" } else { &rebound.tex });
        let (v, n) = (Symbol::V.mark(&v.tex), Symbol::N.mark(&n.tex));
        out.math(format!(
            r"\small {v} - (1 + {}){}{n} {equals} {}",
            e.tex,
            approach.operand(),
            Ink::Sphere.mark(answer)
        ));
        if !subject.shot.veiled {
            let (before, after) = (Number::new(hit.leg.velocity.length()), Number::new(hit.rebound.length()));
            out.math(format!(r"|v| {},\quad |v'| {}", before.equals(), after.equals()));
            let count = subject.frame.log.hits.iter().filter(|other| other.involves(hit.sphere)).count();
            out.note(msg!("hit-of-tick", l = Number::new(hit.l).equals_text(), count = count));
        }
        Ok(())
    }

    fn sketch(&self, subject: &Subject, sketch: &mut Sketch) {
        let Some(hit) = subject.probe.as_ref().and_then(|probe| probe.hit) else { return step::draw(sketch, subject) };
        if subject.frame.legs(hit.sphere).count() > 2 {
            return step::draw(sketch, subject);
        }
        let (at, up) = (hit.center, sketch.lens.up);
        let scale = round_step(0.4 * sketch.lens.eye.radius / hit.leg.velocity.length().max(1e-100));
        let note = (scale != 1.0).then(|| msg!("drawn-longer", times = Number::new(scale).text));
        let (v, rebound) = (scale * hit.leg.velocity, scale * hit.rebound);
        sketch.mark(at, Glyph::Dot, Pen::bold(Ink::Sphere));
        sketch.arrow(at - v, at, Pen::of(Symbol::V));
        sketch.label_line(
            at - v,
            at,
            hit.normal,
            Pen::of(Symbol::V),
            format!("v {}", Number::vector(hit.leg.velocity).equals()),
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
        if !subject.shot.veiled {
            let is_off_a_wall =
                subject.setup.scene.response == Response::Bounce && matches!(hit.target, Target::Wall(_));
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
