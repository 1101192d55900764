//! The response to a hit, under the reference and under the faulty methods.

use std::sync::Arc;

use fastrand::Rng;
use glam::DMat3;

use crate::geometry::{DVec3, Polytope, Surface, rotation};
use crate::scene::{Form, MeshFile, Pose};
use crate::sim::{self, MAX_CONTACTS, Timeline};
use crate::testing::{fly, point, setup, with_forms};

const HALF: f64 = 5.0;

/// A closed room around `center`, of one of four makes, and the convex space inside it.
fn room(make: usize, center: DVec3, degrees: DVec3) -> (Vec<Form>, Polytope) {
    let (turn, pose): (DMat3, _) =
        (rotation(degrees), Pose { position: center, rotation: degrees });
    let cube = Polytope::cuboid(center, DVec3::splat(2.0 * HALF), turn);
    let sharp = Polytope::hull(
        &[[9.0, -3.0, -4.0], [-9.0, -3.0, -4.0], [0.0, -3.0, 12.0], [0.0, 25.0, 0.0]]
            .map(|p| center + turn * DVec3::from(p)),
    );
    let forms = match make % 4 {
        0 => cube
            .faces
            .iter()
            .map(|face| Form::Quad {
                origin: face.origin,
                u: face.u / 10.0,
                w: face.w / 10.0,
                s: [0.0, 10.0],
                t: [0.0, 10.0],
            })
            .collect(),
        1 => {
            let local = Polytope::cuboid(DVec3::ZERO, DVec3::splat(2.0 * HALF), DMat3::IDENTITY);
            let surface = Arc::new(Surface::new(
                local.faces.iter().flat_map(|face| face.triangles()).collect(),
            ));
            vec![Form::Mesh { file: MeshFile { surface, ..MeshFile::default() }, pose, scale: 1.0 }]
        }
        2 => cube
            .faces
            .iter()
            .map(|face| Form::Box {
                size: DVec3::splat(2.0 * HALF),
                pose: Pose { position: center + 2.0 * HALF * face.plane.n, ..pose },
            })
            .collect(),
        _ => {
            return (
                sharp
                    .faces
                    .iter()
                    .flat_map(|face| face.triangles())
                    .map(|corners| Form::Triangle { corners })
                    .collect(),
                sharp,
            );
        }
    };
    (forms, cube)
}

/// Half of the throws are aimed exactly at a corner or an edge.
fn throw(random: &mut Rng, space: &Polytope, center: DVec3, radius: f64, speed: f64) -> Form {
    let position = center + if random.bool() { DVec3::ZERO } else { point(random, 0.5) };
    let [a, mut b] = [(); 2].map(|()| space.vertices[random.usize(..space.vertices.len())]);
    // Halfway between opposite corners is where the sphere already is.
    if a.midpoint(b).distance(center) < 1.0 {
        b = a;
    }
    let aim = [a, a.midpoint(b), center + point(random, 9.0), center + point(random, 9.0)]
        [random.usize(..4)]
        - position;
    Form::Sphere { position, velocity: aim * speed, radius }
}

