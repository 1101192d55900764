//! Every equation and inequality in the formulas, captions and subtitles is true with the digits
//! that are printed.

use std::collections::HashSet;

use fastrand::Rng;

use super::arithmetic::check_line;
use super::explanations::{of_text, opened, projector};
use crate::app::session::Rehearsal;
use crate::app::session::{CaptionFit, Command, Seek};
use crate::app::ui::math::Math;
use crate::app::ui::rich;
use crate::figure::{Number, Row, Symbol};
use crate::geometry::DVec3;
use crate::methods::Method;
use crate::scene::{Body, Form, Scene, Topic, View, builtin};
use crate::testing::{convex_form, peer_shapes, point};
use crate::text::Language;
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

fn lessons() -> impl Iterator<Item = Rehearsal> {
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

#[test]
fn a_last_bit_is_no_reason_for_approximately_unless_it_decides_a_test() {
    let thirty = 30.0_f64.next_up();
    assert_eq!(Number::beside(thirty, &[0.0, 100.0]).marked(), "30");
    assert_eq!(Number::beside(thirty, &[0.0, 30.0]).marked(), "30.000000000000004");
    assert_eq!(Number::new(30.000_000_001).marked(), "≈30");
}

#[test]
fn mathematics_keeps_its_meaning_as_plain_text() {
    let cases = [
        ("10^3", "10³"),
        ("x^{n+1} + y^{a/b}", "xⁿ⁺¹ + y^(a/b)"),
        (r"\frac{a+b}{c}", "(a + b)/c"),
        (r"a + \frac{b}{2c}", "a + b/(2c)"),
        (r"\frac12 x", "(1/2)x"),
        (r"\sqrt{a+b}", "√(a + b)"),
        (r"\sqrt[3]{x} y", "³√x y"),
        (r"\left(\frac{a}{b}\right)^2", "(a/b)²"),
        (r"@p0 - v_x \neq -\alpha", "p₀ − v_x ≠ −α"),
        (r"\binom{@n}{2}", r"\binom{{n}}{2}"),
    ];
    for (tex, plain) in cases {
        assert_eq!(rich::plain(&format!("${tex}$")), plain);
    }
}

#[test]
fn a_symbol_is_labelled_in_the_picture_when_a_lesson_first_uses_it() {
    use Symbol::{N, Origin, P0, P1, U, V, W};
    for mut rehearsal in lessons() {
        let mut labelled = HashSet::new();
        for (index, step) in rehearsal.session.file.document.steps.clone().iter().enumerate() {
            rehearsal.apply(Command::GoToStep(index));
            for _ in 0..2 {
                rehearsal.pass(1e9);
            }
            labelled.extend(
                rehearsal
                    .explanation()
                    .sketch(projector(&rehearsal), None)
                    .labels
                    .iter()
                    .filter_map(|label| label.symbol),
            );
            for symbol in Symbol::in_caption(&step.caption.english)
                .filter(|symbol| [N, Origin, P0, P1, U, V, W].contains(symbol))
            {
                assert!(
                    labelled.contains(&symbol),
                    "{symbol:?} in {} {}",
                    rehearsal.session.file.name(),
                    index + 1
                );
            }
        }
    }
}

fn caption(rehearsal: &Rehearsal) -> String {
    let paragraphs = &rehearsal.session.view_state.caption.as_ref().unwrap().paragraphs;
    paragraphs
        .iter()
        .map(|words| rehearsal.explanation().fill(&words.english, Language::English) + "\n")
        .collect()
}

fn set_velocity(rehearsal: &mut Rehearsal, v: DVec3) {
    let mut scene = Scene::clone(&rehearsal.session.view_state.scene);
    if let Form::Sphere { velocity, .. } = &mut scene.bodies[0].form {
        *velocity = v;
    }
    rehearsal.apply(Command::Edit(scene, None));
}

#[test]
fn words_that_an_edit_makes_untrue_are_withheld_until_the_step_is_put_back() {
    let mut rehearsal = opened("sign-test");
    rehearsal.apply(Command::GoToStep(5));
    let authored = caption(&rehearsal);
    set_velocity(&mut rehearsal, DVec3::new(1.0, 2.0, 7.0));
    assert!(
        caption(&rehearsal).contains("from −2 to +5")
            && rehearsal.session.lesson.progress.fit == CaptionFit::Fits
    );
    set_velocity(&mut rehearsal, DVec3::new(1.0, 2.0, -7.0));
    assert!(
        caption(&rehearsal).starts_with("**The change has made")
            && rehearsal.session.lesson.progress.fit == CaptionFit::Wrong
    );
    rehearsal.apply(Command::ResetStep);
    assert_eq!(caption(&rehearsal), authored);
}

#[test]
fn no_change_leaves_a_caption_with_a_missing_value() {
    let random = &mut Rng::with_seed(5);
    for mut rehearsal in lessons() {
        for index in 0..rehearsal.session.file.document.steps.len() {
            rehearsal.apply(Command::GoToStep(index));
            rehearsal.pass(1e9);
            for v in [DVec3::ZERO, point(random, 9.0), -DVec3::Z] {
                set_velocity(&mut rehearsal, v);
                assert!(!caption(&rehearsal).contains("no value"), "{}", caption(&rehearsal));
            }
        }
    }
}

#[test]
fn a_step_that_does_not_say_what_it_assumes_is_doubted_when_its_outcome_changes() {
    let mut rehearsal = of_text(
        "sphere = [{ velocity = [0, 0, 3], radius = 1 }]\nquad = [{ origin = [0, 0, 10], u = [1, 0, 0], w = [0, 1, 0] }]\n\
         [[step]]\ncaption = 'It hits, with {{radius}} and $x^{{2}}$.'",
    );
    for (z, fit) in [(4.0, CaptionFit::Fits), (-4.0, CaptionFit::Doubtful)] {
        set_velocity(&mut rehearsal, z * DVec3::Z);
        assert_eq!(rehearsal.session.lesson.progress.fit, fit);
        assert!(caption(&rehearsal).starts_with("It hits, with {{radius}} and $x^{{2}}$."));
    }
    assert_eq!(rehearsal.session.file.document.unknown_facts().len(), 1);
}

#[test]
fn a_walk_goes_through_every_iteration_to_the_depth_that_it_then_states() {
    let mut rehearsal = opened("gjk");
    rehearsal.apply(Command::GoToStep(7));
    let mut stages = Vec::new();
    while let Some(stage) = rehearsal.session.view_state.view.stage {
        assert!(!caption(&rehearsal).contains("1.658"));
        stages.push(stage);
        rehearsal.apply(Command::TurnPage(1));
    }
    assert_eq!(stages, Vec::from_iter(5..rehearsal.explanation().stage_count()));
    assert!(
        stages.len() > 2
            && caption(&rehearsal).contains("≈1.658")
            && rehearsal.session.lesson.step == Some(7)
    );
}
