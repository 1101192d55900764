//! The explainer of each topic that a file can name.

use super::{
    bounce, broad_phase, c_trap, closest, convex, flight, gravity, hit_test, impulse, line, meshes,
    moving_wall, plane, quad, ray, separating_axes, slide, triangles,
};
use crate::explain::{Explainer, Explanation, Simulation, ViewState};
use crate::scene::Topic;

pub fn explainer(topic: Topic) -> &'static dyn Explainer {
    match topic {
        Topic::Method => &hit_test::HitTest,
        Topic::Flight => &flight::Flight,
        Topic::Line => &line::Line,
        Topic::Plane => &plane::Plane,
        Topic::Quad => &quad::Quad,
        Topic::Bounce => &bounce::Bounce,
        Topic::Slide => &slide::Slide,
        Topic::Gravity => &gravity::Gravity,
        Topic::MovingWall => &moving_wall::MovingWall,
        Topic::Impulse => &impulse::Impulse,
        Topic::CTrap => &c_trap::Trap,
        Topic::BroadPhase => &broad_phase::Crowd,
        Topic::Convex => &convex::Convex,
        Topic::Closest => &closest::Closest,
        Topic::Ray => &ray::Ray,
        Topic::SeparatingAxes => &separating_axes::SeparatingAxes,
        Topic::Triangles => &triangles::Triangles,
        Topic::Meshes => &meshes::Meshes,
    }
}

/// The explanation of `view_state`, on the topic that it names.
pub fn explanation_of<'a>(
    simulation: &'a Simulation,
    view_state: &'a ViewState,
) -> Explanation<'a> {
    Explanation::new(explainer(view_state.view.topic), simulation, view_state)
}