#[test]
fn nothing_leaves_a_sealed_room_and_speed_is_kept() {
    let random = &mut Rng::with_seed(7);
    for round in 0..1_600 {
        let (center, degrees) = if round % 8 < 4 {
            (DVec3::ZERO, DVec3::ZERO)
        } else {
            (point(random, 300.0), point(random, 180.0))
        };
        let (walls, space) = room(round, center, degrees);
        let radius = [0.0, 0.0, 1e-15, 1e-11, 1e-8, 1e-4, 0.3, 1.0][random.usize(..8)];
        let restitution = [1.0, 1.0, 0.5, 0.0][random.usize(..4)];
        let speed = if round % 50 == 0 { 1e9 } else { [0.25, 1.0, 0.37, 8.0][random.usize(..4)] };
        let ball = throw(random, &space, center, radius, speed);
        let setup = with_forms(
            &format!("method = 'swept'\nrestitution = {restitution:?}"),
            walls.into_iter().chain([ball.clone()]),
        );
        let mut world = sim::scratch_world(&setup, setup.scene.method);
        for tick in 1..=if speed > 100.0 { 2 } else { 25 } {
            sim::run_tick(&mut world);
            let sphere = sim::spheres(&mut world)[0];
            let depth = space
                .faces
                .iter()
                .map(|face| face.height(sphere.position) + radius)
                .fold(f64::MIN, f64::max);
            assert!(
                depth < 1e-8,
                "round {round}, tick {tick}: {depth} out, with restitution {restitution} and {ball:?}"
            );
            let before = setup.spheres[0].velocity.length();
            let after = sphere.velocity.length();
            assert!(
                before > 0.0 && after <= before * (1.0 + 1e-9),
                "round {round}: speed {before} became {after}"
            );
            assert!(
                restitution < 1.0 || after >= before * (1.0 - 1e-9),
                "round {round}: speed {before} became {after}"
            );
        }
    }
}

#[test]
fn away_from_corners_the_point_methods_keep_a_point_in_a_room() {
    let random = &mut Rng::with_seed(8);
    for round in 0..1_000 {
        let center = point(random, 300.0);
        let (walls, space) = room([0, 1, 3][round % 3], center, point(random, 180.0));
        let ball = Form::Sphere { position: center, velocity: point(random, 9.0), radius: 1.0 };
        let method = ["plane-sign", "parametric"][round % 2];
        let (hits, ends) = fly(&with_forms(
            &format!("method = '{method}'\nticks = 30"),
            walls.into_iter().chain([ball]),
        ));
        assert!(
            !hits.is_empty() && space.faces.iter().all(|face| face.height(ends[0].0) < 1e-8),
            "round {round}"
        );
    }
}

#[test]
fn exactly_in_a_corner_the_sign_test_misses_the_second_wall_as_its_listing_does() {
    let side = Form::Quad {
        origin: DVec3::ZERO,
        u: DVec3::Y,
        w: DVec3::Z,
        s: [-10.0, 10.0],
        t: [-10.0, 0.0],
    };
    let forms = [ball([-1.0, 0.0, -1.0], [2.0, 0.0, 2.0], 0.0), facing_z(0.0, -10.0, 0.0), side];
    let setup = with_forms("method = 'plane-sign'\nticks = 2", forms);
    let (hits, ends) = fly(&setup);
    assert_eq!((hits.len(), ends[0].0), (1, DVec3::new(3.0, 0.0, -3.0)));
    assert_eq!(super::gravity::cause(&setup), crate::methods::Cause::LeaksAtACorner);
}

#[test]
fn a_sphere_that_ends_deep_behind_the_wall_is_turned_once() {
    for method in ["axis", "overlap"] {
        let wall = "quad = [{ origin = [-50, -50, 10], u = [100, 0, 0], w = [0, 100, 0] }]";
        let (hits, ends) = fly(&setup(&format!(
            "method = '{method}'\nrestitution = 0.1\nticks = 20\nsphere = [{{ velocity = [0, 0, 11.5], radius = 2 }}]\n{wall}"
        )));
        assert_eq!((hits.len(), hits[0].normal), (1, DVec3::NEG_Z), "{method}");
        assert!(ends[0].0.z < 0.0, "{method}");
    }
}

