//! The inside of one tick, built up as far as the code has been stepped.

use super::explanation::Explanation;
use super::pair_test::PairTest;
use super::scenery;
use crate::collision::response::Response;
use crate::figure::{Glyph, Ink, Number, Occluder, Pen, Sketch, Symbol, Weight};
use crate::geometry::{DVec3, Flat, Rod};
use crate::methods::TestKind;
use crate::scene::{Overlay, Topic};
use crate::sim::Leg;
use crate::text::keyword::Keyword;
use crate::text::msg;

pub fn draw(sketch: &mut Sketch, explanation: &Explanation) {
    let Some(sphere) = explanation.sphere() else { return };
    let view = &explanation.view_state.view;
    let pair_test = explanation.pair_test.as_ref();
    let method = explanation.setup.method();
    let crosses_planes = method.tests_infinite_plane() && method.kind() == TestKind::Crossing;
    if crosses_planes
        && view.shows(Overlay::Plane)
        && let Some(flat) = explanation
            .flat()
            .filter(|_| pair_test.is_some_and(|pair_test| pair_test.trace.flat().is_some()))
        && !sketch.lens.is_edge_on(&flat)
    {
        sketch.occluders.push(Occluder::InfinitePlane(flat.plane));
    }
    // Against another sphere the probe's leg is relative, and the picture shows the real one.
    let leg = explanation.hit().or(explanation.press()).map_or_else(
        || {
            explanation
                .frame
                .leg_at(sphere, pair_test.map_or(0.0, |pair_test| pair_test.leg.since.next_up()))
        },
        |hit| hit.leg,
    );
    let names_an_end = sketch.named.contains(&Symbol::P0) || sketch.named.contains(&Symbol::P1);
    let has_step = explanation.tick() > 0 && (view.shows(Overlay::Step) || names_an_end);
    if has_step {
        the_step(sketch, explanation, sphere, &leg);
    }
    if let Some(pair_test) = pair_test {
        perpendiculars(sketch, explanation, pair_test);
        if explanation.sees_as_the_test() {
            pair_test.method.sketch(&pair_test.trace, sketch);
        }
    }
    // Close up, the step's own arrow is v.
    if !(has_step && sketch.is_detailed) {
        velocity_if_wanted(sketch, explanation, sphere);
    }
    let radius = explanation.setup.spheres[sphere].radius;
    if view.shows(Overlay::Capsule) && explanation.tick() > 0 && radius > 0.0 {
        scenery::capsule(
            sketch,
            &Rod { from: leg.p0, to: leg.p1, radius },
            Pen::hair(Ink::Sphere).faded(0.8),
        );
    }
    sketch.discs.push((explanation.center(sphere), radius));
    // A sweep draws the radius itself, from the center to the contact.
    if sketch.is_named(Symbol::R) && radius > 55.0 * sketch.lens.unit() && !has_touched(explanation)
    {
        let center = explanation.center(sphere);
        let way = -(0.6 * sketch.lens.right + 0.8 * sketch.lens.up);
        let pen = Pen::thin(Ink::Sphere).standing_for(Symbol::R);
        sketch.line(center, center + radius * way, pen);
        sketch.label_line(
            center,
            center + radius * way,
            sketch.lens.right,
            pen,
            format!("r {}", Number::new(radius).equals()),
            None,
        );
    }
    if sketch.is_detailed || sketch.is_named(Symbol::R) {
        let rim = sketch.silhouette(explanation.center(sphere), radius);
        sketch.polyline(rim, Pen::thin(Ink::Sphere).standing_for(Symbol::R));
        sketch.mark(explanation.center(sphere), Glyph::Dot, Pen::bold(Ink::Sphere));
        if let Some(other) = explanation.other_sphere() {
            let rim = sketch
                .silhouette(explanation.center(other), explanation.setup.spheres[other].radius);
            sketch.polyline(rim, Pen::thin(Ink::Sphere));
        }
    }
}

fn has_touched(explanation: &Explanation) -> bool {
    explanation.pair_test.as_ref().is_some_and(|pair_test| {
        pair_test.method.kind() == TestKind::Sweep && pair_test.hit.is_some()
    })
}

/// Against something that moves, the formulas keep the letter v for the difference of the
/// velocities.
fn own_v(explanation: &Explanation) -> &'static str {
    let is_relative = explanation.pair_test.as_ref().is_some_and(PairTest::is_relative)
        || !explanation.sees_as_the_test();
    if explanation.shows_code() && is_relative { "v_1" } else { "v" }
}

/// The v of a caption is the one that the sphere set out with, so after a turn that is drawn at the
/// start.
fn velocity_if_wanted(sketch: &mut Sketch, explanation: &Explanation, sphere: usize) {
    let spec = &explanation.setup.spheres[sphere];
    let is_named = sketch.named.contains(&Symbol::V);
    let has_turned =
        explanation.simulation.frame.velocity(sphere, explanation.l()) != spec.velocity;
    if explanation.view_state.view.shows(Overlay::Velocity) && !(is_named && has_turned) {
        return velocity(sketch, explanation, sphere);
    }
    let tail = if has_turned { spec.position } else { explanation.center(sphere) };
    if is_named && sketch.lens.sees(tail + sketch.stretch.velocity * spec.velocity) {
        arrow_of(sketch, own_v(explanation), tail, spec.velocity);
    }
}

