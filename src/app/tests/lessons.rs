//! Every step of the built-in course works in both languages, and a teacher's own lesson can be
//! checked, edited and saved.

use bevy_egui::egui::{self, FontFamily, FontId};

use super::explanations::{assert_presentable, of_text, opened};
use crate::app::session::Rehearsal;
use crate::app::session::review::review;
use crate::app::session::{Command, Guess, Prediction, Seek, StepEdit};
use crate::app::ui::math::Math;
use crate::app::ui::rich::{self, Span};
use crate::explain::FactValue;
use crate::methods::Method;
use crate::methods::parametric::Parametric;
use crate::scene::fact::Fact;
use crate::scene::{Camera, Framing, LessonStep, Scene, builtin, file};
use crate::text::keyword::Keyword;
use crate::text::{Language, Words};

fn lessons() -> impl Iterator<Item = &'static builtin::Builtin> {
    builtin::ALL.iter().filter(|builtin| builtin.is_lesson)
}

/// The characters that none of their family's fonts has.
pub fn missing_glyphs(glyphs: impl IntoIterator<Item = (FontFamily, char)>) -> String {
    let mut fonts = egui::epaint::text::Fonts::new(
        egui::epaint::text::TextOptions::default(),
        crate::app::ui::style::built_in_fonts(),
    );
    let lacks = |(family, c): &(FontFamily, char)| {
        !c.is_whitespace()
            && fonts.with_pixels_per_point(1.0).glyph_width(&FontId::new(14.0, family.clone()), *c)
                == 0.0
    };
    glyphs.into_iter().filter(lacks).map(|(_, c)| c).collect()
}

#[test]
fn the_fonts_have_every_character_of_the_catalogs() {
    let plain = |text: &'static str| text.chars().map(|c| (FontFamily::Proportional, c));
    assert_eq!(missing_glyphs(plain("a⏵ก")), "ก");
    assert_eq!(
        missing_glyphs(Language::ALL.iter().flat_map(|language| plain(language.catalog()))),
        ""
    );
}

#[test]
fn every_step_is_whole_in_both_languages() {
    let mut glyphs = Vec::new();
    for lesson in lessons() {
        let mut rehearsal = opened(lesson.name);
        let document = rehearsal.session.file.document.clone();
        for (index, step) in document.steps.iter().enumerate() {
            rehearsal.apply(Command::GoToStep(index));
            rehearsal.pass(1e9);
            assert_presentable(&rehearsal);
            let optional = step.texts().filter(|words| !words.is_empty());
            for words in [&document.title, &step.title, &step.caption].into_iter().chain(optional) {
                assert!(
                    !words.english.is_empty() && !words.japanese.is_ascii(),
                    "{} step {index}: {words:?}",
                    lesson.name
                );
                for span in Language::ALL.iter().flat_map(|&language| {
                    rich::spans(&rehearsal.explanation().fill(words.get(language), language))
                }) {
                    match span {
                        Span::Math(tex) => glyphs.extend(
                            Math::inline(&tex)
                                .unwrap_or_else(|| panic!("cannot set {tex}"))
                                .glyphs(),
                        ),
                        Span::Code(code) => {
                            glyphs.extend(code.chars().map(|c| (FontFamily::Monospace, c)))
                        }
                        Span::Text { text, .. } => {
                            assert!(
                                !text.contains(['$', '*', '\\']),
                                "stray markup in {} step {index}: {text}",
                                lesson.name
                            );
                            glyphs.extend(text.chars().map(|c| (FontFamily::Proportional, c)));
                        }
                        Span::Indent { .. } | Span::Break => {}
                    }
                }
            }
        }
    }
    assert_eq!(missing_glyphs(glyphs), "");
}

#[test]
fn every_lesson_has_a_prediction_and_a_challenge_and_checks_with_no_warning() {
    assert_eq!(
        lessons().count(),
        builtin::COURSE.iter().map(|(_, lessons)| lessons.len()).sum::<usize>()
    );
    for source in lessons().map(|lesson| lesson.open().unwrap()) {
        let steps = &source.document.steps;
        let name = source.builtin.unwrap();
        let challenge = steps.iter().rfind(|step| !step.goal.is_empty()).unwrap();
        assert!(
            steps.iter().any(|step| step.ask.is_some()) && steps.last().unwrap().is_to_be_solved(),
            "{name}"
        );
        assert!(!challenge.hint.is_empty() && challenge.solution.is_some(), "{name}");
        assert_eq!(crate::app::ui::slide::faults(&source.document), [], "{name}");
        assert_eq!(
            review(&source).iter().map(ToString::to_string).collect::<Vec<_>>(),
            [""; 0],
            "{name}"
        );
    }
}

