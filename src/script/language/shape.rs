//! A whole wall or solid as one value of a script.

use std::sync::Arc;

use crate::collision::KnownSide;
use crate::geometry::{DVec3, Flat, Piece, Rod, Shape, Solid};
use crate::methods::{Input, swept};

#[derive(Clone)]
pub struct ShapeValue {
    pub shape: Arc<Shape>,
    /// See [`Input::side`].
    pub side: Option<KnownSide>,
    /// The name of the listing of `swept` that handles this kind of shape.
    pub listing: &'static str,
    /// Where the sphere is, so that a wall's normal can be drawn near it.
    pub near: DVec3,
}

impl ShapeValue {
    pub fn new(input: &Input) -> Self {
        let shape = match input.piece {
            Piece::Flat(flat) => Shape::Flat(*flat),
            Piece::Solid(solid) => Shape::Solid(solid.clone()),
        };
        Self {
            shape: Arc::new(shape),
            side: input.side,
            listing: swept::listing_name(input),
            near: input.p0,
        }
    }

    pub fn flat(&self) -> Option<&Flat> {
        if let Shape::Flat(flat) = &*self.shape { Some(flat) } else { None }
    }

    pub fn rod(&self) -> Option<&Rod> {
        if let Shape::Solid(Solid::Capsule(rod) | Solid::Cylinder(rod)) = &*self.shape {
            Some(rod)
        } else {
            None
        }
    }
}
