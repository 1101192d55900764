//! Keeping a point that stays on walls a hair in front of them.
//!
//! In a groove of angle θ, a point that has sunk δ into both walls is δ/θ outside the groove, and
//! can slide on past the tip of the wall that closes it. In front of both, it is truly inside.

use glam::DMat3;

use crate::geometry::DVec3;
use crate::sim::memory::Side;
use crate::sim::tolerance::{GRAZING, SAME_DIRECTION};

/// Lifting a point off one wall presses it a little into the next. Unless they meet sharply, this many rounds settle it.
const ROUNDS: usize = 16;
/// Of the many faces around one corner of a mesh, this many are enough to find the way in.
const MOST_PLANES: usize = 12;

/// The longest push, in slacks: enough for a needle whose walls meet at a millionth of a radian.
const LONGEST: f64 = 1e7;

/// The nearest place to `p` that is in front of every side. Each comes with its rounding. `v` is the velocity from here on.
pub fn lifted(mut p: DVec3, v: DVec3, sides: &[(Side, f64)]) -> DVec3 {
    let is_sharp = |side: &Side| sides.iter().any(|(other, _)| other.normal.dot(side.normal) < -SAME_DIRECTION);
    // Along a wall that faces an axis, sliding has no rounding, and round numbers should stay round.
    let may_sink =
        |side: &Side| side.normal.abs().max_element() < 1.0 && v.dot(side.normal).abs() <= GRAZING * v.length();
    if sides.iter().any(|(side, _)| is_sharp(side) || may_sink(side)) {
        let mut needs: Vec<(DVec3, f64)> = Vec::new();
        for (side, rounding) in sides {
            if needs.len() < MOST_PLANES
                && needs.iter().all(|(normal, _)| normal.distance(side.normal) > SAME_DIRECTION)
            {
                needs.push((side.normal, rounding / 2.0 - side.height(p)));
            }
        }
        if let Some(push) = least_push(&needs, sides[0].1 / 8.0) {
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

/// The shortest push that goes at least so far along each normal, to within `slack`. It rests on at most three of them.
fn least_push(needs: &[(DVec3, f64)], slack: f64) -> Option<DVec3> {
    let mut candidates = vec![DVec3::ZERO];
    let solve =
        |rows: [DVec3; 3], amounts: DVec3| DMat3::from_cols(rows[0], rows[1], rows[2]).transpose().inverse() * amounts;
    for (i, &(a, along_a)) in needs.iter().enumerate() {
        candidates.push(along_a * a);
        for (j, &(b, along_b)) in needs.iter().enumerate().skip(i + 1) {
            candidates.push(solve([a, b, a.cross(b)], DVec3::new(along_a, along_b, 0.0)));
            for &(c, along_c) in &needs[j + 1..] {
                candidates.push(solve([a, b, c], DVec3::new(along_a, along_b, along_c)));
            }
        }
    }
    // Walls that are all but parallel would call for a leap, and not a lift.
    let is_enough = |push: &DVec3| {
        push.length() <= LONGEST * slack && needs.iter().all(|(normal, need)| normal.dot(*push) >= need - slack)
    };
    candidates.into_iter().filter(is_enough).min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
}
