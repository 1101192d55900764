//! The wall entities, arranged for searching.

use std::rc::Rc;
use std::sync::Arc;

use bevy::prelude::{Component, Query};

use super::log::{Hit, Target};
use super::rules::Rules;
use super::sphere::Sphere;
use super::tolerance::{ON, is_thin, rounding};
use crate::geometry::{Aabb, DVec3, Flat, Piece, Shape};
use crate::scene::{Setup, WallGroup};

/// A quad, or anything else that no hit can turn.
#[derive(Component)]
pub struct Wall {
    /// The wall's place in [`Setup::walls`].
    pub index: usize,
    /// Where it was when the tick began.
    pub shape: Arc<Shape>,
}

/// With fewer walls than this, looking at each is quicker than the tree.
const FEW: usize = 12;

/// The walls that share one velocity. A sphere is tested as they see it, so here they stand still.
pub struct Walls<'a> {
    /// Their place in [`Setup::groups`].
    pub index: usize,
    pub velocity: DVec3,
    group: &'a WallGroup,
    /// Of all groups.
    shapes: Rc<[&'a Shape]>,
    setup: &'a Setup,
    /// How far they had come when the tick began, and the size that their way adds to the
    /// coordinates.
    offset: DVec3,
    travel: f64,
    magnitude: f64,
    is_culled: bool,
}

/// One convex piece of one wall.
#[derive(Clone, Copy)]
pub struct WallPiece<'a> {
    pub wall: usize,
    pub face: usize,
    pub piece: Piece<'a>,
    /// The rounding error to allow for near it.
    pub rounding: f64,
}

impl<'a> Walls<'a> {
    pub fn in_groups(entities: &'a Query<&Wall>, rules: &'a Rules, tick: u32) -> Vec<Self> {
        let setup = &*rules.setup;
        let is_culled = rules.is_culled();
        let mut walls: Vec<&Wall> = entities.iter().collect();
        walls.sort_unstable_by_key(|wall| wall.index);
        let shapes: Rc<[&Shape]> = walls.into_iter().map(|wall| &*wall.shape).collect();
        let mut groups = Vec::new();
        for (index, group) in setup.groups.iter().enumerate() {
            let velocity = group.velocity;
            let shapes = shapes.clone();
            let offset = f64::from(tick - 1) * velocity;
            let travel = f64::from(tick) * velocity.abs().max_element();
            let magnitude =
                if group.walls.is_empty() { 0.0 } else { group.tree.bounds().magnitude() + travel };
            groups.push(Self {
                index,
                velocity,
                group,
                shapes,
                setup,
                offset,
                travel,
                magnitude,
                is_culled,
            });
        }
        groups
    }

    /// Runs `work` on the sphere as these walls see it.
    #[inline]
    pub fn see<T>(&self, sphere: &mut Sphere, work: impl FnOnce(&mut Sphere) -> T) -> T {
        sphere.seen_from(self.index, self.velocity, work)
    }

    fn rounding_near(&self, wall: usize, p: DVec3, radius: f64) -> f64 {
        rounding(
            self.setup.wall_bounds[wall].magnitude() + self.travel + p.abs().max_element() + radius,
        )
    }

    /// The largest rounding of any part, for a sphere at `p`.
    #[inline]
    pub fn most_rounding(&self, p: DVec3, radius: f64) -> f64 {
        rounding(self.magnitude + p.abs().max_element() + radius)
    }

    /// Whether the sphere is thin for any of them.
    #[inline]
    pub fn see_a_point(&self, sphere: &Sphere) -> bool {
        is_thin(sphere.radius, self.most_rounding(sphere.position, sphere.radius))
    }

    /// Which piece of its wall a hit is on: the face of a mesh, and otherwise 0. A solid is one
    /// piece.
    pub fn piece_of(&self, hit: &Hit) -> usize {
        let is_on_a_mesh =
            matches!(hit.target, Target::Wall(wall) if matches!(self.shapes[wall], Shape::Mesh(_)));
        if is_on_a_mesh { hit.face } else { 0 }
    }

