//! "Keep this flight": an earlier flight, to compare the present one with.

use serde::{Deserialize, Serialize};

use crate::geometry::{DVec3, Shape};
use crate::scene::Setup;
use crate::sim::Timeline;

/// The corners of all the paths together. More would only be a tangle.
const MAX_CORNERS: usize = 4_000;
const MAX_WALLS: usize = 12;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct KeptFlight {
    pub paths: Vec<KeptPath>,
    /// The corners of the flat walls, so that the ghost does not bounce off nothing once one moves.
    pub walls: Vec<Vec<DVec3>>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct KeptPath {
    pub radius: f64,
    /// The time and place of the start, of each turn, and of the end.
    pub corners: Vec<(f64, DVec3)>,
}

impl KeptFlight {
    /// The flights of the spheres, as far as they have been simulated.
    pub fn of(timeline: &Timeline) -> Self {
        let tracks = &timeline.tracks;
        let mut paths = Vec::new();
        for (track, sphere) in tracks.iter().zip(&timeline.setup.spheres) {
            let last_tick = (track.marks.len() - 1) as f64;
            let corners = track.between(0.0, last_tick).take(MAX_CORNERS / tracks.len()).collect();
            paths.push(KeptPath { radius: sphere.radius, corners });
        }
        Self { paths, walls: flat_walls(&timeline.setup) }
    }
}

impl KeptPath {
    /// Where the ghost is at a time. `None` once its flight is over.
    pub fn at(&self, time: f64) -> Option<DVec3> {
        let next = self.corners.partition_point(|(when, _)| *when < time);
        let (end, to) = *self.corners.get(next)?;
        let (start, from) = self.corners[next.saturating_sub(1)];
        Some(if end > start { from.lerp(to, (time - start) / (end - start)) } else { to })
    }
}

/// The corners of the first few flat walls that stand still.
pub fn flat_walls(setup: &Setup) -> Vec<Vec<DVec3>> {
    let mut walls = Vec::new();
    for wall in setup.walls.iter().take(MAX_WALLS) {
        if let Shape::Flat(flat) = &*wall.shape
            && wall.velocity == DVec3::ZERO
        {
            walls.push(flat.corners().to_vec());
        }
    }
    walls
}
