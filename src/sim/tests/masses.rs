//! Spheres of unequal masses, and piles.

use fastrand::Rng;

use super::rooms::{Room, rounds};
use crate::geometry::DVec3;
use crate::methods::Method;
use crate::scene::Form;
use crate::sim;
use crate::testing::{fly, oracle, point, setup, with_motions};

/// Eight spheres at the corners of a cube, heading roughly for its middle.
fn converging(random: &mut Rng, middle: DVec3, size: f64) -> Vec<(Form, DVec3, f64)> {
    let sphere = |i: usize| {
        let out =
            DVec3::from_array([1, 2, 4].map(|bit| if i & bit == 0 { -0.3 } else { 0.3 })) * size;
        let velocity = point(random, 0.03 * size) - out / 4.0;
        let radius = size * (0.1 + 0.19 * random.f64());
        let mass = [1.0, 1e3, 1.0 / 3.0 + 333.0 * random.f64()][random.usize(..3)].max(1.0);
        (Form::Sphere { position: middle + out, velocity, radius }, DVec3::ZERO, mass)
    };
    (0..8).map(sphere).collect()
}

#[test]
fn momentum_is_kept_and_at_restitution_one_energy_too() {
    for seed in 0..300 {
        let random = &mut Rng::with_seed(seed);
        let e = [1.0, 0.0, 0.1, 0.7][seed as usize % 4];
        let g = point(random, [0.0, 0.01, 0.3][seed as usize % 3]);
        let method = if seed % 5 == 0 { "overlap" } else { "swept" };
        let settings =
            format!("method = '{method}'\nrestitution = {e:?}\ngravity = {g}\nticks = 20");
        let middle = point(random, 100.0);
        let setup = with_motions(&settings, converging(random, middle, 1.0));
        let (hits, ends) = fly(&setup);
        let mut momentum = DVec3::ZERO;
        let mut before = 0.0;
        let mut after = 0.0;
        let mut scale = 0.0;
        for (spec, (_, velocity)) in setup.spheres.iter().zip(ends) {
            // Falling with them, gravity drops out.
            let velocity = velocity - 20.0 * g;
            momentum += spec.mass * (velocity - spec.velocity);
            before += spec.mass * spec.velocity.length_squared();
            after += spec.mass * velocity.length_squared();
            scale += spec.mass * spec.velocity.length();
        }
        assert!(hits.len() > 3 && momentum.length() < 1e-9 * scale, "seed {seed}: {momentum}");
        assert!(
            if e == 1.0 { (after / before - 1.0).abs() < 1e-9 } else { after < before },
            "seed {seed}"
        );
    }
}

/// Galperin's count: between a wall and a sphere 100ⁿ times its mass, a sphere has as many hits as
/// π has digits.
#[test]
fn the_hits_of_a_light_sphere_count_out_pi() {
    for (mass, digits) in [(1, 3), (100, 31), (10_000, 314)] {
        let (hits, _) = fly(&setup(&format!(
            "method = 'swept'\nticks = 3000\nquad = [{{ origin = [0, -5, -5], u = [0, 10, 0], w = [0, 0, 10] }}]\n\
             sphere = [{{ position = [3, 0, 0], radius = 1 }},\
                       {{ position = [7.3, 0, 0], velocity = [-0.7, 0, 0], radius = 1, mass = {mass} }}]"
        )));
        assert_eq!(hits.len(), digits);
    }
}

