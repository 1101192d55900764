//! Tests of the swept sphere as pure geometry, with no simulation.

use std::sync::Arc;

use fastrand::Rng;
use parry3d_f64::math::{Pose as PeerPose, Vector};
use parry3d_f64::query::{ShapeCastOptions, cast_shapes};
use parry3d_f64::shape::Ball;

use crate::collision::Contact;
use crate::geometry::{DVec3, Flat, Mesh, Polytope, Rod, Shape, Solid, Surface, rotation};
use crate::methods::swept;
use crate::testing::{convex_form, peer_shapes, peer_vector, point};

fn sweep(from: DVec3, to: DVec3, r: f64, shape: &Shape) -> Option<Contact> {
    swept::against_shape(from, to - from, to, r, shape)
}

fn cases(seed: u64, count: usize) -> impl Iterator<Item = (Shape, DVec3, DVec3, f64)> {
    let mut random = Rng::with_seed(seed);
    (0..count).map(move |kind| {
        let shape = convex_form(&mut random, kind, DVec3::ZERO).shape().unwrap();
        (shape, point(&mut random, 3.0), point(&mut random, 2.0), 0.05 + 0.5 * random.f64())
    })
}

#[test]
fn agrees_with_parry_away_from_grazing() {
    let mut hits = 0;
    for (shape, from, to, r) in cases(1, 7_000) {
        let [thin, ours, fat] =
            [r - 1e-3, r, r + 1e-3].map(|r| sweep(from, to, r, &shape).map(|contact| contact.l));
        if thin.is_some() != fat.is_some()
            || thin.zip(fat).is_some_and(|(thin, fat)| thin - fat > 0.01)
        {
            continue;
        }
        let cast = |(pose, peer): &(PeerPose, parry3d_f64::shape::SharedShape)| {
            let start = PeerPose::from_translation(peer_vector(from));
            let options = ShapeCastOptions::with_max_time_of_impact(1.0);
            cast_shapes(
                &start,
                peer_vector(to - from),
                &Ball::new(r),
                pose,
                Vector::ZERO,
                &**peer,
                options,
            )
            .unwrap()
        };
        let theirs = peer_shapes(&shape)
            .iter()
            .filter_map(cast)
            .map(|hit| hit.time_of_impact)
            .reduce(f64::min);
        assert_eq!(ours.is_some(), theirs.is_some(), "{shape:?} {from} {to} {r}");
        assert!(
            (ours.unwrap_or(0.0) - theirs.unwrap_or(0.0)).abs() < 1e-3,
            "{ours:?} {theirs:?} {shape:?}"
        );
        hits += usize::from(ours.is_some());
    }
    assert!(hits > 1_000, "only {hits} hits were compared");
}

#[test]
fn a_contact_is_a_radius_away_with_the_normal_of_that_point_and_nothing_is_touched_sooner() {
    for (shape, from, to, r) in cases(2, 7_000) {
        let contact = sweep(from, to, r, &shape);
        let gap = |l: f64| shape.nearest(from.lerp(to, l)).distance - r;
        let clear_until = contact.map_or(1.0, |contact| contact.l);
        assert!(
            clear_until == 0.0 || (0..50).all(|i| gap(clear_until * f64::from(i) / 50.0) > 0.0),
            "{shape:?}"
        );
        if let Some(contact) = contact.filter(|contact| contact.l > 0.0) {
            assert!(gap(contact.l).abs() < 1e-12, "{contact:?} {shape:?}");
            assert!(
                contact.normal.distance(shape.nearest(from.lerp(to, contact.l)).normal) < 1e-9,
                "{contact:?} {shape:?}"
            );
        }
    }
}

#[test]
fn moving_everything_rigidly_changes_nothing() {
    let random = &mut Rng::with_seed(3);
    for (shape, from, to, r) in cases(4, 3_500) {
        let turn = rotation(point(random, 180.0));
        let shift = point(random, 100.0);
        let moved = |p: DVec3| turn * p + shift;
        let rod = |rod: &Rod| Rod { from: moved(rod.from), to: moved(rod.to), ..*rod };
        let twin = match &shape {
            Shape::Flat(flat) => Shape::Flat(match *flat.corners() {
                [a, b, c] => Flat::triangle([a, b, c].map(moved)),
                ref four => Flat::parallelogram(std::array::from_fn(|i| moved(four[i]))),
            }),
            Shape::Solid(Solid::Capsule(capsule)) => Shape::Solid(Solid::Capsule(rod(capsule))),
            Shape::Solid(Solid::Cylinder(cylinder)) => Shape::Solid(Solid::Cylinder(rod(cylinder))),
            Shape::Solid(Solid::Polytope(solid)) => Shape::Solid(Solid::Polytope(Polytope::hull(
                &solid.vertices.iter().copied().map(moved).collect::<Vec<_>>(),
            ))),
            Shape::Mesh(_) => unreachable!(),
        };
        let here = sweep(from, to, r, &shape);
        let there = sweep(moved(from), moved(to), r, &twin);
        assert_eq!(here.is_some(), there.is_some());
        if let Some((here, there)) = here.zip(there).filter(|(here, _)| here.l > 0.0) {
            assert!(
                (here.l - there.l).abs() < 1e-9
                    && (turn * here.normal).distance(there.normal) < 1e-9,
                "{here:?} {there:?}"
            );
        }
    }
}

