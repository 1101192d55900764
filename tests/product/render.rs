//! `render`, with its output decoded by ffmpeg.

use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::desktop::wait_for;
use crate::{Outcome, oneframe, run};

const SIZE: &str = "320x180";
const FRAME_BYTES: usize = 320 * 180 * 3;

/// Every frame, as RGB.
pub fn frames(path: &Path, bytes: usize) -> Vec<Vec<u8>> {
    let arguments = ["-fps_mode", "passthrough", "-f", "rawvideo", "-pix_fmt", "rgb24", "-"];
    let decoded = Command::new("ffmpeg").args(["-v", "error", "-i"]).arg(path).args(arguments).output().unwrap();
    assert!(
        decoded.status.success() && decoded.stdout.len().is_multiple_of(bytes),
        "{}",
        String::from_utf8_lossy(&decoded.stderr)
    );
    decoded.stdout.chunks(bytes).map(<[u8]>::to_vec).collect()
}

fn difference(a: &[u8], b: &[u8]) -> f64 {
    a.iter().zip(b).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / a.len() as f64
}

fn film(folder: &Path, scene: &str, name: &str, more: &[&str]) -> Outcome {
    let outcome = run(folder, &[&["render", scene, "-o", name, "--size", SIZE], more].concat());
    assert_eq!(outcome.status, Some(0), "{}", outcome.err);
    outcome
}

fn names(folder: &Path) -> Vec<String> {
    let mut names: Vec<String> =
        std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
#[ignore = "needs a graphics driver and ffmpeg: run tests/run"]
fn every_format_has_the_frames_asked_for_moving_from_a_complete_first_one() {
    let folder = tempfile::tempdir().unwrap();
    film(folder.path(), "worked-example", "start.png", &["--tick", "0"]);
    let still = frames(&folder.path().join("start.png"), FRAME_BYTES).remove(0);
    for name in ["-a b.mp4", "動画.webm", "c:d.GIF"] {
        film(folder.path(), "worked-example", name, &["--fps", "8", "--seconds", "1.5"]);
        let frames = frames(&folder.path().join(name), FRAME_BYTES);
        assert_eq!(frames.len(), 12, "{name}");
        assert!(
            difference(&frames[0], &still) < 3.0,
            "{name} starts {} from the still",
            difference(&frames[0], &still)
        );
        assert!(
            frames.windows(2).all(|pair| pair[0] != pair[1]) && difference(&frames[0], &frames[11]) > 1.0,
            "{name}"
        );
    }
    let probe = Command::new("ffprobe")
        .args(["-v", "error", "-show_streams"])
        .arg(folder.path().join("-a b.mp4"))
        .output()
        .unwrap();
    let facts = String::from_utf8(probe.stdout).unwrap();
    assert!(
        ["codec_name=h264", "pix_fmt=yuv420p", "color_space=bt709", "width=320"]
            .iter()
            .all(|fact| facts.contains(fact)),
        "{facts}"
    );
}

#[test]
#[ignore = "needs a graphics driver and ffmpeg: run tests/run"]
fn a_film_is_the_same_every_time_and_draws_a_pause_once() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = ["1.mp4", "2.mp4"].map(|name| {
        (
            film(folder.path(), "worked-example", name, &["--fps", "5", "--stats"]).json(),
            std::fs::read(folder.path().join(name)).unwrap(),
        )
    });
    assert!(first.1 == second.1);
    // 3.1 s of flight, 0.8 s moving in, 2 s of slow motion, a 2 s hold, 0.8 s pulling back and 1.5 s of flight.
    assert_eq!((first.0["frames"].as_u64(), frames(&folder.path().join("1.mp4"), FRAME_BYTES).len()), (Some(51), 51));
    assert!(first.0["drawn"].as_u64().unwrap() <= 43, "{}", first.0);
}

