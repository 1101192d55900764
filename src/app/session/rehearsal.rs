//! A session that runs with no window, for checking lessons and for tests.

use bevy::prelude::World;
use glam::DVec2;

use super::command::Command;
use super::state::Session;
use crate::explain::{Explanation, Simulation, explanation_of};
use crate::scene::LoadedDocument;
use crate::sim;

const VIEW_SIZE: DVec2 = DVec2::new(640.0, 480.0);

/// A session with its own simulation. Every command is simulated in full before the next.
pub struct Rehearsal {
    pub session: Session,
    pub simulation: Simulation,
    world: World,
}

impl Rehearsal {
    pub fn new(source: LoadedDocument) -> Self {
        let session = Session::new(source);
        let mut world = sim::empty_world();
        let simulation = Simulation::new(session.view_state.scene.clone(), &mut world);
        let mut rehearsal = Self { session, simulation, world };
        rehearsal.pass(0.0);
        rehearsal
    }

    pub fn apply(&mut self, command: Command) {
        self.session.apply(command, &self.simulation);
        self.pass(0.0);
    }

    /// Lets some seconds go by, as one frame of the window would.
    pub fn pass(&mut self, seconds: f64) {
        self.session.advance(seconds, true);
        self.simulation.finish(&self.session.view_state, &mut self.world, u32::MAX);
        self.session.go_to_followed_hit(&self.simulation, VIEW_SIZE);
        self.simulation.finish(&self.session.view_state, &mut self.world, u32::MAX);
        let view_state = self.session.view_state.clone();
        self.session.observe(&explanation_of(&self.simulation, &view_state), VIEW_SIZE);
    }

    pub fn explanation(&self) -> Explanation<'_> {
        explanation_of(&self.simulation, &self.session.view_state)
    }
}
