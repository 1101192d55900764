//! The timeline's plot: the signed distance, height, speed or energy after each tick, with the hits
//! marked.

use bevy_egui::egui::{Align2, FontId, Painter, Rect, Stroke, pos2, vec2};

use crate::app::ui::convert::color;
use crate::app::ui::glyphs::paint_glyph;
use crate::app::ui::page::Page;
use crate::explain::Explanation;
use crate::figure::Glyph;
use crate::figure::Ink;
use crate::figure::number::{Number, round_step};
use crate::geometry::{DVec3, Shape};
use crate::scene::Plot;
use crate::sim::Target;

/// The part of `rect` that the ticks run across.
pub fn area(rect: Rect) -> Rect {
    Rect::from_min_max(rect.min + vec2(38.0, 20.0), rect.max - vec2(12.0, 15.0))
}

/// Only the ticks and the hits, on one line.
pub fn paint_bar(painter: &Painter, rect: Rect, page: &Page) {
    let explanation = &page.explanation;
    let area = area(rect);
    let y = rect.center().y;
    let ticks = f64::from(explanation.setup.scene.ticks.max(1));
    let at = |time: f64| pos2(area.min.x + area.width() * (time / ticks) as f32, y);
    painter.line_segment([at(0.0), at(ticks)], (4.0, color(page.palette.control)));
    painter.line_segment([at(0.0), at(explanation.time())], (4.0, page.ink(Ink::Wall)));
    painter.circle_filled(at(explanation.time()), 7.0, page.ink(Ink::Text));
    let mut last_x = f32::NEG_INFINITY;
    // A mark that lies ahead would give a prediction away.
    let is_told = |tick: &u32| !page.picture.view_state.hides_result || *tick < explanation.tick();
    for tick in explanation
        .simulation
        .timeline
        .hit_ticks()
        .filter(|_| !explanation.simulation.timeline.tracks.is_empty())
        .filter(is_told)
    {
        if at(tick.into()).x - last_x >= 8.0 {
            last_x = at(tick.into()).x;
            paint_glyph(
                painter,
                pos2(last_x, y - 13.0),
                Glyph::Diamond,
                Stroke::new(1.8, page.ink(Ink::Hit)),
            );
        }
    }
}

pub fn paint(painter: &Painter, rect: Rect, page: &Page) {
    let explanation = &page.explanation;
    let area = area(rect);
    let font = FontId::proportional(11.0);
    let faint = page.ink(Ink::Faint);
    let ticks = f64::from(explanation.setup.scene.ticks.max(1));
    let x_of = |time: f64| area.min.x + area.width() * (time / ticks) as f32;
    let tick = f64::from(explanation.tick());
    let time = explanation.time();
    let band =
        Rect::from_x_y_ranges(x_of((tick - 1.0).max(0.0))..=x_of(tick), area.y_range().expand(3.0));
    painter.rect_filled(band, 0.0, page.faded(Ink::Text, 0.1));
    let step = round_step(46.0 * ticks / f64::from(area.width().max(1.0))).max(1.0);
    for label in (0..=(ticks / step) as u32).map(|i| f64::from(i) * step) {
        painter.text(
            pos2(x_of(label), rect.max.y),
            Align2::CENTER_BOTTOM,
            label.to_string(),
            font.clone(),
            faint,
        );
    }

    let known = if page.picture.view_state.hides_result {
        explanation.tick().saturating_sub(1)
    } else {
        explanation.simulation.timeline.known()
    };
    let stride = (3.0 * ticks / f64::from(area.width().max(1.0))).ceil() as usize;
    let (title, values) = series(page, (0..=known as usize).step_by(stride));
    let (low, high) = values
        .iter()
        .fold((0.0_f64, 0.0_f64), |(low, high), (_, value)| (low.min(*value), high.max(*value)));
    let y_of = |value: f64| {
        area.max.y
            - area.height() * if high > low { ((value - low) / (high - low)) as f32 } else { 0.5 }
    };
    painter.text(
        pos2(area.min.x, rect.min.y - 1.0),
        Align2::LEFT_TOP,
        page.say(title),
        font.clone(),
        faint,
    );
    painter.hline(area.x_range(), y_of(0.0), (1.0, page.faded(Ink::Wall, 0.8)));
    for value in [0.0, low, high]
        .into_iter()
        .filter(|&value| value == 0.0 || (y_of(value) - y_of(0.0)).abs() > 11.0)
    {
        let short = crate::figure::number::rounded(value, 3);
        let label =
            Number { is_exact: Number::new(value) == Number::new(short), ..Number::new(short) };
        painter.text(
            pos2(area.min.x - 6.0, y_of(value)),
            Align2::RIGHT_CENTER,
            label.marked(),
            font.clone(),
            faint,
        );
    }
    for &(tick, value) in &values {
        if page.view().plot != Plot::Distance {
            painter.circle_filled(pos2(x_of(tick as f64), y_of(value)), 1.8, page.ink(Ink::Sphere));
            continue;
        }
        let glyph =
            if value == 0.0 && title == "plot-hits" { Glyph::Dot } else { Glyph::of_sign(value) };
        paint_glyph(
            painter,
            pos2(x_of(tick as f64), y_of(value)),
            glyph,
            Stroke::new(1.3, page.ink(Ink::of_sign(value))),
        );
    }
    let mut last_x = f32::NEG_INFINITY;
    for x in explanation
        .simulation
        .timeline
        .hit_ticks()
        .take_while(|&tick| {
            tick <= known
                && title != "plot-hits"
                && !explanation.simulation.timeline.tracks.is_empty()
        })
        .map(|tick| x_of(tick.into()))
    {
        if x - last_x >= 3.0 {
            painter.vline(x, area.y_range(), (1.0, page.faded(Ink::Hit, 0.7)));
            paint_glyph(
                painter,
                pos2(x, area.min.y),
                Glyph::Diamond,
                Stroke::new(1.6, page.ink(Ink::Hit)),
            );
            last_x = x;
        }
    }
    painter.vline(x_of(time), area.y_range().expand(3.0), (2.0, page.ink(Ink::Text)));
}

