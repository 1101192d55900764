//! The infinite line of a flight, the segment that it covers, and the form that schools teach.

use super::points::{is_last_form_shown, line_point, mark_result, mark_start, write_line_point};
use crate::explain::{
    Explainer, Explanation, FactValue, MovablePoint, TopicFigure, TopicProperties,
};
use crate::figure::{
    Bounded, ColorRole, Comparison, Glyph, Number, Pen, Reasoning, Sketch, Symbol, Weight,
};
use crate::geometry::DVec3;
use crate::scene::fact::Quantity;
use crate::text::{Message, msg};

pub struct LineTopic;

/// Whether the movable point is on the part of the line that the flight covers.
fn is_on_segment(explanation: &Explanation) -> bool {
    (0.0..=explanation.setup.scene.ticks.into()).contains(&explanation.view_state.view.along)
}

impl Explainer for LineTopic {
    fn properties(&self) -> TopicProperties {
        TopicProperties {
            is_timeless: true,
            movable_point: Some(MovablePoint::Line),
            ..TopicProperties::default()
        }
    }

    /// The point, the segment, and the symmetric form.
    fn stage_count(&self, _: &Explanation) -> usize {
        3
    }

    fn formula(&self, explanation: &Explanation, out: &mut Reasoning) -> Result<(), Message> {
        let sphere = explanation.sphere().ok_or(msg!("needs-pair"))?;
        let along = explanation.view_state.view.along;
        write_line_point(out, explanation, sphere, along);
        if is_last_form_shown(explanation, 1) {
            return Ok(());
        }

        let bounds = [0.0, explanation.setup.scene.ticks.into()];
        let unknown = Bounded { name: "L", symbol: Symbol::L, value: Some(along), bounds };
        let holds = (!explanation.view_state.hides_result).then(|| is_on_segment(explanation));
        out.note(msg!("on-the-segment"));
        out.range(&unknown, Comparison::AtMost, "ask-in-range", holds);
        if is_last_form_shown(explanation, 2) {
            return Ok(());
        }

        let start = &explanation.setup.spheres[sphere];
        write_symmetric_form(out, start.position, start.velocity);
        Ok(())
    }

    fn sketch(&self, explanation: &Explanation, sketch: &mut Sketch) -> TopicFigure {
        if let Some(sphere) = explanation.sphere() {
            draw_line(sketch, explanation, sphere);
        }
        TopicFigure::Own
    }

    fn fact(&self, explanation: &Explanation, quantity: Quantity) -> Option<FactValue> {
        let along = explanation.view_state.view.along;
        Some(match quantity {
            Quantity::Along => FactValue::Number(along),
            Quantity::LinePoint => {
                FactValue::Vector(line_point(explanation, explanation.sphere()?, along))
            }
            Quantity::OnSegment => FactValue::Flag(is_on_segment(explanation)),
            _ => return None,
        })
    }
}

/// Writes `(x − p.x)/v.x = (y − p.y)/v.y = (z − p.z)/v.z`, which fails if v has a 0.
fn write_symmetric_form(out: &mut Reasoning, p: DVec3, v: DVec3) {
    let fraction = |axis: usize| {
        let name = ["x", "y", "z"][axis];
        let start = Symbol::P0.mark(&Number::new(p[axis]).operand());
        let bottom =
            if v[axis] == 0.0 { ColorRole::Positive.mark("0") } else { Number::new(v[axis]).tex };
        format!(r"\frac{{{name} - {start}}}{{{bottom}}}")
    };
    let is_defined = v.cmpne(DVec3::ZERO).all();
    let is_exact = Number::vector(p).is_exact && Number::vector(v).is_exact;
    let equals = if is_exact { " = " } else { r" \approx " };
    out.note(msg!("school-form"));
    out.answer([0, 1, 2].map(fraction).join(equals), "ask-usable", Some(is_defined));
    if !is_defined {
        out.note(msg!("divides-by-zero"));
    }
}

fn draw_line(sketch: &mut Sketch, explanation: &Explanation, sphere: usize) {
    let projector = sketch.projector;
    let v = explanation.setup.spheres[sphere].velocity;
    let along = explanation.view_state.view.along;
    let ticks = f64::from(explanation.setup.scene.ticks);
    let at = |along: f64| line_point(explanation, sphere, along);
    let start = at(0.0);
    let end = at(ticks);

    let far = 1e3 * (ticks + along.abs() + 1.0);
    sketch.line(at(-far), at(far), Pen::thin(ColorRole::Faint).dotted());
    sketch.line(start, end, Pen { weight: Weight::Lit, ..Pen::thin(ColorRole::Sphere).faded(0.7) });
    sketch.mark(end, Glyph::Square, Pen::thin(ColorRole::Sphere));

    let tex = format!(r"{}\,v", Number::new(along).alone());
    mark_result(sketch, explanation, "p", at(along), projector.up - projector.right);
    sketch.arrow(start, at(along), Pen::of(Symbol::L));
    sketch.label_line(start, at(along), -projector.up, Pen::of(Symbol::L), tex, None);

    let across = v.cross(projector.back);
    let below = across * -across.dot(projector.up).signum();
    mark_start(sketch, explanation, sphere);
    sketch.label(end, below, Pen::thin(ColorRole::Sphere), format!("L = {ticks}"), None);
    if v != DVec3::ZERO && sketch.span(start, at(1.0)) > 20.0 {
        sketch.arrow(start, at(1.0), Pen::of(Symbol::V));
        sketch.label_line(start, at(1.0), projector.up, Pen::of(Symbol::V), "v".to_owned(), None);
    }
}
