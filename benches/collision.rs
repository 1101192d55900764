//! oneframe's algorithms beside Parry's and Rapier's, on the same inputs, in one run and on one
//! thread.
//!
//! `cargo bench --no-default-features --features bench --bench collision [-- NAME]`
//!
//! The two sides take turns, so that a busy machine slows both, and each figure is a median.

use std::hint::black_box;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use oneframe::internals::{
    self, Aabb, DVec3, Flat, Mesh, Method, Piece, Polytope, Record, Setup, Solid, Surface,
    Timeline, broad, distance, meshes, rotation, swept,
};
use parry3d_f64::bounding_volume::BoundingVolume;
use parry3d_f64::math::{Pose, Rotation, Vector};
use parry3d_f64::query::{self, ShapeCastOptions};
use parry3d_f64::shape::{Ball, ConvexPolyhedron, TriMesh, Triangle};
use rapier3d_f64::prelude as rapier;

fn main() {
    let wanted =
        std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let all: [(&str, fn()); 12] = [
        ("sweep", sweeps),
        ("hulls", hulls),
        ("meshes", two_meshes),
        ("fans", fans),
        ("crowd", crowd),
        ("pile", pile),
        ("depth", depth),
        ("growth", growth),
        ("inelastic", inelastic),
        ("slabs", slabs),
        ("hull-building", hull_building),
        ("timeline", timeline),
    ];
    for (name, benchmark) in all {
        if name.contains(&wanted) {
            benchmark();
        }
    }
}

/// The median seconds of each side.
fn race(rounds: usize, mut sides: [&mut dyn FnMut(); 2]) -> [f64; 2] {
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..rounds {
        for (side, times) in sides.iter_mut().zip(&mut times) {
            let started = Instant::now();
            side();
            times.push(started.elapsed().as_secs_f64());
        }
    }
    times.map(|mut times| *times.select_nth_unstable_by(rounds / 2, f64::total_cmp).1)
}

/// Does some work for each number below `count`, where the optimizer cannot drop it.
fn repeat<T>(count: usize, mut work: impl FnMut(usize) -> T) {
    for index in 0..count {
        black_box(work(black_box(index)));
    }
}

fn point(random: &mut fastrand::Rng, size: f64) -> DVec3 {
    (DVec3::new(random.f64(), random.f64(), random.f64()) * 2.0 - 1.0) * size
}

fn theirs(p: DVec3) -> Vector {
    Vector::from_array(p.to_array())
}

fn sweeps() {
    const COUNT: usize = 20_000;
    let random = &mut fastrand::Rng::with_seed(1);
    let mut case = |_| {
        (
            [(); 3].map(|()| point(random, 1.0)),
            point(random, 2.0),
            point(random, 2.0),
            0.2 + 0.45 * random.f64(),
        )
    };
    let cases: Vec<([DVec3; 3], DVec3, DVec3, f64)> = (0..COUNT).map(&mut case).collect();
    // Both sides start from three bare corners.
    let ours = |&(corners, from, to, r): &([DVec3; 3], DVec3, DVec3, f64)| {
        swept::flat::sweep(from, to - from, to, r, &Flat::triangle(corners), &mut Record::off())
    };
    let peer = |&(corners, from, to, r): &([DVec3; 3], DVec3, DVec3, f64)| {
        let [a, b, c] = corners.map(theirs);
        let options = ShapeCastOptions::with_max_time_of_impact(1.0);
        let start = Pose::from_translation(theirs(from));
        let still = Pose::IDENTITY;
        query::cast_shapes(
            &start,
            theirs(to - from),
            &Ball::new(r),
            &still,
            Vector::ZERO,
            &Triangle::new(a, b, c),
            options,
        )
        .ok()
        .flatten()
    };
    let hits = cases.iter().filter_map(ours).count();
    let disagreements =
        cases.iter().filter(|case| ours(case).is_some() != peer(case).is_some()).count();
    let [a, b] = race(
        31,
        [&mut || repeat(COUNT, |i| ours(&cases[i])), &mut || repeat(COUNT, |i| peer(&cases[i]))],
    )
    .map(|time| time * 1e9 / COUNT as f64);
    println!(
        "sweep: {a:.0} ns, Parry {b:.0} ns, {:.1} times as fast ({hits} of {COUNT} hit, {disagreements} verdicts differ)",
        b / a
    );
}

