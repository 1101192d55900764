//! A floor, a ramp or a room, made of quads that are fitted to what the scene has already.

use super::ground::Ground;
use super::moving::{tidy, to_grid};
use super::new_bodies::{size_for, with_body};
use crate::explain::{Simulation, ViewState, explanation_of};
use crate::figure::number::{round_step, rounded};
use crate::geometry::{Aabb, DVec3, Shape};
use crate::scene::{Form, Scene};
use crate::text::keyword::keywords;

keywords! {
    pub enum Fixture {
        Floor = "floor",
        Ramp = "ramp",
        Room = "room",
    }
}

/// A ramp is the long side of a 3-4-5 triangle, so that its numbers stay round.
const RISE: f64 = 0.6;
const RUN: f64 = 0.8;

/// The quad from `origin` along two unit vectors, in upright coordinates. Its normal is u × w.
struct Panel {
    name: &'static str,
    origin: DVec3,
    u: DVec3,
    w: DVec3,
    size: [f64; 2],
}

pub fn with_fixture(view_state: &ViewState, simulation: &Simulation, fixture: Fixture) -> Scene {
    let ground = Ground::of(simulation.setup());
    let mut bodies = ground.boxes(None).into_iter().fold(Aabb::EMPTY, Aabb::union);
    if bodies.is_empty() {
        bodies = Aabb::around([ground.upright(view_state.eye.target)]);
    }
    // A lone sphere is no measure of the scene.
    let margin = round_step(bodies.size().max_element() / 10.0).max(size_for(&view_state.eye));
    let sphere = explanation_of(simulation, view_state).sphere();
    let panels = match fixture {
        Fixture::Floor => vec![floor(&ground, simulation, bodies, margin)],
        Fixture::Ramp => vec![ramp(&ground, simulation, sphere, bodies, margin)],
        Fixture::Room => room(&ground, bodies, margin),
    };
    let mut scene = Scene::clone(&view_state.scene);
    for Panel { name, origin, u, w, size } in panels {
        let [origin, u, w] = [origin, u, w].map(|v| tidy(ground.to_scene * v, 14));
        let [s, t] = size.map(|length| [0.0, rounded(length, 14)]);
        scene = with_body(&scene, name, Form::Quad { origin, u, w, s, t });
    }
    scene
}

/// The least box round `bounds` whose corners are multiples of `step`.
fn on_grid(bounds: Aabb, step: f64) -> Aabb {
    Aabb::around([(bounds.min / step).floor() * step, (bounds.max / step).ceil() * step])
}

/// The bottom of a box, facing up.
fn bottom_of(bounds: Aabb) -> Panel {
    let size = bounds.size();
    Panel { name: "floor", origin: bounds.min, u: DVec3::Z, w: DVec3::X, size: [size.z, size.x] }
}

/// Under every body, and under the spheres' flights. The walls stand on it.
fn floor(ground: &Ground, simulation: &Simulation, bodies: Aabb, margin: f64) -> Panel {
    let setup = ground.setup;
    let mut reach = bodies;
    let mut height = bodies.min.y;
    for (index, sphere) in setup.spheres.iter().enumerate() {
        let flight = ground.flight(simulation, index, setup.scene.ticks.into());
        // A sphere that flies off for ever is followed only so far.
        for p in flight {
            reach = reach.union(Aabb::around([bodies.grown(30.0 * margin).nearest_point(p)]));
        }
        let underside = ground.upright(sphere.position).y - sphere.radius;
        height = height.min(((underside / margin).floor() - 1.0) * margin);
    }
    if let Some(old_floor) = ground.floor {
        height = height.min(ground.wall_bounds(old_floor).min.y - margin);
    }
    let mut area = on_grid(reach.grown(2.0 * margin), margin);
    area.min.y = height;
    bottom_of(area)
}

