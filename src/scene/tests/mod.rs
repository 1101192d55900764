//! Tests that need several parts of `scene` together.

mod files;
mod mesh_files;
