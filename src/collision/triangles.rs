//! Triangle against triangle.
//!
//! Each triangle must have corners on both sides of the other's plane, or in it. Each then cuts the
//! line that the two planes share in an interval, and they meet if the intervals overlap. Every
//! decision is the sign of a volume or an area (as Guigue and Devillers showed it can be), so the
//! answer is exact. Touching counts.

use glam::DVec2;

use crate::geometry::exact::{
    area_sign, careful_cross, disagree, height, segments_meet, shadow, sides, volume_sign,
};
use crate::geometry::{DVec3, unit};

pub type Triangle = [DVec3; 3];

#[inline]
pub fn meet(a: Triangle, b: Triangle) -> bool {
    let signs_of_a = sides(b, a);
    if is_on_one_side(signs_of_a) {
        return false;
    }
    if signs_of_a == [0; 3]
        && let Some(is_meeting) = meet_in_a_plane(a, b)
    {
        return is_meeting;
    }
    let signs_of_b = sides(a, b);
    if is_on_one_side(signs_of_b) {
        return false;
    }
    // With no area, a triangle has no plane.
    if signs_of_a == [0; 3] || signs_of_b == [0; 3] {
        return an_edge_meets(a, b) || an_edge_meets(b, a);
    }
    let (lone_a, is_a_behind) = lone_corner(signs_of_a);
    let (lone_b, is_b_behind) = lone_corner(signs_of_b);
    let [p1, q1, r1] = starting_at(a, lone_a, is_b_behind);
    let [p2, q2, r2] = starting_at(b, lone_b, is_a_behind);
    // The two edges from a lone corner end its interval, and a volume tells which of two such ends
    // comes first.
    volume_sign([p1, q1, p2, q2]) <= 0 && volume_sign([p1, r1, r2, p2]) <= 0
}

/// Whether `a`, which lies in the plane of `b`, meets it: the 2D test, seen along an axis from
/// which `b` has an area. `None` if `b` has no area.
fn meet_in_a_plane(a: Triangle, b: Triangle) -> Option<bool> {
    for axis in 0..3 {
        let of_b = b.map(|corner| shadow(corner, axis));
        let turn_of_b = area_sign(of_b);
        if turn_of_b != 0 {
            let of_a = a.map(|corner| shadow(corner, axis));
            return Some(
                !an_edge_separates(of_b, turn_of_b, of_a)
                    && !an_edge_separates(of_a, area_sign(of_a), of_b),
            );
        }
    }
    None
}

/// Whether all of `other` is beyond one edge of a triangle. `turn` is the [`area_sign`] of that
/// triangle.
fn an_edge_separates([a, b, c]: [DVec2; 3], turn: i32, other: [DVec2; 3]) -> bool {
    [[a, b], [b, c], [c, a]].into_iter().any(|[from, to]| {
        let side = area_sign([from, to, other[0]]);
        side != 0
            && side != turn
            && other[1..].iter().all(|&corner| area_sign([from, to, corner]) == side)
    })
}

pub fn is_on_one_side(signs: [i32; 3]) -> bool {
    signs == [1; 3] || signs == [-1; 3]
}

/// The corner that is alone on its side of the plane, and whether that side is the back.
fn lone_corner(signs: [i32; 3]) -> (usize, bool) {
    for i in 0..3 {
        for side in [1, -1] {
            let [own, next, last] = [i, i + 1, i + 2].map(|corner| side * signs[corner % 3]);
            if next.max(last) < own && next.max(last) <= 0 && own >= 0 {
                return (i, side < 0);
            }
        }
    }
    (0, false)
}

/// The corners, starting from `first`. Turning a triangle over reverses them, which swaps the two
/// sides of its plane.
fn starting_at(corners: Triangle, first: usize, is_turned_over: bool) -> Triangle {
    let turn = usize::from(is_turned_over);
    [corners[first], corners[(first + 1 + turn) % 3], corners[(first + 2 - turn) % 3]]
}

fn edges([a, b, c]: Triangle) -> [[DVec3; 2]; 3] {
    [[a, b], [b, c], [c, a]]
}

fn an_edge_meets(of: Triangle, other: Triangle) -> bool {
    edges(of).into_iter().any(|edge| segment_meets(edge, other))
}

fn segment_meets([p, q]: [DVec3; 2], [a, b, c]: Triangle) -> bool {
    let [before, after] = [p, q].map(|end| volume_sign([a, b, c, end]));
    if before != 0 || after != 0 {
        return before != after
            && !disagree(edges([a, b, c]).map(|[from, to]| volume_sign([p, q, from, to])));
    }
    let holds_p = |axis: usize| {
        let turns = edges([a, b, c])
            .map(|[from, to]| area_sign([from, to, p].map(|point| shadow(point, axis))));
        area_sign([a, b, c].map(|corner| shadow(corner, axis))) != 0 && !disagree(turns)
    };
    (0..3).any(holds_p) || edges([a, b, c]).into_iter().any(|edge| segments_meet([p, q], edge))
}

/// How each of two triangles cuts the other's plane: the numbers behind the signs in [`meet`], for
/// the window to show.
pub struct PlaneCuts {
    /// The signed distances of each triangle's corners from the other's plane.
    pub heights: [[f64; 3]; 2],
    /// The direction of the line that the planes share, and each triangle's interval on that line,
    /// lower end first.
    pub line: Option<(DVec3, [[DVec3; 2]; 2])>,
}

impl PlaneCuts {
    /// `None` if either triangle has no area.
    pub fn of(a: Triangle, b: Triangle) -> Option<Self> {
        let normals = [unit(careful_cross(a))?, unit(careful_cross(b))?];
        let heights = [a.map(|corner| height(b, corner)), b.map(|corner| height(a, corner))];
        let is_coplanar = heights.contains(&[0.0; 3]);
        let mut line = None;
        if !is_coplanar
            && let Some(d) = unit(normals[0].cross(normals[1]))
            && let Some(cut_of_a) = cut(a, heights[0], d)
            && let Some(cut_of_b) = cut(b, heights[1], d)
        {
            line = Some((d, [cut_of_a, cut_of_b]));
        }
        Some(Self { heights, line })
    }

    /// Where the two intervals overlap, for triangles that meet.
    pub fn shared(&self) -> Option<[DVec3; 2]> {
        let (d, [a, b]) = self.line?;
        Some([
            if d.dot(a[0] - b[0]) > 0.0 { a[0] } else { b[0] },
            if d.dot(a[1] - b[1]) < 0.0 { a[1] } else { b[1] },
        ])
    }
}

/// The ends of a triangle's interval, in order along `d`: where its edges reach height 0, by the
/// sign test.
fn cut(corners: Triangle, heights: [f64; 3], d: DVec3) -> Option<[DVec3; 2]> {
    let mut points = Vec::new();
    for i in 0..3 {
        let before = heights[i];
        let after = heights[(i + 1) % 3];
        if before == 0.0 {
            points.push(corners[i]);
        } else if after != 0.0 && (before < 0.0) != (after < 0.0) {
            let edge = corners[(i + 1) % 3] - corners[i];
            points.push(corners[i] + before / (before - after) * edge);
        }
    }
    points.sort_by(|p, q| d.dot(*p).total_cmp(&d.dot(*q)));
    Some([*points.first()?, *points.last()?])
}
