//! The scenery: the ground and its axes, the walls' outlines, and the normal.

use super::explanation::{Explanation, MovablePoint};
use super::{framing, wall};
use crate::figure::number::{round_step, rounded};
use crate::figure::{Glyph, Ink, Number, Pen, Sketch, Symbol};
use crate::geometry::{Aabb, DVec3, Rod, Shape, Solid, unit};
use crate::scene::Overlay;
use crate::sim::Target;
use crate::text::keyword::Keyword;
use crate::text::msg;

const MOST_OUTLINES: usize = 200;
const MOST_BOXES: usize = 600;

/// A grid at y = 0, and three numbered axes.
pub fn ground(sketch: &mut Sketch, explanation: &Explanation) {
    let bounds = Aabb::around(framing::whole_scene(explanation).into_iter().chain([DVec3::ZERO]));
    let size = Some(bounds.size().max_element())
        .filter(|&size| size > 0.0)
        .unwrap_or(3.0 * sketch.lens.eye.radius);
    let step = round_step(size.max(1e-9) / 7.0);
    // From close up, a line of the ground would only cut across the picture.
    // Seen from a moving wall, it would slide by.
    if !explanation.view_state.view.shows(Overlay::Grid)
        || step > 2.0 * sketch.lens.eye.radius
        || explanation.viewer != DVec3::ZERO
    {
        return;
    }
    let low = (bounds.min / step + 0.3).floor();
    let high = (bounds.max / step - 0.3).ceil().max(DVec3::ONE);
    let counts = |axis: usize| (low[axis] as i32..=high[axis] as i32).map(|i| f64::from(i) * step);
    for (across, along) in [(0, 2), (2, 0)] {
        for offset in counts(across) {
            let end = |reach: DVec3| {
                DVec3::AXES[across] * offset + DVec3::AXES[along] * reach[along] * step
            };
            sketch.line(end(low), end(high), Pen::hair(Ink::Faint).faded(0.3));
        }
    }
    for (axis, way) in DVec3::AXES.into_iter().enumerate() {
        let pen = Pen::hair(Ink::Faint);
        let tip = way * (high[axis] + 0.45) * step;
        if (way.dot(sketch.lens.back)).abs() > 0.94 {
            continue;
        }
        sketch.arrow(way * low[axis] * step, tip, pen);
        sketch.label(tip, way, Pen::thin(Ink::Faint), ["x", "y", "z"][axis].to_owned(), None);
        for value in counts(axis).filter(|&value| value != 0.0 || axis == 2) {
            // The numbers stand beside the axis as it runs on screen, below it or to its left.
            let is_level = way.dot(sketch.lens.right).abs() > way.dot(sketch.lens.up).abs();
            let away = if is_level { -sketch.lens.up } else { -sketch.lens.right };
            sketch.mark(way * value, Glyph::Dot, pen);
            sketch.label(way * value, away, pen, Number::new(rounded(value, 6)).tex, None);
        }
    }
}

/// The tint of each flat wall.
pub fn faces(sketch: &mut Sketch, explanation: &Explanation) {
    let walls = explanation.setup.walls.iter().enumerate();
    let flats = walls.filter_map(|(index, wall)| match &*wall.shape {
        Shape::Flat(flat) => Some((index, flat.shifted(explanation.offset(index)))),
        _ => None,
    });
    // A room's walls are only hinted at, which takes their outlines.
    let is_a_room =
        flats.clone().nth(4).is_some() && explanation.setup.walls.len() <= MOST_OUTLINES;
    for (index, flat) in flats {
        let is_explained = explanation.wall() == Some(index) && !explanation.is_diagram();
        // An infinite plane has no edge to fill up to, and from close up, tiles take the place of
        // the tint.
        if is_explained
            && (explanation.properties.is_infinite_plane || sketch.lens.is_close_to(&flat))
        {
            continue;
        }
        let party = explanation
            .shapes
            .and_then(|parties| parties.iter().position(|&party| party == Target::Wall(index)));
        let opacity = if party.is_some() || (explanation.shapes.is_none() && !is_a_room) {
            0.16
        } else if is_explained {
            0.12
        } else {
            0.03
        };
        let ink = if party == Some(1) { Ink::Sphere } else { Ink::Wall };
        sketch.fills.push((flat.corners().to_vec(), Pen::hair(ink).faded(opacity)));
        sketch.filled_walls.push(index);
    }
}

