//! Islands: spheres that are joined by lasting contacts, and so must be turned together.

use crate::geometry::DVec3;
use crate::sim::contact::LastingContact;
use crate::sim::sphere::Trajectory;

pub struct Island {
    /// The fraction of the tick.
    pub time: f64,
    /// False if it is one sphere and its walls, whatever other spheres that one touches.
    pub is_whole: bool,
    pub members: Vec<Member>,
    pub contacts: Vec<LastingContact>,
}

#[derive(Clone, Copy)]
pub struct Member {
    pub sphere: usize,
    pub center: DVec3,
    pub velocity: DVec3,
    /// Where the sphere would go if nothing pushed.
    pub free: Trajectory,
}
