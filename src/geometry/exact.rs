//! Exact predicates: signs that are right for the f64 values given, however close to 0 the result.
//!
//! Shewchuk's adaptive predicates (the `robust` crate) decide. They assume that no product
//! overflows or underflows, so extreme values go through big integers instead.

use glam::DVec2;
use num_bigint::{BigInt, Sign};

use super::DVec3;
use super::tolerance::{CLOSE_CALL, MARGIN};

/// Products of three numbers in this range, and their rounding errors, neither overflow nor
/// underflow.
const MODERATE: std::ops::Range<f64> = 1e-70..1e70;
/// A smaller volume, or its rounding error, may have underflowed.
const MIN_VOLUME: f64 = 1e-200;

/// +1 when `p` is on the side of the triangle `a, b, c` that its normal points to, −1 on the other
/// side, and 0 in its plane.
pub fn volume_sign([a, b, c, p]: [DVec3; 4]) -> i32 {
    if [a, b, c, p].iter().all(|point| point.to_array().into_iter().all(is_moderate)) {
        return -sign(orient3d([a, b, c, p]));
    }
    sign_of_integer(&volume([a, b, c, p]))
}

/// [`volume_sign`] for three points at once. Plain arithmetic settles all but the close calls.
#[inline(always)]
pub fn sides([a, b, c]: [DVec3; 3], points: [DVec3; 3]) -> [i32; 3] {
    let u = b - a;
    let w = c - a;
    let n = u.cross(w);
    let size = MARGIN * u.abs().element_sum() * w.abs().element_sum();
    let mut signs = [0; 3];
    let mut is_clear = true;
    for (sign, p) in signs.iter_mut().zip(points) {
        let volume = n.dot(p - a);
        let error = size * (p - a).abs().element_sum();
        *sign = 2 * i32::from(volume > 0.0) - 1;
        is_clear &= (volume.abs() > error) & (error > MIN_VOLUME);
    }
    if is_clear && size > MIN_VOLUME { signs } else { close_sides([a, b, c], points) }
}

#[cold]
fn close_sides([a, b, c]: [DVec3; 3], points: [DVec3; 3]) -> [i32; 3] {
    // Points that share a coordinate are in one plane, as all of a level floor is.
    let is_level = a.cmpeq(b) & a.cmpeq(c);
    points.map(|p| if (is_level & a.cmpeq(p)).any() { 0 } else { volume_sign([a, b, c, p]) })
}

/// The signed distance of `p` from the plane of a triangle that has an area. The sign is exact,
/// however small the distance.
pub fn height([a, b, c]: [DVec3; 3], p: DVec3) -> f64 {
    let n = careful_cross([a, b, c]);
    let mut volume = n.dot(p - a);
    if volume.abs() <= CLOSE_CALL * n.length() * p.distance(a) {
        volume = orient3d([a, b, c, p]);
    }
    f64::from(volume_sign([a, b, c, p])) * (volume.abs() / n.length()).max(f64::MIN_POSITIVE)
}

/// +1 when three points turn counterclockwise, −1 when clockwise, and 0 when they are on one line.
pub fn area_sign(points: [DVec2; 3]) -> i32 {
    if points.iter().all(|point| is_moderate(point.x) && is_moderate(point.y)) {
        let [a, b, c] = points.map(|point| robust::Coord { x: point.x, y: point.y });
        return sign(robust::orient2d(a, b, c));
    }
    sign_of_integer(&area(points))
}

/// `(b − a) × (c − a)`. Only a sliver, whose plain cross product would be mostly rounding error,
/// pays for [`careful_cross`].
#[inline]
pub fn triangle_normal([a, b, c]: [DVec3; 3]) -> DVec3 {
    let n = (b - a).cross(c - a);
    let lengths = (b - a).length_squared() * (c - a).length_squared();
    if n.length_squared() < CLOSE_CALL * CLOSE_CALL * lengths {
        careful_cross([a, b, c])
    } else {
        n
    }
}

/// `(b − a) × (c − a)` with nearly all of its digits, even where the two edges are almost parallel.
pub fn careful_cross(corners: [DVec3; 3]) -> DVec3 {
    DVec3::from_array([0, 1, 2].map(|axis| {
        let [a, b, c] = corners.map(|corner| shadow(corner, axis));
        let (u, u_lost) = difference(b, a);
        let (w, w_lost) = difference(c, a);
        // Kahan's difference of products: a fused multiply-add gives back what rounding the product
        // lost.
        let product = u.y * w.x;
        u.x.mul_add(w.y, -product) - u.y.mul_add(w.x, -product)
            + (u.perp_dot(w_lost) + u_lost.perp_dot(w))
    }))
}

