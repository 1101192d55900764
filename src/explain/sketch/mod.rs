//! The picture as a list of lines, marks and labels in space, for the view to draw.

pub mod convex;
mod crowd;
mod definitions;
mod paths;
mod pen;
mod scenery;
mod step;

use glam::DVec2;

pub use pen::{Glyph, Pen, Weight};

use super::eye::{Lens, where_all_hold};
use super::number::round_step;
use super::{Ink, Subject, Symbol};
use crate::collision::swept;
use crate::geometry::{DVec3, Flat, Plane, Shape, unit};
use crate::scene::{Overlay, Topic};
use crate::text::Message;

#[derive(Clone, Copy, Debug)]
pub struct Stroke {
    pub a: DVec3,
    pub b: DVec3,
    pub pen: Pen,
}

#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub at: DVec3,
    pub glyph: Glyph,
    pub pen: Pen,
}

#[derive(Clone, Debug)]
pub struct Label {
    pub at: DVec3,
    /// The direction on screen in which it would best stand.
    pub side: DVec2,
    /// How many points farther off it must stand, at the end of a leader line.
    pub standoff: f32,
    pub tex: String,
    pub words: Option<Message>,
    pub ink: Ink,
    pub symbol: Option<Symbol>,
    /// A minor label is small, and is dropped when there is no room just beside its point.
    pub is_minor: bool,
}

/// How many times their true length the short vectors are drawn. Their labels say so.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stretch {
    pub velocity: f64,
    pub u: f64,
    pub w: f64,
}

/// Something that lines can be behind.
enum Screen {
    Flat(Box<Flat>),
    Endless(Plane),
    Other(std::sync::Arc<Shape>),
}

pub struct Sketch {
    pub lens: Lens,
    pub stretch: Stretch,
    /// Whether the tick's step is long enough on screen to take labels of its own.
    pub is_detailed: bool,
    /// What gets drawn: already clipped, split at the walls and dashed.
    pub strokes: Vec<Stroke>,
    /// The whole lines that stand for a symbol, for pointing at.
    pub pointable: Vec<Stroke>,
    pub fills: Vec<(Vec<DVec3>, Pen)>,
    pub marks: Vec<Mark>,
    /// The most important first.
    pub labels: Vec<Label>,
    /// Where the normal's arrow starts and ends.
    pub normal: Option<(DVec3, DVec3)>,
    screens: Vec<Screen>,
    lit: Option<Symbol>,
    dash_phase: f64,
}

/// A sketch never needs more lines than this to be read, and a frame must stay quick.
const MOST_STROKES: usize = 30_000;

impl Sketch {
    /// `held` keeps the stretch from changing under a drag.
    pub fn of(subject: &Subject, lens: Lens, held: Option<(Stretch, bool)>) -> Self {
        let mut sketch = Self::blank(subject, lens);
        (sketch.stretch, sketch.is_detailed) = held.unwrap_or((sketch.stretch, sketch.is_detailed));
        let view = &subject.shot.view;
        scenery::faces(&mut sketch, subject);
        if let Some(walk) = &subject.convex {
            convex::draw(&mut sketch, subject, walk);
        } else if let Some(walk) = &subject.sweep {
            scenery::outlines(&mut sketch, subject);
            crowd::broad_phase(&mut sketch, subject, walk);
        } else {
            scenery::ground(&mut sketch, subject);
            scenery::plane(&mut sketch, subject);
            scenery::outlines(&mut sketch, subject);
            sketch.screens = screens(subject);
            paths::draw(&mut sketch, subject);
            crowd::boxes(&mut sketch, subject);
            match view.topic {
                Topic::Flight => definitions::flight(&mut sketch, subject),
                Topic::Line => definitions::line(&mut sketch, subject),
                Topic::Plane | Topic::Quad => definitions::plane(&mut sketch, subject),
                Topic::Bounce => definitions::bounce(&mut sketch, subject),
                _ => step::draw(&mut sketch, subject),
            }
            paths::hits(&mut sketch, subject);
            scenery::target(&mut sketch, subject);
            scenery::vectors(&mut sketch, subject);
            scenery::names(&mut sketch, subject);
        }
        sketch.screens.clear();
        sketch.labels.retain(|_| view.shows(Overlay::Labels));
        sketch.labels.sort_by_key(|label| label.is_minor);
        sketch
    }

    /// The whole scene in a few lines, for the inset.
    pub fn overview(subject: &Subject, lens: Lens) -> Self {
        let mut sketch = Self::blank(subject, lens);
        scenery::outlines(&mut sketch, subject);
        sketch.fills.extend(subject.flat().map(|flat| (flat.corners().to_vec(), Pen::hair(Ink::Wall).faded(0.2))));
        paths::draw(&mut sketch, subject);
        sketch.marks.clear();
        if let Some(sphere) = subject.sphere() {
            sketch.mark(subject.center(sphere), Glyph::Dot, Pen::bold(Ink::Sphere));
        }
        sketch.mark(subject.shot.eye.target, Glyph::Ring(10.0), Pen::hair(Ink::Text));
        sketch.labels.clear();
        sketch
    }

