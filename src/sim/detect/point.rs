//! A sweep's hits for a point, on the faces of one wall.
//!
//! Walls that meet at an edge may leave a crack as wide as rounding, so near a neighbor each is
//! widened by that much. A lone wall is tested exactly.

use super::search::{Search, pair};
use crate::collision::{Contact, KnownSide};
use crate::geometry::{DVec3, Flat, Piece};
use crate::methods::Input;
use crate::sim::contact::point::{is_in_a_seam, remembered, side_of};
use crate::sim::sphere::Sphere;
use crate::sim::tolerance::ON;
use crate::sim::walls::{WallPiece, Walls};

pub fn contact(
    sphere: &Sphere,
    faces: &[Flat],
    part: WallPiece,
    walls: &Walls,
    search: &mut Search,
) -> Option<Contact> {
    let mut first = None;
    for (face, flat) in faces.iter().enumerate() {
        if flat.has_area() {
            let contact = face_contact(sphere, (face, flat), part, walls, search);
            if let Some(contact) = contact
                && contact.l < Contact::time(first)
                && !is_in_a_seam(flat, sphere.segment().point_at(contact.l), sphere.position, walls)
            {
                first = Some(Contact { face, ..contact });
            }
        }
    }
    first
}

fn face_contact(
    sphere: &Sphere,
    (face, flat): (usize, &Flat),
    part: WallPiece,
    walls: &Walls,
    search: &mut Search,
) -> Option<Contact> {
    let segment = sphere.segment();
    let pair = pair(sphere, part.wall, part.face.max(face));
    let exact = segment.input(sphere.radius, Piece::Flat(flat));
    let is_remembered =
        flat.height(segment.p0).abs() <= part.rounding && remembered(sphere, flat).is_some();
    let is_exact = !is_remembered && sphere.radius == 0.0 && matches!(part.piece, Piece::Flat(_));
    // A point that was placed on a wall came from neither side, and may leave by either.
    if is_exact
        && let Some(answer) = search.runner.test(pair, &segment, &exact)
        && answer.contact.l > 0.0
        && sphere.heads_into(answer.contact.normal)
    {
        return Some(answer.contact);
    }
    let normal =
        side_of(sphere, flat, part).filter(|&normal| sphere.sinks_into(normal, part.rounding))?;
    let landing = Input { side: Some(KnownSide { normal, rounding: part.rounding }), ..exact };
    let mut answer = search.runner.test(pair, &segment, &landing);
    // In a sharp corner its surface may come down just beside the wall, and its center still on it.
    if answer.is_none() && sphere.radius > 0.0 {
        answer = search.runner.test(pair, &segment, &Input { r: 0.0, ..landing });
    }
    let contact = answer?.contact;
    (!is_exact || has_neighbor(segment.point_at(contact.l), part, walls)).then_some(contact)
}

fn has_neighbor(p: DVec3, part: WallPiece, walls: &Walls) -> bool {
    let mut found = false;
    walls.all_along(p, DVec3::ZERO, 0.0, |other| {
        let is_near = other.piece.nearest(p).distance <= ON * other.rounding.max(part.rounding);
        found |= is_near && (other.wall, other.face) != (part.wall, part.face);
    });
    found
}
