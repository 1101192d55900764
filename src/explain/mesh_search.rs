//! One search of two meshes' bounding volume hierarchies, recorded so that it can be shown.

use crate::collision::Recorder;
use crate::collision::meshes::{MeshIntersection, Visit, crossings};
use crate::collision::triangles::PlaneCuts;
use crate::geometry::{DVec3, Mesh};

/// The search runs in each frame of a drag, so it gets less work than a query does.
const MAX_WORK: u64 = 1_000_000;
/// How many pairs of boxes can be stepped through.
const MAX_VISITS: usize = 5_000;
/// How many pairs of crossing triangles are drawn.
const MAX_DRAWN: usize = 10_000;

pub struct MeshSearch {
    pub meshes: [Mesh; 2],
    pub found: MeshIntersection,
    /// The first pairs of boxes, for stepping through.
    pub visits: Vec<Visit>,
    /// The segment that each of the first pairs of triangles shares. A coplanar pair has none.
    pub curve: Vec<Option<[DVec3; 2]>>,
}

/// Keeps the first [`MAX_VISITS`] visits.
struct FirstVisits(Vec<Visit>);

impl Recorder<Visit> for FirstVisits {
    fn note(&mut self, visit: impl FnOnce() -> Visit) {
        if self.0.len() < MAX_VISITS {
            self.0.push(visit());
        }
    }
}

impl MeshSearch {
    pub fn new([a, b]: [&Mesh; 2]) -> Self {
        let mut visits = FirstVisits(Vec::new());
        let found = crossings(a, b, MAX_WORK, &mut visits);
        let piece = |&[i, j]: &[u32; 2]| {
            PlaneCuts::of(a.corners(i as usize), b.corners(j as usize))?.shared()
        };
        let curve = found.pairs.iter().take(MAX_DRAWN).map(piece).collect();
        Self { meshes: [a.clone(), b.clone()], found, visits: visits.0, curve }
    }
}
