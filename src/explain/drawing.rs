//! Lists everything that goes into the picture, in the order in which it is drawn.
//!
//! The result is a [`Sketch`], whose lines the 3D view turns into Bevy gizmos.

use super::call::Call;
use super::explanation::{Explanation, TopicFigure};
use super::floor::Floor;
use super::normal::draw_normal;
use super::perpendicular::draw_perpendiculars;
use super::sphere_step::SphereStep;
use super::{
    annotations, cuts, framing, ghost, labels, motion_arrows, occluders, outline, paths, scenery,
    script_vectors, shadows, spotlight, wall,
};
use crate::figure::eye::Projector;
use crate::figure::number::round_step;
use crate::figure::sketch::Stretch;
use crate::figure::{ColorRole, Glyph, Pen, Sketch, Symbol};
use crate::geometry::{DVec3, Plane};
use crate::scene::{Overlay, Panel};
use crate::text::keyword::Keyword;

/// A vector that would be much shorter than this on screen, in points, is drawn stretched.
const ARROW_LENGTH: f64 = 48.0;
/// A step or a radius at least this long on screen, in points, has room for labels of its own.
const DETAIL_LENGTH: f64 = 60.0;

impl Explanation<'_> {
    /// The whole picture. During a drag, `held` has the stretch and `is_detailed` of the sketch in
    /// which the drag began, so that arrows do not jump under the pointer.
    pub fn sketch(&self, projector: Projector, held: Option<(Stretch, bool)>) -> Sketch {
        let mut sketch = self.blank_sketch(projector, held);
        if self.setup.is_walk() || self.is_of_vectors() {
            self.topic.sketch(self, &mut sketch);
        } else if self.call.as_ref().is_some_and(Call::needs_no_scenery) {
            // A wall that only lends a call one of its vectors would be in the way.
            scenery::draw_ground(&mut sketch, self);
            self.draw_call(&mut sketch);
        } else if self.is_diagram() {
            scenery::tint_flat_walls(&mut sketch, self);
            if self.shapes.is_some()
                && let Some(floor) = self.draw_floor(&mut sketch)
            {
                shadows::draw_shadows_of_shapes(&mut sketch, self, floor);
            }
            cuts::draw_in_diagram(&mut sketch, self);
            self.topic.sketch(self, &mut sketch);
        } else {
            scenery::tint_flat_walls(&mut sketch, self);
            self.draw_scene(&mut sketch);
        }
        if !self.is_of_vectors() {
            scenery::list_bodies(&mut sketch, self);
        }
        labels::shorten_in_crowds(&mut sketch);
        self.color_by_body(&mut sketch);
        sketch.occluders.clear();
        if !self.view_state.view.shows(Overlay::Labels) {
            sketch.labels.clear();
        }
        // A number beside a line has fewer good places than a point's name, so it chooses first.
        sketch.labels.sort_by_key(|label| {
            (label.is_minor, !matches!(label.symbol, Some(Symbol::Before | Symbol::After)))
        });
        annotations::draw(&mut sketch, &self.view_state.view);
        sketch
    }

    /// The usual picture: a sphere, its flight, and the wall that it is tested against.
    fn draw_scene(&self, sketch: &mut Sketch) {
        let shows_flight = !self.properties.is_about_a_place;
        let has_grid = scenery::draw_ground(sketch, self);
        let ground = if has_grid { Some(shadows::GROUND) } else { self.draw_floor(sketch) };
        wall::draw_surface(sketch, self);
        wall::draw_other_surfaces(sketch, self);
        shadows::draw_shadows(sketch, self, ground);
        outline::draw_wall_outlines(sketch, self);
        cuts::draw_in_scene(sketch, self);
        sketch.occluders = occluders::of_walls(self, &sketch.projector, None);
        if shows_flight {
            ghost::draw(sketch, self);
            paths::draw_paths(sketch, self);
        }
        occluders::hide_behind_spheres(sketch, self);
        occluders::veil_spheres_behind_walls(sketch, self);
        if shows_flight {
            paths::draw_stand_ins(sketch, self);
        }
        scenery::draw_swept_boxes(sketch, self);

        if self.properties.is_a_call {
            return self.draw_call(sketch);
        }
        if self.topic.sketch(self, sketch) == TopicFigure::Usual
            && let Some(step) = SphereStep::new(self, sketch)
        {
            step.draw_step(sketch);
            draw_perpendiculars(sketch, self);
            step.draw_test_and_sphere(sketch);
            spotlight::draw(sketch, self);
        }

        if shows_flight {
            paths::draw_hits(sketch, self);
        }
        scenery::draw_challenge_target(sketch, self);
        draw_normal(sketch, self);
        wall::draw_origin_and_edges(sketch, self);
        scenery::draw_names(sketch, self);
        motion_arrows::draw(sketch, self);
        if self.shows_script() && self.is_in_wall_frame() {
            script_vectors::draw(sketch, self);
        } else {
            self.play_down_unused_symbols(sketch);
        }
        // From afar, among many bodies, coordinates would hide more than they tell.
        if !sketch.is_detailed && self.setup.spheres.len() + self.setup.walls.len() > 4 {
            sketch.play_down(Symbol::N);
        }
    }

    /// A call draws its own normal and velocities, as the arguments that they are.
    fn draw_call(&self, sketch: &mut Sketch) {
        if !self.properties.is_about_a_place {
            // The hits' labels would crowd out those of the answers.
            let labels = sketch.labels.len();
            paths::draw_hits(sketch, self);
            sketch.labels.truncate(labels);
        }
        scenery::draw_challenge_target(sketch, self);
        self.topic.sketch(self, sketch);
    }

    /// Draws the plain floor, if the picture has one, and returns its plane.
    fn draw_floor(&self, sketch: &mut Sketch) -> Option<Plane> {
        // Seen level, a construction round a point is a plane figure, which a floor would clutter.
        if self.properties.is_about_a_place && sketch.projector.eye.pitch.abs() < 3.0 {
            return None;
        }
        let floor = Floor::of(self, &framing::whole_scene(self))?;
        floor.draw(sketch).then(|| floor.plane())
    }

    /// While the code is stepped through, the picture has only the sphere, the wall, and what the
    /// current line uses.
    fn play_down_unused_symbols(&self, sketch: &mut Sketch) {
        let Some(test) = self.test_with_code() else { return };
        let Some(used) = test.trace.symbols_in_use() else { return };
        for &symbol in Symbol::ALL {
            let always_stays = match symbol {
                Symbol::R | Symbol::Plane => true,
                Symbol::Origin | Symbol::U | Symbol::W => self.shows(Overlay::Edges),
                _ => false,
            };
            if !always_stays && !used.contains(&symbol) {
                sketch.play_down(symbol);
            }
        }
    }

    /// The whole scene in a few lines, for the inset.
    pub fn overview(&self, projector: Projector) -> Sketch {
        let mut sketch = self.blank_sketch(projector, None);
        outline::draw_wall_outlines(&mut sketch, self);
        outline::draw_boxes_of_fine_meshes(&mut sketch, self);
        if let Some(flat) = self.flat() {
            sketch.fills.push((flat.corners().to_vec(), Pen::hair(ColorRole::Wall).faded(0.2)));
        }
        paths::draw_paths(&mut sketch, self);
        paths::draw_stand_ins(&mut sketch, self);
        sketch.marks.clear();
        if let Some(sphere) = self.sphere() {
            sketch.mark(self.center(sphere), Glyph::Dot, Pen::bold(ColorRole::Sphere));
        }
        sketch.mark(self.view_state.eye.target, Glyph::Ring(10.0), Pen::hair(ColorRole::Text));
        sketch.labels.clear();
        self.color_by_body(&mut sketch);
        sketch
    }

    fn blank_sketch(&self, projector: Projector, held: Option<(Stretch, bool)>) -> Sketch {
        let (stretch, is_detailed) =
            held.unwrap_or_else(|| (self.stretch(&projector), self.is_detailed(&projector)));
        let mut sketch = Sketch::blank(projector, stretch, is_detailed, self.view_state.hovered);
        for words in self.view_state.caption_paragraphs() {
            sketch.named.extend(Symbol::in_caption(&words.english));
            sketch.named.extend(Symbol::in_caption(&words.japanese));
        }
        let view = &self.view_state.view;
        sketch.has_working = view.has(Panel::Formula) || view.has(Panel::Code);
        sketch.has_path = self.shows(Overlay::Path);
        sketch.has_normal = self.shows(Overlay::Normal);
        sketch
    }

    /// The velocity with which the explained sphere begins this tick.
    fn sphere_velocity(&self) -> DVec3 {
        self.sphere().map_or(DVec3::ZERO, |sphere| self.frame.proposed[sphere].velocity)
    }

    /// How many times their true length the vectors must be drawn, to be seen.
    fn stretch(&self, projector: &Projector) -> Stretch {
        if let Some(call) = &self.call {
            let all = call.stretch(projector);
            return Stretch { velocity: all, u: all, w: all, gravity: all, wall: all };
        }
        let stretch_of = |v: DVec3| {
            if v == DVec3::ZERO {
                1.0
            } else {
                round_step(ARROW_LENGTH * projector.unit() / v.length()).max(1.0)
            }
        };
        let mut fastest_wall = DVec3::ZERO;
        for group in &self.setup.groups {
            if group.velocity.length() > fastest_wall.length() {
                fastest_wall = group.velocity;
            }
        }
        let flat = self.flat();
        Stretch {
            velocity: stretch_of(self.sphere_velocity()),
            u: flat.map_or(1.0, |flat| stretch_of(flat.u)),
            w: flat.map_or(1.0, |flat| stretch_of(flat.w)),
            gravity: stretch_of(self.setup.scene.gravity),
            wall: stretch_of(fastest_wall),
        }
    }

    /// Whether the camera is close enough for the inside of one tick to be labeled.
    fn is_detailed(&self, projector: &Projector) -> bool {
        let velocity = self.sphere_velocity();
        let relative_speed = velocity.distance(self.wall_velocity() - self.viewer);
        let radius = self.sphere().map_or(0.0, |sphere| self.setup.spheres[sphere].radius);
        // A sphere must not hide the arguments that start at its center.
        self.call.is_some()
            || relative_speed.max(velocity.length()).max(radius) >= DETAIL_LENGTH * projector.unit()
    }
}
