//! The wall's extent: which s and t belong to it.

use super::points::{fit_the_point, point_on_plane, walk_the_plane};
use crate::explain::{Answer, Explainer, Subject, Traits, Walker};
use crate::figure::{Conclusion, Number, Reasoning, Row, Sketch, Symbol, is, symbols};
use crate::geometry::{Aabb, DVec3, Extent};
use crate::scene::fact::Quantity;
use crate::text::{Message, msg};

pub struct Quad;

impl Explainer for Quad {
    fn traits(&self) -> Traits {
        Traits { is_timeless: true, walker: Some(Walker::Wall), ..Traits::default() }
    }

    fn formula(&self, subject: &Subject, out: &mut Reasoning) -> Result<(), Message> {
        let flat = &subject.flat().ok_or(msg!("needs-flat"))?;
        point_on_plane(out, subject, flat);
        let ([s, t], (s_range, t_range), is_open) =
            (subject.shot.view.point, flat.extent.ranges(), !subject.shot.veiled);
        for (symbol, x, [low, high]) in [(Symbol::S, s, s_range), (Symbol::T, t, t_range)] {
            let [first, last] = [low, high].map(|bound| Number::beside(bound, &[x]).alone());
            let middle = format!("{} {}", symbol.tex(), is(symbol, &Number::beside(x, &[low, high])));
            out.condition(format!(r"{first} \le {middle} \le {last}"), is_open.then(|| (low..=high).contains(&x)));
        }
        if flat.extent == Extent::Triangle {
            out.condition(
                format!(r"{} {} \le 1", symbols("@s + @t"), Number::beside(s + t, &[1.0]).equals()),
                is_open.then_some(s + t <= 1.0),
            );
        }
        let is_yes = out.rows.iter().all(|row| !matches!(row, Row::Math { holds: Some(false), .. }));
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
