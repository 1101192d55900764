//! What a world is running.

use std::sync::Arc;

use bevy::prelude::Resource;

use crate::collision::response::Response;
use crate::methods::Method;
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

    pub fn restitution(&self) -> f64 {
        self.setup.scene.restitution
    }
}
