//! Random rooms with spheres and solids in them.

use std::sync::Arc;

use fastrand::Rng;

use crate::geometry::{DVec3, Rod, rotation};
use crate::scene::{Form, Pose, Setup};
use crate::sim::tests::rooms::Room;
use crate::testing::{oracle, point, with_motions};

pub type Body = (Form, DVec3, f64);

/// A sealed room with a solid or two in it, and spheres of many sizes and masses.
pub struct Case {
    pub room: Room,
    pub walls: Vec<Form>,
    pub obstacles: Vec<Obstacle>,
    pub spheres: Vec<Body>,
    pub response: &'static str,
    pub restitution: f64,
    pub gravity: DVec3,
    pub least_radius: f64,
}

pub enum Obstacle {
    Capsule(Rod),
    Box(DVec3, Pose),
}

impl Obstacle {
    pub fn form(&self) -> Form {
        match *self {
            Self::Capsule(rod) => Form::Capsule(rod),
            Self::Box(size, pose) => Form::Box { size, pose },
        }
    }

    pub fn distance(&self, p: DVec3) -> f64 {
        match self {
            Self::Capsule(Rod { from, to, radius }) => {
                let along =
                    ((p - *from).dot(*to - *from) / from.distance_squared(*to)).clamp(0.0, 1.0);
                p.distance(from.lerp(*to, along)) - radius
            }
            Self::Box(size, pose) => {
                let local = rotation(pose.rotation).transpose() * (p - pose.position);
                (local.abs() - *size / 2.0).max(DVec3::ZERO).length()
            }
        }
    }
}

pub fn pick<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())]
}

pub fn mass(random: &mut Rng, is_mixed: bool) -> f64 {
    if is_mixed { pick(random, &[1.0, 1.0, 10.0 / 3.0, 40.0, 1e3]) } else { 1.0 }
}

pub fn response(random: &mut Rng) -> (&'static str, f64) {
    let e = pick(random, &[0.0, 0.1, 1.0 / 3.0, 0.6, 0.9, 1.0, 1.0]);
    (pick(random, &["bounce", "bounce", "bounce", "push-out", "slide", "stop"]), e)
}

impl Case {
    pub fn new(seed: u64) -> Self {
        let random = &mut Rng::with_seed(seed);
        let center = point(random, pick(&mut random.clone(), &[0.0, 20.0, 1e3]));
        let room = Room::new(random, center);
        let size = room.clearance;
        let mut obstacles = Vec::new();
        for _ in 0..random.usize(..3) {
            let from = room.middle + point(random, size);
            let to = room.middle + point(random, size);
            obstacles.push(match random.bool() {
                true => Obstacle::Capsule(Rod { from, to, radius: 0.2 * size }),
                false => Obstacle::Box(
                    DVec3::splat(size / 2.0),
                    Pose { position: from, rotation: point(random, 180.0) },
                ),
            });
        }
        let count = pick(random, &[1, 2, 3, 5, 8, 20]);
        let is_mixed = random.bool();
        let speed = size * pick(random, &[0.0, 0.02, 0.3]);
        let mut placed: Vec<(DVec3, f64)> = Vec::new();
        for _ in 0..2_000 {
            let position = room.middle + point(random, 1.5 * size);
            let radius = size * (0.15 + 0.15 * random.f64());
            let is_clear = oracle::outside(position, &room.walls, room.middle) < -radius
                && obstacles.iter().all(|obstacle| obstacle.distance(position) > radius)
                && placed.iter().all(|(other, theirs)| other.distance(position) > radius + theirs);
            if is_clear && placed.len() < count {
                placed.push((position, radius));
            }
        }
        let least_radius = placed.iter().map(|(_, radius)| *radius).fold(size, f64::min);
        let spheres = placed.into_iter().map(|(position, radius)| {
            (
                Form::Sphere { position, velocity: point(random, speed), radius },
                DVec3::ZERO,
                mass(random, is_mixed),
            )
        });
        let spheres = spheres.collect();
        let gravity = point(random, 1.0).normalize()
            * least_radius
            * pick(random, &[0.0, 0.02, 0.1, 0.2, 2.0, 20.0]);
        let (response, restitution) = response(random);
        let walls =
            room.forms(seed % 4).into_iter().chain(obstacles.iter().map(Obstacle::form)).collect();
        Self { room, walls, obstacles, spheres, response, restitution, gravity, least_radius }
    }

    pub fn settings(&self) -> String {
        settings(self.response, self.restitution, self.gravity)
    }

    /// With `drift` added to every body's velocity, and some more bodies.
    pub fn setup(&self, drift: DVec3, more: Vec<Body>) -> Arc<Setup> {
        let walls = self.walls.iter().map(|form| (form.clone(), drift, 1.0));
        let spheres = self.spheres.iter().cloned().map(|mut body| {
            if let Form::Sphere { velocity, .. } = &mut body.0 {
                *velocity += drift;
            }
            body
        });
        with_motions(&self.settings(), walls.chain(spheres).chain(more))
    }
}

pub fn settings(response: &str, restitution: f64, gravity: DVec3) -> String {
    format!(
        "method = 'swept'\nresponse = '{response}'\nrestitution = {restitution:?}\ngravity = {gravity}"
    )
}
