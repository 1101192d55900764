//! Two convex shapes: their Minkowski difference, GJK and EPA.

mod angles;
mod formula;
mod sketch;
mod stages;

use crate::explain::{
    Explainer, Explanation, FactValue, Focus, Simulation, TopicProperties, ViewState, sphere_step,
};
use crate::figure::{Reasoning, Sketch};
use crate::geometry::{Aabb, DVec3};
use crate::scene::fact::Quantity;
use crate::sim::Target;
use crate::text::{Message, msg};
use stages::{ConvexWalk, choose};

pub struct Convex;

fn walk(explanation: &Explanation) -> Option<ConvexWalk> {
    ConvexWalk::new(explanation.simulation, explanation.view_state)
}

impl Explainer for Convex {
    fn properties(&self) -> TopicProperties {
        TopicProperties { focus: Focus::Shapes, is_timeless: true, ..TopicProperties::default() }
    }

    fn formula(&self, explanation: &Explanation, out: &mut Reasoning) -> Result<(), Message> {
        formula::write(out, explanation, &walk(explanation).ok_or(msg!("needs-convex"))?);
        Ok(())
    }

    fn sketch(&self, explanation: &Explanation, sketch: &mut Sketch) {
        match walk(explanation) {
            Some(walk) => sketch::draw(sketch, explanation, &walk),
            None => sphere_step::draw(sketch, explanation),
        }
    }

    fn stage_count(&self, explanation: &Explanation) -> usize {
        walk(explanation).map_or(0, |walk| walk.stage_count())
    }

    fn shapes(&self, simulation: &Simulation, view_state: &ViewState) -> Option<[Target; 2]> {
        Some(choose(simulation, view_state)?.map(|(party, _)| party))
    }

    fn angles(&self, explanation: &Explanation) -> Option<[f64; 2]> {
        walk(explanation).as_ref().map(angles::best)
    }

    fn fit(&self, explanation: &Explanation, _: Aabb, points: &mut Vec<DVec3>) {
        if let Some(walk) = walk(explanation) {
            *points = sketch::extent(&walk);
        }
    }

    fn fact(&self, explanation: &Explanation, quantity: Quantity) -> Option<FactValue> {
        let end_of_tick = ViewState { l: 1.0, ..explanation.view_state.clone() };
        let walk = || ConvexWalk::new(explanation.simulation, &end_of_tick);
        Some(match quantity {
            Quantity::Gap => FactValue::Number(walk()?.separation.distance),
            Quantity::Depth => FactValue::Number((-walk()?.separation.distance).max(0.0)),
            Quantity::Touching => FactValue::Flag(walk()?.separation.distance <= 0.0),
            Quantity::GjkSteps => FactValue::count(walk()?.gjk.len() as u64),
            _ => return None,
        })
    }
}
