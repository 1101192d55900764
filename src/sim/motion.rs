//! What a sphere needs to know besides, under gravity or among moving walls.

use super::log::Target;
use super::memory::Memory;
use crate::geometry::DVec3;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Motion {
    /// What is added to the leg's velocity when the tick ends. In free flight it is half of gravity.
    pub kick: DVec3,
    /// Gravity, less what the supports take.
    pub acceleration: DVec3,
    /// The walls that it has been lying on in this tick.
    pub supports: Vec<Touch>,
    /// The walls that it has met at the place of its latest hit, and how many hits it has had there.
    pub touches: Vec<Touch>,
    pub repeats: u32,
    /// The velocity of the last wall that it met, which it keeps if it has to wait out the tick.
    pub carrier: DVec3,
    /// Its memory of each group of walls but the first.
    pub memories: Vec<(usize, Box<Memory>)>,
    /// It is pressed against other spheres, and its slow contacts are solved together with theirs.
    pub is_piled: bool,
    /// The impulse from each body and face in the last tick, which is the first guess for the next.
    pub loads: Vec<((Target, usize), f64)>,
    /// For how many ticks it has stayed near this place.
    pub calm: u32,
    pub calm_at: DVec3,
    /// It and all the others have been calm for long enough, and stand still from now on.
    pub is_asleep: bool,
}

/// A contact with a wall, in the scene's own space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Touch {
    pub normal: DVec3,
    pub wall_velocity: DVec3,
    /// The sphere's center, less the way that the wall had come in this tick.
    pub place: DVec3,
}

impl Motion {
    /// `carrier` is the velocity that counts as standing still until the sphere meets a wall.
    pub fn begin_tick(&mut self, gravity: DVec3, carrier: DVec3) {
        (self.kick, self.acceleration, self.carrier) = (gravity / 2.0, gravity, carrier);
        self.supports.clear();
        self.touches.clear();
    }
}
