//! Checks a charge without the robot: the failure's scene is saved, read and simulated, and the path
//! is measured with other geometry.

use std::sync::Arc;

use crate::geometry::DVec3;
use crate::marking::hunt::Failure;
use crate::scene::{Scene, Setup, write};
use crate::script::{self, Code, Level, Reply, built_in_mover};
use crate::sim::Timeline;
use crate::testing::document;
use crate::testing::oracle::{least, to_points};
use crate::text::keyword::Keyword;

fn path_in(scene: Scene) -> Vec<DVec3> {
    let method = scene.method;
    let mut timeline = Timeline::new(Setup::new(Arc::new(scene)), method);
    timeline.extend(u32::MAX, None);
    timeline.tracks[0].marks.clone()
}

/// Where the built-in mover gets if it cuts `v` into many short ticks.
pub fn finely(level: &Arc<Level>, mut p: DVec3, v: DVec3, r: f64, ticks: u32) -> DVec3 {
    let mover = built_in_mover().script().as_ref().unwrap();
    for _ in 0..ticks {
        p = script::walk(mover, level, p, v / f64::from(ticks), r).unwrap();
    }
    p
}

pub fn really_happens(code: &str, failure: &Failure) -> bool {
    let saved = document(&write::fresh(&failure.document(Some(&Code::new(code)))));
    let walk = failure.case.walk().unwrap();
    let (v, r) = (walk.v, walk.r);
    let path = path_in(Scene::clone(&saved.scene));
    let tick = saved.view.tick as usize;
    let (p, end) = (path[tick - 1], path[tick]);
    assert_eq!(p, walk.p);

    let distance = |p: DVec3| {
        walk.walls().iter().map(|wall| to_points(p, &wall.corners())).fold(f64::MAX, f64::min)
    };
    assert!(distance(path[0]) > r - 1e-6);
    let Reply::Vector(got) = failure.got else { return false };
    // The simulation halts at an error, at NaN, and far beyond any level.
    if !(0.0..1e50).contains(&got.length()) {
        return end == p;
    }
    assert_eq!(end, got);
    match failure.cause().name() {
        "goes-through" => {
            let is_crossed = |corners: [DVec3; 4]| least(|l| to_points(p.lerp(end, l), &corners)).1;
            let mut walls = walk.walls().iter();
            distance(end) < 0.95 * r || walls.any(|wall| is_crossed(wall.corners()) < 1e-6)
        }
        "speeds-up" => end.distance(p) > v.length() + 0.1 * r || (end - p).dot(v) < -0.01,
        "jitters" => {
            // A hundred ticks later it still turns back.
            let later = path_in(Scene { ticks: walk.ticks + 100, ..Scene::clone(&saved.scene) });
            let turns_back =
                |three: &&[DVec3]| (three[1] - three[0]).dot(three[2] - three[1]) < 0.0;
            let stretch = &later[later.len() - 9..];
            let is_seen = stretch.windows(2).any(|two| two[0].distance(two[1]) > 0.1 * r);
            is_seen && stretch.windows(3).filter(turns_back).count() >= 4
        }
        "sticks" => {
            let stretch = &path[path.len() - 7..];
            let could = |&p: &DVec3| finely(&walk.level(), p, v, r, 50) - p;
            let possible: DVec3 = stretch[..6].iter().map(could).sum();
            let progress = (stretch[6] - stretch[0]).dot(possible.normalize());
            possible.length() > 1.5 * v.length() && progress < 0.7 * possible.length()
        }
        _ => false,
    }
}
