//! Each triangle's corners above and below the other's plane, and the line that the planes share.

use super::stages::TriangleWalk;
use crate::figure::eye::Eye;
use crate::figure::sketch::directions;
use crate::figure::{Glyph, Ink, Occluder, Pen, Sketch, Weight};
use crate::geometry::{Aabb, DVec3, Flat, unit};

/// From wherever neither triangle is a sliver, and the common line is not foreshortened.
pub fn angles(walk: &TriangleWalk) -> [f64; 2] {
    let [a, b] = walk.triangles.map(|corners| Flat::triangle(corners).plane.n);
    let usual = Eye::default().axes()[2];
    let line = unit(a.cross(b)).unwrap_or_default();
    let score = |back: &DVec3| {
        let seen = |n: DVec3| n.dot(*back).abs().min(0.5) - (n.dot(*back).abs() - 0.8).max(0.0);
        seen(a) + seen(b) - (line.dot(*back).abs() - 0.5).max(0.0) + 0.25 * back.dot(usual)
    };
    let allowed = directions(600).filter(|back| (0.1..0.7).contains(&back.y));
    Eye::angles_toward(allowed.max_by(|x, y| score(x).total_cmp(&score(y))).unwrap_or(usual))
}

pub fn draw(sketch: &mut Sketch, walk: &TriangleWalk) {
    let flats = walk.triangles.map(Flat::triangle);
    for side in 0..2 {
        sketch.occluders = vec![Occluder::Flat(Box::new(flats[1 - side]))];
        for (a, b) in flats[side].edges() {
            sketch.line(a, b, Pen::thin(Ink::PAIR[side]));
        }
        let away =
            |edge: &(DVec3, DVec3)| edge.0.midpoint(edge.1).distance(flats[1 - side].center());
        if let Some((a, b)) = flats[side].edges().max_by(|x, y| away(x).total_cmp(&away(y))) {
            let name = ["A", "B"][side].to_owned();
            sketch.label_line(
                a,
                b,
                a.midpoint(b) - flats[side].center(),
                Pen::bold(Ink::PAIR[side]),
                name,
                None,
            );
        }
    }
    sketch.occluders.clear();
    // If the signs settle it, they stay on show.
    let stage = if walk.working.line.is_some() {
        walk.reached
    } else {
        walk.reached.min(walk.sign_tests())
    };
    match stage {
        0 => {}
        1 | 2 => signs(sketch, walk, stage - 1, &flats[2 - stage]),
        _ => intervals(sketch, walk),
    }
}

/// The corners of triangle `side` against the plane of `other`.
fn signs(sketch: &mut Sketch, walk: &TriangleWalk, side: usize, other: &Flat) {
    let corners = walk.triangles[side];
    let n = other.plane.n;
    // Two sides of the patch run along the line that the planes share.
    let along = unit(n.cross(Flat::triangle(corners).plane.n)).or(unit(other.u));
    let ink = Ink::PAIR[1 - side];
    let u = along.unwrap_or_default();
    let w = n.cross(u);
    let on_plane =
        |p: &DVec3| DVec3::new((p - other.origin).dot(u), (p - other.origin).dot(w), 0.0);
    let patch = Aabb::around(corners.iter().chain(other.corners()).map(on_plane));
    let patch = patch.grown(0.06 * patch.size().length()).corners();
    let patch = [0, 1, 3, 2].map(|i| other.origin + patch[i].x * u + patch[i].y * w);
    sketch.polyline(patch.into_iter().chain([patch[0]]), Pen::hair(ink).dotted());
    sketch.fills.push((patch.to_vec(), Pen::hair(ink).faded(0.06)));
    let tip = patch[0] + 44.0 * sketch.lens.unit() * n;
    sketch.arrow(patch[0], tip, Pen::thin(ink));
    sketch.label(tip, n, Pen::thin(ink), ["n_B", "n_A"][side].to_owned(), None);
    let middle = corners.iter().sum::<DVec3>() / 3.0;
    for ((corner, height), shown) in
        corners.into_iter().zip(walk.working.heights[side]).zip(walk.heights(side))
    {
        let foot = corner - height * n;
        let pen = Pen::bold(Ink::of_sign(height));
        sketch.arrow(corner, foot, pen);
        sketch.mark(foot, Glyph::of_sign(height), Pen::thin(pen.ink));
        sketch.label(corner, corner - middle, pen, shown.alone(), None);
    }
}

fn intervals(sketch: &mut Sketch, walk: &TriangleWalk) {
    let (Some((d, cuts)), Some(shown)) = (walk.working.line, walk.intervals()) else { return };
    let mut ends = cuts.concat();
    ends.sort_by(|p, q| d.dot(*p).total_cmp(&d.dot(*q)));
    let margin = 70.0 * sketch.lens.unit() * d;
    let across = d.cross(sketch.lens.back).normalize_or(sketch.lens.up);
    sketch.arrow(ends[0] - margin, ends[3] + margin, Pen::hair(Ink::Text));
    sketch.label(ends[3] + margin, d, Pen::bold(Ink::Text), "D".to_owned(), None);
    for side in 0..2 {
        let away = [1.0, -1.0][side] * across;
        let pen = Pen::bold(Ink::PAIR[side]);
        let [low, high] = cuts[side].map(|end| end + 5.0 * sketch.lens.unit() * away);
        sketch.line(low, high, Pen { weight: Weight::Lit, ..pen });
        for (end, value) in [low, high].into_iter().zip(&shown[side]) {
            sketch.label(end, away, pen, value.alone(), None);
        }
    }
    if let Some([low, high]) = walk.working.shared().filter(|_| walk.is_hit && walk.is_finished()) {
        sketch.line(low, high, Pen { weight: Weight::Lit, ..Pen::thin(Ink::Hit) });
        sketch.mark(low.midpoint(high), Glyph::Burst(11.0), Pen::thin(Ink::Hit));
    }
}
