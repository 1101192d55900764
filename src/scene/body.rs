//! The things in a scene, as the file describes them.

use std::path::PathBuf;
use std::sync::Arc;

use super::limits;
use super::node::Data;
use super::value::{Field, FieldValue, HasFields, Invalid, optional, required, within};
use crate::geometry::tolerance::PARALLEL;
use crate::geometry::{DVec3, Flat, Mesh, Polytope, Rod, Shape, Solid, Surface, rotation};
use crate::text::keyword::keywords;
use crate::text::{Message, msg};

keywords! {
    /// The name of a body's table in the file.
    pub enum BodyKind {
        Sphere = "sphere",
        Quad = "quad",
        Triangle = "triangle",
        Box = "box",
        Cylinder = "cylinder",
        Capsule = "capsule",
        Hull = "hull",
        Mesh = "mesh",
        Crowd = "crowd",
        Vine = "vine",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    pub name: String,
    pub form: Form,
    /// Only a sphere has one.
    pub mass: f64,
    /// A wall's steady velocity. A sphere's own is part of its form.
    pub velocity: DVec3,
}

impl Body {
    pub fn new(name: String, form: Form) -> Self {
        Self { name, form, mass: 1.0, velocity: DVec3::ZERO }
    }

    /// The key that most scenes leave out, `mass` or a wall's `velocity`, if this body has it and
    /// leaves it out.
    pub fn unset_key(&self) -> Option<&'static str> {
        match self.form.kind() {
            BodyKind::Sphere => (self.mass == 1.0).then_some("mass"),
            BodyKind::Crowd => None,
            _ => (self.velocity == DVec3::ZERO).then_some("velocity"),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    Sphere {
        position: DVec3,
        velocity: DVec3,
        radius: f64,
    },
    Quad {
        origin: DVec3,
        u: DVec3,
        w: DVec3,
        s: [f64; 2],
        t: [f64; 2],
    },
    Triangle {
        corners: [DVec3; 3],
    },
    Box {
        size: DVec3,
        pose: Pose,
    },
    Cylinder(Rod),
    Capsule(Rod),
    Hull {
        points: Vec<DVec3>,
        pose: Pose,
    },
    Mesh {
        file: MeshFile,
        pose: Pose,
        scale: f64,
    },
    /// `count` spheres on a lattice, each flying its own seeded way, in a sealed room.
    Crowd {
        count: u32,
        seed: u32,
        radius: f64,
        spacing: f64,
        speed: f64,
        position: DVec3,
    },
    /// A helix around `coil`, made of `count` capsules.
    Vine {
        coil: Rod,
        thickness: f64,
        turns: f64,
        count: u32,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    pub position: DVec3,
    /// Degrees about the fixed x, then y, then z axis.
    pub rotation: DVec3,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct MeshFile {
    /// As the scene file has it.
    pub path: String,
    /// Where it was found.
    pub found_at: PathBuf,
    pub surface: Arc<Surface>,
    /// Its text as an OBJ file, if the scene carries it. `path` is then only its name there.
    pub carried: Option<Arc<str>>,
    /// The quirks that were read past.
    pub warnings: Vec<Message>,
}

impl Form {
    /// A form with the values that its optional keys have when left out.
    pub fn blank(kind: BodyKind) -> Self {
        let zero = DVec3::ZERO;
        let pose = Pose::default();
        let rod = Rod { from: zero, to: zero, radius: 0.0 };
        match kind {
            BodyKind::Sphere => Self::Sphere { position: zero, velocity: zero, radius: 0.0 },
            BodyKind::Quad => {
                Self::Quad { origin: zero, u: zero, w: zero, s: [0.0, 1.0], t: [0.0, 1.0] }
            }
            BodyKind::Triangle => Self::Triangle { corners: [zero; 3] },
            BodyKind::Box => Self::Box { size: zero, pose },
            BodyKind::Cylinder => Self::Cylinder(rod),
            BodyKind::Capsule => Self::Capsule(rod),
            BodyKind::Hull => Self::Hull { points: Vec::new(), pose },
            BodyKind::Mesh => Self::Mesh { file: MeshFile::default(), pose, scale: 1.0 },
            BodyKind::Crowd => Self::Crowd {
                count: 0,
                seed: 1,
                radius: 0.5,
                spacing: 3.0,
                speed: 0.25,
                position: zero,
            },
            BodyKind::Vine => Self::Vine { coil: rod, thickness: 0.0, turns: 1.0, count: 0 },
        }
    }

    pub fn kind(&self) -> BodyKind {
        match self {
            Self::Sphere { .. } => BodyKind::Sphere,
            Self::Quad { .. } => BodyKind::Quad,
            Self::Triangle { .. } => BodyKind::Triangle,
            Self::Box { .. } => BodyKind::Box,
            Self::Cylinder(_) => BodyKind::Cylinder,
            Self::Capsule(_) => BodyKind::Capsule,
            Self::Hull { .. } => BodyKind::Hull,
            Self::Mesh { .. } => BodyKind::Mesh,
            Self::Crowd { .. } => BodyKind::Crowd,
            Self::Vine { .. } => BodyKind::Vine,
        }
    }

    /// How many spheres and walls this becomes.
    pub fn body_count(&self) -> usize {
        match self {
            Self::Crowd { count, .. } => *count as usize + 6,
            Self::Vine { count, .. } => *count as usize,
            _ => 1,
        }
    }

    pub fn sphere_count(&self) -> usize {
        match self {
            Self::Crowd { count, .. } => *count as usize,
            _ => usize::from(self.kind() == BodyKind::Sphere),
        }
    }

    /// The geometry, with a sphere standing still at its start. Crowds and vines are many shapes.
    pub fn shape(&self) -> Option<Shape> {
        Some(match self {
            Self::Sphere { position, radius, .. } => Shape::Solid(Solid::ball(*position, *radius)),
            Self::Quad { origin, u, w, s, t } => Shape::Flat(Flat::quad(*origin, *u, *w, *s, *t)),
            Self::Triangle { corners } => Shape::Flat(Flat::triangle(*corners)),
            Self::Box { size, pose } => Shape::Solid(Solid::Polytope(Polytope::cuboid(
                pose.position,
                *size,
                rotation(pose.rotation),
            ))),
            Self::Cylinder(rod) => Shape::Solid(Solid::Cylinder(*rod)),
            Self::Capsule(rod) => Shape::Solid(Solid::Capsule(*rod)),
            Self::Hull { points, pose } => {
                let turn = rotation(pose.rotation);
                let placed: Vec<DVec3> =
                    points.iter().map(|&point| pose.position + turn * point).collect();
                Shape::Solid(Solid::Polytope(Polytope::hull(&placed)))
            }
            Self::Mesh { file, pose, scale } => Shape::Mesh(Mesh::new(
                file.surface.clone(),
                pose.position,
                rotation(pose.rotation),
                *scale,
            )),
            Self::Crowd { .. } | Self::Vine { .. } => return None,
        })
    }

    /// Refuses what has no meaning at all. A query may still ask about a flattened shape.
    pub fn check_meaning(&self) -> Result<(), Invalid> {
        match self {
            Self::Sphere { radius, .. } | Self::Capsule(Rod { radius, .. }) => {
                not_negative("radius", *radius)
            }
            Self::Quad { s, t, .. } => {
                demand("s", s[0] <= s[1], msg!("range-order"))?;
                demand("t", t[0] <= t[1], msg!("range-order"))
            }
            Self::Triangle { .. } => Ok(()),
            Self::Box { size, .. } => not_negative("size", size.min_element()),
            Self::Cylinder(rod) | Self::Vine { coil: rod, .. } => {
                not_negative("radius", rod.radius)?;
                demand("to", rod.from != rod.to, msg!("same-ends"))
            }
            Self::Hull { points, .. } => {
                let fits = (1..=limits::HULL_POINTS).contains(&points.len());
                demand("points", fits, msg!("hull-points", limit = limits::HULL_POINTS))
            }
            Self::Mesh { scale, .. } => demand("scale", *scale != 0.0, msg!("not-zero")),
            Self::Crowd { radius, spacing, speed, .. } => {
                not_negative("radius", *radius)?;
                not_negative("speed", *speed)?;
                demand("spacing", *spacing > 2.0 * radius, msg!("crowd-too-tight"))
            }
        }
    }

    /// Refuses walls that have collapsed, which in a scene are always a slip.
    fn check_extent(&self) -> Result<(), Invalid> {
        let apart = |u: DVec3, w: DVec3| u.cross(w).length() > PARALLEL * u.length() * w.length();
        match self {
            Self::Quad { u, w, s, t, .. } => {
                demand("u", *u != DVec3::ZERO, msg!("zero-edge"))?;
                demand("w", *w != DVec3::ZERO, msg!("zero-edge"))?;
                demand("w", apart(*u, *w), msg!("parallel-edges"))?;
                demand("s", s[0] < s[1], msg!("range-order"))?;
                demand("t", t[0] < t[1], msg!("range-order"))
            }
            Self::Triangle { corners: [a, b, c] } => {
                demand("corners", apart(b - a, c - a), msg!("corners-in-line"))
            }
            Self::Box { size, .. } => {
                demand("size", size.min_element() > 0.0, msg!("want-positive"))
            }
            Self::Vine { thickness, count, .. } => {
                not_negative("thickness", *thickness)?;
                demand("count", *count > 0, msg!("want-positive"))
            }
            _ => Ok(()),
        }
    }
}

impl HasFields for Form {
    fn fields(&mut self) -> Vec<Field<'_>> {
        fn of_rod(rod: &mut Rod) -> Vec<Field<'_>> {
            vec![
                required("from", &mut rod.from),
                required("to", &mut rod.to),
                required("radius", &mut rod.radius),
            ]
        }
        fn posed<'a>(first: Field<'a>, pose: &'a mut Pose) -> Vec<Field<'a>> {
            vec![
                first,
                optional("position", &mut pose.position),
                optional("rotation", &mut pose.rotation),
            ]
        }
        match self {
            Self::Sphere { position, velocity, radius } => {
                vec![
                    optional("position", position),
                    optional("velocity", velocity),
                    required("radius", radius),
                ]
            }
            Self::Quad { origin, u, w, s, t } => {
                vec![
                    required("origin", origin),
                    required("u", u),
                    required("w", w),
                    optional("s", s),
                    optional("t", t),
                ]
            }
            Self::Triangle { corners } => vec![required("corners", corners)],
            Self::Box { size, pose } => posed(required("size", size), pose),
            Self::Cylinder(rod) | Self::Capsule(rod) => of_rod(rod),
            Self::Hull { points, pose } => posed(required("points", points), pose),
            Self::Mesh { file, pose, scale } => posed(required("path", &mut file.path), pose)
                .into_iter()
                .chain([optional("scale", scale)])
                .collect(),
            Self::Crowd { count, seed, radius, spacing, speed, position } => vec![
                required("count", count),
                optional("seed", seed),
                optional("radius", radius),
                optional("spacing", spacing),
                optional("speed", speed),
                optional("position", position),
            ],
            Self::Vine { coil, thickness, turns, count } => {
                let own = [
                    required("thickness", thickness),
                    optional("turns", turns),
                    required("count", count),
                ];
                of_rod(coil).into_iter().chain(own).collect()
            }
        }
    }

    fn validate(&self) -> Result<(), Invalid> {
        for field in self.clone().fields() {
            check_sizes(field.key, &field.value.write())?;
        }
        self.check_meaning()?;
        self.check_extent()
    }
}

impl HasFields for Body {
    fn fields(&mut self) -> Vec<Field<'_>> {
        let motion = match self.form.kind() {
            BodyKind::Sphere => Some(optional("mass", &mut self.mass)),
            BodyKind::Crowd => None,
            _ => Some(optional("velocity", &mut self.velocity)),
        };
        std::iter::once(optional("name", &mut self.name))
            .chain(self.form.fields())
            .chain(motion)
            .collect()
    }

    fn validate(&self) -> Result<(), Invalid> {
        demand("name", !self.name.trim().is_empty(), msg!("name-empty"))?;
        demand(
            "name",
            self.name.chars().count() <= limits::NAME_CHARS,
            msg!("too-long", limit = limits::NAME_CHARS),
        )?;
        demand("mass", self.mass > 0.0, msg!("want-positive"))?;
        check_sizes("mass", &self.mass.write())?;
        check_sizes("velocity", &self.velocity.write())?;
        self.form.validate()
    }
}

pub fn check_sizes(key: &'static str, data: &Data) -> Result<(), Invalid> {
    match data {
        Data::Number(x) if *x != 0.0 && x.abs() < limits::SMALLEST => Err(Invalid {
            key,
            cause: msg!(
                "too-small",
                value = format!("{x:e}"),
                limit = format!("{:e}", limits::SMALLEST)
            ),
        }),
        Data::Number(x) => within(key, *x, -limits::COORDINATE, limits::COORDINATE),
        Data::List(items) => items.iter().try_for_each(|item| check_sizes(key, &item.data)),
        _ => Ok(()),
    }
}

fn not_negative(key: &'static str, value: f64) -> Result<(), Invalid> {
    demand(key, value >= 0.0, msg!("not-negative"))
}

fn demand(key: &'static str, holds: bool, cause: Message) -> Result<(), Invalid> {
    if holds { Ok(()) } else { Err(Invalid { key, cause }) }
}
