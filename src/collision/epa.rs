//! EPA, the expanding polytope algorithm: how deep two convex shapes overlap (van den Bergen,
//! 2001).
//!
//! The depth is the distance from the origin to the surface of their Minkowski difference. EPA
//! grows GJK's simplex from inside: it takes the face nearest to the origin and asks for the
//! support point beyond it. If there is none, that face is on the surface. If there is, the
//! faces that the point can see make way for new ones that reach it.

use std::hint::select_unpredictable;

use super::Recorder;
use super::cylinder_depth;
use super::minkowski::{Difference, Support};
use super::simplex::on_triangle;
use crate::geometry::exact::{triangle_normal, volume_sign};
use crate::geometry::tolerance::{CLOSE_CALL, MARGIN, NOISE};
use crate::geometry::{DVec3, unit};
use crate::text::keyword::keywords;

pub const MAX_ITERATIONS: usize = 4_000;
/// After this many iterations, the polytope is too large to follow by eye, and is left out of the
/// record.
const MAX_DRAWN: usize = 200;
/// How near the faces must come to a curved surface, which no number of them reaches. Relative to
/// the polytope's size.
const NEAR_CURVED: f64 = 1e-11;
/// How near the faces must have come when the iterations run out, for the answer from
/// `cylinder_depth` to count as converged.
const NEAR_AT_LAST: f64 = 1e-4;
/// The squared sine of a face's corner, below which its normal has too few digits to steer by.
const SLIVER: f64 = 1e-32;

