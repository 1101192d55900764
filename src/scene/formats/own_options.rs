//! The flags with which a command takes a learner's code.

use std::path::PathBuf;
use std::sync::Arc;

use super::code;
use crate::own::{Code, Task};
use crate::scene::Document;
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
    pub fn apply(&self, document: &mut Document) -> Result<(), Message> {
        let file = self.own.as_ref().map(|path| code::load(&path.to_string_lossy(), path, self.task)).transpose()?;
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
        Ok(())
    }
}
