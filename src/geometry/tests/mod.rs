//! Tests of the shapes and their queries.
//!
//! Each answer is worked out again in a way that shares no code: in fractions, by brute force, or
//! in the shape's own upright frame. The shapes are then tilted, scaled and moved far away.

mod boxes;
mod numbers;
mod shapes;

use fastrand::Rng;
use glam::{DMat3, DQuat, dvec3};

use super::*;

fn point(random: &mut Rng, size: f64) -> DVec3 {
    (dvec3(random.f64(), random.f64(), random.f64()) * 2.0 - 1.0) * size
}

/// Thirds, which make ties that are not round numbers.
fn lattice_point(random: &mut Rng) -> DVec3 {
    point(random, 3.4).round() / 3.0
}

/// Takes a shape from its own frame to somewhere awkward.
struct Place {
    turn: DQuat,
    scale: f64,
    shift: DVec3,
}

impl Place {
    fn vector(&self, v: DVec3) -> DVec3 {
        self.turn * v * self.scale
    }

    fn point(&self, p: DVec3) -> DVec3 {
        self.vector(p) + self.shift
    }

    fn rod(&self, half: f64, radius: f64) -> Rod {
        Rod {
            from: self.point(-half * DVec3::Z),
            to: self.point(half * DVec3::Z),
            radius: radius * self.scale,
        }
    }

    fn cuboid(&self) -> Polytope {
        Polytope::cuboid(self.shift, 2.0 * HALF * self.scale, DMat3::from_quat(self.turn))
    }

    /// `closest` and `distance` are the true answers for `p`, in the shape's own frame.
    #[track_caller]
    fn assert_nearest(&self, shape: &Shape, p: DVec3, closest: DVec3, distance: f64) -> Nearest {
        let found = shape.nearest(self.point(p));
        assert_near(found.point / self.scale, self.point(closest) / self.scale);
        assert_close(found.distance / self.scale, distance);
        assert!(found.normal.is_normalized());
        assert_near(found.normal * distance, self.turn * (p - closest));
        found
    }
}

const HALF: DVec3 = dvec3(0.7, 1.0 / 3.0, 1.1);

fn in_awkward_places(seed: u64, mut test: impl FnMut(&Place, &mut Rng)) {
    let random = &mut Rng::with_seed(seed);
    for round in 0..1_000 {
        let scale = [1.0, 0.1, 1.0 / 3.0, 1e-20, 7e9][round % 5];
        let shift = point(random, [1.0, 1e5][round % 2]) * scale;
        test(&Place { turn: DQuat::from_scaled_axis(point(random, 3.0)), scale, shift }, random);
    }
}

#[track_caller]
fn assert_close(found: f64, truth: f64) {
    assert!((found - truth).abs() < 1e-7, "{found} for {truth}");
}

#[track_caller]
fn assert_near(found: DVec3, truth: DVec3) {
    assert!(found.distance(truth) < 1e-7, "{found} for {truth}");
}
