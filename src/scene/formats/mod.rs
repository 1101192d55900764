//! Files: reading and writing scenes and lessons, their schema, the built-in ones, and meshes.

pub mod builtin;
pub mod code;
pub mod file;
mod input;
pub mod merge;
pub mod mesh;
mod overwrite;
mod own_options;
pub mod read;
pub mod schema;
pub mod write;

pub use own_options::OwnOptions;
