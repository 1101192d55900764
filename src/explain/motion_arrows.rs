//! What drives a scene from outside: the arrow of gravity, and those of the walls that move.

use super::explanation::Explanation;
use crate::figure::{Glyph, Ink, Number, Pen, Sketch};
use crate::geometry::DVec3;
use crate::scene::Overlay;
use crate::text::msg;

const MOST_ARROWS: usize = 8;
const MOST_PLACES: u32 = 6;

/// An arrow that is `stretch` times as long as its vector.
pub struct Arrow {
    pub tail: DVec3,
    pub tip: DVec3,
    pub stretch: f64,
}

/// Gravity is everywhere, so its arrow stands in a corner of the picture.
pub fn gravity(sketch: &Sketch, explanation: &Explanation) -> Option<Arrow> {
    let lens = sketch.lens;
    let stretch = sketch.stretch.gravity;
    let half = lens.size / 2.0;
    let tail = lens.eye.target
        + lens.unit()
            * ((half.x - 120.0) * lens.right + (half.y - 110.0).min(0.35 * half.y) * lens.up);
    let tip = tail + stretch * explanation.setup.scene.gravity;
    (explanation.setup.scene.has_gravity() && is_wanted(explanation)).then_some(Arrow {
        tail,
        tip,
        stretch,
    })
}

/// A wall's velocity as the viewer sees it, from its middle or, from close up, from beside what is
/// being looked at.
pub fn of_wall(sketch: &Sketch, explanation: &Explanation, wall: usize) -> Arrow {
    let spec = &explanation.setup.walls[wall];
    let offset = explanation.offset(wall);
    let lens = sketch.lens;
    let bounds = explanation.setup.wall_bounds[wall];
    let mut tail = spec.shape.nearest(bounds.center() + bounds.size() / 4.0).point + offset;
    if !lens.sees(tail) {
        let aside = lens.eye.target + 0.6 * lens.eye.radius * (lens.up + lens.right);
        tail = spec.shape.nearest(aside - offset).point + offset;
    }
    Arrow {
        tail,
        tip: tail + sketch.stretch.wall * (spec.velocity - explanation.viewer),
        stretch: sketch.stretch.wall,
    }
}

fn is_wanted(explanation: &Explanation) -> bool {
    explanation.view_state.view.shows(Overlay::Velocity) && !explanation.is_diagram()
}

pub fn draw(sketch: &mut Sketch, explanation: &Explanation) {
    let setup = explanation.setup;
    if let Some(arrow) = gravity(sketch, explanation) {
        let occluders = std::mem::take(&mut sketch.occluders);
        labelled(sketch, &arrow, Ink::W, "g", setup.scene.gravity);
        sketch.occluders = occluders;
    }
    earlier_places(sketch, explanation);
    // One arrow speaks for all the walls that move together.
    let moving = setup
        .groups
        .iter()
        .filter(|group| group.velocity != explanation.viewer && is_wanted(explanation));
    for group in moving.take(MOST_ARROWS) {
        let explained =
            explanation.wall().filter(|&wall| setup.walls[wall].velocity == group.velocity);
        if let Some(wall) = explained.or(group.walls.first().copied()) {
            labelled(
                sketch,
                &of_wall(sketch, explanation, wall),
                Ink::Wall,
                r"v_\mathrm{w}",
                group.velocity - explanation.viewer,
            );
        }
    }
}

/// A fast wall's trail: where it stood after each of the last few ticks.
fn earlier_places(sketch: &mut Sketch, explanation: &Explanation) {
    let Some(flat) =
        explanation.flat().filter(|_| explanation.view_state.view.shows(Overlay::Trail))
    else {
        return;
    };
    let step = explanation.wall_velocity() - explanation.viewer;
    let now = explanation.time();
    if step.length() < 20.0 * sketch.lens.unit() {
        return;
    }
    let ticks = now.ceil() as u32;
    for tick in ticks.saturating_sub(MOST_PLACES)..ticks {
        sketch.border(
            &flat.shifted((f64::from(tick) - now) * step),
            Pen::hair(Ink::Wall).faded(0.45),
        );
    }
}

fn labelled(sketch: &mut Sketch, arrow: &Arrow, ink: Ink, name: &str, vector: DVec3) {
    let pen = Pen::bold(ink);
    let words = (arrow.stretch != 1.0)
        .then(|| msg!("drawn-longer", times = Number::new(arrow.stretch).text));
    sketch.mark(arrow.tail, Glyph::Dot, pen);
    sketch.arrow(arrow.tail, arrow.tip, pen);
    sketch.label(
        arrow.tip,
        vector,
        pen,
        format!("{name} {}", Number::direction(vector).equals()),
        words,
    );
}
