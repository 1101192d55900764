//! A plane in three forms: by two edges, by its normal, and as a 4-vector.

use super::points::{draw_plane_point, frame_plane_point, is_last_form_shown, write_plane_point};
use crate::explain::{
    Explainer, Explanation, FactValue, MovablePoint, TopicFigure, TopicProperties,
};
use crate::figure::{Number, Reasoning, Sketch, Symbol, is, symbols};
use crate::geometry::{Aabb, DVec3};
use crate::scene::fact::Quantity;
use crate::text::{Message, msg};

pub struct PlaneTopic;

impl Explainer for PlaneTopic {
    fn properties(&self) -> TopicProperties {
        TopicProperties {
            is_timeless: true,
            movable_point: Some(MovablePoint::Wall),
            is_infinite_plane: true,
            ..TopicProperties::default()
        }
    }

    fn stage_count(&self, _: &Explanation) -> usize {
        3
    }

    fn formula(&self, explanation: &Explanation, out: &mut Reasoning) -> Result<(), Message> {
        let flat = &explanation.flat().ok_or(msg!("needs-flat"))?;
        let n = flat.plane.n;
        let d = flat.plane.d;
        out.note(msg!("form-parametric"));
        write_plane_point(out, explanation, flat);
        if is_last_form_shown(explanation, 1) {
            return Ok(());
        }
        out.note(msg!("form-normal"));
        out.math(symbols(r"@n \cdot (X - @P) = 0"));
        let unless_hidden = |tex: String| (!explanation.view_state.hides_result).then_some(tex);
        out.worked(
            symbols(r"@n = \frac{@u \times @w}{|@u \times @w|}"),
            unless_hidden(is(Symbol::N, &Number::vector(n))),
        );
        if is_last_form_shown(explanation, 2) {
            return Ok(());
        }
        out.note(msg!("form-vector"));
        out.worked(
            symbols(r"@plane = (@n,\, -@n \cdot @P)"),
            unless_hidden(is(Symbol::Plane, &Number::tuple(&[n.x, n.y, n.z, d]))),
        );
        Ok(())
    }

    fn sketch(&self, explanation: &Explanation, sketch: &mut Sketch) -> TopicFigure {
        draw_plane_point(sketch, explanation);
        TopicFigure::Own
    }

    fn adjust_framing(&self, explanation: &Explanation, _: Aabb, points: &mut Vec<DVec3>) {
        frame_plane_point(explanation, points);
    }

    fn fact(&self, explanation: &Explanation, quantity: Quantity) -> Option<FactValue> {
        let [s, t] = explanation.view_state.view.point;
        match quantity {
            Quantity::PointS => Some(FactValue::Number(s)),
            Quantity::PointT => Some(FactValue::Number(t)),
            Quantity::PlanePoint => Some(FactValue::Vector(explanation.flat()?.point_at(s, t))),
            _ => None,
        }
    }
}
