//! Shrinking: simpler cases that might fail in the same way. Most of them show the same picture,
//! and differ only in their coordinates.

use glam::DMat3;

use super::case::{Case, CaseTarget};
use super::cause::FailureCause;
use super::properties::unusual_features;
use crate::geometry::{DVec3, Plane, unit};

/// How many times a failure is simplified, at most.
pub const MAX_SHRINKS: usize = 40;

/// How hard a case is to understand. Any unusual feature outweighs all digits, and digits outweigh
/// size.
pub fn complexity(case: &Case) -> f64 {
    let mut of_features = 0.0;
    for feature in unusual_features(case).iter() {
        // Each feature outweighs all of the milder ones together.
        let rank = feature as u32 - FailureCause::Oblique as u32;
        of_features += 1e3 * f64::from(1 << rank);
    }
    // A start on the plane would look like the reason for the failure.
    let starts_on_the_plane = case.target.plane().is_some_and(|plane| plane.dot(case.p0) == 0.0);
    let of_coincidence = if starts_on_the_plane { 6.0 } else { 0.0 };
    let mut of_numbers = 0.0;
    for (index, x) in case.numbers().enumerate() {
        of_numbers += complexity_of_number(x, index);
    }
    of_features + of_coincidence + of_numbers
}

/// `index` is the number's place among those of its case.
fn complexity_of_number(x: f64, index: usize) -> f64 {
    if x == 0.0 {
        return 0.0;
    }
    let digits = if x.fract() == 0.0 { 0 } else { format!("{:e}", x.abs()).find('e').unwrap_or(0) };
    // Of two cases that are equally plain, the one whose path is along z reads as the lessons do.
    let is_x_or_y_of_the_path = index < 6 && index % 3 < 2;
    let of_axis = if is_x_or_y_of_the_path { 0.05 } else { 0.0 };
    let of_sign = if x < 0.0 { 0.01 } else { 0.0 };
    1.0 + 4.0 * digits as f64 + x.abs().ln().abs() + of_axis + of_sign
}

/// The ways to make one number plainer.
const SIMPLIFICATIONS: [fn(f64) -> f64; 9] = [
    |_| 0.0,
    f64::round,
    |x| x.round() - x.signum(),
    |x| (x / 2.0).round(),
    f64::abs,
    |x| to_digits(x, 4),
    three_digits,
    two_digits,
    one_digit,
];

/// The cases to try next. Each is fair, and simpler than `case`.
pub fn candidates(case: &Case) -> Vec<Case> {
    let mut all = Vec::new();
    for same in equivalent_cases(case).into_iter().chain([*case]) {
        all.extend([
            same,
            same.with_numbers(f64::round),
            same.with_numbers(|x| to_digits(x, 4)),
            same.with_numbers(three_digits),
            same.with_numbers(two_digits),
            same.with_numbers(one_digit),
        ]);
    }
    for place in 0..case.numbers().count() {
        for change in SIMPLIFICATIONS {
            // Changes only the number at `place`.
            let mut places = 0..;
            all.push(
                case.with_numbers(|x| if places.next() == Some(place) { change(x) } else { x }),
            );
        }
    }
    // A shorter path to the same place, or a straighter one.
    let middle = case.p0 + case.v / 2.0;
    for axis in DVec3::AXES {
        let step = axis * case.v.signum();
        let straight = case.v * (DVec3::ONE - axis);
        all.push(Case { p0: case.p0 + step, v: case.v - step, ..*case });
        all.push(Case { p0: (middle - straight / 2.0).round(), v: straight, ..*case });
    }
    let limit = complexity(case);
    all.retain(|other| {
        other.is_fair()
            && (other.v == DVec3::ZERO || !case.mover.stands_still())
            && complexity(other) < limit
    });
    all
}

/// The case shifted, turned, flipped or scaled, none of which changes its answer.
fn equivalent_cases(case: &Case) -> Vec<Case> {
    let anchor =
        if matches!(case.target, CaseTarget::Plane(_)) { case.p0 } else { case.target.anchor() };
    let foot = case.target.plane().map_or(case.p0, |plane| plane.foot(case.p0));
    let mut all = vec![
        Case { target: case.target.flipped(), ..*case },
        case.moved(|p| p, -anchor),
        case.moved(|p| p, -foot.round()),
        case.moved(|p| DVec3::new(p.y, p.z, p.x), DVec3::ZERO),
        case.moved(|p| DVec3::new(p.z, p.x, p.y), DVec3::ZERO),
    ];
    for axis in DVec3::AXES {
        all.push(case.moved(|p| p * (2.0 * axis - 1.0), DVec3::ZERO));
        all.push(case.moved(|p| p, -anchor * axis));
    }
    for by in [0.5, 2.0, 0.1, 10.0, 8.0 / case.span()] {
        all.push(case.scaled(by).with_numbers(|x| to_digits(x, 12)));
    }
    if let CaseTarget::Triangle([a, b, c]) = case.target {
        all.push(Case { target: CaseTarget::Triangle([b, c, a]), ..*case });
        all.push(Case { target: CaseTarget::Triangle([c, a, b]), ..*case });
    }
    all.extend(faced_along_z(case));
    all
}

/// The case turned so that z is along the target's normal, or for a ball, along the path.
pub fn faced_along_z(case: &Case) -> Option<Case> {
    let z = match case.target {
        CaseTarget::Box { .. } => return None,
        CaseTarget::Ball { center, .. } => unit(case.v).or(unit(center - case.p0))?,
        target => target.plane()?.n,
    };
    let across = case.target.flat().map_or(case.p0 - case.target.anchor() + case.v, |flat| flat.u);
    let x = unit(across.reject_from_normalized(z))
        .filter(|x| x.dot(z).abs() < 1e-9)
        .unwrap_or(z.any_orthonormal_vector());
    let turn = DMat3::from_cols(x, z.cross(x), z).transpose();
    let mut turned = case.moved(|p| turn * p, turn * -case.target.anchor());
    if let CaseTarget::Plane(_) = turned.target {
        turned.target = CaseTarget::Plane(Plane { n: DVec3::Z, d: 0.0 });
    }
    // The turn leaves rounding errors where there should be zeros.
    Some(turned.with_numbers(|x| if x.abs() < 1e-9 * case.span() { 0.0 } else { x }))
}

fn one_digit(x: f64) -> f64 {
    to_digits(x, 1)
}

fn two_digits(x: f64) -> f64 {
    to_digits(x, 2)
}

fn three_digits(x: f64) -> f64 {
    to_digits(x, 3)
}

/// Rounds to `count` significant digits.
fn to_digits(x: f64, count: usize) -> f64 {
    format!("{x:.*e}", count - 1).parse().unwrap_or(x)
}
