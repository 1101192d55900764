//! `check`: validates a scene, a lesson, a mesh or a script, and prints what it holds.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use serde_json::{Value, json};

use super::error::CommandError;
use super::warnings::warn;
use crate::methods::Method;
use crate::platform::terminal::{printable, tell};
use crate::scene::{Document, Scene, Setup, code_file, file, mesh};
use crate::script::Task;
use crate::text::{Language, Message, msg};

/// What a valid file holds, in both forms of output.
struct Summary {
    json: Value,
    text: String,
}

pub fn check(path: &Path, json: bool, out: &mut impl Write) -> Result<(), CommandError> {
    let summary = if mesh::is_mesh(path) {
        check_mesh(path)?
    } else if code_file::is_script(path) {
        check_script(path)?
    } else {
        check_document(path)?
    };
    if json {
        writeln!(out, "{}", summary.json)?;
    } else {
        writeln!(out, "{}: ok, {}", printable(&path.to_string_lossy()), summary.text)?;
    }
    Ok(())
}

fn check_mesh(path: &Path) -> Result<Summary, Message> {
    let (surface, warnings) = mesh::load(path)?;
    for warning in &warnings {
        tell("warning", warning);
    }
    let triangles = surface.triangles.len();
    let area = surface.area();
    Ok(Summary {
        json: json!({ "triangles": triangles, "area": area }),
        text: format!("a mesh (triangles: {triangles}, area: {area})"),
    })
}

fn check_script(path: &Path) -> Result<Summary, Message> {
    let script = code_file::load(&path.to_string_lossy(), path, None)?;
    let scene = Scene::default().with_code_file(script);
    scene.check_code()?;
    let task = scene.script_code().task().map(Task::name).unwrap_or_default();
    warn(&Setup::new(Arc::new(scene)), &[Method::Script]);
    Ok(Summary {
        json: json!({ "kind": "script", "task": task }),
        text: format!("a script (task: {task})"),
    })
}

fn check_document(path: &Path) -> Result<Summary, Message> {
    let source = file::open(path)?;
    #[cfg(feature = "gui")]
    if source.document.is_lesson() {
        let mut warnings = crate::app::ui::slide::faults(&source.document);
        warnings.extend(crate::app::session::review::review(&source));
        for warning in &warnings {
            tell("warning", warning);
        }
    }
    let document = source.document;
    for warning in document.unknown_facts() {
        tell("warning", &warning);
    }
    check_code(&document)?;
    let setup = Setup::new(document.main_scene().clone());
    warn(&setup, &[setup.scene.method]);

    let kind = if document.is_lesson() { "lesson" } else { "scene" };
    let title = document.title.get(Language::English);
    let spheres = setup.spheres.len();
    let walls = setup.walls.len();
    let steps = document.steps.len();
    Ok(Summary {
        json: json!({
            "kind": kind, "title": title, "spheres": spheres, "walls": walls, "steps": steps,
        }),
        text: format!("a {kind} (spheres: {spheres}, walls: {walls}, steps: {steps})"),
    })
}

/// Code that does not compile is an error only in a scene that runs it. Elsewhere it is a warning,
/// since a lesson may hand out code that is broken on purpose.
fn check_code(document: &Document) -> Result<(), Message> {
    let has_code = |scene: &Scene| scene.methods().contains(&Method::Script);
    for (index, step) in document.steps.iter().enumerate() {
        if has_code(&step.scene)
            && let Err(cause) = step.scene.check_code()
        {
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
