//! Gravity and sliding, against the formulas of a physics textbook.

use std::sync::Arc;

use fastrand::Rng;

use super::rooms::{Room, restitution, rounds};
use crate::analysis::{compare, late_faults};
use crate::geometry::{DVec3, Surface, rotation};
use crate::methods::{Cause, Method};
use crate::scene::{Form, MeshFile, Pose, Setup, builtin};
use crate::sim::{self, Timeline};
use crate::testing::{fly, oracle, point, setup, with_forms};
use crate::text::keyword::Keyword;

/// A wide quad through `origin`, and its normal.
fn floor(random: &mut Rng, origin: DVec3, most_tilt: f64) -> (Form, DVec3) {
    let turn = rotation(point(random, most_tilt));
    let wide = [-1e5, 1e5];
    (
        Form::Quad { origin, u: turn * DVec3::Z, w: turn * DVec3::X, s: wide, t: wide },
        turn * DVec3::Y,
    )
}

#[test]
fn in_free_flight_every_tick_ends_on_the_parabola() {
    let random = &mut Rng::with_seed(1);
    for method in Method::BUILT_IN {
        let position = point(random, 100.0);
        let velocity = point(random, 3.0);
        let g = point(random, 1.0 / 3.0);
        let settings = format!("method = '{}'\ngravity = {g}", method.name());
        let setup = with_forms(&settings, [Form::Sphere { position, velocity, radius: 0.1 }]);
        let mut world = sim::scratch_world(&setup, *method);
        for time in (1..=300).map(f64::from) {
            sim::run_tick(&mut world);
            let sphere = sim::spheres(&mut world)[0];
            assert!(
                sphere.position.distance(position + time * velocity + time * time / 2.0 * g) < 1e-9
            );
            assert!(sphere.velocity.distance(velocity + time * g) < 1e-11);
        }
    }
}

/// The height after `time`, of a ball dropped from `height`, until its hops have become shorter
/// than a tick.
fn bouncing(height: f64, g: f64, e: f64, time: f64) -> Option<f64> {
    let mut speed = (2.0 * g * height).sqrt();
    let mut left = time - (2.0 * height / g).sqrt();
    if left < 0.0 {
        return Some(height - g * time * time / 2.0);
    }
    loop {
        speed *= e;
        if e < 1.0 && 2.0 * speed / g < 1.01 {
            return None;
        } else if left < 2.0 * speed / g {
            return Some(speed * left - g * left * left / 2.0);
        }
        left -= 2.0 * speed / g;
    }
}

#[test]
fn a_dropped_ball_bounces_as_the_formula_says_and_then_rests_in_silence() {
    for seed in 0..40 {
        let random = &mut Rng::with_seed(seed);
        let origin = point(random, 50.0);
        let (wall, up) = floor(random, origin, [0.0, 180.0][seed as usize % 2]);
        let g = [0.1, 1.0 / 3.0, 0.003][random.usize(..3)];
        let height = [0.01, 0.3, 10.0][random.usize(..3)];
        let e = [1.0, 0.0, 0.5, 0.9][seed as usize / 2 % 4];
        let radius = [0.0, 0.1, 7.0 / 3.0][random.usize(..3)];
        let ball = Form::Sphere {
            position: origin + (height + radius) * up,
            velocity: DVec3::ZERO,
            radius,
        };
        let setup = with_forms(
            &format!("method = 'swept'\nrestitution = {e:?}\ngravity = {}", -g * up),
            [ball, wall],
        );
        let mut world = sim::scratch_world(&setup, Method::REFERENCE);
        let mut rested = 0;
        for tick in 1..=if e == 1.0 { 10_000 } else { 2_000 } {
            let hits = sim::run_tick(&mut world).hits.len();
            let sphere = sim::spheres(&mut world)[0];
            let found = up.dot(sphere.position - origin) - radius;
            if let Some(wanted) = bouncing(height, g, e, tick.into()) {
                assert!(
                    (found - wanted).abs() < 1e-3 * height,
                    "seed {seed}, tick {tick}: {found}, not {wanted}"
                );
            } else {
                rested += 1;
                // A tilted floor is level only to the last bit, and nothing brakes what that
                // leaves.
                let is_still = hits == 0
                    && found.abs() < 1e-5
                    && sphere.velocity.length() <= (seed % 2) as f64 * 1e-12;
                assert!(
                    rested < 4 || is_still,
                    "seed {seed}, tick {tick}: {hits} hits, {found}, {}",
                    sphere.velocity
                );
            }
        }
        assert_eq!(rested > 100, e < 1.0, "seed {seed}");
    }
}

