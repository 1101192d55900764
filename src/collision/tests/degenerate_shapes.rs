//! Tests of shapes that have collapsed, or nearly: flat hulls, slivers, and rods on one axis.

use fastrand::Rng;

use crate::collision::distance;
use crate::geometry::{DVec3, Flat, Polytope, Rod, Shape, Solid, rotation};
use crate::methods::swept;
use crate::testing::{oracle, point};

fn hull(points: &[DVec3]) -> Shape {
    Shape::Solid(Solid::Polytope(Polytope::hull(points)))
}

fn tenths(random: &mut Rng, size: f64) -> DVec3 {
    (10.0 * point(random, size)).round() / 10.0
}

/// Checks a sweep against the distance to the shape, and says whether it was a hit.
fn sweep_agrees(shape: &Shape, points: &[DVec3], [from, to]: [DVec3; 2], r: f64) -> bool {
    let gap = |l: f64| oracle::to_points(from.lerp(to, l), points) - r;
    let contact = swept::against_shape(from, to - from, to, r, shape);
    let (closest, least) = oracle::least(gap);
    let story = || format!("{contact:?}, least gap {least}: {from} to {to}, r = {r}, {points:?}");
    match contact.map(|contact| contact.l) {
        None => assert!(least > -1e-9, "{}", story()),
        Some(0.0) => assert!(gap(0.0) < 1e-9, "{}", story()),
        Some(l) => assert!(gap(l).abs() < 1e-9 && (l <= closest || least > -1e-9), "{}", story()),
    }
    contact.is_some()
}

#[test]
fn a_hull_in_one_tilted_plane_is_the_polygon_that_it_looks_like() {
    let random = &mut Rng::with_seed(31);
    let mut hits = 0;
    for round in 0..500 {
        let origin = tenths(random, [0.0, 1.0, 90.0][round % 3]);
        let u = tenths(random, 1.0);
        let w = tenths(random, 1.0);
        // Whole steps of u and w put points in line and on top of each other as well.
        let mut in_plane = |size: f64| {
            let steps = point(random, size).round();
            origin + steps.x * u + steps.y * w
        };
        let points: Vec<DVec3> = (0..4 + round % 2).map(|_| in_plane(1.4)).collect();
        let mut path = [in_plane(4.0), in_plane(4.0)];
        if round % 4 == 0 {
            path[round / 4 % 2] += tenths(random, 1.0);
        }
        hits += usize::from(sweep_agrees(
            &hull(&points),
            &points,
            path,
            [0.1, 1.0 / 3.0][round / 2 % 2],
        ));
    }
    assert!((100..400).contains(&hits), "{hits}");
}

#[test]
fn a_sliver_ends_at_its_tips() {
    let random = &mut Rng::with_seed(32);
    let mut hits = 0;
    for round in 0..3_000 {
        let a = tenths(random, 9.0);
        let along = point(random, 1.0);
        let across = point(random, 1.0);
        let mut corners = [a, a + along, a + along / 3.0 + 10_f64.powi(-(round % 17)) * across];
        random.shuffle(&mut corners);
        let aim = a + (4.0 * random.f64() - 1.5) * along;
        let normal = along.cross(across).normalize();
        let shape = Shape::Flat(Flat::triangle(corners));
        hits += usize::from(sweep_agrees(
            &shape,
            &corners,
            [aim + normal, aim - normal],
            [0.1, 1e-4][round as usize % 2],
        ));
    }
    assert!((500..2_500).contains(&hits), "{hits}");
}

#[test]
fn a_spare_point_on_an_edge_or_a_face_changes_nothing() {
    let random = &mut Rng::with_seed(33);
    let mut inside = 0;
    for round in 0..4_000 {
        let center = tenths(random, 90.0);
        let [a, b, c, d] = [(); 4].map(|()| center + tenths(random, 2.0));
        let walls = [[a, b, c], [a, b, d], [a, c, d], [b, c, d]];
        let middle = (a + b + c + d) / 4.0;
        if oracle::outside(middle, &walls, middle) > -0.05
            || (b - a).cross(c - a).dot(d - a).abs() < 0.1
        {
            continue;
        }
        let shape =
            hull(&[a, b, c, d, a.lerp(b, 0.1), a.lerp(b, 0.7), (a + b + c) / 3.0][..5 + round % 3]);
        let p = a.lerp(b, random.f64()).lerp(middle, 0.02) + point(random, 0.02);
        let nearest = shape.nearest(p);
        let out = oracle::outside(p, &walls, middle);
        assert_eq!(
            swept::against_shape(p, DVec3::ZERO, p, 0.0, &shape).is_some(),
            out < 0.0,
            "round {round}"
        );
        if out < 0.0 {
            let further_out = oracle::outside(p + 1e-6 * nearest.normal, &walls, middle);
            assert!(
                (nearest.distance - out).abs() < 1e-11 && (further_out - out - 1e-6).abs() < 1e-11,
                "round {round}"
            );
            inside += 1;
        }
    }
    assert!(inside > 500, "{inside}");
}