    /// Runs `work` on one piece of one wall, for a sphere at `p`.
    pub fn with_part(
        &self,
        wall: usize,
        face: usize,
        p: DVec3,
        radius: f64,
        work: impl FnOnce(WallPiece),
    ) {
        let rounding = self.rounding_near(wall, p, radius);
        if let Shape::Mesh(mesh) = self.shapes[wall] {
            work(WallPiece { wall, face, piece: Piece::Flat(&mesh.face(face)), rounding });
        } else if let Some(piece) = self.shapes[wall].convex() {
            work(WallPiece { wall, face, piece, rounding });
        }
    }

    /// Visits the parts that a sphere may touch on its way from `p0` by `v`. `visit` returns the
    /// latest l still wanted.
    #[inline]
    pub fn along(
        &self,
        p0: DVec3,
        v: DVec3,
        radius: f64,
        visit: &mut impl FnMut(WallPiece) -> f64,
    ) {
        let reach = radius + ON * self.most_rounding(p0, radius);
        // The boxes are where the walls set out, so the step is taken back there.
        let start = p0 - self.offset;
        let swept = Aabb { min: start.min(start + v), max: start.max(start + v) }.grown(reach);
        let mut latest = f64::INFINITY;
        let mut visit_wall = |wall: usize| {
            if self.setup.wall_bounds[wall].overlaps(&swept) {
                let rounding = self.rounding_near(wall, p0, radius);
                self.shapes[wall].pieces_along(p0, v, reach, &mut |face, piece| {
                    latest = latest.min(visit(WallPiece { wall, face, piece, rounding }));
                    latest
                });
            }
            latest
        };
        let WallGroup { walls, tree, .. } = self.group;
        if walls.len() < FEW {
            for &wall in walls {
                // Nearly always none is near, and then the call would be most of the work.
                if self.setup.wall_bounds[wall].overlaps(&swept) {
                    visit_wall(wall);
                }
            }
        } else {
            tree.search(&|bounds| bounds.grown(reach).entry(start, v), &mut |item| {
                visit_wall(walls[item])
            });
        }
    }

    /// Visits every part that a sphere may touch on its way.
    pub fn all_along(&self, p0: DVec3, v: DVec3, radius: f64, mut visit: impl FnMut(WallPiece)) {
        self.along(p0, v, radius, &mut |part| {
            visit(part);
            f64::INFINITY
        });
    }

    /// Visits the parts that the method must be asked about. `visit` returns the latest l still
    /// wanted.
    #[inline]
    pub fn to_test(
        &self,
        p0: DVec3,
        v: DVec3,
        radius: f64,
        visit: &mut impl FnMut(WallPiece) -> f64,
    ) {
        if self.is_culled {
            return self.along(p0, v, radius, visit);
        }
        for &wall in &self.group.walls {
            let shape = self.shapes[wall];
            let rounding = self.rounding_near(wall, p0, radius);
            if let Shape::Mesh(mesh) = shape {
                for face in 0..shape.face_count() {
                    visit(WallPiece { wall, face, piece: Piece::Flat(&mesh.face(face)), rounding });
                }
            } else if let Some(piece) = shape.convex() {
                visit(WallPiece { wall, face: 0, piece, rounding });
            }
        }
    }

    pub fn all_to_test(&self, p0: DVec3, v: DVec3, radius: f64, mut visit: impl FnMut(WallPiece)) {
        self.to_test(p0, v, radius, &mut |part| {
            visit(part);
            f64::INFINITY
        });
    }

    /// Visits every flat wall and mesh face, however far away: an infinite plane has no bounding
    /// box.
    pub fn every_flat(&self, mut visit: impl FnMut(usize, usize, &Flat)) {
        for &wall in &self.group.walls {
            let shape = self.shapes[wall];
            if matches!(shape, Shape::Solid(_)) {
                continue;
            }
            for face in 0..shape.face_count() {
                if let Some(flat) = shape.face(face).filter(Flat::has_area) {
                    visit(wall, face, &flat);
                }
            }
        }
    }
}
