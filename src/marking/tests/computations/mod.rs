//! The hunt on the tasks whose answer is a vector or a number.
//!
//! `ONEFRAME_SEEDS=100 cargo test --release --no-default-features computations` is the long run.

mod exact;
mod mutants;
mod textbook;

use super::trials::{Plain, counted, described, hunt, number_in};
use crate::marking::hunt::{self, Case, Failure, Hunt, Ignored};
use crate::script::{Code, Computation, ComputeCase, Task};
use crate::text::Language;
use crate::text::keyword::Keyword;

fn computation_of(case: &Case) -> &ComputeCase {
    let Case::Compute(case) = case else { panic!("{case:?}") };
    case
}

/// A right function in Rhai, without the line that names its task.
fn right(computation: Computation) -> &'static str {
    let heading = format!("{}\n", computation.name());
    let mut scripts = include_str!("right.rhai").split("// oneframe: ");
    scripts.find_map(|script| script.strip_prefix(&heading)).unwrap()
}

fn size_of(case: &Case) -> f64 {
    case.numbers().fold(0.0, |size, x| size.max(x.abs()))
}

fn is_really_wrong(failure: &Failure) -> bool {
    let slack = 1e-6 * size_of(&failure.case).min(1.0);
    !exact::is_right(computation_of(&failure.case), failure.got, slack)
}

#[test]
fn the_true_answers_agree_with_rational_arithmetic() {
    for &computation in Computation::ALL {
        for index in 0..number_in("ONEFRAME_CASES", 4_000) / 50 {
            let case = hunt::generate(Task::Compute(computation), 7, index).unwrap();
            let is_right =
                exact::is_right(computation_of(&case), case.answer(), 1e-11 * size_of(&case));
            assert!(is_right, "{}: {:?} for {}", computation.name(), case.answer(), case.text());
        }
    }
}

#[test]
fn a_right_function_passes_in_float_or_double_however_it_is_written() {
    let mut accused = Vec::new();
    for &computation in Computation::ALL.iter().filter(|each| !each.is_a_drill()) {
        for way in 0..textbook::WAYS {
            for answer in [textbook::single::answer, textbook::double::answer] {
                let mut function = Plain(|case: &Case| answer(computation_of(case), way));
                for seed in 0..number_in("ONEFRAME_SEEDS", 1) as u64 {
                    let tasks = vec![Task::Compute(computation)];
                    let cases = number_in("ONEFRAME_CASES", 3_000);
                    let report =
                        Hunt::new(&mut function, tasks, seed, Ignored::default(), cases).run();
                    if !report.has_passed() {
                        accused.push(format!(
                            "{} {way}: {}",
                            computation.name(),
                            described(&report)
                        ));
                        break;
                    }
                }
            }
        }
    }
    assert!(accused.is_empty(), "{accused:#?}");
}

#[test]
fn each_right_script_passes_and_each_empty_one_scores_next_to_nothing() {
    for &computation in Computation::ALL {
        let task = Task::Compute(computation);
        let report = hunt(task, right(computation), 1, &[], 1_500);
        assert!(report.has_passed(), "{}: {}", task.name(), described(&report));

        let empty = task.empty_function(Language::Japanese);
        assert_eq!(Code::new(&empty).task(), Some(task));
        let report = hunt(task, &empty, 1, &[], 1_000);
        let [failure] = report.failures[..] else { panic!("{}", described(&report)) };
        assert!(!failure.is_explained && report.score() < 0.05, "{}", described(&report));
    }
}

