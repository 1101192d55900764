//! Walls that move: none passes a sphere, and a steady motion of everything changes nothing.

use fastrand::Rng;

use super::rooms::{Room, restitution, rounds};
use crate::geometry::{DVec3, rotation};
use crate::methods::Method;
use crate::scene::Form;
use crate::sim;
use crate::testing::{convex_form, fly, oracle, point, setup, with_motions};
use crate::text::keyword::Keyword;

#[test]
fn a_moving_room_loses_no_sphere() {
    let mut lost = Vec::new();
    for seed in 0..rounds() / 2 {
        let random = &mut Rng::with_seed(seed);
        let center = point(random, 20.0);
        let room = Room::new(random, center);
        let radius = room.clearance * [0.0, 0.0, 1e-10, 1e-4, 0.1, 0.9][random.usize(..6)];
        let drift = point(random, 1.0) * [1e-3, 1.0 / 3.0, 50.0, 1e5][random.usize(..4)];
        let e = restitution(random);
        let velocity = drift + room.aim(random) * [0.1, 1.0, 7.3][random.usize(..3)];
        let g = point(random, room.clearance) * [0.0, 0.0, 0.1][random.usize(..3)];
        let response = ["bounce", "bounce", "slide"][random.usize(..3)];
        let settings = format!(
            "method = 'swept'\nresponse = '{response}'\nrestitution = {e:?}\ngravity = {g}"
        );
        let ball = (Form::Sphere { position: room.middle, velocity, radius }, DVec3::ZERO, 1.0);
        // A still wall that it never meets makes two groups of them.
        let stray = (seed % 3 == 0)
            .then(|| (convex_form(random, 2, -1e3 * drift.normalize()), DVec3::ZERO, 1.0));
        let walls = room.forms(seed % 4).into_iter().map(|form| (form, drift, 1.0));
        let setup = with_motions(&settings, stray.into_iter().chain(walls).chain([ball]));
        let mut world = sim::scratch_world(&setup, Method::REFERENCE);
        let allowance = 3e-13 * (80.0 * drift.length() + 200.0);
        for tick in (1..=40).take_while(|_| room.clearance > 1e3 * allowance) {
            let log = sim::run_tick(&mut world);
            let is_capped = !log.capped.is_empty();
            let is_crushed = !log.crushed.is_empty();
            let seen = sim::spheres(&mut world)[0].position - f64::from(tick) * drift;
            let depth = oracle::outside(seen, &room.walls, room.middle) + radius;
            if depth.is_nan() || depth > allowance || is_crushed {
                lost.push(format!("seed {seed}, tick {tick}: {depth:.1e} deep, r {radius:.1e}, {response} {e}, g {:.1e}, {is_crushed}", g.length()));
            }
            if depth > allowance || is_capped || is_crushed {
                break;
            }
        }
    }
    assert!(lost.is_empty(), "{}: {:#?}", lost.len(), &lost[..lost.len().min(30)]);
}

#[test]
fn a_moving_room_gives_the_same_flight_as_a_still_one() {
    let mut compared = 0;
    for seed in 0..400 {
        let random = &mut Rng::with_seed(seed);
        let room = Room::new(random, DVec3::ZERO);
        let method = Method::BUILT_IN[(seed as usize % 8).min(4)];
        let drift = point(random, 7.0);
        let g = point(random, room.clearance) * [0.0, 0.03][random.usize(..2)];
        // A faulty test that is left exactly on a wall is at the mercy of the last bit.
        let choices = if method == Method::REFERENCE { 6 } else { 3 };
        let response =
            ["bounce", "bounce", "pass", "slide", "stop", "push-out"][random.usize(..choices)];
        let settings = format!(
            "method = '{}'\nresponse = '{response}'\nrestitution = 0.9\ngravity = {g}\nticks = 25",
            method.name()
        );
        let ways = [(); 2].map(|()| point(random, 0.3 * room.clearance));
        let [still, moving] = [DVec3::ZERO, drift].map(|drift| {
            let ball = |way: DVec3| {
                let position = room.middle + way.normalize() * 0.6 * room.clearance;
                (
                    Form::Sphere { position, velocity: drift + way, radius: 0.1 * room.clearance },
                    DVec3::ZERO,
                    1.0,
                )
            };
            let walls = room.forms(2 * (seed % 2)).into_iter().map(|form| (form, drift, 1.0));
            fly(&with_motions(&settings, walls.chain(ways.map(ball))))
        });
        for (a, b) in still.1.iter().zip(&moving.1) {
            let error = a.0.distance(b.0 - 25.0 * drift).max(a.1.distance(b.1 - drift));
            assert!(error < 1e-6, "seed {seed}: {error}\n{settings}");
        }
        compared += still.0.len();
    }
    assert!(compared > 2_000, "{compared}");
}

