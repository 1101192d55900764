//! What happens after a hit.

use crate::geometry::tolerance::NOISE;
use crate::geometry::{DVec3, unit};
use crate::keyword::keywords;

keywords! {
    #[derive(Default)]
    pub enum Response {
        #[default]
        Bounce = "bounce",
        Stop = "stop",
        Pass = "pass",
    }
}

/// The velocity after bouncing off a still surface with normal `n` and restitution `e`. `approach` is `v·n`.
pub fn bounce(v: DVec3, n: DVec3, approach: f64, e: f64) -> DVec3 {
    v - (1.0 + e) * approach * n
}

/// The velocities after two equal masses collide along `n`.
pub fn exchange(va: DVec3, vb: DVec3, n: DVec3, e: f64) -> (DVec3, DVec3) {
    let push = (1.0 + e) / 2.0 * (va - vb).dot(n) * n;
    (va - push, vb + push)
}

/// Turns the relative velocity of two equal masses until at least `share` of it is along `n`. Its size stays, so
/// momentum and energy are both kept.
pub fn veer_apart(va: DVec3, vb: DVec3, n: DVec3, share: f64) -> (DVec3, DVec3) {
    let relative = va - vb;
    let (speed, sliding) = (relative.length(), unit(relative.reject_from_normalized(n)));
    match sliding {
        Some(sliding) if relative.dot(n) < share * speed && speed > NOISE * (va.length() + vb.length()) => {
            let change = (speed * (share * n + (1.0 - share * share).sqrt() * sliding) - relative) / 2.0;
            (va + change, vb - change)
        }
        _ => (va, vb),
    }
}
