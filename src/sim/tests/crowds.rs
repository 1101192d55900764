//! Spheres against spheres, and the broad phases.

use fastrand::Rng;

use crate::collision::broad::{self, BroadPhase};
use crate::geometry::{Aabb, DVec3};
use crate::scene::Form;
use crate::sim;
use crate::testing::{fly, point, setup, with_forms};
use crate::text::keyword::Keyword;

#[test]
fn every_broad_phase_finds_what_all_pairs_finds() {
    let random = &mut Rng::with_seed(11);
    for round in 0..300 {
        let spread = [0.0, 3.0, 30.0][round % 3];
        let size = [0.0, 1.0, 4.0, 1e-9][round % 4];
        let offset = [0.0, 1e15, -7.0, 0.1, 0.0][round % 5];
        let bounds = |_| {
            // Whole numbers make boxes touch, and a few strays and giants upset a grid.
            let stray = if random.u8(..30) == 0 { 1e6 } else { 1.0 };
            let giant = if random.u8(..30) == 0 { 50.0 } else { 1.0 };
            let min = (point(random, spread * stray)).round() + offset;
            Aabb { min, max: min + (point(random, 1.5).abs().round() * size * giant) }
        };
        let boxes: Vec<Aabb> = (0..[0, 1, 2, 40, 400][round / 60]).map(bounds).collect();
        let [all, sweep, grid] = [0, 1, 2].map(|phase| BroadPhase::ALL[phase].find(&boxes));
        let [all, sweep, grid, tree] =
            [all, sweep, grid, broad::with_a_tree(&boxes)].map(|mut found| {
                found.pairs.sort_unstable();
                found.pairs
            });
        assert!(all == sweep && all == grid && all == tree, "round {round}");
    }
}

#[test]
fn the_choice_of_broad_phase_changes_no_bit_of_the_result() {
    for (method, response, speed) in [
        ("swept", "bounce", 2.5),
        ("swept", "stop", 0.4),
        ("swept", "pass", 0.4),
        ("overlap", "bounce", 0.3),
    ] {
        let [all, sweep, grid] = ["all-pairs", "sweep-and-prune", "grid"].map(|phase| {
            let crowd = format!("crowd = [{{ count = 120, radius = 0.8, speed = {speed} }}]");
            fly(&setup(&format!(
                "method = '{method}'\nresponse = '{response}'\nbroad_phase = '{phase}'\nticks = 25\n{crowd}"
            )))
        });
        assert!(
            all.0.iter().filter(|hit| matches!(hit.target, sim::Target::Sphere(_))).count() > 20,
            "{method} {response}"
        );
        assert!(all == sweep && all == grid, "{method} {response}");
    }
}

#[test]
fn a_crowd_keeps_its_energy_its_room_and_its_distance() {
    for restitution in [1.0, 0.3, 0.0] {
        let setup = setup(&format!(
            "method = 'swept'\nticks = 60\nrestitution = {restitution:?}\ncrowd = [{{ count = 200, radius = 1.1, speed = 1.5 }}]"
        ));
        let (hits, ends) = fly(&setup);
        assert!(hits.windows(2).all(|pair| pair[0].time() <= pair[1].time()));
        let inside = setup.wall_box.grown(1e-9 - 1.1);
        for (index, (position, _)) in ends.iter().enumerate() {
            assert_eq!(inside.distance(*position), 0.0);
            assert!(
                ends[..index].iter().all(|(other, _)| other.distance(*position) > 2.2 * 0.99),
                "at restitution {restitution}"
            );
        }
        let energy = ends.iter().map(|(_, velocity)| velocity.length_squared()).sum::<f64>()
            / (200.0 * 1.5 * 1.5);
        assert!(
            if restitution == 1.0 { (energy - 1.0).abs() < 1e-9 } else { energy < 0.5 },
            "{energy}"
        );
    }
}

#[test]
fn the_grid_does_linear_work_where_sweep_and_prune_does_not() {
    let growth = |phase: &str| {
        let [small, large] = [1_000, 8_000].map(|count| {
            let setup = setup(&format!(
                "method = 'swept'\nbroad_phase = '{phase}'\ncrowd = [{{ count = {count} }}]"
            ));
            let mut world = sim::scratch_world(&setup, setup.scene.method);
            for _ in 0..12 {
                sim::run_tick(&mut world);
            }
            sim::run_tick(&mut world).funnel.comparisons as f64
        });
        large / small
    };
    // Eight times the spheres, and a smaller share of them at the edge, where there are fewer
    // neighbors.
    let [grid, sweep] = ["grid", "sweep-and-prune"].map(growth);
    assert!(grid < 13.0 && sweep > 25.0, "{grid} and {sweep}");
}

