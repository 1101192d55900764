//! From a scene at one moment to what is shown of it, for whatever topic.
//!
//! Nothing here draws. A [`Shot`] says what to show, a [`Study`] holds the simulation, and a
//! [`Subject`] is the two together, with the [`Explainer`] of the shot's topic.

mod answer;
pub mod axes;
mod descent;
pub mod drive;
pub mod framing;
pub mod pair;
mod paths;
mod picture;
mod probe;
pub mod scenery;
mod shot;
pub mod step;
mod stepping;
mod study;
mod subject;
pub mod topics;
pub mod typed;
mod variables;
mod wall;

pub use answer::Answer;
pub use descent::Descent;
pub use probe::{Probe, Verdict};
pub use shot::{Aids, Caption, Halo, Shot, Spot};
pub use stepping::Stepping;
pub use study::Study;
pub use subject::{Explainer, Focus, Subject, Traits, Walker};