/// `a − b` as it rounds, and what the rounding lost (Knuth's two-sum).
fn difference(a: DVec2, b: DVec2) -> (DVec2, DVec2) {
    let rounded = a - b;
    let taken = a - rounded;
    (rounded, (a - (rounded + taken)) + (taken - b))
}

/// Whether some signs are positive and some negative.
pub fn disagree(signs: [i32; 3]) -> bool {
    signs.contains(&1) && signs.contains(&-1)
}

/// Two segments meet exactly when they lie in one plane, and their shadows along all three axes
/// meet.
pub fn segments_meet([p, q]: [DVec3; 2], [a, b]: [DVec3; 2]) -> bool {
    let straddles = |[p, q, a, b]: [DVec2; 4]| area_sign([p, q, a]) * area_sign([p, q, b]) <= 0;
    let shadows_meet = |axis: usize| {
        let [p, q, a, b] = [p, q, a, b].map(|point| shadow(point, axis));
        straddles([p, q, a, b]) && straddles([a, b, p, q])
    };
    p.min(q).cmple(a.max(b)).all()
        && a.min(b).cmple(p.max(q)).all()
        && volume_sign([p, q, a, b]) == 0
        && (0..3).all(shadows_meet)
}

/// `p` projected along `axis` onto the plane of the other two axes.
pub fn shadow(p: DVec3, axis: usize) -> DVec2 {
    DVec2::new(p[(axis + 1) % 3], p[(axis + 2) % 3])
}

/// How far from `p0` to `p1` the plane of a triangle lies, given that it lies between them.
pub fn plane_fraction([a, b, c]: [DVec3; 3], p0: DVec3, p1: DVec3) -> f64 {
    let n = (b - a).cross(c - a);
    let before = n.dot(p0 - a);
    let after = n.dot(p1 - a);
    let size = (b - a).length() * (c - a).length() * (p0.distance(a) + p1.distance(a));
    if (before - after).abs() > CLOSE_CALL * size && size > MIN_VOLUME {
        return (before / (before - after)).clamp(0.0, 1.0);
    }
    fraction(volume([a, b, c, p0]), volume([a, b, c, p1]))
}

/// How far from `p0` to `p1` the line through `a` and `b` lies, given that it lies between them.
pub fn line_fraction(a: DVec2, b: DVec2, p0: DVec2, p1: DVec2) -> f64 {
    fraction(area([a, b, p0]), area([a, b, p1]))
}

/// `before / (before − after)`, for values of opposite sign.
fn fraction(before: BigInt, after: BigInt) -> f64 {
    let whole = &before - after;
    let scaled =
        (before << 100_u32).checked_div(&whole).and_then(|ratio| i128::try_from(ratio).ok());
    scaled.map_or(0.0, |ratio| ratio as f64 / 2.0_f64.powi(100))
}

/// Six times the volume of a tetrahedron. Shewchuk's sign is the opposite of [`volume_sign`]'s.
#[inline]
fn orient3d(corners: [DVec3; 4]) -> f64 {
    let [a, b, c, p] = corners.map(|point| robust::Coord3D { x: point.x, y: point.y, z: point.z });
    robust::orient3d(a, b, c, p)
}

fn sign_of_integer(x: &BigInt) -> i32 {
    match x.sign() {
        Sign::Minus => -1,
        Sign::NoSign => 0,
        Sign::Plus => 1,
    }
}

fn is_moderate(x: f64) -> bool {
    x == 0.0 || MODERATE.contains(&x.abs())
}

fn sign(x: f64) -> i32 {
    i32::from(x > 0.0) - i32::from(x < 0.0)
}

/// `x` as a whole number of the smallest positive f64, with no rounding.
fn integer(x: f64) -> BigInt {
    let exponent = x.to_bits() >> 52 & 0x7ff;
    let digits = x.to_bits() & ((1 << 52) - 1);
    let size = if exponent == 0 {
        BigInt::from(digits)
    } else {
        BigInt::from(digits | 1 << 52) << (exponent - 1)
    };
    if x < 0.0 { -size } else { size }
}

fn volume([a, b, c, p]: [DVec3; 4]) -> BigInt {
    let term = |axis: usize| {
        area([a, b, c].map(|q| shadow(q, axis))) * (integer(p[axis]) - integer(a[axis]))
    };
    (0..3).map(term).sum()
}

fn area([a, b, c]: [DVec2; 3]) -> BigInt {
    let from_a = |p: DVec2, axis: usize| integer(p[axis]) - integer(a[axis]);
    from_a(b, 0) * from_a(c, 1) - from_a(b, 1) * from_a(c, 0)
}
