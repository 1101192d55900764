//! Files: reading and writing scenes and lessons, their schema, the built-in ones, and meshes.

pub mod builtin;
mod draft;
pub mod file;
mod input;
pub mod merge;
pub mod mesh;
pub mod read;
pub mod schema;
pub mod write;