/// Whether a segment meets a triangle, all with small whole coordinates, by separating axes in
/// integers.
fn meets_exactly(segment: [DVec3; 2], triangle: [DVec3; 3]) -> bool {
    let [p, q, a, b, c] = [segment[0], segment[1], triangle[0], triangle[1], triangle[2]]
        .map(|point| point.as_i64vec3());
    let mut ways =
        vec![q - p, b - a, c - b, a - c, glam::I64Vec3::X, glam::I64Vec3::Y, glam::I64Vec3::Z];
    ways.extend([a, b, c].iter().flat_map(|corner| [p - corner, q - corner]));
    let normals: Vec<_> = ways.iter().flat_map(|x| ways.iter().map(|y| x.cross(*y))).collect();
    let in_plane: Vec<_> =
        normals.iter().flat_map(|n| ways[..4].iter().map(|way| n.cross(*way))).collect();
    let separates = |axis: &glam::I64Vec3| {
        [p, q].iter().all(|x| [a, b, c].iter().all(|y| axis.dot(*x) < axis.dot(*y)))
    };
    !ways.iter().chain(&normals).chain(&in_plane).any(|axis| separates(axis) || separates(&-*axis))
}

#[test]
fn a_point_against_a_triangle_is_exact_in_every_degenerate_case_and_at_every_scale() {
    let random = &mut Rng::with_seed(5);
    let mut hits = 0;
    for round in 0..6_000 {
        let flatten = if round % 3 == 0 { DVec3::new(1.0, 1.0, 0.0) } else { DVec3::ONE };
        let [p, q, a, b, c] = [(); 5].map(|()| (point(random, 2.4) * flatten).round());
        // A shear takes the flat cases off the axes. Powers of two keep everything exact.
        let scale = [1.0, 2.0_f64.powi(-600), 2.0_f64.powi(140), 2.0_f64.powi(-30)][round % 4];
        let placed = |x: DVec3| (x + DVec3::Z * (x.x - 2.0 * x.y) + 1e6) * scale;
        let contact =
            sweep(placed(p), placed(q), 0.0, &Shape::Flat(Flat::triangle([a, b, c].map(placed))));
        assert_eq!(
            contact.is_some(),
            meets_exactly([p, q], [a, b, c]),
            "{p} {q} against {a} {b} {c} at {scale:e}"
        );
        if let Some(contact) = contact {
            assert!(
                Flat::triangle([a, b, c]).nearest(p.lerp(q, contact.l)).distance < 1e-9
                    && contact.normal.is_normalized()
            );
            hits += 1;
        }
    }
    assert!(hits > 1_000);
}

#[test]
fn a_point_that_passes_an_edge_by_one_bit_misses() {
    let triangle = Shape::Flat(Flat::triangle([DVec3::X, DVec3::new(1.0, 1.0, 0.0), DVec3::ZERO]));
    let through =
        |x: f64| sweep(DVec3::new(x, 0.5, -1.0), DVec3::new(x, 0.5, 1.0), 0.0, &triangle).is_some();
    assert!(through(1.0) && !through(1.0_f64.next_up()));
}

#[test]
fn a_point_meets_a_bare_segment_and_a_flattened_box() {
    let segment =
        Rod { from: DVec3::new(-2.0, 1.0, 2.0), to: DVec3::new(2.0, -1.0, -2.0), radius: 0.0 };
    let contact = sweep(
        DVec3::new(-4.0, -4.0, 0.0),
        DVec3::new(2.0, 2.0, 0.0),
        0.0,
        &Shape::Solid(Solid::Capsule(segment)),
    );
    assert_eq!(contact.map(|contact| contact.l), Some(2.0 / 3.0));
    let square = Shape::Solid(Solid::Polytope(Polytope::cuboid(
        DVec3::ZERO,
        DVec3::new(2.0, 2.0, 0.0),
        rotation(DVec3::ZERO),
    )));
    assert_eq!(
        sweep(DVec3::new(0.0, 2.0, 2.0), -2.0 * DVec3::Z, 0.0, &square)
            .map(|contact| contact.normal),
        Some(DVec3::Z)
    );
}

#[test]
fn the_tree_of_a_placed_mesh_finds_what_every_face_would() {
    let random = &mut Rng::with_seed(6);
    let soup = (0..500)
        .map(|_| point(random, 5.0))
        .collect::<Vec<_>>()
        .into_iter()
        .map(|at| [(); 3].map(|()| at + point(random, 0.6)))
        .collect();
    let mesh = Mesh::new(
        Arc::new(Surface::new(soup)),
        point(random, 2.0),
        rotation(point(random, 90.0)),
        -0.7,
    );
    let (faces, whole): (Vec<Shape>, _) =
        ((0..500).map(|face| Shape::Flat(mesh.face(face))).collect(), Shape::Mesh(mesh));
    for round in 0..300 {
        let (from, to, r) = (point(random, 6.0), point(random, 6.0), f64::from(round % 3) * 0.1);
        let first = faces
            .iter()
            .filter_map(|face| sweep(from, to, r, face))
            .map(|contact| contact.l)
            .reduce(f64::min);
        assert_eq!(sweep(from, to, r, &whole).map(|contact| contact.l), first);
        assert_eq!(
            Some(whole.nearest(from).distance),
            faces.iter().map(|face| face.nearest(from).distance).reduce(f64::min)
        );
    }
}
