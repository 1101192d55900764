//! From a method's answers to hits. Each [`Kind`] of answer needs its own care, so that no hit leaks.

mod approach;
mod behind;
mod crossing;
mod lift;
mod passage;
mod seam;
mod search;
mod snapshot;
mod spheres;
mod sweep;
mod thin;
mod wedge;

use bevy::prelude::Resource;

pub use search::{Detector, Search};
pub use spheres::SpherePairs;
pub use wedge::RATTLE;

use super::sphere::Sphere;
use super::walls::Walls;
use crate::geometry::DVec3;
use crate::methods::Kind;

/// A detector for each group of walls.
#[derive(Resource)]
pub struct WallDetector(Vec<Box<dyn Detector>>);

impl WallDetector {
    pub fn new(kind: Kind, groups: usize) -> Self {
        let new = |_| -> Box<dyn Detector> {
            match kind {
                Kind::Snapshot => Box::new(snapshot::Snapshots::default()),
                Kind::Crossing => Box::new(crossing::Crossings::default()),
                Kind::Sweep => Box::new(sweep::Sweeps),
            }
        };
        Self((0..groups).map(new).collect())
    }

    pub fn of(&mut self, walls: &Walls) -> &mut dyn Detector {
        &mut *self.0[walls.index]
    }

    pub fn begin_tick(&mut self) {
        for detector in &mut self.0 {
            detector.begin_tick();
        }
    }

    /// Queues each group's hits on the sphere's current leg. The earliest will make the others stale.
    #[inline]
    pub fn search(&mut self, sphere: &mut Sphere, groups: &[Walls], search: &mut Search) {
        if !sphere.is_crushed {
            for walls in groups {
                walls.see(sphere, |sphere| self.of(walls).search(sphere, walls, search));
            }
        }
    }

    /// Something that is not one of these walls is about to turn the sphere, at this time and place.
    pub fn meet_other(&mut self, sphere: &mut Sphere, time: f64, center: DVec3, walls: &Walls) {
        walls.see(sphere, |sphere| self.of(walls).meet_other(sphere, center - time * walls.velocity, walls));
    }
}
