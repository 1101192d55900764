//! Every equation and inequality in the formulas, captions and subtitles is true with the digits
//! that are printed.

use fastrand::Rng;

use super::arithmetic::{check_line, split_outside_brackets};
use super::explanations::{assert_presentable, of_text, opened};
use super::substitution::Symbols;
use crate::app::session::Rehearsal;
use crate::app::session::{Command, Seek};
use crate::app::ui::math::Math;
use crate::collision::response::Response;
use crate::explain::Explanation;
use crate::figure::Row;
use crate::geometry::{DVec3, Rod};
use crate::methods::Method;
use crate::scene::{Body, Form, Pose, Scene, Topic, View, builtin};
use crate::testing::{convex_form, peer_shapes, point};
use crate::text::keyword::Keyword;

/// Checks every row on show. Returns how many relations between numbers there were, and how many
/// tests had failed.
fn check_rows(rehearsal: &Rehearsal) -> [usize; 2] {
    let explanation = rehearsal.explanation();
    let mut counts = [0, 0];
    for row in explanation.reasoning().rows {
        let Row::Math { tex, check } = row else { continue };
        let line = Math::spelled(&tex);
        assert!(!line.contains('\\'), "cannot read {line}");
        counts[0] += check_line(&line);
        counts[1] += usize::from(check.is_some_and(|check| !check.holds));
        if let (true, Some(shapes)) =
            (line.starts_with("0 ∈ ") || line.starts_with("0 ∉ "), explanation.shapes)
        {
            let [a, b] = shapes.map(|party| match party {
                crate::sim::Target::Wall(wall) => peer_shapes(&explanation.setup.walls[wall].shape),
                crate::sim::Target::Sphere(sphere) => {
                    let ball = crate::geometry::Solid::ball(
                        explanation.center(sphere),
                        explanation.setup.spheres[sphere].radius,
                    );
                    peer_shapes(&crate::geometry::Shape::Solid(ball))
                }
            });
            let gaps = a.iter().flat_map(|a| {
                b.iter().map(|b| {
                    parry3d_f64::query::distance(&a.0, &*a.1, &b.0, &*b.1).unwrap().distance
                })
            });
            assert_eq!(line.contains('∈'), gaps.fold(f64::INFINITY, f64::min) < 1e-7, "{line}");
            counts[0] += 1;
        }
    }
    counts
}

/// Checks the rows at each line of the code, or each iteration, and then at the end.
fn check_every_stage(rehearsal: &mut Rehearsal, totals: &mut [usize; 2]) {
    for stage in (0..=rehearsal.explanation().stage_count().min(20)).map(Some).chain([None]) {
        rehearsal.apply(Command::Seek(Seek::Stage(stage)));
        let counts = check_rows(rehearsal);
        *totals = [totals[0] + counts[0], totals[1] + counts[1]];
    }
}

pub fn lessons() -> impl Iterator<Item = Rehearsal> {
    builtin::ALL.iter().filter(|builtin| builtin.is_lesson).map(|lesson| opened(lesson.name))
}

#[test]
fn every_relation_in_every_step_of_the_course_is_true() {
    let mut totals = [0, 0];
    for mut rehearsal in lessons() {
        for index in 0..rehearsal.session.file.document.steps.len() {
            rehearsal.apply(Command::GoToStep(index));
            check_rows(&rehearsal);
            rehearsal.pass(1e9);
            check_every_stage(&mut rehearsal, &mut totals);
            rehearsal.apply(Command::ShowSolution);
            check_every_stage(&mut rehearsal, &mut totals);
        }
    }
    assert!(totals[0] > 500 && totals[1] > 100, "{totals:?}");
}

