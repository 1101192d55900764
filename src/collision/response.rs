//! What happens after a hit.

use crate::geometry::exact::careful_cross;
use crate::geometry::tolerance::NOISE;
use crate::geometry::{DVec3, unit};
use crate::keyword::keywords;

keywords! {
    #[derive(Default)]
    pub enum Response {
        #[default]
        Bounce = "bounce",
        Slide = "slide",
        PushOut = "push-out",
        Stop = "stop",
        Pass = "pass",
    }
}

/// The velocity after bouncing off a still surface with normal `n` and restitution `e`. `approach` is `v·n`.
pub fn bounce(v: DVec3, n: DVec3, approach: f64, e: f64) -> DVec3 {
    v - (1.0 + e) * approach * n
}

/// How much of a change in two spheres' relative velocity each takes. The lighter takes more.
pub fn shares(mass_a: f64, mass_b: f64) -> (f64, f64) {
    (mass_b / (mass_a + mass_b), mass_a / (mass_a + mass_b))
}

/// The velocities after two spheres collide along `n`.
pub fn exchange(va: DVec3, vb: DVec3, n: DVec3, e: f64, (share_a, share_b): (f64, f64)) -> (DVec3, DVec3) {
    let approach = (va - vb).dot(n);
    (va - (1.0 + e) * share_a * approach * n, vb + (1.0 + e) * share_b * approach * n)
}

/// Turns the relative velocity of two spheres until at least `part` of it is along `n`. Its size stays, so
/// momentum and energy are both kept.
pub fn veer_apart(va: DVec3, vb: DVec3, n: DVec3, part: f64, (share_a, share_b): (f64, f64)) -> (DVec3, DVec3) {
    let relative = va - vb;
    let (speed, sliding) = (relative.length(), unit(relative.reject_from_normalized(n)));
    match sliding {
        Some(sliding) if relative.dot(n) < part * speed && speed > NOISE * (va.length() + vb.length()) => {
            let change = speed * (part * n + (1.0 - part * part).sqrt() * sliding) - relative;
            (va + share_a * change, vb - share_b * change)
        }
        _ => (va, vb),
    }
}

/// A wall that a sphere is touching: its normal, and the least speed along it that keeps the sphere out.
pub type Bound = (DVec3, f64);

/// The velocity nearest to `v` that goes into none of the walls: along one, along the crease of two, or that of a
/// corner of three. There is none if they close in from all sides.
pub fn slide(v: DVec3, walls: &[Bound]) -> Option<DVec3> {
    let scale = walls.iter().fold(v.length(), |scale, (_, least)| scale.max(least.abs()));
    let mut best: Option<DVec3> = None;
    let mut consider = |candidate: DVec3| {
        let slack = NOISE / 2.0 * scale.max(candidate.length());
        if walls.iter().all(|(n, least)| n.dot(candidate) >= least - slack)
            && best.is_none_or(|best| candidate.distance_squared(v) < best.distance_squared(v))
        {
            best = Some(candidate);
        }
    };
    consider(v);
    for (i, &first) in walls.iter().enumerate() {
        let Some(along_one) = onto(first, v, first.0) else { continue };
        consider(along_one);
        for (j, &second) in walls.iter().enumerate().skip(i + 1) {
            let Some(crease) = unit(careful_cross([DVec3::ZERO, first.0, second.0])) else { continue };
            let Some(along_two) = onto(second, along_one, crease.cross(first.0)) else { continue };
            consider(along_two);
            for &third in &walls[j + 1..] {
                if let Some(cornered) = onto(third, along_two, crease) {
                    consider(cornered);
                }
            }
        }
    }
    best
}

/// Changes `v` along the unit vector `way` until it just keeps to the bound, unless `way` all but runs along that wall.
fn onto((n, least): Bound, v: DVec3, way: DVec3) -> Option<DVec3> {
    const LEAST_SLOPE: f64 = 1e-7;
    let slope = way.dot(n);
    (slope.abs() > LEAST_SLOPE).then(|| v + (least - v.dot(n)) / slope * way)
}