#[test]
fn no_wall_at_any_speed_passes_a_sphere() {
    for seed in 0..700 {
        let random = &mut Rng::with_seed(seed);
        let way = point(random, 1.0).normalize();
        let speed = [0.7, 13.0, 1e3, 1e7][random.usize(..4)];
        let form = convex_form(random, seed as usize % 6, DVec3::ZERO);
        let shape = form.shape().unwrap();
        let radius = [0.0, 0.01, 1.0 / 3.0][random.usize(..3)];
        let position = shape.convex().unwrap().middle() + (4.0 + 2.3 * speed) * way;
        let ball = (Form::Sphere { position, velocity: DVec3::ZERO, radius }, DVec3::ZERO, 1.0);
        let (hits, ends) =
            fly(&with_motions("method = 'swept'\nticks = 12", [(form, speed * way, 1.0), ball]));
        let gap = shape.nearest(position - hits[0].time() * speed * way).distance - radius;
        assert!(gap.abs() < 1e-12 * (speed + 100.0), "seed {seed}: {gap}");
        // It leaves at twice the wall's speed along the normal.
        let wanted = 2.0 * speed * way.dot(hits[0].normal) * hits[0].normal;
        assert!(hits.len() == 1 && ends[0].1.distance(wanted) < 1e-9 * speed, "seed {seed}");
    }
}

#[test]
fn a_sphere_is_crushed_when_the_gap_is_its_width_and_not_before() {
    for seed in 0..120 {
        let random = &mut Rng::with_seed(seed);
        let turn = rotation(point(random, [0.0, 180.0][seed as usize % 2]));
        let origin = point(random, 30.0);
        let radius = [0.0, 0.1, 1.0][random.usize(..3)];
        let speed = [0.31, 1.7, 1e3][random.usize(..3)];
        let wall = |z: f64, speed: f64| {
            let origin = origin + turn * z * DVec3::Z;
            let wide = [-500.0, 500.0];
            (
                Form::Quad { origin, u: turn * DVec3::X, w: turn * DVec3::Y, s: wide, t: wide },
                turn * DVec3::Z * speed,
                1.0,
            )
        };
        let ball = Form::Sphere {
            position: origin + turn * DVec3::Z * 3.0,
            velocity: point(random, 1.0),
            radius,
        };
        let response = [
            "restitution = 1",
            "restitution = 0.5",
            "restitution = 0",
            "response = 'slide'",
            "response = 'stop'",
        ];
        let settings = format!(
            "method = 'swept'\n{}\ngravity = [0, {}, 0]",
            response[random.usize(..5)],
            [0.0, -0.01][random.usize(..2)]
        );
        let setup =
            with_motions(&settings, [wall(0.0, 0.0), wall(10.1, -speed), (ball, DVec3::ZERO, 1.0)]);
        let mut world = sim::scratch_world(&setup, Method::REFERENCE);
        let crushes: Vec<u32> =
            (1..=40).filter(|_| !sim::run_tick(&mut world).crushed.is_empty()).collect();
        assert_eq!(
            crushes,
            [((10.1 - 2.0 * radius) / speed).ceil() as u32],
            "seed {seed}\n{settings}"
        );
        let sphere = sim::spheres(&mut world)[0];
        let height = (turn.transpose() * (sphere.position - origin)).z;
        assert!(
            sphere.velocity == DVec3::ZERO && (height - radius).abs() < 1e-6,
            "seed {seed}: {height}"
        );
    }
}

#[test]
fn a_lift_carries_a_ball_up_and_down_with_no_more_hits() {
    for (speed, response) in
        [(0.2, "response = 'slide'"), (1.0 / 3.0, "restitution = 0.4"), (-0.7, "restitution = 0")]
    {
        let (hits, ends) = fly(&setup(&format!(
            "method = 'swept'\n{response}\ngravity = [0, -0.1, 0]\nticks = 3000\n\
             sphere = [{{ position = [0.1, 2, 0], radius = 0.7 }}]\n\
             box = [{{ size = [5, 1, 5], position = [0, -0.5, 0], velocity = [0, {speed:?}, 0] }}]\n\
             quad = [{{ origin = [9, 0, 0], u = [0, 1, 0], w = [0, 0, 1] }}]"
        )));
        assert!(hits.last().unwrap().tick < 30);
        assert!(
            ends[0].0.distance(DVec3::new(0.1, 0.7 + 3_000.0 * speed, 0.0)) < 1e-8,
            "{}",
            ends[0].0
        );
        assert!(ends[0].1.distance(speed * DVec3::Y) < 1e-12);
    }
}

#[test]
fn a_wedge_that_closes_squeezes_the_sphere_out() {
    let (_, ends) = fly(&setup(
        "method = 'swept'\nresponse = 'slide'\nticks = 20\nsphere = [{ position = [0, 1, 0], radius = 1 }]\n\
         quad = [{ origin = [-99, 0, -9], u = [0, 0, 18], w = [198, 0, 0] },\
                 { origin = [-100, -46, -9], u = [0, 0, 18], w = [200, 100, 0], velocity = [0, -0.5, 0] }]",
    ));
    // The roof rises by 1 in 2, so it must move twice as fast as the roof comes down.
    assert!(ends[0].1.distance(DVec3::X) < 1e-12 && (ends[0].0.y - 1.0).abs() < 1e-12, "{ends:?}");
}
