//! The seven laws of contact in `docs/methods.md`, over random rooms. Each test counts the cases
//! that really put its law to work, and fails if there are too few.

mod cases;

use std::sync::Arc;

use fastrand::Rng;

use self::cases::{Body, Case, mass, pick, response, settings};
use super::rooms::rounds;
use crate::geometry::{DVec3, Rod, rotation};
use crate::methods::Method;
use crate::scene::{Form, Setup};
use crate::sim::{self, Target};
use crate::testing::{oracle, point, with_motions};

/// The spheres after one tick, and what happened in it.
struct State {
    spheres: Vec<(DVec3, DVec3)>,
    crushed: Vec<usize>,
    hits: usize,
    is_lasting: bool,
    is_leaning: bool,
}

fn flight(setup: &Arc<Setup>, ticks: u32) -> Vec<State> {
    let mut world = sim::scratch_world(setup, Method::REFERENCE);
    let mut states = Vec::new();
    for _ in 0..ticks {
        let log = sim::run_tick(&mut world).clone();
        assert!(!log.is_halted, "{}\n{:?}", log.why_halted(setup), setup.scene.gravity);
        states.push(State {
            spheres: sim::spheres(&mut world)
                .iter()
                .map(|sphere| (sphere.position, sphere.velocity))
                .collect(),
            hits: log.hits.iter().filter(|hit| matches!(hit.target, Target::Sphere(_))).count(),
            is_lasting: !log.resting_contacts.is_empty() || !log.leaning.is_empty(),
            is_leaning: !log.leaning.is_empty(),
            crushed: log.crushed,
        });
    }
    states
}

fn deepest_overlap(setup: &Setup, state: &State, crushed: &[usize]) -> f64 {
    let mut deepest: f64 = 0.0;
    for b in (0..state.spheres.len()).filter(|b| !crushed.contains(b)) {
        for a in (0..b).filter(|a| !crushed.contains(a)) {
            let radii = setup.spheres[a].radius + setup.spheres[b].radius;
            deepest = deepest.max(1.0 - state.spheres[a].0.distance(state.spheres[b].0) / radii);
        }
    }
    deepest
}

/// Runs `check` on many seeds. It gives a fault, or says whether the law was put to work.
fn for_seeds(count: u64, least_share: f64, check: impl Fn(u64) -> Result<bool, String>) {
    let mut faults = Vec::new();
    let mut exercised = 0;
    for seed in 0..count {
        match check(seed) {
            Ok(is_exercised) => exercised += u64::from(is_exercised),
            Err(fault) => faults.push(format!("seed {seed}: {}", fault.replace('\n', ", "))),
        }
    }
    assert!(
        faults.is_empty(),
        "{} of {count}: {:#?}",
        faults.len(),
        &faults[..faults.len().min(25)]
    );
    assert!(
        exercised as f64 >= least_share * count as f64,
        "only {exercised} of {count} put the law to work"
    );
}

fn demand(holds: bool, fault: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault()) }
}

#[test]
fn nothing_passes_into_anything() {
    for_seeds(rounds() / 4, 0.15, |seed| {
        let case = Case::new(seed);
        let drift = point(&mut Rng::with_seed(seed), (seed % 3 / 2) as f64);
        let setup = case.setup(drift, Vec::new());
        let states = flight(&setup, 60);
        for (tick, state) in (1..).zip(&states) {
            let mut depth: f64 = 0.0;
            for (spec, (position, _)) in setup.spheres.iter().zip(&state.spheres) {
                let seen = *position - f64::from(tick) * drift;
                let to_obstacles = case.obstacles.iter().map(|obstacle| obstacle.distance(seen));
                let clearance = to_obstacles
                    .fold(-oracle::outside(seen, &case.room.walls, case.room.middle), f64::min);
                depth = depth.max(spec.radius - clearance);
            }
            let overlap = deepest_overlap(&setup, state, &[]);
            let is_finite = state
                .spheres
                .iter()
                .all(|(position, velocity)| (*position + *velocity).is_finite());
            demand(
                is_finite && depth < 1e-8 && overlap <= 0.01 && state.crushed.is_empty(),
                || {
                    format!(
                        "tick {tick}: {depth:.1e} in a wall, overlap {overlap:.1e}, {:?}\n{}",
                        state.crushed,
                        case.settings()
                    )
                },
            )?;
        }
        Ok(states.iter().any(|state| state.is_leaning))
    });
}

