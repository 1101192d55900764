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

    /// Each sphere's place, somewhere within its cell, and its direction.
    pub fn places(self, seed: u32, radius: f64) -> impl Iterator<Item = (DVec3, DVec3)> {
        let mut random = SplitMix(seed.into());
        let jitter = 0.9 * (self.spacing / 2.0 - radius);
        (0..self.count).map(move |i| {
            let cell = [i, i / self.per_side, i / self.per_side.pow(2)]
                .map(|n| f64::from(n % self.per_side) + 0.5);
            (
                self.low_corner
                    + DVec3::from_array(cell) * self.spacing
                    + jitter * random.in_cube(),
                random.direction(),
            )
        })
    }

    pub fn room(self) -> impl Iterator<Item = (&'static str, Flat)> {
        let side = f64::from(self.per_side) * self.spacing;
        ["-x", "+x", "-y", "+y", "-z", "+z"].into_iter().enumerate().map(move |(i, name)| {
            let [across, u, w] = [0, 1, 2].map(|turn| DVec3::AXES[(i / 2 + turn) % 3]);
            let origin = self.low_corner + (i % 2) as f64 * side * across;
            (name, Flat::quad(origin, u, w, [0.0, side], [0.0, side]))
        })
    }
}

/// A saved seed must give the same crowd for ever, so the generator is fixed here and not left to a
/// crate.
struct SplitMix(u64);

impl SplitMix {
    fn signed(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((z ^ z >> 31) >> 11) as f64 / (1_u64 << 52) as f64 - 1.0
    }

    fn in_cube(&mut self) -> DVec3 {
        DVec3::new(self.signed(), self.signed(), self.signed())
    }

    fn direction(&mut self) -> DVec3 {
        std::iter::repeat_with(|| self.in_cube())
            .filter(|p| p.length_squared() <= 1.0)
            .find_map(unit)
            .unwrap_or(DVec3::X)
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
