//! An edit made at a hit follows that hit to its new tick. A switch of method or response keeps the
//! tick, to compare.

use glam::DVec2;

use super::state::{Followed, Session};
use crate::analysis::compare::tick_of_failure;
use crate::explain::{Simulation, explanation_of};
use crate::figure::eye::Lens;
use crate::methods::Method;
use crate::scene::Scene;
use crate::sim::{Hit, Target};

/// The search for a near miss looks at no more ticks than this.
const MOST_TICKS: usize = 2_000;

/// For a method that finds no hit, the true one, and the tick in which it should have been found.
pub fn missed_hit(simulation: &Simulation) -> Option<(&Hit, u32)> {
    let truth = simulation
        .comparison(Method::REFERENCE)?
        .0
        .filter(|_| simulation.timeline.hits.is_empty())?;
    Some((truth, tick_of_failure(simulation.setup(), simulation.timeline.method, truth)))
}

impl Session {
    pub(super) fn hit_on_show(&self, simulation: &Simulation) -> Option<Followed> {
        if self.followed.is_some() {
            return self.followed;
        }
        // In a crowd, every tick has hits.
        if self.is_playing
            || simulation.timeline.tracks.is_empty()
            || simulation.frame.log.tick != self.view_state.view.tick
        {
            return None;
        }
        let explanation = explanation_of(simulation, &self.view_state);
        let missed = missed_hit(simulation)
            .filter(|(_, tick)| *tick == explanation.tick())
            .map(|(truth, _)| *truth);
        let hit = explanation.pair_test?.hit.or(missed)?;
        let earlier = simulation
            .timeline
            .hits
            .iter()
            .filter(|other| other.is_of(hit.pair()) && other.time() < hit.time());
        Some(Followed { pair: hit.pair(), earlier: earlier.count(), is_due: false })
    }

    /// After a command that may have changed the scene from `old`.
    pub(super) fn follow_from(&mut self, old: &Scene, hit: Option<Followed>) {
        let new = &*self.view_state.scene;
        if new != old {
            let has_new_numbers = new.bodies != old.bodies
                || (new.restitution, new.gravity) != (old.restitution, old.gravity);
            let has_same_bodies = new
                .bodies
                .iter()
                .map(|body| body.form.kind())
                .eq(old.bodies.iter().map(|body| body.form.kind()));
            self.followed = hit
                .filter(|_| has_new_numbers && has_same_bodies)
                .map(|hit| Followed { is_due: true, ..hit });
        }
    }

    /// Moves the tick once the new flight is known. A handle that is being dragged must stay under
    /// the pointer, so that waits.
    pub fn follow_hit(&mut self, simulation: &Simulation, view_size: DVec2) {
        let is_known =
            simulation.is_complete() && simulation.setup().scene == self.view_state.scene;
        let Some(followed) =
            self.followed.filter(|followed| followed.is_due && is_known && !self.rig.is_held)
        else {
            return;
        };
        self.followed = Some(Followed { is_due: false, ..followed });
        let Some(tick) = tick_of(followed, simulation) else { return };
        if tick != self.view_state.view.tick {
            self.view_state.view.tick = tick;
            self.rig.ease();
        }
        let place =
            simulation.timeline.tracks.get(followed.pair.sphere).map(|track| track.at(tick.into()));
        if place.is_some_and(|place| {
            !Lens::new(self.view_state.eye, DVec2::ZERO, view_size).sees(place)
        }) {
            self.rig.reframe(0.5);
        }
    }
}

/// The same hit, or else the sphere's first, or the one that the method misses, or the nearest that
/// it comes to the wall.
fn tick_of(Followed { pair, earlier, .. }: Followed, simulation: &Simulation) -> Option<u32> {
    let hits = &simulation.timeline.hits;
    let same = hits.iter().filter(|hit| hit.is_of(pair)).take(earlier + 1).last();
    if let Some(hit) = same.or_else(|| hits.iter().find(|hit| hit.involves(pair.sphere))) {
        return Some(hit.tick);
    }
    if let Some((_, tick)) = missed_hit(simulation) {
        return Some(tick.min(simulation.setup().scene.ticks));
    }
    let Target::Wall(wall) = pair.target else { return None };
    let wall = simulation.setup().walls.get(wall)?;
    let track = simulation.timeline.tracks.get(pair.sphere)?;
    let marks = track.marks.iter().take(MOST_TICKS).enumerate();
    let distances = marks
        .map(|(tick, &center)| wall.shape.nearest(center - tick as f64 * wall.velocity).distance);
    (0..).zip(distances).skip(1).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(tick, _)| tick)
}
