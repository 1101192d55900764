//! What can be picked and dragged in the 3D view.

use glam::DVec2;

use crate::app::session::edits;
use crate::collision::response::Response;
use crate::explain::motion_arrows::{self, Arrow};
use crate::explain::{Explanation, MovablePoint};
use crate::figure::Ink;
use crate::figure::eye::Lens;
use crate::figure::sketch::ring;
use crate::figure::{Glyph, Pen, Sketch};
use crate::geometry::{DVec3, Shape, Solid};
use crate::methods::swept;
use crate::scene::{Form, Overlay};

/// How near, in points, the pointer must be.
const REACH: f64 = 11.0;
const ARM: f64 = 58.0;
const RING: f64 = 40.0;
const AXIS_INKS: [Ink; 3] = [Ink::Positive, Ink::Negative, Ink::Wall];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grip {
    /// The whole body, in the plane of the screen or along one axis.
    Move(Option<usize>),
    Turn(usize),
    /// A corner of a triangle, or an end of a rod.
    Point(usize),
    /// The sphere's center this many ticks after its start.
    Center {
        time: f64,
    },
    /// The tip of its velocity, drawn `stretch` times as long from that center.
    Tip {
        time: f64,
        stretch: f64,
    },
    Edge {
        is_u: bool,
        stretch: f64,
    },
    Normal {
        base: DVec3,
    },
    /// The tip of a wall's velocity, or of gravity, drawn `stretch` times as long from `tail`.
    Drive {
        is_gravity: bool,
        tail: DVec3,
        stretch: f64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Handle {
    pub body: usize,
    pub grip: Grip,
    pub at: DVec3,
    /// How far its body has moved from where the scene puts it.
    pub offset: DVec3,
    /// The tail of an arrow to draw to it, where the sketch has none.
    guide: Option<DVec3>,
    ink: Ink,
}

/// The explained pair's handles, and the selected body's.
pub fn of(explanation: &Explanation, sketch: &Sketch, selected: Option<usize>) -> Vec<Handle> {
    let setup = explanation.setup;
    let mut handles = Vec::new();
    // Seen from a moving wall, nothing is where the scene puts it.
    if explanation.viewer != DVec3::ZERO {
        return handles;
    }
    if let Some(Arrow { tail, tip, stretch }) =
        motion_arrows::gravity(sketch, explanation).filter(|_| !setup.scene.bodies.is_empty())
    {
        let grip = Grip::Drive { is_gravity: true, tail, stretch };
        handles.push(Handle {
            body: 0,
            grip,
            at: tip,
            offset: DVec3::ZERO,
            guide: None,
            ink: Ink::W,
        });
    }
    let explained = [
        explanation.sphere().map(|i| setup.spheres[i].body),
        explanation.wall().map(|i| setup.walls[i].body),
    ];
    let mut bodies = Vec::from_iter(selected);
    if !explanation.is_diagram() {
        bodies.extend(explained.into_iter().flatten());
    }
    bodies.sort_unstable();
    bodies.dedup();
    for (body, form) in
        bodies.into_iter().filter_map(|body| Some((body, &setup.scene.bodies.get(body)?.form)))
    {
        let is_selected = selected == Some(body);
        let offset = explanation.time() * setup.scene.bodies[body].velocity;
        let mut add = |grip: Grip, at: DVec3, guide: Option<DVec3>, ink: Ink| {
            handles.push(Handle {
                body,
                grip,
                at: at + offset,
                offset,
                guide: guide.map(|tail| tail + offset),
                ink,
            });
        };
        let wall = explanation.wall().filter(|&wall| setup.walls[wall].body == body);
        if let Some(wall) = wall.or_else(|| setup.walls.iter().position(|wall| wall.body == body))
            && setup.walls[wall].velocity != DVec3::ZERO
            && !explanation.is_diagram()
        {
            let Arrow { tail, tip, stretch } = motion_arrows::of_wall(sketch, explanation, wall);
            add(
                Grip::Drive { is_gravity: false, tail: tail - offset, stretch },
                tip - offset,
                Some(tail - offset),
                Ink::Wall,
            );
        }
        match *form {
            Form::Sphere { position, velocity, .. } => {
                add(Grip::Center { time: 0.0 }, position, None, Ink::Sphere);
                let index =
                    setup.spheres.iter().position(|sphere| sphere.body == body).unwrap_or(0);
                let has_step = sketch.is_detailed && explanation.tick() > 0;
                let (time, stretch) = if has_step {
                    (f64::from(explanation.tick() - 1), 1.0)
                } else {
                    (explanation.time(), sketch.stretch.velocity)
                };
                let can_move = time == 0.0
                    || explanation.view_state.view.allows(&setup.spheres[index].name, "position");
                let is_drawn = explanation.sphere() == Some(index)
                    && explanation.shows_code()
                    && can_move
                    && is_straight_until(explanation, index, time);
                let (time, stretch) =
                    if is_drawn { (time, stretch) } else { (0.0, sketch.stretch.velocity) };
                let center = position + time * velocity;
                let has_arrow = explanation.view_state.view.shows(if has_step {
                    Overlay::Step
                } else {
                    Overlay::Velocity
                });
                let has_arrow = has_arrow
                    && (is_drawn
                        || (explanation.tick() == 0 && explanation.properties.has_own_velocity));
                if has_arrow || is_selected {
                    add(
                        Grip::Tip { time, stretch },
                        center + stretch * velocity,
                        (!has_arrow).then_some(center),
                        Ink::Text,
                    );
                }
                if time > 0.0 {
                    add(Grip::Center { time }, center, None, Ink::Sphere);
                }
            }
            Form::Quad { origin, u, w, .. } => {
                add(Grip::Move(None), origin, None, Ink::Wall);
                let view = &explanation.view_state.view;
                let is_drawn = explained[1] == Some(body)
                    && (view.shows(Overlay::Edges)
                        || explanation.properties.movable_point == Some(MovablePoint::Wall));
                if is_drawn || is_selected {
                    for (is_u, edge, stretch, ink) in
                        [(true, u, sketch.stretch.u, Ink::U), (false, w, sketch.stretch.w, Ink::W)]
                    {
                        add(
                            Grip::Edge { is_u, stretch },
                            origin + stretch * edge,
                            (!is_drawn).then_some(origin),
                            ink,
                        );
                    }
                }
            }
            _ if is_selected => {
                let points: Vec<DVec3> =
                    edits::points_mut(&mut form.clone()).into_iter().map(|point| *point).collect();
                if points.len() > 1 {
                    for (index, &point) in points.iter().enumerate() {
                        add(Grip::Point(index), point, None, Ink::Wall);
                    }
                }
                add(Grip::Move(None), edits::pivot(form), None, Ink::Text);
            }
            _ => {}
        }
        if let Some((base, tip)) = sketch.normal
            && explained[1] == Some(body)
            && matches!(form, Form::Quad { .. } | Form::Triangle { .. })
        {
            add(Grip::Normal { base: base - offset }, tip - offset, None, Ink::Wall);
        }
        if is_selected {
            let hub = hub(form);
            for (axis, ink) in AXIS_INKS.into_iter().enumerate() {
                add(
                    Grip::Move(Some(axis)),
                    hub + DVec3::AXES[axis] * ARM * sketch.lens.unit_at(hub),
                    Some(hub),
                    ink,
                );
                if !matches!(form, Form::Sphere { .. } | Form::Crowd { .. }) {
                    add(Grip::Turn(axis), hub, None, ink);
                }
            }
        }
    }
    handles.retain(|handle| handle.is_allowed(explanation));
    handles
}

impl Handle {
    /// A lesson step that offers only some controls offers only the handles for them.
    fn is_allowed(&self, explanation: &Explanation) -> bool {
        let keys: &[&str] = match self.grip {
            Grip::Center { .. } | Grip::Move(_) => &["position", "origin", "corners", "from"],
            Grip::Point(_) => &["corners", "from", "to"],
            Grip::Drive { is_gravity: true, .. } => {
                return explanation.view_state.view.offers("gravity");
            }
            Grip::Tip { time: 0.0, .. } | Grip::Drive { .. } => &["velocity"],
            Grip::Tip { .. } => &["position"],
            Grip::Edge { is_u: true, .. } => &["u"],
            Grip::Edge { is_u: false, .. } => &["w"],
            Grip::Turn(_) | Grip::Normal { .. } => &["rotation"],
        };
        keys.iter().any(|key| {
            explanation.view_state.view.allows(&explanation.setup.scene.bodies[self.body].name, key)
        })
    }
}

/// Where the move and turn handles stand. A quad's own origin is busy with its edge vectors.
fn hub(form: &Form) -> DVec3 {
    match form {
        Form::Quad { origin, u, w, s, t } => {
            origin + (s[0] + s[1]) / 2.0 * u + (t[0] + t[1]) / 2.0 * w
        }
        _ => edits::pivot(form),
    }
}

/// Before its first hit, where a sphere is tells where it started.
fn is_straight_until(explanation: &Explanation, sphere: usize, time: f64) -> bool {
    let has_turned = || {
        explanation
            .simulation
            .timeline
            .hits
            .iter()
            .any(|hit| hit.involves(sphere) && hit.time() < time)
    };
    // Under gravity, not even the first tick's step is the velocity.
    let has_fallen = explanation.setup.scene.has_gravity() && explanation.tick() > 0;
    !has_fallen && (explanation.setup.scene.response == Response::Pass || !has_turned())
}

pub fn draw(sketch: &mut Sketch, handles: &[Handle], active: Option<&Handle>) {
    for handle in handles {
        let is_active = active.is_some_and(|active| {
            (active.body, std::mem::discriminant(&active.grip), active.ink)
                == (handle.body, std::mem::discriminant(&handle.grip), handle.ink)
        });
        let pen = if is_active { Pen::bold(handle.ink) } else { Pen::thin(handle.ink) };
        if let Grip::Turn(axis) = handle.grip {
            sketch.circle(
                handle.at,
                DVec3::AXES[axis],
                RING * sketch.lens.unit_at(handle.at),
                pen.faded(0.8),
            );
            continue;
        }
        if let Some(tail) = handle.guide {
            sketch.arrow(tail, handle.at, pen);
        }
        if let Grip::Move(Some(axis)) = handle.grip {
            sketch.label(
                handle.at,
                DVec3::AXES[axis],
                Pen::hair(handle.ink),
                ["x", "y", "z"][axis].to_owned(),
                None,
            );
        } else {
            sketch.mark(
                handle.at,
                Glyph::Ring(8.0),
                if is_active { pen } else { Pen::hair(handle.ink).faded(0.75) },
            );
        }
    }
}

/// The handle under the pointer. Spheres, and solids that are selected, are handles all over.
pub fn under(
    pointer: DVec2,
    handles: &[Handle],
    explanation: &Explanation,
    lens: &Lens,
    selected: Option<usize>,
) -> Option<Handle> {
    let away = |p: DVec3| lens.project(p).map_or(f64::INFINITY, |at| at.distance(pointer));
    let distance = |handle: &Handle| match handle.grip {
        Grip::Turn(axis) => {
            5.0 + ring(handle.at, DVec3::AXES[axis], RING * lens.unit_at(handle.at))
                .map(away)
                .fold(f64::INFINITY, f64::min)
        }
        _ => away(handle.at),
    };
    let nearest = handles
        .iter()
        .filter(|handle| distance(handle) <= REACH)
        .min_by(|a, b| distance(a).total_cmp(&distance(b)));
    nearest.copied().or_else(|| {
        let (body, sphere, at) = pick(pointer, explanation, lens)?;
        let grip = match (&explanation.setup.scene.bodies[body].form, sphere) {
            (Form::Sphere { .. }, Some(sphere))
                if is_straight_until(explanation, sphere, explanation.time()) =>
            {
                Grip::Center { time: explanation.time() }
            }
            (Form::Sphere { .. } | Form::Crowd { .. }, _) => return None,
            (Form::Quad { .. } | Form::Triangle { .. }, _) if explanation.shapes.is_none() => {
                return None;
            }
            _ if selected == Some(body) || explanation.shapes.is_some() => Grip::Move(None),
            _ => return None,
        };
        let offset = explanation.time() * explanation.setup.scene.bodies[body].velocity;
        let handle = Handle { body, grip, at, offset, guide: None, ink: Ink::Text };
        (explanation.viewer == DVec3::ZERO && handle.is_allowed(explanation)).then_some(handle)
    })
}

/// The body under the pointer, which sphere if it is one, and a point of it. Walls are see-through,
/// so spheres come first.
pub fn pick(
    pointer: DVec2,
    explanation: &Explanation,
    lens: &Lens,
) -> Option<(usize, Option<usize>, DVec3)> {
    let eye = lens.position;
    let sight = lens.ray(pointer) * 1e4 * lens.eye.radius;
    let meets = |shape: &Shape| {
        swept::against_shape(eye, sight, eye + sight, 0.0, shape).map(|contact| contact.l)
    };
    let spheres = explanation.setup.spheres.iter().enumerate().filter_map(|(index, sphere)| {
        let center = explanation.center(index);
        let l = meets(&Shape::Solid(Solid::ball(
            center,
            sphere.radius.max(6.0 * lens.unit_at(center)),
        )))?;
        Some((l, (sphere.body, Some(index), center)))
    });
    let walls = explanation.setup.walls.iter().enumerate();
    let walls = walls.filter_map(|(index, wall)| {
        meets(&explanation.shape(index)).map(|l| (l, (wall.body, None, eye + l * sight)))
    });
    let nearest = spheres
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .or_else(|| walls.min_by(|a, b| a.0.total_cmp(&b.0)));
    nearest.map(|(_, found)| found)
}