#[test]
fn a_large_hull_is_closed_and_holds_all_its_points() {
    let random = &mut Rng::with_seed(34);
    let on_a_ball: Vec<DVec3> = (0..600).map(|_| point(random, 1.0).normalize()).collect();
    let on_a_lattice = (0..600).map(|_| point(random, 3.0).round() / 3.0).collect();
    let on_a_drum =
        on_a_ball.iter().map(|p| p.with_z(0.0).normalize().with_z(p.z.signum())).collect();
    for points in [on_a_ball, on_a_lattice, on_a_drum] {
        let hull = Polytope::hull(&points);
        let walls: Vec<[DVec3; 3]> = hull.faces.iter().flat_map(Flat::triangles).collect();
        assert_eq!(walls.len(), 2 * hull.vertices.len() - 4, "Euler's formula");
        assert!(points.iter().all(|&p| oracle::outside(p, &walls, DVec3::ZERO) < 1e-9));
    }
}

/// The push along `n` that parts two rods, each of which is a cylinder or else a capsule.
fn push(rods: [(Rod, bool); 2], n: DVec3) -> f64 {
    let reach = |(rod, is_cylinder): (Rod, bool), n: DVec3| {
        let across =
            if is_cylinder { n.cross((rod.to - rod.from).normalize()).length() } else { 1.0 };
        n.dot(rod.from).max(n.dot(rod.to)) + rod.radius * across
    };
    reach(rods[0], n) + reach(rods[1], -n)
}

#[test]
fn rods_on_one_axis_or_nearly_get_their_depth() {
    let random = &mut Rng::with_seed(35);
    for round in 0..std::env::var("ONEFRAME_RODS").map_or(600, |count| count.parse().unwrap()) {
        let center = tenths(random, [0.0, 2.0, 200.0][round % 3]);
        let axis = [tenths(random, 1.0) + 0.05, rotation(point(random, 180.0)).x_axis, DVec3::Y]
            [random.usize(..3)];
        let slop = [0.0, 0.0, 1e-15, 1e-13, 1e-11, 1e-9, 1e-7, 1e-5, 1e-3][random.usize(..9)];
        let mut rod = |is_cylinder: bool| {
            let start = f64::from(random.i8(-5..=5)) / 5.0;
            let length = f64::from(random.i8(1..=10)) / 5.0;
            let [from, to] =
                [start, start + length].map(|along| center + along * axis + point(random, slop));
            (Rod { from, to, radius: [0.3, 0.5, 1.0][random.usize(..3)] }, is_cylinder)
        };
        // Most are capsules, which are quick.
        let rods = [rod(round % 8 < 2), rod(round % 8 == 0 || round % 8 == 2)];
        let [a, b] = rods.map(|(rod, is_cylinder)| {
            Shape::Solid(if is_cylinder { Solid::Cylinder(rod) } else { Solid::Capsule(rod) })
        });
        let found = distance::between(a.convex().unwrap(), b.convex().unwrap(), &mut (), &mut ());
        let slack = if rods[0].1 || rods[1].1 { 1e-6 } else { 1e-9 };
        assert!(
            found.converged && found.normal.is_normalized(),
            "round {round}: {found:?} {rods:?}"
        );
        // The answer is a push that parts them, and no direction does it with less.
        assert!(
            (push(rods, found.normal) + found.distance).abs() < slack,
            "round {round}: {found:?} {rods:?}"
        );
        for (rod, _) in rods {
            let along = (rod.to - rod.from).normalize();
            let (x, y) = along.any_orthonormal_pair();
            let around = (0..720)
                .map(|i| f64::from(i).to_radians() / 2.0)
                .map(|angle| angle.cos() * x + angle.sin() * y);
            for n in around.chain([along, -along]) {
                assert!(
                    push(rods, n) + found.distance > -slack,
                    "round {round}: {n} beats {found:?} {rods:?}"
                );
            }
        }
    }
}
