//! What single captions and formulas say where an edit or an odd scene could make them untrue.

use std::collections::HashSet;

use fastrand::Rng;

use super::explanations::{of_text, opened, projector};
use super::printed_lines::lessons;
use crate::app::session::Rehearsal;
use crate::app::session::{CaptionFit, Command, Guess};
use crate::app::ui::math::Math;
use crate::app::ui::rich;
use crate::figure::{Number, Row, Symbol};
use crate::geometry::DVec3;
use crate::scene::{Form, Scene};
use crate::testing::point;
use crate::text::Language;

fn edit(rehearsal: &mut Rehearsal, change: impl FnOnce(&mut Scene)) {
    let mut scene = Scene::clone(&rehearsal.session.view_state.scene);
    change(&mut scene);
    rehearsal.apply(Command::Edit(scene, None));
}

pub fn printed(rehearsal: &Rehearsal) -> String {
    let rows = rehearsal.explanation().reasoning().rows.into_iter();
    rows.map(|row| match row {
        Row::Math { tex, check } => format!("{} {check:?}\n", Math::spelled(&tex)),
        Row::Note(message) => format!("{message}\n"),
    })
    .collect()
}

#[test]
fn a_ball_that_gains_energy_is_said_to_under_any_gravity() {
    let mut rehearsal = opened("gravity");
    rehearsal.pass(1e9);
    edit(&mut rehearsal, |scene| scene.gravity.y = -0.2);
    assert_eq!(rehearsal.session.lesson.progress.fit, CaptionFit::Fits);
    edit(&mut rehearsal, |scene| scene.restitution = 0.5);
    assert_eq!(rehearsal.session.lesson.progress.fit, CaptionFit::Wrong);
}

#[test]
fn a_center_that_is_through_the_wall_is_pushed_by_more_than_the_caption_says() {
    let mut rehearsal = opened("pushing-out");
    rehearsal.apply(Command::GoToStep(3));
    rehearsal.apply(Command::Answer(Guess::Number(8.0)));
    assert!(printed(&rehearsal).contains("depth = r − dist = 1"), "{}", printed(&rehearsal));
    set_velocity(&mut rehearsal, DVec3::new(0.0, 1.0, 6.0));
    assert!(printed(&rehearsal).contains("depth = r + dist = 4"), "{}", printed(&rehearsal));
    assert_eq!(rehearsal.session.lesson.progress.fit, CaptionFit::Wrong);
}

#[test]
fn a_ray_with_no_direction_is_not_called_solvable() {
    let mut rehearsal = opened("rays");
    rehearsal.apply(Command::GoToStep(1));
    assert!(printed(&rehearsal).contains("ask-solvable"));
    set_velocity(&mut rehearsal, DVec3::ZERO);
    let rows = printed(&rehearsal);
    assert!(!rows.contains("ask-solvable") && rows.contains("c > 0"), "{rows}");
}

#[test]
fn the_timeline_keeps_quiet_about_a_flight_that_a_later_step_asks_about() {
    let mut rehearsal = of_text(
        "sphere = [{ velocity = [0, 0, 3], radius = 1 }]\n\
         [[step]]\ncaption = 'Look.'\n[[step]]\nask = 'hits'\n[[step]]\ncaption = 'So.'",
    );
    for (step, is_hidden) in [(0, true), (2, false)] {
        rehearsal.apply(Command::GoToStep(step));
        assert_eq!(rehearsal.session.view_state.hides_forecast, is_hidden);
    }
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
        caption(&rehearsal).starts_with("**The change has gone")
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
        assert!(!caption(&rehearsal).contains("1.66"));
        stages.push(stage);
        rehearsal.apply(Command::TurnPage(1));
    }
    assert_eq!(stages, Vec::from_iter(5..rehearsal.explanation().stage_count()));
    assert!(
        stages.len() > 2
            && caption(&rehearsal).contains("≈1.66")
            && rehearsal.session.lesson.step == Some(7)
    );
}
