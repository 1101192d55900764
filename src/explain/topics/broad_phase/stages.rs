//! Sweep and prune, an endpoint at a time.

use crate::collision::broad::sweep_and_prune::{self, Stop};
use crate::explain::Explanation;
use crate::geometry::Aabb;
use crate::sim::Funnel;

/// A sweep of more spheres than this cannot be followed by eye, so it has no stages.
pub const MAX_STEPPED: usize = 40;

pub struct SweepStages {
    /// The swept box of each sphere's proposed move.
    pub boxes: Vec<Aabb>,
    /// The endpoints of the intervals, in the order of the sweep. Empty for a large crowd.
    pub stops: Vec<Stop>,
    /// The endpoint that the sweep has been stepped to.
    pub current: Option<usize>,
    /// The overlapping pairs found so far.
    pub pairs: Vec<(usize, usize)>,
    /// The comparisons that the scene's broad phase makes in the whole tick.
    pub comparisons: u64,
    /// The pairs of overlapping boxes in the whole tick.
    pub box_pairs: u64,
    /// The hits between spheres in the whole tick.
    pub hits: usize,
}

impl SweepStages {
    pub fn new(explanation: &Explanation) -> Self {
        let setup = explanation.setup;
        let frame = &explanation.frame;
        let boxes = frame.swept_boxes();
        let mut stops = Vec::new();
        let mut pairs = Vec::new();
        let mut funnel = frame.log.funnel;
        if boxes.len() <= MAX_STEPPED {
            pairs = sweep_and_prune::find(&boxes, &mut stops).pairs;
            funnel = Funnel {
                comparisons: setup.scene.broad_phase.find(&boxes).comparisons,
                box_pairs: pairs.len() as u64,
            };
        }
        // Stages count from 1.
        let stage = explanation.view_state.view.stage;
        let current =
            stage.and_then(|stage| (stage.max(1) as usize).min(stops.len()).checked_sub(1));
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

    /// The endpoint on show.
    pub fn stop(&self) -> Option<&Stop> {
        self.stops.get(self.current?)
    }
}