#[test]
fn in_a_sealed_room_under_gravity_elastic_spheres_keep_their_energy_and_inelastic_ones_stay_in() {
    let mut faults = Vec::new();
    for seed in 0..rounds() / 10 {
        let random = &mut Rng::with_seed(seed);
        let room = Room::new(random, DVec3::ZERO);
        let e = [1.0, 0.0, 0.5][seed as usize % 3];
        let g = point(random, 0.02 * room.clearance);
        let walls = room.forms(seed % 4).into_iter().map(|form| (form, DVec3::ZERO, 1.0));
        let bodies = walls.chain(converging(random, room.middle, room.clearance));
        let setup =
            with_motions(&format!("method = 'swept'\nrestitution = {e:?}\ngravity = {g}"), bodies);
        let mut world = sim::scratch_world(&setup, Method::REFERENCE);
        let start = setup
            .spheres
            .iter()
            .map(|s| s.mass * (s.velocity.length_squared() / 2.0 - g.dot(s.position)))
            .sum::<f64>();
        let mut most = 0.0_f64;
        for tick in 1..=150 {
            sim::run_tick(&mut world);
            let mut kinetic = 0.0;
            let mut potential = 0.0;
            let mut depth = 0.0_f64;
            for (spec, now) in setup.spheres.iter().zip(sim::spheres(&mut world)) {
                kinetic += spec.mass * now.velocity.length_squared() / 2.0;
                potential -= spec.mass * g.dot(now.position);
                depth = depth
                    .max(oracle::outside(now.position, &room.walls, room.middle) + spec.radius);
            }
            most = most.max(kinetic);
            let gain = (kinetic + potential - start) / most;
            if gain.is_nan() || depth > 1e-9 || gain > 0.01 || (e == 1.0 && gain < -0.01) {
                faults.push(format!(
                    "seed {seed}, tick {tick}: {depth:.1e} deep, gain {gain:.1e}, e = {e}"
                ));
                break;
            }
        }
    }
    assert!(faults.is_empty(), "{}: {:#?}", faults.len(), &faults[..faults.len().min(30)]);
}

#[test]
fn a_stack_that_is_placed_at_rest_stays_there_with_no_hits() {
    for (e, mass) in [(1.0, 1), (0.5, 1_000), (0.0, 3)] {
        let (hits, ends) = fly(&setup(&format!(
            "method = 'swept'\nrestitution = {e:?}\ngravity = [0, -0.1, 0]\nticks = 200\n\
             sphere = [{{ position = [0, 0.3, 0], radius = 0.3 }}, {{ position = [0, 1.3, 0], radius = 0.7, mass = {mass} }}]\n\
             quad = [{{ origin = [-9, 0, -9], u = [0, 0, 18], w = [18, 0, 0] }}]"
        )));
        assert!(hits.is_empty() && ends.iter().all(|end| end.1 == DVec3::ZERO), "{ends:?}");
        assert!((ends[1].0.y - 1.3).abs() < 1e-4, "{ends:?}");
    }
}

#[test]
fn five_hundred_poured_spheres_settle_and_none_is_lost() {
    for settings in [
        "restitution = 0.3\ngravity = [0, -0.02, 0]",
        "response = 'slide'\ngravity = [0.01, -0.1, 0.03]",
    ] {
        let setup = setup(&format!(
            "method = 'swept'\n{settings}\nticks = 300\ncrowd = [{{ count = 500, spacing = 1.5 }}]"
        ));
        let (_, ends) = fly(&setup);
        // Nothing brakes a sphere that rattles in a gap of the pile, but nearly all of the fall's
        // energy is gone.
        let kinetic: f64 = ends.iter().map(|(_, velocity)| velocity.length_squared() / 2.0).sum();
        assert!(kinetic < 1e-3 * 500.0 * setup.scene.gravity.length(), "{settings}: {kinetic}");
        for (index, (position, _)) in ends.iter().enumerate() {
            assert!(position.abs().max_element() <= 5.5 + 1e-9 && position.y < 1.0);
            assert!(ends[..index].iter().all(|other| other.0.distance(*position) > 0.99));
        }
    }
}

#[test]
fn a_ball_dropped_on_an_elastic_stack_comes_back_to_its_height_and_the_stack_stays() {
    let setup = setup(
        "method = 'swept'\ngravity = [0, -0.07, 0]\nticks = 1000\n\
         sphere = [{ position = [0, 0.3, 0], radius = 0.3 }, { position = [0, 0.9, 0], radius = 0.3 },\
                   { position = [0, 5.1, 0], radius = 0.3 }]\n\
         quad = [{ origin = [-9, 0, -9], u = [0, 0, 18], w = [18, 0, 0] }]",
    );
    let (hits, ends) = fly(&setup);
    let apex = ends[2].0.y + ends[2].1.length_squared() / (2.0 * 0.07);
    assert!(hits.len() > 200 && (apex - 5.1).abs() < 0.02 && ends[1].0.y < 0.91, "{ends:?}");
}
