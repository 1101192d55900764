//! The timeline's plot: the signed distance, height, speed or energy after each tick, with the hits
//! marked.

use bevy_egui::egui::{Align2, FontId, Painter, Rect, Stroke, pos2, vec2};

use crate::app::ui::convert::color;
use crate::app::ui::glyphs::paint_glyph;
use crate::app::ui::page::Page;
use crate::explain::Explanation;
use crate::figure::number::{Number, round_step, rounded};
use crate::figure::{ColorRole, Glyph};
use crate::geometry::{DVec3, Shape};
use crate::scene::Plot;
use crate::sim::Target;

const FONT: FontId = FontId::proportional(11.0);
/// More lines than this, one at each hit, would hide the plot.
const MAX_HIT_LINES: usize = 20;
/// The title of the plot that counts each tick's hits.
const HIT_COUNTS: &str = "plot-hits";
/// The title of the plot of a distance that has no sign.
const FROM_START: &str = "plot-from-start";

/// The part of `rect` that the ticks run across.
pub fn area(rect: Rect) -> Rect {
    Rect::from_min_max(rect.min + vec2(38.0, 20.0), rect.max - vec2(12.0, 15.0))
}

/// Where times and values go on screen.
struct PlotScale {
    area: Rect,
    ticks: f64,
    /// The range of the values, which always takes in 0.
    low: f64,
    high: f64,
}

impl PlotScale {
    fn new(rect: Rect, explanation: &Explanation) -> Self {
        let ticks = f64::from(explanation.setup.scene.ticks.max(1));
        Self { area: area(rect), ticks, low: 0.0, high: 0.0 }
    }

    fn x(&self, time: f64) -> f32 {
        self.area.min.x + self.area.width() * (time / self.ticks) as f32
    }

    fn y(&self, value: f64) -> f32 {
        let Self { area, low, high, .. } = *self;
        let fraction = if high > low { ((value - low) / (high - low)) as f32 } else { 0.5 };
        area.max.y - area.height() * fraction
    }

    /// How many ticks this many points span.
    fn ticks_in(&self, points: f64) -> f64 {
        points * self.ticks / f64::from(self.area.width().max(1.0))
    }

    /// Where to mark the hits up to `last_tick`, no closer together than `gap`. A crowd hits in
    /// nearly every tick, so it gets no marks.
    fn hit_marks(&self, explanation: &Explanation, last_tick: u32, gap: f32) -> Vec<f32> {
        let timeline = &explanation.simulation.timeline;
        let mut marks: Vec<f32> = Vec::new();
        if timeline.tracks.is_empty() {
            return marks;
        }
        for tick in timeline.hit_ticks().take_while(|&tick| tick <= last_tick) {
            let x = self.x(tick.into());
            if marks.last().is_none_or(|last| x - last >= gap) {
                marks.push(x);
            }
        }
        marks
    }
}

/// The last tick to plot. While the learner is asked to predict, later ticks would give it away.
fn last_plotted_tick(explanation: &Explanation) -> u32 {
    if explanation.view_state.hides_result {
        explanation.tick().saturating_sub(1)
    } else if explanation.view_state.hides_forecast {
        explanation.tick()
    } else {
        explanation.simulation.timeline.known()
    }
}

/// The timeline as a slider, with the hits marked but no plot.
pub fn paint_bar(painter: &Painter, rect: Rect, page: &Page) {
    let explanation = &page.explanation;
    let scale = PlotScale::new(rect, explanation);
    let y = rect.center().y;
    let at = |time: f64| pos2(scale.x(time), y);
    painter.line_segment([at(0.0), at(scale.ticks)], (4.0, color(page.palette.control)));
    painter
        .line_segment([at(0.0), at(explanation.time())], (4.0, page.color_role(ColorRole::Wall)));
    painter.circle_filled(at(explanation.time()), 7.0, page.color_role(ColorRole::Text));
    for x in scale.hit_marks(explanation, last_plotted_tick(explanation), 8.0) {
        let stroke = Stroke::new(1.8, page.color_role(ColorRole::Hit));
        paint_glyph(painter, pos2(x, y - 13.0), Glyph::Diamond, stroke);
    }
}

pub fn paint(painter: &Painter, rect: Rect, page: &Page) {
    let explanation = &page.explanation;
    let mut scale = PlotScale::new(rect, explanation);
    let area = scale.area;
    let last_tick = last_plotted_tick(explanation);
    let series = Series::of(page.view().plot, explanation);
    let stride = scale.ticks_in(3.0).ceil() as usize;
    let mut samples = Vec::new();
    for tick in (0..=last_tick as usize).step_by(stride) {
        let value = (series.value_at)(tick);
        scale.low = scale.low.min(value);
        scale.high = scale.high.max(value);
        samples.push((tick, value));
    }

    let tick = f64::from(explanation.tick());
    let current_tick = scale.x((tick - 1.0).max(0.0))..=scale.x(tick);
    let band = Rect::from_x_y_ranges(current_tick, area.y_range().expand(3.0));
    painter.rect_filled(band, 0.0, page.faded(ColorRole::Text, 0.1));
    paint_axes(painter, rect, &scale, series.title, page);

    let counts_hits = series.title == HIT_COUNTS;
    for (tick, value) in samples {
        let at = pos2(scale.x(tick as f64), scale.y(value));
        if page.view().plot == Plot::Distance && series.title != FROM_START {
            let glyph =
                if value == 0.0 && counts_hits { Glyph::Dot } else { Glyph::of_sign(value) };
            paint_glyph(
                painter,
                at,
                glyph,
                Stroke::new(1.3, page.color_role(ColorRole::of_sign(value))),
            );
        } else {
            painter.circle_filled(
                at,
                1.8,
                page.color_role(explanation.own_color_role(ColorRole::Sphere)),
            );
        }
    }
    if !counts_hits {
        let marks = scale.hit_marks(explanation, last_tick, 3.0);
        for &x in &marks {
            if marks.len() <= MAX_HIT_LINES {
                painter.vline(x, area.y_range(), (1.0, page.faded(ColorRole::Hit, 0.7)));
            }
            let stroke = Stroke::new(1.6, page.color_role(ColorRole::Hit));
            paint_glyph(painter, pos2(x, area.min.y), Glyph::Diamond, stroke);
        }
    }
    let now = scale.x(explanation.time());
    painter.vline(now, area.y_range().expand(3.0), (2.0, page.color_role(ColorRole::Text)));
}

