//! What `oneframe render` takes for a heavy scene, beside a light one.
//!
//! `cargo bench --bench film`
//!
//! The two sides take turns, and each figure is the median of the whole command's time.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

const ROUNDS: usize = 3;

fn main() {
    let scratch = tempfile::tempdir().expect("a scratch folder");
    let folder = scratch.path();
    let [light, heavy] =
        race(folder, ["worked-example", "big-crowd"], &["--seconds", "2", "-o", "film.mp4"]);
    println!(
        "film: {light:.1} s for worked-example, {heavy:.1} s for big-crowd, {:.1} times the time",
        heavy / light
    );

    for (name, ticks) in [("short.toml", 120), ("long.toml", 1_000_000)] {
        let scene =
            format!("method = 'swept'\nticks = {ticks}\ncrowd = [{{ count = 200, speed = 1 }}]");
        std::fs::write(folder.join(name), scene).expect("a scratch file");
    }
    let [short, long] =
        race(folder, ["short.toml", "long.toml"], &["--tick", "5", "-o", "still.png"]);
    println!(
        "still: {short:.2} s with 120 ticks, {long:.2} s with 1,000,000, {:.2} times the time",
        long / short
    );
}

/// Renders two scenes by turns, and returns the median seconds of each.
fn race(folder: &Path, scenes: [&str; 2], flags: &[&str]) -> [f64; 2] {
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        for (scene, times) in scenes.iter().zip(&mut times) {
            let mut command = Command::new(env!("CARGO_BIN_EXE_oneframe"));
            let started = Instant::now();
            let done = command
                .current_dir(folder)
                .args(["render", scene])
                .args(flags)
                .output()
                .expect("it starts");
            assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
            times.push(started.elapsed().as_secs_f64());
        }
    }
    times.map(|mut times| *times.select_nth_unstable_by(ROUNDS / 2, f64::total_cmp).1)
}
