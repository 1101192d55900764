//! The mutation trial: right movers, changed one token at a time.
//!
//! `cargo test --release --no-default-features robot::mutants -- --ignored --nocapture` runs it.

use std::sync::Arc;

use super::audit::{finely, really_happens};
use super::{causes, hunt, mover};
use crate::geometry::{DVec3, Flat, Shape};
use crate::marking::tests::mutation::mutants;
use crate::script::{self, Code, Level, built_in_mover};
use crate::testing::oracle::to_triangle;
use crate::testing::point;

/// Changes that only a mover invites, besides those of every task.
const CHANGES: [(&str, &str); 12] = [
    (" += ", " -= "),
    (" -= ", " += "),
    (" *= ", " /= "),
    ("1 - ", ""),
    ("!first", "first"),
    ("normalize(", "("),
    ("break;", "continue;"),
    ("break;", ""),
    ("(rest, ", "(v, "),
    ("(v, ", "(rest, "),
    (", rest, ", ", v, "),
    ("max(", "min("),
];

fn all_mutants(code: &str) -> Vec<(String, String)> {
    let mut all = mutants(code);
    for (old, new) in CHANGES {
        for (at, _) in code.match_indices(old) {
            let mutant = format!("{}{new}{}", &code[..at], &code[at + old.len()..]);
            let line = mutant.lines().nth(code[..at].matches('\n').count()).unwrap();
            all.push((line.trim().to_owned(), mutant));
        }
    }
    all.retain(|(line, mutant)| !line.starts_with("//") && Code::new(mutant).script().is_ok());
    all
}

/// Whether the mover is plainly wrong between two large triangles that lie anyhow. The robot has no
/// such levels.
fn is_wrong_among_triangles(code: &Code, seed: u64) -> bool {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut triangles = Vec::new();
    let mut v = point(&mut random, 1.0);
    for _ in 0..2 {
        let n = point(&mut random, 1.0).normalize();
        let (u, w) = n.any_orthonormal_pair();
        triangles.push([u + w, w - u, -w].map(|corner| 500.0 * corner - 2.0 * n));
        v -= n;
    }
    let shapes = triangles.iter().map(|&corners| Arc::new(Shape::Flat(Flat::triangle(corners))));
    let level = Arc::new(Level::new(shapes.collect()));
    let mut path = vec![DVec3::ZERO];
    for tick in 0..30 {
        let p = path[tick];
        let Ok(end) = script::walk(code.script().as_ref().unwrap(), &level, p, v, 1.0) else {
            return true;
        };
        if end.distance(p) > v.length() + 0.2 || (end - p).dot(v.normalize()) < -0.2 {
            return true;
        }
        path.push(end);
    }
    let possible = finely(&level, path[20], 10.0 * v, 1.0, 20).distance(path[20]);
    let is_stuck = possible > 5.0 * v.length() && path[30].distance(path[20]) < 0.5 * possible;
    is_stuck || triangles.iter().any(|&corners| to_triangle(path[30], corners) < 0.9)
}

#[test]
#[ignore = "takes minutes"]
fn no_wrong_mutant_survives_and_no_cause_is_false() {
    let mut survivors = Vec::new();
    let mut false_causes = Vec::new();
    let (mut tried, mut passed, mut charges) = (0, 0, 0);
    let movers = ["follows-the-crease", "pushes-off", "quake", "kinematic"].map(mover);
    for code in movers.into_iter().chain([built_in_mover().text.to_string()]) {
        for (line, mutant) in all_mutants(&code) {
            tried += 1;
            let report = hunt(&mutant, 0, &[]);
            println!("{line}: {} {:?}", report.score(), causes(&report));
            if report.has_passed() {
                passed += 1;
                let code = Code::new(&mutant);
                if (0..300).any(|seed| is_wrong_among_triangles(&code, seed)) {
                    survivors.push(line.clone());
                }
            }
            for failure in &report.failures {
                charges += 1;
                if !really_happens(&mutant, failure) {
                    false_causes.push(format!(
                        "{line}: {} {}",
                        failure.sentence(),
                        failure.case.text()
                    ));
                }
            }
        }
    }
    println!("{tried} mutants, of which {passed} pass; {charges} charges");
    assert!(survivors.is_empty() && false_causes.is_empty(), "{survivors:#?} {false_causes:#?}");
}
