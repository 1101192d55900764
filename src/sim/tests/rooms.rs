//! Random sealed rooms and tight corridors, with awkward numbers.

use std::sync::Arc;

use fastrand::Rng;

use crate::geometry::{DVec3, Polytope, Surface, rotation};
use crate::scene::{Body, Form, MeshFile, Pose, Setup, View};
use crate::sim;
use crate::testing::{fly, oracle, point, setup, with_forms};

/// `ONEFRAME_ROOMS=100000 cargo test rooms` is the long run.
pub fn rounds() -> u64 {
    std::env::var("ONEFRAME_ROOMS").map_or(600, |count| count.parse().unwrap())
}

/// The hull of a few random points, stretched and turned, and the largest ball around its middle.
pub struct Room {
    pub walls: Vec<[DVec3; 3]>,
    corners: Vec<DVec3>,
    pub middle: DVec3,
    pub clearance: f64,
}

impl Room {
    pub fn new(random: &mut Rng, center: DVec3) -> Self {
        let stretch = [(); 3].map(|()| [1.0, 10.0 / 3.0, 30.0, 0.1][random.usize(..4)]);
        let turn = rotation(point(random, 180.0));
        let count = [4, 4, 5, 8, 14][random.usize(..5)];
        let points: Vec<DVec3> = (0..count)
            .map(|_| center + turn * (point(random, 3.0) * DVec3::from(stretch)))
            .collect();
        let hull = Polytope::hull(&points);
        let walls: Vec<[DVec3; 3]> = hull.faces.iter().flat_map(|face| face.triangles()).collect();
        let clearance = -oracle::outside(hull.middle, &walls, hull.middle);
        Self { walls, corners: hull.vertices, middle: hull.middle, clearance }
    }

    /// As triangles, as one mesh, or as a solid slab outside each triangle.
    pub fn forms(&self, make: u64) -> Vec<Form> {
        let slab = |corners: &[DVec3; 3]| {
            let points = corners.iter().flat_map(|&p| [p, p + 0.7 * (p - self.middle)]).collect();
            Form::Hull { points, pose: Pose::default() }
        };
        match make {
            0 | 1 => self.walls.iter().map(|&corners| Form::Triangle { corners }).collect(),
            2 => {
                let file = MeshFile {
                    surface: Arc::new(Surface::new(self.walls.clone())),
                    ..MeshFile::default()
                };
                vec![Form::Mesh { file, pose: Pose::default(), scale: 1.0 }]
            }
            _ => self.walls.iter().map(slab).collect(),
        }
    }

    /// At a corner, at an edge, or anywhere.
    pub fn aim(&self, random: &mut Rng) -> DVec3 {
        let [a, b, _] = self.walls[random.usize(..self.walls.len())];
        let anywhere = self.corners[random.usize(..self.corners.len())] - self.middle;
        [a - self.middle, a.midpoint(b) - self.middle, anywhere.length() * point(random, 1.0)]
            [random.usize(..4).min(2)]
    }
}

pub fn restitution(random: &mut Rng) -> f64 {
    [0.0, 0.0, 1e-15, 1e-9, 1e-4, 0.1, 1.0 / 3.0, random.f64(), 1.0][random.usize(..9)]
}

/// The radius of a sphere that is too small for its coordinates, and is warned of. Only its center
/// must stay in.
fn lost_radius(setup: &Setup) -> f64 {
    if sim::warnings(setup, &View::default()).is_empty() { 0.0 } else { setup.spheres[0].radius }
}

#[test]
fn under_swept_no_sphere_enters_a_wall() {
    let mut hits = 0;
    let mut lost = Vec::new();
    for seed in 0..rounds() {
        let random = &mut Rng::with_seed(seed);
        let far = [0.0, 20.0, 1e3, 1e6, 4e8][random.usize(..5)];
        let center = point(random, far);
        let room = Room::new(random, center);
        let radius =
            room.clearance * [0.0, 0.0, 0.0, 1e-14, 1e-10, 1e-7, 1e-4, 0.1, 0.9][random.usize(..9)];
        let velocity = room.aim(random) * [0.1, 0.5, 1.0, 7.3][random.usize(..4)];
        let e = restitution(random);
        let ball = Form::Sphere { position: room.middle, velocity, radius };
        let settings = format!("method = 'swept'\nrestitution = {e:?}");
        let setup = with_forms(&settings, room.forms(seed % 4).into_iter().chain([ball]));
        let mut world = sim::scratch_world(&setup, setup.scene.method);
        let allowance = 3e-13 * (far + 200.0);
        // A room that is no thicker than rounding has no inside to stay in.
        if room.clearance < allowance {
            continue;
        }
        for tick in 1..=40 {
            let log = sim::run_tick(&mut world);
            let is_capped = !log.capped.is_empty();
            hits += log.hits.len();
            let depth =
                oracle::outside(sim::spheres(&mut world)[0].position, &room.walls, room.middle)
                    + radius;
            if depth.is_nan() || depth > allowance + lost_radius(&setup) {
                lost.push(format!(
                    "seed {seed}, tick {tick}: {depth:.1e} deep, radius {radius:.1e}, e = {e}, far {far}"
                ));
                break;
            }
            // An elastic sphere in a needle can take 2,000 contacts in every tick.
            if is_capped {
                break;
            }
        }
    }
    assert!(lost.is_empty(), "{} lost: {:#?}", lost.len(), &lost[..lost.len().min(12)]);
    assert!(hits as u64 > 10 * rounds());
}