#[test]
fn without_the_check_a_slow_bounce_sticks_in_the_wall() {
    let flight = |check: bool, target: &str| {
        let ball = "{ position = [0, 0, 2.5], velocity = [0, 0, 3], radius = 2 }";
        let settings =
            format!("method = 'overlap'\nrestitution = 0.2\nticks = 14\ncheck_approach = {check}");
        fly(&setup(&format!("{settings}\nsphere = [{ball}{target}")))
    };
    let wall = "]\nquad = [{ origin = [-9, -9, 12], u = [30, 0, 0], w = [0, 30, 0] }]";
    // What a learner writes.
    let mut z = 2.5_f64;
    let mut v = 3.0;
    let mut turns = 0;
    for _ in 0..14 {
        z += v;
        if (z - 12.0).abs() <= 2.0 {
            v *= -0.2;
            turns += 1;
        }
    }
    let (hits, ends) = flight(false, wall);
    assert!(
        hits.len() == turns
            && turns == 12
            && (ends[0].0.z - z).abs() < 1e-12
            && (ends[0].1.z - v).abs() < 1e-15
    );
    let (hits, ends) = flight(true, wall);
    assert!(hits.len() == 1 && ends[0].0.z < 5.0);

    let other = ", { position = [0, 0, 13], radius = 1 }]";
    assert_eq!([false, true].map(|check| flight(check, other).0.len()), [12, 1]);
}

fn facing_z(z: f64, from_x: f64, to_x: f64) -> Form {
    Form::Quad {
        origin: z * DVec3::Z,
        u: DVec3::X,
        w: DVec3::Y,
        s: [from_x, to_x],
        t: [-10.0, 10.0],
    }
}

fn ball(position: [f64; 3], velocity: [f64; 3], radius: f64) -> Form {
    Form::Sphere { position: position.into(), velocity: velocity.into(), radius }
}

#[test]
fn overlap_turns_a_sphere_back_from_a_corner_and_the_inside_of_a_box() {
    let side = Form::Quad {
        origin: DVec3::ZERO,
        u: DVec3::Y,
        w: DVec3::Z,
        s: [-10.0, 10.0],
        t: [-10.0, 0.0],
    };
    let slab = Form::Box { size: DVec3::new(10.0, 10.0, 2.0), pose: Pose::default() };
    let cases = [
        vec![ball([-1.0, 0.0, -1.25], [1.5, 0.0, 1.5], 1.0), facing_z(0.0, -10.0, 0.0), side],
        vec![ball([0.0, 0.0, -1.5], [0.0, 0.0, 2.0], 0.25), slab],
    ];
    for (forms, restitution) in
        cases.iter().flat_map(|forms| [(forms, 1.0), (forms, 0.5), (forms, 0.1)])
    {
        let setup = with_forms(
            &format!("method = 'overlap'\nticks = 20\nrestitution = {restitution:?}"),
            forms.clone(),
        );
        let (hits, ends) = fly(&setup);
        assert!(
            (1..=2).contains(&hits.len())
                && ends[0].1.distance(-restitution * setup.spheres[0].velocity) < 1e-12,
            "{hits:?}"
        );
    }
}

#[test]
fn overlap_keeps_a_slow_sphere_in_a_room() {
    let random = &mut Rng::with_seed(19);
    for round in 0..300 {
        let (walls, space) = room(round % 3, DVec3::ZERO, point(random, 180.0));
        // Each step is shorter than the radius, so nothing can tunnel.
        let ball = throw(random, &space, DVec3::ZERO, 1.0, 0.06);
        let restitution = [1.0, 0.5][round % 2];
        let (hits, ends) = fly(&with_forms(
            &format!("method = 'overlap'\nticks = 150\nrestitution = {restitution:?}"),
            walls.into_iter().chain([ball]),
        ));
        assert!(
            (1..200).contains(&hits.len()) && space.nearest(ends[0].0).distance < 0.0,
            "round {round}"
        );
    }
}

