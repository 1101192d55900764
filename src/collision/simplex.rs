//! The point of a simplex (a point, segment, triangle or tetrahedron) that is closest to the
//! origin.

use super::minkowski::Support;
use crate::geometry::DVec3;
use crate::geometry::exact::triangle_normal;
use crate::geometry::tolerance::NOISE_SQUARED;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Simplex {
    points: [Support; 4],
    weights: [f64; 4],
    count: usize,
}

/// A closest point, and its barycentric coordinates: the weight of each corner.
type Closest = (DVec3, [f64; 4]);

impl Simplex {
    pub fn points(&self) -> &[Support] {
        &self.points[..self.count]
    }

    pub fn push(&mut self, point: Support) {
        self.points[self.count] = point;
        self.count += 1;
    }

    /// The closest point as of the last [`Simplex::reduce`], with the point of each shape that
    /// gives it.
    pub fn blend(&self) -> Support {
        Support::blend(self.points(), &self.weights)
    }

    /// Finds the closest point, and drops the corners that have no part in it.
    #[inline]
    pub fn reduce(&mut self) -> DVec3 {
        let w = self.points.each_ref().map(|point| point.w);
        let (closest, weights) = match self.count {
            1 => (w[0], [1.0, 0.0, 0.0, 0.0]),
            2 => on_segment(&w, 0, 1),
            3 => on_triangle(&w, [0, 1, 2]),
            _ => in_tetrahedron(&w),
        };
        self.weights = weights;
        for i in (0..self.count).rev() {
            if weights[i] <= 0.0 {
                self.count -= 1;
                self.points[i] = self.points[self.count];
                self.weights[i] = self.weights[self.count];
            }
        }
        closest
    }
}

fn nearer(a: Closest, b: Closest) -> Closest {
    if b.0.length_squared() < a.0.length_squared() { b } else { a }
}

const NOWHERE: Closest = (DVec3::INFINITY, [0.0; 4]);

#[inline]
fn on_segment(w: &[DVec3; 4], i: usize, j: usize) -> Closest {
    let edge = w[j] - w[i];
    let toward_j = -w[i].dot(edge);
    let toward_i = w[j].dot(edge);
    let mut weights = [0.0; 4];
    if toward_j <= 0.0 || toward_i <= 0.0 {
        let end = if toward_j <= 0.0 { i } else { j };
        weights[end] = 1.0;
        return (w[end], weights);
    }
    weights[i] = toward_i / (toward_i + toward_j);
    weights[j] = toward_j / (toward_i + toward_j);
    // Crossing twice gives a direction that stays perpendicular to the edge, however near the
    // origin is.
    (edge.cross(w[i].cross(edge)) / edge.length_squared(), weights)
}

/// The closest point of a triangle. The origin's projection is inside if it makes a positive area
/// with all three edges. If not, the closest point is on an edge with which it does not.
#[inline]
pub fn on_triangle(w: &[DVec3; 4], [i, j, k]: [usize; 3]) -> Closest {
    let n = triangle_normal([w[i], w[j], w[k]]);
    let edges = [(j, k), (k, i), (i, j)];
    let areas = edges.map(|(from, to)| w[from].cross(w[to] - w[from]).dot(n));
    if areas.iter().all(|&area| area > 0.0) {
        let mut weights = [0.0; 4];
        let whole = areas.iter().sum::<f64>();
        [weights[i], weights[j], weights[k]] = areas.map(|area| area / whole);
        return (n * (n.dot(w[i]) / n.length_squared()), weights);
    }
    let beyond = edges.into_iter().zip(areas).filter(|(_, area)| *area <= 0.0);
    beyond.map(|((from, to), _)| on_segment(w, from, to)).fold(NOWHERE, nearer)
}

/// The closest point of a tetrahedron. The origin is inside if it makes a positive volume with all
/// four faces. If not, the closest point is on a face with which it does not.
fn in_tetrahedron(w: &[DVec3; 4]) -> Closest {
    const FACES: [[usize; 3]; 4] = [[1, 2, 3], [0, 3, 2], [0, 1, 3], [0, 2, 1]];
    let volumes = FACES.map(|[i, j, k]| (w[j] - w[i]).cross(w[k] - w[i]).dot(w[i]));
    let whole: f64 = volumes.iter().sum();
    let size = w.iter().map(|corner| corner.length_squared()).fold(0.0, f64::max);
    // The signs of a flat tetrahedron are noise, so all of its faces are tried.
    let is_flat = whole * whole <= NOISE_SQUARED * size * size * size;
    if !is_flat && volumes.iter().all(|volume| volume * whole > 0.0) {
        return (DVec3::ZERO, volumes.map(|volume| volume / whole));
    }
    let beyond =
        FACES.into_iter().zip(volumes).filter(|(_, volume)| is_flat || volume * whole <= 0.0);
    beyond.map(|(face, _)| on_triangle(w, face)).fold(NOWHERE, nearer)
}
