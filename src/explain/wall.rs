//! The wall that is being explained: a cut through it when it is seen edge-on, and otherwise its
//! grid.

use super::explanation::Explanation;
use super::framing::front;
use crate::figure::eye::where_all_hold;
use crate::figure::number::round_step;
use crate::figure::{Ink, Pen, Sketch, Symbol, Weight};
use crate::geometry::{DVec3, Flat, Shape};
use crate::scene::Overlay;
use crate::text::msg;

/// In points: how far apart the strokes of the hatching are, and how long.
const HATCH: f64 = 13.0;

pub fn draw(sketch: &mut Sketch, explanation: &Explanation) {
    match explanation.flat() {
        Some(flat) if sketch.lens.is_edge_on(&flat) => cut(sketch, explanation, &flat),
        Some(flat) => grid(sketch, explanation, flat),
        None => {}
    }
}

/// The direction on screen in which a wall that is seen edge-on runs, more up or right than not.
pub fn direction(sketch: &Sketch, flat: &Flat) -> DVec3 {
    let along = flat.plane.n.cross(sketch.lens.back).normalize_or(sketch.lens.up);
    if along.dot(sketch.lens.up + 0.5 * sketch.lens.right) < 0.0 { -along } else { along }
}

/// As in a textbook: a heavy line, hatched and shaded on the side away from the sphere's start.
fn cut(sketch: &mut Sketch, explanation: &Explanation, flat: &Flat) {
    let lens = sketch.lens;
    let along = direction(sketch, flat);
    let behind = -front(explanation, flat);
    let middle = flat.plane.foot(lens.eye.target);
    let reach = lens.size.length() / 2.0 * lens.unit();
    let ends = [middle - reach * along, middle + reach * along];
    let tests_infinite_plane = explanation.properties.is_infinite_plane;
    if tests_infinite_plane || explanation.view_state.view.shows(Overlay::Plane) {
        sketch.line(ends[0], ends[1], Pen::thin(Ink::Wall).dotted());
    }
    let has_sides = explanation.shows_code()
        && explanation
            .pair_test
            .as_ref()
            .is_some_and(|pair_test| pair_test.trace.listing.names("before"));
    let top = middle + 0.86 * lens.eye.radius * along;
    if has_sides && explanation.view_state.view.shows(Overlay::Perpendicular) {
        for (sign, key) in [(-1.0, "negative-side"), (1.0, "positive-side")] {
            sketch.label(
                top,
                sign * flat.plane.n,
                Pen::thin(Ink::of_sign(sign)),
                String::new(),
                Some(msg!(key)),
            );
        }
    }
    let Some((a, b)) = (if tests_infinite_plane {
        Some((ends[0], ends[1]))
    } else {
        slice(explanation, flat, ends, lens.back)
    }) else {
        return;
    };
    sketch.line(a, b, Pen { weight: Weight::Lit, ..Pen::of(Symbol::Plane) });
    // A solid has its own body behind the face.
    if explanation
        .wall()
        .is_some_and(|wall| matches!(*explanation.setup.walls[wall].shape, Shape::Solid(_)))
    {
        return;
    }
    let depth = 2.0 * reach * behind;
    sketch.fills.push((vec![a, b, b + depth, a + depth], Pen::hair(Ink::Wall).faded(0.1)));
    let gap = HATCH * lens.unit();
    for stroke in 1..=(a.distance(b) / gap) as u32 {
        let at = a + f64::from(stroke) * gap * along;
        sketch.line(at, at + gap * (behind - along), Pen::thin(Ink::Wall).faded(0.7));
    }
}