#[test]
fn with_no_restitution_a_pinned_sphere_rests_and_a_wedged_one_slides_on() {
    let pinned = [
        ball([0.0, 0.0, 4.0], [0.0, 0.0, -0.7], 1.0),
        ball([0.0, 0.0, 1.0], [0.0; 3], 1.0),
        facing_z(0.0, -9.0, 9.0),
    ];
    let (hits, ends) = fly(&with_forms("method = 'swept'\nrestitution = 0", pinned));
    assert!(hits.len() >= 2 && hits.iter().all(|hit| hit.tick == 2), "{hits:?}");
    for ((position, velocity), z) in ends.into_iter().zip([3.0, 1.0]) {
        assert!(
            position.distance(z * DVec3::Z) < 1e-9 && velocity.length() < 1e-9,
            "{position} {velocity}"
        );
    }

    let jaw = |slope: f64| Form::Quad {
        origin: DVec3::ZERO,
        u: DVec3::new(1.0, 0.0, slope),
        w: DVec3::Y,
        s: [0.0, 500.0],
        t: [-9.0, 9.0],
    };
    let (_, ends) = fly(&with_forms(
        "method = 'swept'\nrestitution = 0\nticks = 10",
        [ball([102.0, 0.0, 0.0], [-1.5, 0.1, 0.0], 1.0), jaw(0.01), jaw(-0.01)],
    ));
    assert!(
        (ends[0].0.y - 1.0).abs() < 1e-9 && ends[0].1.distance(0.1 * DVec3::Y) < 1e-12,
        "{ends:?}"
    );
}

#[test]
fn sliding_over_tilted_seams_gives_no_kick() {
    let random = &mut Rng::with_seed(9);
    for round in 0..400 {
        let degrees = point(random, 180.0);
        let shift = point(random, 50.0);
        let turn = rotation(degrees);
        let (radius, height) = [(1.0, 1.0), (0.01, 0.01), (1.0, 0.5), (0.0, 0.0)][round % 4];
        let tile = |i: i32| match round % 8 < 4 {
            true => Form::Quad {
                origin: shift,
                u: turn.x_axis,
                w: turn.y_axis,
                s: [f64::from(i), f64::from(i + 1)],
                t: [-9.0, 9.0],
            },
            false => Form::Box {
                size: DVec3::new(1.0, 18.0, 2.0),
                pose: Pose {
                    position: shift + turn * DVec3::new(f64::from(i) + 0.5, 0.0, -1.0),
                    rotation: degrees,
                },
            },
        };
        // A point comes down first, so that it has a side.
        let drop = if radius == 0.0 { 0.05 } else { 0.0 };
        let ball = Form::Sphere {
            position: shift + turn * DVec3::new(0.3, 0.0, height + drop),
            velocity: turn * DVec3::new(0.7, 0.1, -2.0 * drop),
            radius,
        };
        let (hits, ends) = fly(&with_forms(
            "method = 'swept'\nticks = 25\nrestitution = 0",
            (0..20).map(tile).chain([ball]),
        ));
        assert_eq!(hits.len(), usize::from(radius == 0.0), "round {round}: {hits:?}");
        assert!(ends[0].1.distance(turn * DVec3::new(0.7, 0.1, 0.0)) < 1e-12, "round {round}");
    }
}

const CORRIDOR: &str = "method = 'swept'\nquad = [{ origin = [0, -9, -9], u = [0, 99, 0], w = [0, 0, 99] }, { origin = [10, -9, -9], u = [0, 99, 0], w = [0, 0, 99] }]";

#[test]
fn at_the_cap_a_sphere_stays_on_the_next_wall_and_keeps_its_speed() {
    let setup = setup(&format!(
        "{CORRIDOR}\nsphere = [{{ position = [5, 0, 0], velocity = [1e7, 0, 0], radius = 1 }}]"
    ));
    let mut world = sim::scratch_world(&setup, setup.scene.method);
    let log = sim::run_tick(&mut world).clone();
    assert_eq!((log.hits.len(), log.capped), (MAX_CONTACTS as usize, vec![0]));
    let sphere = sim::spheres(&mut world)[0];
    assert!(
        (sphere.position.x - 9.0).abs() < 1e-6 && sphere.velocity.distance(-1e7 * DVec3::X) < 1e-6,
        "{sphere:?}"
    );
}

#[test]
fn a_point_keeps_exact_numbers_through_many_exact_landings() {
    let (hits, ends) = fly(&setup(&format!(
        "ticks = 40\n{CORRIDOR}\nsphere = [{{ position = [5, 0, 0], velocity = [5, 1, 0], radius = 0 }}]"
    )));
    assert!(hits.iter().all(|hit| hit.l == 1.0 && hit.tick % 2 == 1));
    assert_eq!((hits.len(), ends[0].0), (20, DVec3::new(5.0, 40.0, 0.0)));
}

