//! The endless line of a flight, the segment that it covers, and the form that schools teach.

use super::points::{along_the_line, ends_at, mark_point, mark_start, point_on_line};
use crate::explain::{Answer, Explainer, Subject, Traits, Walker};
use crate::figure::{
    Bounded, Comparison, Glyph, Ink, Number, Pen, Reasoning, Sketch, Symbol, Weight,
};
use crate::geometry::DVec3;
use crate::scene::fact::Quantity;
use crate::text::{Message, msg};

pub struct Line;

fn is_on_segment(subject: &Subject) -> bool {
    (0.0..=subject.setup.scene.ticks.into()).contains(&subject.shot.view.along)
}

impl Explainer for Line {
    fn traits(&self) -> Traits {
        Traits { is_timeless: true, walker: Some(Walker::Line), ..Traits::default() }
    }

    fn stage_count(&self, _: &Subject) -> usize {
        3
    }

    fn formula(&self, subject: &Subject, out: &mut Reasoning) -> Result<(), Message> {
        let sphere = subject.sphere().ok_or(msg!("needs-pair"))?;
        let spec = &subject.setup.spheres[sphere];
        let along = subject.shot.view.along;
        let ticks = subject.setup.scene.ticks;
        point_on_line(out, subject, sphere, along);
        if ends_at(subject, 1) {
            return Ok(());
        }
        out.note(msg!("on-the-segment"));
        let unknown = Bounded {
            name: "L",
            symbol: Symbol::L,
            value: Some(along),
            bounds: [0.0, ticks.into()],
        };
        out.range(
            &unknown,
            Comparison::AtMost,
            "ask-in-range",
            (!subject.shot.veiled).then(|| is_on_segment(subject)),
        );
        if ends_at(subject, 2) {
            return Ok(());
        }
        out.note(msg!("school-form"));
        let ratio = |axis: usize| {
            let p = Number::new(spec.position[axis]);
            let v = Number::new(spec.velocity[axis]);
            let bottom = if spec.velocity[axis] == 0.0 { Ink::Positive.mark("0") } else { v.tex };
            format!(
                r"\frac{{{} - {}}}{{{bottom}}}",
                ["x", "y", "z"][axis],
                Symbol::P0.mark(&p.operand())
            )
        };
        let is_defined = spec.velocity.cmpne(DVec3::ZERO).all();
        let is_exact =
            Number::vector(spec.position).is_exact && Number::vector(spec.velocity).is_exact;
        out.answer(
            [0, 1, 2].map(ratio).join(if is_exact { " = " } else { r" \approx " }),
            "ask-usable",
            Some(is_defined),
        );
        if !is_defined {
            out.note(msg!("divides-by-zero"));
        }
        Ok(())
    }

    fn sketch(&self, subject: &Subject, sketch: &mut Sketch) {
        let Some(sphere) = subject.sphere() else { return };
        let v = subject.setup.spheres[sphere].velocity;
        let along = subject.shot.view.along;
        let ticks = f64::from(subject.setup.scene.ticks);
        let at = |along: f64| along_the_line(subject, sphere, along);
        let far = 1e3 * (ticks + along.abs() + 1.0);
        sketch.line(at(-far), at(far), Pen::thin(Ink::Faint).dotted());
        sketch.line(
            at(0.0),
            at(ticks),
            Pen { weight: Weight::Lit, ..Pen::thin(Ink::Sphere).faded(0.7) },
        );
        sketch.mark(at(ticks), Glyph::Square, Pen::thin(Ink::Sphere));
        mark_point(sketch, subject, "p", at(along), sketch.lens.up - sketch.lens.right);
        sketch.arrow(at(0.0), at(along), Pen::of(Symbol::L));
        sketch.label_line(
            at(0.0),
            at(along),
            -sketch.lens.up,
            Pen::of(Symbol::L),
            format!(r"{}\,v", Number::new(along).alone()),
            None,
        );
        mark_start(sketch, subject, sphere);
        sketch.label(
            at(ticks),
            v.cross(sketch.lens.back) * -v.cross(sketch.lens.back).dot(sketch.lens.up).signum(),
            Pen::thin(Ink::Sphere),
            format!("L = {ticks}"),
            None,
        );
        if v != DVec3::ZERO && sketch.span(at(0.0), at(1.0)) > 20.0 {
            sketch.arrow(at(0.0), at(1.0), Pen::of(Symbol::V));
            sketch.label_line(
                at(0.0),
                at(1.0),
                sketch.lens.up,
                Pen::of(Symbol::V),
                "v".to_owned(),
                None,
            );
        }
    }

    fn fact(&self, subject: &Subject, quantity: Quantity) -> Option<Answer> {
        let along = subject.shot.view.along;
        match quantity {
            Quantity::Along => Some(Answer::Number(along)),
            Quantity::LinePoint => {
                Some(Answer::Vector(along_the_line(subject, subject.sphere()?, along)))
            }
            Quantity::OnSegment => Some(Answer::Flag(is_on_segment(subject))),
            _ => None,
        }
    }
}
