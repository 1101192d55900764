//! What the user is working on: the document, the live scene and view, and every way of changing
//! them.
//!
//! Panels, drag handles, keys and lesson steps all issue a [`Command`], so validation, undo and
//! re-simulation exist once. Nothing here needs a window.

mod apply;
mod attempts;
mod authoring;
mod camera;
mod case;
mod code_file;
mod command;
mod disk;
mod draft;
pub mod edits;
mod exercise;
mod files;
mod fit;
mod follow;
mod history;
mod lesson;
mod opening;
mod picture;
mod placing;
mod playback;
mod plugin;
pub mod preferences;
pub mod recovery;
pub mod review;
mod settings_file;
mod spread;
mod state;
mod step;
pub mod turning;

pub use attempts::Attempts;
pub use camera::Rig;
pub use command::{Command, Guess, Seek, StepEdit};
pub use fit::Fit;
pub use opening::Opening;
pub use picture::{FrameSystems, Look, Picture, PicturePlugin, Viewport};
pub use plugin::{FrameClock, SessionPlugin};
pub use settings_file::SettingsFile;
pub use state::Session;
pub use step::{caption_of, last_stage_of, opening_view};
