//! Changes to a scene that are more than typing a number.

use std::path::Path;

use glam::{DMat3, DQuat, EulerRot};

use crate::explain::Subject;
use crate::figure::eye::Eye;
use crate::figure::number::{round_step, rounded};
use crate::geometry::{DVec3, Flat, Plane, Rod, rotation, unit};
use crate::keyword::Keyword;
use crate::methods::Method;
use crate::scene::read::Reader;
use crate::scene::{Body, Form, Kind, Pose, Scene, View, limits};
use crate::text::{Message, msg};

/// Where new things go and how large they are: in the middle of the view, on round numbers.
fn spot(eye: &Eye) -> (DVec3, f64) {
    let size = round_step(eye.radius / 10.0);
    (to_grid(eye.target, size), size)
}

pub fn to_grid(p: DVec3, step: f64) -> DVec3 {
    p.map(|x| rounded((x / step).round() * step, 14) + 0.0)
}

fn with(scene: &Scene, stem: &str, form: Form) -> Scene {
    let mut scene = scene.clone();
    let stem: String = stem.chars().take(limits::NAME_CHARS - 8).collect();
    scene.bodies.push(Body { name: scene.free_name(&stem), form });
    scene
}

pub fn with_new(scene: &Scene, kind: Kind, eye: &Eye) -> Scene {
    let (at, size) = spot(eye);
    let [x, y, z] = DVec3::AXES.map(|axis| size * axis);
    let pose = Pose { position: at, rotation: DVec3::ZERO };
    let rod = Rod { from: at - 2.0 * y, to: at + 2.0 * y, radius: size };
    let form = match kind {
        Kind::Sphere => Form::Sphere { position: at - 5.0 * z, velocity: z / 4.0, radius: size / 4.0 },
        Kind::Quad => Form::Quad {
            origin: at - 2.0 * (x + y),
            u: DVec3::X,
            w: DVec3::Y,
            s: [0.0, 4.0 * size],
            t: [0.0, 4.0 * size],
        },
        Kind::Triangle => Form::Triangle { corners: [at - 2.0 * (x + y), at + 2.0 * (x - y), at + 2.0 * y] },
        Kind::Box | Kind::Mesh => Form::Box { size: DVec3::splat(2.0 * size), pose },
        Kind::Cylinder => Form::Cylinder(rod),
        Kind::Capsule => Form::Capsule(rod),
        Kind::Hull => Form::Hull { points: vec![2.0 * y, x - y + z, z - x - y, x - y - z, -x - y - z], pose },
        Kind::Crowd => {
            Form::Crowd { count: 27, seed: 1, radius: size / 4.0, spacing: 2.0 * size, speed: size / 8.0, position: at }
        }
        Kind::Vine => Form::Vine { coil: rod, thickness: size / 5.0, turns: 2.0, count: 24 },
    };
    with(scene, kind.name(), form)
}

/// A mesh keeps its own size and place if that suits the view, and is brought into the view if not.
pub fn with_mesh(scene: &Scene, path: &Path, eye: &Eye) -> Result<(Scene, Message), Message> {
    let file = Reader::new(Path::new(".")).mesh(&path.to_string_lossy())?;
    let (bounds, triangles) = (file.surface.bounds(), file.surface.triangles.len());
    let (size, (at, step)) = (bounds.size().max_element().max(1e-12), spot(eye));
    let scale = if (0.3..=3.0).contains(&(size / eye.radius)) { 1.0 } else { round_step(0.4 * eye.radius / size) };
    let is_in_view = scale == 1.0 && bounds.center().distance(eye.target) < eye.radius;
    let position = if is_in_view { DVec3::ZERO } else { to_grid(at - scale * bounds.center(), step / 10.0) };
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let mut scene = with(
        scene,
        if stem.trim().is_empty() { "mesh" } else { &stem },
        Form::Mesh { file, pose: Pose { position, rotation: DVec3::ZERO }, scale },
    );
    // Under such a method, every face's endless plane would fire, and the sphere would bounce off thin air.
    let is_unsuited = scene.method.is_endless();
    if is_unsuited {
        scene.method = Method::REFERENCE;
    }
    let key = if is_unsuited { "mesh-added-swept" } else { "mesh-added" };
    Ok((scene, msg!(key, triangles = triangles, scale = scale.to_string())))
}

pub fn with_copy(scene: &Scene, index: usize, eye: &Eye) -> Scene {
    let Body { name, mut form } = scene.bodies[index].clone();
    shift(&mut form, spot(eye).1 * DVec3::Y);
    with(
        scene,
        name.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ')
            .split('#')
            .next()
            .filter(|stem| !stem.is_empty())
            .unwrap_or(&name),
        form,
    )
}

