//! `render`, with its output decoded by ffmpeg.

use std::io::Read;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::{Outcome, oneframe, run};

const SIZE: &str = "320x180";
const FRAME_BYTES: usize = 320 * 180 * 3;

/// Every frame, as RGB.
pub fn frames(path: &Path, bytes: usize) -> Vec<Vec<u8>> {
    let arguments = ["-fps_mode", "passthrough", "-f", "rawvideo", "-pix_fmt", "rgb24", "-"];
    let decoded = Command::new("ffmpeg")
        .args(["-v", "error", "-i"])
        .arg(path)
        .args(arguments)
        .output()
        .unwrap();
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
    let mut names: Vec<String> = std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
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
            frames.windows(2).all(|pair| pair[0] != pair[1])
                && difference(&frames[0], &frames[11]) > 1.0,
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
        [
            "codec_name=h264",
            "pix_fmt=yuv420p",
            "color_space=bt709",
            "color_primaries=bt709",
            "color_transfer=iec61966-2-1",
            "width=320"
        ]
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
    // 3.1 s of flight, 0.8 s moving in, 2 s of slow motion, a 2 s hold, 0.8 s pulling back and 1.5
    // s of flight.
    assert_eq!(
        (first.0["frames"].as_u64(), frames(&folder.path().join("1.mp4"), FRAME_BYTES).len()),
        (Some(51), 51)
    );
    assert!(first.0["drawn"].as_u64().unwrap() <= 43, "{}", first.0);
}

#[test]
#[ignore = "needs a graphics driver and ffmpeg: run tests/run"]
fn a_lesson_gives_slides_and_subtitles() {
    let folder = tempfile::tempdir().unwrap();
    let lesson = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/format-1/lesson.toml");
    film(folder.path(), lesson, "slide.png", &["--lang", "ja", "--theme", "light"]);
    assert_eq!(names(folder.path()), ["slide-01.png", "slide-02.png", "slide-03.png"]);
    film(folder.path(), lesson, "class.webm", &["--fps", "2", "--subtitles", "class.srt"]);
    let subtitles = std::fs::read_to_string(folder.path().join("class.srt")).unwrap();
    assert!(
        subtitles
            .starts_with("1\n00:00:03,000 --> 00:00:04,000\nThe hit comes in tick 34, at l = 1/3."),
        "{subtitles}"
    );
    assert_eq!(subtitles.matches("-->").count(), 5);

    std::fs::write(
        folder.path().join("tags.toml"),
        r"step = [{ caption = '$x^2$ {\an8}<b>', hold = 0.5 }]",
    )
    .unwrap();
    film(folder.path(), "tags.toml", "tags.gif", &["--fps", "2", "--subtitles", "tags.srt"]);
    assert!(
        std::fs::read_to_string(folder.path().join("tags.srt"))
            .unwrap()
            .contains("x² ｛＼an8｝＜b＞")
    );
}

#[test]
#[ignore = "needs a graphics driver and ffmpeg: run tests/run"]
fn a_still_of_a_crowd_shows_its_spheres_however_long_the_flight() {
    let folder = tempfile::tempdir().unwrap();
    let scene = "method = 'swept'\nticks = 1000000\ncrowd = [{ count = 200, radius = 1 }]\nview = { show = [], panels = [] }";
    std::fs::write(folder.path().join("long.toml"), scene).unwrap();
    film(folder.path(), "long.toml", "a.png", &["--tick", "5"]);
    let still = frames(&folder.path().join("a.png"), FRAME_BYTES).remove(0);
    let orange = still.chunks(3).filter(|pixel| pixel[0] > 130 && pixel[2] < 70).count();
    assert!(orange > 2_000, "{orange} pixels");
}

