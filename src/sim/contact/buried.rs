//! The rule for buried features: a piece that lies wholly behind a surface that the sphere is on
//! cannot be touched.
//!
//! Rounding puts a sliding sphere a hair inside the floor, where the edge of the next tile would
//! trip it.

use crate::geometry::{DVec3, Feature, Nearest, Piece};
use crate::sim::sphere::Sphere;
use crate::sim::tolerance::{ON, is_thin};
use crate::sim::walls::{WallPiece, Walls};

/// Whether no point of `part` is in front of the plane through `point`, beyond rounding.
pub fn lies_behind(part: WallPiece, normal: DVec3, point: DVec3, rounding: f64) -> bool {
    normal.dot(part.piece.support(normal) - point) <= rounding.max(part.rounding)
}

/// Whether `part` lies behind a surface that the sphere touches and is not heading into.
pub fn is_buried(sphere: &Sphere, part: WallPiece, walls: &Walls) -> bool {
    let is_a_point = is_thin(sphere.radius, part.rounding);
    let hides = |normal: DVec3, point: DVec3, rounding: f64| {
        let is_closing = if is_a_point {
            sphere.sinks_into(normal, part.rounding)
        } else {
            sphere.heads_into(normal)
        };
        !is_closing && lies_behind(part, normal, point, rounding)
    };
    let sides = &sphere.memory().sides;
    let mut is_hidden = sides.iter().any(|side| hides(side.normal, side.point, 0.0));
    walls.all_along(sphere.position, DVec3::ZERO, sphere.radius, |touched| {
        let nearest = nearest_point(touched, sphere.position);
        let rounding = touched.rounding;
        // Where a point is on a surface, its memory knows the side better than its position does.
        let is_remembered = nearest.distance <= ON * rounding && !sides.is_empty();
        if !is_hidden
            && !is_remembered
            && (-rounding..=sphere.radius + rounding).contains(&nearest.distance)
        {
            let has_no_side =
                nearest.distance <= rounding && matches!(touched.piece, Piece::Flat(_));
            is_hidden = hides(nearest.normal, nearest.point, rounding)
                && (!has_no_side || hides(-nearest.normal, nearest.point, rounding));
        }
    });
    is_hidden
}

/// The point of `part` nearest to `p`. Square above a face's border, the normal is the face's,
/// untilted by rounding.
pub fn nearest_point(part: WallPiece, p: DVec3) -> Nearest {
    let nearest = part.piece.nearest(p);
    if nearest.feature != Feature::Face && nearest.distance > ON * part.rounding {
        for flat in part.piece.faces() {
            let is_square_above = flat.has_area()
                && (p - nearest.point).cross(flat.plane.n).length() <= part.rounding
                && flat.height(nearest.point).abs() <= part.rounding;
            if is_square_above {
                return Nearest {
                    normal: flat.height(p).signum() * flat.plane.n,
                    feature: Feature::Face,
                    ..nearest
                };
            }
        }
    }
    nearest
}
