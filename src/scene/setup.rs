//! A scene made ready to run: generators expanded, shapes built, and the walls in a tree.

use std::sync::Arc;

use super::{Form, Scene, View, generate};
use crate::collision::response::Response;
use crate::geometry::{Aabb, Bvh, DVec3, Shape, unit};
use crate::methods::{self, Algorithm, Method};
use crate::script::{Code, ScriptMethod};
use crate::text::keyword::Keyword;
use crate::text::{Language, Message, Words, msg};

#[derive(Clone, Debug)]
pub struct SphereSpec {
    pub name: String,
    /// The index in [`Scene::bodies`] that it came from.
    pub body: usize,
    pub position: DVec3,
    pub velocity: DVec3,
    pub radius: f64,
    pub mass: f64,
}

/// Anything that no hit can turn.
#[derive(Clone, Debug)]
pub struct WallSpec {
    pub name: String,
    pub body: usize,
    /// Where it is at the start.
    pub shape: Arc<Shape>,
    pub velocity: DVec3,
    /// Its place in [`Setup::groups`].
    pub group: usize,
}

impl WallSpec {
    pub fn shape_at(&self, time: f64) -> Arc<Shape> {
        self.shifted(time * self.velocity)
    }

    pub fn shifted(&self, by: DVec3) -> Arc<Shape> {
        if by == DVec3::ZERO { self.shape.clone() } else { Arc::new(self.shape.shifted(by)) }
    }
}

/// The walls that have one velocity. Seen from any of them, they all stand still.
pub struct WallGroup {
    pub velocity: DVec3,
    pub walls: Vec<usize>,
    /// Over their boxes at the start. Its items are places in `walls`.
    pub tree: Bvh,
}

pub struct Setup {
    pub scene: Arc<Scene>,
    /// The code that `own` runs. In the window it may be an earlier version than the scene's.
    pub code: Code,
    pub spheres: Vec<SphereSpec>,
    pub walls: Vec<WallSpec>,
    pub wall_bounds: Vec<Aabb>,
    /// The box around all the walls at the start.
    pub wall_box: Aabb,
    /// There is always one, even with no walls.
    pub groups: Vec<WallGroup>,
}

impl Setup {
    pub fn new(scene: Arc<Scene>) -> Arc<Self> {
        Self::with_code(scene.script_code().clone(), scene)
    }

    pub fn with_code(code: Code, scene: Arc<Scene>) -> Arc<Self> {
        let mut spheres = Vec::new();
        let mut walls = Vec::new();
        for (body, each) in scene.bodies.iter().enumerate() {
            let mut sphere = |name: String, position: DVec3, velocity: DVec3, radius: f64| {
                spheres.push(SphereSpec {
                    name,
                    body,
                    position,
                    velocity,
                    radius,
                    mass: each.mass,
                });
            };
            let mut wall = |name: String, shape: Shape| {
                walls.push(WallSpec {
                    name,
                    body,
                    shape: Arc::new(shape),
                    velocity: each.velocity,
                    group: 0,
                });
            };
            let part = |suffix: &dyn std::fmt::Display| format!("{}#{suffix}", each.name);
            match each.form {
                Form::Sphere { position, velocity, radius } => {
                    sphere(each.name.clone(), position, velocity, radius)
                }
                Form::Crowd { count, seed, radius, spacing, speed, position } => {
                    let lattice = generate::Lattice::new(count, spacing, position);
                    for (i, (place, direction)) in lattice.places(seed, radius).enumerate() {
                        sphere(part(&(i + 1)), place, speed * direction, radius);
                    }
                    for (side, quad) in lattice.room() {
                        wall(part(&side), Shape::Flat(quad));
                    }
                }
                Form::Vine { coil, thickness, turns, count } => {
                    for (i, capsule) in generate::vine(coil, thickness, turns, count).enumerate() {
                        wall(part(&(i + 1)), Shape::Solid(capsule));
                    }
                }
                _ if let Some(shape) = each.form.shape() => wall(each.name.clone(), shape),
                _ => {}
            }
        }
        let wall_bounds: Vec<Aabb> = walls.iter().map(|wall| wall.shape.bounds()).collect();
        let groups = group_by_velocity(&mut walls, &wall_bounds);
        let wall_box = groups.iter().fold(Aabb::EMPTY, |all, group| all.union(group.tree.bounds()));
        Arc::new(Self { scene, code, spheres, walls, wall_bounds, wall_box, groups })
    }