pub fn velocity(sketch: &mut Sketch, explanation: &Explanation, sphere: usize) {
    let v = explanation.frame.velocity(sphere, explanation.l());
    // The formulas of this tick have the v from before its hit.
    let prime = if v == explanation.frame.proposed[sphere].velocity { "" } else { "'" };
    arrow_of(sketch, &format!("{}{prime}", own_v(explanation)), explanation.center(sphere), v);
}

fn arrow_of(sketch: &mut Sketch, name: &str, center: DVec3, v: DVec3) {
    if v != DVec3::ZERO {
        let pen = Pen::of(Symbol::V);
        let stretch = sketch.stretch.velocity;
        let words =
            (stretch != 1.0).then(|| msg!("drawn-longer", times = Number::new(stretch).text));
        sketch.arrow(center, center + stretch * v, pen);
        let away = v.normalize_or_zero() + 0.5 * sketch.lens.up;
        sketch.label(
            center + stretch * v,
            away,
            pen,
            format!("{name} {}", Number::vector(v).equals()),
            words,
        );
    }
}

fn the_step(sketch: &mut Sketch, explanation: &Explanation, sphere: usize, leg: &Leg) {
    let pen = if sketch.is_detailed {
        Pen::of(Symbol::V)
    } else {
        Pen::bold(Ink::Sphere).standing_for(Symbol::V)
    };
    sketch.arrow(leg.p0, leg.p1, pen);
    let is_done =
        explanation.pair_test.as_ref().is_none_or(|pair_test| pair_test.trace.is_finished());
    let later: Vec<Leg> = explanation.frame.legs(sphere).take(50).collect();
    for (index, other) in later
        .iter()
        .enumerate()
        .filter(|(_, other)| *other != leg && (is_done || other.since < leg.since))
    {
        let end = later.get(index + 1).map_or(other.p1, |next| next.p0);
        sketch.arrow(other.p0, end, Pen::bold(Ink::Sphere));
    }
    let radius = explanation.setup.spheres[sphere].radius;
    let center = explanation.center(sphere);
    let ahead = leg.p1 - leg.p0;
    for (symbol, name, p, away) in
        [(Symbol::P0, "p_0", leg.p0, -ahead), (Symbol::P1, "p_1", leg.p1, ahead)]
    {
        // The formula's p1 is as the wall sees it.
        if (sketch.is_detailed || sketch.is_named(symbol))
            && (explanation.sees_as_the_test() || symbol == Symbol::P0)
        {
            sketch.mark(p, Glyph::Dot, Pen::of(symbol));
            sketch.label(
                p,
                away,
                Pen::of(symbol),
                format!("{name} {}", Number::vector(p).equals()),
                None,
            );
        }
    }
    if !sketch.is_detailed {
        return;
    }
    // A sweep draws the sphere where it touches, and a third outline would be one too many.
    if center != leg.p1
        && radius > 0.0
        && (!(is_done && has_touched(explanation)) || sketch.is_named(Symbol::P1))
    {
        sketch.ghost(leg.p1, radius, Pen::hair(Ink::Sphere).faded(0.8).standing_for(Symbol::P1));
    }
    if explanation.view_state.view.shows(Overlay::Velocity) || sketch.is_named(Symbol::V) {
        // A method's formulas call the step v, and those about gravity keep that letter for the
        // velocity.
        let is_about_gravity = explanation.view_state.view.topic == Topic::Gravity
            && explanation.setup.scene.has_gravity();
        let (name, words) = if is_about_gravity {
            ("", Some(msg!("the-step")))
        } else {
            (own_v(explanation), None)
        };
        sketch.label_line(
            leg.p0.lerp(leg.p1, 0.3),
            leg.p1,
            -sketch.lens.up,
            pen,
            name.to_owned(),
            words,
        );
    }
    if is_done && center != leg.p1 && explanation.l() >= 1.0 {
        let words = msg!(match explanation.setup.scene.response {
            _ if explanation.hit().is_none() && explanation.press().is_some() => "after-press",
            Response::Stop => "after-stop",
            Response::Slide => "after-slide",
            _ => "after-bounce",
        });
        sketch.label(
            center,
            center - leg.p1 + 0.5 * ahead.length() * sketch.lens.up,
            Pen::thin(Ink::Sphere),
            String::new(),
            Some(words),
        );
    }
}

