//! Seeded inputs that aim at trouble.
//!
//! All numbers are eighths or so, times a power of two, so a `float` reads them exactly. Only a
//! tilted plane's are not.

use fastrand::Rng;

use super::case::{Case, CaseTarget};
use crate::geometry::{DVec3, Plane};
use crate::script::{Mover, TargetKind, Task};

/// Small enough that a fixed epsilon such as 1e-6 fails, and no smaller, so that a guard such as
/// 1e-12 does not.
const TINY: f64 = 1.0 / 512.0;
/// Products of eight such lengths still fit in a `float`.
const HUGE: f64 = 128.0;
const FAR: f64 = 128.0;

/// The kinds of case take turns, so even a short run has all of them. `task` must be a plain one.
pub fn generate(task: Task, seed: u64, index: usize) -> Case {
    let random = &mut Rng::with_seed(
        (seed ^ 0x5bd1_e995).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
            ^ (index as u64).wrapping_mul(0xd134_2543_de82_ef95),
    );
    loop {
        let case = match index % 16 {
            0..5 => on_the_lattice(task, random),
            5..8 => aimed(task, upright(task.target, random), 1.0, random),
            8..11 => aimed(task, tilted(task.target, random), 1.0, random),
            11..13 => aimed(task, tilted(task.target, random), 0.125, random),
            13 => aimed(task, thin(task.target, random), 1.0 / 32.0, random),
            _ => out_of_the_ordinary(task, random),
        };
        if case.is_sound() {
            return case;
        }
    }
}

fn pick<T: Copy>(random: &mut Rng, items: &[T]) -> T {
    items[random.usize(..items.len())]
}

fn whole(random: &mut Rng, most: i8) -> DVec3 {
    DVec3::from_array([(); 3].map(|()| f64::from(random.i8(-most..=most))))
}

/// Any of the 48 ways to lay the axes on the axes.
fn along_other_axes(case: Case, random: &mut Rng) -> Case {
    let mut order = [0, 1, 2];
    let signs = DVec3::from_array([(); 3].map(|()| pick(random, &[1.0, -1.0])));
    random.shuffle(&mut order);
    case.moved(|p| signs * DVec3::from_array(order.map(|axis| p[axis])), whole(random, 2))
}

/// Whole numbers and powers of two, where exact touches abound.
fn on_the_lattice(task: Task, random: &mut Rng) -> Case {
    let [a, b, c] = [(); 3].map(|()| pick(random, &[2.0, 4.0, 4.0]));
    let mut corners = [DVec3::ZERO, a * DVec3::X, a * DVec3::Y];
    random.shuffle(&mut corners);
    let target = match task.target {
        TargetKind::Plane => CaseTarget::Plane(Plane { n: DVec3::Z, d: 0.0 }),
        TargetKind::Quad => {
            CaseTarget::Quad { corner: DVec3::ZERO, u: a * DVec3::X, w: b * DVec3::Y }
        }
        TargetKind::Triangle => CaseTarget::Triangle(corners),
        TargetKind::Ball => {
            CaseTarget::Ball { center: DVec3::ZERO, radius: f64::from(random.u8(1..=4)) }
        }
        _ => CaseTarget::Box { lo: DVec3::ZERO, hi: DVec3::new(a, b, c) },
    };
    let across = |random: &mut Rng| {
        if task.target == TargetKind::Ball {
            pick(random, &[0, 0, 0, 1, 2, 3, 4])
        } else {
            random.i8(-2..=5)
        }
    };
    let p0 = DVec3::new(across(random).into(), across(random).into(), random.i8(-6..=6).into());
    let v = pick(random, &[DVec3::Z, DVec3::Z, DVec3::Z, DVec3::X])
        * pick(random, &[1.0, 2.0, 4.0, 8.0])
        * pick(random, &[1.0, -1.0]);
    let v = if random.u8(..20) == 0 { DVec3::ZERO } else { v };
    along_other_axes(fitted(task.mover, p0, v, pick(random, &[1.0, 1.0, 2.0, 4.0]), target), random)
}

fn fitted(mover: Mover, p0: DVec3, v: DVec3, r: f64, target: CaseTarget) -> Case {
    let v = if mover.stands_still() { DVec3::ZERO } else { v };
    let r = if mover.has_radius() { r } else { 0.0 };
    Case { mover, p0, v, r, target }
}

/// Facing an axis, but of any proportions.
fn upright(target: TargetKind, random: &mut Rng) -> CaseTarget {
    let size = DVec3::from_array([(); 3].map(|()| f64::from(random.u8(1..=8))));
    let lean = if random.bool() { 0.0 } else { f64::from(random.i8(-5..=5)) };
    spanned(target, DVec3::ZERO, size.x * DVec3::X, DVec3::new(lean, size.y, 0.0), size)
}

