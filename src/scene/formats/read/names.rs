//! Checking that the bodies and keys which a view names exist in its scene.

use super::tables::keys;
use crate::scene::value::unknown;
use crate::scene::{Invalid, NumberRef, Scene, View};
use crate::text::Message;

/// Checks a view's `pair`, `map` and `controls`.
pub fn check_names(view: &View, scene: &Scene) -> Result<(), Invalid> {
    for name in &view.pair {
        if !is_body_or_part(name, scene) {
            return Err(Invalid { key: "pair", cause: unknown_body(name, scene) });
        }
    }
    for axis in &view.map {
        NumberRef::find(scene, &axis.path).map_err(|cause| Invalid { key: "map", cause })?;
    }
    check_controls(&view.controls, scene)
}

/// The message that no body has this name.
pub fn unknown_body(name: &str, scene: &Scene) -> Message {
    const MAX_SUGGESTED: usize = 50;
    let bodies = scene.bodies.iter().take(MAX_SUGGESTED);
    let names: Vec<&str> = bodies.map(|body| body.name.as_str()).collect();
    unknown(name, &names)
}

/// A part of a body has a name such as `vine#3`.
fn is_body_or_part(name: &str, scene: &Scene) -> bool {
    scene.find(name).is_some()
        || name.rsplit_once('#').is_some_and(|(body, _)| scene.find(body).is_some())
}

/// A control is a setting, a body, or one key of a body.
fn check_controls(controls: &[String], scene: &Scene) -> Result<(), Invalid> {
    const MAX_SUGGESTED: usize = 200;
    if controls.is_empty() {
        return Ok(());
    }
    let mut known: Vec<String> =
        keys(&mut Scene::default()).into_iter().map(String::from).collect();
    for body in &scene.bodies {
        known.push(body.name.clone());
        for key in keys(&mut body.clone()) {
            if key != "name" {
                known.push(format!("{}.{key}", body.name));
            }
        }
    }
    for control in controls {
        if !known.contains(control) {
            let choices: Vec<&str> = known.iter().take(MAX_SUGGESTED).map(String::as_str).collect();
            return Err(Invalid { key: "controls", cause: unknown(control, &choices) });
        }
    }
    Ok(())
}
