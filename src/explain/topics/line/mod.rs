//! The infinite line of a flight, the segment that it covers, and the form that schools teach.

use super::points::{along_the_line, ends_at, mark_point, mark_start, point_on_line};
use crate::explain::{Explainer, Explanation, FactValue, MovablePoint, TopicProperties};
use crate::figure::{
    Bounded, Comparison, Glyph, Ink, Number, Pen, Reasoning, Sketch, Symbol, Weight,
};
use crate::geometry::DVec3;
use crate::scene::fact::Quantity;
use crate::text::{Message, msg};

pub struct Line;

fn is_on_segment(explanation: &Explanation) -> bool {
    (0.0..=explanation.setup.scene.ticks.into()).contains(&explanation.view_state.view.along)
}

impl Explainer for Line {
    fn properties(&self) -> TopicProperties {
        TopicProperties {
            is_timeless: true,
            movable_point: Some(MovablePoint::Line),
            ..TopicProperties::default()
        }
    }

    fn stage_count(&self, _: &Explanation) -> usize {
        3
    }

    fn formula(&self, explanation: &Explanation, out: &mut Reasoning) -> Result<(), Message> {
        let sphere = explanation.sphere().ok_or(msg!("needs-pair"))?;
        let spec = &explanation.setup.spheres[sphere];
        let along = explanation.view_state.view.along;
        let ticks = explanation.setup.scene.ticks;
        point_on_line(out, explanation, sphere, along);
        if ends_at(explanation, 1) {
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
            (!explanation.view_state.hides_result).then(|| is_on_segment(explanation)),
        );
        if ends_at(explanation, 2) {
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

    fn sketch(&self, explanation: &Explanation, sketch: &mut Sketch) {
        let Some(sphere) = explanation.sphere() else { return };
        let v = explanation.setup.spheres[sphere].velocity;
        let along = explanation.view_state.view.along;
        let ticks = f64::from(explanation.setup.scene.ticks);
        let at = |along: f64| along_the_line(explanation, sphere, along);
        let far = 1e3 * (ticks + along.abs() + 1.0);
        sketch.line(at(-far), at(far), Pen::thin(Ink::Faint).dotted());
        sketch.line(
            at(0.0),
            at(ticks),
            Pen { weight: Weight::Lit, ..Pen::thin(Ink::Sphere).faded(0.7) },
        );
        sketch.mark(at(ticks), Glyph::Square, Pen::thin(Ink::Sphere));
        mark_point(sketch, explanation, "p", at(along), sketch.lens.up - sketch.lens.right);
        sketch.arrow(at(0.0), at(along), Pen::of(Symbol::L));
        sketch.label_line(
            at(0.0),
            at(along),
            -sketch.lens.up,
            Pen::of(Symbol::L),
            format!(r"{}\,v", Number::new(along).alone()),
            None,
        );
        mark_start(sketch, explanation, sphere);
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

    fn fact(&self, explanation: &Explanation, quantity: Quantity) -> Option<FactValue> {
        let along = explanation.view_state.view.along;
        match quantity {
            Quantity::Along => Some(FactValue::Number(along)),
            Quantity::LinePoint => {
                Some(FactValue::Vector(along_the_line(explanation, explanation.sphere()?, along)))
            }
            Quantity::OnSegment => Some(FactValue::Flag(is_on_segment(explanation))),
            _ => None,
        }
    }
}
