//! The inputs with known answers in `tests/cases`, and the files of format 1 that every version
//! must open.
//!
//! A case has a query to `ask`, or a `scene` to `run`. Keys that `expect` leaves out are not
//! compared, and numbers agree to 1e-9 or to `within`. `refuse` lists words of the error instead.

use std::path::Path;

use serde_json::Value;

use crate::{query, run};

fn matches(want: &Value, got: &Value, within: f64) -> bool {
    match (want, got) {
        (Value::Object(want), _) => want.iter().all(|(key, want)| matches(want, &got[key], within)),
        (Value::Array(want), Value::Array(got)) => {
            want.len() == got.len() && want.iter().zip(got).all(|(a, b)| matches(a, b, within))
        }
        _ => want
            .as_f64()
            .zip(got.as_f64())
            .map_or(want == got, |(want, got)| (want - got).abs() <= within * want.abs().max(1.0)),
    }
}

fn check(text: &str) {
    let file: Value = toml::from_str(text).unwrap();
    let folder = tempfile::tempdir().unwrap();
    for case in file["case"].as_array().unwrap() {
        let outcome = match case["scene"].as_str() {
            None => query(case["ask"].to_string().into()),
            Some(scene) => {
                std::fs::write(folder.path().join("scene.toml"), scene).unwrap();
                let mut arguments = vec!["run", "scene.toml", "--json"];
                arguments.extend(case["run"].as_str().unwrap().split(' '));
                run(folder.path(), &arguments)
            }
        };
        match case["refuse"].as_array() {
            Some(words) => outcome.assert_refused(
                &words.iter().filter_map(Value::as_str).chain(["scene.toml:"]).collect::<Vec<_>>(),
            ),
            None => assert!(
                matches(&case["expect"], &outcome.json(), case["within"].as_f64().unwrap_or(1e-9)),
                "{}: {}",
                case["name"],
                outcome.out
            ),
        }
    }
}

#[test]
fn the_point_methods_give_the_known_answers() {
    check(include_str!("../cases/methods.toml"));
}

#[test]
fn bad_scenes_are_refused_with_the_known_words() {
    check(include_str!("../cases/refusals.toml"));
}

#[test]
fn the_swept_sphere_gives_the_known_answers() {
    check(include_str!("../cases/swept.toml"));
}

#[test]
fn many_bodies_and_convex_pairs_give_the_known_answers() {
    check(include_str!("../cases/many.toml"));
}

#[test]
fn degenerate_shapes_seams_and_slivers_give_the_known_answers() {
    check(include_str!("../cases/awkward.toml"));
}

#[test]
fn gravity_sliding_moving_walls_and_masses_give_the_known_answers() {
    check(include_str!("../cases/world.toml"));
}

/// These files are never edited: they stand for what people have saved.
#[test]
fn files_of_format_1_still_open_and_run_the_same() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/format-1");
    let lesson = run(&folder, &["check", "lesson.toml", "--json"]);
    assert_eq!((lesson.json()["steps"].as_u64(), lesson.err.as_str()), (Some(3), ""));
    // `world.toml` has gravity, a mass, a moving embedded mesh, and an exercise.
    let world = run(&folder, &["check", "world.toml", "--json"]);
    assert_eq!((world.json()["steps"].as_u64(), world.err.as_str()), (Some(2), ""));
    let ball = &run(&folder, &["run", "world.toml", "--json"]).json()["spheres"][0];
    assert!(
        matches(&serde_json::json!([-0.0919417, 2.5495046, 0.0]), &ball["position"], 1e-6),
        "{ball}"
    );
    let expected: Value = serde_json::from_str(include_str!("../format-1/scene.json")).unwrap();
    let flight = run(&folder, &["run", "scene.toml", "--json"]);
    assert!(matches(&expected, &flight.json(), 1e-9), "{}", flight.out);
}
