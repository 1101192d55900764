//! Input at and past the stated limits, and work that takes long.

use crate::{query, run};

#[test]
fn oversized_files_are_refused_from_their_length() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("big.stl"),
        [&[0; 80][..], &3_000_000_u32.to_le_bytes()].concat(),
    )
    .unwrap();
    for (name, length, limit) in [
        ("big.toml", 17 << 20, "16 MiB"),
        ("big.obj", 513 << 20, "512 MiB"),
        ("big.stl", 84 + 50 * 3_000_000, "2000000 triangles"),
    ] {
        std::fs::File::options()
            .create(true)
            .truncate(false)
            .write(true)
            .open(folder.path().join(name))
            .unwrap()
            .set_len(length)
            .unwrap();
        run(folder.path(), &["check", name]).assert_refused(&[name, limit]);
    }
}

#[test]
fn a_hull_of_too_many_points_is_refused_before_the_rest_of_the_file_is_parsed() {
    let folder = tempfile::tempdir().unwrap();
    let hull = |count: usize, rest: &str| {
        let text = format!(
            "# [[[\n[[hull]]\nname = '[['\npoints = [{}]\n{rest}",
            "[0,0,0],".repeat(count)
        );
        std::fs::write(folder.path().join("a.toml"), text).unwrap();
        run(folder.path(), &["check", "a.toml"])
    };
    assert_eq!(hull(5_000, "").status, Some(0));
    hull(5_001, "not toml").assert_refused(&["a.toml:4", "`points`", "5000"]);
}

#[test]
fn a_pile_of_spheres_or_of_boxes_is_refused_with_its_limit() {
    let folder = tempfile::tempdir().unwrap();
    let pile = format!("method = 'swept'\n{}", "[[sphere]]\nradius = 1\n".repeat(4_000));
    std::fs::write(folder.path().join("pile.toml"), pile).unwrap();
    run(folder.path(), &["run", "pile.toml"]).assert_refused(&["tick 1 is too crowded", "5000000"]);
    let boxes = format!(r#"{{"op":"pairs","boxes":[{}]}}"#, ["[[0,0,0],[1,1,1]]"; 4_000].join(","));
    query(boxes.into()).assert_refused(&["5000000 pairs"]);
    query(format!("[{}0]", "[0],".repeat(1_000_000)).into()).assert_refused(&["2000000 values"]);
}

#[test]
#[cfg(unix)]
fn a_long_run_shows_its_progress_and_ctrl_c_stops_it() {
    use std::io::BufRead;
    use std::process::{Command, Stdio};

    let folder = tempfile::tempdir().unwrap();
    let mut child = crate::oneframe(folder.path())
        .args(["run", "big-crowd", "--ticks", "1000000"])
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let line =
        std::io::BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
    assert!(!child.wait().unwrap().success());
    assert!(line.starts_with("tick ") && line.ends_with(" of 1000000"), "{line}");
}

#[test]
fn copies_of_a_mesh_count_toward_the_limit_on_triangles() {
    let folder = tempfile::tempdir().unwrap();
    let obj = format!("v 0 0 5\nv 1 0 5\nv 0 1 5\n{}", "f 1 2 3\n".repeat(20_001));
    std::fs::write(folder.path().join("a.obj"), obj).unwrap();
    std::fs::write(folder.path().join("a.toml"), "[[mesh]]\npath = 'a.obj'\n".repeat(100)).unwrap();
    crate::run(folder.path(), &["check", "a.toml"])
        .assert_refused(&["a.toml:200", "2000000 triangles"]);
}
