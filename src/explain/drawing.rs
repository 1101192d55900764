//! The whole picture of a subject: the scenery, the paths, and whatever its topic adds.

use super::explanation::Explanation;
use super::{motion_arrows, paths, scenery, script_vectors, wall};
use crate::figure::eye::Lens;
use crate::figure::number::round_step;
use crate::figure::sketch::Stretch;
use crate::figure::{Glyph, Ink, Occluder, Pen, Sketch, Symbol};
use crate::geometry::{DVec3, Shape};
use crate::methods::swept;
use crate::scene::Overlay;
use crate::text::keyword::Keyword;

/// A point on a solid's own surface is not behind it: the line of sight must meet the solid before
/// this share of the way.
const IN_FRONT: f64 = 0.999;

impl Explanation<'_> {
    /// `held` keeps the stretch from changing under a drag.
    pub fn sketch(&self, lens: Lens, held: Option<(Stretch, bool)>) -> Sketch {
        let mut sketch = self.blank(lens, held);
        scenery::faces(&mut sketch, self);
        if self.is_diagram() {
            self.topic.sketch(self, &mut sketch);
        } else {
            scenery::ground(&mut sketch, self);
            wall::draw(&mut sketch, self);
            scenery::outlines(&mut sketch, self);
            sketch.occluders = self.occluders(&lens);
            if !self.properties.is_about_a_place {
                paths::draw(&mut sketch, self);
            }
            scenery::boxes(&mut sketch, self);
            self.topic.sketch(self, &mut sketch);
            if !self.properties.is_about_a_place {
                paths::hits(&mut sketch, self);
            }
            scenery::target(&mut sketch, self);
            scenery::vectors(&mut sketch, self);
            scenery::names(&mut sketch, self);
            motion_arrows::draw(&mut sketch, self);
            if self.shows_own_code() && self.sees_as_the_test() {
                script_vectors::draw(&mut sketch, self);
            } else {
                self.keep_to_the_current_line(&mut sketch);
            }
        }
        sketch.occluders.clear();
        if !self.view_state.view.shows(Overlay::Labels) {
            sketch.labels.clear();
        }
        // A number beside a line has fewer good places than a point's name, so it chooses first.
        sketch.labels.sort_by_key(|label| {
            (label.is_minor, !matches!(label.symbol, Some(Symbol::Before | Symbol::After)))
        });
        sketch
    }

    /// While the code is stepped through, the picture has only what the current line uses, and the
    /// sphere and the wall.
    fn keep_to_the_current_line(&self, sketch: &mut Sketch) {
        let pair_test = self.pair_test.as_ref().filter(|_| self.shows_code());
        let Some(used) = pair_test.and_then(|pair_test| pair_test.trace.symbols_in_use()) else {
            return;
        };
        for &symbol in Symbol::ALL {
            let is_asked_for = matches!(symbol, Symbol::Origin | Symbol::U | Symbol::W)
                && self.view_state.view.shows(Overlay::Edges);
            if !used.contains(&symbol)
                && !is_asked_for
                && !matches!(symbol, Symbol::R | Symbol::Plane)
            {
                sketch.play_down(symbol);
            }
        }
    }

    /// The whole scene in a few lines, for the inset.
    pub fn overview(&self, lens: Lens) -> Sketch {
        let mut sketch = self.blank(lens, None);
        scenery::outlines(&mut sketch, self);
        if let Some(flat) = self.flat() {
            sketch.fills.push((flat.corners().to_vec(), Pen::hair(Ink::Wall).faded(0.2)));
        }
        paths::draw(&mut sketch, self);
        sketch.marks.clear();
        if let Some(sphere) = self.sphere() {
            sketch.mark(self.center(sphere), Glyph::Dot, Pen::bold(Ink::Sphere));
        }
        sketch.mark(self.view_state.eye.target, Glyph::Ring(10.0), Pen::hair(Ink::Text));
        sketch.labels.clear();
        sketch
    }

    fn blank(&self, lens: Lens, held: Option<(Stretch, bool)>) -> Sketch {
        let stretch = |v: DVec3| {
            if v == DVec3::ZERO {
                1.0
            } else {
                round_step(48.0 * lens.unit() / v.length()).max(1.0)
            }
        };
        let velocity =
            self.sphere().map_or(DVec3::ZERO, |sphere| self.frame.proposed[sphere].velocity);
        let (u, w) = self.flat().map_or((DVec3::ZERO, DVec3::ZERO), |flat| (flat.u, flat.w));
        let faster = |a: DVec3, b: DVec3| if b.length() > a.length() { b } else { a };
        let radius = self.sphere().map_or(0.0, |sphere| self.setup.spheres[sphere].radius);
        let (stretch, is_detailed) = held.unwrap_or((
            Stretch {
                velocity: stretch(velocity),
                u: stretch(u),
                w: stretch(w),
                gravity: stretch(self.setup.scene.gravity),
                wall: stretch(
                    self.setup.groups.iter().map(|group| group.velocity).fold(DVec3::ZERO, faster),
                ),
            },
            velocity
                .distance(self.wall_velocity() - self.viewer)
                .max(velocity.length())
                .max(radius)
                >= 60.0 * lens.unit(),
        ));
        let mut sketch = Sketch::blank(lens, stretch, is_detailed, self.view_state.hovered);
        for words in self.view_state.caption.iter().flat_map(|caption| &caption.paragraphs) {
            sketch.named.extend(
                Symbol::in_caption(&words.english).chain(Symbol::in_caption(&words.japanese)),
            );
        }
        sketch.has_path = self.view_state.view.shows(Overlay::Path);
        sketch.has_normal = self.view_state.view.shows(Overlay::Normal);
        sketch
    }

    /// In a room, everything is behind some wall. So with many walls, only the explained one
    /// counts.
    fn occluders(&self, lens: &Lens) -> Vec<Occluder> {
        let mut occluders = Vec::new();
        for index in 0..self.setup.walls.len() {
            let is_explained = self.wall() == Some(index);
            // Edge-on, nothing is behind it.
            let is_edge_on = is_explained && self.flat().is_some_and(|flat| lens.is_edge_on(&flat));
            if is_edge_on || (self.setup.walls.len() > 4 && !is_explained) {
                continue;
            }
            let shape = self.shape(index);
            match &*shape.clone() {
                Shape::Flat(flat) => occluders.push(Occluder::Flat(Box::new(*flat))),
                Shape::Solid(_) => {
                    occluders.push(Occluder::Solid(Box::new(move |eye: DVec3, p: DVec3| {
                        swept::against_shape(eye, p - eye, p, 0.0, &shape)
                            .is_some_and(|contact| contact.l < IN_FRONT)
                    })))
                }
                Shape::Mesh(_) if is_explained => {
                    occluders.extend(self.flat().map(|face| Occluder::Flat(Box::new(face))))
                }
                Shape::Mesh(_) => {}
            }
        }
        occluders
    }
}