#[test]
fn only_normals_push_so_a_groove_keeps_the_momentum_along_it() {
    for_seeds(rounds() / 4, 0.7, |seed| {
        let random = &mut Rng::with_seed(seed);
        let turn = rotation(point(random, 180.0));
        let origin = point(random, 50.0);
        let along = turn * DVec3::Z;
        let mut bodies: Vec<Body> = Vec::new();
        for side in [1.0, -1.0] {
            let slope: f64 = pick(random, &[0.1, 0.6, 1.0, 1.3]);
            let w = turn * DVec3::new(side * slope.cos(), slope.sin(), 0.0);
            let wide = [-1e3, 1e3];
            bodies.push((
                Form::Quad { origin, u: along, w, s: wide, t: [0.0, 1e3] },
                DVec3::ZERO,
                1.0,
            ));
        }
        let rail = |z: f64| origin + turn * DVec3::new(0.3, 2.0, z);
        let rail = Form::Capsule(Rod { from: rail(-1e3), to: rail(1e3), radius: 1.0 / 3.0 });
        bodies.extend(random.bool().then_some((rail, DVec3::ZERO, 1.0)));
        let is_mixed = random.bool();
        for layer in 0..pick(random, &[1, 1, 2, 4]) {
            let position =
                origin + turn * (point(random, 0.1) + (5.0 + 1.5 * f64::from(layer)) * DVec3::Y);
            let velocity = point(random, 0.1) + 0.3 * along;
            bodies.push((
                Form::Sphere { position, velocity, radius: 0.6 },
                DVec3::ZERO,
                mass(random, is_mixed),
            ));
        }
        let gravity = turn
            * DVec3::new(0.0, -1.0, pick(random, &[0.0, 0.001]))
            * pick(random, &[0.03, 0.1, 1.0, 12.0]);
        let (response, e) = response(random);
        let settings = settings(if response == "stop" { "slide" } else { response }, e, gravity);
        let setup = with_motions(&settings, bodies);
        let states = flight(&setup, 120);
        let total: f64 = setup.spheres.iter().map(|spec| spec.mass).sum();
        let change = |(spec, now): (&crate::scene::SphereSpec, &(DVec3, DVec3))| {
            spec.mass * (now.1 - spec.velocity)
        };
        let gained: DVec3 = setup.spheres.iter().zip(&states[119].spheres).map(change).sum();
        let error = (gained / total - 120.0 * gravity).dot(along);
        demand(error.abs() < 1e-9, || format!("{error:.1e}\n{settings}"))?;
        Ok(states.iter().any(|state| state.is_lasting))
    });
}

/// The energy at the start and after each tick, and the most that was ever kinetic.
fn energies(setup: &Setup, middle: DVec3, states: &[State]) -> (Vec<f64>, f64) {
    let start: Vec<(DVec3, DVec3)> =
        setup.spheres.iter().map(|spec| (spec.position, spec.velocity)).collect();
    let mut energies = Vec::new();
    let mut most_kinetic = 0.0_f64;
    for spheres in std::iter::once(&start).chain(states.iter().map(|state| &state.spheres)) {
        let mut kinetic = 0.0;
        let mut potential = 0.0;
        for (spec, (position, velocity)) in setup.spheres.iter().zip(spheres) {
            kinetic += spec.mass * velocity.length_squared() / 2.0;
            potential -= spec.mass * setup.scene.gravity.dot(*position - middle);
        }
        energies.push(kinetic + potential);
        most_kinetic = most_kinetic.max(kinetic);
    }
    (energies, most_kinetic)
}

#[test]
fn energy_never_rises_among_still_walls() {
    for_seeds(rounds() / 4, 0.5, |seed| {
        let case = Case::new(seed + 1_000_000);
        let setup = case.setup(DVec3::ZERO, Vec::new());
        let states = flight(&setup, 60);
        let (energies, most_kinetic) = energies(&setup, case.room.middle, &states);
        let weight =
            case.gravity.length() * setup.spheres.iter().map(|spec| spec.mass).sum::<f64>();
        // Each layer of a pile gives by up to a hundredth of its width, and takes that height back.
        let give = if setup.spheres.len() > 12 { 0.1 } else { 1e-8 };
        let allowed = 1e-9 * most_kinetic + give * weight * case.least_radius;
        let mut least = energies[0];
        for (tick, &energy) in energies.iter().enumerate() {
            demand(energy <= least + allowed && energy <= energies[0] + allowed / 10.0, || {
                let share = (energy - least) / (weight * case.least_radius);
                format!(
                    "tick {tick}: gained {share:.1e} radii of height, {} spheres\n{}",
                    setup.spheres.len(),
                    case.settings()
                )
            })?;
            least = least.min(energy);
        }
        Ok(states.iter().any(|state| state.is_lasting))
    });
}

