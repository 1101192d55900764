//! From a method's answers to contacts in the queue. Each [`TestKind`] of answer has a detector of
//! its own.

mod approach;
mod crossing;
mod passage;
mod point;
mod search;
mod snapshot;
mod spheres;
mod sweep;

use bevy::prelude::Resource;

pub use search::{Detector, Search};
pub use spheres::SpherePairs;

use super::sphere::Sphere;
use super::walls::Walls;
use crate::methods::TestKind;

/// A detector for each group of walls.
#[derive(Resource)]
pub struct WallDetector(Vec<Box<dyn Detector>>);

impl WallDetector {
    pub fn new(kind: TestKind, groups: usize) -> Self {
        let new = |_| -> Box<dyn Detector> {
            match kind {
                TestKind::Snapshot => Box::new(snapshot::SnapshotDetector::default()),
                TestKind::Crossing => Box::new(crossing::CrossingDetector::default()),
                TestKind::Sweep => Box::new(sweep::SweepDetector),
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

    /// Queues each group's hits on the sphere's current segment. The earliest will make the others
    /// stale.
    #[inline]
    pub fn search(&mut self, sphere: &mut Sphere, groups: &[Walls], search: &mut Search) {
        if !sphere.is_crushed {
            for walls in groups {
                walls.see(sphere, |sphere| self.of(walls).search(sphere, walls, search));
            }
        }
    }
}