#[test]
fn two_spheres_that_pass_through_each_other_make_one_hit() {
    let spheres = "sphere = [{ velocity = [0.25, 0, 0], radius = 1 }, { position = [4, 0, 0], velocity = [-0.25, 0, 0], radius = 1 }]";
    let (hits, _) = fly(&setup(&format!("method = 'swept'\nresponse = 'pass'\n{spheres}")));
    assert_eq!(
        hits.iter().map(|hit| (hit.tick, hit.l, hit.normal)).collect::<Vec<_>>(),
        [(4, 1.0, DVec3::NEG_X)]
    );
}

#[test]
fn an_inelastic_crowd_never_reaches_the_cap_and_never_gains_energy() {
    let row: Vec<String> = (0..30)
        .map(|i| {
            format!(
                "{{ position = [{i}, 0, 0], velocity = [{}, 0, 0], radius = 0.5 }}",
                u8::from(i == 0)
            )
        })
        .collect();
    let crowds =
        [(27, 1.1, 0.25), (300, 1.01, 0.25), (300, 1.3, 3.0)].map(|(count, spacing, speed)| {
            format!("crowd = [{{ count = {count}, spacing = {spacing}, speed = {speed:?} }}]")
        });
    for bodies in crowds.into_iter().chain([format!("sphere = [{}]", row.join(", "))]) {
        for restitution in [0.0, 0.05, 1.0 / 3.0] {
            let setup =
                setup(&format!("method = 'swept'\nrestitution = {restitution:?}\n{bodies}"));
            let mut world = sim::scratch_world(&setup, setup.scene.method);
            let mut energy: f64 =
                setup.spheres.iter().map(|sphere| sphere.velocity.length_squared()).sum();
            for tick in 1..=20 {
                assert_eq!(
                    sim::run_tick(&mut world).capped,
                    [0; 0],
                    "tick {tick} at {restitution} of {bodies}"
                );
                let spheres = sim::spheres(&mut world);
                let now: f64 = spheres.iter().map(|sphere| sphere.velocity.length_squared()).sum();
                assert!(now <= std::mem::replace(&mut energy, now) * (1.0 + 1e-12));
                for (index, a) in spheres.iter().enumerate() {
                    assert!(
                        spheres[..index].iter().all(|b| a.position.distance(b.position) > 0.99)
                    );
                }
                let momentum: DVec3 = spheres.iter().map(|sphere| sphere.velocity).sum();
                assert!(!setup.walls.is_empty() || momentum.distance(DVec3::X) < 1e-12);
            }
        }
    }
}

#[test]
fn a_search_of_a_pile_stops_at_the_limit_and_the_run_halts() {
    let boxes = vec![Aabb { min: DVec3::ZERO, max: DVec3::ONE }; 30_000];
    let searches =
        BroadPhase::ALL.iter().map(|phase| phase.find(&boxes)).chain([broad::with_a_tree(&boxes)]);
    for found in searches {
        assert!(
            (broad::MAX_PAIRS + 1..=broad::MAX_PAIRS + boxes.len()).contains(&found.pairs.len())
        );
    }
    let ball = Form::Sphere { position: DVec3::ZERO, velocity: DVec3::X, radius: 1.0 };
    let setup = with_forms("method = 'swept'", vec![ball; 4_000]);
    let mut world = sim::scratch_world(&setup, setup.scene.method);
    for _ in 0..3 {
        assert!(sim::run_tick(&mut world).is_halted);
        assert!(sim::spheres(&mut world).iter().all(|sphere| sphere.position == DVec3::ZERO));
    }
}

#[test]
fn the_tree_does_linear_work_on_long_slabs_along_any_axis() {
    for axis in DVec3::AXES {
        let slab = |i: u32| Aabb {
            min: f64::from(i) * axis,
            max: (f64::from(i) + 0.5) * axis + 1e6 * (1.0 - axis),
        };
        let mut boxes: Vec<Aabb> = (0..5_000).map(slab).collect();
        Rng::with_seed(16).shuffle(&mut boxes);
        let found = broad::with_a_tree(&boxes);
        assert!(found.pairs.is_empty() && found.comparisons < 10 * 5_000, "{}", found.comparisons);
    }
}