    /// Kinetic and potential energy together. The potential is 0 at the origin.
    pub fn energy(&self, sphere: usize, (position, velocity): (DVec3, DVec3)) -> f64 {
        self.spheres[sphere].mass
            * (velocity.length_squared() / 2.0 - self.scene.gravity.dot(position))
    }

    /// Against gravity, or with none, along y.
    pub fn up(&self) -> DVec3 {
        unit(-self.scene.gravity).unwrap_or(DVec3::Y)
    }

    pub fn has_moving_walls(&self) -> bool {
        self.groups.iter().any(|group| group.velocity != DVec3::ZERO)
    }

    pub fn algorithm(&self, method: Method) -> Algorithm {
        match method {
            Method::BuiltIn(method) => Algorithm::BuiltIn(method),
            Method::Script => {
                Algorithm::Script(Arc::new(ScriptMethod::new(&self.code, self.spheres.len())))
            }
        }
    }

    /// The scene's own method.
    pub fn method(&self) -> Algorithm {
        self.algorithm(self.scene.method)
    }

    /// The section of the listings that has the scene's response. A snapshot can see a sphere that
    /// is already leaving.
    pub fn response_code(&self) -> &'static str {
        let Scene { response, check_approach, .. } = *self.scene;
        match (response, self.method().kind() == methods::TestKind::Snapshot) {
            (Response::Bounce, true) if check_approach => "bounce-if-approaching",
            (Response::Slide, true) => "slide-if-approaching",
            // A test that stops at the contact leaves no depth to push out by.
            (Response::PushOut, false) => "bounce",
            _ => response.name(),
        }
    }

    /// Says that `method` passes over these shapes.
    pub fn cannot_test(&self, method: Method, names: Words) -> Message {
        match self.code.task().filter(|_| method == Method::Script) {
            Some(task) => msg!("code-cannot-test", task = task.name(), names = names),
            None => msg!("cannot-test", method = method.name(), names = names),
        }
    }

    /// Names the shapes that `method` passes over.
    pub fn warning(&self, method: Method, view: &View) -> Option<Message> {
        const MOST_NAMED: usize = 12;
        let algorithm = self.algorithm(method);
        let mut bodies: Vec<usize> =
            self.walls.iter().filter(|w| !algorithm.can_test(&w.shape)).map(|w| w.body).collect();
        bodies.dedup();
        let named: Vec<Words> = bodies
            .iter()
            .take(MOST_NAMED)
            .map(|&i| view.called(&self.scene.bodies[i].name))
            .collect();
        let list = |language: Language| {
            let more = (bodies.len() > MOST_NAMED).then_some("…");
            named.iter().map(|name| name.get(language)).chain(more).collect::<Vec<_>>().join(", ")
        };
        let names = Words { english: list(Language::English), japanese: list(Language::Japanese) };
        (!bodies.is_empty()).then(|| self.cannot_test(method, names))
    }
}

fn group_by_velocity(walls: &mut [WallSpec], bounds: &[Aabb]) -> Vec<WallGroup> {
    let new = |velocity: DVec3| WallGroup { velocity, walls: Vec::new(), tree: Bvh::default() };
    let mut groups = vec![new(walls.first().map_or(DVec3::ZERO, |wall| wall.velocity))];
    for (index, wall) in walls.iter_mut().enumerate() {
        wall.group =
            groups.iter().position(|group| group.velocity == wall.velocity).unwrap_or(groups.len());
        if wall.group == groups.len() {
            groups.push(new(wall.velocity));
        }
        groups[wall.group].walls.push(index);
    }
    for group in &mut groups {
        group.tree = Bvh::new(&group.walls.iter().map(|&wall| bounds[wall]).collect::<Vec<_>>());
    }
    groups
}
