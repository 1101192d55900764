//! Noticing that a method has let a sphere out through the corner of two walls.
//!
//! The sphere was clear of the walls, was turned by one of them, and is now clear again on the far
//! side of another.

use crate::collision::Record;
use crate::geometry::{DVec3, Piece};
use crate::methods::swept::Swept;
use crate::methods::{CollisionTest, Input};
use crate::scene::{Setup, WallSpec};
use crate::sim::log::{Hit, Target};
use crate::sim::tolerance::{SAME_DIRECTION, THIN, rounding};

/// A sphere that stays against the walls for more hits than this is known by its latest.
const MAX_HITS: usize = 16;

/// One sphere's passage along the walls.
#[derive(Clone, Debug)]
pub struct Passage {
    /// When and where it was last clear of every wall.
    time: f64,
    place: DVec3,
    /// The hits on walls that have turned it since.
    hits: Vec<Hit>,
}

impl Passage {
    pub fn starting_at(place: DVec3) -> Self {
        Self { time: 0.0, place, hits: Vec::new() }
    }

    pub fn note_hit(&mut self, hit: &Hit) {
        if matches!(hit.target, Target::Wall(_)) && hit.rebound != hit.incoming {
            if self.hits.len() == MAX_HITS {
                self.hits.remove(0);
            }
            self.hits.push(*hit);
        }
    }

    /// Call when a tick is over, with the radius that the method sees. Says whether the sphere has
    /// just leaked.
    pub fn has_leaked(&mut self, setup: &Setup, time: f64, place: DVec3, radius: f64) -> bool {
        let reach =
            radius + THIN * rounding(place.abs().max_element() + setup.wall_box.magnitude());
        let touches =
            |wall: &WallSpec| wall.shape.nearest(place - time * wall.velocity).distance <= reach;
        if !self.hits.is_empty() && setup.walls.iter().any(touches) {
            return false;
        }
        let has_leaked = !self.hits.is_empty()
            && (0..setup.walls.len()).any(|wall| self.went_round(setup, wall, time, place, reach));
        *self = Self { time, place, hits: Vec::new() };
        has_leaked
    }

    /// Whether it is now on the other side of a face of `wall`, beside which a different face
    /// turned it.
    fn went_round(&self, setup: &Setup, index: usize, time: f64, place: DVec3, reach: f64) -> bool {
        let wall = &setup.walls[index];
        let p0 = self.place - self.time * wall.velocity;
        let p1 = place - time * wall.velocity;
        let mut went_round = false;
        wall.shape.pieces_along(p0, p1 - p0, 0.0, &mut |face, piece: Piece| {
            let input = Input { p0, v: p1 - p0, p1, r: 0.0, piece, side: None };
            if let Some(crossing) = Swept.test(&input, &mut Record::off()) {
                went_round |= self.hits.iter().any(|hit| {
                    let is_another = hit.target != Target::Wall(index)
                        || (wall.shape.convex().is_none() && hit.face != face);
                    is_another
                        && hit.normal.cross(crossing.contact.normal).length() > SAME_DIRECTION
                        && piece.nearest(hit.center - hit.time() * wall.velocity).distance <= reach
                });
            }
            f64::INFINITY
        });
        went_round
    }
}
