//! Adding a body to a scene, at a place and size that suit the view.

use std::path::Path;

use super::moving::{points_mut, shift, to_grid};
use crate::explain::{Simulation, ViewState, explanation_of};
use crate::figure::eye::Eye;
use crate::figure::number::round_step;
use crate::geometry::{DVec3, Rod};
use crate::methods::Method;
use crate::scene::read::Reader;
use crate::scene::{Body, BodyKind, Form, Pose, Scene, limits};
use crate::text::keyword::Keyword;
use crate::text::{Message, msg};

/// A round size for a new body, which suits the view.
fn size_for(eye: &Eye) -> f64 {
    round_step(eye.radius / 10.0)
}

/// The middle of the view, on round numbers.
fn center_of(eye: &Eye) -> DVec3 {
    to_grid(eye.target, size_for(eye))
}

/// The scene with one more body, whose name is `stem` and, if that is taken, a number.
fn with_body(scene: &Scene, stem: &str, form: Form) -> Scene {
    let mut scene = scene.clone();
    let stem: String = stem.chars().take(limits::NAME_CHARS - 8).collect();
    scene.bodies.push(Body::new(scene.free_name(&stem), form));
    scene
}

/// The scene with a new body in the middle of the view.
pub fn with_new(scene: &Scene, kind: BodyKind, eye: &Eye) -> Scene {
    const Z_AXIS: usize = 2;
    with_new_at(scene, kind, center_of(eye), size_for(eye), Z_AXIS)
}

/// The scene with a new body. A wall goes across the explained sphere's path before its first hit,
/// as near to the middle of the view as that path comes.
pub fn on_the_path(view_state: &ViewState, simulation: &Simulation, kind: BodyKind) -> Scene {
    let is_wall = !matches!(kind, BodyKind::Sphere | BodyKind::Crowd);
    let index = match explanation_of(simulation, view_state).sphere() {
        Some(index) if is_wall && simulation.setup().spheres[index].velocity != DVec3::ZERO => {
            index
        }
        _ => return with_new(&view_state.scene, kind, &view_state.eye),
    };
    let sphere = &simulation.setup().spheres[index];
    let first_hit = simulation.timeline.hits.iter().find(|hit| hit.involves(index));
    let v = sphere.velocity;
    let flight = first_hit.map_or(view_state.scene.ticks.into(), |hit| hit.time()).max(1e-3);
    let size = size_for(&view_state.eye).min(round_step(flight * v.length() / 20.0));
    // The wall keeps this many ticks clear of the start, and of whatever ends the flight.
    let margin = ((3.0 * size + sphere.radius) / v.length()).min(flight / 2.0);
    let time = ((view_state.eye.target - sphere.position).dot(v) / v.length_squared())
        .clamp(margin, flight - margin);
    let mut at = to_grid(sphere.position + time * v, size / 5.0);
    let facing = v.abs().max_position();
    // A tick that ended exactly on a flat wall would be missed by two of the methods.
    for nudge in [0.1, 0.01, 0.001] {
        let ticks = (at - sphere.position)[facing] / v[facing];
        if (ticks - ticks.round()).abs() < 1e-6 {
            at = to_grid(at + nudge * size * DVec3::AXES[facing], size / 1_000.0);
        }
    }
    with_new_at(&view_state.scene, kind, at, size, facing)
}

/// `facing` is the axis that a flat wall faces along.
fn with_new_at(scene: &Scene, kind: BodyKind, at: DVec3, size: f64, facing: usize) -> Scene {
    let [u, w, n] = [1, 2, 0].map(|turn| DVec3::AXES[(facing + turn) % 3]);
    let [x, y, z] = [u, w, n].map(|axis| size * axis);
    let pose = Pose { position: at, rotation: DVec3::ZERO };
    let rod = Rod { from: at - 2.0 * y, to: at + 2.0 * y, radius: size };
    let mut form = match kind {
        BodyKind::Sphere => {
            Form::Sphere { position: at - 5.0 * z, velocity: z / 4.0, radius: size / 4.0 }
        }
        BodyKind::Quad => Form::Quad {
            origin: at - 2.0 * (x + y),
            u,
            w,
            s: [0.0, 4.0 * size],
            t: [0.0, 4.0 * size],
        },
        BodyKind::Triangle => {
            Form::Triangle { corners: [at - 2.0 * (x + y), at + 2.0 * (x - y), at + 2.0 * y] }
        }
        BodyKind::Box | BodyKind::Mesh => Form::Box { size: DVec3::splat(2.0 * size), pose },
        BodyKind::Cylinder => Form::Cylinder(rod),
        BodyKind::Capsule => Form::Capsule(rod),
        BodyKind::Hull => {
            Form::Hull { points: vec![2.0 * y, x - y + z, z - x - y, x - y - z, -x - y - z], pose }
        }
        BodyKind::Crowd => Form::Crowd {
            count: 27,
            seed: 1,
            radius: size / 4.0,
            spacing: 2.0 * size,
            speed: size / 8.0,
            position: at,
        },
        BodyKind::Vine => Form::Vine { coil: rod, thickness: size / 5.0, turns: 2.0, count: 24 },
    };
    for point in points_mut(&mut form) {
        *point = to_grid(*point, size / 1_000.0);
    }
    with_body(scene, kind.name(), form)
}

/// The scene with a mesh from a file, and a message that says so. The mesh keeps its own size and
/// place if those suit the view, and is brought into the view if not.
pub fn with_mesh(scene: &Scene, path: &Path, eye: &Eye) -> Result<(Scene, Message), Message> {
    let file = Reader::new(Path::new(".")).mesh(&path.to_string_lossy())?;
    let bounds = file.surface.bounds();
    let triangles = file.surface.triangles.len();
    let size = bounds.size().max_element().max(1e-12);
    let scale = if (0.3..=3.0).contains(&(size / eye.radius)) {
        1.0
    } else {
        round_step(0.4 * eye.radius / size)
    };
    let is_in_view = scale == 1.0 && bounds.center().distance(eye.target) < eye.radius;
    let position = if is_in_view {
        DVec3::ZERO
    } else {
        to_grid(center_of(eye) - scale * bounds.center(), size_for(eye) / 10.0)
    };
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let stem = if stem.trim().is_empty() { "mesh" } else { &stem };
    let form = Form::Mesh { file, pose: Pose { position, rotation: DVec3::ZERO }, scale };
    let mut scene = with_body(scene, stem, form);
    // A method that takes each face for an infinite plane would bounce the sphere off thin air.
    let is_unsuited =
        matches!(scene.method, Method::BuiltIn(method) if method.tests_infinite_plane());
    if is_unsuited {
        scene.method = Method::REFERENCE;
    }
    let key = if is_unsuited { "mesh-added-swept" } else { "mesh-added" };
    Ok((scene, msg!(key, triangles = triangles, scale = scale.to_string())))
}

/// The scene with a copy of one body, a little above the original.
pub fn with_copy(scene: &Scene, index: usize, eye: &Eye) -> Scene {
    let Body { name, mut form, mass, velocity } = scene.bodies[index].clone();
    shift(&mut form, size_for(eye) * DVec3::Y);
    // Both "wall 2" and "wall#2" are copied as "wall" and a free number.
    let unnumbered = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ');
    let stem = unnumbered.split('#').next().unwrap_or_default();
    let mut scene = with_body(scene, if stem.is_empty() { &name } else { stem }, form);
    if let Some(copy) = scene.bodies.last_mut() {
        copy.mass = mass;
        copy.velocity = velocity;
    }
    scene
}
