//! One search down two meshes' trees, with what it takes to show it.

use crate::collision::Recorder;
use crate::collision::meshes::{MeshIntersection, Visit, crossings};
use crate::collision::triangles::PlaneCuts;
use crate::geometry::{DVec3, Mesh};

/// The search runs in each frame of a drag, so it gets less work than a query does.
const MOST_WORK: u64 = 1_000_000;
const MOST_VISITS: usize = 5_000;
const MOST_DRAWN: usize = 10_000;

pub struct MeshSearch {
    pub meshes: [Mesh; 2],
    pub found: MeshIntersection,
    /// The first pairs of boxes, for stepping through.
    pub visits: Vec<Visit>,
    /// For each of the first pairs found, the piece of the curve that it makes. A pair in one plane
    /// makes none.
    pub curve: Vec<Option<[DVec3; 2]>>,
}

struct FirstVisits(Vec<Visit>);

impl Recorder<Visit> for FirstVisits {
    fn note(&mut self, visit: impl FnOnce() -> Visit) {
        if self.0.len() < MOST_VISITS {
            self.0.push(visit());
        }
    }
}

impl MeshSearch {
    pub fn new([a, b]: [&Mesh; 2]) -> Self {
        let mut visits = FirstVisits(Vec::new());
        let found = crossings(a, b, MOST_WORK, &mut visits);
        let piece = |&[i, j]: &[u32; 2]| {
            PlaneCuts::of(a.corners(i as usize), b.corners(j as usize))?.shared()
        };
        let curve = found.pairs.iter().take(MOST_DRAWN).map(piece).collect();
        Self { meshes: [a.clone(), b.clone()], found, visits: visits.0, curve }
    }
}
