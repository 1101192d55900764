//! Changes to a scene that are more than typing a number.

use crate::explain::Explanation;
use crate::figure::number::rounded;
use crate::geometry::{DVec3, Flat};
use crate::scene::{Body, BodyKind, Form, NumberRef, Scene, View};

pub fn to_grid(p: DVec3, step: f64) -> DVec3 {
    p.map(|x| rounded((x / step).round() * step, 14) + 0.0)
}

/// The scene with each body starting where it is now. A crowd becomes its separate spheres and
/// walls.
pub fn starting_from(explanation: &Explanation) -> Scene {
    let setup = explanation.setup;
    let mut parts: Vec<Vec<Body>> = vec![Vec::new(); setup.scene.bodies.len()];
    for (index, spec) in setup.spheres.iter().enumerate() {
        let frame = &explanation.simulation.frame;
        let position = frame.position(index, explanation.l());
        let velocity = frame.velocity(index, explanation.l());
        let form = Form::Sphere { position, velocity, radius: spec.radius };
        parts[spec.body].push(Body { mass: spec.mass, ..Body::new(spec.name.clone(), form) });
    }
    for wall in setup
        .walls
        .iter()
        .filter(|wall| setup.scene.bodies[wall.body].form.kind() == BodyKind::Crowd)
    {
        let quad = wall.shape.face(0).map(|Flat { origin, u, w, extent, .. }| Form::Quad {
            origin,
            u,
            w,
            s: extent.ranges().0,
            t: extent.ranges().1,
        });
        parts[wall.body].extend(quad.map(|form| Body::new(wall.name.clone(), form)));
    }
    for (parts, body) in
        parts.iter_mut().zip(&setup.scene.bodies).filter(|(parts, _)| parts.is_empty())
    {
        let mut moved = body.clone();
        shift(&mut moved.form, explanation.time() * body.velocity);
        parts.push(moved);
    }
    Scene { bodies: parts.concat(), ..setup.scene.settings() }
}

/// The point by which a body is moved, and about which it turns.
pub fn pivot(form: &Form) -> DVec3 {
    match form {
        Form::Sphere { position, .. }
        | Form::Crowd { position, .. }
        | Form::Quad { origin: position, .. } => *position,
        Form::Triangle { corners } => corners.iter().sum::<DVec3>() / 3.0,
        Form::Box { pose, .. } | Form::Hull { pose, .. } | Form::Mesh { pose, .. } => pose.position,
        Form::Cylinder(rod) | Form::Capsule(rod) | Form::Vine { coil: rod, .. } => {
            (rod.from + rod.to) / 2.0
        }
    }
}

/// The points that place a body.
pub fn points_mut(form: &mut Form) -> Vec<&mut DVec3> {
    match form {
        Form::Sphere { position, .. }
        | Form::Crowd { position, .. }
        | Form::Quad { origin: position, .. } => {
            vec![position]
        }
        Form::Triangle { corners } => corners.iter_mut().collect(),
        Form::Box { pose, .. } | Form::Hull { pose, .. } | Form::Mesh { pose, .. } => {
            vec![&mut pose.position]
        }
        Form::Cylinder(rod) | Form::Capsule(rod) | Form::Vine { coil: rod, .. } => {
            vec![&mut rod.from, &mut rod.to]
        }
    }
}

/// Drops the last bits that adding decimals leaves, so that 0.1 + 0.2 is the 0.3 that was meant.
pub fn tidy(v: DVec3, digits: usize) -> DVec3 {
    let noise = v.abs().max_element() * 0.1_f64.powi(digits as i32);
    v.map(|x| if x.abs() < noise { 0.0 } else { rounded(x, digits) })
}

pub fn shift(form: &mut Form, by: DVec3) {
    for point in points_mut(form) {
        *point = DVec3::select(by.cmpeq(DVec3::ZERO), *point, tidy(*point + by, 14));
    }
}

/// Keeps a view's `pair`, `controls` and `map` pointing at bodies that exist, through renames and
/// deletions.
pub fn follow_names(view: &mut View, old: &Scene, new: &Scene) {
    let current = |name: &str| {
        let renamed = if old.bodies.len() == new.bodies.len() { old.find(name) } else { None };
        new.find(name).or(renamed).map(|index| &new.bodies[index])
    };
    let part = |name: &str| {
        name.rsplit_once('#')
            .and_then(|(whole, part)| Some(format!("{}#{part}", current(whole)?.name)))
    };
    view.pair = view
        .pair
        .iter()
        .filter_map(|name| current(name).map(|body| body.name.clone()).or_else(|| part(name)))
        .collect();
    let control = |name: &String| match (current(name), name.rsplit_once('.')) {
        (Some(body), _) => Some(body.name.clone()),
        (None, Some((body, key))) => {
            let body = current(body)
                .filter(|body| crate::scene::read::keys(&mut Body::clone(body)).contains(&key))?;
            Some(format!("{}.{key}", body.name))
        }
        (None, None) => old.find(name).is_none().then(|| name.clone()),
    };
    view.controls = view.controls.iter().filter_map(control).collect();
    for axis in view.map.iter_mut().filter(|axis| NumberRef::find(new, &axis.path).is_err()) {
        let renamed = |body: &Body| {
            Some(format!(
                "{}.{}",
                current(&body.name)?.name,
                axis.path.strip_prefix(&body.name)?.strip_prefix('.')?
            ))
        };
        axis.path = old.bodies.iter().find_map(renamed).unwrap_or_default();
    }
    if view.map.iter().any(|axis| NumberRef::find(new, &axis.path).is_err()) {
        view.map.clear();
    }
}
