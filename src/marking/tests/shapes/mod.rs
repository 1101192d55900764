//! The hunt on the tasks with capsules, turned boxes or two solids.
//!
//! `ONEFRAME_SEEDS=100 cargo test --release --no-default-features shapes` is the long run.

mod faults;
mod mutants;
mod textbook;

use super::trials::{Plain, counted, described, hunt, number_in};
use crate::geometry::{DVec3, Rod, Shape, TurnedBox, rotation};
use crate::marking::hunt::{
    self, Case, CaseTarget, Failure, Grade, HitCase, Hunt, Ignored, PairCase,
};
use crate::methods::Input;
use crate::scene::{Setup, write};
use crate::script::{Code, HitTask, Mover, Reply, Task, first_touch};
use crate::testing::{document, rational};
use crate::text::Language;

fn tasks() -> [Task; 6] {
    HitTask::MORE_SHAPES.map(Task::Hit)
}

fn cases(task: Task, seed: u64, count: usize) -> impl Iterator<Item = Case> {
    (0..count).filter_map(move |index| hunt::generate(task, seed, index))
}

/// A right function in Rhai, without the line that names its task.
fn right(task: Task) -> &'static str {
    let heading = format!("{}\n", task.name());
    let mut scripts = include_str!("right.rhai").split("// oneframe: ");
    scripts.find_map(|script| script.strip_prefix(&heading)).unwrap()
}

/// By rational arithmetic. An l may be out by the share `slack`.
fn is_right(case: &Case, reply: Reply, slack: f64) -> bool {
    match (case, reply) {
        _ if reply.is_nan() => false,
        (Case::Pair(case), _) => reply.is_yes() == rational::solids_touch(case),
        (Case::Hit(case), Reply::Number(l)) if l > 0.0 && l.is_finite() => {
            l <= 1.0
                && !rational::touches(case, l * (1.0 - slack))
                && rational::touches(case, (l * (1.0 + slack)).min(1.0))
        }
        (Case::Hit(case), Reply::Number(0.0)) => rational::touches(case, 0.0),
        (Case::Hit(case), Reply::Bool(true)) => rational::touches(case, 1.0),
        (Case::Hit(case), _) => !rational::touches(case, 1.0),
        _ => unreachable!(),
    }
}

#[test]
fn the_tasks_have_their_fixed_names_and_parameters_and_are_suggested_by_those() {
    let obb = "center, ax, ay, az, half";
    for (name, parameters) in [
        ("box-box", "lo, hi, lo2, hi2".to_owned()),
        ("sphere-capsule", "p0, r, a, b, radius".to_owned()),
        ("capsule-capsule", "a, b, r, a2, b2, r2".to_owned()),
        ("sphere-obb", format!("p0, r, {obb}")),
        ("segment-obb", format!("p0, v, {obb}")),
        ("obb-obb", format!("{obb}, center2, ax2, ay2, az2, half2")),
    ] {
        let task = Task::parse(name).unwrap();
        assert!(task.is_plain() && task.parameters().join(", ") == parameters, "{name}");
        let unnamed = Code::new(&format!("fn hit({parameters}) {{ false }}"));
        assert!(unnamed.compile().err().unwrap().cause.to_string().ends_with(name));
        for language in [Language::English, Language::Japanese] {
            let about = task.about(language);
            assert!(!about.contains("code-about") && !about.contains("required-"), "{about}");
        }
    }
    for (parameters, name) in [
        ("p, r, c, ax, ay, az, h", "sphere-obb"),
        ("c, x, y, z, h, c2, x2, y2, z2, h2", "obb-obb"),
        ("lo1, hi1, lo2, hi2", "box-box"),
    ] {
        let unnamed = Code::new(&format!("fn hit({parameters}) {{ false }}"));
        assert!(unnamed.compile().err().unwrap().cause.to_string().ends_with(name));
    }
}

