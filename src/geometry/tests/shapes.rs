//! Walls, rods, hulls and meshes.

use std::sync::Arc;

use fastrand::Rng;
use glam::{DMat3, dvec3};

use super::numbers::{sign, volume};
use super::{HALF, Place, assert_close, assert_near, in_awkward_places, lattice_point, point};
use crate::geometry::*;

#[test]
fn a_slanted_quad_knows_its_plane_and_coordinates() {
    in_awkward_places(5, |place, random| {
        let u = dvec3(0.7, 0.1, 0.0);
        let w = dvec3(1.0 / 3.0, 1.3, 0.0);
        let [s, t, height] = point(random, 2.0).to_array();
        let quad =
            Flat::quad(place.shift, place.vector(u), place.vector(w), [-0.3, 0.9], [0.1, 1.7]);
        let foot = place.point(s * u + t * w);
        let p = place.point(s * u + t * w + height * DVec3::Z);
        let (found_s, found_t) = quad.coordinates(p);
        assert_near(dvec3(found_s, found_t, quad.height(p) / place.scale), dvec3(s, t, height));
        assert_close(quad.plane.dot(p) / place.scale, height);
        assert_near(quad.plane.foot(p) / place.scale, foot / place.scale);
        assert_near(quad.point_at(s, t) / place.scale, foot / place.scale);
        assert_near(
            Piece::Flat(&quad).middle() / place.scale,
            place.point(0.3 * u + 0.9 * w) / place.scale,
        );
        assert_eq!(quad.is_over(p), (-0.3..0.9).contains(&s) && (0.1..1.7).contains(&t));
        assert_close(
            quad.extent.margin(s, t),
            0.5 - ((s - 0.3).abs() / 1.2).max((t - 0.9).abs() / 1.6),
        );
        let leaning = |angle: f64| place.turn * dvec3(angle, 0.0, -1.0);
        assert!(
            quad.plane.is_parallel_to(leaning(1e-10)) && !quad.plane.is_parallel_to(leaning(1e-8))
        );
    });
}

#[test]
fn a_wall_has_its_border_its_triangles_and_an_area_above_noise() {
    let quad = Flat::quad(dvec3(0.0, 0.0, -9.0), DVec3::X, DVec3::Y, [0.1, 0.7], [-12.0, 0.3]);
    let [a, b, c, d] =
        [(0.1, -12.0), (0.7, -12.0), (0.7, 0.3), (0.1, 0.3)].map(|(x, y)| dvec3(x, y, -9.0));
    assert_eq!(quad.triangles().collect::<Vec<_>>(), [[a, b, c], [a, c, d]]);
    assert_eq!((quad.extent.ranges(), quad.magnitude()), (([0.1, 0.7], [-12.0, 0.3]), 12.0));
    assert!(
        quad.is_over(dvec3(0.7, 0.3, 5.0)) && !quad.is_over(dvec3(0.7_f64.next_up(), 0.3, 5.0))
    );
    assert_eq!(quad.nearest(dvec3(0.2, 0.0, -9.0)).normal, DVec3::Z);
    assert_eq!(Extent::Triangle.ranges(), ([0.0, 1.0], [0.0, 1.0]));
    for (s, t, margin) in [(0.1, 0.3, 0.1), (0.3, -0.2, -0.2), (0.7, 0.6, -0.3)] {
        assert_close(Extent::Triangle.margin(s, t), margin);
    }
    for scale in [1e-20, 1.0, 1e12] {
        let u = dvec3(0.1, 0.7, 1.0 / 3.0) * scale;
        let line = [DVec3::ZERO, u, u * 0.3];
        let sliver = [DVec3::ZERO, u, u * 0.3 + 1e-12 * scale * DVec3::X];
        assert_eq!([line, sliver].map(|corners| Flat::triangle(corners).has_area()), [false, true]);
        assert_close(Flat::triangle(line).nearest(2.0 * u).distance / scale, u.length() / scale);
    }
}

#[test]
fn the_nearest_point_of_a_wall_is_on_the_right_feature() {
    in_awkward_places(6, |place, random| {
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
            .map(|(x, y)| dvec3(x, y, 0.0) * HALF);
        let quad = Shape::Flat(Flat::parallelogram(corners.map(|corner| place.point(corner))));
        let p = point(random, 1.5);
        let closest = p.clamp(corners[0], corners[2]);
        let sides = [p.y < -HALF.y, p.x > HALF.x, p.y > HALF.y, p.x < -HALF.x];
        let edge =
            sides.iter().position(|&is_beyond| is_beyond).map_or(Feature::Face, Feature::Edge);
        let feature =
            corners.iter().position(|&corner| corner == closest).map_or(edge, Feature::Corner);
        assert_eq!(place.assert_nearest(&quad, p, closest, p.distance(closest)).feature, feature);
        // Beyond its last edge, a triangle's corners come round after three.
        let triangle = Flat::triangle([0, 1, 3].map(|i| place.point(corners[i])));
        let beside =
            [-1.0, 0.1, 1.0].map(|y| triangle.nearest(place.point(dvec3(-2.0, y, p.z))).feature);
        assert_eq!(beside, [Feature::Corner(0), Feature::Edge(2), Feature::Corner(2)]);
    });
}