/// In these rooms a point is driven into a sharp corner where many seams meet, or slides along a
/// groove, sinking slowly.
#[test]
fn the_rooms_that_once_lost_a_point_keep_it() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/rooms");
    let files: Vec<_> =
        std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(files.len(), 16);
    for file in files {
        let setup = setup(&std::fs::read_to_string(&file).unwrap());
        // A slab's inner face is every other one of its points.
        let inner_face = |body: &Body| match &body.form {
            Form::Triangle { corners } => Some(*corners),
            Form::Hull { points, .. } => Some([points[0], points[2], points[4]]),
            _ => None,
        };
        let walls: Vec<[DVec3; 3]> = setup.scene.bodies.iter().filter_map(inner_face).collect();
        let ball = &setup.spheres[0];
        let mut world = sim::scratch_world(&setup, setup.scene.method);
        for tick in 1..=setup.scene.ticks {
            sim::run_tick(&mut world);
            let depth =
                oracle::outside(sim::spheres(&mut world)[0].position, &walls, ball.position)
                    + ball.radius;
            assert!(
                depth < 3e-13 * (ball.position.length() + 200.0) + lost_radius(&setup),
                "{}, tick {tick}: {depth:.1e}",
                file.display()
            );
        }
    }
}

#[test]
fn under_overlap_every_tick_adds_the_velocity_even_in_a_corner() {
    let mut corners = 0;
    for seed in 0..rounds() / 3 {
        let random = &mut Rng::with_seed(seed);
        let room = Room::new(random, DVec3::ZERO);
        let radius = room.clearance * (0.2 + 0.79 * random.f64());
        let mut velocity =
            room.aim(random).normalize() * radius * [0.3, 1.0, 1.5, 1.99][random.usize(..4)];
        let mut position = room.middle;
        let ball = Form::Sphere { position, velocity, radius };
        let setup = with_forms(
            "method = 'overlap'\nrestitution = 0.7",
            room.forms(seed % 4).into_iter().chain([ball]),
        );
        let mut world = sim::scratch_world(&setup, setup.scene.method);
        for tick in 1..=50 {
            let hits = sim::run_tick(&mut world).hits.clone();
            position += velocity;
            for hit in &hits {
                velocity -= 1.7 * velocity.dot(hit.normal).min(0.0) * hit.normal;
            }
            let sphere = sim::spheres(&mut world)[0];
            let error = sphere.position.distance(position).max(sphere.velocity.distance(velocity));
            assert!(error < 1e-9, "seed {seed}, tick {tick}");
            let mut faces: Vec<_> = hits.iter().map(|hit| (hit.target, hit.face)).collect();
            faces.sort();
            faces.dedup();
            assert_eq!(faces.len(), hits.len(), "seed {seed}, tick {tick}: a wall had two turns");
            corners += u64::from(hits.len() > 1);
        }
    }
    assert!(corners > rounds() / 3, "{corners}");
}

#[test]
fn far_from_the_origin_a_sphere_stays_out_of_a_box_or_is_warned_of() {
    let random = &mut Rng::with_seed(21);
    let mut counts = [0, 0];
    for round in 0..1_500 {
        let center = point(random, 10_f64.powi(5 + round % 11));
        let radius = 0.02 + 0.3 * random.f64();
        let degrees = point(random, 180.0);
        let solid = Form::Box {
            size: DVec3::splat(2.0),
            pose: Pose { position: center, rotation: degrees },
        };
        let start = 4.0 * point(random, 1.0).normalize();
        let ball = Form::Sphere {
            position: center + start,
            velocity: (point(random, 1.3) - start) / 20.0,
            radius,
        };
        let setup = with_forms("method = 'swept'", [solid, ball]);
        let is_warned = !sim::warnings(&setup, &View::default()).is_empty();
        counts[usize::from(is_warned)] += 1;
        assert!(!is_warned || center.length() > 1e8, "round {round}");
        let mut world = sim::scratch_world(&setup, setup.scene.method);
        for _ in 0..40 {
            sim::run_tick(&mut world);
            let local =
                rotation(degrees).transpose() * (sim::spheres(&mut world)[0].position - center);
            let gap = (local.abs() - 1.0).max(DVec3::ZERO).length();
            assert!(
                is_warned || gap > 0.99 * radius,
                "round {round}: {gap} from the box, with radius {radius}"
            );
        }
    }
    assert!(counts.iter().all(|&count| count > 400), "{counts:?}");
}

