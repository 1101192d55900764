//! Many bodies from a few numbers: a crowd in a room, and a vine of capsules.

use std::f64::consts::TAU;

use crate::geometry::{DVec3, Flat, Rod, Solid, unit};

/// A cube of cells, each with room for one sphere.
#[derive(Clone, Copy)]
pub struct Lattice {
    count: u32,
    per_side: u32,
    spacing: f64,
    low_corner: DVec3,
}

impl Lattice {
    pub fn new(count: u32, spacing: f64, center: DVec3) -> Self {
        let per_side = (1..).find(|side: &u32| side.pow(3) >= count).unwrap_or(1);
        Self { count, per_side, spacing, low_corner: center - f64::from(per_side) * spacing / 2.0 }
    }

    /// Where each sphere starts, somewhere within its own cell, and the direction that it moves in.
    pub fn launches(self, seed: u32, radius: f64) -> impl Iterator<Item = Launch> {
        let mut random = SplitMix(seed.into());
        let jitter = 0.9 * (self.spacing / 2.0 - radius);
        (0..self.count).map(move |i| {
            let cell = [i, i / self.per_side, i / self.per_side.pow(2)];
            let middle = DVec3::from_array(cell.map(|n| f64::from(n % self.per_side) + 0.5));
            let position = self.low_corner + middle * self.spacing + jitter * random.in_cube();
            Launch { position, direction: random.direction() }
        })
    }

    /// The six walls around the lattice, each with the name of its side.
    pub fn room(self) -> impl Iterator<Item = (&'static str, Flat)> {
        let side = f64::from(self.per_side) * self.spacing;
        ["-x", "+x", "-y", "+y", "-z", "+z"].into_iter().enumerate().map(move |(i, name)| {
            let axis = i / 2;
            let across = DVec3::AXES[axis];
            let u = DVec3::AXES[(axis + 1) % 3];
            let w = DVec3::AXES[(axis + 2) % 3];
            let origin = self.low_corner + (i % 2) as f64 * side * across;
            (name, Flat::quad(origin, u, w, [0.0, side], [0.0, side]))
        })
    }
}

/// The start of one sphere of a crowd.
pub struct Launch {
    pub position: DVec3,
    pub direction: DVec3,
}

/// The SplitMix64 random number generator. A saved seed must give the same crowd for ever, which no
/// crate promises.
struct SplitMix(u64);

impl SplitMix {
    /// A number from −1 up to 1.
    fn signed(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((z ^ z >> 31) >> 11) as f64 / (1_u64 << 52) as f64 - 1.0
    }

    fn in_cube(&mut self) -> DVec3 {
        DVec3::new(self.signed(), self.signed(), self.signed())
    }

    /// A unit vector. Points outside the unit ball are rejected, or the cube's corners would be
    /// favored.
    fn direction(&mut self) -> DVec3 {
        loop {
            let point = self.in_cube();
            if point.length_squared() <= 1.0
                && let Some(direction) = unit(point)
            {
                return direction;
            }
        }
    }
}

/// Capsules that join `count + 1` points of a helix.
pub fn vine(coil: Rod, thickness: f64, turns: f64, count: u32) -> impl Iterator<Item = Solid> {
    let (x, y) = coil.axis().any_orthonormal_pair();
    let point = move |i: u32| {
        let along = f64::from(i) / f64::from(count);
        let (sin, cos) = (TAU * turns * along).sin_cos();
        coil.from.lerp(coil.to, along) + coil.radius * (cos * x + sin * y)
    };
    (0..count)
        .map(move |i| Solid::Capsule(Rod { from: point(i), to: point(i + 1), radius: thickness }))
}
