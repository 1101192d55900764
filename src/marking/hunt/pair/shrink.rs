//! Shrinking a case of two solids: simpler cases that might fail in the same way.

use super::case::PairCase;
use super::properties::unusual_features;
use crate::geometry::{DVec3, TurnedBox};
use crate::marking::hunt::cause::FailureCause;
use crate::marking::hunt::hit::shrink::complexity_of;
use crate::marking::hunt::hit::target::CaseTarget;
use crate::marking::hunt::hit::turns::{Turn, relabeled};
use crate::marking::hunt::plain_numbers::{ROUNDINGS, SIMPLIFICATIONS, single_changes, to_digits};
use crate::script::TargetKind;

/// How hard a case is to understand.
pub fn complexity(case: &PairCase) -> f64 {
    // Two capsules at a slant are nothing unusual, and one of them counts as tilted.
    let mut features = unusual_features(case).without(FailureCause::Skewed);
    // Boxes that are not turned are the easiest to picture, though their edges are parallel.
    if case.kind() == TargetKind::Obb {
        features = features.without(FailureCause::Parallel);
    }
    // One solid on top of the other would hide it, and look like the reason for the failure.
    let [first, second] = case.middles();
    let of_coincidence = if first == second { 6.0 } else { 0.0 };
    of_coincidence + complexity_of(features, case.numbers())
}

/// The cases to try next. Each is fair, and simpler than `case`.
pub fn candidates(case: &PairCase) -> Vec<PairCase> {
    let mut all = with_plainer_axes(case);
    for same in equivalent_cases(case).into_iter().chain([*case]) {
        all.extend(ROUNDINGS.map(|rounding| same.with_numbers(rounding)));
    }
    for change in single_changes(case.numbers().count(), &SIMPLIFICATIONS) {
        all.push(case.with_numbers(change));
    }
    // One solid slides as a whole, along one axis.
    for which in 0..2 {
        let anchor = case.solids[which].anchor();
        for axis in DVec3::AXES {
            for by in [anchor.round() - anchor, -anchor.signum(), -anchor] {
                let mut solids = case.solids;
                solids[which] = solids[which].moved(|p| p, by * axis);
                all.push(PairCase { solids }.with_numbers(|x| to_digits(x, 12)));
            }
        }
    }
    let limit = complexity(case);
    all.retain(|other| other != case && other.is_fair() && complexity(other) < limit);
    all
}

/// The case shifted, turned, flipped or scaled, none of which changes its answer.
fn equivalent_cases(case: &PairCase) -> Vec<PairCase> {
    let [first, second] = case.solids;
    let mut all = vec![
        PairCase { solids: [second, first] },
        PairCase { solids: [first.flipped(), second] },
        PairCase { solids: [first, second.flipped()] },
        PairCase { solids: [relabeled(first), second] },
        PairCase { solids: [first, relabeled(second)] },
        case.turned(|p| DVec3::new(p.y, p.z, p.x)).map(relabeled),
        case.turned(|p| DVec3::new(p.z, p.x, p.y)).map(relabeled),
    ];
    for axis in DVec3::AXES {
        all.push(case.turned(|p| p * (2.0 * axis - 1.0)).map(relabeled));
    }
    let mut rounded = Vec::new();
    for solid in case.solids {
        let centered = case.shifted(-solid.anchor());
        rounded.push(centered);
        if let CaseTarget::Obb(obb) = solid {
            rounded.push(centered.turned(|p| obb.along_axes(p)));
        }
    }
    for by in [0.5, 2.0, 0.1, 10.0, 8.0 / case.span()] {
        rounded.push(case.scaled(by));
    }
    // Rounding errors are left where there should be zeros and short numbers.
    for same in rounded {
        let noise = 1e-9 * same.span();
        all.push(same.with_numbers(|x| if x.abs() < noise { 0.0 } else { to_digits(x, 12) }));
    }
    all
}

/// Two turned boxes in the same places, with one or both turned in a plainer way.
fn with_plainer_axes(case: &PairCase) -> Vec<PairCase> {
    let [CaseTarget::Obb(first), CaseTarget::Obb(second)] = case.solids else { return Vec::new() };
    let choices = |obb: TurnedBox| {
        let plain =
            Turn::plainest().into_iter().map(move |turn| TurnedBox { axes: turn.axes(), ..obb });
        plain.chain([obb]).map(CaseTarget::Obb)
    };
    let mut all = Vec::new();
    for a in choices(first) {
        all.extend(choices(second).map(|b| PairCase { solids: [a, b] }));
    }
    all
}
