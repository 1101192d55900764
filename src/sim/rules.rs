//! What a world is running.

use std::sync::Arc;

use bevy::prelude::Resource;

use crate::collision::response::Response;
use crate::methods::{Kind, Method};
use crate::scene::Setup;

#[derive(Resource)]
pub struct Rules {
    pub setup: Arc<Setup>,
    /// The scene's own method, or one that it is being compared with.
    pub method: Method,
}

impl Rules {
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
