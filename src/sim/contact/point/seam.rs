//! Where two solids stand flush, their sides reach up to the seam, and a point can land exactly
//! there. It must meet the top, as if the two were one, and not a side that nothing could reach.

use crate::geometry::{DVec3, Flat, Piece, Solid};
use crate::sim::tolerance::{ON, OPPOSED};
use crate::sim::walls::Walls;

/// The share of the allowance for rounding by which a corner itself may be off: a few last bits.
const TILT: f64 = 1.0 / 128.0;

/// A face that passes through the place in question.
struct Face {
    wall: usize,
    flat: Flat,
    is_of_a_solid: bool,
}

/// Whether `flat` lies against a face of some wall at `p`, and is covered by it or stays under its
/// open faces there. `from` is where the point came from, which says which side of a mesh's face is
/// out.
pub fn is_in_a_seam(flat: &Flat, p: DVec3, from: DVec3, walls: &Walls) -> bool {
    let near = ON * walls.most_rounding(p, 0.0);
    let mut faces = Vec::new();
    let mut is_covered = false;
    walls.all_along(p, DVec3::ZERO, 0.0, |part| {
        let is_of_a_solid = matches!(part.piece, Piece::Solid(_));
        is_covered = is_covered || covers(part.piece, flat, near);
        for other in part.piece.faces() {
            if other.has_area()
                && other.height(p).abs() <= near
                && other.nearest(p).distance <= near
            {
                faces.push(Face { wall: part.wall, flat: *other, is_of_a_solid });
            }
        }
    });
    if is_covered {
        return true;
    }
    let partners: Vec<&Face> =
        faces.iter().filter(|other| lie_flush(flat, &other.flat, near)).collect();
    if partners.is_empty() {
        return false;
    }
    let is_open =
        |face: &&Face| !faces.iter().any(|other| lie_flush(&face.flat, &other.flat, near));
    let open: Vec<&Face> = faces.iter().filter(is_open).collect();
    let is_under = |top: &&Face| {
        let up = if top.is_of_a_solid || top.flat.height(from) >= -near { 1.0 } else { -1.0 };
        flat.corners()
            .iter()
            .all(|&corner| up * top.flat.height(corner) <= slack(&top.flat, corner, near))
    };
    for partner in partners {
        let tops: Vec<&Face> =
            open.iter().copied().filter(|top| top.wall == partner.wall).collect();
        // Between solids, a place with no open face is deep in the seam. Two flat walls back to
        // back are just a wall.
        let is_deep = partner.is_of_a_solid && open.is_empty();
        if is_deep || (!tops.is_empty() && tops.iter().all(is_under)) {
            return true;
        }
    }
    false
}

/// Whether a solid lies over the whole of a face. It is convex, so it is enough that it holds the
/// corners and rises above them.
fn covers(piece: Piece, flat: &Flat, near: f64) -> bool {
    if !matches!(piece, Piece::Solid(Solid::Polytope(polytope)) if polytope.has_volume) {
        return false;
    }
    let top = piece.support(flat.plane.n);
    flat.height(top) > slack(flat, top, near)
        && flat.corners().iter().all(|&corner| piece.nearest(corner).distance <= near)
}

/// Whether any face of a wall within `reach` of `p` lies against `flat`, there or elsewhere.
pub fn is_flush(flat: &Flat, p: DVec3, reach: f64, walls: &Walls) -> bool {
    let near = ON * walls.most_rounding(p, 0.0);
    let mut found = false;
    walls.all_along(p, DVec3::ZERO, reach, |part| {
        found = found || part.piece.faces().iter().any(|other| lie_flush(flat, other, near));
    });
    found
}

/// Whether two faces are back to back in one plane, and share more than an edge.
fn lie_flush(a: &Flat, b: &Flat, near: f64) -> bool {
    let has_a_parting_edge = |flat: &Flat, other: &Flat| {
        flat.edges().any(|(from, to)| {
            let outward = (to - from).cross(flat.plane.n).normalize_or_zero();
            other.corners().iter().all(|&corner| outward.dot(corner - from) >= -near)
        })
    };
    let is_in_plane = |flat: &Flat, other: &Flat| {
        other.corners().iter().all(|&corner| flat.height(corner).abs() <= slack(flat, corner, near))
    };
    a.plane.n.dot(b.plane.n) < OPPOSED
        && (is_in_plane(a, b) || is_in_plane(b, a))
        && !has_a_parting_edge(a, b)
        && !has_a_parting_edge(b, a)
}

/// How far off a face's plane may be at `p`. Rounding its corners tilts it, and the more so the
/// narrower it is.
fn slack(flat: &Flat, p: DVec3, near: f64) -> f64 {
    let [a, b, c] = [0, 1, 2].map(|i| flat.corners()[i]);
    let width = (b - a).cross(c - a).length() / a.distance(b).max(b.distance(c)).max(c.distance(a));
    near * (1.0 + TILT * flat.nearest(p).distance / width)
}