/// A ring of 100,000 triangles, with bumps.
fn bumpy_ring(bumps: f64) -> Indexed {
    let around = 400;
    let across = 125;
    let mut points = Vec::new();
    let mut faces = Vec::new();
    for i in 0..around {
        for j in 0..across {
            let [a, b] = [(i, around), (j, across)]
                .map(|(k, of)| std::f64::consts::TAU * f64::from(k) / f64::from(of));
            let tube = 1.0 + 0.1 * (bumps * a).sin() * (5.0 * b).cos();
            points.push(
                DVec3::new(a.cos(), 0.0, a.sin()) * (3.0 + tube * b.cos())
                    + tube * b.sin() * DVec3::Y,
            );
            let [p, q, r, s] = [(0, 0), (1, 0), (1, 1), (0, 1)]
                .map(|(x, y)| (i + x) % around * across + (j + y) % across);
            faces.extend([[p, q, r], [p, r, s]]);
        }
    }
    (points, faces)
}

type Indexed = (Vec<DVec3>, Vec<[u32; 3]>);

/// A disc of 1,000 triangles around its middle.
fn fan() -> Indexed {
    let rim = (0..1_000).map(|i| std::f64::consts::TAU * f64::from(i) / 1_000.0);
    let points = rim.map(|angle| DVec3::new(angle.cos(), 0.0, angle.sin())).chain([DVec3::ZERO]);
    (points.collect(), (0..1_000).map(|i| [1_000, i, (i + 1) % 1_000]).collect())
}

fn two_meshes() {
    let rings = [17.0, 23.0].map(bumpy_ring);
    intersect("meshes, crossing", &rings, [1.3, 0.2, 0.1], [70.0, 10.0, 25.0]);
    intersect("meshes, nearly on each other", &rings, [0.02, 0.03, 0.01], [1.0, 33.0, 2.0]);
}

fn fans() {
    intersect("fans, on each other", &[fan(), fan()], [0.0; 3], [0.0; 3]);
    intersect("fans, nudged", &[fan(), fan()], [0.1, 0.0, 0.03], [0.0; 3]);
}

/// All the crossing pairs of two meshes, with the second moved and turned. The trees are built
/// beforehand.
fn intersect(name: &str, meshes: &[Indexed; 2], position: [f64; 3], angles: [f64; 3]) {
    let [(a, peer_a), (b, peer_b)] = meshes.clone().map(|(points, faces)| {
        let surface =
            Surface::new(faces.iter().map(|face| face.map(|i| points[i as usize])).collect());
        (
            Arc::new(surface),
            TriMesh::new(points.into_iter().map(theirs).collect(), faces)
                .expect("it has triangles"),
        )
    });
    let position = DVec3::from_array(position);
    let turn = rotation(DVec3::from_array(angles));
    let first = Mesh::new(a, DVec3::ZERO, glam::DMat3::IDENTITY, 1.0);
    let second = Mesh::new(b, position, turn, 1.0);
    let pose = Pose::from_parts(
        theirs(position),
        Rotation::from_array(glam::DQuat::from_mat3(&turn).to_array()),
    );
    let ours = || meshes::crossings(&first, &second, u64::MAX, &mut ()).pairs.len();
    let peer = || {
        let near = peer_a
            .bvh()
            .leaf_pairs(peer_b.bvh(), |x, y| x.aabb().intersects(&y.aabb().transform_by(&pose)));
        let meets = |&(i, j): &(u32, u32)| {
            query::intersection_test(
                &Pose::IDENTITY,
                &peer_a.triangle(i),
                &pose,
                &peer_b.triangle(j),
            )
            .is_ok_and(|found| found.intersecting)
        };
        near.filter(meets).count()
    };
    let [x, y] = race(15, [&mut || _ = black_box(ours()), &mut || _ = black_box(peer())])
        .map(|time| time * 1e3);
    println!(
        "{name}: {x:.2} ms, Parry {y:.2} ms, {:.2} times as fast ({} pairs, Parry {})",
        y / x,
        ours(),
        peer()
    );
}

fn hulls() {
    const COUNT: usize = 2_000;
    let random = &mut fastrand::Rng::with_seed(2);
    let mut hull = |spread: f64| {
        let center = point(random, spread);
        let points: Vec<DVec3> = (0..32).map(|_| center + point(random, 1.0).normalize()).collect();
        let peer = ConvexPolyhedron::from_convex_hull(
            &points.iter().copied().map(theirs).collect::<Vec<_>>(),
        )
        .expect("32 points have a hull");
        (Solid::Polytope(Polytope::hull(&points)), peer)
    };
    for (name, spread) in [("mixed", 2.2), ("overlapping", 0.9)] {
        let pairs: Vec<_> = (0..COUNT).map(|_| (hull(0.0), hull(spread))).collect();
        let ours = |index: usize| {
            distance::between(
                Piece::Solid(&pairs[index].0.0),
                Piece::Solid(&pairs[index].1.0),
                &mut (),
                &mut (),
            )
            .distance
        };
        let peer = |index: usize| {
            query::contact(
                &Pose::IDENTITY,
                &pairs[index].0.1,
                &Pose::IDENTITY,
                &pairs[index].1.1,
                100.0,
            )
            .ok()
            .flatten()
            .map(|found| found.dist)
        };
        let overlaps = (0..COUNT).filter(|&index| ours(index) < 0.0).count();
        let [a, b] = race(31, [&mut || repeat(COUNT, ours), &mut || repeat(COUNT, peer)])
            .map(|time| time * 1e9 / COUNT as f64);
        println!(
            "hulls, {name}: {a:.0} ns, Parry {b:.0} ns, {:.2} times as fast ({overlaps} of {COUNT} overlap)",
            b / a
        );
    }
}