#[test]
fn every_relation_in_random_scenes_is_true() {
    let random = &mut Rng::with_seed(13);
    let mut totals = [0, 0];
    for round in 0..420 {
        // Awkward numbers, short ones, and ones far from the origin.
        let center = point(random, [1.0, 100.0, 1e6][round % 3]);
        let short = |v: DVec3| if round % 4 == 0 { (v * 10.0).round() / 10.0 } else { v };
        let start = center + 3.0 * point(random, 1.0).normalize();
        let velocity = short((center - start) / (1.0 + 3.0 * random.f64()) + point(random, 0.2));
        let radius = [0.0, 0.1, 1.0 / 3.0, 0.7 * random.f64()][random.usize(..4)];
        let wall =
            convex_form(random, if round % 2 == 0 { round / 2 % 2 } else { round / 2 }, center);
        let forms = [Form::Sphere { position: short(start), velocity, radius }, wall];
        let bodies = forms
            .into_iter()
            .zip(["a", "b"])
            .map(|(form, name)| Body::new(name.into(), form))
            .collect();
        let method = Method::BUILT_IN[random.usize(..5)];
        let restitution = [1.0, 0.0, random.f64()][random.usize(..3)];
        let mut rehearsal = of_text("ticks = 6");
        rehearsal.apply(Command::Edit(
            Scene { method, restitution, ticks: 6, bodies, ..Scene::default() },
            None,
        ));
        for topic in [Topic::Method, Topic::ALL[round % Topic::ALL.len()]] {
            let point = [1.5 * random.f64(), (random.f64() - 0.2) / 3.0];
            let along = 9.0 * random.f64() - 1.0;
            rehearsal.apply(Command::SetView(Box::new(View {
                topic,
                point,
                along,
                ..View::default()
            })));
            for seek in [Seek::Tick(1), Seek::Hit(1), Seek::By(1)] {
                rehearsal.apply(Command::Seek(seek));
                check_every_stage(&mut rehearsal, &mut totals);
            }
        }
    }
    assert!(totals[0] > 5_000 && totals[1] > 1_000, "{totals:?}");
}

/// What the scene itself tells a reader of a topic's formulas.
fn given_symbols(explanation: &Explanation) -> Symbols {
    let mut symbols = Symbols::default();
    let scene = &explanation.setup.scene;
    let Some(index) = explanation.sphere().filter(|_| !explanation.is_diagram()) else {
        return symbols;
    };
    let sphere = &explanation.setup.spheres[index];
    let hit = explanation.hit();
    match (explanation.view_state.view.topic, &explanation.pair_test, hit) {
        (Topic::Method, Some(test), _) => {
            symbols.give_vector("p₀", test.trace.p0);
            symbols.give_vector("v", test.trace.v);
            symbols.give_number("r", sphere.radius);
        }
        (Topic::Gravity, ..) => {
            symbols.give_vector("g", scene.gravity);
            symbols.give_vector("p₀", explanation.frame.proposed[index].p0);
            symbols.give_vector("p", explanation.frame.ends[index].0);
            symbols.give_number("m", sphere.mass);
            if let Some(contact) = explanation.resting_contact() {
                symbols.give_vector("n", contact.normal);
            }
        }
        (Topic::Impulse, _, Some(hit)) => {
            symbols.give_vector("v₁", hit.incoming);
            symbols.give_vector("v₂", hit.theirs);
            symbols.give_vector("n", hit.normal);
        }
        (Topic::Bounce | Topic::Slide | Topic::MovingWall, _, Some(hit)) => {
            symbols.give_vector("v", hit.incoming - explanation.wall_velocity());
            symbols.give_vector("v₁", hit.incoming);
            symbols.give_vector("v_w", explanation.wall_velocity());
            symbols.give_vector("n", hit.normal);
            symbols.give_vector("c", hit.center);
            symbols.give_number("l", hit.l);
            symbols.give_number("e", scene.restitution);
        }
        (Topic::Ray, ..) => {
            symbols.give_vector("p₀", sphere.position);
            symbols.give_vector("v", sphere.velocity);
        }
        (Topic::Closest, ..) => symbols.give_vector("p", explanation.center(index)),
        _ => {}
    }
    symbols
}

