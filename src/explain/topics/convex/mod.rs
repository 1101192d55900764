//! Two convex shapes: their Minkowski difference, GJK and EPA.

mod angles;
mod formula;
mod sketch;
mod walk;

use crate::explain::{Answer, Explainer, Focus, Shot, Study, Subject, Traits, step};
use crate::figure::{Reasoning, Sketch};
use crate::geometry::{Aabb, DVec3};
use crate::scene::fact::Quantity;
use crate::sim::Target;
use crate::text::{Message, msg};
use walk::{ConvexWalk, choose};

pub struct Convex;

fn walk(subject: &Subject) -> Option<ConvexWalk> {
    ConvexWalk::new(subject.study, subject.shot)
}

impl Explainer for Convex {
    fn traits(&self) -> Traits {
        Traits { focus: Focus::Shapes, is_timeless: true, ..Traits::default() }
    }

    fn formula(&self, subject: &Subject, out: &mut Reasoning) -> Result<(), Message> {
        formula::write(out, subject, &walk(subject).ok_or(msg!("needs-convex"))?);
        Ok(())
    }

    fn sketch(&self, subject: &Subject, sketch: &mut Sketch) {
        match walk(subject) {
            Some(walk) => sketch::draw(sketch, subject, &walk),
            None => step::draw(sketch, subject),
        }
    }

    fn stage_count(&self, subject: &Subject) -> usize {
        walk(subject).map_or(0, |walk| walk.stage_count())
    }

    fn shapes(&self, study: &Study, shot: &Shot) -> Option<[Target; 2]> {
        Some(choose(study, shot)?.map(|(party, _)| party))
    }

    fn angles(&self, subject: &Subject) -> Option<[f64; 2]> {
        walk(subject).as_ref().map(angles::best)
    }

    fn fit(&self, subject: &Subject, _: Aabb, points: &mut Vec<DVec3>) {
        if let Some(walk) = walk(subject) {
            *points = sketch::extent(&walk);
        }
    }

    fn fact(&self, subject: &Subject, quantity: Quantity) -> Option<Answer> {
        let end_of_tick = Shot { l: 1.0, ..subject.shot.clone() };
        let walk = || ConvexWalk::new(subject.study, &end_of_tick);
        Some(match quantity {
            Quantity::Gap => Answer::Number(walk()?.separation.distance),
            Quantity::Depth => Answer::Number((-walk()?.separation.distance).max(0.0)),
            Quantity::Touching => Answer::Flag(walk()?.separation.distance <= 0.0),
            Quantity::GjkSteps => Answer::count(walk()?.gjk.len() as u64),
            _ => return None,
        })
    }
}
