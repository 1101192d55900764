//! `handout`, and `test --lesson` on a class folder.

use std::fs;

use serde_json::{Value, json};

use super::run;

const LESSON: &str = include_str!("../hand-in-1/lesson.toml");
const HANAKO: &str = include_str!("../hand-in-1/hanako.toml");

#[test]
fn a_handout_replaces_only_an_earlier_handout() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("lesson.toml"), LESSON).unwrap();
    for _ in 0..2 {
        assert_eq!(run(folder, &["handout", "lesson.toml", "-o", "out.toml"]).status, Some(0));
    }
    assert_eq!(run(folder, &["check", "out.toml", "--json"]).json()["steps"], 4);
    run(folder, &["handout", "lesson.toml", "-o", "./lesson.toml"]).assert_refused(&["is read"]);
    run(folder, &["handout", "out.toml", "-o", "out.toml"]).assert_refused(&["is read"]);
    run(folder, &["handout", "flight", "-o", "lesson.toml"]).assert_refused(&["replaced"]);
    assert_eq!(fs::read_to_string(folder.join("lesson.toml")).unwrap(), LESSON);
}

#[test]
fn every_student_gets_a_row_and_no_claim_is_believed() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::create_dir_all(folder.join("class/a/deep")).unwrap();
    fs::create_dir_all(folder.join("class/e")).unwrap();
    let boast = "hand_in = 1\nname = '=1+1'\nlesson = 'Week 3'\nscore = 1\npassed = true\n\
        [[answer]]\nstep = 1\nquestion = 'hit'\nkind = 'prediction'\nguess = false\nsolved = true\n";
    for (name, text) in [
        ("lesson.toml", LESSON),
        ("a/deep/mine.toml", HANAKO),
        ("b.toml", boast),
        ("c.toml", "hand_in = 2\n"),
        ("d.toml", "hand_in = 1\nname = 'Dan'\nlesson = 'Week 2'\n"),
    ] {
        fs::write(folder.join("class").join(name), text).unwrap();
    }
    let test = |more: &[&str]| {
        run(folder, &[&["test", "class", "--lesson", "class/lesson.toml"][..], more].concat())
    };

    let outcome = test(&["--json"]);
    assert_eq!(outcome.status, Some(3), "{}", outcome.err);
    let rows: Vec<Value> = outcome.out.lines().map(|row| row.parse().unwrap()).collect();
    let column = |key: &str| rows.iter().map(|row| row[key].clone()).collect::<Value>();
    assert_eq!(column("student"), json!(["a", "b.toml", "c.toml", "d.toml", "e"]));
    assert_eq!(column("score"), json!([0.75, 0.0, 0.0, 0.0, 0.0]));
    for (row, words) in rows[2..].iter().zip(["newer", "another lesson", "no hand-in"]) {
        assert!(row["error"].as_str().unwrap().contains(words), "{row}");
    }

    assert!(test(&["--csv"]).out.contains("\r\nb.toml,'=1+1,0,false,0,,,,"));
    for input in ["class/b.toml", "class/lesson.toml"] {
        test(&["--csv", "-o", input]).assert_refused(&["is read"]);
    }
}