#[test]
fn every_lesson_but_a_side_trip_asks_why_and_has_code_to_write() {
    for lesson in lessons() {
        let document = lesson.open().unwrap().document;
        let asks_why = document.steps.iter().any(LessonStep::has_choices);
        let has_code = document.steps.iter().any(|step| step.exercise.is_some());
        assert!(document.is_side_trip || (asks_why && has_code), "{}", lesson.name);
    }
}

#[test]
fn a_challenge_s_solution_ends_on_its_marked_target() {
    for (name, fact) in [("flight", "end"), ("lines", "line-point"), ("polygon", "plane-point")] {
        let mut rehearsal = opened(name);
        let steps = rehearsal.session.file.document.steps.clone();
        let index = steps.iter().position(|step| !step.goal.is_empty()).unwrap();
        let challenge = &steps[index];
        rehearsal.apply(Command::GoToStep(index));
        rehearsal.apply(Command::Edit(Scene::clone(challenge.solution.as_ref().unwrap()), None));
        assert_eq!(
            rehearsal.explanation().answer(Fact::parse(fact).unwrap()),
            FactValue::Vector(challenge.view.target.unwrap())
        );
    }
}

#[test]
fn built_in_bodies_have_japanese_names() {
    for builtin in builtin::ALL.iter() {
        let document = builtin.open().unwrap().document;
        let in_steps = document.steps.iter().map(|step| (&step.scene, &step.view));
        for (scene, view) in in_steps.chain([(&document.scene, &document.view)]) {
            for body in scene.bodies.iter().filter(|body| body.name.len() > 1) {
                assert!(
                    !view.called(&body.name).japanese.is_ascii(),
                    "{} in {}",
                    body.name,
                    builtin.name
                );
            }
        }
    }
    let view = builtin::find("vine").unwrap().open().unwrap().document.view;
    assert_eq!(
        view.called("vine#3"),
        Words { english: "vine#3".into(), japanese: "つる#3".into() }
    );
    assert_eq!(
        ["quad 2", "my quad#3"].map(|name| view.called(name).japanese),
        ["四角形 2", "my quad#3"]
    );
}

#[test]
fn the_review_finds_a_lesson_s_faults() {
    let text = "sphere = [{ radius = 1 }]\n[[step]]\ncaption = '{{hit-tick}}'\ngoal = ['r == 1']\n[[step]]\ngoal = ['r == 2']\nsolution = { ticks = 5 }";
    let faults: Vec<String> =
        review(&of_text(text).session.file.saved).iter().map(ToString::to_string).collect();
    assert_eq!(
        faults,
        [
            "step 1: `hit-tick` has no value here",
            "step 1: the challenge is solved before anything is changed",
            "step 2: the stored solution does not reach the goal"
        ]
    );
}

#[test]
fn a_prediction_is_marked_against_the_simulation() {
    for lesson in lessons() {
        let mut rehearsal = opened(lesson.name);
        let asked: Vec<_> = rehearsal
            .session
            .file
            .document
            .steps
            .iter()
            .enumerate()
            .filter_map(|(index, step)| Some((index, step.ask?)))
            .collect();
        for ((index, fact), is_right) in
            asked.into_iter().flat_map(|question| [(question, true), (question, false)])
        {
            rehearsal.apply(Command::GoToStep(index));
            assert!(
                rehearsal.session.view_state.hides_result
                    && rehearsal
                        .explanation()
                        .pair_test
                        .is_none_or(|pair_test| pair_test.trace.reached == 0)
            );
            let guess = match rehearsal.explanation().answer(fact) {
                FactValue::Flag(flag) => Guess::Flag(flag == is_right),
                FactValue::Number(number) => Guess::Number(number + f64::from(!is_right)),
                other => panic!("{other:?} cannot be guessed"),
            };
            rehearsal.apply(Command::Answer(guess));
            assert_eq!(
                (
                    rehearsal.session.view_state.hides_result,
                    rehearsal.session.lesson.progress.prediction
                ),
                (false, Some(Prediction { is_right, fact }))
            );
        }
    }
}

#[test]
fn one_key_goes_through_the_whole_course_but_for_side_trips() {
    let mut rehearsal = opened(lessons().next().unwrap().name);
    let mut seen = Vec::new();
    for _ in 0..800 {
        seen.push((rehearsal.session.file.saved.builtin, rehearsal.session.lesson.step));
        rehearsal.apply(Command::TurnPage(1));
    }
    seen.dedup();
    let required = builtin::outlines().filter(|(_, outline)| !outline.is_side_trip);
    assert_eq!(seen.len(), required.map(|(_, outline)| outline.steps).sum::<usize>());
}

