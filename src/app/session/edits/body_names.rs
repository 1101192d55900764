//! A view names bodies in its `pair`, `controls` and `map`. This keeps those names pointing at
//! bodies that exist, through renames and deletions.

use crate::scene::{Body, NumberRef, Scene, View, read};

/// Brings the names in `view` up to date, once `old` has been edited into `new`.
pub fn update_body_names(view: &mut View, old: &Scene, new: &Scene) {
    let edit = Edit { old, new };
    view.pair = view.pair.iter().filter_map(|name| edit.body_or_part(name)).collect();
    view.controls = view.controls.iter().filter_map(|name| edit.control(name)).collect();
    let is_lost = |path: &str| NumberRef::find(new, path).is_err();
    for axis in &mut view.map {
        if is_lost(&axis.path) {
            axis.path = edit.map_axis(&axis.path).unwrap_or_default();
        }
    }
    if view.map.iter().any(|axis| is_lost(&axis.path)) {
        view.map.clear();
    }
}

/// Each method takes a name from before the edit, and returns `None` if what it named is gone.
struct Edit<'a> {
    old: &'a Scene,
    new: &'a Scene,
}

impl Edit<'_> {
    fn body(&self, name: &str) -> Option<&Body> {
        // With no body added or removed, a name that has gone was changed in place.
        let has_same_count = self.old.bodies.len() == self.new.bodies.len();
        let renamed = if has_same_count { self.old.find(name) } else { None };
        let index = self.new.find(name).or(renamed)?;
        Some(&self.new.bodies[index])
    }

    /// A body such as `ball`, or a part of one such as `crowd#3`.
    fn body_or_part(&self, name: &str) -> Option<String> {
        if let Some(body) = self.body(name) {
            return Some(body.name.clone());
        }
        let (whole, part) = name.rsplit_once('#')?;
        Some(format!("{}#{part}", self.body(whole)?.name))
    }

    /// A body, one of its keys such as `ball.velocity`, or a setting of the scene.
    fn control(&self, name: &str) -> Option<String> {
        if let Some(body) = self.body(name) {
            return Some(body.name.clone());
        }
        let Some((body, key)) = name.rsplit_once('.') else {
            let is_setting = self.old.find(name).is_none();
            return is_setting.then(|| name.to_owned());
        };
        let body = self.body(body)?;
        let has_key = read::keys(&mut body.clone()).contains(&key);
        has_key.then(|| format!("{}.{key}", body.name))
    }

    /// The path of one number of a body, such as `ball.velocity.z`.
    fn map_axis(&self, path: &str) -> Option<String> {
        self.old.bodies.iter().find_map(|body| {
            let rest = path.strip_prefix(&body.name)?.strip_prefix('.')?;
            Some(format!("{}.{rest}", self.body(&body.name)?.name))
        })
    }
}
