//! The flight: the trail so far, the predicted path, the hits, and the race between the methods.

use super::subject::Subject;
use crate::figure::{Glyph, Ink, Pen, Sketch};
use crate::geometry::DVec3;
use crate::methods::{Kind, Method};
use crate::scene::Overlay;
use crate::sim::{Hit, Target, Track};
use crate::text::keyword::Keyword;
use crate::text::msg;

/// Past this many, more of a path is only a tangle.
const MOST_CORNERS: usize = 600;
const MOST_HIT_MARKS: usize = 60;
/// For how many ticks the ring of a hit keeps spreading.
const RIPPLE_TICKS: f64 = 4.0;

pub fn draw(sketch: &mut Sketch, subject: &Subject) {
    let view = &subject.shot.view;
    let now = subject.time();
    for (index, track) in subject.study.timeline.tracks.iter().enumerate() {
        let strength = if subject.sphere() == Some(index) { 1.0 } else { 0.6 };
        let is_stepping = sketch.is_detailed
            && subject.shows_code()
            && subject.probe.as_ref().is_some_and(|probe| !probe.trace.is_finished());
        if view.shows(Overlay::Path) && !subject.shot.veiled && !is_stepping {
            let ahead =
                path(subject, track, now, (track.marks.len() - 1) as f64).take(MOST_CORNERS);
            sketch.polyline(ahead, Pen::thin(Ink::Sphere).dotted().faded(0.75 * strength));
        }
        if view.shows(Overlay::Trail) {
            let bends = track.bends.partition_point(|(time, _)| *time < now);
            let since = bends.checked_sub(MOST_CORNERS).map_or(0.0, |oldest| track.bends[oldest].0);
            let pen = Pen::thin(Ink::Sphere).faded(strength);
            sketch.polyline(
                path(subject, track, since, now),
                Pen::hair(Ink::Sphere).faded(0.7 * strength),
            );
            let past = track
                .marks
                .iter()
                .enumerate()
                .take(now as usize + 1)
                .rev()
                .take(2_000 / subject.study.timeline.tracks.len());
            for (tick, &mark) in past {
                sketch.mark(subject.seen(mark, tick as f64), Glyph::Dot, pen);
            }
        }
    }
    // A sphere of radius 0, or one too small to see, still gets a marker.
    for (index, sphere) in subject.setup.spheres.iter().enumerate().take(300) {
        let center = subject.center(index);
        if sphere.radius < 3.0 * sketch.lens.unit_at(center)
            && (subject.setup.spheres.len() <= 300 || sphere.radius == 0.0)
        {
            sketch.mark(center, Glyph::Dot, Pen::bold(Ink::Sphere));
            sketch.mark(center, Glyph::Ring(7.0), Pen::thin(Ink::Sphere));
        }
    }
    if view.shows(Overlay::Race) && !subject.shot.veiled {
        race(sketch, subject);
    }
}

fn path(subject: &Subject, track: &Track, from: f64, to: f64) -> impl Iterator<Item = DVec3> {
    track.between(from, to).map(|(time, p)| subject.seen(p, time))
}

/// One ghost for each method. Their rings differ in size, so that all show while they fly together.
fn race(sketch: &mut Sketch, subject: &Subject) {
    let Some(sphere) = subject.sphere() else { return };
    let radius = subject.setup.spheres[sphere].radius;
    for (lane, &method) in subject.setup.scene.methods().iter().enumerate() {
        let Some(track) =
            subject.study.timeline_of(method).and_then(|timeline| timeline.tracks.get(sphere))
        else {
            continue;
        };
        let pen = Pen::thin(subject.setup.algorithm(method).ink());
        let center = subject.seen(track.at(subject.time()), subject.time());
        sketch.polyline(path(subject, track, 0.0, subject.time()).take(MOST_CORNERS), pen);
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

pub fn hits(sketch: &mut Sketch, subject: &Subject) {
    let view = &subject.shot.view;
    let now = subject.time();
    if subject.shot.veiled || !view.shows(Overlay::Hit) {
        return;
    }
    let is_crowd = subject.study.timeline.tracks.is_empty();
    let all = if is_crowd { &subject.study.frame.log.hits } else { &subject.study.timeline.hits };
    let has_happened = |hit: &Hit| {
        hit.time() <= now
            && (hit.tick < subject.tick() || subject.l() > 0.0 && hit.tick == subject.tick())
    };
    let (past, coming) = all.split_at(all.partition_point(has_happened));
    let is_explained = |hit: &&Hit| subject.sphere().is_some_and(|sphere| hit.involves(sphere));
    for hit in past.iter().rev().filter(|hit| !is_crowd || is_explained(hit)).take(MOST_HIT_MARKS) {
        let pen = Pen::thin(Ink::Hit);
        let age = (now - hit.time()) / RIPPLE_TICKS;
        let at = touch_point(subject, hit);
        sketch.mark(at, Glyph::Diamond, pen);
        if hit.tick == subject.tick() {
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
        .filter(|hit| hit.tick > subject.tick() && view.shows(Overlay::Path))
    {
        let at = touch_point(subject, hit);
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
fn touch_point(subject: &Subject, hit: &Hit) -> DVec3 {
    let method = subject.setup.method();
    let point = match hit.target {
        _ if method.sees_a_point() => hit.center,
        // By the end of the tick, the sphere is already some way in.
        Target::Wall(wall) if method.kind() == Kind::Snapshot => {
            let way = hit.time() * subject.setup.walls[wall].velocity;
            subject.setup.walls[wall].shape.nearest(hit.center - way).point + way
        }
        _ => hit.center - subject.setup.spheres[hit.sphere].radius * hit.normal,
    };
    subject.seen(point, hit.time())
}
