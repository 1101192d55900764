//! Which way is down, where the floor is, and where there is room on it.

use glam::DMat3;

use crate::explain::Simulation;
use crate::geometry::{Aabb, DVec3, Shape};
use crate::methods::swept;
use crate::scene::Setup;

/// A wall counts as a floor if it is this many times wider than it is high.
const FLATNESS: f64 = 4.0;
/// The floor is searched for a free spot on a grid with this many cells a side.
const CELLS: u32 = 12;

/// The scene in upright coordinates: its own axes, swapped so that y is most nearly against
/// gravity. Every point and box here is upright.
pub struct Ground<'a> {
    pub setup: &'a Setup,
    /// Takes upright coordinates to the scene's.
    pub to_scene: DMat3,
    /// The index of the lowest level wall that stands still.
    pub floor: Option<usize>,
}

impl<'a> Ground<'a> {
    pub fn of(setup: &'a Setup) -> Self {
        let axis = setup.up().abs().max_position();
        let y = setup.up()[axis].signum() * DVec3::AXES[axis];
        let z = DVec3::AXES[(axis + 1) % 3];
        let mut ground = Self { setup, to_scene: DMat3::from_cols(y.cross(z), y, z), floor: None };
        let mut lowest = f64::INFINITY;
        for (index, wall) in setup.walls.iter().enumerate() {
            let bounds = ground.wall_bounds(index);
            let size = bounds.size();
            let is_level = match &*wall.shape {
                Shape::Flat(_) => size.y <= 1e-9 * size.max_element(),
                _ => FLATNESS * size.y <= size.x.min(size.z),
            };
            if is_level && wall.velocity == DVec3::ZERO && bounds.max.y < lowest {
                lowest = bounds.max.y;
                ground.floor = Some(index);
            }
        }
        // What lies above every sphere is a ceiling.
        let is_above = |position: DVec3| ground.upright(position).y >= lowest;
        if !setup.spheres.is_empty() && !setup.spheres.iter().any(|ball| is_above(ball.position)) {
            ground.floor = None;
        }
        ground
    }

    pub fn upright(&self, p: DVec3) -> DVec3 {
        self.to_scene.transpose() * p
    }

    pub fn upright_box(&self, bounds: Aabb) -> Aabb {
        Aabb::around([self.upright(bounds.min), self.upright(bounds.max)])
    }

    pub fn wall_bounds(&self, wall: usize) -> Aabb {
        self.upright_box(self.setup.wall_bounds[wall])
    }

    /// The bounding box of every body at the start, except the wall `skipped`.
    pub fn boxes(&self, skipped: Option<usize>) -> Vec<Aabb> {
        let mut boxes = Vec::new();
        for sphere in &self.setup.spheres {
            boxes.push(Aabb::around([self.upright(sphere.position)]).grown(sphere.radius));
        }
        for wall in 0..self.setup.walls.len() {
            if Some(wall) != skipped {
                boxes.push(self.wall_bounds(wall));
            }
        }
        boxes
    }

    /// Points along a sphere's flight, from its start up to the time `until`.
    pub fn flight(&self, simulation: &Simulation, sphere: usize, until: f64) -> Vec<DVec3> {
        const PARTS: u32 = 200;
        let mut points = Vec::new();
        if let Some(track) = simulation.timeline.tracks.get(sphere) {
            for part in 0..=PARTS {
                points.push(self.upright(track.at(until * f64::from(part) / f64::from(PARTS))));
            }
        }
        points
    }

    /// [`Self::find_spot`], or with no room anywhere, the middle of the wall's top.
    pub fn free_spot(&self, wall: usize, wanted: &[DVec3], room: [f64; 2], grid: f64) -> DVec3 {
        let top = self.wall_bounds(wall);
        let middle = ((top.center() / grid).round() * grid).with_y(top.max.y);
        self.find_spot(wall, wanted, room, grid).unwrap_or(middle)
    }

    /// A point on top of `wall` with room for something `half_width` to each side and `height`
    /// high. The `wanted` places are tried first, and then the whole top from its middle outward.
    /// The point's x and z are multiples of `grid`.
    pub fn find_spot(
        &self,
        wall: usize,
        wanted: &[DVec3],
        [half_width, height]: [f64; 2],
        grid: f64,
    ) -> Option<DVec3> {
        let top = self.wall_bounds(wall);
        let mut cells = Vec::new();
        for row in 1..CELLS {
            for column in 1..CELLS {
                let share = DVec3::new(row.into(), 0.0, column.into()) / f64::from(CELLS);
                cells.push(top.min + share * top.size());
            }
        }
        cells.sort_by(|a, b| a.distance(top.center()).total_cmp(&b.distance(top.center())));

        let others = self.boxes(Some(wall));
        let on_top = |p: DVec3| (p / grid).round().with_y(0.0) * grid + top.max.y * DVec3::Y;
        let reach = DVec3::new(half_width, 0.0, half_width);
        for &place in wanted.iter().chain(&cells) {
            let spot = on_top(place);
            // The room starts just above the top, which a neighboring wall may be level with.
            let room = Aabb::around([
                spot - reach + 0.01 * height * DVec3::Y,
                spot + reach + height * DVec3::Y,
            ]);
            let is_supported = room.corners().iter().all(|&corner| self.is_over(corner, wall));
            if is_supported && !others.iter().any(|other| other.overlaps(&room)) {
                return Some(spot);
            }
        }
        None
    }

    /// Whether something that is dropped from `p` lands on the wall.
    fn is_over(&self, p: DVec3, wall: usize) -> bool {
        let depth = 2.0 * (p.y - self.wall_bounds(wall).min.y);
        let from = self.to_scene * p;
        let down = self.to_scene * (depth * DVec3::NEG_Y);
        swept::against_shape(from, down, from + down, 0.0, &self.setup.walls[wall].shape).is_some()
    }
}
