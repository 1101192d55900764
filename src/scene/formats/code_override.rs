//! Running a scene with a learner's code other than the code that the scene has.

use std::path::PathBuf;
use std::sync::Arc;

use super::code;
use crate::scene::{Document, LoadedDocument};
use crate::script::{Code, Task};
use crate::text::Message;

#[derive(Clone, Default)]
pub struct CodeOverride {
    /// A Rhai file to run in place of the scene's code.
    pub file: Option<PathBuf>,
    /// The code's task, in place of the one that its first comment names.
    pub task: Option<Task>,
}

impl CodeOverride {
    /// Returns the document with this code in every scene, and every file that was read.
    pub fn apply(&self, source: LoadedDocument) -> Result<(Document, Vec<PathBuf>), Message> {
        let mut inputs = source.files();
        let mut document = source.document;
        if let Some(path) = &self.file {
            inputs.push(path.clone());
            let file = code::load(&path.to_string_lossy(), path, self.task)?;
            for scene in document.scenes_mut() {
                *scene = Arc::new(scene.with_code_file(file.clone()));
            }
        } else if self.task.is_some() {
            for scene in document.scenes_mut() {
                let scene = Arc::make_mut(scene);
                scene.code = Code::for_task(&scene.code.text, self.task);
                scene.code_file.code = Code::for_task(&scene.code_file.code.text, self.task);
            }
        }
        Ok((document, inputs))
    }
}
