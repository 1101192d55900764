//! The document: what a scene or lesson holds, and how it is checked and made ready to run.

mod axis;
mod body;
mod code;
mod document;
pub mod fact;
mod formats;
mod generate;
pub mod limits;
pub mod node;
pub mod place;
mod setup;
#[cfg(test)]
mod tests;
pub mod value;
mod view;

pub use axis::Axis;
pub use body::{Body, Form, Kind, MeshFile, Pose};
pub use code::CodeFile;
pub use document::{Document, FORMAT, Scene, Source, Step};
pub use formats::code as code_file;
pub use formats::{OwnOptions, builtin, file, merge, mesh, read, schema, write};
pub use place::Place;
pub use setup::{Setup, SphereSpec, WallGroup, WallSpec};
pub use value::Invalid;
pub use view::{Camera, Film, Format, Framing, Overlay, Panel, Plot, Topic, View};