#[test]
#[ignore = "needs a graphics driver and ffmpeg: run tests/run"]
fn a_film_of_a_recording_draws_a_new_line_and_the_pointer_at_once_and_can_be_trimmed() {
    let folder = tempfile::tempdir().unwrap();
    let scene = "[[step]]\ntick = 1\ncamera = 'close-up'\nsphere = [{ velocity = [0, 1, 3], radius = 1 }]\n\
                 quad = [{ origin = [-9, -9, 2], u = [20, 0, 0], w = [0, 20, 0] }]";
    let note = |seconds: f64, lit: Option<&str>, is_haloed: bool| {
        let eye = serde_json::json!({ "target": [0, 0, 1], "radius": 3, "yaw": -110, "pitch": 10, "standoff": 4.5 });
        let halo = is_haloed
            .then(|| serde_json::json!({ "at": { "Scene": [0, 2, 0] }, "is_pressed": false }));
        let aids = serde_json::json!({ "halo": halo });
        let note = serde_json::json!({ "seconds": seconds, "text": scene, "tick": 1, "l": 1, "eye": eye, "lit": lit, "aids": aids,
            "veiled": false, "is_playing": false, "is_smooth": false });
        note.to_string() + "\n"
    };
    let take = [
        note(0.0, None, false),
        note(1.0, Some("before"), false),
        note(2.0, Some("before"), true),
        note(3.0, None, true),
    ];
    std::fs::write(folder.path().join("take"), take.concat()).unwrap();
    let decoded = |name: &str, more: &[&str]| {
        film(folder.path(), "room", name, &[&["--recording", "take", "--fps", "1"], more].concat());
        frames(&folder.path().join(name), FRAME_BYTES)
    };
    let whole = decoded("whole.gif", &[]);
    let trimmed = decoded("trimmed.gif", &["--from", "1", "--seconds", "1"]);
    assert_eq!((whole.len(), trimmed.len()), (3, 1));
    let changed =
        |a: &[u8], b: &[u8]| a.iter().zip(b).filter(|(a, b)| a.abs_diff(**b) > 40).count();
    assert!(
        changed(&whole[1], &trimmed[0]) < 10
            && changed(&whole[0], &whole[1]) > 50
            && changed(&whole[1], &whole[2]) > 50
    );
}

/// A second of a tone, in the format that the name's extension says.
fn write_tone(path: &Path) {
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.args(["-v", "error", "-f", "lavfi", "-i", "sine=440:d=1"]).arg(path);
    assert!(ffmpeg.status().unwrap().success());
}

#[test]
#[ignore = "needs a graphics driver and ffmpeg: run tests/run"]
fn a_film_carries_each_narration_from_its_steps_start_and_waits_for_it() {
    let folder = tempfile::tempdir().unwrap();
    write_tone(&folder.path().join("-i pipe:0.wav"));
    write_tone(&folder.path().join("声.m4a"));
    let lesson = "title = 'A'\nfilm.opening = 1\nstep = [{ hold = 0, narration = '-i pipe:0.wav' },\n\
                  { hold = 0.4 }, { hold = 2, narration = '声.m4a' }]";
    std::fs::write(folder.path().join("a.toml"), lesson).unwrap();
    for name in ["a.mp4", "a.webm"] {
        film(folder.path(), "a.toml", name, &["--fps", "2"]);
        let path = folder.path().join(name);
        assert_eq!(frames(&path, FRAME_BYTES).len(), 10);
        let mut decode = Command::new("ffmpeg");
        decode.args(["-v", "error", "-i"]).arg(path).args("-f u8 -ac 1 -ar 8000 -".split(' '));
        let mut heard = String::new();
        for half_second in decode.output().unwrap().stdout.chunks_exact(4_000) {
            let is_loud = half_second[1_000..3_000].iter().any(|sample| sample.abs_diff(128) > 4);
            heard.push(if is_loud { '#' } else { '.' });
        }
        assert!(heard.starts_with("..##..##."), "{name}: {heard}");
    }
}