keywords! {
    /// Why EPA stopped.
    pub enum EpaExit {
        /// Nothing lies beyond the nearest face.
        Surface = "surface",
        /// The difference has no volume, so the shapes part with no push at all.
        Flat = "flat",
        NotConverged = "not-converged",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct EpaIteration {
    /// The polytope before this iteration. Empty after [`MAX_DRAWN`].
    pub faces: Vec<[DVec3; 3]>,
    pub nearest: [DVec3; 3],
    pub normal: DVec3,
    pub distance: f64,
    pub support: Support,
    /// `n·w − distance`: how far the support point lies beyond the face.
    pub gain: f64,
    pub exit: Option<EpaExit>,
}

pub struct EpaOutcome {
    pub exit: EpaExit,
    pub depth: f64,
    /// Moving B this way by the depth parts the shapes.
    pub normal: DVec3,
    pub deepest: Support,
}

#[derive(Clone, Copy)]
struct Face {
    corners: [u32; 3],
    normal: DVec3,
    distance: f64,
}

struct Polytope {
    points: Vec<Support>,
    faces: Vec<Face>,
    /// Working space for [`Polytope::add`]: the edges around the faces that the new point sees.
    horizon: Vec<(u32, u32)>,
    /// Working space for [`Polytope::add`]: the faces that the new point may see.
    suspects: Vec<usize>,
}

/// Finds the penetration depth. `simplex` is GJK's last, and holds the origin.
pub fn expand(
    difference: &Difference,
    simplex: &[Support],
    record: &mut impl Recorder<EpaIteration>,
) -> EpaOutcome {
    let mut points = Vec::with_capacity(32);
    points.extend_from_slice(simplex);
    if let Err(normal) = grow_to_tetrahedron(difference, &mut points) {
        let weights = on_simplex(simplex);
        return EpaOutcome {
            exit: EpaExit::Flat,
            depth: 0.0,
            normal,
            deepest: Support::blend(simplex, &weights),
        };
    }
    let size = points.iter().map(|point| point.w.length_squared()).fold(0.0, f64::max).sqrt();
    let is_curved = difference.a.is_curved() || difference.b.is_curved();
    let close_enough = size * if is_curved { NEAR_CURVED } else { NOISE };
    let mut polytope = Polytope::around(points);
    let mut best_depth = f64::INFINITY;
    let mut best_normal = DVec3::Y;
    for iteration in 1.. {
        let face = polytope.nearest();
        let support = difference.support(face.normal);
        let gain = face.normal.dot(support.w) - face.distance;
        // Every direction tried gives a push that is enough; the depth is at most the least of
        // them.
        if face.distance + gain < best_depth {
            best_depth = face.distance + gain;
            best_normal = face.normal;
        }
        let mut exit = (best_depth - face.distance <= close_enough).then_some(EpaExit::Surface);
        let mut on_a_side = None;
        if iteration == MAX_ITERATIONS {
            let (depth, normal) = cylinder_depth::least_push(difference);
            if depth < best_depth {
                best_depth = depth;
                best_normal = normal;
                on_a_side = Some(cylinder_depth::witnesses(difference, depth, normal));
            }
            let is_near = is_curved && best_depth - face.distance <= NEAR_AT_LAST * size;
            exit = Some(if is_near { EpaExit::Surface } else { EpaExit::NotConverged });
        }
        record.note(|| EpaIteration {
            faces: if iteration <= MAX_DRAWN { polytope.triangles() } else { Vec::new() },
            nearest: polytope.corners(&face),
            normal: face.normal,
            distance: face.distance,
            support,
            gain,
            exit,
        });
        if exit.is_some() || !polytope.add(support) {
            let deepest =
                on_a_side.unwrap_or_else(|| polytope.closest_point(face.distance + close_enough));
            return EpaOutcome {
                exit: exit.unwrap_or(EpaExit::Surface),
                depth: best_depth.max(0.0),
                normal: best_normal,
                deepest,
            };
        }
    }
    unreachable!("the last iteration always exits")
}

/// The barycentric coordinates of the point closest to the origin, on a simplex of up to three
/// points.
fn on_simplex(points: &[Support]) -> [f64; 4] {
    let corner = |i: usize| i.min(points.len() - 1);
    on_triangle(&std::array::from_fn(|i| points[corner(i)].w), [0, 1, 2].map(corner)).1
}

/// Adds points off the simplex until it has volume. If there are none, the error is the direction
/// in which it is flat.
fn grow_to_tetrahedron(difference: &Difference, points: &mut Vec<Support>) -> Result<(), DVec3> {
    while points.len() < 4 {
        let edge = |i: usize| points[i].w - points[0].w;
        let directions = match points.len() {
            1 => DVec3::AXES.to_vec(),
            2 => <[DVec3; 2]>::from(unit(edge(1)).unwrap_or(DVec3::X).any_orthonormal_pair())
                .to_vec(),
            _ => vec![unit(triangle_normal([0, 1, 2].map(|i| points[i].w))).unwrap_or(DVec3::Y)],
        };
        let reach = |direction: DVec3| {
            let support = difference.support(direction);
            (direction.dot(support.w - points[0].w), support)
        };
        let farthest = directions
            .iter()
            .flat_map(|&direction| [reach(direction), reach(-direction)])
            .max_by(|a, b| a.0.total_cmp(&b.0));
        let size = |point: &Support| point.a.length() + point.b.length();
        let is_off = |(reach, support): &(f64, Support)| {
            *reach > MARGIN * points.iter().map(size).fold(size(support), f64::max)
        };
        let Some((_, support)) = farthest.filter(is_off) else { return Err(directions[0]) };
        points.push(support);
    }
    Ok(())
}

impl Polytope {
    fn around(mut points: Vec<Support>) -> Self {
        if volume_sign([0, 1, 2, 3].map(|i| points[i].w)) > 0 {
            points.swap(1, 2);
        }
        let faces = Vec::with_capacity(48);
        let horizon = Vec::with_capacity(16);
        let suspects = Vec::with_capacity(48);
        let mut polytope = Self { points, faces, horizon, suspects };
        for corners in [[0, 1, 2], [1, 0, 3], [2, 1, 3], [0, 2, 3]] {
            polytope.add_face(corners);
        }
        polytope
    }

    fn corners(&self, face: &Face) -> [DVec3; 3] {
        face.corners.map(|i| self.points[i as usize].w)
    }

    fn triangles(&self) -> Vec<[DVec3; 3]> {
        self.faces.iter().map(|face| self.corners(face)).collect()
    }

    #[inline]
    fn add_face(&mut self, corners: [u32; 3]) {
        let [a, b, c] = corners.map(|i| self.points[i as usize].w);
        let n = triangle_normal([a, b, c]);
        // A sliver stays, to keep the surface closed, but is never the nearest.
        let is_sliver =
            n.length_squared() <= SLIVER * (b - a).length_squared() * (c - a).length_squared();
        let normal = if is_sliver { DVec3::ZERO } else { n * n.length_recip() };
        self.faces.push(Face {
            corners,
            normal,
            distance: if is_sliver { f64::INFINITY } else { normal.dot(a) },
        });
    }

    fn nearest(&self) -> Face {
        let nearer = |best: (f64, usize), (index, face): (usize, &Face)| {
            select_unpredictable(face.distance < best.0, (face.distance, index), best)
        };
        self.faces[self.faces.iter().enumerate().fold((f64::INFINITY, 0), nearer).1]
    }

    /// Grows the polytope to reach `point`. Returns false if the point is not outside after all.
    fn add(&mut self, point: Support) -> bool {
        let margin = CLOSE_CALL * point.w.length();
        // Most faces are plainly out of sight. The others are listed without a branch, and looked
        // at closely.
        self.suspects.resize(self.faces.len(), 0);
        let mut count = 0;
        for (index, face) in self.faces.iter().enumerate() {
            self.suspects[count] = index;
            count += usize::from(
                (face.normal.dot(point.w) - face.distance >= -margin)
                    | (face.distance == f64::INFINITY),
            );
        }
        for &index in self.suspects[..count].iter().rev() {
            let face = self.faces[index];
            let [a, b, c] = face.corners;
            let corner = |i: u32| self.points[i as usize].w;
            // Exact signs in the close calls keep the polytope convex and its horizon one loop.
            if face.normal.dot(point.w) - face.distance > margin
                || volume_sign([corner(a), corner(b), corner(c), point.w]) > 0
            {
                self.faces.swap_remove(index);
                for (from, to) in [(a, b), (b, c), (c, a)] {
                    match self.horizon.iter().position(|&edge| edge == (to, from)) {
                        Some(shared) => _ = self.horizon.swap_remove(shared),
                        None => self.horizon.push((from, to)),
                    }
                }
            }
        }
        let apex = self.points.len() as u32;
        let has_grown = !self.horizon.is_empty();
        self.points.push(point);
        while let Some((from, to)) = self.horizon.pop() {
            self.add_face([from, to, apex]);
        }
        has_grown
    }

    /// The point closest to the origin, on the faces whose planes are `within` that distance.
    /// Several triangles can share the nearest plane, and only one of them is under the origin.
    fn closest_point(&self, within: f64) -> Support {
        let on_face = |face: &Face| {
            let corners = face.corners.map(|i| self.points[i as usize]);
            Support::blend(&corners, &on_simplex(&corners))
        };
        let candidates = self.faces.iter().filter(|face| face.distance <= within).map(on_face);
        candidates
            .min_by(|a, b| a.w.length_squared().total_cmp(&b.w.length_squared()))
            .unwrap_or_default()
    }
}
