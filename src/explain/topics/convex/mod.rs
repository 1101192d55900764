//! Two convex shapes: their Minkowski difference, GJK and EPA.

mod camera;
mod formula;
mod sketch;
mod stages;

use crate::explain::{
    Explainer, Explanation, FactValue, Focus, Simulation, TopicFigure, TopicProperties, ViewState,
};
use crate::figure::{Reasoning, Sketch};
use crate::geometry::{Aabb, DVec3};
use crate::scene::fact::Quantity;
use crate::sim::Target;
use crate::text::{Message, msg};
use stages::{ConvexStages, choose};

pub struct ConvexTopic;

fn stages_of(explanation: &Explanation) -> Option<ConvexStages> {
    ConvexStages::new(explanation.simulation, explanation.view_state)
}

impl Explainer for ConvexTopic {
    fn properties(&self) -> TopicProperties {
        TopicProperties { focus: Focus::Shapes, is_timeless: true, ..TopicProperties::default() }
    }

    fn formula(&self, explanation: &Explanation, out: &mut Reasoning) -> Result<(), Message> {
        formula::write(out, explanation, &stages_of(explanation).ok_or(msg!("needs-convex"))?);
        Ok(())
    }

    fn sketch(&self, explanation: &Explanation, sketch: &mut Sketch) -> TopicFigure {
        let Some(stages) = stages_of(explanation) else { return TopicFigure::Usual };
        sketch::draw(sketch, explanation, &stages);
        TopicFigure::Own
    }

    fn stage_count(&self, explanation: &Explanation) -> usize {
        stages_of(explanation).map_or(0, |stages| stages.stage_count())
    }

    fn shapes(&self, simulation: &Simulation, view_state: &ViewState) -> Option<[Target; 2]> {
        Some(choose(simulation, view_state)?.map(|(body, _)| body))
    }

    fn camera_angles(&self, explanation: &Explanation) -> Option<[f64; 2]> {
        stages_of(explanation).as_ref().map(camera::best_angles)
    }

    fn adjust_framing(&self, explanation: &Explanation, _: Aabb, points: &mut Vec<DVec3>) {
        if let Some(stages) = stages_of(explanation) {
            *points = sketch::extent(&stages);
        }
    }

    fn fact(&self, explanation: &Explanation, quantity: Quantity) -> Option<FactValue> {
        let end_of_tick = ViewState { l: 1.0, ..explanation.view_state.clone() };
        let at_end = || ConvexStages::new(explanation.simulation, &end_of_tick);
        Some(match quantity {
            Quantity::Gap => FactValue::Number(at_end()?.separation.distance),
            Quantity::Depth => FactValue::Number((-at_end()?.separation.distance).max(0.0)),
            Quantity::Touching => FactValue::Flag(at_end()?.separation.distance <= 0.0),
            Quantity::GjkSteps => FactValue::count(at_end()?.gjk.len() as u64),
            _ => return None,
        })
    }
}