/// The part of the line through `ends` that is wall, at the sphere's depth in the picture. There is
/// none if it flies past in front or behind.
fn slice(
    explanation: &Explanation,
    flat: &Flat,
    ends: [DVec3; 2],
    back: DVec3,
) -> Option<(DVec3, DVec3)> {
    let mut through = flat.center();
    if let Some(sphere) = explanation.sphere() {
        let leg = explanation.frame.proposed[sphere];
        let radius = explanation.setup.spheres[sphere].radius;
        let center = leg.p0.midpoint(leg.p1);
        through = flat.nearest(center).point;
        if (through - center).dot(back).abs() > radius + leg.p0.distance(leg.p1) {
            return None;
        }
        // Just inside, so that a cut along an edge or through a corner finds the wall.
        through = through.lerp(flat.center(), 1e-6);
    }
    let [a, b] = ends.map(|end| end + (through - end).dot(back) * back);
    let insides = flat.edges().map(|(from, to)| {
        let inward = flat.plane.n.cross(to - from);
        let inward = inward * inward.dot(flat.center() - from).signum();
        (inward.dot(a - from), inward.dot(b - from))
    });
    let (from, to) = where_all_hold(insides)?;
    Some((a.lerp(b, from), a.lerp(b, to)))
}

/// Lines of equal s and t, firm on the wall and fading away over the plane beyond it.
fn grid(sketch: &mut Sketch, explanation: &Explanation, flat: Flat) {
    let view = &explanation.view_state.view;
    let seen = sketch.lens.eye;
    let wall_reach = flat.bounds().size().length() / 2.0;
    let is_near = sketch.lens.is_close_to(&flat);
    let center = if is_near { flat.plane.foot(seen.target) } else { flat.center() };
    let crossing = explanation
        .pair_test
        .as_ref()
        .and(explanation.simulation.timeline.hits.first())
        .map_or(0.0, |hit| flat.plane.foot(hit.center).distance(center));
    let reach = if is_near {
        1.25 * seen.radius
    } else {
        (1.75 * wall_reach).max(1.5 * crossing.min(2.0 * seen.radius))
    };
    let spacing = if is_near { reach / 9.0 } else { reach / 12.0 };
    let steps = [flat.u, flat.w].map(|edge| round_step(spacing / edge.length()));
    let (s, t) = flat.coordinates(center);
    let middle = [(s / steps[0]).round(), (t / steps[1]).round()];
    let shows_beyond = view.shows(Overlay::Plane) || explanation.properties.is_infinite_plane;
    let place = |i: f64, j: f64| ((middle[0] + i) * steps[0], (middle[1] + j) * steps[1]);
    let is_on_wall = |&(s, t): &(f64, f64)| flat.extent.margin(s, t) >= -1e-9;
    let point = |(s, t): (f64, f64)| flat.point_at(s, t);
    let fade = |a: (f64, f64), b: (f64, f64)| {
        (1.0 - (point(a).midpoint(point(b)).distance(center) / reach).powi(2)).max(0.0) as f32
    };
    let counts = || (-14..14).map(f64::from);
    if is_near {
        for i in counts() {
            for j in counts() {
                let tile = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]
                    .map(|(di, dj)| place(i + di, j + dj));
                if tile.iter().all(is_on_wall) && fade(tile[0], tile[2]) > 0.0 {
                    sketch.fills.push((
                        tile.map(point).to_vec(),
                        Pen::hair(Ink::Wall).faded(0.26 * (4.0 * fade(tile[0], tile[2])).min(1.0)),
                    ));
                }
            }
        }
    }
    for (across, is_along_s) in counts().flat_map(|across| [(across, true), (across, false)]) {
        let at = |along: f64| if is_along_s { place(along, across) } else { place(across, along) };
        let piece = |along: f64| {
            let from = at(along);
            let to = at(along + 1.0);
            let strength = match [from, to].iter().all(is_on_wall) {
                true if is_near => 0.7,
                false if !shows_beyond => 0.0,
                _ if explanation.properties.is_infinite_plane => 0.45,
                _ => 0.24,
            };
            // A few shades are enough, and pieces of one shade are drawn as one line.
            (from, to, strength * (3.0 * fade(from, to)).ceil() / 3.0)
        };
        for run in counts()
            .map(piece)
            .collect::<Vec<_>>()
            .chunk_by(|a, b| a.2 == b.2)
            .filter(|run| run[0].2 > 0.0)
        {
            sketch.line(
                point(run[0].0),
                point(run[run.len() - 1].1),
                Pen::hair(Ink::Wall).faded(0.85 * run[0].2),
            );
        }
    }
}