#[test]
fn down_a_ramp_it_gains_g_sin_theta() {
    for seed in 0..60 {
        let random = &mut Rng::with_seed(seed);
        let origin = point(random, 1e3);
        let g = DVec3::new(0.0, -0.1 - random.f64(), 0.0);
        let (ramp, n) = floor(random, origin, 50.0);
        let radius = 0.1 + random.f64();
        let position = origin + radius * n;
        let velocity = point(random, 2.0).reject_from(n);
        let response =
            ["response = 'slide'", "restitution = 0.5", "restitution = 1"][seed as usize % 3];
        let settings = format!("method = 'swept'\n{response}\ngravity = {g}\nticks = 100");
        let (hits, ends) =
            fly(&with_forms(&settings, [Form::Sphere { position, velocity, radius }, ramp]));
        let pull = g - g.dot(n) * n;
        assert!(hits.is_empty(), "seed {seed}");
        assert!(
            ends[0].0.distance(position + 100.0 * velocity + 5_000.0 * pull) < 1e-7,
            "seed {seed}"
        );
        assert!(ends[0].1.distance(velocity + 100.0 * pull) < 1e-9, "seed {seed}");
    }
}

/// With no friction, a ball that slides off a dome leaves it where it has come down by a third of
/// its height.
#[test]
fn a_curved_surface_does_not_brake_a_ball() {
    for response in ["response = 'slide'", "restitution = 0.5"] {
        let dome = "capsule = [{ from = [0, 0, -9], to = [0, 0, 9], radius = 9 }]";
        let ball = "sphere = [{ position = [0, 10, 0], velocity = [0.01, 0, 0], radius = 1 }]";
        let (hits, ends) = fly(&setup(&format!(
            "method = 'swept'\n{response}\ngravity = [0, -0.01, 0]\nticks = 220\n{dome}\n{ball}"
        )));
        let wanted = (0.01 * 10.0 * 2.0 / 3.0_f64).sqrt() * 2.0 / 3.0;
        assert!(
            hits.is_empty() && (ends[0].1.x / wanted - 1.0).abs() < 0.02,
            "{} of {wanted}",
            ends[0].1.x
        );
    }
}

#[test]
fn a_floor_of_many_pieces_has_no_bumps() {
    for seed in 0..60 {
        let random = &mut Rng::with_seed(seed);
        let angles = point(random, [0.0, 180.0][seed as usize % 2]);
        let origin = point(random, 100.0);
        let turn = rotation(angles);
        let side = [1.0, 0.7 / 3.0][random.usize(..2)];
        let at = |i: i32, j: i32, y: f64| {
            origin + turn * DVec3::new(side * f64::from(i), y, side * f64::from(j))
        };
        let cells = || (-8..8).flat_map(|i| (-8..8).map(move |j| (i, j)));
        let halves =
            |(i, j)| [[(i, j), (i, j + 1), (i + 1, j)], [(i + 1, j + 1), (i + 1, j), (i, j + 1)]];
        let triangles: Vec<[DVec3; 3]> =
            cells().flat_map(halves).map(|t| t.map(|(i, j)| at(i, j, 0.0))).collect();
        let tile = |(i, j)| Form::Box {
            size: DVec3::new(side, 1.0, side),
            pose: Pose {
                position: at(i, j, -0.5).midpoint(at(i + 1, j + 1, -0.5)),
                rotation: angles,
            },
        };
        let walls: Vec<Form> = match seed % 3 {
            0 => triangles.into_iter().map(|corners| Form::Triangle { corners }).collect(),
            1 => cells().map(tile).collect(),
            _ => {
                let file =
                    MeshFile { surface: Arc::new(Surface::new(triangles)), ..MeshFile::default() };
                vec![Form::Mesh { file, pose: Pose::default(), scale: 1.0 }]
            }
        };
        // Along the seams, through the corners, and anywhere.
        let way = [DVec3::X, DVec3::new(1.0, 0.0, -1.0), point(random, 1.0).with_y(0.0)]
            [random.usize(..3)];
        let radius = [0.05, 0.5, 3.0][random.usize(..3)];
        let velocity = turn * way * side / 8.0;
        let ball = Form::Sphere { position: at(0, 0, radius), velocity, radius };
        let response = ["slide", "bounce"][random.usize(..2)];
        let settings = format!(
            "method = 'swept'\nresponse = '{response}'\ngravity = {}\nticks = 50",
            turn * -0.1 * DVec3::Y
        );
        let (hits, ends) = fly(&with_forms(&settings, walls.into_iter().chain([ball])));
        assert!(hits.is_empty(), "seed {seed}: {:?}", hits[0]);
        assert!(ends[0].0.distance(at(0, 0, radius) + 50.0 * velocity) < 1e-8, "seed {seed}");
        assert!(ends[0].1.distance(velocity) < 1e-9, "seed {seed}");
    }
}

