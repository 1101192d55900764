//! Shrinking: simpler cases of a computation that might fail in the same way.

use super::measure::{is_fair, moved, scaled, span, upright, with_numbers};
use super::properties::properties;
use crate::geometry::DVec3;
use crate::marking::hunt::plain_numbers::{
    ROUNDINGS, SIMPLIFICATIONS, complexity_of_features, complexity_of_number, single_changes,
    to_digits,
};
use crate::script::{Argument, ComputeCase, ParameterKind};

/// How hard a case is to understand.
pub fn complexity(case: &ComputeCase) -> f64 {
    // An arrow of no length, or two points in one place, would look like the reason for the failure.
    const OF_A_COINCIDENCE: f64 = 6.0;
    let mut complexity = complexity_of_features(properties(case));
    let mut points = Vec::new();
    for (name, argument) in case.named_arguments() {
        for (index, x) in argument.numbers().enumerate() {
            complexity += complexity_of_number(x, index);
        }
        let Argument::Vector(v) = argument else { continue };
        if ParameterKind::of(name) == ParameterKind::Point {
            complexity += if points.contains(&v) { OF_A_COINCIDENCE } else { 0.0 };
            points.push(v);
        } else if v == DVec3::ZERO && name != "v2" {
            complexity += OF_A_COINCIDENCE;
        }
    }
    complexity
}

/// The cases to try next. Each is fair, and simpler than `case`.
pub fn candidates(case: &ComputeCase) -> Vec<ComputeCase> {
    let mut all = Vec::new();
    for similar in similar_cases(case).into_iter().chain([*case]) {
        all.extend(ROUNDINGS.map(|rounding| with_numbers(&similar, rounding)));
    }
    let count = case.arguments().iter().flat_map(|argument| argument.numbers()).count();
    for change in single_changes(count, &[&SIMPLIFICATIONS[..], &[f64::signum]].concat()) {
        all.push(with_numbers(case, change));
    }
    let limit = complexity(case);
    all.retain(|other| is_fair(other) && complexity(other) < limit);
    all
}

/// The case shifted, turned or scaled, or with a plainer normal or plainer axes.
fn similar_cases(case: &ComputeCase) -> Vec<ComputeCase> {
    let mut all = Vec::from_iter(upright(case));
    all.push(moved(case, |p| DVec3::new(p.y, p.z, p.x), DVec3::ZERO));
    all.push(moved(case, |p| DVec3::new(p.z, p.x, p.y), DVec3::ZERO));
    for (name, argument) in case.named_arguments() {
        if let (ParameterKind::Point, Argument::Vector(anchor)) =
            (ParameterKind::of(name), argument)
        {
            all.push(moved(case, |p| p, -anchor));
        }
    }
    if case.has("d") {
        all.push(moved(case, |p| p, -case.plane().foot(case.place())));
    }
    if !case.has("ax") {
        for axis in DVec3::AXES {
            all.push(moved(case, |p| p * (1.0 - 2.0 * axis), DVec3::ZERO));
        }
    }
    if !case.computation.is_a_drill() {
        for by in [0.5, 2.0, 0.1, 10.0, 4.0 / span(case)] {
            all.push(with_numbers(&scaled(case, by), |x| to_digits(x, 12)));
        }
    }
    for x in [DVec3::X, DVec3::new(0.6, 0.8, 0.0), DVec3::new(-0.6, 0.8, 0.0)] {
        let y = DVec3::Z.cross(x) + 0.0;
        all.push(case.with_vector("ax", x).with_vector("ay", y).with_vector("az", DVec3::Z));
        for turned in [x, -x + 0.0, y, -y + 0.0, DVec3::new(0.0, x.y, x.x)] {
            all.push(case.with_vector("n", turned));
        }
    }
    all.push(case.with_vector("v1", case.relative_velocity()).with_vector("v2", DVec3::ZERO));
    all
}