#[test]
fn the_reference_agrees_with_rational_arithmetic() {
    for task in tasks() {
        let count = number_in("ONEFRAME_CASES", 4_000) / 40;
        let mut hits = 0;
        for case in cases(task, 7, count) {
            let answer = case.answer();
            // Where f64 itself is out, no function may be failed for saying otherwise.
            let otherwise = Failure::of(&case, Reply::Bool(!answer.is_yes()));
            assert!(
                is_right(&case, answer, 1e-9) || otherwise.is_some_and(|it| !it.grade.fails()),
                "{}: {answer:?} for {}",
                task.name(),
                case.text()
            );
            hits += usize::from(answer.is_yes());
        }
        assert!(hits > count / 5 && hits < count * 4 / 5, "{}: {hits}", task.name());
    }
}

#[test]
fn a_failure_opens_as_a_saved_scene_with_the_same_shapes_and_the_same_answer() {
    for task in tasks() {
        let hit_task = task.hit().unwrap();
        for case in cases(task, 3, 200) {
            let truth = case.answer();
            let Some(failure) = Failure::of(&case, Reply::Bool(!truth.is_yes())) else { continue };
            let setup = Setup::new(document(&write::fresh(&failure.document(None))).scene);
            let shapes: Vec<&Shape> = setup.walls.iter().map(|wall| &*wall.shape).collect();
            let piece = shapes[0].convex().unwrap();
            let (again, is_hit) = match (setup.spheres.first(), shapes.get(1)) {
                (None, Some(second)) => {
                    let again = PairCase::of(hit_task, piece, second.convex().unwrap()).unwrap();
                    if let Some(axis) = again.geometry().axis() {
                        let [yaw, pitch] = again.view().camera.angles.unwrap();
                        let back = rotation(DVec3::new(-pitch, yaw, 0.0)) * DVec3::Z;
                        assert!(back.dot(axis).abs() < 0.002 && pitch >= 0.0, "{}", case.text());
                    }
                    (Case::Pair(again), again.is_touching())
                }
                (Some(sphere), None) => {
                    let (p0, v) = (sphere.position, sphere.velocity);
                    let input = Input { p0, v, p1: p0 + v, r: sphere.radius, piece, side: None };
                    let again = HitCase::of(hit_task, &input).unwrap();
                    (Case::Hit(again), first_touch(hit_task, &input).is_some())
                }
                _ => panic!("{}", case.text()),
            };
            assert_eq!(again.text(), case.text());
            assert!(is_hit == truth.is_yes() || !failure.grade.fails(), "{}", case.text());
        }
    }
}

#[test]
fn a_right_function_passes_in_float_or_double_however_it_is_written() {
    let mut accused = Vec::new();
    for task in tasks() {
        let name = task.name();
        for way in 0..textbook::WAYS {
            for answer in [textbook::single::answer, textbook::double::answer] {
                let mut function = Plain(|case: &Case| answer(&name, case, way));
                for seed in 0..number_in("ONEFRAME_SEEDS", 1) as u64 {
                    let cases = number_in("ONEFRAME_CASES", 3_000);
                    let report =
                        Hunt::new(&mut function, vec![task], seed, Ignored::default(), cases).run();
                    if !report.has_passed() {
                        accused.push(format!("{name} {way}, seed {seed}: {}", described(&report)));
                        break;
                    }
                }
            }
        }
    }
    assert!(accused.is_empty(), "{accused:#?}");
}

#[test]
fn each_right_script_passes_and_is_told_what_was_tried() {
    let tried = [
        "corners, crossings, starts inside, exact touches, thin shapes",
        "ends, segments of no length, starts inside, exact touches, thin shapes",
        "ends, crossings, segments of no length, starts inside, exact touches, parallel",
        "faces, edges, corners, starts inside, exact touches, thin shapes",
        "starts inside, exact touches, no motion, thin shapes",
        "corners, crossings, edge against edge, starts inside, exact touches, parallel",
    ];
    for (task, tried) in tasks().into_iter().zip(tried) {
        for seed in 0..number_in("ONEFRAME_SEEDS", 1) as u64 {
            let report = hunt(task, right(task), seed, &[], 1_500);
            assert!(report.has_passed(), "{}: {}", task.name(), described(&report));
            let message = report.pass_message().to_string();
            assert!(message.contains(tried) && message.contains("tiny sizes, huge"), "{message}");
        }
    }
}