#[test]
fn a_slide_follows_a_crease_and_stops_in_a_corner() {
    for seed in 0..100 {
        let random = &mut Rng::with_seed(seed);
        let turn = rotation(point(random, 180.0));
        let origin = point(random, 100.0);
        let half = [1.0_f64, 10.0, 45.0][random.usize(..3)].to_radians();
        let radius = [0.0, 0.3][random.usize(..2)];
        let wall = |u: DVec3, w: DVec3, at: f64, t: [f64; 2]| Form::Quad {
            origin: origin + turn * at * DVec3::Z,
            u: turn * u,
            w: turn * w,
            s: [-200.0, 200.0],
            t,
        };
        let mut forms = Vec::from([1.0, -1.0].map(|side| {
            wall(DVec3::Z, DVec3::new(side * half.sin(), half.cos(), 0.0), 0.0, [0.0, 200.0])
        }));
        let bottom = radius / half.sin();
        let is_closed = seed % 2 == 0;
        forms.extend(is_closed.then(|| wall(DVec3::X, DVec3::Y, 20.0, [-200.0, 200.0])));
        let position = DVec3::new(0.01, bottom + 2.0, 0.0);
        let velocity = DVec3::new(0.0, -0.7, 1.0 / 3.0);
        forms.push(Form::Sphere {
            position: origin + turn * position,
            velocity: turn * velocity,
            radius,
        });
        let gravity = turn * DVec3::Y * [0.0, -0.1][random.usize(..2)];
        let (hits, ends) = fly(&with_forms(
            &format!("method = 'swept'\nresponse = 'slide'\ngravity = {gravity}"),
            forms,
        ));
        let (z, speed) = if is_closed { (20.0 - radius, 0.0) } else { (40.0, 1.0 / 3.0) };
        assert!(
            ends[0].0.distance(origin + turn * DVec3::new(0.0, bottom, z)) < 1e-6,
            "seed {seed}"
        );
        assert!(ends[0].1.distance(turn * DVec3::Z * speed) < 1e-9, "seed {seed}");
        assert!(hits.len() <= 8, "seed {seed}: {} hits", hits.len());
    }
}

