//! Sweep and prune, an endpoint at a time.

use crate::collision::broad::sweep_and_prune::{self, Stop};
use crate::explain::Explanation;
use crate::geometry::Aabb;
use crate::sim::Funnel;

/// More spheres than this cannot be followed by eye.
pub const MOST_WALKED: usize = 40;

pub struct SweepWalk {
    /// The swept box of each sphere's proposed move.
    pub boxes: Vec<Aabb>,
    /// Empty for a large crowd.
    pub stops: Vec<Stop>,
    /// The endpoint that the walk has been stepped to.
    pub current: Option<usize>,
    /// The overlapping pairs found so far.
    pub pairs: Vec<(usize, usize)>,
    /// The comparisons that the scene's broad phase makes in the whole tick, and the pairs that it
    /// finds.
    pub comparisons: u64,
    pub box_pairs: u64,
    pub hits: usize,
}

impl SweepWalk {
    pub fn new(explanation: &Explanation) -> Self {
        let setup = explanation.setup;
        let frame = &explanation.frame;
        let boxes = frame.swept_boxes();
        let mut stops = Vec::new();
        let mut pairs = Vec::new();
        let mut funnel = frame.log.funnel;
        if boxes.len() <= MOST_WALKED {
            pairs = sweep_and_prune::find(&boxes, &mut stops).pairs;
            funnel = Funnel {
                comparisons: setup.scene.broad_phase.find(&boxes).comparisons,
                box_pairs: pairs.len() as u64,
            };
        }
        let current = explanation
            .view_state
            .view
            .stage
            .and_then(|stage| (stage.max(1) as usize).min(stops.len()).checked_sub(1));
        if let Some(current) = current {
            let has_started =
                |index: usize| stops[..=current].iter().any(|stop| stop.index == index);
            pairs.retain(|&(a, b)| has_started(a) && has_started(b));
        }
        Self {
            boxes,
            stops,
            current,
            pairs,
            comparisons: funnel.comparisons,
            box_pairs: funnel.box_pairs,
            hits: frame.log.sphere_hits(),
        }
    }

    pub fn stop(&self) -> Option<&Stop> {
        self.stops.get(self.current?)
    }
}
