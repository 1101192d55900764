//! Faults that are planted in the right scripts, and what the hunt must say of each.

use super::{counted, described, is_right, right};
use crate::marking::hunt::{Case, CaseTarget, Failure, Grade};
use crate::marking::tests::mutation::has_false_cause;
use crate::marking::tests::trials::hunt;
use crate::script::Task;
use crate::text::Language;
use crate::text::keyword::Keyword;

const CASES: usize = 4_000;

/// What to replace, with what, and the slip or the causes that must be named.
type Fault = (&'static str, &'static str, &'static str);

fn blamed(failure: &Failure) -> &'static str {
    match failure.slip {
        Some(slip) => slip.name(),
        None if failure.grade == Grade::Edge => "edge",
        None if failure.is_explained => failure.cause().name(),
        None => "nothing",
    }
}

fn has_right_angles(solid: &CaseTarget) -> bool {
    let CaseTarget::Obb(obb) = solid else { return true };
    (obb.turn() * obb.turn().transpose()).abs_diff_eq(glam::DMat3::IDENTITY, 1e-14)
}

/// Whether the input is short and fair, the reply to it is wrong, and there are words for that.
fn is_sound(failure: &Failure) -> bool {
    let solids = match failure.case {
        Case::Pair(case) => case.solids.to_vec(),
        case => vec![case.hit().unwrap().target],
    };
    let is_worded = |language: &Language| {
        let sentence = failure.sentence().say(*language);
        !sentence.contains("when-") && !sentence.contains("slip-")
    };
    failure.case.numbers().all(|x| format!("{x:.2e}").parse() == Ok(x))
        && solids.iter().all(has_right_angles)
        && Language::ALL.iter().all(is_worded)
        && !is_right(&failure.case, failure.got, 1e-4)
}

