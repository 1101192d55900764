//! Draws a kept flight as a gray ghost.

use super::explanation::Explanation;
use super::kept_flight::{KeptPath, flat_walls};
use crate::figure::{ColorRole, Pen, Sketch};
use crate::geometry::DVec3;
use crate::text::msg;

pub fn draw(sketch: &mut Sketch, explanation: &Explanation) {
    let Some(kept) = &explanation.view_state.kept_flight else { return };
    let pen = Pen::thin(ColorRole::Faint);
    let now = explanation.time();
    for (index, path) in kept.paths.iter().enumerate() {
        let seen = path.corners.iter().map(|&(time, p)| explanation.as_seen(p, time));
        sketch.polyline(seen, Pen::bold(ColorRole::Faint).faded(0.55));
        if let Some(center) = path.at(now) {
            sketch.ghost(explanation.as_seen(center, now), path.radius, pen);
        }
        if explanation.sphere() == Some(index)
            && let Some(at) = place_for_label(sketch, explanation, path)
        {
            sketch.label(at, sketch.projector.up, pen, String::new(), Some(msg!("kept-flight")));
        }
    }
    if explanation.viewer == DVec3::ZERO {
        let present_walls = flat_walls(explanation.setup);
        for corners in kept.walls.iter().filter(|&corners| !present_walls.contains(corners)) {
            sketch.polyline(corners.iter().chain(corners.first()).copied(), pen.faded(0.55));
        }
    }
}

/// The point of the kept path that is in sight and farthest from the present flight, so that there
/// is no doubt which of the two is meant.
fn place_for_label(sketch: &Sketch, explanation: &Explanation, path: &KeptPath) -> Option<DVec3> {
    const SAMPLES: u32 = 60;
    let track = explanation.track(explanation.sphere()?)?;
    let (end, _) = *path.corners.last()?;
    let times = (0..=SAMPLES).map(|sample| end * f64::from(sample) / f64::from(SAMPLES));
    let present: Vec<DVec3> = times.clone().map(|time| track.at(time)).collect();
    let mut best = None;
    let mut widest_gap = 0.0;
    for time in times.chain([explanation.time()]) {
        let Some(p) = path.at(time) else { continue };
        let gap = present.iter().map(|&other| p.distance(other)).fold(f64::INFINITY, f64::min);
        let seen = explanation.as_seen(p, time);
        if gap >= widest_gap && sketch.projector.sees(seen) {
            widest_gap = gap;
            best = Some(seen);
        }
    }
    best
}
