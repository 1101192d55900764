//! The walls that take part in the tick on show, besides the one that is being explained.

use super::explanation::Explanation;
use crate::geometry::{DVec3, Flat, Shape};
use crate::sim::Target;

/// A close-up with more walls than this could not be read.
const MAX_WALLS: usize = 6;

/// A wall that the explained sphere hits or lies on in this tick.
pub struct TickWall {
    pub wall: usize,
    /// The face that is touched, where it is drawn. A round shape has none.
    pub face: Option<Flat>,
    /// Points from the wall to the sphere's side.
    pub normal: DVec3,
}

impl Explanation<'_> {
    /// The tick's other walls, each face once.
    pub fn other_walls(&self) -> Vec<TickWall> {
        let Some(pair) = self.pair else { return Vec::new() };
        let log = &self.frame.log;
        let mut seen = vec![(pair.target, pair.face)];
        let mut walls = Vec::new();
        for hit in
            log.hits.iter().chain(&log.resting_contacts).filter(|hit| hit.sphere == pair.sphere)
        {
            let Target::Wall(wall) = hit.target else { continue };
            if !seen.contains(&(hit.target, hit.face)) && walls.len() < MAX_WALLS {
                seen.push((hit.target, hit.face));
                let face = self.setup.walls[wall].shape.face(hit.face).filter(Flat::has_area);
                let face = face.map(|face| face.shifted(self.offset(wall)));
                walls.push(TickWall { wall, face, normal: hit.normal });
            }
        }
        walls
    }

    /// Whether there are so many flat walls that they probably surround the spheres.
    pub fn is_a_room(&self) -> bool {
        let flats = self.setup.walls.iter().filter(|wall| matches!(*wall.shape, Shape::Flat(_)));
        flats.take(5).count() > 4
    }
}