pub fn outlines(sketch: &mut Sketch, explanation: &Explanation) {
    let is_outlined = |(index, _): &(usize, _)| {
        explanation.setup.walls.len() <= MOST_OUTLINES || explanation.wall() == Some(*index)
    };
    for (index, wall) in explanation.setup.walls.iter().enumerate().filter(is_outlined) {
        let is_explained = explanation.wall() == Some(index) && !explanation.is_crowd();
        let is_ignored =
            explanation.shows_code() && !explanation.setup.method().can_test(&wall.shape);
        let pen = if is_explained { Pen::thin(Ink::Wall) } else { Pen::hair(Ink::Wall).faded(0.7) };
        let pen = if is_explained && matches!(*wall.shape, Shape::Flat(_)) {
            pen.standing_for(Symbol::Plane)
        } else {
            pen
        };
        // The topic is the infinite plane, so the quad's border would only mislead.
        let is_cut = explanation
            .flat()
            .is_some_and(|flat| sketch.lens.is_edge_on(&flat) && sketch.lens.is_close_to(&flat));
        // And from close up and edge-on, its near and far borders would be stray lines beside the
        // cut.
        if !(is_explained
            && (explanation.properties.is_infinite_plane
                || (is_cut && matches!(*wall.shape, Shape::Flat(_)))))
        {
            outline(sketch, &explanation.shape(index), if is_ignored { pen.dotted() } else { pen });
        }
        if let (true, Shape::Mesh(_), Some(face)) = (is_explained, &*wall.shape, explanation.flat())
        {
            sketch.border(&face, pen);
        }
    }
}

pub fn outline(sketch: &mut Sketch, shape: &Shape, pen: Pen) {
    match shape {
        Shape::Flat(flat) => sketch.border(flat, pen),
        Shape::Solid(Solid::Polytope(polytope)) if polytope.faces.len() <= 200 => {
            for (a, b) in polytope.creases() {
                sketch.line(a, b, pen);
            }
        }
        Shape::Solid(Solid::Cylinder(rod)) => {
            for end in [rod.from, rod.to] {
                sketch.circle(end, rod.axis(), rod.radius, pen);
            }
            flanks(sketch, rod, pen);
        }
        Shape::Solid(Solid::Capsule(rod)) if rod.from == rod.to => {
            sketch.ghost(rod.from, rod.radius, pen)
        }
        Shape::Mesh(mesh) if shape.face_count() <= 400 => {
            for face in 0..shape.face_count() {
                sketch.border(&mesh.face(face), Pen::hair(pen.ink).faded(0.3));
            }
        }
        _ => {}
    }
}

/// The two straight lines of a rod's silhouette.
fn flanks(sketch: &mut Sketch, rod: &Rod, pen: Pen) {
    for side in [1.0, -1.0] {
        let [a, b] = [rod.from, rod.to].map(|end| {
            end + side
                * rod.radius
                * unit(rod.axis().cross(sketch.lens.position - end)).unwrap_or_default()
        });
        sketch.line(a, b, pen);
    }
}

/// The silhouette of a capsule.
pub fn capsule(sketch: &mut Sketch, rod: &Rod, pen: Pen) {
    let mut rim: Vec<DVec3> = Vec::new();
    for (end, other) in [(rod.from, rod.to), (rod.to, rod.from)] {
        let toward = unit(sketch.lens.position - end).unwrap_or(DVec3::Y);
        let across = unit((end - other).cross(toward))
            .unwrap_or(toward.any_orthonormal_vector() * if rim.is_empty() { 1.0 } else { -1.0 });
        let arc = (0..=24).map(|i| (f64::from(i) * std::f64::consts::PI / 24.0).sin_cos());
        rim.extend(
            arc.map(|(sin, cos)| end + rod.radius * (cos * across + sin * toward.cross(across))),
        );
    }
    sketch.polyline(rim.iter().copied().chain([rim[0]]), pen);
    sketch.fills.push((rim, pen.faded(0.12)));
}

