//! Right movers pass, and what the other well-known designs are charged with really happens.
//!
//! `ONEFRAME_SEEDS=100 cargo test --release --no-default-features robot::designs` tries that many
//! seeds, each with another skin and number of passes.

use super::audit::really_happens;
use super::{causes, changed, described, hunt, mover};
use crate::marking::tests::trials::number_in;
use crate::script::{Task, built_in_mover};
use crate::text::Language;

const SKINS: [&str; 7] = ["0.01", "0.1", "0.0", "0.05", "1e-6", "0.03125", "0.001"];
const PASSES: [&str; 5] = ["4", "3", "10", "5", "6"];

/// The runs in which a right design really fails. The solver stops too early in a narrow wedge, and
/// with the thickest skin the pushes off two walls creep into a third.
const RARE_FAULTS: [(&str, usize, &str); 4] = [
    ("plane-solver", 16, "sticks"),
    ("pushes-off", 36, "goes-through"),
    ("pushes-off", 71, "goes-through"),
    ("pushes-off", 85, "goes-through"),
];

/// A test for each file of `movers`, with the causes that it is always charged with, and those that
/// depend on its skin and its passes.
macro_rules! designs {
    ($($name:ident: $always:expr, $sometimes:expr;)+) => {
        $(#[test]
        fn $name() {
            try_design(&stringify!($name).replace('_', "-"), &$always, &$sometimes);
        })+
    };
}

designs! {
    stops_short: [], [];
    pushes_off: [], [];
    fat_sphere: [], [];
    three_planes: [], [];
    quake: [], [];
    source: [], [];
    plane_solver: [], [];
    kinematic: [], [];
    // It takes a gentle slope for the floor, and clips twice in a pit.
    quake_3: [], ["sticks", "jitters", "speeds-up"];
    // These know one wall at a time.
    godot: ["sticks"], [];
    fauerby: ["sticks", "jitters", "speeds-up"], [];
    // It sweeps a sphere that is smaller by the skin, so a thick skin lets it sink in.
    unity_recursive: ["sticks", "jitters", "speeds-up"], ["goes-through"];
}

fn try_design(name: &str, always: &[&str], sometimes: &[&str]) {
    let mut unexpected = Vec::new();
    for seed in 0..number_in("ONEFRAME_SEEDS", 2) {
        let (skin, passes) = (SKINS[seed % SKINS.len()], PASSES[seed % PASSES.len()]);
        let code = changed(&mover(name), "SKIN = 0.01", &format!("SKIN = {skin}"));
        let code = changed(&code, "PASSES = 4", &format!("PASSES = {passes}"));
        let report = hunt(&code, seed as u64, &[]);
        let mut found = causes(&report);
        println!("{name}, skin {skin}, {passes} passes, seed {seed}: {found:?}");
        found.retain(|cause| {
            !sometimes.contains(cause) && !RARE_FAULTS.contains(&(name, seed, cause))
        });
        let is_real = report.failures.iter().all(|failure| really_happens(&code, failure));
        if !is_real || found != always || report.error.is_some() {
            println!("real: {is_real}, {}", described(&report));
            unexpected.push(seed);
        }
    }
    assert!(unexpected.is_empty(), "{unexpected:?}");
}

#[test]
fn the_built_in_mover_passes() {
    for seed in 0..number_in("ONEFRAME_SEEDS", 1) as u64 {
        let report = hunt(&built_in_mover().text, seed, &[]);
        assert!(report.has_passed(), "seed {seed}: {}", described(&report));
        assert_eq!((report.tried, report.score()), (2_000, 1.0));
    }
}

#[test]
fn a_mover_that_may_stick_in_a_crease_needs_two_sweeps_under_any_seed() {
    let with_passes = |passes| changed(&mover("never-turns-back"), "0..4", passes);
    for seed in 0..number_in("ONEFRAME_SEEDS", 2) as u64 {
        let report = hunt(&with_passes("0..2"), seed, &["in-a-crease"]);
        assert!(report.has_passed(), "seed {seed}: {}", described(&report));
    }
    assert_eq!(causes(&hunt(&with_passes("0..1"), 0, &["in-a-crease"])), ["sticks"]);
}

#[test]
fn a_mover_can_be_mended_in_stages() {
    let stages: [(String, &[&str]); 6] = [
        ("fn walk(p, v, r) { p + v }".to_owned(), &[]),
        (Task::Walk.empty_function(Language::English), &["sticks"]),
        (mover("slides-once"), &["several-walls"]),
        (mover("slides-in-a-loop"), &["in-a-crease", "jitters", "speeds-up"]),
        (mover("never-turns-back"), &["in-a-crease"]),
        (mover("follows-the-crease"), &[]),
    ];
    for two in stages.windows(2) {
        let [(start, _), (solution, ignored)] = two else { unreachable!() };
        assert!(hunt(start, 0, ignored).is_wrong(), "{start}");
        let report = hunt(solution, 0, ignored);
        assert!(report.has_passed(), "{solution}{}", described(&report));
        let names_creases = report.pass_message().to_string().contains("creases");
        assert_eq!(names_creases, ignored.is_empty());
    }
}
