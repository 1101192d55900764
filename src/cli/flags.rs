//! The flags that several commands share, and the parsers of flags' values.

use std::path::PathBuf;

use crate::methods::Method;
use crate::scene::CodeOverride;
use crate::scene::value::unknown;
use crate::script::Task;
use crate::text::keyword::Keyword;
use crate::text::msg;

// clap would print a doc comment on a struct of flags as the command's description.
#[derive(clap::Args)]
#[group(skip)]
pub struct CodeFlags {
    /// A Rhai file with your own test, to run as the method `own`
    #[arg(long, value_name = "FILE")]
    own: Option<PathBuf>,
    /// What that test is for, such as segment-plane [default: as its first comment says]
    #[arg(long, value_parser = Task::from_flag)]
    task: Option<Task>,
}

impl CodeFlags {
    pub fn to_override(&self) -> CodeOverride {
        CodeOverride { file: self.own.clone(), task: self.task }
    }
}

/// The help of `--method`.
pub fn method_help() -> String {
    format!("One of {} [default: the scene's]", Method::names().join(", "))
}

/// Parses a keyword as leniently as a scene file does.
pub fn keyword<K: Keyword>(text: &str) -> Result<K, String> {
    K::parse(text).ok_or_else(|| unknown(text, &K::names()).to_string())
}

/// Parses a width and a height, such as `1280x720`.
pub fn size(text: &str) -> Result<[u32; 2], String> {
    if let Some((width, height)) = text.split_once(['x', 'X', '×'])
        && let Ok(width) = width.trim().parse()
        && let Ok(height) = height.trim().parse()
    {
        return Ok([width, height]);
    }
    Err(msg!("want-size").to_string())
}