fn crowd_of(count: u32) -> Arc<Setup> {
    let text = format!(
        "method = 'swept'\nticks = 10000\ncrowd = [{{ count = {count}, radius = 0.5, spacing = 3, speed = 0.25 }}]"
    );
    setup_of(&text)
}

fn setup_of(text: &str) -> Arc<Setup> {
    Setup::new(
        internals::read::document(text, "scene", Path::new(".")).expect("the scene is sound").scene,
    )
}

/// Ticks run before timing, so that the crowd has left its lattice.
const MIXING: usize = 40;

/// The same spheres, room, gravity and restitution for Rapier, with a tick for a step, no friction
/// and no sleep.
fn rapier_world(setup: &Setup) -> rapier::PhysicsWorld {
    let mut peer = rapier::PhysicsWorld::new();
    let dt = peer.integration_parameters.dt;
    peer.gravity = theirs(setup.scene.gravity) / (dt * dt);
    let smooth = |collider: rapier::ColliderBuilder| {
        collider.restitution(setup.scene.restitution).friction(0.0)
    };
    for sphere in &setup.spheres {
        let body = rapier::RigidBodyBuilder::dynamic()
            .translation(theirs(sphere.position))
            .linvel(theirs(sphere.velocity) / dt)
            .ccd_enabled(true)
            .can_sleep(false);
        peer.insert(body, smooth(rapier::ColliderBuilder::ball(sphere.radius)));
    }
    let room = setup.wall_box;
    for (axis, side) in (0..3).flat_map(|axis| [(axis, -1.0), (axis, 1.0)]) {
        let center = room.center() + side * DVec3::AXES[axis] * room.size();
        let half = room.size() / 2.0 + (1.0 - DVec3::AXES[axis]);
        peer.insert(
            rapier::RigidBodyBuilder::fixed().translation(theirs(center)),
            smooth(rapier::ColliderBuilder::cuboid(half.x, half.y, half.z)),
        );
    }
    peer
}

/// The built-in scene `poured`, while it falls, while it settles, and after. These are means, so no
/// slow tick hides.
fn pile() {
    let setup = setup_of(include_str!("../assets/scenes/poured.toml"));
    let mut world = internals::scratch_world(&setup, Method::REFERENCE);
    let mut peer = rapier_world(&setup);
    let mut done = 0;
    for until in [100, 300, 600] {
        let ticks = until - done;
        let mut ours = || repeat(ticks, |_| _ = internals::run_tick(&mut world));
        let [a, b] = race(1, [&mut ours, &mut || repeat(ticks, |_| peer.step())])
            .map(|time| time * 1e3 / ticks as f64);
        let spheres = internals::spheres(&mut world);
        let lost =
            spheres.iter().filter(|sphere| setup.wall_box.distance(sphere.position) > 0.0).count();
        let fastest = spheres.iter().map(|sphere| sphere.velocity.length()).fold(0.0, f64::max);
        println!(
            "pile, ticks {done} to {until}: {a:.2} ms a tick, Rapier {b:.2} ms ({lost} lost, fastest {fastest:.1e})"
        );
        done = until;
    }
}

/// `poured` beside ten times as many spheres, which make a pile twice as deep.
fn depth() {
    let [mut small, mut large] = [500, 5_000].map(|count| {
        let text = include_str!("../assets/scenes/poured.toml")
            .replace("count = 500", &format!("count = {count}"));
        internals::scratch_world(&setup_of(&text), Method::REFERENCE)
    });
    for stage in ["falling", "settling", "settled"] {
        let mut few = || repeat(100, |_| _ = internals::run_tick(&mut small));
        let mut many = || repeat(100, |_| _ = internals::run_tick(&mut large));
        let [a, b] = race(1, [&mut few, &mut many]).map(|time| time * 10.0);
        println!(
            "depth, {stage}: {a:.2} ms a tick for 500 spheres, {b:.1} ms for 5,000, {:.1} times the time",
            b / a
        );
    }
}

