//! Shrinking: simpler cases that might fail in the same way. Most of them show the same picture,
//! and differ only in their coordinates.

use glam::DMat3;

use super::case::HitCase;
use super::properties::unusual_features;
use super::target::CaseTarget;
use super::turns::{Turn, relabeled};
use crate::geometry::{DVec3, Plane, unit};
use crate::marking::hunt::cause::Causes;
use crate::marking::hunt::plain_numbers::{
    ROUNDINGS, SIMPLIFICATIONS, complexity_of_features, complexity_of_number, single_changes,
    to_digits,
};

/// How hard a case is to understand.
pub fn complexity(case: &HitCase) -> f64 {
    // A start on the plane would look like the reason for the failure.
    let starts_on_the_plane = case.target.plane().is_some_and(|plane| plane.dot(case.p0) == 0.0);
    let of_coincidence = if starts_on_the_plane { 6.0 } else { 0.0 };
    of_coincidence + complexity_of(unusual_features(case), case.numbers())
}

/// Any unusual feature outweighs all digits, and digits outweigh size.
pub fn complexity_of(features: Causes, numbers: impl Iterator<Item = f64>) -> f64 {
    let mut sum = complexity_of_features(features);
    for (index, x) in numbers.enumerate() {
        sum += complexity_of_number(x, index);
    }
    sum
}

/// The cases to try next. Each is fair, and simpler than `case`.
pub fn candidates(case: &HitCase) -> Vec<HitCase> {
    let mut all = Vec::new();
    for same in equivalent_cases(case).into_iter().chain([*case]) {
        all.extend(ROUNDINGS.map(|rounding| same.with_numbers(rounding)));
    }
    for change in single_changes(case.numbers().count(), &SIMPLIFICATIONS) {
        all.push(case.with_numbers(change));
    }
    // A shorter path to the same place, or a straighter one.
    let middle = case.p0 + case.v / 2.0;
    for axis in DVec3::AXES {
        let step = axis * case.v.signum();
        let straight = case.v * (DVec3::ONE - axis);
        all.push(HitCase { p0: case.p0 + step, v: case.v - step, ..*case });
        all.push(HitCase { p0: (middle - straight / 2.0).round(), v: straight, ..*case });
    }
    // The path is made plainer as a turned box sees it, too.
    if let CaseTarget::Obb(obb) = case.target {
        let plainer = candidates(&case.unturned());
        all.extend(plainer.iter().map(|local| local.centered().turned(obb.center, obb.axes)));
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
fn equivalent_cases(case: &HitCase) -> Vec<HitCase> {
    let anchor =
        if matches!(case.target, CaseTarget::Plane(_)) { case.p0 } else { case.target.anchor() };
    let foot = case.target.plane().map_or(case.p0, |plane| plane.foot(case.p0));
    let mut all = vec![
        HitCase { target: case.target.flipped(), ..*case },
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
        all.push(HitCase { target: CaseTarget::Triangle([b, c, a]), ..*case });
        all.push(HitCase { target: CaseTarget::Triangle([c, a, b]), ..*case });
    }
    if let CaseTarget::Obb(_) = case.target {
        // Turning the whole case turns the box's axes too, so they are named afresh.
        for same in all.clone().into_iter().chain([*case]) {
            all.push(HitCase { target: relabeled(same.target), ..same });
        }
        let local = case.unturned();
        all.extend(Turn::plainest().iter().map(|turn| local.turned(DVec3::ZERO, turn.axes())));
    }
    all.extend(faced_along_z(case));
    all
}

/// The case turned so that z is along the target's normal or axis, or for a ball, along the path.
pub fn faced_along_z(case: &HitCase) -> Option<HitCase> {
    let z = match case.target {
        CaseTarget::Box { .. } => return None,
        CaseTarget::Obb(obb) => return Some(case.unturned().turned(obb.center, DVec3::AXES)),
        CaseTarget::Capsule(rod) => unit(rod.to - rod.from)?,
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
