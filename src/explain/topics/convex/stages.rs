//! GJK and EPA, an iteration at a time.

use std::sync::Arc;

use crate::collision::distance::{self, Separation};
use crate::collision::epa::EpaIteration;
use crate::collision::gjk::GjkIteration;
use crate::explain::{Simulation, ViewState, pair};
use crate::geometry::{Piece, Shape};
use crate::sim::Target;

/// The two convex shapes to explain.
pub fn choose(
    simulation: &Simulation,
    view_state: &ViewState,
) -> Option<[(Target, Arc<Shape>); 2]> {
    pair::shapes(simulation, view_state, |_, shape| shape.convex().is_some())
}

pub struct ConvexStages {
    pub bodies: [Target; 2],
    pub shapes: [Arc<Shape>; 2],
    pub separation: Separation,
    pub gjk: Vec<GjkIteration>,
    pub epa: Vec<EpaIteration>,
    /// How many iterations have been stepped through. `None` shows the result, and 0 only the
    /// shapes.
    pub reached: Option<usize>,
}

impl ConvexStages {
    pub fn new(simulation: &Simulation, view_state: &ViewState) -> Option<Self> {
        let [(first, a), (second, b)] = choose(simulation, view_state)?;
        let mut gjk = Vec::new();
        let mut epa = Vec::new();
        let separation = distance::between(a.convex()?, b.convex()?, &mut gjk, &mut epa);
        let stage = view_state
            .view
            .stage
            .map(|stage| stage as usize)
            .filter(|&stage| stage <= gjk.len() + epa.len());
        Some(Self {
            bodies: [first, second],
            shapes: [a, b],
            separation,
            gjk,
            epa,
            reached: if view_state.hides_result { Some(0) } else { stage },
        })
    }

    /// The two shapes, which were chosen for being convex.
    pub fn pieces(&self) -> Option<[Piece<'_>; 2]> {
        Some([self.shapes[0].convex()?, self.shapes[1].convex()?])
    }

    /// Every iteration, and then the result.
    pub fn stage_count(&self) -> usize {
        self.gjk.len() + self.epa.len() + 1
    }

    /// The GJK iteration on show, counting from 1.
    pub fn gjk_iteration(&self) -> Option<(usize, &GjkIteration)> {
        let number = self.reached?;
        Some((number, self.gjk.get(number.checked_sub(1)?)?))
    }

    /// The EPA iteration on show, counting from 1.
    pub fn epa_iteration(&self) -> Option<(usize, &EpaIteration)> {
        let number = self.reached?.checked_sub(self.gjk.len())?;
        Some((number, self.epa.get(number.checked_sub(1)?)?))
    }
}
