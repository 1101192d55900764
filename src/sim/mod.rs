//! The simulation: sphere and wall entities, moved once a tick by three `FixedUpdate` systems.
//!
//! The window, the command line, the timeline and the recorder all run these same systems. They
//! run the schedule themselves, once for each tick, so no result depends on a clock.

mod approach;
pub mod compare;
mod continuous;
mod crossing;
mod discrete;
mod flight;
mod frame;
mod log;
mod passage;
mod thin;
mod timeline;
mod walls;

use std::sync::Arc;

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;

use crate::collision::Method;
use crate::collision::response::Response;
use crate::geometry::{DVec3, Shape};
use crate::scene::Setup;
use flight::{Flight, Memory, Motion};
pub use flight::{Leg, MOST_CONTACTS};
pub use frame::Frame;
pub use log::{Detail, Funnel, Hit, Target, TickLog};
pub use timeline::{Timeline, Track, is_past};
use walls::Walls;

#[derive(Component, Clone, Debug)]
#[require(Motion)]
pub struct Sphere {
    /// Its place in [`Setup::spheres`].
    pub index: usize,
    pub radius: f64,
    pub position: DVec3,
    pub velocity: DVec3,
    /// Rarely looked at, so it is kept out of the way of a crowd's hot loops.
    memory: Box<Memory>,
}

#[derive(Component)]
pub struct Wall {
    /// Its place in [`Setup::walls`].
    pub index: usize,
    pub shape: Arc<Shape>,
}

#[derive(Resource)]
struct Rules {
    setup: Arc<Setup>,
    method: Method,
}

impl Rules {
    fn response(&self) -> Response {
        self.setup.scene.response
    }

    fn restitution(&self) -> f64 {
        self.setup.scene.restitution
    }
}

/// Adds the systems to a world's `FixedUpdate`.
pub fn install(world: &mut World) {
    world.init_resource::<TickLog>();
    world
        .get_resource_or_init::<Schedules>()
        .entry(FixedUpdate)
        .set_executor(SingleThreadedExecutor::new())
        .add_systems((propose_moves, detect_and_respond, finish_moves).chain());
}

/// `p1 = p0 + v`, as yet only a proposal.
fn propose_moves(mut spheres: Query<(&Sphere, &mut Motion)>, mut log: ResMut<TickLog>) {
    log.begin_tick();
    for (sphere, mut motion) in &mut spheres {
        *motion = Motion::proposed(sphere);
    }
}

/// Tests the proposals against the walls, and bends them until the tick is used up.
fn detect_and_respond(
    mut spheres: Query<(&mut Sphere, &mut Motion)>,
    walls: Query<&Wall>,
    rules: Res<Rules>,
    mut log: ResMut<TickLog>,
) {
    let mut flights: Vec<Flight> = spheres
        .iter_mut()
        .map(|(sphere, motion)| Flight { sphere: sphere.into_inner(), motion: motion.into_inner() })
        .collect();
    // Entities come in storage order, but ties go by file order.
    flights.sort_unstable_by_key(|flight| flight.sphere.index);
    let walls = Walls::new(walls.iter(), &rules.setup);
    match rules.method {
        Method::Parametric | Method::PlaneSign => {
            flights.iter_mut().for_each(|flight| crossing::fly(flight, &walls, &rules, &mut log));
        }
        Method::Axis | Method::Overlap => discrete::fly(&mut flights, &walls, &rules, &mut log),
        Method::Swept => continuous::fly(&mut flights, &walls, &rules, &mut log),
    }
    log.hits.sort_by(|a, b| a.l.total_cmp(&b.l));
}

fn finish_moves(mut spheres: Query<(&mut Sphere, &Motion)>) {
    for (mut sphere, motion) in &mut spheres {
        sphere.position = motion.end;
    }
}

/// Puts a scene into a world, at tick 0. Entities are reused, and so keep what else they carry.
pub fn load(world: &mut World, setup: &Arc<Setup>, method: Method) {
    let spheres = setup.spheres.iter().enumerate().map(|(index, spec)| Sphere {
        index,
        radius: spec.radius,
        position: spec.position,
        velocity: spec.velocity,
        memory: Box::default(),
    });
    replace_all(world, spheres);
    replace_all(world, setup.walls.iter().enumerate().map(|(index, spec)| Wall { index, shape: spec.shape.clone() }));
    world.insert_resource(Rules { setup: setup.clone(), method });
    world.insert_resource(TickLog::default());
}

fn replace_all<C: Component>(world: &mut World, mut components: impl Iterator<Item = C>) {
    for entity in world.query_filtered::<Entity, With<C>>().iter(world).collect::<Vec<_>>() {
        match components.next() {
            Some(component) => drop(world.entity_mut(entity).insert(component)),
            None => drop(world.despawn(entity)),
        }
    }
    world.spawn_batch(components);
}

pub fn run_tick(world: &mut World) -> &TickLog {
    world.run_schedule(FixedUpdate);
    world.resource()
}

/// The spheres, in file order.
pub fn spheres(world: &mut World) -> Vec<&Sphere> {
    let mut spheres: Vec<&Sphere> = world.query::<&Sphere>().iter(world).collect();
    spheres.sort_unstable_by_key(|sphere| sphere.index);
    spheres
}

/// A world that holds nothing but a scene.
pub fn scratch_world(setup: &Arc<Setup>, method: Method) -> World {
    let mut world = World::new();
    install(&mut world);
    load(&mut world, setup, method);
    world
}

/// The rounding error to allow for among coordinates of this size.
fn tolerance(magnitude: f64) -> f64 {
    64.0 * f64::EPSILON * magnitude
}