#[test]
fn at_restitution_one_energy_is_kept() {
    for_seeds(rounds() / 20, 0.5, |seed| {
        let mut case = Case::new(seed + 2_000_000);
        case.gravity = DVec3::NEG_Y * case.least_radius * [0.2, 0.03][seed as usize % 2];
        // They start on their way into a heap, so that they lie and slide on the walls and each
        // other.
        case.response = "slide";
        case.restitution = 0.0;
        let heap = flight(&case.setup(DVec3::ZERO, Vec::new()), 80).pop().unwrap().spheres;
        for (body, (position, velocity)) in case.spheres.iter_mut().zip(heap) {
            let Form::Sphere { radius, .. } = body.0 else { unreachable!() };
            body.0 = Form::Sphere { position, velocity, radius };
        }
        case.response = "bounce";
        case.restitution = 1.0;
        let setup = case.setup(DVec3::ZERO, Vec::new());
        let states = flight(&setup, 1_000);
        let (energies, most_kinetic) = energies(&setup, case.room.middle, &states);
        let weight =
            case.gravity.length() * setup.spheres.iter().map(|spec| spec.mass).sum::<f64>();
        let fall = most_kinetic.max(weight * case.least_radius);
        let drift = energies.iter().map(|energy| (energy - energies[0]).abs()).fold(0.0, f64::max);
        demand(drift <= 0.01 * fall, || {
            format!(
                "{:.1e} of a fall of {:.1e} radii",
                drift / fall,
                fall / weight / case.least_radius
            )
        })?;
        Ok(states.iter().any(|state| state.is_lasting))
    });
}

fn largest_difference(a: &State, b: &State, tick: f64, drift: DVec3) -> f64 {
    let differences = a.spheres.iter().zip(&b.spheres);
    differences
        .map(|(a, b)| a.0.distance(b.0 - tick * drift).max(a.1.distance(b.1 - drift)))
        .fold(0.0, f64::max)
}

#[test]
fn what_does_not_touch_has_no_effect() {
    for_seeds(rounds() / 20, 0.4, |seed| {
        let case = Case::new(seed + 3_000_000);
        // A second room, far away, with a heap of its own.
        let position = case.room.middle + 300.0 * DVec3::X;
        let radius = case.least_radius;
        let crowd = Form::Crowd {
            count: 21,
            seed: 1,
            radius,
            spacing: 2.5 * radius,
            speed: radius / 10.0,
            position,
        };
        let [alone, beside] = [Vec::new(), vec![(crowd, DVec3::ZERO, 1.0)]]
            .map(|more| flight(&case.setup(DVec3::ZERO, more), 30));
        let difference = largest_difference(&alone[29], &beside[29], 0.0, DVec3::ZERO);
        demand(difference < 1e-9, || format!("{difference:.1e}\n{}", case.settings()))?;
        Ok(alone.iter().any(|state| state.is_lasting || state.hits > 0))
    });
}

#[test]
fn no_rule_stops_a_moving_sphere() {
    for_seeds(rounds() / 30, 0.7, |seed| {
        let random = &mut Rng::with_seed(seed);
        let (response, e) = response(random);
        let speed = pick(random, &[1e-7, 1e-3, 0.008]);
        let g = pick(random, &[0.02, 0.1, 1.0]);
        let velocity = speed * point(random, 1.0).with_y(0.0);
        let glider = Form::Sphere { position: DVec3::new(50.0, 0.5, 0.0), velocity, radius: 0.5 };
        let wide = [-99.0, 99.0];
        let floor = Form::Quad { origin: DVec3::ZERO, u: DVec3::Z, w: DVec3::X, s: wide, t: wide };
        let count = pick(random, &[8, 27, 40]);
        let heap = Form::Crowd {
            count,
            seed: 1,
            radius: 0.5,
            spacing: 1.2,
            speed: 0.1,
            position: 9.0 * DVec3::Y,
        };
        let settings = settings(
            if response == "stop" { "slide" } else { response },
            e.min(0.6),
            -g * DVec3::Y,
        );
        let states = flight(
            &with_motions(&settings, [glider, floor, heap].map(|form| (form, DVec3::ZERO, 1.0))),
            200,
        );
        let (position, last) = states[199].spheres[0];
        let is_gliding = last == velocity
            && position.distance(DVec3::new(50.0, 0.5, 0.0) + 200.0 * velocity) < 1e-11;
        demand(is_gliding, || format!("{position} {last}\n{settings}"))?;
        Ok(states[199].is_leaning)
    });
}

