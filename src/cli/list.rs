//! `list`: prints the built-in scenes and lessons.

use std::io::Write;

use serde_json::json;

use super::error::CommandError;
use crate::scene::builtin;
use crate::text::Language;

pub fn list(json: bool, out: &mut impl Write) -> Result<(), CommandError> {
    let mut entries = Vec::new();
    for builtin in builtin::ALL.iter() {
        let name = builtin.name;
        let kind = if builtin.is_lesson { "lesson" } else { "scene" };
        let document = builtin.open()?.document;
        let title = document.title.get(Language::English);
        if json {
            entries.push(json!({ "name": name, "kind": kind, "title": title }));
        } else {
            writeln!(out, "{name:<20}{kind:<8}{title}")?;
        }
    }
    if json {
        writeln!(out, "{}", json!(entries))?;
    }
    Ok(())
}
