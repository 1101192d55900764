//! Finds the body under the pointer, by casting a ray from the camera.

use glam::DVec2;

use crate::explain::Explanation;
use crate::figure::eye::Projector;
use crate::geometry::{DVec3, Shape, Solid};
use crate::methods::swept;

/// However small a sphere is on screen, it can be picked within this many points of its center.
const MIN_RADIUS: f64 = 6.0;

pub struct PickedBody {
    /// An index into the scene's bodies.
    pub body: usize,
    /// The sphere's index, if the body is a sphere or a crowd.
    pub sphere: Option<usize>,
    /// The sphere's center, or where the ray meets the wall.
    pub point: DVec3,
    /// How far along the ray it is, from 0 to 1.
    fraction: f64,
}

/// The nearest body under the pointer. Walls are see-through, so any sphere comes before any wall.
pub fn pick(
    pointer: DVec2,
    explanation: &Explanation,
    projector: &Projector,
) -> Option<PickedBody> {
    let origin = projector.position;
    let ray = projector.ray(pointer) * 1e4 * projector.eye.radius;
    let cast = |shape: &Shape| {
        swept::against_shape(origin, ray, origin + ray, 0.0, shape).map(|contact| contact.l)
    };
    let mut picked = Vec::new();
    for (index, sphere) in explanation.setup.spheres.iter().enumerate() {
        let point = explanation.center(index);
        let radius = sphere.radius.max(MIN_RADIUS * projector.unit_at(point));
        if let Some(fraction) = cast(&Shape::Solid(Solid::ball(point, radius))) {
            picked.push(PickedBody { body: sphere.body, sphere: Some(index), point, fraction });
        }
    }
    if picked.is_empty() {
        for (index, wall) in explanation.setup.walls.iter().enumerate() {
            if let Some(fraction) = cast(&explanation.shape(index)) {
                let point = origin + fraction * ray;
                picked.push(PickedBody { body: wall.body, sphere: None, point, fraction });
            }
        }
    }
    picked.into_iter().min_by(|a, b| a.fraction.total_cmp(&b.fraction))
}
