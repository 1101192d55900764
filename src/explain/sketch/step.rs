//! The inside of one tick, built up as far as the code has been stepped.

use super::paths::touch_point;
use super::scenery;
use super::{Glyph, Pen, Screen, Sketch};
use crate::collision::response::Response;
use crate::collision::{Check, Method, Var};
use crate::explain::listing::Listing;
use crate::explain::number::Number;
use crate::explain::{Ink, Probe, Subject, Symbol};
use crate::geometry::{DVec3, Feature, Flat, Rod, Shape, Solid, unit};
use crate::scene::Overlay;
use crate::sim::{Hit, Leg, Target};
use crate::text::msg;

pub fn draw(sketch: &mut Sketch, subject: &Subject) {
    let Some(sphere) = subject.sphere() else { return };
    let (view, probe) = (&subject.shot.view, subject.probe.as_ref());
    let flat = probe.and_then(Probe::flat);
    if let Some(flat) = flat.filter(|_| subject.setup.scene.method == Method::PlaneSign && view.shows(Overlay::Plane)) {
        sketch.screens.push(Screen::Endless(flat.plane));
    }
    // Against another sphere the probe's leg is relative, and the picture shows the real one.
    let leg = probe.and_then(|probe| probe.hit).map_or_else(
        || subject.frame.leg_at(sphere, probe.map_or(0.0, |probe| probe.leg.since + 1e-12)),
        |hit| hit.leg,
    );
    let has_step = subject.tick() > 0 && view.shows(Overlay::Step);
    if has_step {
        the_step(sketch, subject, sphere, &leg);
    }
    if let Some(probe) = probe {
        perpendiculars(sketch, subject, probe);
        match (probe.listing, flat) {
            (Listing::Axis, Some(flat)) => z_plane(sketch, probe, flat),
            (Listing::Parametric | Listing::CTrap, Some(flat)) => solution(sketch, subject, probe, flat),
            (Listing::PlaneSign, _) => probe.number(Var::L).into_iter().for_each(|l| crossing(sketch, probe, &leg, l)),
            (Listing::Overlap, _) => nearest(sketch, probe),
            _ => contact(sketch, subject, probe, &leg),
        }
    }
    if view.shows(Overlay::Velocity) && !(has_step && sketch.is_detailed) {
        velocity(sketch, subject, sphere);
    }
    let radius = subject.setup.spheres[sphere].radius;
    if view.shows(Overlay::Capsule) && subject.tick() > 0 && radius > 0.0 {
        scenery::capsule(sketch, &Rod { from: leg.p0, to: leg.p1, radius }, Pen::hair(Ink::Sphere).faded(0.8));
    }
    if sketch.is_detailed || subject.shot.lit == Some(Symbol::R) {
        let rim = sketch.silhouette(subject.center(sphere), radius);
        sketch.polyline(rim, Pen::thin(Ink::Sphere).standing_for(Symbol::R));
        sketch.mark(subject.center(sphere), Glyph::Dot, Pen::bold(Ink::Sphere));
        if let Some(other) = subject.other_sphere() {
            let rim = sketch.silhouette(subject.center(other), subject.setup.spheres[other].radius);
            sketch.polyline(rim, Pen::thin(Ink::Sphere));
        }
    }
}

/// Between two spheres, the formulas keep the letter v for the difference of their velocities.
fn own_v(subject: &Subject) -> &'static str {
    if subject.shows_code() && subject.probe.as_ref().is_some_and(Probe::is_relative) { "v_1" } else { "v" }
}

pub fn velocity(sketch: &mut Sketch, subject: &Subject, sphere: usize) {
    let (center, v) = (subject.center(sphere), subject.frame.velocity(sphere, subject.l()));
    if v != DVec3::ZERO {
        let (pen, stretch) = (Pen::of(Symbol::V), sketch.stretch.velocity);
        let words = (stretch != 1.0).then(|| msg!("drawn-longer", times = Number::new(stretch).text));
        sketch.arrow(center, center + stretch * v, pen);
        let away = v.normalize_or_zero() + 0.5 * sketch.lens.up;
        sketch.label(
            center + stretch * v,
            away,
            pen,
            format!("{} {}", own_v(subject), Number::vector(v).equals()),
            words,
        );
    }
}