#[test]
fn in_a_sealed_room_it_stays_in_and_gains_no_energy() {
    let mut faults = Vec::new();
    let mut rested = 0;
    for seed in 0..rounds() / 2 {
        let random = &mut Rng::with_seed(seed);
        let far = [0.0, 20.0, 1e3, 1e6][random.usize(..4)];
        let center = point(random, far);
        let room = Room::new(random, center);
        let radius = room.clearance * [0.0, 1e-10, 1e-4, 0.1, 0.1, 0.5, 0.9][random.usize(..7)];
        let velocity = room.aim(random) * [0.0, 0.01, 0.1, 1.0][random.usize(..4)];
        let e = restitution(random);
        let g =
            room.aim(random).normalize() * room.clearance * [0.003, 0.1, 1.0][random.usize(..3)];
        let response = ["bounce", "bounce", "slide"][random.usize(..3)];
        let settings = format!(
            "method = 'swept'\nresponse = '{response}'\nrestitution = {e:?}\ngravity = {g}"
        );
        let ball = Form::Sphere { position: room.middle, velocity, radius };
        let setup = with_forms(&settings, room.forms(seed % 4).into_iter().chain([ball]));
        let mut world = sim::scratch_world(&setup, Method::REFERENCE);
        let allowance = 3e-13 * (far + 200.0);
        let start = velocity.length_squared() / 2.0;
        let mut most = 0.0_f64;
        let mut capped = false;
        for tick in (1..=200).take_while(|_| room.clearance > 1e6 * allowance) {
            let log = sim::run_tick(&mut world);
            let is_silent = log.hits.is_empty();
            capped |= !log.capped.is_empty();
            let sphere = sim::spheres(&mut world)[0];
            let depth = oracle::outside(sphere.position, &room.walls, room.middle) + radius;
            let kinetic = sphere.velocity.length_squared() / 2.0;
            most = most.max(kinetic).max(start).max(g.length_squared());
            let gain = (kinetic - g.dot(sphere.position - room.middle) - start) / most;
            let is_elastic = e == 1.0 && response == "bounce";
            if depth.is_nan()
                || depth > allowance
                || gain > 0.01
                || (is_elastic && gain < -0.01)
                || (capped && !is_elastic)
            {
                faults.push(format!("seed {seed}, tick {tick}: {depth:.1e} deep, gain {gain:.1e}, {response} {e}, r {radius:.1e}, {capped}"));
                break;
            }
            rested += u64::from(tick == 200 && is_silent && kinetic == 0.0);
            if capped {
                break;
            }
        }
    }
    assert!(faults.is_empty(), "{}: {:#?}", faults.len(), &faults[..faults.len().min(30)]);
    assert!(rested > rounds() / 5, "{rested}");
}

fn built_in(name: &str) -> Arc<Setup> {
    Setup::new(builtin::find(name).unwrap().open().unwrap().document.scene)
}

#[test]
fn scrubbing_gives_the_same_bits_as_flying_on() {
    for name in ["dropped-ball", "lift", "ramp", "gaining-height", "poured"] {
        let setup = built_in(name);
        let method = setup.scene.method;
        let ticks = setup.scene.ticks.min(260);
        let mut world = sim::scratch_world(&setup, method);
        let frames: Vec<sim::Frame> = (0..ticks).map(|_| sim::Frame::next(&mut world)).collect();
        let mut timeline = Timeline::new(setup, method);
        timeline.extend(ticks, None);
        for tick in [ticks, 1, ticks / 2, ticks - 9, 18, 17] {
            assert!(
                timeline.seek(&mut world, tick, None).unwrap() == frames[tick as usize - 1],
                "{name}, {tick}"
            );
        }
    }
}

pub fn cause(setup: &Arc<Setup>) -> Cause {
    let [found, truth] =
        [setup.scene.method, Method::REFERENCE].map(|method| compare::first_hit(setup, method));
    let at_first = compare::cause(setup, setup.scene.method, found.as_ref(), truth.as_ref());
    late_faults::in_the_end(
        &mut sim::empty_world(),
        setup,
        setup.scene.method,
        (at_first, truth),
        &mut |_| true,
    )
}

#[test]
fn each_faulty_method_is_given_its_cause() {
    assert_eq!(cause(&built_in("corner-leak")), Cause::LeaksAtACorner);
    assert_eq!(cause(&built_in("sinking-ball")), Cause::Sinks);
    assert_eq!(cause(&built_in("gaining-height")), Cause::GainsHeight);
    assert_eq!(cause(&built_in("passed-by-a-wall")), Cause::PassedByAWall);
    let dropped = |settings: &str, radius: f64| {
        setup(&format!(
            "{settings}\nticks = 400\ngravity = [0, -0.1, 0]\nsphere = [{{ position = [0, 7.3, 0], radius = {radius:?} }}]\n\
             quad = [{{ origin = [-9, 0, -9], u = [0, 0, 18], w = [18, 0, 0] }}]"
        ))
    };
    assert_eq!(
        cause(&dropped("method = 'overlap'\nresponse = 'push-out'\nrestitution = 0.5", 1.0)),
        Cause::Jitters
    );
    assert_eq!(cause(&dropped("method = 'plane-sign'\nrestitution = 0.5", 0.0)), Cause::Jitters);
    assert_eq!(cause(&dropped("method = 'overlap'", 1.0)), Cause::EndOfTick);
    assert_eq!(cause(&dropped("method = 'overlap'", 0.01)), Cause::Tunnelled);
    assert_eq!(
        cause(&dropped("method = 'plane-sign'\nresponse = 'pass'", 0.5)),
        Cause::IgnoresTheRadius
    );
}