/// Works out each formula on show from the lines above it. Returns how many could be worked out.
fn check_formulas(explanation: &Explanation) -> Result<usize, String> {
    let mut symbols = given_symbols(explanation);
    let mut checked = 0;
    for row in explanation.reasoning().rows {
        let Row::Math { tex, .. } = row else { continue };
        for statement in split_outside_brackets(&Math::spelled(&tex)) {
            checked += symbols.read(statement)?;
        }
    }
    Ok(checked)
}

/// A random scene that has what a topic needs, with random settings.
pub fn scene_for(topic: Topic, random: &mut Rng, round: usize) -> Scene {
    let center = point(random, [1.0, 100.0, 1e4][round % 3]);
    let short = |v: DVec3| if round.is_multiple_of(2) { (v * 4.0).round() / 4.0 } else { v };
    let start = short(center + 3.0 * point(random, 1.0).normalize());
    let velocity = short((center - start) / (1.0 + 2.0 * random.f64()));
    let velocity = if round % 11 == 10 { DVec3::ZERO } else { velocity };
    let radius = [0.25, 1.0 / 3.0, 0.1 + 0.6 * random.f64()][random.usize(..3)];
    let sphere = Form::Sphere { position: start, velocity, radius };
    let [u, w] = [(); 2].map(|()| point(random, 1.0));
    let quad = Form::Quad { origin: short(center), u, w, s: [-9.0, 9.0], t: [-9.0, 9.0] };
    let other_quad =
        Form::Quad { origin: center, u, w: point(random, 1.0), s: [-9.0, 9.0], t: [-9.0, 9.0] };
    let ball = Form::Sphere { position: short(center), velocity: point(random, 0.2), radius: 0.8 };
    let pose = Pose { position: short(center), ..Pose::default() };
    let crate_box = Form::Box { size: short(point(random, 2.0).abs()) + 0.5, pose };
    let rod = Form::Capsule(Rod { from: center, to: center + u, radius: 0.2 });
    let beside = center + point(random, 1.0);

    let forms = match topic {
        Topic::Method => vec![sphere, convex_form(random, round, center)],
        Topic::Impulse => vec![sphere, ball],
        Topic::Slide | Topic::Gravity if round % 4 == 3 => vec![sphere, quad, other_quad],
        Topic::Ray => vec![sphere, if round % 4 < 3 { ball } else { crate_box }],
        Topic::Closest => {
            let targets = [rod, crate_box, convex_form(random, 0, center), quad];
            vec![sphere, targets[round % 4].clone()]
        }
        Topic::Convex => {
            vec![convex_form(random, round, center), convex_form(random, round / 7 + 2, beside)]
        }
        Topic::SeparatingAxes => {
            vec![convex_form(random, 2, center), convex_form(random, 2, beside)]
        }
        Topic::Dot | Topic::Cross => {
            let [u, w] = [short(3.0 * u), short(2.0 * w)];
            // Some velocities are at right angles to u, and some along it.
            let velocity = [velocity, velocity, velocity, u.cross(w), -0.3 * u][round % 5];
            let quad = Form::Quad { origin: center, u, w, s: [0.0, 1.0], t: [0.0, 1.0] };
            vec![Form::Sphere { position: start, velocity, radius }, quad]
        }
        Topic::TwoSpheres => {
            vec![sphere, Form::Sphere { position: short(beside), velocity: u, radius: 2.0 }]
        }
        Topic::Intervals => {
            let pose = Pose { position: short(beside + u), ..Pose::default() };
            vec![crate_box, Form::Box { size: short(2.0 * w.abs()) + 0.25, pose }]
        }
        Topic::Capsules => {
            let to = beside + if round % 6 == 5 { u } else { w };
            vec![rod, Form::Capsule(Rod { from: beside, to, radius })]
        }
        Topic::Triangles => vec![convex_form(random, 0, center), convex_form(random, 0, center)],
        Topic::Meshes => {
            let rings = opened("linked-rings").session.view_state.scene.clone();
            let mut forms: Vec<Form> = rings.bodies.iter().map(|body| body.form.clone()).collect();
            for form in &mut forms {
                if let Form::Mesh { pose, .. } = form {
                    *pose = Pose {
                        position: center + point(random, 3.0),
                        rotation: point(random, 180.0),
                    };
                }
            }
            forms
        }
        Topic::BroadPhase => vec![Form::Crowd {
            count: random.u32(2..12),
            seed: random.u32(1..1000),
            radius,
            spacing: 2.0,
            speed: random.f64(),
            position: center,
        }],
        _ => vec![sphere, quad],
    };
    let mut bodies = Vec::new();
    for (index, form) in forms.into_iter().enumerate() {
        let mut body = Body::new(index.to_string(), form);
        let has_moving_walls = topic == Topic::MovingWall || round % 5 == 4;
        match body.form {
            Form::Sphere { .. } => body.mass = [1.0, 3.0, 0.1 + random.f64()][random.usize(..3)],
            Form::Quad { .. } if has_moving_walls => body.velocity = point(random, 0.3),
            _ => {}
        }
        bodies.push(body);
    }

    let has_gravity = matches!(topic, Topic::Gravity | Topic::Seconds) || round % 7 == 6;
    let needs_a_hit = matches!(topic, Topic::Slide | Topic::Impulse | Topic::MovingWall);
    let methods: &[Method] = if needs_a_hit { &[Method::REFERENCE] } else { Method::BUILT_IN };
    Scene {
        method: methods[random.usize(..methods.len())],
        response: match topic {
            Topic::Slide => Response::Slide,
            _ => Response::ALL[random.usize(..Response::ALL.len())],
        },
        restitution: [1.0, 0.0, random.f64()][random.usize(..3)],
        gravity: if has_gravity {
            (center - start) / 9.0 + point(random, 0.1)
        } else {
            DVec3::ZERO
        },
        check_approach: round % 6 != 5,
        tick_rate: [50.0, 60.0, 7.3, 1.0][round % 4],
        ticks: 6,
        bodies,
        ..Scene::default()
    }
}