/// The title's key, and a value for each tick.
fn series(page: &Page, ticks: impl Iterator<Item = usize>) -> (&'static str, Vec<(usize, f64)>) {
    let explanation = &page.explanation;
    let totals = &explanation.simulation.timeline.totals;
    let track = explanation.sphere().and_then(|sphere| explanation.track(sphere));
    let up = explanation.setup.up();
    let (title, value): (_, Box<dyn Fn(usize) -> f64>) = match (page.view().plot, track) {
        (Plot::Distance, _) => return distances(explanation, ticks),
        (Plot::Height, Some(track)) => {
            ("plot-of-height", Box::new(move |tick| track.marks[tick].dot(up)))
        }
        (Plot::Height, None) => ("plot-of-mean-height", Box::new(|tick| totals[tick].mean_height)),
        (Plot::Speed, Some(track)) => {
            ("plot-of-speed", Box::new(move |tick| track.velocities[tick].length()))
        }
        (Plot::Speed, None) => ("plot-of-mean-speed", Box::new(|tick| totals[tick].mean_speed)),
        (Plot::Energy, _) => ("plot-of-energy", Box::new(|tick| totals[tick].energy)),
    };
    (title, ticks.map(|tick| (tick, value(tick))).collect())
}

/// A crowd has no one distance, so its hits are counted.
fn distances(
    explanation: &Explanation,
    ticks: impl Iterator<Item = usize>,
) -> (&'static str, Vec<(usize, f64)>) {
    let tracked = explanation.pair.and_then(|pair| Some((pair, explanation.track(pair.sphere)?)));
    let (Some((pair, track)), false) = (tracked, explanation.is_crowd()) else {
        return (
            "plot-hits",
            ticks
                .map(|tick| (tick, explanation.simulation.timeline.hit_counts[tick].into()))
                .collect(),
        );
    };
    let radius = explanation.setup.spheres[pair.sphere].radius;
    let (title, value): (_, Box<dyn Fn(usize, DVec3) -> f64>) = match pair.target {
        Target::Wall(wall) => {
            let wall = &explanation.setup.walls[wall];
            let seen = |tick: usize, p: DVec3| p - tick as f64 * wall.velocity;
            match &*wall.shape {
                Shape::Flat(flat) => {
                    ("plot-plane", Box::new(move |tick, p| flat.plane.dot(seen(tick, p))))
                }
                shape => (
                    "plot-gap",
                    Box::new(move |tick, p| shape.nearest(seen(tick, p)).distance - radius),
                ),
            }
        }
        Target::Sphere(other) => {
            let reach = radius + explanation.setup.spheres[other].radius;
            (
                "plot-gap",
                Box::new(move |tick, p| {
                    explanation
                        .track(other)
                        .map_or(0.0, |theirs| p.distance(theirs.marks[tick]) - reach)
                }),
            )
        }
    };
    (title, ticks.map(|tick| (tick, value(tick, track.marks[tick]))).collect())
}