fn the_step(sketch: &mut Sketch, subject: &Subject, sphere: usize, leg: &Leg) {
    let pen = if sketch.is_detailed { Pen::of(Symbol::V) } else { Pen::bold(Ink::Sphere).standing_for(Symbol::V) };
    sketch.arrow(leg.p0, leg.p1, pen);
    let is_done = subject.probe.as_ref().is_none_or(Probe::is_finished);
    let later: Vec<Leg> = subject.frame.legs(sphere).take(50).collect();
    for (index, other) in
        later.iter().enumerate().filter(|(_, other)| *other != leg && (is_done || other.since < leg.since))
    {
        let end = later.get(index + 1).map_or(other.p1, |next| next.p0);
        sketch.arrow(other.p0, end, Pen::bold(Ink::Sphere));
    }
    if !sketch.is_detailed && !matches!(subject.shot.lit, Some(Symbol::P0 | Symbol::P1)) {
        return;
    }
    let (radius, center, ahead) = (subject.setup.spheres[sphere].radius, subject.center(sphere), leg.p1 - leg.p0);
    for (symbol, name, p, away) in [(Symbol::P0, "p_0", leg.p0, -ahead), (Symbol::P1, "p_1", leg.p1, ahead)] {
        sketch.mark(p, Glyph::Dot, Pen::of(symbol));
        sketch.label(p, away, Pen::of(symbol), format!("{name} {}", Number::vector(p).equals()), None);
    }
    if center != leg.p1 && radius > 0.0 {
        sketch.ghost(leg.p1, radius, Pen::hair(Ink::Sphere).faded(0.8).standing_for(Symbol::P1));
    }
    if subject.shot.view.shows(Overlay::Velocity) {
        sketch.label_line(leg.p0.lerp(leg.p1, 0.3), leg.p1, -sketch.lens.up, pen, own_v(subject).to_owned(), None);
    }
    if is_done && center != leg.p1 && subject.l() >= 1.0 {
        let words = msg!(if subject.setup.scene.response == Response::Stop { "after-stop" } else { "after-bounce" });
        sketch.label(
            center,
            center - leg.p1 + 0.5 * ahead.length() * sketch.lens.up,
            Pen::thin(Ink::Sphere),
            String::new(),
            Some(words),
        );
    }
}

/// The arrow from a center to its foot on the plane. It points along n on one side and against n on the other.
fn perpendicular(sketch: &mut Sketch, flat: &Flat, p: DVec3, height: f64, pen: Pen, label: Option<(Number, DVec3)>) {
    let (foot, pen) = (flat.plane.foot(p), Pen { ink: Ink::of_sign(height), ..pen });
    sketch.arrow(p, foot, pen);
    sketch.mark(foot, Glyph::of_sign(height), Pen { weight: super::Weight::Thin, ..pen });
    if let Some((number, away)) = label {
        let words = msg!(match pen.ink {
            Ink::Negative => "along-n",
            Ink::Positive => "against-n",
            _ => "on-the-plane",
        });
        if sketch.span(p, foot) < 2.0 {
            sketch.label(p, away, pen, number.alone(), Some(words));
        } else {
            sketch.label_line(p, foot, away, pen, number.alone(), Some(words));
        }
    }
}

