//! Which two bodies to explain.

use std::sync::Arc;

use super::simulation::Simulation;
use super::view_state::ViewState;
use crate::geometry::{Shape, Solid};
use crate::methods::Method;
use crate::scene::Setup;
use crate::sim::{Hit, Pair, Target};

pub fn find(setup: &Setup, name: &str) -> Option<Target> {
    let sphere = setup.spheres.iter().position(|sphere| sphere.name == name).map(Target::Sphere);
    sphere.or_else(|| setup.walls.iter().position(|wall| wall.name == name).map(Target::Wall))
}

/// The pair that the view names, or else the next to collide.
pub fn choose(simulation: &Simulation, view_state: &ViewState) -> Option<Pair> {
    let setup = simulation.setup();
    let log = &simulation.frame.log;
    let wanted: Vec<Target> =
        view_state.view.pair.iter().take(2).filter_map(|name| find(setup, name)).collect();
    let is_wanted = |hit: &&Hit| {
        wanted.iter().all(|&party| party == hit.target || party == Target::Sphere(hit.sphere))
    };
    let hits = &simulation.timeline.hits;
    let (past, coming) = hits.split_at(hits.partition_point(|hit| hit.tick <= log.tick));
    let true_hits = simulation.timeline_of(Method::REFERENCE).map_or(&[][..], |truth| &truth.hits);
    let hit = in_this_tick(log.hits.iter().filter(is_wanted), view_state.l)
        .or_else(|| {
            log.presses
                .iter()
                .find(is_wanted)
                .filter(|_| coming.is_empty() || setup.spheres.len() == 1)
        })
        .or_else(|| coming.iter().chain(past.iter().rev()).chain(true_hits).find(is_wanted));
    if let Some(hit) = hit {
        return Some(hit.pair());
    }
    let as_sphere =
        |party: &Target| if let Target::Sphere(index) = party { Some(*index) } else { None };
    let sphere =
        wanted.iter().filter_map(as_sphere).min().or((!setup.spheres.is_empty()).then_some(0))?;
    let testable = setup.walls.iter().position(|wall| setup.method().can_test(&wall.shape));
    let everything = (0..setup.walls.len())
        .map(Target::Wall)
        .chain((0..setup.spheres.len()).map(Target::Sphere));
    let mut candidates = wanted.iter().copied().chain(testable.map(Target::Wall)).chain(everything);
    let target = candidates.find(|&party| party != Target::Sphere(sphere))?;
    let face = match target {
        Target::Wall(wall) => {
            let wall = &setup.walls[wall];
            let p1 = simulation.frame.proposed[sphere].p1;
            wall.shape.nearest(p1 - f64::from(log.tick) * wall.velocity).face
        }
        Target::Sphere(_) => 0,
    };
    Some(Pair { sphere, target, face })
}

/// The two bodies that the view names, or else the first two that suit, walls before spheres. Each
/// is where it is now.
pub fn shapes(
    simulation: &Simulation,
    view_state: &ViewState,
    suits: impl Fn(Target, &Shape) -> bool,
) -> Option<[(Target, Arc<Shape>); 2]> {
    let setup = simulation.setup();
    let shape_of = |party: Target| match party {
        Target::Wall(wall) => setup.walls[wall].shape_at(time(simulation, view_state)),
        Target::Sphere(i) => Arc::new(Shape::Solid(Solid::ball(
            simulation.frame.position(i, view_state.l),
            setup.spheres[i].radius,
        ))),
    };
    let named = view_state.view.pair.iter().filter_map(|name| find(setup, name));
    let everything = (0..setup.walls.len())
        .map(Target::Wall)
        .chain((0..setup.spheres.len()).map(Target::Sphere));
    let mut suitable = named
        .chain(everything)
        .map(|party| (party, shape_of(party)))
        .filter(|(party, shape)| suits(*party, shape));
    let first = suitable.next()?;
    let second = suitable.find(|(party, _)| *party != first.0)?;
    Some([first, second])
}

pub fn time(simulation: &Simulation, view_state: &ViewState) -> f64 {
    (f64::from(simulation.frame.log.tick) - 1.0 + view_state.l).max(0.0)
}

/// The tick's first hit, or while the tick is being played through, the one that is coming.
pub fn in_this_tick<'a>(
    mut hits: impl Iterator<Item = &'a Hit> + Clone,
    l: f64,
) -> Option<&'a Hit> {
    if l >= 1.0 { hits.next() } else { hits.clone().find(|hit| hit.l >= l).or(hits.last()) }
}
