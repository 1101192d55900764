//! Pictures of the definitions: a flight, a line, a plane and a bounce.

use super::{Glyph, Pen, Sketch, step};
use crate::collision::response::Response;
use crate::explain::number::{Number, round_step};
use crate::explain::{Ink, Subject, Symbol};
use crate::geometry::DVec3;
use crate::scene::Topic;
use crate::sim::Target;
use crate::text::msg;

fn point(sketch: &mut Sketch, subject: &Subject, at: DVec3, away: DVec3) {
    let name = if matches!(subject.shot.view.topic, Topic::Plane | Topic::Quad) { "X" } else { "p" };
    let tex = format!("{name} {}", if subject.shot.veiled { r"=\;?".into() } else { Number::vector(at).equals() });
    sketch.mark(at, Glyph::Dot, Pen::bold(Ink::Hit));
    sketch.mark(at, Glyph::Ring(8.0), Pen::thin(Ink::Hit));
    sketch.label(at, away, Pen::bold(Ink::Hit), tex, None);
}

fn start(sketch: &mut Sketch, subject: &Subject, sphere: usize) {
    let spec = &subject.setup.spheres[sphere];
    sketch.mark(spec.position, Glyph::Dot, Pen::of(Symbol::P0));
    sketch.label(
        spec.position,
        -spec.velocity,
        Pen::of(Symbol::P0),
        format!("P {}", Number::vector(spec.position).equals()),
        None,
    );
}

/// One arrow for each tick, head to tail.
pub fn flight(sketch: &mut Sketch, subject: &Subject) {
    let Some((sphere, track)) = subject.sphere().and_then(|sphere| Some((sphere, subject.track(sphere)?))) else {
        return;
    };
    start(sketch, subject, sphere);
    let (ticks, center) = (subject.tick() as usize, subject.center(sphere));
    for (tick, ends) in track.marks.windows(2).enumerate().take(ticks).skip(ticks.saturating_sub(300)) {
        sketch.arrow(ends[0], if tick + 1 == ticks { center } else { ends[1] }, Pen::of(Symbol::V));
        if sketch.span(ends[0], ends[1]) > 40.0 {
            sketch.label_line(
                ends[0],
                ends[1],
                sketch.lens.up,
                Pen::hair(Ink::Text).standing_for(Symbol::V),
                "+v".to_owned(),
                None,
            );
        }
    }
    if ticks == 0 {
        step::velocity(sketch, subject, sphere);
    } else if subject.l() >= 1.0 {
        point(sketch, subject, center, -sketch.lens.up + 0.5 * sketch.lens.right);
    }
}

/// The endless line, the segment that the flight covers, and the point at L.
pub fn line(sketch: &mut Sketch, subject: &Subject) {
    let Some(sphere) = subject.sphere() else { return };
    let (v, along, ticks) =
        (subject.setup.spheres[sphere].velocity, subject.shot.view.along, f64::from(subject.setup.scene.ticks));
    let at = |along: f64| subject.multiplied(sphere, along);
    let far = 1e3 * (ticks + along.abs() + 1.0);
    sketch.line(at(-far), at(far), Pen::thin(Ink::Faint).dotted());
    sketch.line(at(0.0), at(ticks), Pen { weight: super::Weight::Lit, ..Pen::thin(Ink::Sphere).faded(0.7) });
    sketch.mark(at(ticks), Glyph::Square, Pen::thin(Ink::Sphere));
    point(sketch, subject, at(along), sketch.lens.up - sketch.lens.right);
    sketch.arrow(at(0.0), at(along), Pen::of(Symbol::L));
    sketch.label_line(
        at(0.0),
        at(along),
        -sketch.lens.up,
        Pen::of(Symbol::L),
        format!(r"{}\,v", Number::new(along).alone()),
        None,
    );
    start(sketch, subject, sphere);
    sketch.label(
        at(ticks),
        v.cross(sketch.lens.back) * -v.cross(sketch.lens.back).dot(sketch.lens.up).signum(),
        Pen::thin(Ink::Sphere),
        format!("L = {ticks}"),
        None,
    );
    if v != DVec3::ZERO && sketch.span(at(0.0), at(1.0)) > 20.0 {
        sketch.arrow(at(0.0), at(1.0), Pen::of(Symbol::V));
        sketch.label_line(at(0.0), at(1.0), sketch.lens.up, Pen::of(Symbol::V), "v".to_owned(), None);
    }
}

/// From P, s times along u and then t times along w.
pub fn plane(sketch: &mut Sketch, subject: &Subject) {
    let Some(flat) = subject.flat() else { return };
    let [s, t] = subject.shot.view.point;
    let (corner, end) = (flat.point_at(s, 0.0), flat.point_at(s, t));
    point(sketch, subject, end, flat.u + flat.w);
    let legs = [
        (Symbol::S, s, "u", flat.origin, corner, -t.signum() * flat.w),
        (Symbol::T, t, "w", corner, end, s.signum() * flat.u),
    ];
    for (symbol, k, edge, from, to, away) in legs {
        let pen = Pen::thin(symbol.ink()).standing_for(symbol);
        sketch.arrow(from, to, pen);
        sketch.label_line(from.lerp(to, 0.3), to, away, pen, format!(r"{}\,{edge}", Number::new(k).alone()), None);
    }
}

/// The velocity before and after, and the push along the normal that turns one into the other.
pub fn bounce(sketch: &mut Sketch, subject: &Subject) {
    let Some(hit) = subject.probe.as_ref().and_then(|probe| probe.hit) else { return step::draw(sketch, subject) };
    if subject.frame.legs(hit.sphere).count() > 2 {
        return step::draw(sketch, subject);
    }
    let (at, up) = (hit.center, sketch.lens.up);
    let scale = round_step(0.4 * sketch.lens.eye.radius / hit.leg.velocity.length().max(1e-100));
    let note = (scale != 1.0).then(|| msg!("drawn-longer", times = Number::new(scale).text));
    let (v, rebound) = (scale * hit.leg.velocity, scale * hit.rebound);
    sketch.mark(at, Glyph::Dot, Pen::bold(Ink::Sphere));
    sketch.arrow(at - v, at, Pen::of(Symbol::V));
    sketch.label_line(
        at - v,
        at,
        hit.normal,
        Pen::of(Symbol::V),
        format!("v {}", Number::vector(hit.leg.velocity).equals()),
        note,
    );
    sketch.arrow(at, at + v, Pen::thin(Ink::Text).dotted().standing_for(Symbol::V));
    let tip = at + 0.4 * v.length() * hit.normal;
    sketch.arrow(at, tip, Pen::of(Symbol::N));
    sketch.label(tip, hit.normal, Pen::of(Symbol::N), format!("n {}", Number::direction(hit.normal).equals()), None);
    if !subject.shot.veiled {
        let is_off_a_wall = subject.setup.scene.response == Response::Bounce && matches!(hit.target, Target::Wall(_));
        let change = if is_off_a_wall { r"-(1 + e)(v \cdot n)\,n" } else { "v' - v" };
        let push = Pen::thin(Ink::Wall).standing_for(Symbol::N);
        sketch.arrow(at + v, at + rebound, push);
        sketch.label_line(at + v, at + rebound, up, push, change.to_owned(), None);
        sketch.arrow(at, at + rebound, Pen::bold(Ink::Sphere));
        sketch.label_line(
            at,
            at + rebound,
            hit.normal,
            Pen::bold(Ink::Sphere),
            format!("v' {}", Number::vector(hit.rebound).equals()),
            None,
        );
    }
}
