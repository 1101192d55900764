//! The wall's extent: which s and t belong to it.

use super::points::{draw_plane_point, frame_plane_point, write_plane_point};
use crate::explain::{
    Explainer, Explanation, FactValue, MovablePoint, TopicFigure, TopicProperties,
};
use crate::figure::{Bounded, Comparison, Conclusion, Number, Reasoning, Sketch, Symbol, symbols};
use crate::geometry::{Aabb, DVec3, Extent};
use crate::scene::fact::Quantity;
use crate::text::keyword::Keyword;
use crate::text::{Message, msg};

pub struct QuadTopic;

impl Explainer for QuadTopic {
    fn properties(&self) -> TopicProperties {
        TopicProperties {
            is_timeless: true,
            movable_point: Some(MovablePoint::Wall),
            ..TopicProperties::default()
        }
    }

    fn formula(&self, explanation: &Explanation, out: &mut Reasoning) -> Result<(), Message> {
        let flat = &explanation.flat().ok_or(msg!("needs-flat"))?;
        write_plane_point(out, explanation, flat);
        let [s, t] = explanation.view_state.view.point;
        let (s_range, t_range) = flat.extent.ranges();
        let shows_result = !explanation.view_state.hides_result;
        let mut is_yes = true;
        for (symbol, x, bounds) in [(Symbol::S, s, s_range), (Symbol::T, t, t_range)] {
            let holds = bounds[0] <= x && x <= bounds[1];
            let unknown = Bounded { name: symbol.name(), symbol, value: Some(x), bounds };
            out.range(&unknown, Comparison::AtMost, "ask-in-range", shows_result.then_some(holds));
            is_yes &= holds;
        }
        if flat.extent == Extent::Triangle {
            let sum = symbols("@s + @t") + Number::beside(s + t, &[1.0]).equals().as_str();
            out.compare(
                &sum,
                Comparison::AtMost,
                "1",
                "ask-in-range",
                shows_result.then_some(s + t <= 1.0),
            );
            is_yes &= s + t <= 1.0;
        }
        let (badge, why) = if is_yes {
            (msg!("badge-inside"), msg!("why-inside"))
        } else {
            (msg!("badge-outside"), msg!("why-outside"))
        };
        out.conclusion = shows_result.then_some(Conclusion { is_yes, badge, why });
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
        let flat = explanation.flat()?;
        (quantity == Quantity::OnWall).then(|| FactValue::Flag(flat.extent.margin(s, t) >= 0.0))
    }
}