fn perpendiculars(sketch: &mut Sketch, subject: &Subject, probe: &Probe) {
    let Some(flat) = probe.flat().filter(|_| subject.shot.view.shows(Overlay::Perpendicular) && !subject.shot.veiled)
    else {
        return;
    };
    let (center, leg, up) = (subject.center(probe.pair.sphere), &probe.leg, sketch.lens.up);
    let is_recorded =
        matches!(probe.listing, Listing::PlaneSign | Listing::Swept | Listing::SweptPoint) && subject.tick() > 0;
    let is_pointed_at = matches!(subject.shot.lit, Some(Symbol::Before | Symbol::After));
    let shows_both = is_recorded && (sketch.is_detailed || is_pointed_at || !probe.is_finished());
    let ahead = Some(leg.step() - leg.step().dot(flat.plane.n) * flat.plane.n)
        .filter(|slide| slide.dot(up).abs() > 1e-9)
        .unwrap_or(up);
    if shows_both {
        for (symbol, var, p, away) in
            [(Symbol::Before, Var::Before, leg.p0, -ahead), (Symbol::After, Var::After, leg.p1, ahead)]
        {
            if let Some(height) = probe.number(var) {
                perpendicular(sketch, flat, p, height, Pen::of(symbol), Some((probe.shown(var, height), away)));
            }
        }
    }
    // Under `overlap`, the line to the nearest point may already be the perpendicular.
    let is_drawn =
        center == leg.p1 && probe.vector(Var::Nearest).is_some_and(|q| sketch.span(q, flat.plane.foot(center)) < 1.0);
    if !is_drawn && (!shows_both || (center != leg.p0 && center != leg.p1 && probe.listing == Listing::PlaneSign)) {
        let height = flat.plane.dot(center);
        let has_just_turned = center != leg.p1 && subject.l() >= 1.0 && probe.hit.is_some();
        let label = (!shows_both && !has_just_turned).then(|| (Number::new(height).signed(), -up));
        let pen = if shows_both { Pen::thin(Ink::Text).faded(0.6) } else { Pen::of(Symbol::After) };
        perpendicular(sketch, flat, center, height, pen, label);
    }
    // After a bounce or a stop, the position that was attempted stays as a ghost.
    let hits = &subject.study.timeline.hits;
    let so_far = &hits[..hits.partition_point(|hit| hit.time() <= subject.time() && hit.tick <= subject.tick())];
    let last =
        so_far.iter().rev().take(200).find(|hit| (hit.sphere, hit.target) == (probe.pair.sphere, probe.pair.target));
    let was_turned =
        |hit: &&Hit| hit.rebound != hit.leg.velocity && hit.l < 1.0 && !(shows_both && hit.tick == subject.tick());
    if let Some(hit) = last.filter(was_turned).filter(|hit| hit.face == probe.pair.face) {
        let (attempted, height) = (hit.leg.p1, flat.plane.dot(hit.leg.p1));
        sketch.ghost(attempted, probe.radius, Pen::hair(Ink::Sphere));
        let (number, away) = (Number::new(height).signed(), up + flat.plane.n * height.signum());
        let is_now = hit.tick == subject.tick();
        perpendicular(sketch, flat, attempted, height, Pen::thin(Ink::Text), is_now.then(|| (number.clone(), away)));
        if !is_now {
            let (pen, words) = (Pen::hair(Ink::of_sign(height)), msg!("tried-in-tick", tick = hit.tick));
            sketch.label(attempted, away, pen, number.alone(), Some(words));
        }
    }
}

fn crossing(sketch: &mut Sketch, probe: &Probe, leg: &Leg, l: f64) {
    let (at, pen) = (leg.p0 + l * leg.step(), Pen::of(Symbol::L));
    sketch.mark(at, Glyph::Ring(7.0), pen);
    if sketch.is_detailed || !(0.0..=1.0).contains(&l) {
        let away = leg.step().cross(sketch.lens.back);
        sketch.label(
            at,
            away * -away.dot(sketch.lens.up).signum(),
            pen,
            format!("l {}", probe.shown(Var::L, l).equals()),
            None,
        );
    }
}

/// What `axis` really tests against: the plane z = P.z, whichever way the wall faces.
fn z_plane(sketch: &mut Sketch, probe: &Probe, flat: &Flat) {
    let (lens, z) = (sketch.lens, flat.origin.z);
    if !flat.plane.is_parallel_to(DVec3::Z) {
        let is_near = lens.is_close_to(flat);
        let half = if is_near { 0.8 * lens.eye.radius } else { flat.bounds().size().max_element() / 2.0 };
        let center = if is_near { lens.eye.target } else { flat.center() }.with_z(z);
        let patch = Flat::quad(center, DVec3::X, DVec3::Y, [-half, half], [-half, half]);
        let pen = Pen::thin(Ink::Positive).standing_for(Symbol::Origin);
        scenery::border(sketch, &patch, pen.dotted());
        sketch.fills.push((patch.corners().to_vec(), pen.faded(0.1)));
        sketch.label(center + half * DVec3::Y, lens.up, pen, format!("z = P.z {}", Number::new(z).equals()), None);
    }
    if let Some(is_past) = probe.check(Check::PastZ).filter(|_| sketch.is_detailed) {
        let (p1, pen) = (probe.leg.p1, Pen::thin(if is_past { Ink::Positive } else { Ink::Negative }));
        sketch.line(p1, p1.with_z(z), pen.dotted());
        sketch.mark(p1.with_z(z), Glyph::Diamond, pen);
    }
}

