//! Unit vectors, rotations and exact signs.

use fastrand::Rng;
use glam::{DQuat, DVec2, dvec2, dvec3};
use num_rational::BigRational;

use super::{assert_near, point};
use crate::geometry::*;

fn fraction(x: f64) -> BigRational {
    BigRational::from_float(x).unwrap()
}

/// Six times the signed volume, by the rule of Sarrus.
pub fn volume([a, b, c, p]: [DVec3; 4]) -> BigRational {
    let [u, v, w] = [b, c, p].map(|q| [0, 1, 2].map(|i| fraction(q[i]) - fraction(a[i])));
    (0..3)
        .map(|i| &u[i] * (&v[(i + 1) % 3] * &w[(i + 2) % 3] - &v[(i + 2) % 3] * &w[(i + 1) % 3]))
        .sum()
}

fn area([a, b, c]: [DVec2; 3]) -> BigRational {
    volume([a.extend(0.0), b.extend(0.0), c.extend(0.0), a.extend(1.0)])
}

pub fn sign(x: &BigRational) -> i32 {
    x.cmp(&fraction(0.0)) as i32
}

#[test]
fn a_unit_vector_is_found_at_any_scale() {
    for scale in [0.1, 1e-146, 1e-160, 1e-300, 1e146, 1e160, 1e300] {
        assert!(
            unit(dvec3(2.0, -3.0, 6.0) * scale).unwrap().distance(dvec3(2.0, -3.0, 6.0) / 7.0)
                < 1e-15,
            "{scale}"
        );
    }
    assert_eq!(unit(dvec3(0.0, 0.0, 49.0)), Some(DVec3::Z));
    assert_eq!([DVec3::ZERO, DVec3::INFINITY, DVec3::NAN].map(unit), [None; 3]);
}

#[test]
fn a_rotation_is_about_x_then_y_then_z() {
    let random = &mut Rng::with_seed(1);
    for _ in 0..100 {
        let degrees = point(random, 800.0);
        let p = point(random, 1.0);
        let about =
            |axis: usize| DQuat::from_axis_angle(DVec3::AXES[axis], degrees[axis].to_radians());
        assert_near(rotation(degrees) * p, about(2) * (about(1) * (about(0) * p)));
    }
    assert_eq!(
        rotation(dvec3(450.0, -180.0, 270.0)) * dvec3(0.1, 0.2, 0.3),
        dvec3(-0.3, 0.1, -0.2)
    );
}

#[test]
fn signs_and_fractions_are_exact_however_close_the_call() {
    let random = &mut Rng::with_seed(2);
    let assert_fraction = |found: f64, before: BigRational, after: BigRational| {
        if sign(&before) * sign(&after) < 0 {
            let error = fraction(found) - &before / (&before - after);
            assert!(fraction(-1e-11) < error && error < fraction(1e-11), "{found}");
        }
    };
    for round in 0..210 {
        let scale = [1.0, 1e-60, 1e60, 1e-105, 1e-170, 1e-310, 1e160][round % 7];
        let [a, b, c] = [(); 3].map(|()| point(random, scale));
        // Off the plane and the line by rounding alone, by a little, or by a lot.
        let off = point(random, scale * [0.0, 1e-9, 1.0][round % 3]);
        let p0 = a + (b - a) / 3.0 + off;
        let p1 = c + 0.1 * (b - c) - 0.7 * off;
        assert_eq!(
            exact::volume_sign([a, b, c, p0]),
            sign(&volume([a, b, c, p0])),
            "round {round}"
        );
        assert_eq!(exact::volume_sign([a, b, c, b]), 0);
        assert_fraction(
            exact::plane_fraction([a, b, c], p0, p1),
            volume([a, b, c, p0]),
            volume([a, b, c, p1]),
        );
        let [a, b, p0, p1] = [a, b, p0, p1].map(DVec3::truncate);
        assert_eq!(exact::area_sign([a, b, p0]), sign(&area([a, b, p0])), "round {round}");
        assert_fraction(exact::line_fraction(a, b, p0, p1), area([a, b, p0]), area([a, b, p1]));
    }
    // The smallest normal f64 and the subnormal ones below it are counted in the same units.
    let least = f64::MIN_POSITIVE;
    assert_eq!(exact::area_sign([DVec2::ZERO, dvec2(least / 2.0, 1.0), dvec2(least, 2.0)]), 0);
    assert_eq!(
        [0, 1, 2].map(|axis| exact::shadow(dvec3(1.0, 2.0, 3.0), axis).to_array()),
        [[2.0, 3.0], [3.0, 1.0], [1.0, 2.0]]
    );
}
