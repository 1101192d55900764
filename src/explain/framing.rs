//! The whole-scene, close-up, edge-on and face-on views: what each must fit in, and from where.

use glam::DVec2;

use super::explanation::Explanation;
use crate::collision::Record;
use crate::figure::eye::Eye;
use crate::geometry::{Aabb, DVec3, Flat, unit};
use crate::methods::{Method, parametric};
use crate::scene::{Camera, Framing, Overlay};
use crate::sim::Leg;

/// What a framing looks at, before the user's own orbit, pan and zoom.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Anchor {
    points: Vec<DVec3>,
    /// The middle of the picture. By default, the middle of the points.
    target: Option<DVec3>,
    pub angles: [f64; 2],
    /// Room around the points, for labels.
    margin: f64,
    /// A diagram to measure by has next to no perspective.
    is_diagram: bool,
    /// How far a viewer on a moving wall had come when the points were taken, and how far by now.
    ridden: [DVec3; 2],
}

impl Anchor {
    /// When `is_playing`, a close-up travels with the sphere. Otherwise it holds still on the
    /// tick's step.
    pub fn new(framing: Framing, explanation: &Explanation, is_playing: bool) -> Self {
        Self { ridden: [explanation.ridden(); 2], ..Self::fitted(framing, explanation, is_playing) }
    }

    /// An anchor that is held travels with the viewer.
    pub fn ride(&mut self, explanation: &Explanation) {
        self.ridden[1] = explanation.ridden();
    }

    fn fitted(framing: Framing, explanation: &Explanation, is_playing: bool) -> Self {
        let usual = [Eye::default().yaw, Eye::default().pitch];
        let whole = || Self {
            points: whole_scene(explanation),
            angles: usual,
            margin: 1.14,
            ..Self::default()
        };
        let flat = explanation.flat();
        if let Some(angles) = explanation.topic.angles(explanation) {
            return Self { angles, is_diagram: explanation.shapes.is_some(), ..whole() };
        }
        match (framing, explanation.sphere(), flat) {
            (Framing::FaceOn, _, Some(flat)) => {
                let points =
                    flat.corners().iter().copied().chain(crossing(explanation, &flat)).collect();
                Self {
                    points,
                    angles: Eye::angles_toward(front(explanation, &flat)),
                    margin: 1.35,
                    is_diagram: true,
                    ..Self::default()
                }
            }
            (Framing::EdgeOn, None, Some(flat)) => Self {
                target: Some(flat.center()),
                angles: Eye::angles_toward(sideways(front(explanation, &flat))),
                is_diagram: true,
                ..whole()
            },
            (Framing::Whole, ..) | (_, None, _) => whole(),
            (_, Some(sphere), _) => close_up(framing, explanation, sphere, flat, is_playing),
        }
    }

    pub fn eye(&self, camera: &Camera, size: DVec2) -> Eye {
        let [yaw, pitch] = self.angles;
        let [right, up, back] = Eye { yaw, pitch, ..Eye::default() }.axes();
        let seen = Aabb::around(
            self.points.iter().map(|p| DVec3::new(p.dot(right), p.dot(up), p.dot(back))),
        );
        let middle = if seen.is_empty() { DVec3::ZERO } else { seen.center() };
        let target = self.target.unwrap_or(middle.x * right + middle.y * up + middle.z * back);
        let shape = size.max(DVec2::ONE) / size.min_element().max(1.0);
        let standoff = if self.is_diagram { 300.0 } else { Eye::default().standoff };
        let needs = |&p: &DVec3| {
            let m = p - target;
            self.margin * (DVec2::new(m.dot(right), m.dot(up)).abs() / shape).max_element()
                + m.dot(back) / standoff
        };
        let radius = self.points.iter().map(needs).fold(0.0, f64::max);
        let radius = if radius > 0.0 { radius } else { Eye::default().radius };
        let [yaw, pitch] = camera.angles.unwrap_or(self.angles);
        let target = target + camera.pan + (self.ridden[1] - self.ridden[0]);
        // Closer in than this, the picture would be the rounding of the coordinates.
        Eye {
            target,
            radius: (radius / camera.zoom).max(1e-11 * target.length()).max(1e-30),
            yaw,
            pitch,
            standoff,
        }
    }
}

