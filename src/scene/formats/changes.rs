//! What a learner has changed in a step's scene, as text with the keys of a step's solution.

use super::{input, merge, read, toml_tree, write};
use crate::methods::Method;
use crate::scene::node::{self, Data, Table};
use crate::scene::{BodyKind, LessonStep, Scene};
use crate::text::keyword::Keyword;
use crate::text::{Message, msg};

pub fn text(start: &Scene, changed: &Scene) -> String {
    merge::print(&write::scene_changes(start, changed))
}

/// Makes the changes in `text`. The text may come from anyone, so it may name no file.
pub fn apply(start: &Scene, text: &str) -> Result<Scene, Message> {
    let located = |error| input::locate(error, text, "changes");
    let table = toml_tree::parse(text).map_err(located)?;
    if names_a_file(&table) {
        return Err(msg!("changes-name-a-file"));
    }
    read::changed_scene(start, &table).map_err(located)
}

fn names_a_file(table: &Table) -> bool {
    let no_file = Data::Text(String::new());
    if node::get(table, "code_file").is_some_and(|file| file.data != no_file) {
        return true;
    }
    let Some(Data::List(meshes)) = node::get(table, "mesh").map(|node| &node.data) else {
        return false;
    };
    meshes.iter().any(|mesh| mesh.table("mesh").is_ok_and(|keys| node::get(keys, "path").is_some()))
}

/// The first thing in `changed` that the step's `controls` do not let a learner change.
pub fn not_offered(step: &LessonStep, changed: &Scene) -> Option<String> {
    let view = &step.view;
    if view.controls.is_empty() {
        return None;
    }
    if let Some(removed) = step.scene.bodies.iter().find(|body| changed.find(&body.name).is_none())
    {
        return Some(removed.name.clone());
    }
    let can_edit_code = step.scene.method == Method::Script || view.offers("method");
    for (key, node) in write::scene_changes(&step.scene, changed) {
        let Data::Table(body_keys) = &node.data else {
            let is_code = key == "code" || key == "code_file";
            if view.offers(&key) || (is_code && can_edit_code) {
                continue;
            }
            return Some(key);
        };
        let Data::Text(body) = &node::get(body_keys, "name")?.data else { continue };
        // A quad or a triangle has no key `rotation`: turning it changes its edges or corners.
        let is_flat = matches!(BodyKind::parse(&key), Some(BodyKind::Quad | BodyKind::Triangle));
        let can_turn = is_flat && view.allows(body, "rotation");
        for (body_key, _) in body_keys {
            let is_turn = can_turn && ["u", "w", "corners"].contains(&body_key.as_str());
            if body_key != "name" && !is_turn && !view.allows(body, body_key) {
                return Some(format!("{body}.{body_key}"));
            }
        }
    }
    None
}
