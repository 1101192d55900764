//! `list` and `check`: what there is, and whether it is sound.

use std::io::Write;
use std::path::Path;

use serde_json::json;

use super::failure::Failure;
use super::report;
use crate::scene::{Setup, builtin, file, mesh};
use crate::terminal::{printable, tell};
use crate::text::Language;

fn kind(is_lesson: bool) -> &'static str {
    if is_lesson { "lesson" } else { "scene" }
}

pub fn list(json: bool, out: &mut impl Write) -> Result<(), Failure> {
    let mut entries = Vec::new();
    for builtin in builtin::ALL.iter() {
        let (name, kind, document) = (builtin.name, kind(builtin.is_lesson), builtin.open()?.document);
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

pub fn check(path: &Path, json: bool, out: &mut impl Write) -> Result<(), Failure> {
    let (facts, summary) = if mesh::is_mesh(path) {
        let (surface, warnings) = mesh::load(path)?;
        for warning in &warnings {
            tell("warning", warning);
        }
        let (triangles, area) = (surface.triangles.len(), surface.area());
        (json!({ "triangles": triangles, "area": area }), format!("a mesh (triangles: {triangles}, area: {area})"))
    } else {
        let source = file::open(path)?;
        #[cfg(feature = "gui")]
        if source.document.is_lesson() {
            for warning in
                crate::ui::rich::faults(&source.document).into_iter().chain(crate::session::review::review(&source))
            {
                tell("warning", &warning);
            }
        }
        let document = source.document;
        for warning in document.unknown_facts() {
            tell("warning", &warning);
        }
        let setup = Setup::new(document.main_scene().clone());
        report::warn(&setup, &[setup.scene.method]);
        let (kind, title) = (kind(document.is_lesson()), document.title.get(Language::English));
        let (spheres, walls, steps) = (setup.spheres.len(), setup.walls.len(), document.steps.len());
        (
            json!({ "kind": kind, "title": title, "spheres": spheres, "walls": walls, "steps": steps }),
            format!("a {kind} (spheres: {spheres}, walls: {walls}, steps: {steps})"),
        )
    };
    if json {
        writeln!(out, "{facts}")?;
    } else {
        writeln!(out, "{}: ok, {summary}", printable(&path.to_string_lossy()))?;
    }
    Ok(())
}