fn close_up(
    framing: Framing,
    explanation: &Explanation,
    sphere: usize,
    flat: Option<Flat>,
    is_playing: bool,
) -> Anchor {
    let proposed = explanation.frame.proposed[sphere];
    let radius = explanation.setup.spheres[sphere].radius;
    let speed = proposed.velocity.length();
    let Leg { p0, p1, .. } = proposed;
    let middle = if is_playing { explanation.center(sphere) } else { (p0 + p1) / 2.0 };
    let reach = Some(speed / 2.0 + radius).filter(|&reach| reach > 0.0).unwrap_or(1.0);
    // Another sphere that is near enough to matter shares the picture.
    let other = explanation.other_sphere().map(|other| {
        (explanation.frame.proposed[other].p0, explanation.setup.spheres[other].radius)
    });
    let other = other
        .filter(|(center, size)| !is_playing && center.distance(middle) < 2.0 * (reach + size));
    let ahead =
        other.map_or(explanation.setup.spheres[sphere].velocity, |(center, _)| center - middle);
    let angles = Eye::angles_toward(match flat {
        Some(flat) if framing == Framing::EdgeOn => sideways(front(explanation, &flat)),
        Some(flat) => across_the_step(front(explanation, &flat), proposed.velocity),
        None => sideways(-unit(ahead).unwrap_or(DVec3::Z)) + 0.3 * DVec3::Y,
    });
    let mut balls: Vec<(DVec3, f64)> = std::iter::once((middle, reach)).chain(other).collect();
    // After a bounce, the sphere is somewhere else than it set out for.
    if !is_playing {
        let turns = explanation.frame.legs(sphere).take(50).map(|leg| leg.p0);
        balls
            .extend(turns.chain([explanation.frame.ends[sphere].0]).map(|center| (center, radius)));
    }
    // A wall that overtakes the sphere is shown where it sets out and where it ends.
    let travel = explanation.wall_velocity() - explanation.viewer;
    if let Some(flat) =
        flat.filter(|flat| !is_playing && flat.plane.dot(middle).abs() < travel.length())
    {
        balls.extend(
            [0.0, 1.0]
                .map(|l| (flat.plane.foot(middle) + (l - explanation.l()) * travel, 0.3 * radius)),
        );
    }
    // Edge-on is about the wall, so that stays in view however far off the sphere is.
    if framing == Framing::EdgeOn {
        balls.extend(flat.map(|flat| (flat.plane.foot(middle), 0.0)));
    }
    let [right, up, _] = Eye { yaw: angles[0], pitch: angles[1], ..Eye::default() }.axes();
    let points = balls
        .into_iter()
        .flat_map(|(center, size)| [right, -right, up, -up].map(|way| center + size * way))
        .collect();
    let target = flat.filter(|_| framing == Framing::EdgeOn).map(|flat| flat.plane.foot(middle));
    Anchor {
        points,
        target,
        angles,
        margin: 1.2,
        is_diagram: flat.is_some() || framing == Framing::EdgeOn,
        ..Anchor::default()
    }
}

/// The direction within the wall from which the step shows at its true length and angle, as far as
/// the camera may be raised.
fn across_the_step(front: DVec3, v: DVec3) -> DVec3 {
    const STEEPEST: f64 = std::f64::consts::FRAC_PI_4;
    let level = sideways(front);
    let upward = front.cross(level);
    // With hardly any slide along the wall, every direction will do.
    if v.dot(level).abs() <= 1e-9 * v.length() {
        return level;
    }
    let (sin, cos) = (-v.dot(level) / v.dot(upward)).atan().clamp(-STEEPEST, STEEPEST).sin_cos();
    cos * level + sin * upward
}

