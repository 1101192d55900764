//! The hunt names what is wrong with a wrong function, and scores it.

use std::sync::atomic::AtomicBool;

use super::hunt::{counted, generate};
use super::trials::{Plain, twenty_tasks};
use crate::geometry::DVec3;
use crate::marking::hunt::{
    self, Case, CaseTarget, Failure, Grade, HitCase, Hunt, Ignored, Report, ScriptFunction,
};
use crate::script::{Code, Mover, Reply, TargetKind, Task};

fn hunt_script(code: &str, ignored: &[&str]) -> Report {
    let script = Code::new(code).script().clone().unwrap();
    let tasks = hunt::plain_tasks(script.task).unwrap();
    let ignored =
        Ignored::parse(&ignored.iter().map(|name| name.to_string()).collect::<Vec<_>>()).unwrap();
    Hunt::new(
        &mut ScriptFunction { script, threads: 1, is_cancelled: &AtomicBool::new(false) },
        tasks,
        0,
        ignored,
        6_000,
    )
    .run()
}

const TRIANGLE: &str = "// oneframe: segment-triangle
fn hit(p0, v, a, b, c) {
    let u = b - a; let w = c - a; let m = p0 - a;
    let det = dot(u, cross(v, w));
    if det == 0 { return -1; }
    let s = dot(m, cross(v, w)) / det;
    let t = dot(v, cross(m, u)) / det;
    let l = dot(w, cross(m, u)) / det;
    if s >= 0 && t >= 0 && s + t <= 1 && l >= 0 && l <= 1 { l } else { -1 }
}";

const BALL: &str = "// oneframe: swept-ball
fn hit(p0, v, r, center, radius) {
    let m = p0 - center; let c = dot(m, m) - (r + radius) ** 2;
    if c <= 0 { return 0; }
    let b = dot(m, v);
    let disc = b * b - dot(v, v) * c;
    if b >= 0 || disc < 0 { return -1; }
    let l = (-b - sqrt(disc)) / dot(v, v);
    if l <= 1 { l } else { -1 }
}";

const BOX: &str = "// oneframe: ray-box
fn hit(p0, v, lo, hi) {
    let enter = 0; let leave = INFINITY;
    for i in 0..3 {
        if v[i] == 0 { if p0[i] < lo[i] || p0[i] > hi[i] { return -1; } continue; }
        let a = (lo[i] - p0[i]) / v[i]; let b = (hi[i] - p0[i]) / v[i];
        enter = max(enter, min(a, b)); leave = min(leave, max(a, b));
    }
    if enter <= leave { enter } else { -1 }
}";

