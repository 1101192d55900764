//! Two convex shapes on one side, and their Minkowski difference with its own origin on the other.

use super::stages::ConvexWalk;
use crate::collision::epa::EpaIteration;
use crate::collision::gjk::{GjkExit, GjkIteration};
use crate::collision::minkowski::Support;
use crate::explain::{Explanation, scenery};
use crate::figure::number::rounded;
use crate::figure::sketch::directions;
use crate::figure::{Glyph, Ink, Number, Pen, Sketch};
use crate::geometry::{DVec3, Piece, Polytope, Solid};
use crate::text::msg;

/// Where the origin of the difference is drawn: beside A, so that it keeps still while B is dragged
/// or turned.
fn origin(walk: &ConvexWalk) -> DVec3 {
    let reach = |piece: Piece| {
        piece.border_radius()
            + corners(piece).map_or_else(
                || piece.bounds().size().max_element() / 2.0,
                |points| {
                    points.iter().map(|point| point.distance(piece.middle())).fold(0.0, f64::max)
                },
            )
    };
    let size = rounded(
        walk.shapes.iter().filter_map(|shape| shape.convex()).map(reach).sum::<f64>().max(1e-9),
        2,
    );
    walk.shapes[0].bounds().center() + 3.2 * size * DVec3::Z
}

fn corners(piece: Piece) -> Option<Vec<DVec3>> {
    match piece {
        Piece::Flat(flat) => Some(flat.corners().to_vec()),
        Piece::Solid(Solid::Polytope(polytope)) => Some(polytope.vertices.clone()),
        Piece::Solid(Solid::Capsule(rod)) => Some(vec![rod.from, rod.to]),
        Piece::Solid(Solid::Cylinder(_)) => None,
    }
}

/// The difference, for drawing only, and whether it is exact or a round one seen in facets.
fn difference(a: Piece, b: Piece) -> (Polytope, bool) {
    let exact = corners(a).zip(corners(b)).filter(|(x, y)| {
        x.len() * y.len() <= 1_100 && a.border_radius() + b.border_radius() == 0.0
    });
    let points: Vec<DVec3> = match &exact {
        Some((of_a, of_b)) => of_a.iter().flat_map(|p| of_b.iter().map(move |q| p - q)).collect(),
        None => directions(240).map(|way| a.support(way) - b.support(-way)).collect(),
    };
    (Polytope::hull(&points), exact.is_some())
}

pub fn extent(walk: &ConvexWalk) -> Vec<DVec3> {
    let (Some(a), Some(b), origin) =
        (walk.shapes[0].convex(), walk.shapes[1].convex(), origin(walk))
    else {
        return Vec::new();
    };
    let room = 0.15 * (a.bounds().size() + b.bounds().size()).max_element();
    let outermost = |way: DVec3| {
        [
            a.support(way),
            b.support(way),
            origin + a.support(way) - b.support(-way),
            origin + room * way,
        ]
    };
    directions(60).flat_map(outermost).collect()
}

pub fn draw(sketch: &mut Sketch, explanation: &Explanation, walk: &ConvexWalk) {
    let (Some(a), Some(b), origin, up) =
        (walk.shapes[0].convex(), walk.shapes[1].convex(), origin(walk), sketch.lens.up)
    else {
        return;
    };
    for ((shape, piece), (ink, letter)) in
        walk.shapes.iter().zip([a, b]).zip([(Ink::Wall, "A"), (Ink::Sphere, "B")])
    {
        scenery::outline(sketch, shape, Pen::thin(ink));
        sketch.label(piece.support(up), up, Pen::bold(ink), letter.to_owned(), None);
    }
    if !explanation.view_state.hides_result {
        body(sketch, a, b, origin);
    }
    sketch.mark(origin, Glyph::Dot, Pen::bold(Ink::Text));
    for axis in DVec3::AXES.map(|axis| axis * 16.0 * sketch.lens.unit_at(origin)) {
        sketch.line(origin - axis, origin + axis, Pen::hair(Ink::Text));
    }
    sketch.label(
        origin,
        sketch.lens.right - up,
        Pen::bold(Ink::Text),
        String::new(),
        Some(msg!("the-origin")),
    );
    if let Some((number, iteration)) = walk.gjk_iteration() {
        search(sketch, iteration, number == 1, origin);
    } else if let Some((_, iteration)) = walk.epa_iteration() {
        expansion(sketch, iteration, origin);
    } else if walk.reached.is_none() {
        let found = &walk.separation;
        let pen = Pen::bold(Ink::Hit);
        let nearest = origin - found.distance * found.normal;
        // Overlapping, the arrow is the push that parts them. Apart, it spans the gap. Both run
        // along n.
        let arrows = [(found.on_b, found.on_a), (origin, nearest)];
        for (from, to) in
            arrows.map(|(from, to)| if found.distance > 0.0 { (to, from) } else { (from, to) })
        {
            sketch.arrow(from, to, pen);
            sketch.mark(from, Glyph::Dot, pen);
            sketch.label(
                (from + to) / 2.0,
                up,
                pen,
                Number::new(found.distance.abs()).alone(),
                (found.distance < 0.0 && from == origin).then(|| msg!("push-along-n")),
            );
        }
    }
}