#[test]
fn a_row_is_crushed_when_it_has_no_room_and_only_then() {
    for_seeds(rounds() / 4, 0.4, |seed| {
        let random = &mut Rng::with_seed(seed);
        // A row is on a knife edge, so it is kept straight by exact numbers and not by a tilted
        // duct.
        let count = pick(random, &[1, 2, 3, 6, 16]);
        let speed = pick(random, &[0.07, 1.0 / 3.0, 2.3]);
        let is_mixed = random.bool();
        let is_shut = seed % 2 == 0;
        let radius = 0.7;
        let quad = |origin: DVec3, u: DVec3, w: DVec3| Form::Quad {
            origin,
            u,
            w,
            s: [-1e4, 1e4],
            t: [-1e4, 1e4],
        };
        let length = 1.7 * f64::from(count) + 0.513;
        let mut bodies = vec![
            (quad(-radius * DVec3::Y, DVec3::Z, DVec3::X), DVec3::ZERO, 1.0),
            (quad(DVec3::ZERO, DVec3::Y, DVec3::Z), speed * DVec3::X, 1.0),
        ];
        bodies.extend(
            is_shut.then(|| (quad(length * DVec3::X, DVec3::Y, DVec3::Z), DVec3::ZERO, 1.0)),
        );
        for place in 0..count {
            let position = (1.0 + 1.7 * f64::from(place)) * DVec3::X;
            bodies.push((
                Form::Sphere { position, velocity: DVec3::ZERO, radius },
                DVec3::ZERO,
                mass(random, is_mixed),
            ));
        }
        let (response, e) = response(random);
        let settings = settings(response, e, DVec3::NEG_Y * pick(random, &[0.0, 0.1, 9.8]));
        let setup = with_motions(&settings, bodies);
        let width = 2.0 * radius * f64::from(count);
        // A long row is a pile, which may give by a hundredth.
        let give = if count > 12 { 0.01 * width } else { 0.0 };
        let [earliest, latest] =
            [0.0, give].map(|give| ((length - width + give) / speed).ceil() as usize);
        let states = flight(&setup, latest as u32 + 3);
        let first =
            states.iter().position(|state| !state.crushed.is_empty()).map(|index| index + 1);
        let is_right = if is_shut {
            first.is_some_and(|tick| (earliest..=latest).contains(&tick))
        } else {
            first.is_none()
        };
        demand(is_right, || {
            format!("crushed in {first:?}, not {earliest}, {count} spheres at {speed}\n{settings}")
        })?;
        let mut crushed = Vec::new();
        for state in &states {
            crushed.extend(&state.crushed);
            let overlap = deepest_overlap(&setup, state, &crushed);
            demand(overlap <= 0.01, || {
                format!("overlap {overlap:.1e}, {count} spheres at {speed}\n{settings}")
            })?;
        }
        Ok(is_shut)
    });
}

#[test]
fn a_piston_crushes_a_pile_only_once_it_bears_on_it_and_leaves_the_rest_apart() {
    let setup = crate::testing::setup(
        "method = 'swept'\nresponse = 'slide'\ngravity = [0, -0.02, 0]\n\
         crowd = [{ count = 64, spacing = 1.4, speed = 0.1 }]\n\
         quad = [{ origin = [-9, 2.9, -9], u = [0, 0, 18], w = [18, 0, 0], velocity = [0, -0.05, 0] }]",
    );
    let mut crushed = Vec::new();
    for (tick, state) in (1..).zip(flight(&setup, 110)) {
        crushed.extend(&state.crushed);
        // Stacked squarely, the spheres would be three layers deep.
        let room = 2.9 - 0.05 * f64::from(tick) + 2.8;
        assert!(crushed.is_empty() || room < 3.0, "tick {tick}");
        assert!(crushed.len() == 64 || room > 0.95, "tick {tick}");
        assert!(deepest_overlap(&setup, &state, &crushed) <= 0.01, "tick {tick}");
    }
    assert_eq!(crushed.len(), 64);
}

#[test]
fn a_steady_velocity_added_to_every_body_changes_nothing_else() {
    for_seeds(rounds() / 4, 0.2, |seed| {
        let mut case = Case::new(seed + 4_000_000);
        // Many hits in a row multiply the rounding, as they would any small difference.
        case.spheres.truncate(3);
        let ticks = if case.gravity.length() > case.least_radius { 2 } else { 12 };
        let drift = point(&mut Rng::with_seed(seed), 3.0 * case.least_radius);
        let [still, moving] =
            [DVec3::ZERO, drift].map(|drift| flight(&case.setup(drift, Vec::new()), ticks));
        let last = ticks as usize - 1;
        let difference = largest_difference(&still[last], &moving[last], ticks.into(), drift);
        demand(difference < 1e-4 * case.least_radius, || {
            format!("{difference:.1e}\n{}", case.settings())
        })?;
        Ok(still.iter().any(|state| state.is_lasting || state.hits > 0))
    });
}
