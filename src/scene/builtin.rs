//! The scenes and lessons that are compiled in.

use std::path::Path;

use super::file::Source;
use super::read;
use crate::text::Message;

pub struct Builtin {
    pub name: &'static str,
    pub is_lesson: bool,
    text: &'static str,
}

macro_rules! builtins {
    (scenes: $($scene:literal)* ; lessons: $($lesson:literal)*) => {
        &[
            $(Builtin { name: $scene, is_lesson: false, text: include_str!(concat!("../../assets/scenes/", $scene, ".toml")) },)*
            $(Builtin { name: $lesson, is_lesson: true, text: include_str!(concat!("../../assets/lessons/", $lesson, ".toml")) },)*
        ]
    };
}

/// The worked example comes first, and the lessons are in course order.
pub const ALL: &[Builtin] = builtins! {
    scenes: "worked-example" "tilted-wall" "beside-the-quad" "exact-landing" "on-the-border" "parallel" "starts-behind"
        "tunnelling" "edge-hit" "corner-hit" "triangle" "solids" "room" "cradle" "crowd" "big-crowd" "two-hulls";
    lessons:
};

pub fn find(name: &str) -> Option<&'static Builtin> {
    let name = name.to_lowercase().replace('_', "-");
    ALL.iter().find(|builtin| builtin.name == name)
}

impl Builtin {
    pub fn open(&self) -> Result<Source, Message> {
        let document = read::document(self.text, self.name, Path::new("."))?;
        Ok(Source { document, text: self.text.to_owned(), path: None, builtin: Some(self.name) })
    }
}