#[test]
fn a_teacher_s_lesson_is_saved_as_it_was_made() {
    let folder = tempfile::tempdir().unwrap();
    let mut rehearsal = opened("worked-example");
    for (tick, caption) in [
        (0, "Start"),
        (34, "The hit in tick {{hit-tick}}"),
        (20, "A half-typed {{fact}}"),
        (40, "Unwanted"),
    ] {
        rehearsal.apply(Command::SetAuthoring(true));
        rehearsal.apply(Command::Edit(
            Scene { ticks: 50 + tick, ..Scene::clone(&rehearsal.session.view_state.scene) },
            None,
        ));
        rehearsal.apply(Command::Seek(Seek::Tick(tick)));
        rehearsal.apply(Command::EditSteps(StepEdit::Add(Camera::of(Framing::CloseUp))));
        let caption = Words { english: caption.to_owned(), japanese: String::new() };
        let step =
            Box::new(LessonStep { caption, ..rehearsal.session.current_step().unwrap().clone() });
        rehearsal.apply(Command::EditSteps(StepEdit::Set {
            lesson: Words::default(),
            step,
            gesture: None,
        }));
    }
    let path = folder.path().join("mine.toml");
    for command in [
        Command::EditSteps(StepEdit::Remove),
        Command::EditSteps(StepEdit::Move { from: 2, to: 1 }),
        Command::Save(path.clone(), Camera::of(Framing::Whole)),
    ] {
        rehearsal.apply(command);
    }
    let steps = file::load(&path).unwrap().document.steps;
    assert_eq!(
        steps.iter().map(|step| (step.view.tick, step.scene.ticks)).collect::<Vec<_>>(),
        [(0, 50), (20, 70), (34, 84)]
    );
    assert_eq!(steps[1].caption.english, "A half-typed {{fact}}");
    assert_eq!(
        rehearsal.explanation().fill(&steps[2].caption.english, Language::Japanese),
        "The hit in tick 34"
    );
}

#[test]
fn a_change_applied_to_all_steps_spares_a_step_s_own_value() {
    let lesson = |name: &str, z: u32, rest: &str| {
        format!(
            "{rest}\n[[sphere]]\nname = '{name}'\nradius = 1\nvelocity = [0, 0, {z}]\n\
             [[step]]\nmethod = 'swept'\n[[step]]\ncontrols = ['{name}.velocity']\n\
             [[step]]\nsphere = [{{ name = '{name}', velocity = [9, 9, 9] }}]"
        )
    };
    let first = lesson("ball", 3, "ticks = 5");
    let with_box = "box = [{ name = 'b', size = [1, 1, 1] }]";
    for (before, after) in
        [(&first, &lesson("shot", 4, "ticks = 8")), (&lesson("ball", 3, with_box), &first)]
    {
        for is_authoring in [false, true] {
            let mut rehearsal = of_text(before);
            let wanted = crate::testing::document(after);
            rehearsal.apply(Command::SetAuthoring(is_authoring));
            rehearsal.apply(Command::Edit(Scene::clone(&wanted.steps[0].scene), None));
            rehearsal.apply(Command::EditSteps(StepEdit::ApplyToAllSteps));
            assert_eq!(rehearsal.session.file.document, wanted);
            rehearsal.apply(Command::Undo);
            rehearsal.apply(Command::Undo);
            assert_eq!(rehearsal.session.file.document, crate::testing::document(before));
        }
    }
}

#[test]
fn a_step_added_at_the_hit_moves_with_it() {
    let mut rehearsal = opened("worked-example");
    for tick in [34, 20] {
        rehearsal.apply(Command::Seek(Seek::Tick(tick)));
        rehearsal.apply(Command::EditSteps(StepEdit::Add(Camera::of(Framing::CloseUp))));
    }
    rehearsal.apply(Command::Edit(
        Scene { method: Method::REFERENCE, ..Scene::clone(&rehearsal.session.view_state.scene) },
        None,
    ));
    rehearsal.apply(Command::EditSteps(StepEdit::ApplyToAllSteps));
    assert_eq!(rehearsal.explanation().tick(), 20);
    rehearsal.apply(Command::GoToStep(0));
    assert_eq!(rehearsal.explanation().tick(), 33);
    let slides = |tick| {
        crate::app::film::output::excerpt::stills(&rehearsal.session.file.document, None, tick)
            .unwrap()
    };
    assert_eq!([None, Some(5)].map(|tick| slides(tick)[0].view.tick), [33, 5]);
}

#[test]
fn an_explanation_is_withheld_while_a_change_has_made_it_false() {
    let mut rehearsal = opened("failures");
    let is_explained = |rehearsal: &Rehearsal| {
        rehearsal
            .session
            .view_state
            .caption
            .as_ref()
            .unwrap()
            .paragraphs
            .contains(&rehearsal.session.file.document.steps[0].reveal)
    };
    rehearsal.apply(Command::Answer(Guess::Flag(false)));
    assert!(is_explained(&rehearsal));
    for (method, is_true) in [(Method::REFERENCE, false), (Method::BuiltIn(&Parametric), true)] {
        rehearsal.apply(Command::Edit(
            Scene { method, ..Scene::clone(&rehearsal.session.view_state.scene) },
            None,
        ));
        assert_eq!(is_explained(&rehearsal), is_true);
    }
}
