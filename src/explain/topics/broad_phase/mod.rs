//! The broad phase: from all pairs of spheres down to those whose boxes overlap.

mod formula;
mod sketch;
mod walk;

use crate::collision::broad::pair_count;
use crate::explain::{Answer, Explainer, Focus, Subject, Traits};
use crate::figure::{Ink, Reasoning, Sketch};
use crate::geometry::{Aabb, DVec3};
use crate::scene::Overlay;
use crate::scene::fact::Quantity;
use crate::text::Message;
use walk::SweepWalk;

pub struct Crowd;

impl Explainer for Crowd {
    fn traits(&self) -> Traits {
        Traits { focus: Focus::Crowd, ..Traits::default() }
    }

    fn formula(&self, subject: &Subject, out: &mut Reasoning) -> Result<(), Message> {
        formula::write(out, subject, &SweepWalk::new(subject));
        Ok(())
    }

    fn sketch(&self, subject: &Subject, sketch: &mut Sketch) {
        sketch::draw(sketch, subject, &SweepWalk::new(subject));
    }

    fn funnel(&self, subject: &Subject) -> Vec<(&'static str, u64, Ink)> {
        // Part of the way through the sweep, the totals would contradict the pairs found so far.
        if subject.shot.view.stage.is_some() || !subject.shot.view.shows(Overlay::Boxes) {
            return Vec::new();
        }
        let walk = SweepWalk::new(subject);
        vec![
            ("funnel-all", pair_count(walk.boxes.len()), Ink::Faint),
            ("funnel-compared", walk.comparisons, Ink::of_phase(subject.setup.scene.broad_phase)),
            ("funnel-boxes", walk.box_pairs, Ink::U),
            ("funnel-hits", walk.hits as u64, Ink::Hit),
        ]
    }

    fn stage_count(&self, subject: &Subject) -> usize {
        SweepWalk::new(subject).stops.len()
    }

    /// The boxes are compared before anything moves.
    fn moment(&self, subject: &Subject) -> f64 {
        if subject.shot.view.stage.is_some() { 0.0 } else { subject.shot.l }
    }

    fn angles(&self, _: &Subject) -> Option<[f64; 2]> {
        Some([8.0, 10.0])
    }

    /// The intervals hang below the scene.
    fn fit(&self, subject: &Subject, bodies: Aabb, points: &mut Vec<DVec3>) {
        if subject.shot.view.shows(Overlay::Boxes) && !bodies.is_empty() {
            points.push(
                bodies.min - DVec3::Y * 0.55 * bodies.size().max_element()
                    + DVec3::Z * bodies.size().z,
            );
        }
    }

    fn fact(&self, subject: &Subject, quantity: Quantity) -> Option<Answer> {
        Some(Answer::count(match quantity {
            Quantity::Bodies => subject.setup.spheres.len() as u64,
            Quantity::AllPairs => pair_count(subject.setup.spheres.len()),
            Quantity::BoxPairs => SweepWalk::new(subject).box_pairs,
            Quantity::Comparisons => SweepWalk::new(subject).comparisons,
            Quantity::SphereHits => subject.frame.log.sphere_hits() as u64,
            _ => return None,
        }))
    }
}
