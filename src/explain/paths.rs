//! The flight: the trail so far, the predicted path, the hits, and the race between the methods.

use super::explanation::Explanation;
use crate::figure::{Glyph, Ink, Pen, Sketch};
use crate::geometry::DVec3;
use crate::methods::{Method, TestKind};
use crate::scene::Overlay;
use crate::sim::{Hit, Target, Track};
use crate::text::keyword::Keyword;
use crate::text::msg;

/// Past this many, more of a path is only a tangle.
const MOST_CORNERS: usize = 600;
const MOST_HIT_MARKS: usize = 60;
/// For how many ticks the ring of a hit keeps spreading.
const RIPPLE_TICKS: f64 = 4.0;

pub fn draw(sketch: &mut Sketch, explanation: &Explanation) {
    let view = &explanation.view_state.view;
    let now = explanation.time();
    for (index, track) in explanation.simulation.timeline.tracks.iter().enumerate() {
        let strength = if explanation.sphere() == Some(index) { 1.0 } else { 0.6 };
        let is_stepping = sketch.is_detailed
            && explanation.shows_code()
            && explanation
                .pair_test
                .as_ref()
                .is_some_and(|pair_test| !pair_test.trace.is_finished());
        if view.shows(Overlay::Path) && !explanation.view_state.hides_result && !is_stepping {
            let ahead =
                path(explanation, track, now, (track.marks.len() - 1) as f64).take(MOST_CORNERS);
            sketch.polyline(ahead, Pen::thin(Ink::Sphere).dotted().faded(0.75 * strength));
        }
        if view.shows(Overlay::Trail) {
            let bends = track.bends.partition_point(|(time, _)| *time < now);
            let since = bends.checked_sub(MOST_CORNERS).map_or(0.0, |oldest| track.bends[oldest].0);
            let pen = Pen::thin(Ink::Sphere).faded(strength);
            sketch.polyline(
                path(explanation, track, since, now),
                Pen::hair(Ink::Sphere).faded(0.7 * strength),
            );
            let past = track
                .marks
                .iter()
                .enumerate()
                .take(now as usize + 1)
                .rev()
                .take(2_000 / explanation.simulation.timeline.tracks.len());
            for (tick, &mark) in past {
                sketch.mark(explanation.seen(mark, tick as f64), Glyph::Dot, pen);
            }
        }
    }
    // A sphere of radius 0, or one too small to see, still gets a marker.
    for (index, sphere) in explanation.setup.spheres.iter().enumerate().take(300) {
        let center = explanation.center(index);
        if sphere.radius < 3.0 * sketch.lens.unit_at(center)
            && (explanation.setup.spheres.len() <= 300 || sphere.radius == 0.0)
        {
            sketch.mark(center, Glyph::Dot, Pen::bold(Ink::Sphere));
            sketch.mark(center, Glyph::Ring(7.0), Pen::thin(Ink::Sphere));
        }
    }
    if view.shows(Overlay::Race) && !explanation.view_state.hides_result {
        race(sketch, explanation);
    }
}

fn path(
    explanation: &Explanation,
    track: &Track,
    from: f64,
    to: f64,
) -> impl Iterator<Item = DVec3> {
    track.between(from, to).map(|(time, p)| explanation.seen(p, time))
}

/// One ghost for each method. Their rings differ in size, so that all show while they fly together.
fn race(sketch: &mut Sketch, explanation: &Explanation) {
    let Some(sphere) = explanation.sphere() else { return };
    let radius = explanation.setup.spheres[sphere].radius;
    for (lane, &method) in explanation.setup.scene.methods().iter().enumerate() {
        let Some(track) = explanation
            .simulation
            .timeline_of(method)
            .and_then(|timeline| timeline.tracks.get(sphere))
        else {
            continue;
        };
        let pen = Pen::thin(explanation.setup.algorithm(method).ink());
        let center = explanation.seen(track.at(explanation.time()), explanation.time());
        sketch.polyline(path(explanation, track, 0.0, explanation.time()).take(MOST_CORNERS), pen);
        // The reference has the true radius. A larger ring would seem to cut the wall.
        let inset = (Method::BUILT_IN.len() - 1).checked_sub(lane).unwrap_or(lane);
        let size = radius.max(14.0 * sketch.lens.unit()) - 2.5 * inset as f64 * sketch.lens.unit();
        sketch.ghost(center, size, pen);
        let (sin, cos) = [1.2_f64, 1.9, -1.4, 1.2, -2.0, -0.4][lane % 6].sin_cos();
        let away = cos * sketch.lens.right + sin * sketch.lens.up;
        let count = sketch.labels.len();
        sketch.mark(center, Glyph::Dot, pen);
        sketch.label(center, away, pen, String::new(), Some(msg!("as-is", text = method.name())));
        if let Some(label) = sketch.labels.get_mut(count) {
            label.standoff = 24.0 + (size / sketch.lens.unit()) as f32;
        }
    }
}

pub fn hits(sketch: &mut Sketch, explanation: &Explanation) {
    let view = &explanation.view_state.view;
    let now = explanation.time();
    if explanation.view_state.hides_result || !view.shows(Overlay::Hit) {
        return;
    }
    let is_crowd = explanation.simulation.timeline.tracks.is_empty();
    let all = if is_crowd {
        &explanation.simulation.frame.log.hits
    } else {
        &explanation.simulation.timeline.hits
    };
    let has_happened = |hit: &Hit| {
        hit.time() <= now
            && (hit.tick < explanation.tick()
                || explanation.l() > 0.0 && hit.tick == explanation.tick())
    };
    let (past, coming) = all.split_at(all.partition_point(has_happened));
    let is_explained = |hit: &&Hit| explanation.sphere().is_some_and(|sphere| hit.involves(sphere));
    for hit in past.iter().rev().filter(|hit| !is_crowd || is_explained(hit)).take(MOST_HIT_MARKS) {
        let pen = Pen::thin(Ink::Hit);
        let age = (now - hit.time()) / RIPPLE_TICKS;
        let at = touch_point(explanation, hit);
        sketch.mark(at, Glyph::Diamond, pen);
        if hit.tick == explanation.tick() {
            sketch.mark(at, Glyph::Burst(20.0), pen);
        }
        if age < 1.0 && !sketch.is_detailed {
            sketch.mark(
                at,
                Glyph::Ring(24.0 + 30.0 * age.sqrt() as f32),
                pen.faded((1.0 - age) as f32),
            );
        }
    }
    if let Some(hit) = coming
        .iter()
        .find(is_explained)
        .filter(|hit| hit.tick > explanation.tick() && view.shows(Overlay::Path))
    {
        let at = touch_point(explanation, hit);
        sketch.mark(at, Glyph::Ring(6.0), Pen::thin(Ink::Hit));
        sketch.label(
            at,
            DVec3::Y - hit.normal,
            Pen::thin(Ink::Hit),
            String::new(),
            Some(msg!("predicted-hit", tick = hit.tick)),
        );
    }
}

/// The point methods hit with the center, and the others with the surface.
fn touch_point(explanation: &Explanation, hit: &Hit) -> DVec3 {
    let method = explanation.setup.method();
    let point = match hit.target {
        _ if method.sees_a_point() => hit.center,
        // By the end of the tick, the sphere is already some way in.
        Target::Wall(wall) if method.kind() == TestKind::Snapshot => {
            let way = hit.time() * explanation.setup.walls[wall].velocity;
            explanation.setup.walls[wall].shape.nearest(hit.center - way).point + way
        }
        _ => hit.center - explanation.setup.spheres[hit.sphere].radius * hit.normal,
    };
    explanation.seen(point, hit.time())
}
