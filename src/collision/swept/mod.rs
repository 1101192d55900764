//! The swept sphere: the least l in [0, 1] at which a sphere at `p0 + l·v` touches a shape.
//!
//! A sphere against a shape is a point against that shape grown by the radius. Growing turns
//! a face into a slab, an edge into a cylinder and a corner into a ball, and a line meets each of
//! those in closed form. This is pure geometry: touching at the start is l = 0, whichever way
//! the sphere moves. The simulation decides which contacts are hits.

pub mod flat;
pub mod point;
pub mod round;

use super::{Entry, Recorder};
use crate::geometry::{DVec3, Feature, Flat, Nearest, Piece, Polytope, Shape, Solid};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    pub l: f64,
    /// Points from the shape to the sphere's side.
    pub normal: DVec3,
    pub feature: Feature,
    /// Which face of a mesh, box or hull the feature belongs to.
    pub face: usize,
}

impl Contact {
    #[inline]
    pub fn new(l: f64, normal: DVec3, feature: Feature) -> Self {
        Self { l, normal, feature, face: 0 }
    }

    pub fn at_start(nearest: Nearest) -> Self {
        Self { l: 0.0, normal: nearest.normal, feature: nearest.feature, face: nearest.face }
    }
}

/// The earlier of two contacts; the first on a tie.
#[inline]
fn earlier(a: Option<Contact>, b: Option<Contact>) -> Option<Contact> {
    if time(b) < time(a) { b } else { a }
}

/// A contact that never comes is at l = ∞.
#[inline]
fn time(contact: Option<Contact>) -> f64 {
    contact.map_or(f64::INFINITY, |contact| contact.l)
}

pub fn against_shape(p0: DVec3, v: DVec3, p1: DVec3, r: f64, shape: &Shape) -> Option<Contact> {
    let mut first = None;
    shape.pieces_along(p0, v, r, &mut |face, piece| {
        let contact = against_piece(p0, v, p1, r, piece, &mut ());
        first = earlier(first, contact.map(|contact| Contact { face: face.max(contact.face), ..contact }));
        time(first)
    });
    first
}

/// `p1` is `p0 + v` as the caller rounded it: for a point, the last bit can decide.
pub fn against_piece(
    p0: DVec3,
    v: DVec3,
    p1: DVec3,
    r: f64,
    piece: Piece,
    record: &mut impl Recorder<Entry>,
) -> Option<Contact> {
    match piece {
        Piece::Flat(wall) => flat::sweep(p0, v, p1, r, wall, record),
        // A point against a bare segment is a close call every time, so exact signs decide.
        Piece::Solid(Solid::Capsule(rod) | Solid::Cylinder(rod)) if r + rod.radius == 0.0 => {
            let contact = point::sweep(p0, p1, &Flat::triangle([rod.from, rod.to, rod.to]));
            round::within_the_tick(contact.map(|contact| Contact { feature: Feature::Side, ..contact }), record)
        }
        Piece::Solid(Solid::Capsule(rod)) => round::capsule(p0, v, r, rod, record),
        Piece::Solid(Solid::Cylinder(rod)) => round::cylinder(p0, v, r, rod, record),
        Piece::Solid(Solid::Polytope(polytope)) => against_polytope(p0, v, p1, r, polytope),
    }
}

/// A box or a hull is its inside, and then a wall for each face.
fn against_polytope(p0: DVec3, v: DVec3, p1: DVec3, r: f64, polytope: &Polytope) -> Option<Contact> {
    let nearest = polytope.nearest(p0);
    if nearest.distance <= r {
        return Some(Contact::at_start(nearest));
    }
    let mut first: Option<Contact> = None;
    // A flattened box has sides of no area, and so of no normal. Its two real faces cover them.
    let has_faces = polytope.faces.iter().any(Flat::has_area);
    for (face, wall) in
        polytope.faces.iter().enumerate().filter(|(_, wall)| polytope.has_volume || wall.has_area() == has_faces)
    {
        // Whatever is touched first belongs to a face that the center is in front of.
        if !polytope.has_volume || wall.height(p0) >= 0.0 {
            first = earlier(first, flat::sweep(p0, v, p1, r, wall, &mut ()).map(|hit| Contact { face, ..hit }));
        }
    }
    first
}
