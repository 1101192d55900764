//! Tests of GJK and EPA: the distance and the penetration depth of two convex shapes.

use fastrand::Rng;

use crate::collision::distance::{self, Separation};
use crate::geometry::{DVec3, Polytope, Rod, Shape, Solid, rotation};
use crate::scene::{Form, Pose};
use crate::testing::{convex_form, peer_shapes, point};

fn between(a: &Shape, b: &Shape) -> Separation {
    let found = distance::between(a.convex().unwrap(), b.convex().unwrap(), &mut (), &mut ());
    assert!(found.converged && found.normal.is_normalized(), "{found:?} for {a:?} and {b:?}");
    found
}

/// How far apart the shapes are along a direction. The signed distance is the greatest of these.
fn gap_along(a: &Shape, b: &Shape, n: DVec3) -> f64 {
    n.dot(b.convex().unwrap().support(-n) - a.convex().unwrap().support(n))
}

#[test]
fn distances_agree_with_parry_and_prove_themselves() {
    let random = &mut Rng::with_seed(12);
    let mut compared = [0, 0];
    for round in 0..4_900 {
        let center = point(random, 1.4);
        let [a, b] = [(round, DVec3::ZERO), (round / 7, center)]
            .map(|(kind, at)| convex_form(random, kind, at).shape().unwrap());
        let found = between(&a, &b);
        let is_curved = round % 7 == 3 || round / 7 % 7 == 3;
        let slack = if is_curved { 1e-6 } else { 1e-9 };
        assert!(
            (gap_along(&a, &b, found.normal) - found.distance).abs() < slack,
            "round {round}: {found:?}"
        );
        assert!(
            (found.on_b - found.on_a).distance(found.distance * found.normal) < 1e3 * slack,
            "round {round}: {found:?}"
        );
        assert!(
            a.nearest(found.on_a).distance.abs() < 1e3 * slack
                && b.nearest(found.on_b).distance.abs() < 1e3 * slack,
            "round {round}"
        );
        if let ([(pose_a, peer_a)], [(pose_b, peer_b)]) =
            (&peer_shapes(&a)[..], &peer_shapes(&b)[..])
        {
            let Some(theirs) =
                parry3d_f64::query::contact(pose_a, &**peer_a, pose_b, &**peer_b, 100.0).unwrap()
            else {
                continue;
            };
            // Parry stops early on round shapes, and may overstate a depth. It can never beat a
            // true one by much.
            assert!(
                theirs.dist < found.distance + 5e-3,
                "round {round}: {} against {}",
                found.distance,
                theirs.dist
            );
            compared[usize::from((theirs.dist - found.distance).abs() > 5e-3)] += 1;
        }
    }
    assert!(compared[0] > 3_000 && compared[1] < 10, "{compared:?}");
}

#[test]
fn polytopes_on_a_lattice_match_their_built_difference() {
    let random = &mut Rng::with_seed(13);
    for round in 0..3_000 {
        // Few whole-number points give touching, coplanar, flat and identical shapes all the time.
        let mut points =
            || (0..random.usize(1..7)).map(|_| point(random, 1.6).round()).collect::<Vec<_>>();
        let of_a = points();
        let of_b = points();
        let of_b = if round % 10 == 0 { of_a.clone() } else { of_b };
        let built = Polytope::hull(
            &of_a.iter().flat_map(|p| of_b.iter().map(move |q| p - q)).collect::<Vec<_>>(),
        );
        let pose = if round % 2 == 0 {
            Pose::default()
        } else {
            Pose { position: point(random, 20.0), rotation: point(random, 180.0) }
        };
        let [a, b] = [of_a, of_b].map(|points| Form::Hull { points, pose }.shape().unwrap());
        let found = between(&a, &b);
        let truth = built.nearest(DVec3::ZERO).distance;
        assert!(
            (found.distance - truth).abs() < 1e-9,
            "round {round}: {} for {truth}",
            found.distance
        );
        assert!(
            (gap_along(&a, &b, found.normal) - truth).abs() < 1e-9,
            "round {round}: {found:?} for {truth}"
        );
    }
}

#[test]
fn concentric_and_identical_round_shapes_get_their_depth() {
    let axis = rotation(DVec3::new(20.0, 30.0, 40.0)).y_axis;
    let rod =
        |half: f64, radius: f64| Rod { from: 7.0 - half * axis, to: 7.0 + half * axis, radius };
    let cylinder = |rod| Shape::Solid(Solid::Cylinder(rod));
    let capsule = |rod| Shape::Solid(Solid::Capsule(rod));
    let cases = [
        (cylinder(rod(3.0, 1.0)), cylinder(rod(3.0, 1.0)), -2.0),
        (cylinder(rod(1.0, 1.0)), cylinder(rod(1.0, 1.0)), -2.0),
        (cylinder(rod(0.5, 4.0)), cylinder(rod(0.5, 4.0)), -1.0),
        (cylinder(rod(3.0, 1.0)), capsule(rod(0.0, 0.5)), -1.5),
        (capsule(rod(1.0, 0.5)), cylinder(rod(3.0, 2.0)), -2.5),
        (capsule(rod(3.0, 1.0)), capsule(rod(3.0, 1.0)), -2.0),
    ];
    for (a, b, depth) in cases {
        let found = between(&a, &b);
        assert!(
            (found.distance - depth).abs() < 1e-6
                && (gap_along(&a, &b, found.normal) - depth).abs() < 1e-6,
            "{found:?} for {depth}"
        );
    }
}
