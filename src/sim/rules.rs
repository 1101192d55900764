//! What a world is running.

use std::sync::Arc;

use bevy::prelude::Resource;

use crate::collision::response::Response;
use crate::methods::{Algorithm, Kind};
use crate::scene::{Setup, WallSpec};

/// With more pairs than this to test, a learner's code is asked only about those that come near each other.
const MOST_UNCULLED_PAIRS: usize = 64;

#[derive(Resource)]
pub struct Rules {
    pub setup: Arc<Setup>,
    /// The scene's own method, or one that it is being compared with.
    pub method: Algorithm,
}

impl Rules {
    /// Whether a pair that stays apart can be ruled out untested. A learner must see their test fire in thin air, if it does.
    pub fn is_culled(&self) -> bool {
        let (spheres, walls) = (self.setup.spheres.len(), &self.setup.walls);
        let pieces = |wall: &WallSpec| if wall.shape.convex().is_some() { 1 } else { wall.shape.face_count() };
        let pairs = || spheres * (walls.iter().map(pieces).sum::<usize>() + spheres / 2);
        self.method.is_built_in() || (!self.method.is_endless() && pairs() > MOST_UNCULLED_PAIRS)
    }

    pub fn response(&self) -> Response {
        self.setup.scene.response
    }

    /// Whether a snapshot reflects the velocity without asking if the sphere is approaching.
    pub fn always_turns(&self) -> bool {
        !self.setup.scene.check_approach && self.method.kind() == Kind::Snapshot
    }

    pub fn restitution(&self) -> f64 {
        self.setup.scene.restitution
    }
}