fn body(sketch: &mut Sketch, a: Piece, b: Piece, origin: DVec3) {
    let (solid, is_exact) = difference(a, b);
    let eye = sketch.lens.position - origin;
    for face in solid.faces.iter().filter(|face| face.height(eye) > 0.0 || !solid.has_volume) {
        let light =
            0.1 + 0.14 * face.plane.n.dot((sketch.lens.back + sketch.lens.up).normalize()).max(0.0);
        sketch.fills.push((
            face.corners().iter().map(|corner| origin + corner).collect(),
            Pen::hair(Ink::U).faded(light as f32),
        ));
    }
    let creases = if is_exact { solid.creases() } else { Vec::new() };
    for (from, to) in creases {
        let is_seen = solid.faces.iter().any(|face| {
            face.height(eye) > 0.0 && face.corners().contains(&from) && face.corners().contains(&to)
        });
        sketch.line(
            origin + from,
            origin + to,
            Pen::hair(Ink::U).faded(if is_seen { 0.9 } else { 0.25 }),
        );
    }
    let up = sketch.lens.up;
    sketch.label(
        origin + a.support(up) - b.support(-up),
        up,
        Pen::bold(Ink::U),
        "A - B".to_owned(),
        None,
    );
}

/// The support point, and the two points that it is the difference of, each with its direction of
/// search.
fn support(sketch: &mut Sketch, found: &Support, direction: DVec3, origin: DVec3) {
    let reach = direction.normalize_or_zero() * 38.0 * sketch.lens.unit();
    let each = [
        (origin + found.w, reach, Ink::Positive, "w"),
        (found.a, reach, Ink::Wall, "a"),
        (found.b, -reach, Ink::Sphere, "b"),
    ];
    for (at, way, ink, name) in each {
        sketch.mark(at, Glyph::Square, Pen::bold(ink));
        sketch.arrow(at, at + way, Pen::thin(ink));
        sketch.label(at, way.cross(sketch.lens.back), Pen::bold(ink), name.to_owned(), None);
    }
}

fn search(sketch: &mut Sketch, step: &GjkIteration, is_first: bool, origin: DVec3) {
    for (simplex, pen) in
        [(&step.grown, Pen::thin(Ink::Text).dotted()), (&step.kept, Pen::bold(Ink::Text))]
    {
        let points: Vec<DVec3> = simplex.points().iter().map(|point| origin + point.w).collect();
        for (i, &point) in points.iter().enumerate() {
            sketch.mark(point, Glyph::Dot, pen);
            for &other in &points[..i] {
                sketch.line(other, point, pen);
            }
        }
        if points.len() == 3 {
            sketch.fills.push((points, Pen::hair(Ink::Text).faded(0.12)));
        }
    }
    support(sketch, &step.support, -step.v, origin);
    let is_nearer = step.exit != Some(GjkExit::Apart) && step.closest.length() > sketch.lens.unit();
    let arrows =
        [(step.v, "v", !is_first, 1.0), (step.closest, "v'", !is_first && is_nearer, -1.0)];
    for (v, name, is_drawn, side) in arrows {
        if is_drawn && step.exit != Some(GjkExit::Enclosed) {
            let pen =
                if name == "v" && is_nearer { Pen::thin(Ink::Hit) } else { Pen::bold(Ink::Hit) };
            sketch.arrow(origin, origin + v, pen);
            sketch.label_line(
                origin,
                origin + v,
                side * sketch.lens.up,
                pen,
                name.to_owned(),
                None,
            );
        }
    }
}

fn expansion(sketch: &mut Sketch, step: &EpaIteration, origin: DVec3) {
    let placed = |[a, b, c]: [DVec3; 3]| [a, b, c, a].map(|corner| origin + corner);
    for &face in &step.faces {
        sketch.polyline(placed(face), Pen::hair(Ink::Text).faded(0.7));
    }
    sketch.polyline(placed(step.nearest), Pen::bold(Ink::Hit));
    sketch.fills.push((placed(step.nearest).to_vec(), Pen::hair(Ink::Hit).faded(0.25)));
    support(sketch, &step.support, step.normal, origin);
    let foot = origin + step.distance * step.normal;
    sketch.arrow(origin, foot, Pen::thin(Ink::Hit));
    sketch.label_line(origin, foot, sketch.lens.up, Pen::bold(Ink::Hit), "d".to_owned(), None);
    let tip = foot + 44.0 * sketch.lens.unit() * step.normal;
    sketch.arrow(foot, tip, Pen::thin(Ink::Text));
    sketch.label(tip, step.normal, Pen::bold(Ink::Text), "n".to_owned(), None);
}
