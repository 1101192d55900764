//! What happens after a hit.

use crate::geometry::DVec3;
use crate::text::keyword::keywords;

keywords! {
    /// What a hit does to the sphere.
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

/// The velocity after bouncing off a still surface with normal `n` and restitution `e`. `approach`
/// is `v·n`.
pub fn bounce(v: DVec3, n: DVec3, approach: f64, e: f64) -> DVec3 {
    v - (1.0 + e) * approach * n
}

/// The fraction of a change in two spheres' relative velocity that each sphere takes. The lighter
/// takes more.
pub fn shares(mass_a: f64, mass_b: f64) -> (f64, f64) {
    (mass_b / (mass_a + mass_b), mass_a / (mass_a + mass_b))
}

/// The impulse j of a collision between two spheres. Their momenta change by `j·n` and `−j·n`.
/// `approach` is `(va − vb)·n`.
pub fn impulse(approach: f64, e: f64, mass_a: f64, mass_b: f64) -> f64 {
    -(1.0 + e) * approach / (1.0 / mass_a + 1.0 / mass_b)
}

/// The velocities of two spheres after they collide along the normal `n` with restitution `e`. The
/// last argument comes from [`shares`].
pub fn exchange(
    va: DVec3,
    vb: DVec3,
    n: DVec3,
    e: f64,
    (share_a, share_b): (f64, f64),
) -> (DVec3, DVec3) {
    let approach = (va - vb).dot(n);
    (va - (1.0 + e) * share_a * approach * n, vb + (1.0 + e) * share_b * approach * n)
}