/// The wall's normal, on the side where the sphere starts.
pub fn front(explanation: &Explanation, flat: &Flat) -> DVec3 {
    let start = explanation
        .sphere()
        .map_or(DVec3::ZERO, |sphere| explanation.setup.spheres[sphere].position);
    let offset = explanation.wall().map_or(DVec3::ZERO, |wall| explanation.offset(wall));
    if flat.plane.dot(start + offset) > 0.0 { flat.plane.n } else { -flat.plane.n }
}

/// The level direction from which `front` points left.
fn sideways(front: DVec3) -> DVec3 {
    Some(DVec3::Y.cross(front))
        .filter(|level| level.length() > 1e-6)
        .and_then(unit)
        .unwrap_or(DVec3::NEG_X)
}

/// Where the center's line meets the plane, if that is within the flight.
fn crossing(explanation: &Explanation, flat: &Flat) -> Option<DVec3> {
    let sphere = &explanation.setup.spheres[explanation.sphere()?];
    if explanation.setup.scene.has_gravity() || explanation.has_moving_wall() {
        return None;
    }
    let solution = parametric::solve(sphere.position, sphere.velocity, flat, &mut Record::off())?;
    (0.0..=explanation.setup.scene.ticks.into())
        .contains(&solution.l)
        .then(|| sphere.position + solution.l * sphere.velocity)
}

/// Points that between them span everything that there is to see.
pub fn whole_scene(explanation: &Explanation) -> Vec<DVec3> {
    let setup = explanation.setup;
    let walls =
        if setup.walls.len() <= 50 { setup.wall_bounds.clone() } else { vec![setup.wall_box] };
    let around = |center: DVec3, radius: f64| Aabb::around([center]).grown(radius);
    let starts = setup.spheres.iter().map(|sphere| around(sphere.position, sphere.radius));
    let mut boxes: Vec<Aabb> = if setup.spheres.len() <= 50 {
        starts.collect()
    } else {
        vec![starts.fold(Aabb::EMPTY, Aabb::union)]
    };
    boxes.extend(walls);
    // To a viewer on a moving wall, it has been where it is now all along.
    for bounds in &mut boxes {
        *bounds = bounds.shifted(explanation.ridden());
    }
    // A path that flies off for ever is followed only so far.
    let still = boxes.iter().copied().fold(Aabb::EMPTY, Aabb::union);
    let region = if setup.walls.is_empty() {
        still.grown(f64::INFINITY)
    } else {
        still.grown(0.6 * still.size().max_element())
    };
    let is_flown = |method: &&Method| {
        **method == setup.scene.method || explanation.view_state.view.shows(Overlay::Race)
    };
    let timelines = setup
        .scene
        .methods()
        .iter()
        .filter(is_flown)
        .filter_map(|&method| explanation.simulation.timeline_of(method));
    for (track, sphere) in timelines.flat_map(|timeline| timeline.tracks.iter().zip(&setup.spheres))
    {
        let ticks = (0..track.marks.len())
            .step_by(track.marks.len() / 60 + 1)
            .chain([track.marks.len() - 1]);
        let marks = ticks.map(|tick| explanation.seen(track.marks[tick], tick as f64));
        boxes.extend(
            marks
                .filter(|&mark| region.distance(mark) == 0.0)
                .map(|mark| around(mark, sphere.radius)),
        );
    }
    // So is a wall.
    for group in setup
        .groups
        .iter()
        .filter(|group| group.velocity != explanation.viewer && !group.walls.is_empty())
    {
        let way = f64::from(setup.scene.ticks) * (group.velocity - explanation.viewer);
        let way = way.clamp_length_max(still.size().max_element());
        boxes.push(group.tree.bounds().shifted(way + explanation.ridden()));
    }
    let mut points: Vec<DVec3> =
        boxes.iter().flat_map(Aabb::corners).chain(explanation.view_state.view.target).collect();
    if setup.walls.len() == 1
        && let Some(flat) = explanation.flat()
    {
        points.extend(crossing(explanation, &flat));
    }
    explanation.topic.fit(explanation, still, &mut points);
    points
}
