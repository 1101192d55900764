//! The flags with which a command takes a learner's code.

use std::path::PathBuf;
use std::sync::Arc;

use super::code;
use crate::scene::{Document, Source};
use crate::script::{Code, Task};
use crate::text::Message;

#[derive(clap::Args, Clone, Default)]
#[group(skip)]
pub struct OwnOptions {
    /// A Rhai file with your own test, to run as the method `own`
    #[arg(long, value_name = "FILE")]
    pub own: Option<PathBuf>,
    /// What that test is for, such as segment-plane [default: as its first comment says]
    #[arg(long, value_parser = Task::from_flag)]
    pub task: Option<Task>,
}

impl OwnOptions {
    /// The document with this code in it, and every file that the two were read from.
    pub fn apply(&self, source: Source) -> Result<(Document, Vec<PathBuf>), Message> {
        let mut inputs = source.files();
        inputs.extend(self.own.clone());
        let mut document = source.document;
        let file = self
            .own
            .as_ref()
            .map(|path| code::load(&path.to_string_lossy(), path, self.task))
            .transpose()?;
        for scene in document.scenes_mut() {
            if let Some(file) = &file {
                *scene = Arc::new(scene.with_code_file(file.clone()));
            } else if self.task.is_some() {
                let scene = Arc::make_mut(scene);
                for code in [&mut scene.code, &mut scene.code_file.code] {
                    *code = Code::for_task(&code.text, self.task);
                }
            }
        }
        Ok((document, inputs))
    }
}
