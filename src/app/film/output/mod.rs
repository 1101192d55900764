//! Records the window, and writes films to files.
//!
//! Start in `render.rs`. The director or a `recording_file` says what each frame shows, `offscreen`
//! draws it, and `encode` writes the file, with any `soundtrack`.

mod encode;
pub mod excerpt;
mod export;
mod export_plugin;
mod ffmpeg;
mod gif_writer;
mod offscreen;
mod options;
mod progress;
mod quantize;
mod recent_edits;
mod recording;
pub mod recording_file;
mod render;
mod soundtrack;
pub mod subtitles;

pub use export_plugin::export_plugin;
pub use options::RenderOptions;
pub use render::{map_as_png, render};
