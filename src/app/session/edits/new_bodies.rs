//! Adding a body to a scene, at a place and size that suit the view.

use std::path::Path;

use super::ground::Ground;
use super::moving::{points_mut, shift, tidy, to_grid};
use crate::explain::{Simulation, ViewState, explanation_of};
use crate::figure::eye::Eye;
use crate::figure::number::round_step;
use crate::geometry::{Aabb, DVec3, Rod};
use crate::methods::Method;
use crate::scene::read::Reader;
use crate::scene::{Body, BodyKind, Form, Pose, Scene, Setup, limits};
use crate::text::keyword::Keyword;
use crate::text::{Message, msg};

/// A round size for a new body, which suits the view.
pub(super) fn size_for(eye: &Eye) -> f64 {
    round_step(eye.radius / 10.0)
}

/// The middle of the view, on round numbers.
fn center_of(eye: &Eye) -> DVec3 {
    to_grid(eye.target, size_for(eye))
}

/// The scene with one more body, whose name is `stem` and, if that is taken, a number.
pub(super) fn with_body(scene: &Scene, stem: &str, form: Form) -> Scene {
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

/// The scene with a new body, where it will take part in what happens.
pub fn with_added(view_state: &ViewState, simulation: &Simulation, kind: BodyKind) -> Scene {
    let ViewState { scene, eye, .. } = view_state;
    let ground = Ground::of(simulation.setup());
    let sphere = explanation_of(simulation, view_state).sphere();
    let is_flat = matches!(kind, BodyKind::Quad | BodyKind::Triangle);
    match (kind, ground.floor, sphere) {
        (BodyKind::Crowd, ..) => with_new(scene, kind, eye),
        (BodyKind::Sphere, Some(floor), _) => sphere_over(view_state, &ground, floor, sphere),
        (BodyKind::Sphere, None, Some(sphere)) => sphere_beside(view_state, &ground, sphere),
        (_, Some(floor), _) if scene.has_gravity() || !is_flat => {
            on_the_floor(view_state, simulation, &ground, floor, kind)
        }
        (_, _, Some(sphere)) if scene.has_gravity() => {
            under_the_fall(view_state, simulation, sphere, kind)
        }
        (_, _, Some(sphere)) if ground.setup.spheres[sphere].velocity != DVec3::ZERO => {
            on_the_path(view_state, simulation, sphere, kind)
        }
        _ => with_new(scene, kind, eye),
    }
}

/// A sphere that is dropped on a free part of the floor. With no gravity, it is thrown at it.
fn sphere_over(
    view_state: &ViewState,
    ground: &Ground,
    floor: usize,
    like: Option<usize>,
) -> Scene {
    let extent = ground.wall_bounds(floor).size();
    let size = size_for(&view_state.eye).min(round_step(extent.x.min(extent.z) / 20.0));
    let radius = like.map_or(0.0, |sphere| ground.setup.spheres[sphere].radius);
    let radius = if radius > 0.0 { radius } else { size / 2.0 };
    // Under a ceiling, it starts no more than halfway up.
    let bodies = ground.boxes(None).into_iter().fold(Aabb::EMPTY, Aabb::union);
    let headroom = bodies.max.y - ground.wall_bounds(floor).max.y;
    let grid = round_step(radius / 2.0);
    let height = if headroom > 4.0 * radius { headroom / 2.0 } else { 6.0 * radius };
    let height = (height / grid).round() * grid;
    let spot = ground.free_spot(floor, &[], [1.5 * radius, height + radius], grid);
    let position = tidy(ground.to_scene * (spot + height * DVec3::Y), 14);
    let speed = if view_state.scene.has_gravity() { 0.0 } else { radius / 2.0 };
    let velocity = tidy(ground.to_scene * (speed * DVec3::NEG_Y), 14);
    with_body(&view_state.scene, "sphere", Form::Sphere { position, velocity, radius })
}

/// A sphere that flies beside another one, so that it meets the same walls.
fn sphere_beside(view_state: &ViewState, ground: &Ground, other: usize) -> Scene {
    const MAX_PLACES: u32 = 40;
    let other = &ground.setup.spheres[other];
    let radius = if other.radius > 0.0 { other.radius } else { size_for(&view_state.eye) / 4.0 };
    let heading = ground.upright(other.velocity).abs();
    let across = ground.to_scene * if heading.x > heading.z { DVec3::Z } else { DVec3::X };
    let is_free = |p: DVec3| {
        let setup = ground.setup;
        setup.spheres.iter().all(|ball| ball.position.distance(p) > ball.radius + radius)
            && setup.walls.iter().all(|wall| wall.shape.nearest(p).point.distance(p) > radius)
    };
    // The places are to the right and to the left by turns, ever farther out.
    let mut position = other.position;
    for place in 0..MAX_PLACES {
        let side = if place % 2 == 0 { across } else { -across };
        position = tidy(other.position + f64::from(place / 2 + 1) * 3.0 * radius * side, 14);
        if is_free(position) {
            break;
        }
    }
    let form = Form::Sphere { position, velocity: other.velocity, radius };
    with_body(&view_state.scene, "sphere", form)
}

/// A wall that stands on a free part of the floor, if possible where the sphere will run into it.
fn on_the_floor(
    view_state: &ViewState,
    simulation: &Simulation,
    ground: &Ground,
    floor: usize,
    kind: BodyKind,
) -> Scene {
    let top = ground.wall_bounds(floor);
    let usual = size_for(&view_state.eye).min(round_step(top.size().x.min(top.size().z) / 10.0));
    // On a crowded floor, a smaller body may still fit.
    let fits =
        |size: &f64| ground.find_spot(floor, &[], [2.0 * size, 4.0 * size], size / 2.0).is_some();
    let size = [usual, usual / 2.0, usual / 5.0].into_iter().find(fits).unwrap_or(usual);
    let mut flight = Vec::new();
    if let Some(sphere) = explanation_of(simulation, view_state).sphere() {
        flight = ground.flight(simulation, sphere, view_state.scene.ticks.into());
    }
    flight.retain(|p| (top.max.y..top.max.y + 2.0 * size).contains(&p.y));
    let spot = ground.free_spot(floor, &flight, [2.0 * size, 4.0 * size], size / 2.0);

    let facing = ground.to_scene.z_axis.max_position();
    let mut scene = with_new_at(&view_state.scene, kind, ground.to_scene * spot, size, facing);
    if let Some(body) = scene.bodies.last_mut() {
        let alone = Setup::new(Scene { bodies: vec![body.clone()], ..Scene::default() }.into());
        let lift = top.max.y - ground.upright_box(alone.wall_box).min.y;
        shift(&mut body.form, ground.to_scene * (lift * DVec3::Y));
    }
    scene
}

/// A wall across the curve along which a sphere falls, a few of its own sizes from the start.
fn under_the_fall(
    view_state: &ViewState,
    simulation: &Simulation,
    index: usize,
    kind: BodyKind,
) -> Scene {
    let ViewState { scene, eye, .. } = view_state;
    let Some(track) = simulation.timeline.tracks.get(index) else {
        return with_new(scene, kind, eye);
    };
    let size = size_for(eye);
    let clearance = 4.0 * size + simulation.setup().spheres[index].radius;
    match track.marks.iter().position(|p| p.distance(track.marks[0]) > clearance) {
        Some(tick) => {
            let at = to_grid(track.at(tick as f64 - 0.5), size / 5.0);
            let facing = (track.marks[tick] - track.marks[tick - 1]).abs().max_position();
            with_new_at(scene, kind, at, size, facing)
        }
        None => with_new(scene, kind, eye),
    }
}

/// A wall across a sphere's straight path before its first hit, as near to the middle of the view
/// as that path comes.
fn on_the_path(
    view_state: &ViewState,
    simulation: &Simulation,
    index: usize,
    kind: BodyKind,
) -> Scene {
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
