//! The wall entities, arranged for searching.

use std::sync::Arc;

use bevy::prelude::{Component, Query};

use super::rules::Rules;
use super::tolerance::{ON, rounding};
use crate::geometry::{Aabb, DVec3, Flat, Piece, Shape};
use crate::scene::Setup;

/// A quad, or anything else that stands still.
#[derive(Component)]
pub struct Wall {
    /// Its place in [`Setup::walls`].
    pub index: usize,
    pub shape: Arc<Shape>,
}

/// With fewer walls than this, looking at each is quicker than the tree.
const FEW: usize = 12;

pub struct Walls<'a> {
    shapes: Vec<&'a Shape>,
    setup: &'a Setup,
    magnitude: f64,
    is_culled: bool,
}

/// One convex piece of one wall.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub wall: usize,
    pub face: usize,
    pub piece: Piece<'a>,
    /// The rounding error to allow for near it.
    pub rounding: f64,
}

impl<'a> Walls<'a> {
    pub fn new(entities: &'a Query<&Wall>, rules: &'a Rules) -> Self {
        let (setup, is_culled) = (&*rules.setup, rules.is_culled());
        let mut walls: Vec<&Wall> = entities.iter().collect();
        walls.sort_unstable_by_key(|wall| wall.index);
        let magnitude = if walls.is_empty() { 0.0 } else { setup.wall_tree.bounds().magnitude() };
        Self { shapes: walls.into_iter().map(|wall| &*wall.shape).collect(), setup, magnitude, is_culled }
    }

    pub fn shape(&self, wall: usize) -> &Shape {
        self.shapes[wall]
    }

    /// The largest rounding of any part, for a sphere at `p`.
    #[inline]
    pub fn most_rounding(&self, p: DVec3, radius: f64) -> f64 {
        rounding(self.magnitude + p.abs().max_element() + radius)
    }

    /// No part of any wall is farther from `p` than this.
    pub fn farthest_from(&self, p: DVec3) -> f64 {
        let bounds = self.setup.wall_tree.bounds();
        bounds.distance(p) + bounds.size().length()
    }

    /// Visits the parts that a sphere may touch on its way from `p0` by `v`. `visit` returns the latest l still wanted.
    #[inline]
    pub fn along(&self, p0: DVec3, v: DVec3, radius: f64, visit: &mut impl FnMut(Part) -> f64) {
        let reach = radius + ON * self.most_rounding(p0, radius);
        let swept = Aabb { min: p0.min(p0 + v), max: p0.max(p0 + v) }.grown(reach);
        let mut latest = f64::INFINITY;
        let mut visit_wall = |wall: usize| {
            let bounds = &self.setup.wall_bounds[wall];
            if bounds.overlaps(&swept) {
                let rounding = rounding(bounds.magnitude() + p0.abs().max_element() + radius);
                self.shapes[wall].pieces_along(p0, v, reach, &mut |face, piece| {
                    latest = latest.min(visit(Part { wall, face, piece, rounding }));
                    latest
                });
            }
            latest
        };
        if self.shapes.len() < FEW {
            for wall in 0..self.shapes.len() {
                // Nearly always none is near, and then the call would be most of the work.
                if self.setup.wall_bounds[wall].overlaps(&swept) {
                    visit_wall(wall);
                }
            }
        } else {
            self.setup.wall_tree.search(&|bounds| bounds.grown(reach).entry(p0, v), &mut visit_wall);
        }
    }

    /// Visits every part that a sphere may touch on its way.
    pub fn all_along(&self, p0: DVec3, v: DVec3, radius: f64, mut visit: impl FnMut(Part)) {
        self.along(p0, v, radius, &mut |part| {
            visit(part);
            f64::INFINITY
        });
    }

    /// Visits the parts that the method must be asked about. `visit` returns the latest l still wanted.
    #[inline]
    pub fn to_test(&self, p0: DVec3, v: DVec3, radius: f64, visit: &mut impl FnMut(Part) -> f64) {
        if self.is_culled {
            return self.along(p0, v, radius, visit);
        }
        for (wall, shape) in self.shapes.iter().enumerate() {
            let rounding = rounding(self.setup.wall_bounds[wall].magnitude() + p0.abs().max_element() + radius);
            if let Shape::Mesh(mesh) = shape {
                for face in 0..shape.face_count() {
                    visit(Part { wall, face, piece: Piece::Flat(&mesh.face(face)), rounding });
                }
            } else if let Some(piece) = shape.convex() {
                visit(Part { wall, face: 0, piece, rounding });
            }
        }
    }

    pub fn all_to_test(&self, p0: DVec3, v: DVec3, radius: f64, mut visit: impl FnMut(Part)) {
        self.to_test(p0, v, radius, &mut |part| {
            visit(part);
            f64::INFINITY
        });
    }

    /// Visits every flat wall and mesh face, however far away: an endless plane has no bounding box.
    pub fn every_flat(&self, mut visit: impl FnMut(usize, usize, &Flat)) {
        for (wall, shape) in self.shapes.iter().enumerate() {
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
