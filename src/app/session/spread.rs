//! Carrying a change that was made in one step to the rest of a lesson.

use std::collections::HashSet;
use std::sync::Arc;

use super::edits;
use crate::scene::value::HasFields;
use crate::scene::{Body, Document, Scene};

/// Makes the change from `old` to `new` in every scene. One that had a value of its own keeps it.
pub fn spread(document: &mut Document, old: &Scene, new: &Scene) {
    let change = |scene: &mut Arc<Scene>| {
        let changed = Some(carried(scene, old, new)).filter(|changed| changed.check().is_ok());
        std::mem::replace(scene, changed.map_or_else(|| scene.clone(), Arc::new))
    };
    for solution in document.steps.iter_mut().flat_map(|step| &mut step.solution) {
        change(solution);
    }
    let in_steps = document.steps.iter_mut().map(|step| (&mut step.scene, &mut step.view));
    for (scene, view) in in_steps.chain([(&mut document.scene, &mut document.view)]) {
        let before = change(scene);
        edits::follow_names(view, &before, scene);
    }
}

/// `scene` with the change from `old` to `new`, wherever it had the old value.
pub fn carried(scene: &Scene, old: &Scene, new: &Scene) -> Scene {
    let mut scene = scene.clone();
    carry_keys(&mut scene, old, new);
    // A key carries only the file's name.
    if scene.code_file.path == new.code_file.path {
        scene.code_file = new.code_file.clone();
    }
    if old.bodies == new.bodies {
        return scene;
    }
    let [had, has, own] = [old, new, &scene]
        .map(|scene| scene.bodies.iter().map(|body| body.name.clone()).collect::<HashSet<_>>());
    // A body that has kept its place and kind, but not its name, was renamed.
    let successor = |index: usize, was: &Body| {
        let in_its_place = new.bodies.get(index).filter(|now| {
            now.name == was.name
                || (old.bodies.len() == new.bodies.len() && !had.contains(&now.name))
        });
        let by_name = || new.find(&was.name).map(|index| &new.bodies[index]);
        in_its_place.or_else(by_name).filter(|now| now.form.kind() == was.form.kind())
    };
    let mut added: HashSet<&String> =
        has.difference(&had).filter(|name| !own.contains(*name)).collect();
    for (index, was) in old.bodies.iter().enumerate() {
        let now = successor(index, was);
        if now == Some(was) {
            continue;
        }
        if let Some(now) = now {
            added.remove(&now.name);
        }
        let place = scene
            .find(&was.name)
            .filter(|&place| scene.bodies[place].form.kind() == was.form.kind());
        match (place, now) {
            (Some(place), Some(now)) => carry_keys(&mut scene.bodies[place], was, now),
            (Some(place), None) => _ = scene.bodies.remove(place),
            (None, _) => {}
        }
    }
    scene.bodies.extend(new.bodies.iter().filter(|body| added.contains(&body.name)).cloned());
    scene
}

fn carry_keys<R: HasFields>(record: &mut R, old: &R, new: &R) {
    let mut old = old.clone();
    let mut new = new.clone();
    for (field, (was, now)) in
        record.fields().into_iter().zip(old.fields().into_iter().zip(new.fields()))
    {
        if field.value.write() == was.value.write() {
            // Both are the same key of the same kind of record, so it always reads.
            _ = field.value.read(&now.value.write());
        }
    }
}
