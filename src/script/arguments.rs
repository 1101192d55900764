//! From one step of one sphere to the arguments of `hit`.

use rhai::Dynamic;

use super::language::{ShapeValue, Vector};
use super::task::{Mover, TargetKind, Task};
use crate::geometry::{DVec3, Extent, Flat, Piece, Solid};
use crate::methods::Input;

/// The arguments of each call. A function for triangles is called for both halves of a quad, the
/// nearer first.
pub fn calls(task: Task, input: &Input) -> Vec<Vec<Dynamic>> {
    if !task.target.fits_piece(input.piece) {
        return Vec::new();
    }
    let p0 = if task.mover.stands_still() { input.p1 } else { input.p0 };
    let v = direction(input.v, p0);
    let r = Dynamic::from_float(input.r);
    let mover = match task.mover {
        Mover::Segment | Mover::Ray => vec![point(p0), v],
        Mover::Sphere => vec![point(p0), r],
        Mover::Swept => vec![point(p0), v, r],
        Mover::Point => vec![point(p0)],
    };
    let targets = match (task.target, input.piece) {
        (TargetKind::Plane, Piece::Flat(flat)) => {
            vec![vec![
                direction(flat.plane.n, flat.plane.foot(p0)),
                Dynamic::from_float(flat.plane.d),
            ]]
        }
        (TargetKind::Quad, Piece::Flat(flat)) => vec![quad(flat)],
        (TargetKind::Triangle, Piece::Flat(flat)) => {
            let mut halves: Vec<[DVec3; 3]> = flat.triangles().collect();
            let distance =
                |corners: &[DVec3; 3]| Flat::triangle(*corners).nearest(input.p1).distance;
            if flat.extent != Extent::Triangle && distance(&halves[1]) < distance(&halves[0]) {
                halves.reverse();
            }
            halves.into_iter().map(|corners| corners.map(point).into()).collect()
        }
        (TargetKind::Ball, Piece::Solid(Solid::Capsule(rod))) => {
            vec![vec![point(rod.from), Dynamic::from_float(rod.radius)]]
        }
        (TargetKind::Box, piece) => {
            vec![vec![point(piece.bounds().min), point(piece.bounds().max)]]
        }
        _ => vec![vec![Dynamic::from(ShapeValue::new(input))]],
    };
    targets
        .into_iter()
        .map(|target: Vec<Dynamic>| mover.iter().cloned().chain(target).collect())
        .collect()
}

/// The task has s and t from 0 to 1, whatever ranges the scene gives them.
fn quad(flat: &Flat) -> Vec<Dynamic> {
    let ([s0, s1], [t0, t1]) = flat.extent.ranges();
    let corner = flat.corners()[0];
    vec![
        point(corner),
        direction((s1 - s0) * flat.u, corner),
        direction((t1 - t0) * flat.w, corner),
    ]
}

fn point(p: DVec3) -> Dynamic {
    Dynamic::from(Vector::point(p))
}

fn direction(v: DVec3, foot: DVec3) -> Dynamic {
    Dynamic::from(Vector::direction(v, Some(foot)))
}
