//! The scenes and lessons that are compiled in.

use std::path::Path;
use std::sync::LazyLock;

use super::file::Source;
use super::read;
use crate::text::{Message, Words};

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
    lessons: "flight" "lines" "planes" "polygon" "axis-check" "solve" "sign-test" "failures" "thickness" "bouncing" "vine"
        "broad-phase" "gjk"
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

/// What a menu needs to know about a built-in.
pub struct Outline {
    pub title: Words,
    pub steps: usize,
}

pub fn outlines() -> impl Iterator<Item = (&'static Builtin, &'static Outline)> {
    static OUTLINES: LazyLock<Vec<Outline>> = LazyLock::new(|| {
        let documents = ALL.iter().map(|builtin| builtin.open().unwrap_or_default().document);
        documents.map(|document| Outline { steps: document.steps.len(), title: document.title }).collect()
    });
    ALL.iter().zip(OUTLINES.iter())
}
