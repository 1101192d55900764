//! Keeping a point that stays on walls a hair in front of them.
//!
//! In a groove of angle θ, a point that has sunk δ into both walls is δ/θ outside the groove, and
//! can slide on past the tip of the wall that closes it. In front of both, it is truly inside.

use crate::collision::projection::{Constraint, nearest_within};
use crate::geometry::DVec3;
use crate::sim::memory::Side;
use crate::sim::tolerance::{GRAZING, SAME_DIRECTION};

/// Lifting a point off one wall presses it a little into the next. Unless they meet sharply, this
/// many rounds settle it.
const ROUNDS: usize = 16;

/// The longest lift, in roundings: enough for a needle whose walls meet at a millionth of a radian.
const LONGEST: f64 = 1.25e6;

/// The nearest place to `p` that is in front of every side. Each comes with its rounding. `v` is
/// the velocity from here on.
pub fn lifted(mut p: DVec3, v: DVec3, sides: &[(Side, f64)]) -> DVec3 {
    let is_sharp = |side: &Side| {
        sides.iter().any(|(other, _)| other.normal.dot(side.normal) < -SAME_DIRECTION)
    };
    // Along a wall that faces an axis, sliding has no rounding, and round numbers should stay
    // round.
    let may_sink = |side: &Side| {
        side.normal.abs().max_element() < 1.0 && v.dot(side.normal).abs() <= GRAZING * v.length()
    };
    if sides.iter().any(|(side, _)| is_sharp(side) || may_sink(side)) {
        let need = |(side, rounding): &(Side, f64)| {
            Constraint::wall(side.normal, rounding / 2.0 - side.height(p))
        };
        let mut needs: Vec<Constraint> = sides.iter().map(need).collect();
        if needs.iter().all(|need| need.least <= sides[0].1 / 8.0) {
            return p;
        }
        // Walls that are all but parallel would call for a leap, and not a lift.
        if let Some(push) = nearest_within(DVec3::ZERO, &mut needs)
            && push.length() <= LONGEST * sides[0].1
        {
            return p + push;
        }
    }
    for _ in 0..ROUNDS {
        for (side, _) in sides {
            p -= side.height(p).min(0.0) * side.normal;
        }
    }
    p
}
