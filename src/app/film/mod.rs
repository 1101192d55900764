//! Films: `oneframe render`, and the window's preview, recording, export and screenshot.
//!
//! The `director` says what each frame of a film shows. A browser has only the preview and the
//! screenshot, and none of the `output`.

pub mod director;
#[cfg(desktop)]
pub mod output;
mod plugin;
mod png_file;
mod screenshot;

pub use plugin::{FilmPlugin, RecordingPlace};
