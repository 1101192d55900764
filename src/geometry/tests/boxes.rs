//! Boxes along the axes, and trees of them.

use fastrand::Rng;
use glam::dvec3;

use super::{assert_close, assert_near, lattice_point, point};
use crate::geometry::*;

#[test]
fn a_box_knows_its_measures() {
    let bounds = Aabb::around([dvec3(0.1, -7.0, 3.0), dvec3(0.5, 2.0, -1.0), dvec3(0.3, 0.0, 0.0)]);
    assert_near(bounds.center(), dvec3(0.3, -2.5, 1.0));
    assert_near(bounds.grown(0.3).size(), dvec3(1.0, 9.6, 4.6));
    assert_close(bounds.distance(dvec3(2.5, -10.0, 9.0)), 7.0);
    assert_eq!((bounds.magnitude(), bounds.distance(dvec3(0.2, 0.0, 0.0))), (7.0, 0.0));
    assert_eq!(
        [1, 2, 4].map(|i| bounds.corners()[i]),
        [dvec3(0.5, -7.0, -1.0), dvec3(0.1, 2.0, -1.0), dvec3(0.1, -7.0, 3.0)]
    );
    assert!(
        Aabb::around([]).is_empty() && !Aabb::around([DVec3::ONE]).is_empty() && !bounds.is_empty()
    );
}

#[test]
fn touching_a_box_counts() {
    let random = &mut Rng::with_seed(3);
    let mut grazes = 0;
    for _ in 0..4_000 {
        let [a, b, p, q] = [(); 4].map(|()| lattice_point(random));
        let bounds = Aabb::around([a, b]);
        let other = Aabb::around([p, q]);
        assert_eq!(
            bounds.overlaps(&other),
            bounds.min.cmple(other.max).all() && other.min.cmple(bounds.max).all()
        );
        // In thirds, every wall is crossed at a whole number of sixtieths of the step.
        let [low, high, from, to] =
            [bounds.min, bounds.max, p, q].map(|thirds| (thirds * 3.0).round());
        let is_inside = |&i: &u32| {
            let at = 60.0 * from + f64::from(i) * (to - from);
            at.cmpge(60.0 * low).all() && at.cmple(60.0 * high).all()
        };
        let inside: Vec<u32> = (0..=60).filter(is_inside).collect();
        grazes += usize::from(inside.len() == 1);
        assert_close(
            bounds.entry(p, q - p).unwrap_or(-1.0),
            inside.first().map_or(-1.0, |&i| f64::from(i) / 60.0),
        );
    }
    assert!(grazes > 100, "{grazes}");
}

#[test]
fn a_tree_finds_the_nearest_item_and_looks_at_few() {
    let random = &mut Rng::with_seed(4);
    for count in [0, 1, 4, 5, 9, 2_000] {
        let points: Vec<DVec3> =
            (0..count).map(|_| point(random, 1.0) * dvec3(1.0, 9.0, 3.0) + 1e6).collect();
        let tree = Bvh::new(&points.iter().map(|&p| Aabb { min: p, max: p }).collect::<Vec<_>>());
        let mut seen = Vec::new();
        tree.search(&|_| Some(0.0), &mut |item| {
            seen.push(item);
            0.0
        });
        seen.sort_unstable();
        assert_eq!(seen, (0..count).collect::<Vec<_>>());
        tree.search(&|_| None, &mut |_| panic!("every box was ruled out"));
        let mut visits = 0;
        for _ in 0..50 {
            let p = point(random, 2.0) + 1e6;
            let mut best = f64::INFINITY;
            tree.search(&|bounds| Some(bounds.distance(p)), &mut |item| {
                best = best.min(points[item].distance(p));
                visits += 1;
                best
            });
            assert_eq!(best, points.iter().map(|q| q.distance(p)).fold(f64::INFINITY, f64::min));
        }
        assert!(visits < 50 * 20, "{visits}");
    }
}