#[test]
fn a_constant_answer_scores_nothing_and_is_given_no_cause() {
    for task in tasks() {
        for answer in [false, true] {
            let mut function = Plain(|_: &Case| Reply::Bool(answer));
            let report = Hunt::new(&mut function, vec![task], 0, Ignored::default(), 1_000).run();
            let [failure] = report.failures[..] else { panic!("{}", described(&report)) };
            assert!(!failure.is_explained && failure.slip.is_none(), "{}", described(&report));
            assert_eq!(report.score(), 0.0, "{}", task.name());
        }
    }
}

#[test]
fn a_cross_product_that_is_only_rounding_is_found_and_blamed_on_parallel_edges() {
    let task = Task::parse("obb-obb").unwrap();
    for answer in [textbook::single::without_the_epsilon, textbook::double::without_the_epsilon] {
        let report = Hunt::new(&mut Plain(answer), vec![task], 0, Ignored::default(), 20_000).run();
        let [failure] = counted(&report)[..] else { panic!("{}", described(&report)) };
        assert!(failure.sentence().to_string().contains("is parallel"), "{}", described(&report));
        assert!(!is_right(&failure.case, failure.got, 0.0) && report.score() == 0.8);
    }
}

/// The solid with one of its three limits moved: a length of a box, or a capsule's end or radius.
fn with_a_limit_out(solid: CaseTarget, limit: usize, by: f64) -> CaseTarget {
    let stretch = DVec3::ONE + (by - 1.0) * DVec3::AXES[limit];
    match solid {
        CaseTarget::Box { lo, hi } => CaseTarget::Box { lo, hi: lo + (hi - lo) * stretch },
        CaseTarget::Obb(obb) => CaseTarget::Obb(TurnedBox { half: obb.half * stretch, ..obb }),
        CaseTarget::Capsule(Rod { from, to, radius }) => CaseTarget::Capsule(Rod {
            from: to + (from - to) * stretch.x,
            to: from + (to - from) * stretch.y,
            radius: radius * stretch.z,
        }),
        _ => unreachable!(),
    }
}

/// Limits 0 to 2 are the target's, and the rest are the mover's.
fn as_seen_with_a_limit_out(case: &Case, limit: usize, by: f64) -> Case {
    match *case {
        Case::Pair(PairCase { mut solids }) => {
            solids[limit / 3] = with_a_limit_out(solids[limit / 3], limit % 3, by);
            Case::Pair(PairCase { solids })
        }
        Case::Hit(case) if limit < 3 => {
            Case::Hit(HitCase { target: with_a_limit_out(case.target, limit, by), ..case })
        }
        Case::Hit(case) if case.mover == Mover::Sphere => {
            Case::Hit(HitCase { r: by * case.r, ..case })
        }
        Case::Hit(case) => Case::Hit(HitCase { v: by * case.v, ..case }),
        _ => unreachable!(),
    }
}

#[test]
fn a_limit_that_is_one_percent_out_is_found_in_every_task_under_any_seed() {
    let mut survivors = Vec::new();
    for (seed, task) in (1..).zip(tasks()) {
        let limits = if task.hit().unwrap().mover.is_solid() { 6 } else { 4 };
        for (limit, by) in (0..limits).flat_map(|limit| [(limit, 0.99), (limit, 1.01)]) {
            // It says only whether there is a hit, so that no wrong l gives it away.
            let is_found = |case: &Case| {
                let is_hit = as_seen_with_a_limit_out(case, limit, by).answer().is_yes();
                Failure::of(case, Reply::Bool(is_hit)).is_some_and(|it| it.grade == Grade::Wrong)
            };
            // At this rate a whole hunt finds it 40 times, so no seed misses it.
            if cases(task, seed, hunt::CASES / 10).filter(is_found).nth(3).is_none() {
                survivors.push(format!("{} {limit} {by}", task.name()));
            }
        }
    }
    assert!(survivors.is_empty(), "{survivors:#?}");
}
