//! The triangles of a mesh body, and the file that they came from.

use std::path::PathBuf;
use std::sync::Arc;

use crate::geometry::Surface;
use crate::text::Message;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct MeshFile {
    /// The path as written in the scene file.
    pub path: String,
    /// The full path at which the mesh was found.
    pub found_at: PathBuf,
    pub surface: Arc<Surface>,
    /// The mesh as OBJ text, if it is embedded in the scene file's `[carried]` table. `path` is
    /// then its key in that table.
    pub carried: Option<Arc<str>>,
    /// The mistakes in the file that the reader could work around.
    pub warnings: Vec<Message>,
}
