//! The code on screen is real: it compiles, and gives the product's answers.

use std::process::Command;

use fastrand::Rng;

use super::point;
use crate::collision::response::{self, Response};
use crate::explain::listing::{Dialect, Listing};
use crate::explain::probe;
use crate::geometry::{DVec3, Flat, Piece, Rod, Solid};
use crate::keyword::Keyword;
use crate::sim::Leg;

/// A call in the dialect, and the product's l for it, or −1 for a miss.
fn case(random: &mut Rng, listing: Listing, dialect: Dialect) -> (String, f64) {
    let is_c = dialect == Dialect::C;
    // Whole numbers bring the exact landings and borders, where the point methods must fail alike.
    let is_whole =
        random.bool() && matches!(listing, Listing::Axis | Listing::Parametric | Listing::PlaneSign | Listing::CTrap);
    let [p0, v, origin] = [2.0, 3.0, 1.0].map(|size| point(random, size)).map(|p| if is_whole { p.round() } else { p });
    let (u, w) = if is_whole { (DVec3::X, DVec3::Y) } else { (point(random, 2.0), point(random, 2.0)) };
    let (r, is_triangle) = (if listing == Listing::SweptPoint { 0.0 } else { 0.1 + random.f64() / 2.0 }, random.bool());
    let (low, high) = if is_triangle { (0.0, 1.0) } else { (-1.0, 2.0) };
    let flat = if is_triangle {
        Flat::triangle([origin, origin + u, origin + w])
    } else {
        Flat::quad(origin, u, w, [low, high], [low, high])
    };
    let solid = Solid::Capsule(Rod { from: origin, to: u, radius: 0.4 });
    let piece = if listing == Listing::SweptRound { Piece::Solid(&solid) } else { Piece::Flat(&flat) };
    let answer = probe::run(listing, &Leg { since: 0.0, p0, p1: p0 + v, velocity: v }, r, piece, &mut Vec::new());

    let vector = |DVec3 { x, y, z }: DVec3| {
        if is_c { format!("(Vec){{{x:?}, {y:?}, {z:?}}}") } else { format!("Vec3 {{ x: {x:?}, y: {y:?}, z: {z:?} }}") }
    };
    let [p0, v, origin, u, w] = [p0, v, origin, u, w].map(vector);
    let shape = match (listing == Listing::SweptRound, is_c) {
        (true, true) => format!("(Capsule){{{origin}, {u}, 0.4}}"),
        (true, false) => format!("Capsule {{ a: {origin}, b: {u}, radius: 0.4 }}"),
        (false, true) => format!("(Wall){{{origin}, {u}, {w}, {low:?}, {high:?}, {low:?}, {high:?}, {is_triangle}}}"),
        (false, false) => format!(
            "Wall {{ origin: {origin}, u: {u}, w: {w}, s0: {low:?}, s1: {high:?}, t0: {low:?}, t1: {high:?}, triangle: {is_triangle} }}"
        ),
    };
    let radius = if matches!(listing, Listing::Overlap | Listing::Swept | Listing::SweptRound) {
        format!("{r:?}, ")
    } else {
        String::new()
    };
    (
        format!(
            "{}({p0}, {v}, {radius}{shape}){}",
            listing.name().replace('-', "_"),
            if is_c { "" } else { ".unwrap_or(-1.0)" }
        ),
        answer.unwrap_or(-1.0),
    )
}

fn compiles_and_agrees(dialect: Dialect) {
    let (folder, random, is_c) = (tempfile::tempdir().unwrap(), &mut Rng::with_seed(17), dialect == Dialect::C);
    for &listing in Listing::ALL.iter().filter(|listing| listing.dialect(dialect) == dialect) {
        let mut cases: Vec<(String, f64)> = (0..400).map(|_| case(random, listing, dialect)).collect();
        assert!(
            (8..392).contains(&cases.iter().filter(|(_, l)| *l >= 0.0).count()),
            "{listing:?} needs both hits and misses"
        );
        let bounce = if is_c {
            "bounce((Vec){1, 2, 3}, (Vec){0, 0.6, 0.8}, 0.5).z"
        } else {
            "bounce(Vec3 { x: 1.0, y: 2.0, z: 3.0 }, Vec3 { x: 0.0, y: 0.6, z: 0.8 }, 0.5).z"
        };
        cases.push((bounce.to_owned(), response::bounce(DVec3::new(1.0, 2.0, 3.0), DVec3::new(0.0, 0.6, 0.8), 0.5).z));
        let calls = cases.iter().map(|(call, _)| call.as_str()).collect::<Vec<_>>().join(",\n");
        let main = if is_c {
            format!(
                "#include <stdio.h>\nint main(void) {{ double all[] = {{{calls}}}; for (int i = 0; i < {}; i++) printf(\"%.17g\\n\", all[i]); }}",
                cases.len()
            )
        } else {
            format!("fn main() {{ for l in [{calls}] {{ println!(\"{{l}}\"); }} }}")
        };
        let (source, program) =
            (folder.path().join(if is_c { "listing.c" } else { "listing.rs" }), folder.path().join("listing"));
        std::fs::write(&source, listing.source(dialect, Response::Bounce) + &main).unwrap();
        let (compiler, flags): (_, &[&str]) = if is_c {
            ("cc", &["-std=c99", "-ffp-contract=off", "-Wno-parentheses", "-lm"])
        } else {
            ("rustc", &["--edition=2021"])
        };
        let built = Command::new(compiler).arg(&source).arg("-o").arg(&program).args(flags).output().unwrap();
        assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
        let printed = String::from_utf8(Command::new(&program).output().unwrap().stdout).unwrap();
        assert_eq!(printed.lines().count(), cases.len());
        for ((call, expected), line) in cases.iter().zip(printed.lines()) {
            assert!((line.parse::<f64>().unwrap() - expected).abs() < 1e-9, "{call} gave {line}, not {expected}");
        }
    }
}

/// Rust links through `cc` on these systems, so it is always there.
#[test]
#[cfg(unix)]
fn the_c_listings_compile_and_agree() {
    compiles_and_agrees(Dialect::C);
}

#[test]
fn the_rust_listings_compile_and_agree() {
    compiles_and_agrees(Dialect::Rust);
}
