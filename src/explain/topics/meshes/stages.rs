//! The search of two meshes, a pair of boxes to a stage.

use std::sync::Arc;

use crate::collision::intersect::as_mesh;
use crate::collision::meshes::Visit;
use crate::explain::{Explanation, MeshSearch, Simulation, ViewState, pair};
use crate::geometry::Shape;
use crate::sim::Target;

/// Two meshes, or else a mesh and a flat wall.
pub fn choose(
    simulation: &Simulation,
    view_state: &ViewState,
) -> Option<[(Target, Arc<Shape>); 2]> {
    let is_mesh = |shape: &Shape| matches!(shape, Shape::Mesh(_));
    if view_state.view.pair.is_empty()
        && let Some(meshes) = pair::shapes(simulation, view_state, |_, shape| is_mesh(shape))
    {
        return Some(meshes);
    }
    let surfaces =
        pair::shapes(simulation, view_state, |_, shape| !matches!(shape, Shape::Solid(_)));
    surfaces.filter(|both| both.iter().any(|(_, shape)| is_mesh(shape)))
}

pub struct MeshStages {
    pub search: Arc<MeshSearch>,
    /// Stage 0 shows only the meshes, and the last stage is the result.
    pub reached: usize,
}

impl MeshStages {
    pub fn new(explanation: &Explanation) -> Option<Self> {
        let [(_, a), (_, b)] = choose(explanation.simulation, explanation.view_state)?;
        let search = explanation.simulation.mesh_search([&*as_mesh(&a)?, &*as_mesh(&b)?]);
        let reached = explanation.view_state.reached(search.visits.len() + 1);
        Some(Self { search, reached })
    }

    /// The pair of boxes on show.
    pub fn visit(&self) -> Option<Visit> {
        self.search.visits.get(self.reached.checked_sub(1)?).copied()
    }

    pub fn triangle_counts(&self) -> [u64; 2] {
        self.search.meshes.each_ref().map(|mesh| mesh.surface.triangles.len() as u64)
    }

    /// How many pairs of triangles would be tested with no hierarchy.
    pub fn all_pairs(&self) -> u64 {
        self.triangle_counts().iter().product()
    }
}