#[test]
fn passing_through_a_closed_mesh_is_two_hits_and_through_a_solid_one() {
    for (radius, speed) in [(1.0, 0.3), (1.0, 100.0), (0.0, 1.0), (0.0, 100.0)] {
        let ball = Form::Sphere {
            position: DVec3::new(0.0, 0.0, -12.0),
            velocity: speed * DVec3::Z,
            radius,
        };
        let count = |wall: Form| {
            fly(&with_forms("method = 'swept'\nresponse = 'pass'", [wall, ball.clone()])).0.len()
        };
        assert_eq!(count(room(1, DVec3::ZERO, DVec3::ZERO).0.remove(0)), 2, "{radius} at {speed}");
        assert_eq!(
            count(Form::Box { size: DVec3::splat(10.0), pose: Pose::default() }),
            1,
            "{radius} at {speed}"
        );
    }
}

#[test]
fn contacts_at_one_instant_go_in_file_order_across_tables() {
    let text = "method = 'swept'\nticks = 1\n[[box]]\nname = 'first'\nposition = [-1, 0, 0]\nsize = [2, 9, 9]\n\
        [[quad]]\nname = 'second'\norigin = [-9, 0, -9]\nu = [99, 0, 0]\nw = [0, 0, 99]\n\
        [[box]]\nname = 'third'\nposition = [0, 0, -1]\nsize = [9, 9, 2]\n\
        [[sphere]]\nposition = [3, 3, 3]\nvelocity = [-4, -4, -4]\nradius = 1";
    let setup = setup(text);
    assert_eq!(
        fly(&setup).0.iter().map(|hit| hit.target.name(&setup)).collect::<Vec<_>>(),
        ["first", "second", "third"]
    );
}

#[test]
fn going_back_is_exact() {
    let setup = setup(
        "method = 'swept'\nticks = 300\nrestitution = 0.9\ncrowd = [{ count = 20, speed = 1 }]",
    );
    let mut timeline = Timeline::new(setup.clone(), setup.scene.method);
    let mut world = sim::scratch_world(&setup, setup.scene.method);
    timeline.extend(u32::MAX, None);
    let forward: Vec<_> =
        (0..=300).map(|tick| timeline.seek(&mut world, tick, None).unwrap()).collect();
    assert_eq!(forward[300].ends, fly(&setup).1);
    let random = &mut Rng::with_seed(10);
    for tick in (0..200).map(|_| random.u32(0..=300)) {
        assert_eq!(timeline.seek(&mut world, tick, None).unwrap(), forward[tick as usize]);
    }
}

#[test]
fn a_long_flight_thins_its_keyframes_and_still_goes_back_exactly() {
    let sphere = "sphere = [{ position = [5, 0, 0], velocity = [0.7, 0.001, 0], radius = 1 }]";
    let setup = setup(&format!("ticks = 40000\n{CORRIDOR}\n{sphere}"));
    let mut world = sim::scratch_world(&setup, setup.scene.method);
    let mut truth = vec![DVec3::new(5.0, 0.0, 0.0)];
    for _ in 0..40_000 {
        sim::run_tick(&mut world);
        truth.push(sim::spheres(&mut world)[0].position);
    }
    let mut timeline = Timeline::new(setup.clone(), setup.scene.method);
    for (until, spacing) in [(16_383, (2_048, 8)), (16_384, (1_025, 16)), (40_000, (1_251, 32))] {
        timeline.extend(until, None);
        assert_eq!(timeline.keyframe_spacing(), spacing);
        for tick in [until, 1, 16, 17, 33, 9_999, until - 7] {
            assert_eq!(
                timeline.seek(&mut world, tick, None).unwrap().ends[0].0,
                truth[tick as usize],
                "tick {tick}"
            );
        }
    }
}