#[test]
#[ignore = "needs ffmpeg: run tests/run"]
fn a_narration_that_is_no_sound_file_is_refused_before_drawing() {
    let folder = tempfile::tempdir().unwrap();
    write_tone(&folder.path().join("tone.wav"));
    let tone = std::fs::read(folder.path().join("tone.wav")).unwrap();
    std::fs::write(folder.path().join("cut.wav"), &tone[..30_001]).unwrap();
    std::fs::write(folder.path().join("list.wav"), "ffconcat version 1.0\nfile tone.wav").unwrap();
    for (narration, cause) in [
        ("none.wav", "is missing"),
        ("concat:tone.wav|tone.wav", "is missing"),
        ("file:tone.wav", "is missing"),
        (".", "not a file"),
        ("cut.wav", "is damaged"),
        ("list.wav", "is damaged"),
    ] {
        let lesson = format!("step = [{{}}, {{ narration = '{narration}' }}]");
        std::fs::write(folder.path().join("a.toml"), lesson).unwrap();
        // With this driver, drawing would fail with another error.
        let mut command = oneframe(folder.path());
        command.args(["render", "a.toml", "-o", "a.mp4"]).env("WGPU_BACKEND", "dx12");
        Outcome::of(command.output().unwrap()).assert_refused(&["step 2", cause]);
    }
    assert!(!folder.path().join("a.mp4").exists());
}

#[test]
fn what_cannot_work_is_refused_before_drawing() {
    let folder = tempfile::tempdir().unwrap();
    let refused = |more: &[&str], words: &[&str]| {
        run(folder.path(), &[&["render", "worked-example", "-o"], more].concat())
            .assert_refused(words)
    };
    refused(&["a.mp4", "--size", "641x360"], &["even", "642x360"]);
    refused(&["a.png", "--size", "99999x99999"], &["4096"]);
    refused(&["a.avi"], &[".mp4"]);
    refused(&["a.gif", "--seconds", "-1"], &["more than 0"]);
    refused(&["missing/a.png"], &["does not exist"]);
    let without_ffmpeg = oneframe(folder.path())
        .args(["render", "worked-example", "-o", "a.mp4"])
        .env("PATH", "")
        .output()
        .unwrap();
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
    let folder = tempfile::tempdir().unwrap();
    let tools = tempfile::tempdir().unwrap();
    let olds = ["old.gif", "old.mp4"];
    for name in olds {
        std::fs::write(folder.path().join(name), "good").unwrap();
    }
    let arguments = |name: &'static str| {
        ["render", "worked-example", "-o", name, "--size", SIZE, "--seconds", "600"]
    };

    let dying = tools.path().join("ffmpeg");
    std::fs::write(&dying, "#!/bin/sh\necho 'No space left on device' >&2\nexit 1\n").unwrap();
    std::fs::set_permissions(&dying, PermissionsExt::from_mode(0o755)).unwrap();
    Outcome::of(
        oneframe(folder.path())
            .args(arguments("old.mp4"))
            .env("PATH", tools.path())
            .output()
            .unwrap(),
    )
    .assert_refused(&["ffmpeg stopped", "No space left"]);

    // A limit on file size stands in for a full disk.
    let mut limited = Command::new("sh");
    limited
        .args([
            "-c",
            "trap '' XFSZ; ulimit -f 40; exec \"$@\"",
            "sh",
            env!("CARGO_BIN_EXE_oneframe"),
        ])
        .args(arguments("old.gif"));
    Outcome::of(limited.current_dir(folder.path()).env_remove("DISPLAY").output().unwrap())
        .assert_refused(&["cannot write", "old.gif"]);

    for (name, signal) in [("old.mp4", "-INT"), ("old.mp4", "-KILL"), ("old.gif", "-KILL")] {
        let mut command = oneframe(folder.path());
        let mut child = command
            .args(arguments(name))
            .env("TMPDIR", tools.path())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        // The first frame is reported.
        child.stderr.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        Command::new("kill").args([signal, &child.id().to_string()]).status().unwrap();
        let outcome = Outcome::of(child.wait_with_output().unwrap());
        if signal == "-INT" {
            outcome.assert_refused(&["interrupted"]);
        }
    }

    assert!(names(tools.path()).iter().all(|name| !name.contains("oneframe")));
    assert_eq!(names(folder.path()), olds);
    assert!(olds.iter().all(|name| std::fs::read(folder.path().join(name)).unwrap() == b"good"));
}
