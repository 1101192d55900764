//! One walk of the robot: a small level, a start, and an input that is held for some ticks.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::truth::true_slide;
use super::wall::WalkWall;
use crate::geometry::DVec3;
use crate::methods::Method;
use crate::scene::{Body, Camera, Form, Framing, Overlay, Plot, Scene, Steering, View};
use crate::script::{Argument, Level};

pub const MAX_WALLS: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WalkCase {
    walls: [WalkWall; MAX_WALLS],
    wall_count: usize,
    pub start: DVec3,
    /// The move that the walker wants in every tick.
    pub v: DVec3,
    pub r: f64,
    pub ticks: u32,
    /// The tick that shows a failure best. The first tick is 1.
    pub tick: u32,
    /// Where the mover starts that tick.
    pub p: DVec3,
}

impl WalkCase {
    pub fn walls(&self) -> &[WalkWall] {
        &self.walls[..self.wall_count]
    }

    pub fn walls_mut(&mut self) -> &mut [WalkWall] {
        &mut self.walls[..self.wall_count]
    }

    pub fn with_walls(self, given: &[WalkWall]) -> Self {
        let mut walls = [WalkWall::default(); MAX_WALLS];
        walls[..given.len()].copy_from_slice(given);
        Self { walls, wall_count: given.len(), ..self }
    }

    /// The same walk with every point and every vector changed.
    pub fn mapped(self, point: impl Fn(DVec3) -> DVec3, vector: impl Fn(DVec3) -> DVec3) -> Self {
        let mut case = Self { start: point(self.start), v: vector(self.v), ..self };
        for wall in case.walls_mut() {
            *wall = WalkWall { origin: point(wall.origin), u: vector(wall.u), w: vector(wall.w) };
        }
        case
    }

    pub fn nearest_wall(&self, p: DVec3) -> Option<&WalkWall> {
        self.walls().iter().min_by(|a, b| a.distance(p).total_cmp(&b.distance(p)))
    }

    /// The gap between the nearest wall and the sphere at `p`, which is negative if they overlap.
    pub fn gap(&self, p: DVec3) -> f64 {
        self.walls().iter().map(|wall| wall.distance(p)).fold(f64::INFINITY, f64::min) - self.r
    }

    /// Where the true slide ends the tick on show, to three decimals.
    pub fn true_end(&self) -> DVec3 {
        let moved = true_slide(self.walls(), self.p, self.v, self.r, 2e-4 * self.r);
        (1e3 * (self.p + moved)).round() / 1e3
    }

    /// The arguments of `walk` in the tick on show.
    pub fn arguments(&self) -> Vec<Argument> {
        vec![Argument::Vector(self.p), Argument::Vector(self.v), Argument::Number(self.r)]
    }

    /// The whole walk, with the names that a scene file has for its numbers.
    pub fn text(&self) -> String {
        let vector = |v: DVec3| format!("({}, {}, {})", v.x + 0.0, v.y + 0.0, v.z + 0.0);
        let Self { start, v, r, ticks, .. } = *self;
        let mut text =
            format!("p = {}, v = {}, r = {r}, ticks = {ticks}", vector(start), vector(v));
        for wall in self.walls() {
            let [origin, u, w] = [wall.origin, wall.u, wall.w].map(vector);
            text.push_str(&format!("; quad: origin = {origin}, u = {u}, w = {w}"));
        }
        text
    }

    /// The level that the mover sweeps. It is made as the scene's is, so the two agree to the bit.
    pub fn level(&self) -> Arc<Level> {
        Arc::new(Level::new(self.quads().filter_map(|quad| quad.shape()).map(Arc::new).collect()))
    }

    /// The walk as a scene, on the built-in mover.
    pub fn scene(&self) -> Scene {
        let walker = Form::Sphere { position: self.start, velocity: self.v, radius: self.r };
        let mut bodies = vec![Body::new("sphere 1".to_owned(), walker)];
        for (index, quad) in self.quads().enumerate() {
            bodies.push(Body::new(format!("quad {}", index + 1), quad));
        }
        let mut steering = Steering::default();
        steering.hold_until(self.ticks, self.v);
        Scene {
            method: Method::REFERENCE,
            ticks: self.ticks,
            steering: Some(steering),
            bodies,
            ..Scene::default()
        }
    }

    /// A close view of the tick on show, with the built-in mover as a ghost.
    pub fn view(&self) -> View {
        use Overlay::{Hit, Labels, Normal, Race, Trail, Velocity};
        View {
            tick: self.tick,
            camera: Camera::of(Framing::CloseUp),
            plot: Plot::Speed,
            show: vec![Normal, Velocity, Trail, Hit, Race, Labels],
            ..View::default()
        }
    }

    fn quads(&self) -> impl Iterator<Item = Form> {
        let whole = [0.0, 1.0];
        let quad =
            move |&WalkWall { origin, u, w }| Form::Quad { origin, u, w, s: whole, t: whole };
        self.walls().iter().map(quad)
    }
}