    fn blank(subject: &Subject, lens: Lens) -> Self {
        let stretch =
            |v: DVec3| if v == DVec3::ZERO { 1.0 } else { round_step(48.0 * lens.unit() / v.length()).max(1.0) };
        let velocity = subject.sphere().map_or(DVec3::ZERO, |sphere| subject.frame.proposed[sphere].velocity);
        let (u, w) = subject.flat().map_or((DVec3::ZERO, DVec3::ZERO), |flat| (flat.u, flat.w));
        let radius = subject.sphere().map_or(0.0, |sphere| subject.setup.spheres[sphere].radius);
        Self {
            lens,
            stretch: Stretch { velocity: stretch(velocity), u: stretch(u), w: stretch(w) },
            is_detailed: velocity.length().max(radius) >= 60.0 * lens.unit(),
            strokes: Vec::new(),
            pointable: Vec::new(),
            fills: Vec::new(),
            marks: Vec::new(),
            labels: Vec::new(),
            normal: None,
            screens: Vec::new(),
            lit: subject.shot.lit,
            dash_phase: 0.0,
        }
    }

    fn lit(&self, pen: Pen) -> Pen {
        if pen.symbol.is_some() && pen.symbol == self.lit {
            Pen { weight: Weight::Lit, opacity: 1.0, ..pen }
        } else {
            pen
        }
    }

    /// A line. Whatever part of it lies behind a wall is dashed and dimmed.
    pub fn line(&mut self, a: DVec3, b: DVec3, pen: Pen) {
        let Some((a, b)) = self.lens.clip(a, b).filter(|_| self.strokes.len() < MOST_STROKES) else { return };
        let pen = self.lit(pen);
        self.pointable.extend(pen.symbol.map(|_| Stroke { a, b, pen }));
        let mut hidden: Vec<(f64, f64)> =
            self.screens.iter().filter_map(|screen| screen.hides(&self.lens, a, b)).collect();
        hidden.sort_by(|x, y| x.0.total_cmp(&y.0));
        let mut done = 0.0;
        for (from, to) in hidden.into_iter().chain([(1.0, 1.0)]) {
            for (end, pen) in [(from, pen), (to, pen.behind())] {
                if end > done {
                    self.dashes(a.lerp(b, done), a.lerp(b, end), pen);
                    done = end;
                }
            }
        }
    }

    /// Dashes are measured on the screen, and run on from one piece of a curve to the next.
    fn dashes(&mut self, a: DVec3, b: DVec3, pen: Pen) {
        let (Some((on, off)), Some(from), Some(to)) = (pen.dash, self.lens.project(a), self.lens.project(b)) else {
            return self.strokes.push(Stroke { a, b, pen });
        };
        let (length, near, far) = (from.distance(to), self.lens.depth(a), self.lens.depth(b));
        let point = |along: f64| a.lerp(b, along * near / (along * near + (length - along) * far));
        let mut start = -self.dash_phase;
        while start < length {
            if start + on > 0.0 && length > 0.0 {
                self.strokes.push(Stroke { a: point(start.max(0.0)), b: point((start + on).min(length)), pen });
            }
            start += on + off;
        }
        self.dash_phase = (self.dash_phase + length) % (on + off);
    }

    pub fn polyline(&mut self, points: impl IntoIterator<Item = DVec3>, pen: Pen) {
        points.into_iter().reduce(|a, b| {
            self.line(a, b, pen);
            b
        });
    }

    pub fn arrow(&mut self, a: DVec3, b: DVec3, pen: Pen) {
        self.dash_phase = 0.0;
        let ends = self.lens.project(a).zip(self.lens.project(b)).filter(|_| self.lens.sees(b));
        let Some((from, to)) = ends.filter(|(from, to)| from.distance(*to) > 3.0) else { return self.line(a, b, pen) };
        let size = (5.0 + 2.8 * f64::from(self.lit(pen).weight.width())).min(0.6 * from.distance(to));
        // The shaft stops inside the head, so that the point stays sharp.
        self.line(a, b.lerp(a, 0.7 * size / from.distance(to)), pen);
        self.mark(b, Glyph::Head((to - from).normalize() * size), pen);
    }

    pub fn circle(&mut self, center: DVec3, normal: DVec3, radius: f64, pen: Pen) {
        self.polyline(ring(center, normal, radius), pen);
    }

    /// The rim of a ball as the camera sees it.
    pub fn silhouette(&self, center: DVec3, radius: f64) -> Vec<DVec3> {
        let toward = self.lens.position - center;
        let share = (radius / toward.length()).powi(2);
        if share < 1.0 {
            ring(center + share * toward, toward, radius * (1.0 - share).sqrt()).collect()
        } else {
            Vec::new()
        }
    }

    /// A sphere that is not really there.
    pub fn ghost(&mut self, center: DVec3, radius: f64, pen: Pen) {
        let rim = self.silhouette(center, radius.max(5.0 * self.lens.unit_at(center)));
        self.polyline(rim.iter().copied(), pen);
        self.fills.push((rim, pen.faded(0.1)));
    }