#[test]
fn the_nearest_point_of_a_rod_is_on_the_right_feature() {
    in_awkward_places(7, |place, random| {
        let half = 0.7;
        let radius = 0.9;
        let p = point(random, 1.4);
        let rod = place.rod(half, radius);
        let end = usize::from(p.z > 0.0);
        let core = dvec3(0.0, 0.0, p.z.clamp(-half, half));
        let closest = core + radius * (p - core).normalize();
        let found = place.assert_nearest(
            &Shape::Solid(Solid::Capsule(rod)),
            p,
            closest,
            p.distance(core) - radius,
        );
        assert_eq!(found.feature, if core.z == p.z { Feature::Side } else { Feature::Dome(end) });

        let flat = p.truncate();
        let cap = half.copysign(p.z);
        let candidates = [
            (flat.clamp_length_max(radius).extend(cap), Feature::Cap(end)),
            ((flat.normalize() * radius).extend(core.z), Feature::Side),
        ];
        let (closest, feature) =
            candidates[usize::from(candidates[1].0.distance(p) < candidates[0].0.distance(p))];
        let outside = [flat.length() > radius, p.z.abs() > half];
        let distance = p.distance(closest) * if outside == [false; 2] { -1.0 } else { 1.0 };
        let found = place.assert_nearest(&Shape::Solid(Solid::Cylinder(rod)), p, closest, distance);
        assert_eq!(found.feature, if outside == [true; 2] { Feature::Rim(end) } else { feature });
    });
}

#[test]
fn a_point_on_a_seam_or_the_axis_of_a_rod_has_one_answer() {
    let rod = Rod { from: DVec3::ZERO, to: dvec3(0.0, 0.0, 4.0), radius: 1.0 };
    let on_cylinder = |x: f64, z: f64| rod.nearest_on_cylinder(dvec3(x, 0.0, z));
    let seams = [(1.0, 5.0), (2.0, 4.0), (1.0, 0.0)].map(|(x, z)| on_cylinder(x, z).feature);
    assert_eq!(seams, [Feature::Cap(1), Feature::Side, Feature::Cap(0)]);
    for found in [on_cylinder(0.0, 2.0), rod.nearest_on_capsule(dvec3(0.0, 0.0, 2.0))] {
        assert_eq!((found.distance, found.normal.z, found.normal.length()), (-1.0, 0.0, 1.0));
    }
    let (on_segment, along) =
        nearest_on_segment(dvec3(0.1, 0.0, 0.0), dvec3(3.1, 3.0, 0.0), dvec3(2.1, 0.0, 7.0));
    assert_near(on_segment, dvec3(1.1, 1.0, 0.0));
    assert_close(along, 1.0 / 3.0);
}

#[test]
fn a_box_its_hull_and_its_mesh_have_one_surface() {
    in_awkward_places(8, |place, random| {
        let cuboid = place.cuboid();
        let p = point(random, 1.2) * HALF;
        let mut closest = p.clamp(-HALF, HALF);
        let axis = (p.abs() - HALF).max_position();
        let side = if closest == p { -1.0 } else { 1.0 };
        closest[axis] = HALF[axis].copysign(p[axis]);
        let hull = Polytope::hull(&[&cuboid.vertices[..], &[place.point(0.9 * HALF)]].concat());
        assert_eq!(
            (hull.vertices.len(), cuboid.creases().len(), hull.creases().len()),
            (8, 12, 12)
        );
        for (shape, side, faces) in [
            (Shape::Solid(Solid::Polytope(cuboid)), side, 6),
            (Shape::Solid(Solid::Polytope(hull)), side, 12),
            (Shape::Mesh(box_mesh(place, [1.0, -1.0][random.usize(..2)])), 1.0, 12),
        ] {
            let found = place.assert_nearest(&shape, p, closest, side * p.distance(closest));
            assert_close(shape.face(found.face).unwrap().height(found.point) / place.scale, 0.0);
            assert_eq!((shape.face_count(), shape.face(faces)), (faces, None));
            let reach = DMat3::from_quat(place.turn).abs() * HALF;
            assert_near((shape.bounds().max - place.shift) / place.scale, reach);
            assert_near((shape.bounds().min - place.shift) / place.scale, -reach);
        }
    });
}