/// Six sides round every body, facing in. A floor that is under them all is one of the six.
fn room(ground: &Ground, bodies: Aabb, margin: f64) -> Vec<Panel> {
    let mut inside = on_grid(bodies.grown(2.0 * margin), margin);
    let old_floor = ground.floor.filter(|&wall| is_the_bottom_of(ground, wall, bodies));
    if old_floor.is_some() {
        inside = Aabb::around([bodies.min, bodies.max.with_y(inside.max.y)]);
    }
    let mut panels = Vec::new();
    for (axis, names) in [(1, ["floor", "ceiling"]), (0, ["wall"; 2]), (2, ["wall"; 2])] {
        let [first, second] = [(axis + 1) % 3, (axis + 2) % 3];
        let [a, b] = [DVec3::AXES[first], DVec3::AXES[second]];
        let [along_a, along_b] = [inside.size()[first], inside.size()[second]];
        let mut far = inside.min;
        far[axis] = inside.max[axis];
        panels.push(Panel {
            name: names[0],
            origin: inside.min,
            u: a,
            w: b,
            size: [along_a, along_b],
        });
        panels.push(Panel { name: names[1], origin: far, u: b, w: a, size: [along_b, along_a] });
    }
    if old_floor.is_some() {
        panels.remove(0);
    }
    panels
}

fn is_the_bottom_of(ground: &Ground, wall: usize, bounds: Aabb) -> bool {
    let Shape::Flat(flat) = &*ground.setup.walls[wall].shape else { return false };
    let is_a_bottom_corner = |&corner: &DVec3| {
        let corner = ground.upright(corner);
        corner.y == bounds.min.y && bounds.corners().contains(&corner)
    };
    flat.corners().len() == 4 && flat.corners().iter().all(is_a_bottom_corner)
}

/// In the way of the sphere that is being explained, and with its foot on the floor if there is
/// one.
fn ramp(
    ground: &Ground,
    simulation: &Simulation,
    sphere: Option<usize>,
    bodies: Aabb,
    margin: f64,
) -> Panel {
    let setup = ground.setup;
    let radius = sphere.map_or(0.0, |sphere| setup.spheres[sphere].radius);
    let mut flight = Vec::new();
    if let Some(sphere) = sphere {
        let first_hit = simulation.timeline.hits.iter().find(|hit| hit.involves(sphere));
        let until = first_hit.map_or(setup.scene.ticks.into(), |hit| hit.time());
        flight = ground.flight(simulation, sphere, until);
    }
    let start = flight.first().copied().unwrap_or(bodies.center());

    let mut length = round_step(4.0 * margin.max(2.0 * radius));
    let mut width = length / 2.0;
    let meeting = match ground.floor.map(|floor| ground.wall_bounds(floor)) {
        Some(floor) => {
            length = length.min(round_step(floor.size().max_element() / 5.0));
            width = (length / 2.0).min(floor.size().x.min(floor.size().z));
            // A sphere that comes down meets the ramp halfway up.
            let halfway = floor.max.y + RISE * length / 2.0 + radius;
            flight.windows(2).position(|pair| pair[0].y > halfway && pair[1].y <= halfway)
        }
        None => flight.windows(2).position(|pair| pair[1].distance(start) > length / 2.0),
    };
    let heading = match meeting {
        Some(index) => flight[index + 1] - flight[index],
        None => flight.last().map_or(DVec3::ZERO, |&end| end - start),
    };
    let mut center = match (meeting, ground.floor) {
        (Some(index), _) => flight[index + 1] - radius * DVec3::Y,
        (None, Some(floor)) => {
            ground.free_spot(floor, &flight, [RUN * length / 2.0, RISE * length], width / 10.0)
        }
        (None, None) => start - length / 2.0 * DVec3::Y,
    };
    center = to_grid(center, round_step(length / 100.0));
    if let Some(floor) = ground.floor {
        center.y = ground.wall_bounds(floor).max.y + RISE * length / 2.0;
    }

    // A sphere that falls steeply goes on down the ramp. Any other runs up it.
    let axis = if heading.x.abs() > heading.z.abs() { 0 } else { 2 };
    let forward = if heading[axis] < 0.0 { -DVec3::AXES[axis] } else { DVec3::AXES[axis] };
    let is_steep = -heading.y >= heading[axis].abs();
    let downhill = if is_steep { forward } else { -forward };
    let u = RUN * downhill - RISE * DVec3::Y;
    let w = DVec3::Y.cross(downhill);
    let origin = center - length / 2.0 * u - width / 2.0 * w;
    Panel { name: "ramp", origin, u, w, size: [length, width] }
}