#[test]
fn each_classic_bug_gets_its_own_cause() {
    let skew_blind = "// oneframe: sphere-quad
        fn hit(p0, r, P, u, w) { let m = p0 - P;
        length(m - u * clamp(dot(m, u) / dot(u, u), 0, 1) - w * clamp(dot(m, w) / dot(w, w), 0, 1)) <= r }";
    let swept = include_str!("../../methods/swept/listing.rhai")
        .split("//= ")
        .nth(1)
        .unwrap()
        .split_once('\n')
        .unwrap()
        .1;
    let mut wrong = Vec::new();
    for (code, from, to, expected) in [
        (TRIANGLE, "", "", &[][..]),
        (TRIANGLE, "det == 0", "det <= 0", &["wrong from-behind"]),
        (TRIANGLE, "det == 0", "abs(det) < 1e-6", &["wrong tiny"]),
        (TRIANGLE, "det == 0", "abs(det) < 1e-12", &[]),
        (TRIANGLE, "s + t <= 1", "s <= 1 && t <= 1", &["wrong beside"]),
        (TRIANGLE, " && l <= 1", "", &["wrong past-the-end"]),
        (TRIANGLE, "l >= 0 && l <= 1 { l }", "l <= 1 { true }", &["wrong moving-away"]),
        (TRIANGLE, "{ l }", "{ l * length(v) }", &["wrong on-the-face"]),
        (TRIANGLE, "s >= 0", "s > 0", &["edge border"]),
        (TRIANGLE, "det == 0", "abs(det) < 1e-3", &["wrong tiny"]),
        (TRIANGLE, "s + t <= 1", "s + t <= 1.01", &["wrong beside"]),
        (TRIANGLE, "s + t <= 1", "s + t <= 0.99", &["wrong near-the-border"]),
        (TRIANGLE, "t >= 0 && ", "", &["wrong beside"]),
        (TRIANGLE, "l <= 1", "l <= 0.99", &["wrong near-the-end"]),
        (TRIANGLE, "l <= 1", "l <= 1.01", &["wrong past-the-end"]),
        (TRIANGLE, "l >= 0", "l >= 0.01", &["wrong near-the-start"]),
        (BOX, "p0[i] < lo[i] || p0[i] > hi[i]", "false", &["wrong zero-component"]),
        (TRIANGLE, "l <= 1", "l < 1", &[]),
        (TRIANGLE, "l >= 0", "l > 0", &["edge starts-on-the-surface"]),
        (
            TRIANGLE,
            "l >= 0 && l <= 1",
            "l > 0 && l < 1",
            &["edge starts-on-the-surface", "edge landing"],
        ),
        (BALL, "", "", &[]),
        (
            BALL,
            "if c <= 0 { return 0; }",
            "",
            &["wrong starts-inside", "edge starts-on-the-surface"],
        ),
        (BALL, "disc < 0", "disc <= 0", &["edge border"]),
        (BOX, "", "", &[]),
        (
            BOX,
            "max(enter, min(a, b)); leave = min(leave, max(a, b))",
            "max(enter, a); leave = min(leave, b)",
            &["wrong negative-direction"],
        ),
        (BOX, "INFINITY", "1000", &["wrong past-the-end"]),
        (skew_blind, "", "", &["wrong skewed"]),
        (swept, "", "", &[]),
        (swept, "min(edge, corner)", "edge", &["wrong on-a-corner"]),
    ] {
        let report = hunt_script(&code.replacen(from, to, 1), &[]);
        let mut found = counted(&report);
        found.sort();
        let mut expected = expected.to_vec();
        expected.sort();
        if found != expected || report.error.is_some() {
            wrong.push(format!(
                "{to}: {:?} {:?}",
                report
                    .failures
                    .iter()
                    .map(|each| format!("{:?} {:?} {}", each.grade, each.cause(), each.case.text()))
                    .collect::<Vec<_>>(),
                report.error
            ));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_failure_is_shrunk_to_small_whole_numbers_and_can_be_ignored() {
    let one_sided = TRIANGLE.replace("det == 0", "det <= 0");
    let Failure { case, expected, .. } = hunt_script(&one_sided, &[]).failures[0];
    assert!(
        case.numbers().all(|x| x.fract() == 0.0 && x.abs() <= 4.0)
            && expected == Reply::Number(0.5),
        "{}",
        case.text()
    );
    assert!(
        case.hit().is_some_and(
            |case| matches!(case.target, CaseTarget::Triangle(_)) && case.v.length() == 2.0
        ),
        "{}",
        case.text()
    );
    assert!(hunt_script(&one_sided, &["from-behind"]).has_passed());
    assert_eq!(
        counted(&hunt_script(
            &one_sided.replace("s + t <= 1", "s <= 1 && t <= 1"),
            &["from-behind"]
        )),
        ["wrong beside"]
    );
    assert!(hunt_script(&TRIANGLE.replace("s >= 0", "s > 0"), &["edge"]).has_passed());

    // A fixed epsilon is shown at about the size at which it starts to matter.
    let tiny = hunt_script(&TRIANGLE.replace("det == 0", "abs(det) < 1e-6"), &[]).failures[0].case;
    assert!(tiny.hit().unwrap().span() > 1e-3, "{}", tiny.text());
    assert!(
        hunt_script(&BALL.replace("if c <= 0 { return 0; }", ""), &["starts-inside", "edge"])
            .has_passed()
    );
    let as_in_c =
        TRIANGLE.replace("{ l } else { -1 }", "{ 1 } else { 0 }").replace("return -1", "return 0");
    assert!(
        hunt_script(&as_in_c, &[]).hint.is_some() && hunt_script(&one_sided, &[]).hint.is_none()
    );
}

#[test]
fn a_crash_is_a_failure_with_its_line_and_hides_no_other_bug() {
    let code = TRIANGLE.replace("return -1;", "return v;").replace(" && l <= 1", "");
    let report = hunt_script(&code, &[]);
    assert_eq!(counted(&report), ["wrong parallel", "wrong past-the-end"]);
    let crash = report.failures[0];
    assert_eq!((crash.line, &report.error), (Some(5), &None));
    assert!(crash.case.numbers().all(|x| x.fract() == 0.0 && x.abs() <= 2.0), "{crash:?}");
    assert_eq!(counted(&hunt_script(&code, &["parallel"])), ["wrong past-the-end"]);

    let always = hunt_script(&TRIANGLE.replace("if det == 0 { return -1; }", "return v;"), &[]);
    assert!(always.error.is_some() && !always.is_wrong() && always.score() == 0.0);
}

const PLANE: &str = "// oneframe: segment-plane
fn hit(p0, v, n, d) {
    let h = dot(n, p0) + d;
    if h == 0 { return 0; }
    if dot(n, v) == 0 { return -1; }
    let l = -h / dot(n, v);
    if l >= 0 && l <= 1 { l } else { -1 }
}";

#[test]
fn each_usual_slip_is_named_in_one_sentence() {
    let ray_ball = BALL
        .replace("swept-ball", "ray-ball")
        .replace("v, r, ", "v, ")
        .replace("r + radius", "radius")
        .replace("l <= 1", "true");
    let mut wrong = Vec::new();
    for (code, from, to, slip) in [
        (PLANE, "+ d", "- d", "sign-of-d"),
        (PLANE, "{ l }", "{ l * length(v) }", "distance-for-l"),
        (PLANE, "{ l }", "{ 1 - l }", "one-minus-l"),
        (PLANE, " && l <= 1", "", "ray-for-segment"),
        (PLANE, "/ dot(n, v)", "/ dot(n, normalize(v))", "unit-v"),
        (ray_ball.as_str(), "dot(v, v)", "1.0", "unit-v"),
        (ray_ball.as_str(), "- sqrt", "+ sqrt", "way-out"),
        (BOX, "INFINITY", "1", "segment-for-ray"),
        (BALL, "r + radius", "radius", "no-radius"),
        (BALL, " ** 2", "", "square-for-distance"),
        (TRIANGLE, "s >= 0 && t >= 0 && s + t <= 1 && ", "", "whole-plane"),
        (TRIANGLE, "s + t <= 1", "s <= 1 && t <= 1", "quad-for-triangle"),
    ] {
        let report = hunt_script(&code.replace(from, to), &[]);
        let slips: Vec<_> =
            report.failures.iter().map(|each| each.slip.map(hunt::Slip::name)).collect();
        if slips != [Some(slip)] || report.score() > 0.5 {
            wrong.push(format!("{slip}: {slips:?} {:?} {:?}", counted(&report), report.error));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn the_score_follows_the_stated_rule() {
    let score = |code: &str| hunt_script(code, &[]).score();
    let epsilon = TRIANGLE.replace("det == 0", "abs(det) < 1e-6");
    assert_eq!(score(TRIANGLE), 1.0);
    assert_eq!(score(&epsilon), 0.9);
    assert_eq!(score(&epsilon.replace("s >= 0", "s > 0")), 0.8);
    assert_eq!(score(&TRIANGLE.replace("det == 0", "det <= 0")), 0.8);
    assert!((0.4..=0.5).contains(&score(&TRIANGLE.replace("l <= 1", "l <= 0.99"))));
    assert_eq!(hunt_script(&epsilon, &["tiny"]).score(), 1.0);
    assert!(hunt_script(&epsilon, &[]).score_reason().unwrap().to_string().contains("sizes"));
}

#[test]
fn a_constant_answer_scores_nothing_and_is_given_no_cause() {
    for task in twenty_tasks() {
        for answer in [false, true] {
            let mut function = Plain(|_: &Case| Reply::Bool(answer));
            let report =
                Hunt::new(&mut function, vec![Task::Hit(task)], 0, Ignored::default(), 1_000).run();
            let [failure] = report.failures[..] else { panic!("{}: {report:?}", task.name()) };
            assert!(!failure.is_explained && failure.slip.is_none(), "{failure:?}");
            assert_eq!(report.score(), 0.0, "{}", task.name());
        }
    }
}

#[test]
fn a_limit_that_is_one_percent_out_is_found_in_every_task_under_any_seed() {
    type Change = fn(&HitCase) -> HitCase;
    fn resized(case: &HitCase, by: f64) -> HitCase {
        let target = match case.target {
            CaseTarget::Quad { corner, u, w } => CaseTarget::Quad { corner, u: by * u, w },
            CaseTarget::Triangle([a, b, c]) => CaseTarget::Triangle([a, a.lerp(b, by), c]),
            CaseTarget::Ball { center, radius } => CaseTarget::Ball { center, radius: by * radius },
            CaseTarget::Box { lo, hi } => CaseTarget::Box { lo, hi: hi.with_y(lo.lerp(hi, by).y) },
            plane => plane,
        };
        HitCase { target, ..*case }
    }
    let mut survivors = Vec::new();
    for (seed, task) in (1..).zip(twenty_tasks()) {
        let has_an_end = matches!(task.mover, Mover::Segment | Mover::Swept);
        let is_bounded = task.target != TargetKind::Plane;
        let changes: [(bool, Change); 6] = [
            (has_an_end, |case| HitCase { v: 0.99 * case.v, ..*case }),
            (has_an_end, |case| HitCase { v: 1.01 * case.v, ..*case }),
            (task.mover.has_radius(), |case| HitCase { r: 0.99 * case.r, ..*case }),
            (task.mover.has_radius(), |case| HitCase { r: 1.01 * case.r, ..*case }),
            (is_bounded, |case| resized(case, 0.99)),
            (is_bounded, |case| resized(case, 1.01)),
        ];
        for (index, (applies, change)) in changes.into_iter().enumerate() {
            // It says only whether there is a hit, so that no wrong l gives it away.
            let is_found = |place: usize| {
                let case = generate(task, seed, place);
                let reply = Reply::Bool(hunt::time_of_impact(&change(&case)).is_some());
                Failure::of(&Case::Hit(case), reply)
                    .is_some_and(|failure| failure.grade == Grade::Wrong)
            };
            // At this rate a whole hunt finds it 40 times, so no seed misses it.
            if applies && (0..hunt::CASES / 10).filter(|&place| is_found(place)).nth(3).is_none() {
                survivors.push(format!("{} {index}", task.name()));
            }
        }
    }
    assert!(survivors.is_empty(), "{survivors:#?}");
}

#[test]
fn a_crack_at_a_seam_is_rounding_and_a_parallel_ray_is_not() {
    let grade = |case: HitCase, reply: Reply| Failure::of(&Case::Hit(case), reply).unwrap().grade;
    let target = CaseTarget::Triangle([DVec3::ZERO, 3.0 * DVec3::X, 3.0 * DVec3::Y]);
    let over = |x: f64, y: f64| {
        let p0 = DVec3::new(x, y, 2.0);
        HitCase { mover: Mover::Swept, p0, v: -3.0 * DVec3::Z, r: 1.0, target }
    };
    assert_eq!(grade(over(1.0, 2.0), Reply::Bool(false)), Grade::Rounding);
    assert_eq!(grade(over(1.0, 1.9), Reply::Bool(false)), Grade::Wrong);
    assert_eq!(grade(over(1.0, 2.1), Reply::Bool(false)), Grade::Wrong);

    let target = CaseTarget::Plane(crate::geometry::Plane { n: DVec3::Z, d: 0.0 });
    let parallel = HitCase { mover: Mover::Ray, p0: -DVec3::Z, v: DVec3::X, r: 0.0, target };
    assert_eq!(grade(parallel, Reply::Bool(true)), Grade::Wrong);
}

#[test]
fn a_pass_names_only_what_was_tried() {
    let named =
        |code: &str, ignored: &[&str]| hunt_script(code, ignored).pass_message().to_string();
    let triangle = named(TRIANGLE, &[]);
    assert!(["from behind", "exact touches", "tiny"].iter().all(|kind| triangle.contains(kind)));
    let lenient = named(TRIANGLE, &["edge", "tiny"]);
    assert!(!lenient.contains("exact touches") && !lenient.contains("tiny"), "{lenient}");
    let plane = named(PLANE, &[]);
    assert!(["corners", "starts inside", "thin"].iter().all(|kind| !plane.contains(kind)));
}
