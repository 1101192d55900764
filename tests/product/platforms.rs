//! Paths and files as other systems have them. `tests/wine` runs these on the Windows program too.

use std::fs::{self, File};

use crate::{oneframe, run};

const SCENE: &str = "sphere = [{ name = '球', velocity = [0, 0, 4], radius = 1 }]\nmesh = [{ name = '壁', path = '@' }]";
const MESH: &str = "v -1 -1 1\nv 1 -1 1\nv 0 1 1\nf 1 2 3";

#[test]
fn a_csv_file_opens_in_japanese_excel_and_a_pipe_gets_plain_text() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::write(path("a.obj"), MESH).unwrap();
    fs::write(path("a.toml"), SCENE.replace('@', "a.obj")).unwrap();
    let piped = run(folder.path(), &["run", "a.toml", "--csv"]).out;
    assert!(piped.starts_with("tick,") && piped.contains("1,球,壁,"), "{piped}");

    assert_eq!(run(folder.path(), &["run", "a.toml", "--csv", "-o", "named.csv"]).out, "");
    assert_eq!(fs::read_to_string(path("named.csv")).unwrap(), format!("\u{feff}{piped}"));
    let redirected = File::create(path("twice.csv")).unwrap();
    for _ in 0..2 {
        let stdout = redirected.try_clone().unwrap();
        assert!(
            oneframe(folder.path())
                .args(["run", "a.toml", "--csv"])
                .stdout(stdout)
                .status()
                .unwrap()
                .success()
        );
    }
    assert_eq!(fs::read_to_string(path("twice.csv")).unwrap(), format!("\u{feff}{piped}{piped}"));
}

#[test]
fn paths_may_have_spaces_japanese_and_quotes() {
    let folder = tempfile::tempdir().unwrap();
    let class = folder.path().join("３年 B組 (o'clock) & 表");
    fs::create_dir_all(class.join("形")).unwrap();
    fs::write(class.join("形/壁 1.obj"), MESH).unwrap();
    let whole = class.join("形/壁 1.obj").display().to_string();
    for written in [r"'形\壁 1.obj'".to_owned(), format!("'''{whole}'''")] {
        fs::write(class.join("授業.toml"), SCENE.replace("'@'", &written)).unwrap();
        let outcome =
            run(folder.path(), &["run", class.join("授業.toml").to_str().unwrap(), "--json"]);
        assert_eq!(outcome.json()["hits"][0]["l"], 0.25);
    }
    fs::write(class.join("形/壁 1.obj"), "f 1 2 3").unwrap();
    let refused = run(&class, &["check", "授業.toml"]);
    refused.assert_refused(&["壁 1.obj"]);
    assert!(!refused.err.contains(r"\\?\"), "{}", refused.err);
}

#[test]
fn a_windows_path_in_double_quotes_gets_the_hint() {
    let folder = tempfile::tempdir().unwrap();
    for path in [r"C:\Users\a.obj", r"C:\data\a.obj", r"C:\temp\new.obj"] {
        fs::write(folder.path().join("a.toml"), format!("[[mesh]]\npath = \"{path}\"")).unwrap();
        run(folder.path(), &["check", "a.toml"]).assert_refused(&["a.toml:2", "single quotes"]);
    }
}

#[test]
#[cfg(windows)]
fn a_file_that_another_program_holds_open_loses_no_work() {
    use std::os::windows::fs::OpenOptionsExt;

    const FILE_SHARE_READ: u32 = 1;
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.csv"), "old").unwrap();
    let _held = File::options()
        .read(true)
        .share_mode(FILE_SHARE_READ)
        .open(folder.path().join("a.csv"))
        .unwrap();
    run(folder.path(), &["run", "worked-example", "--csv", "-o", "a.csv"])
        .assert_refused(&["a (2).csv"]);
    assert_eq!(fs::read_to_string(folder.path().join("a.csv")).unwrap(), "old");
    assert!(fs::read_to_string(folder.path().join("a (2).csv")).unwrap().contains("34,ball,wall"));
}

/// A marked program is started, read and stopped through a job object.
#[test]
#[cfg(windows)]
fn another_program_is_marked_or_stopped() {
    let folder = tempfile::tempdir().unwrap();
    let error = |script: &str| {
        fs::write(folder.path().join("a.bat"), script).unwrap();
        let marked = run(
            folder.path(),
            &["test", "--task", "ray-box", "--json", "--", "cmd", "/c", "a.bat"],
        );
        marked.json()["error"].as_str().unwrap().to_owned()
    };
    assert!(error("@echo here\r\n").contains("It printed \"here\""));
    assert!(error("@echo off\r\n:again\r\ngoto again\r\n").contains("hangs"));
}
