//! The wall's extent: which s and t belong to it.

use super::points::{fit_the_point, point_on_plane, walk_the_plane};
use crate::explain::{Explainer, Explanation, FactValue, MovablePoint, TopicProperties};
use crate::figure::{Bounded, Comparison, Conclusion, Number, Reasoning, Sketch, Symbol, symbols};
use crate::geometry::{Aabb, DVec3, Extent};
use crate::scene::fact::Quantity;
use crate::text::keyword::Keyword;
use crate::text::{Message, msg};

pub struct Quad;

impl Explainer for Quad {
    fn properties(&self) -> TopicProperties {
        TopicProperties {
            is_timeless: true,
            movable_point: Some(MovablePoint::Wall),
            ..TopicProperties::default()
        }
    }

    fn formula(&self, explanation: &Explanation, out: &mut Reasoning) -> Result<(), Message> {
        let flat = &explanation.flat().ok_or(msg!("needs-flat"))?;
        point_on_plane(out, explanation, flat);
        let [s, t] = explanation.view_state.view.point;
        let (s_range, t_range) = flat.extent.ranges();
        let is_open = !explanation.view_state.hides_result;
        let mut is_yes = true;
        for (symbol, x, bounds) in [(Symbol::S, s, s_range), (Symbol::T, t, t_range)] {
            let holds = bounds[0] <= x && x <= bounds[1];
            let unknown = Bounded { name: symbol.name(), symbol, value: Some(x), bounds };
            out.range(&unknown, Comparison::AtMost, "ask-in-range", is_open.then_some(holds));
            is_yes &= holds;
        }
        if flat.extent == Extent::Triangle {
            let sum = symbols("@s + @t") + Number::beside(s + t, &[1.0]).equals().as_str();
            out.compare(
                &sum,
                Comparison::AtMost,
                "1",
                "ask-in-range",
                is_open.then_some(s + t <= 1.0),
            );
            is_yes &= s + t <= 1.0;
        }
        let (badge, why) = if is_yes {
            (msg!("badge-inside"), msg!("why-inside"))
        } else {
            (msg!("badge-outside"), msg!("why-outside"))
        };
        out.conclusion = is_open.then_some(Conclusion { is_yes, badge, why });
        Ok(())
    }

    fn sketch(&self, explanation: &Explanation, sketch: &mut Sketch) {
        walk_the_plane(sketch, explanation);
    }

    fn fit(&self, explanation: &Explanation, _: Aabb, points: &mut Vec<DVec3>) {
        fit_the_point(explanation, points);
    }

    fn fact(&self, explanation: &Explanation, quantity: Quantity) -> Option<FactValue> {
        let [s, t] = explanation.view_state.view.point;
        let flat = explanation.flat()?;
        (quantity == Quantity::OnWall).then(|| FactValue::Flag(flat.extent.margin(s, t) >= 0.0))
    }
}