fn tilted(target: TargetKind, random: &mut Rng) -> CaseTarget {
    let [corner, u, w] = [4, 6, 6].map(|most| whole(random, most));
    // These are at right angles, and give a normal with few digits.
    let (u, w) = pick(
        random,
        &[
            (u, w),
            (u, w),
            (DVec3::new(0.0, 4.0, -3.0), 4.0 * DVec3::X),
            (DVec3::new(2.0, 4.0, 4.0), DVec3::new(2.0, 1.0, -2.0)),
        ],
    );
    spanned(target, corner, u, w, whole(random, 5).abs() + 1.0)
}

fn thin(target: TargetKind, random: &mut Rng) -> CaseTarget {
    let u = if random.bool() { 8.0 * DVec3::X } else { whole(random, 8) };
    let w = pick(random, &[0.0, 0.5, 1.0]) * u + whole(random, 2) / 4.0;
    spanned(target, whole(random, 3), u, w, DVec3::new(0.25, 8.0, pick(random, &[0.25, 8.0])))
}

fn spanned(target: TargetKind, corner: DVec3, u: DVec3, w: DVec3, size: DVec3) -> CaseTarget {
    match target {
        TargetKind::Plane => CaseTarget::Plane(Plane::through(
            corner,
            crate::geometry::unit(u.cross(w)).unwrap_or(DVec3::Z),
        )),
        TargetKind::Quad => CaseTarget::Quad { corner, u, w },
        TargetKind::Triangle => CaseTarget::Triangle([corner, corner + u, corner + w]),
        TargetKind::Ball => CaseTarget::Ball { center: corner, radius: size.x },
        _ => CaseTarget::Box { lo: corner, hi: corner + size },
    }
}

/// A path that is at or near a face, an edge or a corner at some l, with its start on a grid of
/// this step.
fn aimed(task: Task, target: CaseTarget, step: f64, random: &mut Rng) -> Case {
    let snap = |p: DVec3| (p / step).round() * step;
    let r = (f64::from(random.u8(2..=24)) / 8.0 / step).ceil() * step;
    let reach = if task.mover.has_radius() { r } else { 0.5 };
    let miss = whole(random, 8).normalize_or_zero()
        * reach
        * pick(random, &[0.0, 0.0, 0.5, 0.9, 1.0, 1.1, 1.5, 4.0]);
    let v = match (random.u8(..16), target.flat()) {
        (0, _) => DVec3::ZERO,
        (1..3, Some(flat)) => {
            pick(random, &[flat.u, flat.w, flat.u - flat.w, flat.u + flat.w])
                * pick(random, &[1.0, -1.0, 2.0])
        }
        (1..5, _) => whole(random, 6) * pick(random, &[DVec3::Z, DVec3::X, DVec3::ONE - DVec3::Y]),
        (5..8, _) => snap(whole(random, 8) / 8.0),
        _ => snap(whole(random, 64) / 8.0),
    };
    let l = pick(random, &[-2.0, -0.3, 0.0, 0.1, 0.25, 0.5, 0.5, 0.75, 0.9, 1.0, 1.2, 2.5]);
    let start =
        spot(target, random) + miss - if task.mover.stands_still() { DVec3::ZERO } else { l * v };
    along_other_axes(fitted(task.mover, snap(start), v, r, target), random)
}

fn spot(target: CaseTarget, random: &mut Rng) -> DVec3 {
    let shares = DVec3::from_array([(); 3].map(|()| {
        let between = random.f64();
        pick(random, &[0.0, 1.0, between, between, between, between])
    }));
    match target {
        CaseTarget::Plane(plane) => plane.foot(whole(random, 5)),
        CaseTarget::Quad { corner, u, w } => corner + shares.x * u + shares.y * w,
        CaseTarget::Triangle([a, b, c]) => a.lerp(b, shares.x).lerp(c, shares.y * shares.y),
        CaseTarget::Ball { center, radius } => {
            center + whole(random, 8).normalize_or_zero() * radius * shares.x.sqrt()
        }
        CaseTarget::Box { lo, hi } => lo + shares * (hi - lo),
    }
}

fn out_of_the_ordinary(task: Task, random: &mut Rng) -> Case {
    let case = match random.u8(..3) {
        0 => on_the_lattice(task, random),
        1 => aimed(task, upright(task.target, random), 1.0, random),
        _ => aimed(task, tilted(task.target, random), 1.0, random),
    };
    match random.u8(..5) {
        0 | 1 => case.scaled(TINY),
        2 => case.scaled(HUGE),
        3 => case.moved(|p| p, FAR * whole(random, 1)),
        // A long way to go, for code that takes 100 or 1,000 for infinity.
        _ if task.mover == Mover::Ray => {
            Case { p0: case.p0 - 16.0 * case.v, v: case.v / 128.0, ..case }
        }
        _ => Case { p0: case.p0 - 16.0 * case.v, v: 32.0 * case.v, ..case },
    }
}