/// A negative `mirror` turns the box inside out, and leaves it where it is.
fn box_mesh(place: &Place, mirror: f64) -> Mesh {
    let upright = Polytope::cuboid(DVec3::ZERO, 2.0 * HALF, DMat3::IDENTITY);
    let surface = Surface::new(upright.faces.iter().flat_map(Flat::triangles).collect());
    assert_close(surface.area(), 8.0 * (HALF.x * HALF.y + HALF.y * HALF.z + HALF.z * HALF.x));
    Mesh::new(Arc::new(surface), place.shift, DMat3::from_quat(place.turn), mirror * place.scale)
}

#[test]
fn a_mesh_offers_its_faces_to_a_step_that_only_just_reaches_it() {
    in_awkward_places(9, |place, random| {
        let mesh = Shape::Mesh(box_mesh(place, [1.0, -1.0][random.usize(..2)]));
        let reach = [0.0, 0.3][random.usize(..2)];
        let offered = |gap: f64| {
            let v = dvec3(-1.7, 0.1, 0.2);
            let mut count = 0;
            let p0 = place.point(dvec3(HALF.x + gap, 0.1, 0.2) - v);
            mesh.pieces_along(p0, place.vector(v), reach * place.scale, &mut |face, piece| {
                assert_eq!(piece.faces(), [mesh.face(face).unwrap()]);
                count += 1;
                1.0
            });
            count
        };
        assert!(offered(reach) >= 2 && offered(reach + 1e-6) == 0);
    });
    let surface = |x: f64| Surface::new(vec![[DVec3::ZERO, DVec3::Y, x * DVec3::X]]);
    assert!(surface(0.1) == surface(0.1) && surface(0.1) != surface(0.2));
}

#[test]
fn a_support_point_reaches_as_far_as_its_shape() {
    in_awkward_places(10, |place, random| {
        let d = point(random, 1.0);
        let rod = place.rod(0.7, 0.3);
        let points: Vec<DVec3> = (0..random.usize(1..20)).map(|_| point(random, 1.0)).collect();
        let hull = Polytope::hull(&points.iter().map(|&p| place.point(p)).collect::<Vec<_>>());
        for (solid, reach, is_curved) in [
            (Solid::Polytope(place.cuboid()), d.abs().dot(HALF), false),
            (Solid::ball(place.shift, 0.3 * place.scale), 0.3 * d.length(), false),
            (Solid::Capsule(rod), 0.7 * d.z.abs() + 0.3 * d.length(), false),
            (Solid::Cylinder(rod), 0.7 * d.z.abs() + 0.3 * d.truncate().length(), true),
        ] {
            let piece = Piece::Solid(&solid);
            assert_close(
                (piece.support(place.turn * d) - place.shift).dot(place.turn * d) / place.scale,
                reach,
            );
            assert_near(piece.middle() / place.scale, place.shift / place.scale);
            assert_eq!(piece.is_curved(), is_curved);
        }
        let farthest = points.iter().max_by(|a, b| a.dot(d).total_cmp(&b.dot(d))).unwrap();
        assert_eq!(hull.support(place.turn * d), place.point(*farthest));
    });
}

#[test]
fn a_hull_is_closed_and_has_no_point_outside_it() {
    let random = &mut Rng::with_seed(11);
    for _ in 0..20 {
        let points: Vec<DVec3> = (0..12).map(|_| lattice_point(random) + 0.1).collect();
        let hull::Triangulation { triangles: faces, has_volume } = hull::triangulate(&points);
        let edges: Vec<_> = faces.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]).collect();
        assert!(
            has_volume
                && faces.len() >= 4
                && edges.iter().all(|&(from, to)| edges.contains(&(to, from)))
        );
        for [a, b, c] in faces.iter().map(|face| face.map(|i| points[i])) {
            let sides: Vec<i32> = points.iter().map(|&p| sign(&volume([a, b, c, p]))).collect();
            assert!(sides.contains(&-1) && !sides.contains(&1));
        }
    }
}

#[test]
fn a_flat_hull_is_its_outline_and_has_no_inside() {
    let mut points: Vec<DVec3> =
        (0..16).map(|i| dvec3(f64::from(i % 4), 0.3, f64::from(i / 4)) / 3.0).collect();
    Rng::with_seed(12).shuffle(&mut points);
    let square = Polytope::hull(&points);
    assert_eq!((square.vertices.len(), square.faces.len(), square.creases().len()), (4, 2, 4));
    for y in [-0.6, 0.8] {
        assert_close(square.nearest(dvec3(0.2, y, 0.7)).distance, 0.7);
    }
    let line = Polytope::hull(&[0.1, 0.7, -0.3, 0.1].map(DVec3::splat));
    assert_eq!(line.vertices, [0.7, -0.3].map(DVec3::splat));
    assert!(
        !line.has_volume
            && !Polytope::cuboid(DVec3::ZERO, HALF.with_y(0.0), DMat3::IDENTITY).has_volume
    );
}
