use fastrand::Rng;

use super::*;

fn vector(random: &mut Rng) -> DVec3 {
    DVec3::new(random.f64(), random.f64(), random.f64()) * 2.0 - 1.0
}

fn between(body: usize, other: usize, normal: DVec3) -> Constraint {
    Constraint { body, other: Some(other), normal, least: 0.0, impulse: 0.0 }
}

/// A row of bodies along x, between a wall that advances at `speed` and, if `is_shut`, one that
/// stands.
fn row(count: usize, speed: f64, is_shut: bool) -> Vec<Constraint> {
    let mut constraints = vec![Constraint::wall(DVec3::X, speed)];
    constraints.extend((1..count).map(|body| between(body, body - 1, DVec3::X)));
    constraints.extend(
        is_shut.then_some(Constraint { body: count - 1, ..Constraint::wall(DVec3::NEG_X, 0.0) }),
    );
    constraints
}

#[test]
fn one_wall_gives_a_slide_two_a_crease_and_three_a_corner() {
    let normals = [DVec3::new(0.6, 0.8, 0.0), DVec3::new(-0.6, 0.8, 0.0), DVec3::NEG_Z];
    let v = DVec3::new(0.1, -2.0, 1.0 / 3.0);
    let wanted = [v - v.dot(normals[0]) * normals[0], DVec3::Z / 3.0, DVec3::ZERO];
    for (count, wanted) in (1..).zip(wanted) {
        let mut walls: Vec<_> =
            normals[..count].iter().map(|&normal| Constraint::wall(normal, 0.0)).collect();
        assert!(nearest_within(v, &mut walls).unwrap().distance(wanted) < 1e-15, "{count} walls");
    }
}

/// The Karush–Kuhn–Tucker conditions hold for the nearest velocities, and for no others.
#[test]
fn both_solvers_meet_the_conditions_of_the_nearest_velocities() {
    let mut pushing = 0;
    for seed in 0..2_000 {
        let random = &mut Rng::with_seed(seed);
        let count = random.usize(1..8);
        let inverse_masses: Vec<f64> =
            (0..count).map(|_| [1.0, 1e-3, 1.0 / 3.0][random.usize(..3)]).collect();
        let proposed: Vec<DVec3> = (0..count).map(|_| vector(random)).collect();
        let mut constraints: Vec<Constraint> = Vec::new();
        for _ in 0..random.usize(1..4 * count) {
            let body = random.usize(..count);
            let other = Some(random.usize(..count)).filter(|&other| other != body);
            // Some normals come twice, or face each other.
            let normal = match constraints.last() {
                Some(last) if random.u8(..5) == 0 => last.normal * [1.0, -1.0][random.usize(..2)],
                _ => vector(random).normalize(),
            };
            constraints.push(Constraint {
                body,
                other,
                normal,
                least: [0.0, -0.1][random.usize(..2)],
                impulse: 0.0,
            });
        }
        for (is_exact, allowed) in [(true, 1e-11), (false, 1e-5)] {
            let mut solved = constraints.clone();
            let mut velocities = proposed.clone();
            if is_exact {
                project_exactly(&mut solved, &mut velocities, &inverse_masses).unwrap();
            } else if project_within(1e-7, &mut solved, &mut velocities, &inverse_masses).is_err() {
                continue;
            }
            let mut pushed = proposed.clone();
            for constraint in &solved {
                let slack = constraint.slack(&velocities);
                assert!(constraint.impulse >= 0.0 && slack > -allowed, "seed {seed}: {slack}");
                assert!(constraint.impulse == 0.0 || slack < allowed, "seed {seed}: {slack}");
                constraint.push(constraint.impulse, &mut pushed, &inverse_masses);
                pushing += usize::from(!is_exact && constraint.impulse > 0.0);
            }
            assert!(
                pushed.iter().zip(&velocities).all(|(a, b)| a.distance(*b) < 1e-7),
                "seed {seed}"
            );
        }
    }
    assert!(pushing > 5_000, "{pushing}");
}

#[test]
fn a_pushed_row_takes_the_speed_of_the_wall_whatever_its_masses() {
    let inverse_masses = [1.0, 1e-3, 1.0, 1e-3, 0.1];
    let mut velocities = [DVec3::Y; 5];
    project_exactly(&mut row(5, 0.3, false), &mut velocities, &inverse_masses).unwrap();
    assert!(
        velocities.iter().all(|v| v.distance(DVec3::new(0.3, 1.0, 0.0)) < 1e-13),
        "{velocities:?}"
    );
}

#[test]
fn a_row_between_closing_walls_has_no_room_and_a_bystander_takes_no_blame() {
    for is_exact in [true, false] {
        let mut constraints = row(30, 0.1, true);
        constraints.push(between(30, 7, DVec3::Y));
        let mut velocities = [DVec3::ZERO; 31];
        let result = if is_exact {
            project_exactly(&mut constraints, &mut velocities, &[1.0; 31])
        } else {
            project_within(1e-6, &mut constraints, &mut velocities, &[1.0; 31])
        };
        assert_eq!(result, Err(ProjectionError::NoRoom));
        let bystander = constraints.pop().unwrap();
        assert!(
            bystander.impulse == 0.0
                && constraints.iter().all(|constraint| constraint.impulse > 0.0)
        );
    }
}
