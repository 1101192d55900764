//! What the formulas and the picture can be about, one topic to a folder. Each is an [`Explainer`](crate::explain::Explainer).

mod bounce;
pub mod broad_phase;
pub mod c_trap;
mod convex;
mod facts;
mod flight;
mod gravity;
mod hit_test;
mod impulse;
mod line;
mod list;
mod moving_wall;
mod plane;
mod points;
mod quad;
mod slide;
mod vectors;
