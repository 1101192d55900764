//! A pile: an island of more spheres than can be solved exactly, again and again, within a tick.
//!
//! The spheres of a pile give a little. A slow contact is left alone until the overlap nears 1% of
//! the two radii, and an overlap is worked off over the following ticks. Fast contacts are still
//! hits, and walls never give.

use crate::geometry::DVec3;
use crate::sim::rules::Rules;

/// An island of more spheres than this is a pile.
pub const MAX_EXACT: usize = 12;

/// As shares of the two radii: the overlap that is left as it is, and the one that is acted on at
/// once.
const KEPT_OVERLAP: f64 = 0.001;
const MAX_OVERLAP: f64 = 0.008;
/// Spheres that overlap by more than this were placed so. They are not pushed apart, which would
/// add energy.
const PLACED_OVERLAP: f64 = 0.01;
/// How far a contact may close in a tick once it has been solved, as a share of the two radii.
pub const ERROR: f64 = 0.0015;
/// The share of an overlap that is worked off in a tick.
const RECOVERY: f64 = 0.5;
/// As shares of the two radii for each tick: the speeds below which a contact is always slow, and
/// never.
const ALWAYS_SLOW: f64 = 0.02;
const NEVER_SLOW: f64 = 0.1;

/// The closing speed up to which a contact in a pile is no hit: about what gravity gives in a tick.
pub fn slow_speed(radii: f64, rules: &Rules) -> f64 {
    rules.gravity().length().clamp(ALWAYS_SLOW * radii, NEVER_SLOW * radii)
}

/// How much of the overlap that two spheres were placed with is theirs to keep. Pushing them apart
/// would add energy.
pub fn kept_depth(placed_depth: f64, radii: f64) -> f64 {
    placed_depth.clamp(0.0, (MAX_OVERLAP - 2.0 * ERROR) * radii)
}

/// The speed at which two spheres that overlap by `depth` must part, if they may keep `kept_depth`.
pub fn recovery_speed(depth: f64, kept_depth: f64, radii: f64) -> f64 {
    if depth > PLACED_OVERLAP * radii {
        return 0.0;
    }
    RECOVERY * (depth - kept_depth.max(KEPT_OVERLAP * radii)).max(0.0)
}

/// With no room to recover in: the parting speed, mostly negative, that uses up their give in the
/// `time_left` of the tick. Once it is used up, they must part by as much as the solver's error
/// could close them.
pub fn yielding_speed(depth: f64, radii: f64, time_left: f64) -> f64 {
    let give_left = (MAX_OVERLAP - ERROR) * radii - depth.max(0.0);
    if depth > PLACED_OVERLAP * radii {
        0.0
    } else if give_left > 0.0 {
        -give_left / time_left.max(f64::EPSILON)
    } else {
        2.0 * ERROR * radii
    }
}

/// The fraction of their relative `step` at which two spheres, now `apart`, will have given as much
/// as they may.
#[inline]
pub fn time_of_overlap_limit(apart: DVec3, step: DVec3, radii: f64) -> Option<f64> {
    let toward = -apart.dot(step);
    if toward <= 0.0 {
        return None;
    }
    let distance = apart.length();
    // A contact that is at its limit already still needs some leeway for the solver's error.
    let spare = distance - (radii - PLACED_OVERLAP * radii);
    let leeway = if spare < 0.0 { ERROR * radii } else { spare / 8.0 };
    let limit = (radii - MAX_OVERLAP * radii).min(distance - leeway);
    let room = distance * distance - limit * limit;
    let discriminant = toward * toward - step.length_squared() * room;
    let l = room / (toward + discriminant.sqrt());
    (discriminant >= 0.0 && l <= 1.0).then_some(l)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_give_ends_short_of_a_hundredth_of_the_radii() {
        let apart = DVec3::new(0.3, 0.4, 0.0);
        let step = DVec3::new(0.001, -0.01, 0.003);
        let l = time_of_overlap_limit(apart, step, 0.5).unwrap();
        assert!(((apart + l * step).length() - 0.5 * (1.0 - MAX_OVERLAP)).abs() < 1e-15);
        assert_eq!(time_of_overlap_limit(apart, 0.99 * l * step, 0.5), None);
        assert_eq!(time_of_overlap_limit(apart, -step, 0.5), None);
    }

    #[test]
    fn spheres_that_were_placed_inside_each_other_are_not_pushed_apart() {
        assert_eq!(recovery_speed(0.3, 0.0, 1.0), 0.0);
        assert_eq!(recovery_speed(0.004, kept_depth(0.004, 1.0), 1.0), 0.0);
        assert!(recovery_speed(0.004, 0.0, 1.0) > 0.0);
    }
}