/// The scene with each sphere starting where it is now. A crowd becomes its separate spheres and walls.
pub fn starting_from(subject: &Subject) -> Scene {
    let setup = subject.setup;
    let mut parts: Vec<Vec<Body>> = vec![Vec::new(); setup.scene.bodies.len()];
    for (index, spec) in setup.spheres.iter().enumerate() {
        let (position, velocity) = (subject.center(index), subject.frame.velocity(index, subject.l()));
        parts[spec.body]
            .push(Body { name: spec.name.clone(), form: Form::Sphere { position, velocity, radius: spec.radius } });
    }
    for wall in setup.walls.iter().filter(|wall| setup.scene.bodies[wall.body].form.kind() == Kind::Crowd) {
        let quad = wall.shape.face(0).map(|Flat { origin, u, w, extent, .. }| Form::Quad {
            origin,
            u,
            w,
            s: extent.ranges().0,
            t: extent.ranges().1,
        });
        parts[wall.body].extend(quad.map(|form| Body { name: wall.name.clone(), form }));
    }
    let bodies = parts
        .into_iter()
        .zip(&setup.scene.bodies)
        .flat_map(|(parts, body)| if parts.is_empty() { vec![body.clone()] } else { parts });
    Scene { bodies: bodies.collect(), ..*setup.scene }
}

/// The point by which a body is moved, and about which it turns.
pub fn pivot(form: &Form) -> DVec3 {
    match form {
        Form::Sphere { position, .. } | Form::Crowd { position, .. } | Form::Quad { origin: position, .. } => *position,
        Form::Triangle { corners } => corners.iter().sum::<DVec3>() / 3.0,
        Form::Box { pose, .. } | Form::Hull { pose, .. } | Form::Mesh { pose, .. } => pose.position,
        Form::Cylinder(rod) | Form::Capsule(rod) | Form::Vine { coil: rod, .. } => (rod.from + rod.to) / 2.0,
    }
}

/// The points that place a body.
pub fn points_mut(form: &mut Form) -> Vec<&mut DVec3> {
    match form {
        Form::Sphere { position, .. } | Form::Crowd { position, .. } | Form::Quad { origin: position, .. } => {
            vec![position]
        }
        Form::Triangle { corners } => corners.iter_mut().collect(),
        Form::Box { pose, .. } | Form::Hull { pose, .. } | Form::Mesh { pose, .. } => vec![&mut pose.position],
        Form::Cylinder(rod) | Form::Capsule(rod) | Form::Vine { coil: rod, .. } => vec![&mut rod.from, &mut rod.to],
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

/// Turns a body about a point. A sphere turns its velocity.
pub fn turn(form: &mut Form, by: DMat3, about: DVec3) {
    for point in points_mut(form) {
        if *point != about {
            *point = tidy(about + by * (*point - about), 6);
        }
    }
    match form {
        Form::Sphere { velocity, .. } => *velocity = tidy(by * *velocity, 6),
        Form::Quad { u, w, .. } => {
            *u = tidy(by * *u, 6);
            *w = tidy(by * *w, 6);
        }
        Form::Box { pose, .. } | Form::Hull { pose, .. } | Form::Mesh { pose, .. } => {
            let (z, y, x) = (by * rotation(pose.rotation)).to_euler(EulerRot::ZYX);
            pose.rotation = to_grid(DVec3::new(x, y, z).map(f64::to_degrees), 0.001);
        }
        _ => {}
    }
}

/// Turns and slides a quad or a triangle, as little as it takes, into the plane `n·X + d = 0`.
pub fn into_plane(form: &mut Form, flat: &Flat, n: DVec3, d: f64) -> Option<()> {
    let plane = Plane { n: unit(n)?, d: d / n.length() };
    let by = DMat3::from_quat(DQuat::from_rotation_arc(flat.plane.n, plane.n));
    let start = tidy(plane.foot(flat.origin), 15);
    let [first, second] = [flat.u, flat.w].map(|edge| tidy(by * edge, 15));
    match form {
        Form::Quad { origin, u, w, .. } => {
            *origin = start;
            *u = first;
            *w = second;
        }
        Form::Triangle { corners } => *corners = [start, start + first, start + second],
        _ => return None,
    }
    Some(())
}

/// Keeps a view's `pair` and `controls` pointing at bodies that exist, through renames and deletions.
pub fn follow_names(view: &mut View, old: &Scene, new: &Scene) {
    let current = |name: &str| {
        let renamed = if old.bodies.len() == new.bodies.len() { old.find(name) } else { None };
        new.find(name).or(renamed).map(|index| &new.bodies[index])
    };
    let part =
        |name: &str| name.rsplit_once('#').and_then(|(whole, part)| Some(format!("{}#{part}", current(whole)?.name)));
    view.pair = view
        .pair
        .iter()
        .filter_map(|name| current(name).map(|body| body.name.clone()).or_else(|| part(name)))
        .collect();
    let control = |name: &String| match (current(name), name.rsplit_once('.')) {
        (Some(body), _) => Some(body.name.clone()),
        (None, Some((body, key))) => {
            let body = current(body).filter(|body| crate::scene::read::keys(&mut body.form.clone()).contains(&key))?;
            Some(format!("{}.{key}", body.name))
        }
        (None, None) => old.find(name).is_none().then(|| name.clone()),
    };
    view.controls = view.controls.iter().filter_map(control).collect();
}
