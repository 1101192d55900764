//! Repeating a change that was made in one scene of a lesson in its other scenes. This is a
//! three-way merge: a scene that had a value of its own keeps it.

use std::collections::HashSet;
use std::sync::Arc;

use super::body_names::update_body_names;
use crate::scene::value::HasFields;
use crate::scene::{Body, Document, Scene, View};

/// Makes the change from `old` to `new` in every scene of the document.
pub fn apply_to_document(document: &mut Document, old: &Scene, new: &Scene) {
    let apply = |scene: &mut Arc<Scene>, view: &mut View| {
        let before = scene.clone();
        apply_if_valid(scene, old, new);
        update_body_names(view, &before, scene);
    };
    for step in &mut document.steps {
        apply(&mut step.scene, &mut step.view);
        if let Some(solution) = &mut step.solution {
            apply_if_valid(solution, old, new);
        }
    }
    apply(&mut document.scene, &mut document.view);
}

/// Makes the change from `old` to `new` in `scene`, unless the result would be invalid.
pub fn apply_if_valid(scene: &mut Arc<Scene>, old: &Scene, new: &Scene) {
    let mut changed = Scene::clone(scene);
    merge_keys(&mut changed, old, new);
    // The key `code_file` holds only the file's name, and not the code that was read from it.
    if changed.code_file.path == new.code_file.path {
        changed.code_file = new.code_file.clone();
    }
    if old.bodies != new.bodies {
        merge_bodies(&mut changed, old, new);
    }
    if changed.check().is_ok() {
        *scene = Arc::new(changed);
    }
}

/// Changes, removes and adds the bodies of `scene` as those of `old` were to make `new`.
fn merge_bodies(scene: &mut Scene, old: &Scene, new: &Scene) {
    let old_names = names_in(old);
    let own_names = names_in(scene);
    let mut added = names_in(new);
    added.retain(|name| !old_names.contains(name) && !own_names.contains(name));
    // What the body at `index` in `old` has become. A body that has kept its place and kind, but
    // not its name, was renamed.
    let successor = |index: usize, was: &Body| {
        let has_same_count = old.bodies.len() == new.bodies.len();
        let in_its_place = new.bodies.get(index).filter(|now| {
            now.name == was.name || (has_same_count && !old_names.contains(&now.name))
        });
        let by_name = || new.find(&was.name).map(|index| &new.bodies[index]);
        in_its_place.or_else(by_name).filter(|now| now.form.kind() == was.form.kind())
    };
    for (index, was) in old.bodies.iter().enumerate() {
        let now = successor(index, was);
        if now == Some(was) {
            continue;
        }
        if let Some(now) = now {
            added.remove(&now.name);
        }
        if let Some(place) = scene.find(&was.name)
            && scene.bodies[place].form.kind() == was.form.kind()
        {
            match now {
                Some(now) => merge_keys(&mut scene.bodies[place], was, now),
                None => _ = scene.bodies.remove(place),
            }
        }
    }
    scene.bodies.extend(new.bodies.iter().filter(|body| added.contains(&body.name)).cloned());
}

fn names_in(scene: &Scene) -> HashSet<String> {
    scene.bodies.iter().map(|body| body.name.clone()).collect()
}

/// Gives `record` the value from `new`, in each key where it has the value from `old`.
fn merge_keys<R: HasFields>(record: &mut R, old: &R, new: &R) {
    let mut old = old.clone();
    let mut new = new.clone();
    let changes = old.fields().into_iter().zip(new.fields());
    for (field, (was, now)) in record.fields().into_iter().zip(changes) {
        if field.value.write() == was.value.write() {
            // Both are the same key of the same kind of record, so reading cannot fail.
            _ = field.value.read(&now.value.write());
        }
    }
}