/// The point that the three equations find, reached along the line and along the two edges.
fn solution(sketch: &mut Sketch, subject: &Subject, probe: &Probe, flat: &Flat) {
    let Some(l) = probe.number(Var::L) else { return };
    let (leg, mut corner) = (&probe.leg, flat.origin);
    if !subject.shot.view.shows(Overlay::Path) && !(0.0..=1.0).contains(&l) {
        sketch.line(if l > 1.0 { leg.p1 } else { leg.p0 }, leg.p0 + l * leg.step(), Pen::hair(Ink::Hit).dotted());
    }
    crossing(sketch, probe, leg, l);
    for (symbol, var, edge, away) in [(Symbol::S, Var::S, flat.u, -flat.w), (Symbol::T, Var::T, flat.w, flat.u)] {
        let Some(k) = probe.number(var) else { return };
        let (pen, tip) = (Pen::thin(symbol.ink()).standing_for(symbol), corner + k * edge);
        sketch.arrow(corner, tip, pen);
        sketch.label_line(
            corner,
            tip,
            away,
            pen,
            format!("{} {}", if var == Var::S { "s" } else { "t" }, probe.shown(var, k).equals()),
            None,
        );
        corner = tip;
    }
}

fn nearest(sketch: &mut Sketch, probe: &Probe) {
    let Some(q) = probe.vector(Var::Nearest) else { return };
    sketch.mark(q, Glyph::Dot, Pen::of(Symbol::Nearest));
    sketch.label(q, q - probe.leg.p1, Pen::of(Symbol::Nearest), "q".to_owned(), None);
    if let Some(distance) = probe.number(Var::Distance) {
        let (pen, tex) =
            (Pen::of(Symbol::Distance), format!(r"\mathrm{{dist}} {}", probe.shown(Var::Distance, distance).equals()));
        sketch.line(probe.leg.p1, q, pen);
        sketch.label_line(probe.leg.p1, q, sketch.lens.up, pen, tex, None);
    }
}

/// The sphere at the moment that it touches, the normal there, and the feature that it touched.
fn contact(sketch: &mut Sketch, subject: &Subject, probe: &Probe, leg: &Leg) {
    let Some(hit) = probe.hit.filter(|_| probe.is_decided()) else { return };
    let (at, pen) = (touch_point(subject, &hit), Pen::bold(Ink::Hit));
    if sketch.is_detailed {
        sketch.ghost(hit.center, probe.radius, Pen::thin(Ink::Hit));
        sketch.mark(hit.center, Glyph::Ring(7.0), Pen::of(Symbol::L));
        let l = probe.shown(Var::L, probe.answer.unwrap_or(0.0));
        sketch.label(
            hit.center,
            leg.step().cross(sketch.lens.back) - sketch.lens.up,
            Pen::of(Symbol::L),
            format!("l {}", l.equals()),
            None,
        );
    }
    let length = (0.8 * probe.radius).max(40.0 * sketch.lens.unit_at(at));
    sketch.arrow(at, at + length * hit.normal, pen.standing_for(Symbol::L));
    // Off an edge or a corner, the bounce does not use the wall's n.
    if sketch.is_detailed
        && subject.shot.view.shows(Overlay::Normal)
        && probe.flat().is_none_or(|flat| !flat.plane.is_parallel_to(hit.normal))
    {
        let tex = format!("n {}", Number::direction(hit.normal).equals());
        sketch.label_line(at, at + length * hit.normal, sketch.lens.up, pen, tex, Some(msg!("at-the-contact")));
    }
    let (edge, flat) = (|i: usize| probe.flat().map(|flat| flat.edge(i)), probe.flat());
    match (hit.feature, &probe.shape) {
        (Feature::Edge(i), _) => edge(i).into_iter().for_each(|(a, b)| sketch.line(a, b, pen)),
        (Feature::Corner(i), _) => edge(i).into_iter().for_each(|(corner, _)| sketch.mark(corner, Glyph::Square, pen)),
        (Feature::Rim(end) | Feature::Cap(end), Shape::Solid(Solid::Cylinder(rod))) => {
            sketch.circle(rod.end(end), rod.axis(), rod.radius, pen)
        }
        (Feature::Face, _) if !sketch.is_detailed => {
            flat.into_iter().for_each(|flat| scenery::border(sketch, flat, Pen::thin(Ink::Hit)))
        }
        _ => {}
    }
    let feature = match hit.feature {
        _ if matches!(hit.target, Target::Sphere(_)) => "feature-sphere",
        Feature::Face | Feature::Cap(_) => "feature-face",
        Feature::Edge(_) | Feature::Rim(_) => "feature-edge",
        Feature::Corner(_) => "feature-corner",
        Feature::Side | Feature::Dome(_) => "feature-curve",
    };
    sketch.label(at, -hit.normal + 0.3 * unit(leg.step()).unwrap_or_default(), pen, String::new(), Some(msg!(feature)));
}