fn check(task: &str, faults: &[Fault]) {
    let task = Task::parse(task).unwrap();
    let mut wrong = Vec::new();
    for &(old, new, expected) in faults {
        assert!(right(task).contains(old), "{old}");
        let code = right(task).replacen(old, new, 1);
        let report = hunt(task, &code, 0, &[], CASES);
        println!("{new}: {} {}", report.score(), described(&report));
        let failures = counted(&report);
        let blamed: Vec<&str> = failures.iter().copied().map(blamed).collect();
        if blamed.join(" ") != expected
            || !failures.into_iter().all(is_sound)
            || has_false_cause(task, &code, &report, CASES)
        {
            wrong.push(format!("{new}: {blamed:?}, not {expected}: {}", described(&report)));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn of_box_box() {
    let all = "on_x && on_y && on_z";
    check(
        "box-box",
        &[
            (all, "on_x || on_y || on_z", "any-axis"),
            (all, "on_x && on_y", "no-z"),
            (all, "on_x && on_z", "no-y"),
            ("lo.y <= hi2.y", "lo.y < hi2.y", "edge"),
            ("lo.x <= hi2.x", "lo.x <= hi2.x + 0.01 * (hi2.x - lo2.x)", "apart-on-x"),
            ("lo.y <= hi2.y", "lo.y <= hi.y", "apart-on-y"),
            ("lo.x <= hi2.x", "lo.x <= hi2.x - 0.01 * (hi2.x - lo2.x)", "near-the-border"),
            (
                all,
                "let room = hi - lo + hi2 - lo2 - abs(lo + hi - lo2 - hi2) / 2;
                min(room.x, min(room.y, room.z)) >= 0",
                "full-as-half",
            ),
            (
                all,
                "holds(lo, hi, lo2, hi2) || holds(lo2, hi2, lo, hi) }
                fn holds(lo, hi, a, b) {
                    for i in 0..3 {
                        let has_a = lo[i] <= a[i] && a[i] <= hi[i];
                        if !has_a && !(lo[i] <= b[i] && b[i] <= hi[i]) { return false; }
                    }
                    true",
                "corners-only",
            ),
            (
                all,
                "on_x && on_y && on_z && !(max(lo, lo2) == lo2 && min(hi, hi2) == hi2)",
                "starts-inside",
            ),
        ],
    );
}

#[test]
fn of_sphere_capsule() {
    let both_ends = "    if t <= 0 { t = 0; }\n    if t >= 1 { t = 1; }\n";
    check(
        "sphere-capsule",
        &[
            ("dot(e, e) > 0", "true", "zero-length"),
            ("dot(e, e) > 0", "dot(e, e) > 1e-4", "tiny"),
            (both_ends, "", "whole-line"),
            (both_ends, "t = if t < 0.5 { 0 } else { 1 };", "ends-only"),
            ("if t >= 1 { t = 1; }", "", "at-an-end"),
            ("t = 1;", "t = 0.99;", "at-an-end"),
            ("t >= 1", "t >= 0.99", "thin"),
            ("t >= 1", "t >= 1.01", "thin"),
            ("t <= 0", "t <= -0.01", "thin"),
            ("(r + radius) ** 2", "r * r", "no-target-radius"),
            ("(r + radius) ** 2", "radius * radius", "no-radius"),
            ("(r + radius) ** 2", "r + radius", "square-for-distance"),
            ("(r + radius) ** 2", "r * r + radius * radius", "squares-added"),
            ("dot(m, m) <=", "dot(m, m) <", "edge"),
        ],
    );
}

#[test]
fn of_capsule_capsule() {
    let distance = "length(p - q)";
    check(
        "capsule-capsule",
        &[
            ("if dot(e, e) == 0 { return start; }", "", "zero-length"),
            (
                "let s = 0.0;",
                "if dot(n, n) == 0 && u != u * 0 && w != w * 0 { return false; } let s = 0.0;",
                "parallel",
            ),
            ("dot(n, n) > 0", "dot(n, n) > 0.005 * dot(u, u) * dot(w, w)", "nearly-parallel"),
            ("dot(n, n) > 0", "dot(n, n) > 1e-6", "tiny"),
            ("    p = nearest_on(a, u, q);\n", "", "at-an-end"),
            ("t >= 1", "t >= 1.01", "thin"),
            ("a2 - a, w", "a2 - b, w", "skewed"),
            ("r + r2", "r", "first-radius-only"),
            ("r + r2", "2 * r", "first-radius-twice"),
            ("r + r2", "r2", "second-radius-only"),
            ("r + r2", "hypot(r, r2)", "squares-added"),
            ("<= r + r2", "< r + r2", "edge"),
            (distance, "dot(p - q, p - q)", "square-for-distance"),
            (
                "    let p =",
                "if dot(n, n) > 0 { return abs(dot(a2 - a, normalize(n))) <= r + r2; } let p =",
                "whole-lines",
            ),
            (
                "    let q =",
                "if dot(n, n) > 0 {
                    let t = clamp(dot(cross(a2 - a, u), n) / dot(n, n), 0, 1);
                    return length(a2 + w * t - p) <= r + r2;
                }
                let q =",
                "clamped-once",
            ),
            (
                distance,
                "let least = INFINITY;
                for end in [a, b] { least = min(least, length(end - nearest_on(a2, w, end))); }
                for end in [a2, b2] { least = min(least, length(end - nearest_on(a, u, end))); }
                least",
                "ends-to-segments",
            ),
        ],
    );
}

#[test]
fn of_sphere_obb() {
    let local = "vec(dot(m, ax), dot(m, ay), dot(m, az))";
    check(
        "sphere-obb",
        &[
            (local, "m", "axes-ignored"),
            (local, "ax * m.x + ay * m.y + az * m.z", "turned-backward"),
            ("p0 - center", "p0", "center-ignored"),
            ("half[i]", "half[i] / 2", "half-as-full"),
            ("r * r", "0", "no-radius"),
            ("r * r", "r", "square-for-distance"),
            (
                "squared += outside * outside",
                "squared = max(squared, outside ** 2)",
                "square-corners",
            ),
            ("squared <= r * r", "squared > 0 && squared <= r * r", "starts-inside"),
            ("dot(m, ay)", "m.y", "tilted"),
            ("squared <=", "squared <", "edge"),
        ],
    );
}

#[test]
fn of_segment_obb() {
    check(
        "segment-obb",
        &[
            ("dot(v, axes[i])", "v[i]", "v-not-turned"),
            ("[ax, ay, az]", "[vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1)]", "axes-ignored"),
            ("let enter =", "half /= 2; let enter =", "half-as-full"),
            ("leave = 1.0", "leave = INFINITY", "ray-for-segment"),
            ("leave = 1.0", "leave = 1.01", "past-the-end"),
            ("leave = 1.0", "leave = 0.99", "near-the-end"),
            ("enter = 0.0", "enter = -INFINITY", "starts-inside edge"),
            ("fabs(start) > half[i]", "false", "zero-component"),
            ("speed == 0", "fabs(speed) < 1e-2", "tiny"),
            (
                "fmin(a, b));\n            leave = fmin(leave, fmax(a, b))",
                "a); leave = fmin(leave, b)",
                "negative-direction",
            ),
            ("enter <= leave", "enter < leave", "edge"),
        ],
    );
}

#[test]
fn of_obb_obb() {
    let push = "axes.push(cross(u, w));";
    let first_line = "    let axes =";
    check(
        "obb-obb",
        &[
            (push, "", "only-face-axes"),
            (push, "if u != az || w != ay2 { axes.push(cross(u, w)); }", "edge-to-edge"),
            ("> reaches", ">= reaches", "parallel"),
            ("> reaches", ">= reaches && reaches > 0", "edge"),
            ("> reaches", "> reaches / 2", "half-as-full"),
            ("> reaches", "> reaches * 1.01", "beside"),
            ("for n in axes", "for n in [ax, ay, az]", "first-axes-only"),
            (
                "for n in axes",
                "for n in [vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1)]",
                "bounding-boxes",
            ),
            (
                first_line,
                "ax = vec(1, 0, 0); ay = vec(0, 1, 0); az = vec(0, 0, 1);
                ax2 = ax; ay2 = ay; az2 = az;
                let axes =",
                "axes-ignored",
            ),
        ],
    );
}
