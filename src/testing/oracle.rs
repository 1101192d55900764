//! Slow, plain geometry that shares no code with the product's.

use glam::DVec3;

/// The distance from `p` to a segment.
pub fn to_segment(p: DVec3, a: DVec3, b: DVec3) -> f64 {
    let along = if a == b { 0.0 } else { (p - a).dot(b - a) / (b - a).length_squared() };
    (p - a - along.clamp(0.0, 1.0) * (b - a)).length()
}

/// The distance from `p` to a triangle, taken as a stack of segments that shrink toward one corner.
/// The distance to those is a convex function.
pub fn to_triangle(p: DVec3, [a, b, c]: [DVec3; 3]) -> f64 {
    least(|t| to_segment(p - c, t * (a - c), t * (b - c))).1
}

/// The distance from `p` to the nearest triangle of the points. For points in a plane, or from
/// outside, that is the distance to their hull.
pub fn to_points(p: DVec3, points: &[DVec3]) -> f64 {
    let mut nearest = f64::INFINITY;
    for (i, &a) in points.iter().enumerate() {
        for (j, &b) in points.iter().enumerate().skip(i + 1) {
            for &c in &points[j + 1..] {
                nearest = nearest.min(to_triangle(p, [a, b, c]));
            }
        }
    }
    nearest
}

/// Where in [0, 1] a convex function is least, and its value there.
pub fn least(f: impl Fn(f64) -> f64) -> (f64, f64) {
    let mut low = 0.0;
    let mut high = 1.0;
    for _ in 0..60 {
        let left = low + 0.45 * (high - low);
        let right = low + 0.55 * (high - low);
        if f(left) < f(right) { high = right } else { low = left }
    }
    (low, f(low))
}

/// How far `p` is outside a convex room, which is negative inside. `inside` is any point well
/// within it.
pub fn outside(p: DVec3, walls: &[[DVec3; 3]], inside: DVec3) -> f64 {
    let beyond = |&[a, b, c]: &[DVec3; 3]| {
        let n = (b - a).cross(c - a).normalize();
        -n.dot(inside - a).signum() * n.dot(p - a)
    };
    walls.iter().map(beyond).fold(f64::MIN, f64::max)
}