    pub fn mark(&mut self, at: DVec3, glyph: Glyph, pen: Pen) {
        if self.lens.sees(at) && self.marks.len() < MOST_STROKES / 10 {
            let is_hidden = self.screens.iter().any(|screen| screen.hides_point(&self.lens, at));
            self.marks.push(Mark { at, glyph, pen: self.lit(if is_hidden { pen.faded(0.7) } else { pen }) });
        }
    }

    /// A label, standing off from `at` in the direction `away`.
    pub fn label(&mut self, at: DVec3, away: DVec3, pen: Pen, tex: String, words: Option<Message>) {
        if self.lens.sees(at) {
            let side = DVec2::new(away.dot(self.lens.right), -away.dot(self.lens.up)).normalize_or(DVec2::NEG_Y);
            self.labels.push(Label {
                at,
                side,
                standoff: 0.0,
                tex,
                words,
                ink: pen.ink,
                symbol: pen.symbol,
                is_minor: pen.weight == Weight::Hair,
            });
        }
    }

    /// A label beside the middle of what is visible of a line.
    pub fn label_line(&mut self, a: DVec3, b: DVec3, away: DVec3, pen: Pen, tex: String, words: Option<Message>) {
        if let Some((a, b)) = self.lens.clip(a, b) {
            let across = (b - a).cross(self.lens.back);
            self.label((a + b) / 2.0, if across.dot(away) < 0.0 { -across } else { across }, pen, tex, words);
        }
    }

    /// The length on screen.
    pub fn span(&self, a: DVec3, b: DVec3) -> f64 {
        a.distance(b) / self.lens.unit_at((a + b) / 2.0)
    }
}

pub fn ring(center: DVec3, normal: DVec3, radius: f64) -> impl Iterator<Item = DVec3> {
    let (x, y) = unit(normal).unwrap_or(DVec3::Y).any_orthonormal_pair();
    (0..=48)
        .map(|i| DVec2::from_angle(f64::from(i) * std::f64::consts::TAU / 48.0))
        .map(move |at| center + radius * (at.x * x + at.y * y))
}

/// In a room, everything is behind some wall. So with many walls, only the explained one counts.
fn screens(subject: &Subject) -> Vec<Screen> {
    let walls = subject.setup.walls.iter().enumerate();
    let counted = walls.filter(|(index, _)| subject.setup.walls.len() <= 4 || subject.wall() == Some(*index));
    let screen = |shape: &std::sync::Arc<Shape>| match &**shape {
        Shape::Flat(flat) => Some(Screen::Flat(Box::new(*flat))),
        Shape::Solid(_) => Some(Screen::Other(shape.clone())),
        Shape::Mesh(_) => None,
    };
    let mut screens: Vec<Screen> = counted.filter_map(|(_, wall)| screen(&wall.shape)).collect();
    let is_mesh = |wall: usize| matches!(*subject.setup.walls[wall].shape, Shape::Mesh(_));
    screens.extend(
        subject.wall().filter(|&wall| is_mesh(wall)).and(subject.flat()).map(|face| Screen::Flat(Box::new(face))),
    );
    screens
}

impl Screen {
    /// The stretch of a line that it hides. Its shadow is convex, so there is at most one.
    fn hides(&self, lens: &Lens, a: DVec3, b: DVec3) -> Option<(f64, f64)> {
        let eye = lens.position;
        let (plane, flat) = match self {
            Self::Flat(flat) => (&flat.plane, Some(flat)),
            Self::Endless(plane) => (plane, None),
            Self::Other(_) => return self.sampled(lens, a, b),
        };
        let (side, on_it) = (plane.dot(eye).signum(), 1e-6 * lens.eye.radius);
        let beyond = |p: DVec3| if plane.dot(eye).abs() > on_it { -side * plane.dot(p) - on_it } else { -1.0 };
        let edges =
            flat.into_iter().flat_map(|flat| flat.edges()).map(|(from, to)| -side * (from - eye).cross(to - eye));
        where_all_hold(
            std::iter::once((beyond(a), beyond(b)))
                .chain(edges.map(|inward| (inward.dot(a - eye), inward.dot(b - eye)))),
        )
    }

    fn hides_point(&self, lens: &Lens, p: DVec3) -> bool {
        let Self::Other(shape) = self else { return self.hides(lens, p, p).is_some() };
        let sight = p - lens.position;
        swept::against_shape(lens.position, sight, p, 0.0, shape).is_some_and(|contact| contact.l < 1.0 - 1e-3)
    }

    fn sampled(&self, lens: &Lens, a: DVec3, b: DVec3) -> Option<(f64, f64)> {
        let steps = (a.distance(b) / lens.unit() / 6.0).clamp(1.0, 120.0).ceil();
        let is_hidden = |i: &f64| self.hides_point(lens, a.lerp(b, (i + 0.5) / steps));
        let mut hidden = (0..steps as u32).map(f64::from).filter(is_hidden);
        let first = hidden.next()?;
        Some((first / steps, (hidden.next_back().unwrap_or(first) + 1.0) / steps))
    }
}
