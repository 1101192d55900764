//! Films: `oneframe render`, and the window's preview, recording, export and screenshot.

pub mod director;
mod encode;
mod export;
mod offscreen;
mod options;
mod plugin;
mod progress;
mod quantize;
mod recording;
mod render;
mod screenshot;
mod subtitles;
pub mod take;

pub use options::RenderOptions;
pub use plugin::RecordPlugin;
pub use recording::RecordingPlace;
pub use render::{map_as_png, render};
