//! A plane in three forms: by two edges, by its normal, and as a 4-vector.

use super::points::{ends_at, fit_the_point, point_on_plane, walk_the_plane};
use crate::explain::{Answer, Explainer, Subject, Traits, Walker};
use crate::figure::{Number, Reasoning, Sketch, Symbol, is, symbols};
use crate::geometry::{Aabb, DVec3};
use crate::scene::fact::Quantity;
use crate::text::{Message, msg};

pub struct Plane;

impl Explainer for Plane {
    fn traits(&self) -> Traits {
        Traits {
            is_timeless: true,
            walker: Some(Walker::Wall),
            is_endless: true,
            ..Traits::default()
        }
    }

    fn stage_count(&self, _: &Subject) -> usize {
        3
    }

    fn formula(&self, subject: &Subject, out: &mut Reasoning) -> Result<(), Message> {
        let flat = &subject.flat().ok_or(msg!("needs-flat"))?;
        let n = flat.plane.n;
        let d = flat.plane.d;
        out.note(msg!("form-parametric"));
        point_on_plane(out, subject, flat);
        if ends_at(subject, 1) {
            return Ok(());
        }
        out.note(msg!("form-normal"));
        out.math(symbols(r"@n \cdot (X - @P) = 0"));
        let known = |tex: String| (!subject.shot.veiled).then_some(tex);
        out.worked(
            symbols(r"@n = \frac{@u \times @w}{|@u \times @w|}"),
            known(is(Symbol::N, &Number::vector(n))),
        );
        if ends_at(subject, 2) {
            return Ok(());
        }
        out.note(msg!("form-vector"));
        out.worked(
            symbols(r"@plane = (@n,\, -@n \cdot @P)"),
            known(is(Symbol::Plane, &Number::tuple(&[n.x, n.y, n.z, d]))),
        );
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
        match quantity {
            Quantity::PointS => Some(Answer::Number(s)),
            Quantity::PointT => Some(Answer::Number(t)),
            Quantity::PlanePoint => Some(Answer::Vector(subject.flat()?.point_at(s, t))),
            _ => None,
        }
    }
}