#[test]
#[ignore = "needs a graphics driver and ffmpeg: run tests/run"]
fn a_lesson_gives_slides_and_subtitles() {
    let (folder, lesson) =
        (tempfile::tempdir().unwrap(), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/format-1/lesson.toml"));
    film(folder.path(), lesson, "slide.png", &["--lang", "ja", "--theme", "light"]);
    assert_eq!(names(folder.path()), ["slide-01.png", "slide-02.png", "slide-03.png"]);
    film(folder.path(), lesson, "class.webm", &["--fps", "2", "--subtitles", "class.srt"]);
    let subtitles = std::fs::read_to_string(folder.path().join("class.srt")).unwrap();
    assert!(
        subtitles.starts_with("1\n00:00:00,000 --> 00:00:01,000\nThe hit comes in tick 34, at l = 1/3."),
        "{subtitles}"
    );
    assert_eq!(subtitles.matches("-->").count(), 5);
}

#[test]
#[ignore = "needs a graphics driver and ffmpeg: run tests/run"]
fn a_still_of_a_crowd_shows_its_spheres_however_long_the_flight() {
    let folder = tempfile::tempdir().unwrap();
    let scene =
        "method = 'swept'\nticks = 1000000\ncrowd = [{ count = 200, radius = 1 }]\nview = { show = [], panels = [] }";
    std::fs::write(folder.path().join("long.toml"), scene).unwrap();
    film(folder.path(), "long.toml", "a.png", &["--tick", "5"]);
    let still = frames(&folder.path().join("a.png"), FRAME_BYTES).remove(0);
    let orange = still.chunks(3).filter(|pixel| pixel[0] > 130 && pixel[2] < 70).count();
    assert!(orange > 2_000, "{orange} pixels");
}

#[test]
fn what_cannot_work_is_refused_before_drawing() {
    let folder = tempfile::tempdir().unwrap();
    let refused = |more: &[&str], words: &[&str]| {
        run(folder.path(), &[&["render", "worked-example", "-o"], more].concat()).assert_refused(words)
    };
    refused(&["a.mp4", "--size", "641x360"], &["even", "642x360"]);
    refused(&["a.png", "--size", "99999x99999"], &["4096"]);
    refused(&["a.avi"], &[".mp4"]);
    refused(&["a.gif", "--seconds", "-1"], &["more than 0"]);
    refused(&["missing/a.png"], &["does not exist"]);
    let without_ffmpeg =
        oneframe(folder.path()).args(["render", "worked-example", "-o", "a.mp4"]).env("PATH", "").output().unwrap();
    Outcome::of(without_ffmpeg).assert_refused(&["apt install ffmpeg"]);
    let without_driver = oneframe(folder.path())
        .args(["render", "worked-example", "-o", "a.png"])
        .env("WGPU_BACKEND", "dx12")
        .output()
        .unwrap();
    Outcome::of(without_driver).assert_refused(&["no graphics driver", "mesa-vulkan-drivers"]);
    assert_eq!(names(folder.path()), [""; 0]);
}

#[test]
#[ignore = "needs a graphics driver and ffmpeg: run tests/run"]
fn a_failed_export_leaves_the_good_file_and_nothing_else() {
    let (folder, tools) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let olds = ["old.gif", "old.mp4"];
    for name in olds {
        std::fs::write(folder.path().join(name), "good").unwrap();
    }
    let arguments = |name: &'static str| ["render", "worked-example", "-o", name, "--size", SIZE, "--seconds", "600"];

    let dying = tools.path().join("ffmpeg");
    std::fs::write(&dying, "#!/bin/sh\necho 'No space left on device' >&2\nexit 1\n").unwrap();
    std::fs::set_permissions(&dying, PermissionsExt::from_mode(0o755)).unwrap();
    Outcome::of(oneframe(folder.path()).args(arguments("old.mp4")).env("PATH", tools.path()).output().unwrap())
        .assert_refused(&["ffmpeg stopped", "No space left"]);

    // A limit on file size stands in for a full disk.
    let mut limited = Command::new("sh");
    limited
        .args(["-c", "trap '' XFSZ; ulimit -f 40; exec \"$@\"", "sh", env!("CARGO_BIN_EXE_oneframe")])
        .args(arguments("old.gif"));
    Outcome::of(limited.current_dir(folder.path()).env_remove("DISPLAY").output().unwrap())
        .assert_refused(&["cannot write", "old.gif"]);

    let child = oneframe(folder.path()).args(arguments("old.mp4")).stderr(Stdio::piped()).spawn().unwrap();
    wait_for("the export to start", || (names(folder.path()).len() > 2).then_some(()));
    Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
    Outcome::of(child.wait_with_output().unwrap()).assert_refused(&["interrupted"]);

    assert_eq!(names(folder.path()), olds);
    assert!(olds.iter().all(|name| std::fs::read(folder.path().join(name)).unwrap() == b"good"));
}
