//! Simpler inputs that might fail in the same way. Most moves keep the picture, and change only how
//! it is written down.

use glam::DMat3;

use super::case::{Case, CaseTarget};
use super::cause::{FailureCause, oddities};
use crate::geometry::{DVec3, Plane, unit};

/// How hard a case is to take in. Any oddity outweighs all digits, and digits outweigh size.
pub fn complexity(case: &Case) -> f64 {
    let odd: f64 = oddities(case)
        .map(|oddity| 1e3 * f64::from(1 << (oddity as u32 - FailureCause::Oblique as u32)))
        .sum();
    let of_number = |(index, x): (usize, f64)| {
        let digits = if x.fract() == 0.0 {
            0.0
        } else {
            4.0 * format!("{:e}", x.abs()).find('e').unwrap_or(0) as f64
        };
        // Of two pictures that are equally plain, the one with z along the path reads as the
        // lessons do.
        let tie = if index < 6 && index % 3 < 2 { 0.05 } else { 0.0 };
        if x == 0.0 {
            0.0
        } else {
            1.0 + digits + x.abs().ln().abs() + tie + if x < 0.0 { 0.01 } else { 0.0 }
        }
    };
    // A start on the plane would look like the reason for the failure.
    let coincidence =
        if case.target.plane().is_some_and(|plane| plane.dot(case.p0) == 0.0) { 6.0 } else { 0.0 };
    odd + coincidence + case.numbers().enumerate().map(of_number).sum::<f64>()
}

/// Each is sound, and simpler than `case`.
pub fn candidates(case: &Case) -> Vec<Case> {
    let mut all = Vec::new();
    for same in same_pictures(case).into_iter().chain([*case]) {
        all.extend([
            same,
            same.with_numbers(f64::round),
            same.with_numbers(two_digits),
            same.with_numbers(|x| digits(x, 1)),
        ]);
    }
    for place in 0..case.numbers().count() {
        let changes: [fn(f64) -> f64; 7] = [
            |_| 0.0,
            f64::round,
            |x| x.round() - x.signum(),
            |x| (x / 2.0).round(),
            f64::abs,
            two_digits,
            |x| digits(x, 1),
        ];
        for change in changes {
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
        other.is_sound()
            && (other.v == DVec3::ZERO || !case.mover.stands_still())
            && complexity(other) < limit
    });
    all
}

fn same_pictures(case: &Case) -> Vec<Case> {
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
    all.extend(
        [0.5, 2.0, 0.1, 10.0, 8.0 / case.span()]
            .map(|by| case.scaled(by).with_numbers(|x| digits(x, 12))),
    );
    if let CaseTarget::Triangle([a, b, c]) = case.target {
        all.extend(
            [[b, c, a], [c, a, b]]
                .map(|corners| Case { target: CaseTarget::Triangle(corners), ..*case }),
        );
    }
    all.extend(faced_along_z(case));
    all
}

/// With the target's normal along z, or for a ball, the path.
fn faced_along_z(case: &Case) -> Option<Case> {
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
    // What the turn leaves of a zero is no digit worth keeping.
    Some(turned.with_numbers(|x| if x.abs() < 1e-9 * case.span() { 0.0 } else { x }))
}

fn two_digits(x: f64) -> f64 {
    digits(x, 2)
}

fn digits(x: f64, count: usize) -> f64 {
    format!("{x:.*e}", count - 1).parse().unwrap_or(x)
}
