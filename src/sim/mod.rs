//! The simulation: sphere and wall entities, moved once a tick by the systems of [`SimPlugin`].
//!
//! Start in `plugin.rs`. The window, the commands, the timeline and films all run those same systems.

mod cluster;
mod detect;
mod ending;
mod frame;
mod impact;
mod leg;
mod log;
mod meet;
mod memory;
mod motion;
mod pile;
mod plugin;
mod queue;
mod quiet;
mod respond;
mod rules;
mod sphere;
mod support;
mod tester;
mod timeline;
mod tolerance;
mod walls;
mod warnings;
mod world;

pub use ending::Ending;
pub use frame::Frame;
pub use leg::Leg;
pub use log::{Funnel, Hit, Pair, Target, too_crowded};
pub use plugin::SimPlugin;
pub use quiet::skip_quiet_ticks;
pub use sphere::{MOST_CONTACTS, Sphere};
pub use tester::{Test, test_of_pair};
pub use timeline::{Timeline, Track, is_past};
pub use walls::Wall;
pub use warnings::warnings;
pub use world::{empty_world, load, run_tick, scratch_world, spheres};
