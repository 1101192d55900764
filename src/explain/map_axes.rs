//! Chooses the two numbers of the scene that a failure map varies, and their ranges.

use crate::figure::number::round_step;
use crate::scene::{Form, MapAxis, Scene, View, number_ref};

/// The axes that the view names. By default they are the first sphere's speed and its radius, with
/// ranges in which a step grows to several times the sphere's size.
pub fn map_axes(scene: &Scene, view: &View) -> Option<[MapAxis; 2]> {
    if let [x, y] = &view.map[..] {
        return Some([x.clone(), y.clone()]);
    }
    for body in &scene.bodies {
        if let Form::Sphere { velocity, radius, .. } = body.form {
            let axis = velocity.abs().max_position();
            let most_radius =
                round_step(2.0 * if radius > 0.0 { radius } else { velocity.length().max(0.5) });
            let most_speed = round_step((4.0 * most_radius).max(1.5 * velocity[axis].abs()))
                .copysign(velocity[axis]);
            return Some([
                MapAxis {
                    path: format!("{}.velocity.{}", body.name, ["x", "y", "z"][axis]),
                    low: 0.0,
                    high: most_speed,
                },
                MapAxis { path: format!("{}.radius", body.name), low: 0.0, high: most_radius },
            ]);
        }
    }
    let mut paths = number_ref::paths(scene).into_iter();
    Some([axis_around(scene, paths.next()?), axis_around(scene, paths.next()?)])
}

/// A range that has the present value of the number at `path` well inside it.
pub fn axis_around(scene: &Scene, path: String) -> MapAxis {
    let now = number_ref::NumberRef::find(scene, &path)
        .ok()
        .and_then(|place| place.get(scene))
        .unwrap_or(0.0);
    let reach = round_step(2.0 * now.abs().max(f64::MIN_POSITIVE));
    let (low, high) = match now {
        _ if path == "restitution" => (0.0, 1.0),
        0.0 if path.ends_with("radius") => (0.0, 5.0),
        0.0 => (-5.0, 5.0),
        _ => (reach.copysign(now).min(0.0), reach.copysign(now).max(0.0)),
    };
    MapAxis { path, low, high }
}