fn paint_axes(painter: &Painter, rect: Rect, scale: &PlotScale, title: &str, page: &Page) {
    let area = scale.area;
    let faint = page.color_role(ColorRole::Faint);
    let step = round_step(scale.ticks_in(46.0)).max(1.0);
    for index in 0..=(scale.ticks / step) as u32 {
        let tick = f64::from(index) * step;
        let at = pos2(scale.x(tick), rect.max.y);
        painter.text(at, Align2::CENTER_BOTTOM, tick.to_string(), FONT, faint);
    }
    painter.text(
        pos2(area.min.x, rect.min.y - 1.0),
        Align2::LEFT_TOP,
        page.say(title),
        FONT,
        faint,
    );
    painter.hline(area.x_range(), scale.y(0.0), (1.0, page.faded(ColorRole::Wall, 0.8)));
    for value in [0.0, scale.low, scale.high] {
        let is_clear_of_zero = (scale.y(value) - scale.y(0.0)).abs() > 11.0;
        if value == 0.0 || is_clear_of_zero {
            let short = Number::new(rounded(value, 3));
            let label = Number { is_exact: Number::new(value) == short, ..short };
            let at = pos2(area.min.x - 6.0, scale.y(value));
            painter.text(at, Align2::RIGHT_CENTER, label.marked(), FONT, faint);
        }
    }
}

/// The quantity that is plotted.
struct Series<'a> {
    /// A key in the text catalogs.
    title: &'static str,
    value_at: Box<dyn Fn(usize) -> f64 + 'a>,
}

impl<'a> Series<'a> {
    fn new(title: &'static str, value_at: impl Fn(usize) -> f64 + 'a) -> Self {
        Self { title, value_at: Box::new(value_at) }
    }

    /// A crowd has no track for any one sphere, so its means are plotted.
    fn of(plot: Plot, explanation: &'a Explanation) -> Self {
        let totals = &explanation.simulation.timeline.totals;
        let track = explanation.sphere().and_then(|sphere| explanation.track(sphere));
        let up = explanation.setup.up();
        match (plot, track) {
            // A lone sphere has nothing to be distant from but its start, and nothing to hit.
            (Plot::Distance, Some(track))
                if explanation.pair.is_none() && !explanation.is_crowd() =>
            {
                Self::new(FROM_START, |tick| track.marks[tick].distance(track.marks[0]))
            }
            (Plot::Distance, _) => Self::distance(explanation).unwrap_or_else(|| {
                let counts = &explanation.simulation.timeline.hit_counts;
                Self::new(HIT_COUNTS, |tick| counts[tick].into())
            }),
            (Plot::Height, Some(track)) => {
                Self::new("plot-of-height", move |tick| track.marks[tick].dot(up))
            }
            (Plot::Height, None) => {
                Self::new("plot-of-mean-height", |tick| totals[tick].mean_height)
            }
            (Plot::Speed, Some(track)) => {
                Self::new("plot-of-speed", |tick| track.velocities[tick].length())
            }
            (Plot::Speed, None) => Self::new("plot-of-mean-speed", |tick| totals[tick].mean_speed),
            (Plot::Energy, _) => Self::new("plot-of-energy", |tick| totals[tick].energy),
        }
    }

    /// The explained sphere's signed distance from a flat wall's plane, or its gap to anything
    /// else. A crowd has no one distance.
    fn distance(explanation: &'a Explanation) -> Option<Self> {
        if explanation.is_crowd() {
            return None;
        }
        let setup = explanation.setup;
        let pair = explanation.pair?;
        let centers = &explanation.track(pair.sphere)?.marks;
        let radius = setup.spheres[pair.sphere].radius;
        Some(match pair.target {
            Target::Wall(wall) => {
                let wall = &setup.walls[wall];
                let seen_from_wall =
                    move |tick: usize| -> DVec3 { centers[tick] - tick as f64 * wall.velocity };
                match &*wall.shape {
                    Shape::Flat(flat) => {
                        Self::new("plot-plane", move |tick| flat.plane.dot(seen_from_wall(tick)))
                    }
                    shape => Self::new("plot-gap", move |tick| {
                        shape.nearest(seen_from_wall(tick)).distance - radius
                    }),
                }
            }
            Target::Sphere(other) => {
                let radii = radius + setup.spheres[other].radius;
                let track = explanation.track(other);
                Self::new("plot-gap", move |tick| {
                    track.map_or(0.0, |track| centers[tick].distance(track.marks[tick]) - radii)
                })
            }
        })
    }
}
