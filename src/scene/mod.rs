//! The document: what a scene or lesson holds, and how it is checked and made ready to run.

mod body;
mod code;
mod document;
pub mod fact;
mod formats;
mod generate;
pub mod limits;
mod map_axis;
pub mod node;
pub mod number_ref;
mod setup;
#[cfg(test)]
mod tests;
pub mod value;
mod view;

pub use body::{Body, BodyKind, Form, MeshFile, Pose};
pub use code::CodeFile;
pub use document::{Document, FORMAT, LessonStep, LoadedDocument, Scene};
pub use formats::code as code_file;
pub use formats::{CodeOverride, builtin, file, merge, mesh, read, schema, write};
pub use map_axis::MapAxis;
pub use number_ref::NumberRef;
pub use setup::{Setup, SphereSpec, WallGroup, WallSpec};
pub use value::Invalid;
pub use view::{Camera, FilmSettings, Format, Framing, Overlay, Panel, Plot, Topic, View};