#[test]
fn in_a_corridor_or_a_duct_that_fits_it_a_sphere_runs_along() {
    let random = &mut Rng::with_seed(22);
    for round in 0..1_200 {
        let (center, degrees) = if round < 120 {
            Default::default()
        } else {
            (point(random, 90.0), point(random, 180.0))
        };
        let turn = rotation(degrees);
        let radius = [1.0, 0.1, 1.0 / 3.0][random.usize(..3)];
        // Every fifth is a little too narrow.
        let gap = if round % 5 == 4 { 0.9 * radius } else { radius };
        let sides = [2, 3, 4][round % 3];
        let wall = |side: usize| {
            let around = rotation(DVec3::Z * 360.0 * side as f64 / sides as f64);
            let [out, across, along] =
                [around.x_axis, around.y_axis, around.z_axis].map(|axis| turn * axis);
            let origin = center + gap * out;
            match round / 3 % 2 {
                0 => Form::Quad { origin, u: across, w: along, s: [-30.0, 30.0], t: [-30.0, 30.0] },
                _ => Form::Triangle {
                    corners: [
                        origin - 90.0 * across - 30.0 * along,
                        origin + 90.0 * across - 30.0 * along,
                        origin + 90.0 * along,
                    ],
                },
            }
        };
        let local = point(random, 1.0);
        let e = [1.0, 1.0, 0.9, 0.5, 0.0][random.usize(..5)];
        let ball = Form::Sphere { position: center, velocity: turn * local, radius };
        let settings = format!("method = 'swept'\nticks = 20\nrestitution = {e:?}");
        let (hits, ends) = fly(&with_forms(&settings, (0..sides).map(wall).chain([ball])));
        let kept = turn * DVec3::new(0.0, if sides == 2 { local.y } else { 0.0 }, local.z);
        assert!((1..250).contains(&hits.len()), "round {round}: {} hits", hits.len());
        assert!(ends[0].0.distance(center + 20.0 * kept) < 1e-8, "round {round}");
        // An elastic sphere keeps its speed across, although that can take it nowhere.
        let across = if e == 1.0 { (turn * local).distance(kept) } else { 0.0 };
        assert!((ends[0].1.distance(kept) - across).abs() < 1e-9, "round {round}");
    }
}

#[test]
fn a_point_that_lands_on_a_seam_bounces_as_off_one_floor() {
    let random = &mut Rng::with_seed(23);
    for round in 0..3_000 {
        let degrees =
            [DVec3::ZERO, 90.0 * point(random, 2.0).round(), point(random, 180.0)][round % 3];
        let turn = rotation(degrees);
        let shift = point(random, 9.0).round();
        let tile = |[x, z]: [f64; 2]| {
            let size = DVec3::new(4.0, 1.0, 4.0);
            let pose = Pose { position: shift + turn * DVec3::new(x, -0.5, z), rotation: degrees };
            let solid = Polytope::cuboid(DVec3::ZERO, size, rotation(DVec3::ZERO));
            let surface = Arc::new(Surface::new(
                solid.faces.iter().flat_map(|face| face.triangles()).collect(),
            ));
            match round / 3 % 3 {
                0 => Form::Box { size, pose },
                1 => Form::Hull { points: solid.vertices, pose },
                _ => Form::Mesh {
                    file: MeshFile { surface, ..MeshFile::default() },
                    pose,
                    scale: 1.0,
                },
            }
        };
        let mut places = [[2.0, 2.0], [-2.0, 2.0], [2.0, -2.0], [-2.0, -2.0]];
        random.shuffle(&mut places);
        // On the seam of two tiles, or where all four meet.
        let landing = DVec3::Z * f64::from(random.i8(-1..=1));
        let v = (point(random, 4.0).round() / 4.0).with_y(-2.0);
        let time = [1.0, 1.5, 2.0][random.usize(..3)];
        let e = [1.0, 0.5, 0.0][random.usize(..3)];
        let ball = Form::Sphere {
            position: shift + turn * (landing - time * v),
            velocity: turn * v,
            radius: 0.0,
        };
        let settings = format!("method = 'swept'\nticks = 3\nrestitution = {e:?}");
        let (hits, ends) = fly(&with_forms(&settings, places.map(tile).into_iter().chain([ball])));
        assert!(
            hits.len() == 1 && ends[0].1.distance(turn * v.with_y(2.0 * e)) < 1e-9,
            "round {round}: {hits:?}"
        );
    }
}
