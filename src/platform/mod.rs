//! All that differs from one system to another.
//!
//! The rest of the program reaches files, the clock and threads only through this layer, so a port
//! to another system changes only this folder. The exceptions cannot run without a desktop anyway:
//! the commands, the marking of homework and the film encoders.

pub mod atomic_file;
pub mod background;
pub mod clock;
pub mod confine;
#[cfg(feature = "gui")]
pub mod desktop;
pub mod files;
#[cfg(feature = "gui")]
pub mod folders;
pub mod heap;
#[cfg(all(feature = "gui", target_os = "macos"))]
mod macos;
pub mod terminal;
#[cfg(feature = "gui")]
pub mod watch;
