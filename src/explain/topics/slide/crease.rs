//! Draws the crease: the line that two walls share, which a sphere that touches both must follow.

use crate::explain::Explanation;
use crate::figure::{ColorRole, Pen, Sketch, Weight};
use crate::geometry::{DVec3, Flat, unit};
use crate::sim::{Hit, Target};
use crate::text::msg;

/// How many hits of the flight are searched.
const MAX_HITS: usize = 200;

pub fn draw(sketch: &mut Sketch, explanation: &Explanation) {
    if explanation.view_state.hides_result {
        return;
    }
    let Some([first, second]) = two_walls(explanation) else { return };
    let Some([from, to]) = common_line(&first, &second) else { return };
    // The line lies on both walls, so neither hides it.
    let occluders = std::mem::take(&mut sketch.occluders);
    let pen = Pen::bold(ColorRole::U);
    sketch.line(from, to, Pen { weight: Weight::Lit, ..pen });
    sketch.label_line(from, to, sketch.projector.up, pen, String::new(), Some(msg!("the-crease")));
    sketch.occluders = occluders;
}

/// The two flat walls that last held the sphere between them or, before that, the first that will.
fn two_walls(explanation: &Explanation) -> Option<[Flat; 2]> {
    let sphere = explanation.sphere()?;
    let face_of = |hit: &Hit| {
        let Target::Wall(wall) = hit.target else { return None };
        explanation.shape(wall).face(hit.face)
    };
    let mut found = None;
    let mut previous: Option<&Hit> = None;
    let hits = explanation.simulation.timeline.hits.iter().take(MAX_HITS);
    for hit in hits.filter(|hit| hit.sphere == sphere) {
        if found.is_some() && hit.tick > explanation.tick() {
            break;
        }
        if let Some(previous) = previous
            && hit.is_eased
            && previous.pair() != hit.pair()
            && let (Some(first), Some(second)) = (face_of(previous), face_of(hit))
        {
            found = Some([first, second]);
        }
        previous = Some(hit);
    }
    found
}

/// The ends of the line that the two planes share, as far along it as both walls reach.
fn common_line(first: &Flat, second: &Flat) -> Option<[DVec3; 2]> {
    let across = first.plane.n.cross(second.plane.n);
    let along = unit(across).filter(|_| across.length() > 1e-6)?;
    // From a point of the first plane, go within it straight toward the second.
    let toward = along.cross(first.plane.n);
    let point = first.origin - second.plane.dot(first.origin) / second.plane.n.dot(toward) * toward;

    let mut low = f64::NEG_INFINITY;
    let mut high = f64::INFINITY;
    for flat in [first, second] {
        let reaches = flat.corners().iter().map(|&corner| (corner - point).dot(along));
        low = low.max(reaches.clone().fold(f64::INFINITY, f64::min));
        high = high.min(reaches.fold(f64::NEG_INFINITY, f64::max));
    }
    (low < high).then(|| [point + low * along, point + high * along])
}