fn crowd() {
    let setup = crowd_of(10_000);
    let mut world = internals::scratch_world(&setup, Method::REFERENCE);
    let mut peer = rapier_world(&setup);
    let room = setup.wall_box;
    let mut sides: [&mut dyn FnMut(); 2] =
        [&mut || _ = internals::run_tick(&mut world), &mut || peer.step()];
    for side in &mut sides {
        repeat(MIXING, |_| side());
    }
    let [a, b] = race(101, sides).map(|time| time * 1e3);
    let spheres = internals::spheres(&mut world);
    let escaped = spheres.iter().filter(|sphere| room.distance(sphere.position) > 0.0).count();
    let energy = spheres.iter().map(|sphere| sphere.velocity.length_squared()).sum::<f64>()
        / setup.spheres.iter().map(|sphere| sphere.velocity.length_squared()).sum::<f64>();
    println!(
        "crowd: {a:.2} ms a tick, Rapier {b:.1} ms, {:.1} times as fast ({escaped} escaped, energy off by {:.0e})",
        b / a,
        (energy - 1.0).abs()
    );
}

fn growth() {
    let [mut small, mut large] = [10_000, 100_000]
        .map(|count| internals::scratch_world(&crowd_of(count), Method::REFERENCE));
    // Ten ticks a turn, so that each side runs with the cache as it would have it alone.
    let mut sides: [&mut dyn FnMut(); 2] =
        [&mut || repeat(10, |_| _ = internals::run_tick(&mut small)), &mut || {
            repeat(10, |_| _ = internals::run_tick(&mut large))
        }];
    for side in &mut sides {
        repeat(MIXING / 10, |_| side());
    }
    let [a, b] = race(11, sides).map(|time| time * 1e2);
    println!(
        "growth: {a:.2} ms a tick for 10,000 spheres, {b:.1} ms for 100,000, {:.1} times the time",
        b / a
    );
}

fn inelastic() {
    for spacing in [3.0, 1.5, 1.1] {
        let mut capped = 0;
        let fly = |restitution: f64| {
            let text = format!(
                "method = 'swept'\nrestitution = {restitution:?}\ncrowd = [{{ count = 2000, spacing = {spacing:?} }}]"
            );
            let mut world = internals::scratch_world(&setup_of(&text), Method::REFERENCE);
            (0..200).map(|_| internals::run_tick(&mut world).capped.len()).sum::<usize>()
        };
        let [a, b] =
            race(5, [&mut || _ = fly(0.5), &mut || capped = fly(0.0)]).map(|time| time * 1e3);
        println!(
            "inelastic, {spacing} apart: {a:.0} ms at restitution 0.5, {b:.0} ms at 0, {:.1} times the time ({capped} capped)",
            b / a
        );
    }
}

fn slabs() {
    let [small, large] = [20_000, 200_000].map(|count: u32| {
        let slab = |y: f64| Aabb { min: y * DVec3::Y, max: DVec3::new(1e6, y + 0.5, 1e6) };
        (0..count).map(f64::from).map(slab).collect::<Vec<_>>()
    });
    let find = |boxes: &[Aabb]| assert!(broad::with_a_tree(boxes).pairs.is_empty());
    let [a, b] = race(11, [&mut || find(&small), &mut || find(&large)]).map(|time| time * 1e3);
    println!("slabs: {a:.1} ms for 20,000, {b:.0} ms for 200,000, {:.1} times the time", b / a);
}

fn hull_building() {
    let random = &mut fastrand::Rng::with_seed(3);
    let points: Vec<DVec3> = (0..5_000).map(|_| point(random, 1.0).normalize()).collect();
    let [small, large] = [500, 5_000].map(|count| {
        let list: Vec<[f64; 3]> = points[..count].iter().map(DVec3::to_array).collect();
        format!("hull = [{{ points = {list:?} }}]")
    });
    let [a, b] = race(21, [&mut || _ = setup_of(&small), &mut || _ = setup_of(&large)])
        .map(|time| time * 1e3);
    println!(
        "hull-building, from the file's text: {a:.2} ms for 500 points, {b:.1} ms for 5,000, {:.1} times the time",
        b / a
    );
    let bare: Vec<Vector> = points.iter().copied().map(theirs).collect();
    let [a, b] = race(
        21,
        [&mut || _ = Polytope::hull(&points), &mut || {
            _ = ConvexPolyhedron::from_convex_hull(&bare)
        }],
    );
    println!("hull-building, from 5,000 bare points: {:.1} ms, Parry {:.1} ms", a * 1e3, b * 1e3);
}

fn timeline() {
    let mut timeline = Timeline::new(crowd_of(10_000), Method::REFERENCE);
    let started = Instant::now();
    timeline.extend(u32::MAX, None);
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("unknown").trim();
    println!(
        "timeline: {} ticks and {} hits in {:.0} s, peak memory of the process {peak}",
        timeline.known(),
        timeline.total_hits(),
        started.elapsed().as_secs_f64()
    );
}
