//! What happens after a hit.

use crate::geometry::DVec3;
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
