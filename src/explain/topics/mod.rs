//! What the formulas and the picture can be about, one topic to a folder. Each is an
//! [`Explainer`](crate::explain::Explainer).

mod bounce;
mod broad_phase;
pub mod c_trap;
mod closest;
mod convex;
mod flight;
mod gravity;
mod hit_test;
mod impulse;
mod line;
mod list;
mod meshes;
mod moving_wall;
mod plane;
mod points;
mod quad;
mod ray;
mod separating_axes;
mod slide;
mod target;
mod triangles;
mod vectors;

pub use list::{explainer, explanation_of};
