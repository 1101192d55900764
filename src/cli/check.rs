//! `list` and `check`: what there is, and whether it is sound.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use serde_json::json;

use super::error::CommandError;
use super::report;
use crate::methods::Method;
use crate::platform::terminal::{printable, tell};
use crate::scene::{Document, Scene, Setup, builtin, code_file, file, mesh};
use crate::script::Task;
use crate::text::{Language, Message, msg};

fn kind(is_lesson: bool) -> &'static str {
    if is_lesson { "lesson" } else { "scene" }
}

pub fn list(json: bool, out: &mut impl Write) -> Result<(), CommandError> {
    let mut entries = Vec::new();
    for builtin in builtin::ALL.iter() {
        let name = builtin.name;
        let kind = kind(builtin.is_lesson);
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

pub fn check(path: &Path, json: bool, out: &mut impl Write) -> Result<(), CommandError> {
    let (facts, summary) = if mesh::is_mesh(path) {
        let (surface, warnings) = mesh::load(path)?;
        for warning in &warnings {
            tell("warning", warning);
        }
        let triangles = surface.triangles.len();
        let area = surface.area();
        (
            json!({ "triangles": triangles, "area": area }),
            format!("a mesh (triangles: {triangles}, area: {area})"),
        )
    } else if code_file::is_script(path) {
        let scene =
            Scene::default().with_code_file(code_file::load(&path.to_string_lossy(), path, None)?);
        scene.check_code()?;
        let task = scene.script_code().task().map(Task::name).unwrap_or_default();
        report::warn(&Setup::new(Arc::new(scene)), &[Method::Script]);
        (json!({ "kind": "script", "task": task }), format!("a script (task: {task})"))
    } else {
        let source = file::open(path)?;
        #[cfg(feature = "gui")]
        if source.document.is_lesson() {
            for warning in crate::app::ui::slide::faults(&source.document)
                .into_iter()
                .chain(crate::app::session::review::review(&source))
            {
                tell("warning", &warning);
            }
        }
        let document = source.document;
        for warning in document.unknown_facts() {
            tell("warning", &warning);
        }
        check_code(&document)?;
        let setup = Setup::new(document.main_scene().clone());
        report::warn(&setup, &[setup.scene.method]);
        let kind = kind(document.is_lesson());
        let title = document.title.get(Language::English);
        let spheres = setup.spheres.len();
        let walls = setup.walls.len();
        let steps = document.steps.len();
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

/// A lesson may hand out code that is broken on purpose, and a scene may not be using its code.
fn check_code(document: &Document) -> Result<(), Message> {
    let has_code = |scene: &Scene| scene.methods().contains(&Method::Script);
    for (index, step) in document.steps.iter().enumerate().filter(|(_, step)| has_code(&step.scene))
    {
        if let Err(cause) = step.scene.check_code() {
            tell("warning", &msg!("in-step", step = index + 1, cause = cause));
        }
    }
    if !document.is_lesson()
        && has_code(&document.scene)
        && let Err(fault) = document.scene.check_code()
    {
        if document.scene.method == Method::Script {
            return Err(fault);
        }
        tell("warning", &fault);
    }
    Ok(())
}