/// The arrow from a center to its foot on the plane. It points along n on one side and against n on
/// the other.
fn perpendicular(
    sketch: &mut Sketch,
    flat: &Flat,
    p: DVec3,
    height: f64,
    pen: Pen,
    label: Option<(Number, DVec3)>,
) {
    let foot = flat.plane.foot(p);
    let pen = Pen { ink: Ink::of_sign(height), ..pen };
    sketch.arrow(p, foot, pen);
    sketch.mark(foot, Glyph::of_sign(height), Pen { weight: Weight::Thin, ..pen });
    if let Some((number, away)) = label {
        let words = msg!(match pen.ink {
            Ink::Negative => "along-n",
            Ink::Positive => "against-n",
            _ => "on-the-plane",
        });
        if sketch.span(p, foot) < 2.0 {
            sketch.label(p, away, pen, number.alone(), Some(words));
        } else if sketch.lens.is_edge_on(flat) && sketch.span(p, foot) < 220.0 {
            // It is wider than its arrow, and must stay on its own side of the wall.
            let outward = (p - foot).normalize();
            let along = super::wall::direction(sketch, flat);
            sketch.label(
                foot.lerp(p, 0.15),
                outward + along * along.dot(away).signum(),
                pen,
                number.alone(),
                Some(words),
            );
        } else {
            sketch.label_line(p, foot, away, pen, number.alone(), Some(words));
        }
    }
}

fn perpendiculars(sketch: &mut Sketch, explanation: &Explanation, pair_test: &PairTest) {
    let trace = &pair_test.trace;
    let leg = &pair_test.leg;
    let up = sketch.lens.up;
    let Some(flat) = trace.flat() else { return };
    if !explanation.view_state.view.shows(Overlay::Perpendicular)
        || explanation.view_state.hides_result
    {
        return;
    }
    if !explanation.sees_as_the_test() {
        let (Some(flat), center) = (explanation.flat(), explanation.center(pair_test.pair.sphere))
        else {
            return;
        };
        let height = flat.height(center);
        return perpendicular(
            sketch,
            &flat,
            center,
            height,
            Pen::thin(Ink::Text),
            Some((Number::new(height).signed(), -up)),
        );
    }
    let center = explanation.center(pair_test.pair.sphere);
    let is_recorded = trace.listing.names("before") && explanation.tick() > 0;
    let is_pointed_at =
        matches!(explanation.view_state.hovered, Some(Symbol::Before | Symbol::After));
    let shows_both = is_recorded && (sketch.is_detailed || is_pointed_at || !trace.is_finished());
    let ahead = Some(leg.step() - leg.step().dot(flat.plane.n) * flat.plane.n)
        .filter(|slide| slide.dot(up).abs() > 1e-9)
        .unwrap_or(up);
    if shows_both {
        for (symbol, p, away) in [(Symbol::Before, leg.p0, -ahead), (Symbol::After, leg.p1, ahead)]
        {
            if let Some((height, shown)) =
                trace.number(symbol.name()).zip(trace.shown(symbol.name()))
            {
                perpendicular(sketch, flat, p, height, Pen::of(symbol), Some((shown, away)));
            }
        }
    }
    // A line to the nearest point may already be the perpendicular.
    let is_drawn = center == leg.p1
        && trace.vector("q").is_some_and(|q| sketch.span(q, flat.plane.foot(center)) < 1.0);
    if !is_drawn
        && (!shows_both
            || (center != leg.p0 && explanation.l() < 1.0 && pair_test.method.sees_a_point()))
    {
        let height = flat.plane.dot(center);
        let has_just_turned = center != leg.p1 && explanation.l() >= 1.0 && pair_test.hit.is_some();
        let label = (!shows_both && !has_just_turned).then(|| (Number::new(height).signed(), -up));
        let pen = if shows_both { Pen::thin(Ink::Text).faded(0.6) } else { Pen::of(Symbol::After) };
        perpendicular(sketch, flat, center, height, pen, label);
    }
    // After a bounce or a stop, the position that was attempted stays as a ghost.
    let hits = &explanation.simulation.timeline.hits;
    let so_far = &hits[..hits
        .partition_point(|hit| hit.time() <= explanation.time() && hit.tick <= explanation.tick())];
    let Some(hit) = so_far.iter().rev().take(200).find(|hit| hit.is_of(pair_test.pair)) else {
        return;
    };
    let was_turned = hit.rebound != hit.incoming
        && hit.l < 1.0
        && !(shows_both && hit.tick == explanation.tick());
    // Under gravity, each bounce would leave one.
    let is_kept = hit.tick == explanation.tick() || !explanation.setup.scene.has_gravity();
    if was_turned && is_kept && hit.face == pair_test.pair.face && !explanation.has_moving_wall() {
        let attempted = hit.leg.p1;
        let height = flat.plane.dot(hit.leg.p1);
        sketch.ghost(
            attempted,
            explanation.setup.spheres[hit.sphere].radius,
            Pen::hair(Ink::Sphere),
        );
        let number = Number::new(height).signed();
        let away = up + flat.plane.n * height.signum();
        let is_now = hit.tick == explanation.tick();
        perpendicular(
            sketch,
            flat,
            attempted,
            height,
            Pen::thin(Ink::Text),
            is_now.then(|| (number.clone(), away)),
        );
        if !is_now {
            let pen = Pen::hair(Ink::of_sign(height));
            let words = msg!("tried-in-tick", tick = hit.tick);
            sketch.label(attempted, away, pen, number.alone(), Some(words));
        }
    }
}
