//! The wall's extent: which s and t belong to it.

use super::points::{fit_the_point, point_on_plane, walk_the_plane};
use crate::explain::{Answer, Explainer, Subject, Traits, Walker};
use crate::figure::{Bounded, Comparison, Conclusion, Number, Reasoning, Sketch, Symbol, symbols};
use crate::geometry::{Aabb, DVec3, Extent};
use crate::scene::fact::Quantity;
use crate::text::keyword::Keyword;
use crate::text::{Message, msg};

pub struct Quad;

impl Explainer for Quad {
    fn traits(&self) -> Traits {
        Traits { is_timeless: true, walker: Some(Walker::Wall), ..Traits::default() }
    }

    fn formula(&self, subject: &Subject, out: &mut Reasoning) -> Result<(), Message> {
        let flat = &subject.flat().ok_or(msg!("needs-flat"))?;
        point_on_plane(out, subject, flat);
        let [s, t] = subject.shot.view.point;
        let (s_range, t_range) = flat.extent.ranges();
        let is_open = !subject.shot.veiled;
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

    fn sketch(&self, subject: &Subject, sketch: &mut Sketch) {
        walk_the_plane(sketch, subject);
    }

    fn fit(&self, subject: &Subject, _: Aabb, points: &mut Vec<DVec3>) {
        fit_the_point(subject, points);
    }

    fn fact(&self, subject: &Subject, quantity: Quantity) -> Option<Answer> {
        let [s, t] = subject.shot.view.point;
        let flat = subject.flat()?;
        (quantity == Quantity::OnWall).then(|| Answer::Flag(flat.extent.margin(s, t) >= 0.0))
    }
}