#[test]
fn every_topic_is_true_with_random_numbers() {
    let random = &mut Rng::with_seed(25);
    let mut faults = Vec::new();
    for &topic in Topic::ALL {
        let rounds = if topic == Topic::Method { 140 } else { 36 };
        let mut worked_out = 0;
        for round in 0..rounds {
            let mut rehearsal = of_text("ticks = 6");
            rehearsal.apply(Command::Edit(scene_for(topic, random, round), None));
            let point = [1.5 * random.f64(), random.f64() - 0.2];
            let along = 9.0 * random.f64() - 1.0;
            rehearsal.apply(Command::SetView(Box::new(View {
                topic,
                point,
                along,
                ..View::default()
            })));
            for seek in [Seek::Tick(1), Seek::Hit(1), Seek::By(1), Seek::Tick(6)] {
                rehearsal.apply(Command::Seek(seek));
                let stages = 0..=rehearsal.explanation().stage_count().min(20);
                for stage in stages.map(Some).chain([None]) {
                    rehearsal.apply(Command::Seek(Seek::Stage(stage)));
                    worked_out += check_rows(&rehearsal)[0];
                    match check_formulas(&rehearsal.explanation()) {
                        Ok(count) => worked_out += count,
                        Err(fault) => faults.push(format!("{topic:?}, round {round}: {fault}")),
                    }
                }
                assert_presentable(&rehearsal);
            }
        }
        // A topic that only ever said what the scene lacks would pass unseen.
        if worked_out < 10 {
            faults.push(format!("{topic:?} had only {worked_out} lines to work out"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