#[test]
fn each_planted_fault_is_shown_by_a_short_input_with_its_slip_or_its_cause() {
    use Computation::*;
    let mut wrong = Vec::new();
    for (computation, old, new, expected) in [
        (ClosestSegment, "if dot(e, e) == 0 { return a; }", "", "zero-length"),
        (ClosestSegment, "dot(e, e) == 0", "dot(e, e) < 1e-4", "tiny"),
        (ClosestSegment, "if t >= 1 { return b; }", "", "at-an-end"),
        (ClosestSegment, "/ dot(e, e)", "/ length(e)", "length-for-square"),
        (
            ClosestSegment,
            "let t =",
            "return a + e * dot(p - a, e) / dot(e, e); let t =",
            "line-for-segment",
        ),
        (ClosestSegment, "a + e * t", "if t < 0.5 { a } else { b }", "closest-corner"),
        (ClosestTriangle, "n) >= 0", "n) >= 0 || true", "plane-for-triangle"),
        (ClosestTriangle, " && is_left(p, c, a, n)", "", "on-an-edge"),
        (ClosestTriangle, "n * dot(p - a, n)", "n * abs(dot(p - a, n))", "from-behind"),
        (ClosestTriangle, ", 0, 1)", ", 0.01, 0.99)", "on-an-edge"),
        (
            ClosestTriangle,
            "n * dot(p - a, n)",
            "n * dot(p - a, n) * abs(n.x + n.y + n.z)",
            "tilted",
        ),
        (ClosestBox, "p[i] < lo[i]", "false", "negative-direction"),
        (
            ClosestBox,
            "    for i",
            "if clamp(p.x, lo.x, hi.x) == p.x && clamp(p.y, lo.y, hi.y) == p.y && clamp(p.z, lo.z, hi.z) == p.z { return lo; } for i",
            "starts-inside",
        ),
        (
            ClosestBox,
            "    for i",
            "let q = p; for i in 0..3 { q[i] = clamp(p[i], lo[i], hi[i]); } return q - p; for i",
            "move-for-point",
        ),
        (PushPlane, "+ d", "- d", "sign-of-d"),
        (PushPlane, "h >= 0", "true", "from-behind"),
        (PushPlane, "abs(h) >= r", "false", "pulls-when-free"),
        (PushPlane, "abs(h) >= r", "abs(h) >= 0.99 * r", "near-the-border"),
        (PushPlane, "(r - h) } else { -n * (r + h)", "r } else { -n * r", "radius-for-depth"),
        (PushBall, "if length(m) == 0 { return vec(0, depth, 0); }", "", "no-direction"),
        (PushBall, "p0 - center", "center - p0", "opposite"),
        (PushBall, "m / length(m)", "m", "not-normalized"),
        (PushBall, "r + radius", "r", "own-radius"),
        (PushBox, "    best\n", "    vec(0, 0, 0)\n", "starts-inside"),
        (PushBox, "(r - length(m))", "length(m)", "distance-for-depth"),
        (PushBox, "length(m) > 0", "length(m) > 1e-3", "tiny"),
        (PushTriangle, "return n * r;", "return m;", "no-direction"),
        (PushTriangle, "n) >= 0", "n) >= 0 || true", "plane-for-triangle"),
        (PushTriangle, "m / length(m) *", "n *", "on-an-edge from-behind"),
        (PushTriangle, "n * dot(p0 - a, n)", "n * abs(dot(p0 - a, n))", "from-behind"),
        (Bounce, "if dot(v, n) >= 0 { return v; }", "", "leaving"),
        (Bounce, "(1 + e)", "e", "e-for-one-plus-e"),
        (Bounce, "(1 + e)", "2", "always-elastic"),
        (Bounce, "(1 + e)", "1", "never-bounces"),
        (Bounce, "v - n * (1 + e) * dot(v, n)", "(v - n * 2 * dot(v, n)) * e", "scales-all"),
        (Bounce, "v - n", "v + n", "turns-inward"),
        (Bounce, ">= 0", ">= -0.01 * length(v)", "near-the-border"),
        (Slide, "if dot(v, n) >= 0 { return v; }", "", "leaving"),
        (Slide, "v - n * dot", "v - n * 2 * dot", "always-elastic"),
        (Slide, "v - n * dot", "n * dot", "normal-part"),
        (Slide, "v - n * dot", "-n * dot", "change-for-velocity"),
        (Impulse, "if approach >= 0 { return v1; }", "", "leaving"),
        (Impulse, "* m2 /", "* m1 /", "masses-swapped"),
        (Impulse, "m2 / (m1 + m2)", "0.5", "masses-ignored"),
        (Impulse, "v1 - v2", "v1", "second-still"),
        (Impulse, "v1 - v2", "v1 + v2", "both-move"),
        (Impulse, "(1 + e)", "(1 + e * e)", "inelastic"),
        (Distance, "sqrt", "", "no-square-root"),
        (DotProduct, " + v.z * u.z", "", "leaves-out-z"),
        (Shadow, " / length(u)", "", "not-divided"),
        (TriangleNormal, "b - a, c - a", "c - a, b - a", "opposite"),
        (InTriangle, "s + t <= 1", "s <= 1 && t <= 1", "quad-for-triangle"),
        (MoveByDt, "v * dt", "v", "no-dt"),
    ] {
        assert!(right(computation).contains(old), "{old}");
        let code = right(computation).replace(old, new);
        let report = hunt(Task::Compute(computation), &code, 0, &[], 4_000);
        let failures = counted(&report);
        let blamed = |failure: &&Failure| match failure.slip {
            Some(slip) => slip.name(),
            None if failure.is_explained => failure.cause().name(),
            None => "nothing",
        };
        let blamed: Vec<&str> = failures.iter().map(blamed).collect();
        let is_sound = |failure: &&Failure| {
            let is_short = failure.case.numbers().all(|x| format!("{x:.2e}").parse() == Ok(x));
            let says = |language: &Language| failure.sentence().say(*language);
            let is_worded = Language::ALL
                .iter()
                .map(says)
                .all(|text| !text.contains("when-") && !text.contains("slip-"));
            is_short && is_worded && is_really_wrong(failure)
        };
        if !blamed.join(" ").starts_with(expected) || !failures.iter().all(is_sound) {
            wrong.push(format!("{} {new}: {blamed:?} {}", computation.name(), described(&report)));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_formula_that_is_right_but_for_a_special_case_keeps_most_of_the_score() {
    let score = |computation, old: &str, ignored: &[&str]| {
        let ignored: Vec<String> = ignored.iter().map(|name| name.to_string()).collect();
        let code = right(computation).replace(old, "false");
        hunt(Task::Compute(computation), &code, 0, &ignored, 2_000).score()
    };
    assert_eq!(score(Computation::Bounce, "dot(v, n) >= 0", &[]), 0.8);
    assert_eq!(score(Computation::Bounce, "dot(v, n) >= 0", &["leaving"]), 1.0);
    assert_eq!(score(Computation::PushBall, "length(m) == 0", &[]), 0.9);
    assert_eq!(score(Computation::PushBall, "depth <= 0", &[]), 0.5);
}
