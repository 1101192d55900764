//! The hunt accuses no right function, and finds a small error in every task.

use super::textbook::{WAYS, double, single};
use super::trials::{Plain, twenty_tasks};
use crate::geometry::DVec3;
use crate::marking::hunt::{
    self, Case, CaseTarget, Failure, Grade, HitCase, Hunt, Ignored, Report,
};
use crate::scene::{Setup, write};
use crate::script::{HitTask, Mover, Reply, Task};
use crate::testing::{fly, rational};
use crate::text::Language;
use crate::text::keyword::Keyword;

/// `ONEFRAME_CASES=200000 cargo test --release --no-default-features hunting` is the long run.
pub fn count(usual: usize) -> usize {
    std::env::var("ONEFRAME_CASES").map_or(usual, |count| count.parse().unwrap())
}

pub fn generate(task: HitTask, seed: u64, index: usize) -> HitCase {
    *hunt::generate(Task::Hit(task), seed, index).unwrap().hit().unwrap()
}

pub fn counted(report: &Report) -> Vec<String> {
    let failures = report.failures.iter().filter(|failure| failure.grade.fails());
    failures.map(|failure| format!("{} {}", failure.grade.name(), failure.cause().name())).collect()
}

#[test]
fn the_reference_agrees_with_rational_arithmetic() {
    for task in twenty_tasks() {
        let mut hits = 0;
        for index in 0..count(4_000) / 50 {
            let case = generate(task, 7, index);
            let end = if task.mover == Mover::Ray { 1e30_f64 } else { 1.0 };
            let first = hunt::time_of_impact(&case);
            let is_right = match first {
                Some(0.0) => rational::touches(&case, 0.0),
                Some(l) => {
                    !rational::touches(&case, l * (1.0 - 1e-6))
                        && rational::touches(&case, end.min(l * (1.0 + 1e-6)))
                }
                None => !rational::touches(&case, end),
            };
            // Where f64 itself is out, no function may be failed for saying otherwise.
            let otherwise = Failure::of(&Case::Hit(case), Reply::Bool(first.is_none())).unwrap();
            assert!(
                is_right || !otherwise.grade.fails(),
                "{}: {first:?} for {}",
                task.name(),
                Case::Hit(case).text()
            );
            hits += usize::from(is_right && first.is_some());
        }
        assert!(hits > 10, "{}: {hits}", task.name());
    }
}

#[test]
fn a_right_function_passes_in_float_or_double_however_it_is_written() {
    let mut accused = Vec::new();
    let mut excused = 0;
    for task in twenty_tasks() {
        for way in 0..WAYS {
            for (precision, answer) in [
                ("float", single::answer as fn(&HitCase, usize) -> Reply),
                ("double", double::answer),
            ] {
                let mut function = Plain(|case: &Case| answer(case.hit().unwrap(), way));
                let report = Hunt::new(
                    &mut function,
                    vec![Task::Hit(task)],
                    way as u64,
                    Ignored::default(),
                    count(3_000),
                )
                .run();
                excused += report.failures.len();
                for failure in report.failures.iter().filter(|failure| failure.grade.fails()) {
                    accused.push(format!(
                        "{} {way} {precision} {:?}: {} {}",
                        task.name(),
                        failure.grade,
                        failure.case.text(),
                        failure.answers()
                    ));
                }
            }
        }
    }
    // A short, flat ray from far off, for which `before - after` keeps few digits.
    let plane = CaseTarget::Plane(crate::geometry::Plane { n: DVec3::new(0.8, 0.0, 0.6), d: -8.0 });
    let case = HitCase {
        mover: Mover::Ray,
        p0: 55.0 * DVec3::Z,
        v: DVec3::new(0.04, 0.0, -0.055),
        r: 0.0,
        target: plane,
    };
    assert!(
        Failure::of(&Case::Hit(case), single::answer(&case, 0))
            .is_none_or(|failure| !failure.grade.fails())
    );
    assert!(accused.is_empty(), "{accused:#?}");
    assert!(excused > 50, "{excused}");
}

#[test]
fn in_every_task_a_small_error_is_found_and_shrunk_to_a_scene_that_shows_it() {
    for task in twenty_tasks() {
        // This function takes the target for a little nearer than it is.
        let mut function = Plain(|case: &Case| {
            let case = case.hit().unwrap();
            let shift = case.target.plane().map_or(DVec3::Z, |plane| plane.n) * 0.04 * case.span();
            double::answer(&HitCase { p0: case.p0 + shift, ..*case }, 2)
        });
        let report =
            Hunt::new(&mut function, vec![Task::Hit(task)], 1, Ignored::default(), 8_000).run();
        assert!(
            !report.has_passed() && report.failures[0].grade == Grade::Wrong,
            "{}",
            task.name()
        );
        for failure in report.failures.iter().filter(|failure| failure.grade.fails()) {
            let case = &failure.case;
            assert_eq!((function.0)(case), failure.got);
            assert!(
                Language::ALL
                    .iter()
                    .all(|&language| !failure.sentence().say(language).contains("when-"))
            );
            let scene = crate::testing::document(&write::fresh(&failure.document(None))).scene;
            let hit = fly(&Setup::new(scene)).0.first().map(|hit| hit.l);
            // The simulation does not count a touch that is there from the start, unless it is
            // approaching.
            if let Some(l) =
                failure.true_l().filter(|l| *l > 0.0 && *l <= 1.0 && failure.grade == Grade::Wrong)
            {
                assert!(hit.is_some_and(|hit| (hit - l).abs() < 1e-9), "{}: {hit:?}", case.text());
            }
        }
        let is_small = |x: f64| format!("{x:.1e}").parse() == Ok(x) && x.abs() < 20.0;
        // Not every one: a miss by 4% shows in whole numbers only from 26 up.
        let shown = |failure: &Failure| {
            failure.grade == Grade::Wrong && failure.case.numbers().all(is_small)
        };
        assert!(
            report.failures.iter().any(shown),
            "{}: {}",
            task.name(),
            report.failures[0].case.text()
        );
    }
}
