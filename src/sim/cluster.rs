//! Inelastic collapse: spheres in a cluster that lose speed at every hit meet infinitely often within one tick.
//!
//! Each hit wears away only the velocity along its normal, so the spheres are left sliding round each other with
//! no speed to part by. Once a sphere has been jostled often, some of that sliding is turned outward, which keeps
//! momentum and energy. In a straight row nothing slides, so there the hits become elastic in the end.

use super::rules::Rules;
use super::sphere::Sphere;
use crate::collision::response;
use crate::geometry::DVec3;
use crate::methods::Kind;

/// How many jostles in a tick go by the formula alone: so many at restitution 0, and so many more for each 1 above that.
const PLAIN: (f64, f64) = (5.0, 100.0);
/// With each further jostle, this much more of the relative speed goes into parting, up to the most.
const SHARE_STEP: f64 = 1.0 / 16.0;
const MOST_SHARE: f64 = 0.7;
const ELASTIC_FROM: u16 = 200;

/// The velocities after two spheres meet, and whether they differ from what the restitution alone gives.
pub fn exchange([va, vb]: [DVec3; 2], spheres: [&Sphere; 2], normal: DVec3, rules: &Rules) -> ((DVec3, DVec3), bool) {
    let [first, second] = spheres;
    let (jostles, e, shares) =
        (first.jostles.max(second.jostles), rules.restitution(), rules.shares(first.index, second.index));
    let plain = response::exchange(va, vb, normal, e, shares);
    let excess = f64::from(jostles) - PLAIN.0 - PLAIN.1 * e;
    // Under gravity, such a cluster is a pile.
    if excess <= 0.0 || e == 1.0 || rules.method.kind() != Kind::Sweep || rules.has_gravity() {
        return (plain, false);
    }
    let eased = if jostles >= ELASTIC_FROM {
        response::exchange(va, vb, normal, 1.0, shares)
    } else {
        response::veer_apart(plain.0, plain.1, normal, (excess * SHARE_STEP).min(MOST_SHARE), shares)
    };
    (eased, eased != plain)
}
