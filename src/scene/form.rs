//! The kinds of body, the numbers that define each kind, and the geometry that they make.

use super::limits;
use super::mesh_file::MeshFile;
use super::validation::{Invalid, check_magnitudes, not_negative, require};
use super::value::{Field, HasFields, optional, required};
use crate::geometry::tolerance::PARALLEL;
use crate::geometry::{DVec3, Flat, Mesh, Polytope, Rod, Shape, Solid, rotation};
use crate::text::keyword::keywords;
use crate::text::msg;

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

/// A body's kind with its dimensions and position.
#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    Sphere {
        position: DVec3,
        velocity: DVec3,
        radius: f64,
    },
    /// The points `origin + s·u + t·w`, with s and t in the given ranges.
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
    /// The convex hull of `points`.
    Hull {
        points: Vec<DVec3>,
        pose: Pose,
    },
    Mesh {
        file: MeshFile,
        pose: Pose,
        scale: f64,
    },
    /// `count` spheres on a lattice, each with a random direction, in a room of six walls.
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

    /// How many spheres and walls the simulation gets from this form.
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

    /// The geometry at the start. `None` for a crowd or a vine, which is many shapes.
    pub fn shape(&self) -> Option<Shape> {
        Some(match self {
            Self::Sphere { position, radius, .. } => Shape::Solid(Solid::ball(*position, *radius)),
            Self::Quad { origin, u, w, s, t } => Shape::Flat(Flat::quad(*origin, *u, *w, *s, *t)),
            Self::Triangle { corners } => Shape::Flat(Flat::triangle(*corners)),
            Self::Box { size, pose } => {
                let cuboid = Polytope::cuboid(pose.position, *size, rotation(pose.rotation));
                Shape::Solid(Solid::Polytope(cuboid))
            }
            Self::Cylinder(rod) => Shape::Solid(Solid::Cylinder(*rod)),
            Self::Capsule(rod) => Shape::Solid(Solid::Capsule(*rod)),
            Self::Hull { points, pose } => {
                let turn = rotation(pose.rotation);
                let placed: Vec<DVec3> =
                    points.iter().map(|&point| pose.position + turn * point).collect();
                Shape::Solid(Solid::Polytope(Polytope::hull(&placed)))
            }
            Self::Mesh { file, pose, scale } => {
                let turn = rotation(pose.rotation);
                Shape::Mesh(Mesh::new(file.surface.clone(), pose.position, turn, *scale))
            }
            Self::Crowd { .. } | Self::Vine { .. } => return None,
        })
    }

    /// Refuses numbers that define no shape at all, such as a negative radius. A degenerate shape
    /// passes, because `query` accepts one.
    pub fn check_meaning(&self) -> Result<(), Invalid> {
        match self {
            Self::Sphere { radius, .. } | Self::Capsule(Rod { radius, .. }) => {
                not_negative("radius", *radius)
            }
            Self::Quad { s, t, .. } => {
                require("s", s[0] <= s[1], msg!("range-order"))?;
                require("t", t[0] <= t[1], msg!("range-order"))
            }
            Self::Triangle { .. } => Ok(()),
            Self::Box { size, .. } => not_negative("size", size.min_element()),
            Self::Cylinder(rod) | Self::Vine { coil: rod, .. } => {
                not_negative("radius", rod.radius)?;
                require("to", rod.from != rod.to, msg!("same-ends"))
            }
            Self::Hull { points, .. } => {
                let fits = (1..=limits::HULL_POINTS).contains(&points.len());
                require("points", fits, msg!("hull-points", limit = limits::HULL_POINTS))
            }
            Self::Mesh { scale, .. } => require("scale", *scale != 0.0, msg!("not-zero")),
            Self::Crowd { radius, spacing, speed, .. } => {
                not_negative("radius", *radius)?;
                not_negative("speed", *speed)?;
                require("spacing", *spacing > 2.0 * radius, msg!("crowd-too-tight"))
            }
        }
    }

    /// Refuses a degenerate wall, such as a quad with no area. In a scene, one is always a mistake.
    fn check_not_degenerate(&self) -> Result<(), Invalid> {
        let span_a_plane =
            |u: DVec3, w: DVec3| u.cross(w).length() > PARALLEL * u.length() * w.length();
        match self {
            Self::Quad { u, w, s, t, .. } => {
                require("u", *u != DVec3::ZERO, msg!("zero-edge"))?;
                require("w", *w != DVec3::ZERO, msg!("zero-edge"))?;
                require("w", span_a_plane(*u, *w), msg!("parallel-edges"))?;
                require("s", s[0] < s[1], msg!("range-order"))?;
                require("t", t[0] < t[1], msg!("range-order"))
            }
            Self::Triangle { corners: [a, b, c] } => {
                require("corners", span_a_plane(b - a, c - a), msg!("corners-in-line"))
            }
            Self::Box { size, .. } => {
                require("size", size.min_element() > 0.0, msg!("want-positive"))
            }
            Self::Vine { thickness, count, .. } => {
                not_negative("thickness", *thickness)?;
                require("count", *count > 0, msg!("want-positive"))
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
            Self::Mesh { file, pose, scale } => {
                let mut fields = posed(required("path", &mut file.path), pose);
                fields.push(optional("scale", scale));
                fields
            }
            Self::Crowd { count, seed, radius, spacing, speed, position } => vec![
                required("count", count),
                optional("seed", seed),
                optional("radius", radius),
                optional("spacing", spacing),
                optional("speed", speed),
                optional("position", position),
            ],
            Self::Vine { coil, thickness, turns, count } => {
                let mut fields = of_rod(coil);
                fields.push(required("thickness", thickness));
                fields.push(optional("turns", turns));
                fields.push(required("count", count));
                fields
            }
        }
    }

    fn validate(&self) -> Result<(), Invalid> {
        for field in self.clone().fields() {
            check_magnitudes(field.key, &field.value.write())?;
        }
        self.check_meaning()?;
        self.check_not_degenerate()
    }
}