/// The explained wall's normal, origin and edge vectors.
pub fn vectors(sketch: &mut Sketch, explanation: &Explanation) {
    let Some(flat) = explanation.flat() else { return };
    let view = &explanation.view_state.view;
    let lens = sketch.lens;
    // A bounce has a normal of its own, which points to the sphere's side.
    let is_bouncing = explanation.properties.has_own_normal
        && explanation.pair_test.as_ref().is_some_and(|pair_test| pair_test.hit.is_some());
    if (view.shows(Overlay::Normal) || sketch.named.contains(&Symbol::N)) && !is_bouncing {
        let (s, t) = flat.extent.ranges();
        let low_on_the_wall = flat.point_at((2.0 * s[0] + s[1]) / 3.0, (3.0 * t[0] + t[1]) / 4.0);
        let is_near = lens.is_close_to(&flat) || !lens.sees(low_on_the_wall);
        let up = if lens.is_edge_on(&flat) { wall::direction(sketch, &flat) } else { lens.up };
        let base = if is_near {
            flat.plane.foot(lens.eye.target - 0.78 * lens.eye.radius * up)
        } else {
            low_on_the_wall
        };
        let base = if explanation.properties.is_infinite_plane { flat.origin } else { base };
        let tip = base + 66.0 * lens.unit_at(base) * flat.plane.n;
        let pen = Pen::of(Symbol::N);
        sketch.mark(base, Glyph::Dot, pen);
        sketch.arrow(base, tip, pen);
        let is_secret =
            explanation.view_state.hides_result && explanation.properties.is_infinite_plane;
        sketch.label(
            tip,
            flat.plane.n,
            pen,
            if is_secret {
                "n".into()
            } else {
                format!("n {}", Number::vector(flat.plane.n).equals())
            },
            None,
        );
        sketch.normal = Some((base, tip));
    }
    let has_edges = view.shows(Overlay::Edges)
        || explanation.properties.movable_point == Some(MovablePoint::Wall)
        || sketch.is_named(Symbol::U)
        || sketch.is_named(Symbol::W);
    if has_edges {
        for (symbol, edge, stretch) in
            [(Symbol::U, flat.u, sketch.stretch.u), (Symbol::W, flat.w, sketch.stretch.w)]
        {
            let tip = flat.origin + stretch * edge;
            let note =
                (stretch != 1.0).then(|| msg!("drawn-longer", times = Number::new(stretch).text));
            sketch.arrow(flat.origin, tip, Pen::of(symbol));
            sketch.label(
                tip,
                0.3 * edge - flat.u - flat.w + edge,
                Pen::of(symbol),
                symbol.name().to_owned(),
                note,
            );
        }
    }
    if has_edges || sketch.is_named(Symbol::Origin) {
        sketch.mark(flat.origin, Glyph::Dot, Pen::of(Symbol::Origin));
        sketch.label(
            flat.origin,
            -flat.u - flat.w,
            Pen::of(Symbol::Origin),
            format!("P {}", Number::vector(flat.origin).equals()),
            None,
        );
    }
}

pub fn wire_box(sketch: &mut Sketch, bounds: &Aabb, pen: Pen) {
    wire_corners(sketch, bounds.corners(), pen);
}

/// The same for a box that has been turned.
pub fn wire_corners(sketch: &mut Sketch, corners: [DVec3; 8], pen: Pen) {
    for i in 0..8 {
        for bit in [1, 2, 4] {
            if i & bit == 0 {
                sketch.line(corners[i], corners[i | bit], pen);
            }
        }
    }
}

/// The box around each sphere's move.
pub fn boxes(sketch: &mut Sketch, explanation: &Explanation) {
    if explanation.view_state.view.shows(Overlay::Boxes) {
        for bounds in explanation.frame.swept_boxes().iter().take(MOST_BOXES) {
            wire_box(sketch, bounds, Pen::hair(Ink::Text).faded(0.6));
        }
    }
}

/// The point that a challenge aims at.
pub fn target(sketch: &mut Sketch, explanation: &Explanation) {
    let Some(at) = explanation.view_state.view.target else { return };
    let pen = Pen::thin(Ink::Text);
    sketch.mark(at, Glyph::Target, pen);
    let note = msg!("target", equals = Number::vector(at).equals_text());
    sketch.label(at, sketch.lens.up + sketch.lens.right, pen, String::new(), Some(note));
}

/// Names tell bodies apart where there are a few. In a crowd, only the explained pair has them.
pub fn names(sketch: &mut Sketch, explanation: &Explanation) {
    let setup = explanation.setup;
    let up = sketch.lens.up;
    let called = |name: &str| Some(msg!("as-is", text = explanation.view_state.view.called(name)));
    let is_few = setup.spheres.len() + setup.walls.len() <= 10;
    let spheres: Vec<usize> = if is_few {
        (0..setup.spheres.len()).collect()
    } else {
        explanation.sphere().into_iter().chain(explanation.other_sphere()).collect()
    };
    if setup.spheres.len() > 1 {
        for index in spheres {
            let below = explanation.center(index) - setup.spheres[index].radius * up;
            let pen = if is_few { Pen::hair(Ink::Sphere) } else { Pen::thin(Ink::Sphere) };
            sketch.label(below, -up, pen, String::new(), called(&setup.spheres[index].name));
        }
    }
    let is_named = |index: &usize| {
        setup.walls.len() > 1 && (setup.walls.len() <= 4 || explanation.wall() == Some(*index))
    };
    for index in (0..setup.walls.len()).filter(is_named) {
        let bounds = setup.wall_bounds[index];
        let top = setup.walls[index]
            .shape
            .nearest(bounds.center() + bounds.size().length() * DVec3::Y)
            .point;
        sketch.label(
            top + explanation.offset(index),
            up,
            Pen::hair(Ink::Wall),
            String::new(),
            called(&setup.walls[index].name),
        );
    }
}
