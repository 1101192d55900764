//! The pen, a kept flight, an author's arrows and labels, and what a film adds to a lesson.

use bevy_egui::egui::{Key, Modifiers, pos2};

use super::explanations::{of_text, opened, projector};
use super::panels::Panels;
use crate::app::film::director::Director;
use crate::app::film::output::recording_file::{RecordingFile, RecordingReader};
use crate::app::session::{Command, Opening, Rehearsal, StepEdit};
use crate::app::ui::window::FilmStatus;
use crate::explain::PenPoint;
use crate::geometry::DVec3;
use crate::scene::{Camera, Form, Framing, Scene, file, read, write};
use crate::text::Language;

fn edit(rehearsal: &mut Rehearsal, change: impl Fn(&mut Scene)) {
    let mut scene = Scene::clone(&rehearsal.session.view_state.scene);
    change(&mut scene);
    rehearsal.apply(Command::Edit(scene, None));
}

fn throw_faster(scene: &mut Scene) {
    let velocity = DVec3::new(1.0, 2.0, 6.0);
    scene.bodies[0].form = Form::Sphere { position: DVec3::ZERO, velocity, radius: 2.0 };
}

fn label_texts(rehearsal: &Rehearsal) -> Vec<String> {
    let sketch = rehearsal.explanation().sketch(projector(rehearsal), None);
    sketch.labels.iter().filter_map(|label| Some(label.words.as_ref()?.to_string())).collect()
}

#[test]
fn the_pen_draws_under_the_pointer_and_leaves_the_camera_and_the_file_alone() {
    let mut panels = Panels::example();
    let eye = panels.picture().view_state.eye;
    panels.press(Modifiers::SHIFT, Key::P);
    panels.0.hover_at(pos2(500.0, 300.0));
    panels.0.drag_at(pos2(500.0, 300.0));
    panels.0.hover_at(pos2(560.0, 340.0));
    panels.0.drop_at(pos2(560.0, 340.0));
    panels.settle();
    let drawing = panels.session().view_state.drawing.clone();
    let end = panels.picture().projector().project(drawing[1].at).unwrap();
    assert!(drawing.len() == 2 && end.distance([560.0, 340.0].into()) < 1e-6, "{drawing:?}");
    assert!(panels.picture().view_state.eye == eye && !panels.session().file.is_dirty());
    panels.press(Modifiers::COMMAND, Key::Z);
    assert!(panels.session().view_state.drawing.is_empty());
}

#[test]
fn the_key_that_starts_a_recording_is_not_shown() {
    let mut panels = Panels::example();
    panels.press(Modifiers::NONE, Key::K);
    panels.press(Modifiers::NONE, Key::F9);
    assert_eq!(panels.0.state().world().resource::<FilmStatus>().aids.keys, None);
}

#[test]
fn a_kept_flight_stays_as_it_was_through_an_edit() {
    let mut rehearsal = opened("worked-example");
    rehearsal.apply(Command::KeepFlight(true));
    edit(&mut rehearsal, throw_faster);
    let kept = rehearsal.session.view_state.kept_flight.clone().unwrap();
    assert!(kept.paths[0].at(10.0).unwrap().distance(DVec3::new(10.0, 20.0, 30.0)) < 1e-9);
    assert!(label_texts(&rehearsal).contains(&"before".to_owned()));
}

#[test]
fn a_recording_keeps_the_pen_and_the_ghost_and_says_what_was_changed() {
    let mut rehearsal = opened("worked-example");
    let mut take = RecordingFile::new(None).unwrap();
    let draw = |x, starts_a_line| Command::Draw(PenPoint { at: DVec3::splat(x), starts_a_line });
    let scene = Scene::clone(&rehearsal.session.view_state.scene);
    let commands = [
        draw(1.0, true),
        draw(2.0, false),
        Command::KeepFlight(true),
        draw(3.0, true),
        Command::Edit(Scene { restitution: 0.5, ..scene }, None),
        Command::EraseLastLine,
        Command::KeepFlight(false),
        Command::EraseDrawing,
    ];
    let mut shown = Vec::new();
    for (second, command) in (0..8).zip(commands) {
        rehearsal.apply(command);
        take.record(second.into(), &rehearsal.session.view_state, false, false).unwrap();
        shown.push(rehearsal.session.view_state.clone());
    }
    let mut playback = RecordingReader::open(take.path()).unwrap();
    for (second, live) in (0..8).zip(shown) {
        let filmed = playback.view_state_at(second.into()).unwrap();
        assert!(
            filmed.drawing == live.drawing && filmed.kept_flight == live.kept_flight,
            "{second}"
        );
        let lines: Vec<String> = filmed.aids.changes.iter().map(ToString::to_string).collect();
        assert_eq!(lines.concat(), if second < 4 { "" } else { "Restitution:  1 → 0.5" });
    }
    assert!(playback.view_state_at(20.0).unwrap().aids.changes.is_empty());
}

const ANNOTATED: &str = "sphere = [{ velocity = [0, 0, 1], radius = 1 }]\n[[step]]\nshow = []\n\
    arrows = [{ from = [0, 9, 0], to = [0, 1, 0], text = { en = 'push', ja = '押す' } }]\n\
    labels = [{ at = [0, 0, 5], text = '<b>$x$' }]";

#[test]
fn an_authors_arrows_and_labels_are_drawn_saved_and_undone() {
    let mut rehearsal = of_text(ANNOTATED);
    assert_eq!(label_texts(&rehearsal), ["push", "<b>$x$"]);
    let document = rehearsal.session.file.document.clone();
    assert_eq!(read::document(&write::fresh(&document), "", ".".as_ref()), Ok(document.clone()));

    let mut step = Box::new(document.steps[0].clone());
    step.view.arrows.clear();
    rehearsal.apply(Command::EditSteps(StepEdit::Set {
        lesson: document.title,
        step,
        gesture: None,
    }));
    assert_eq!(label_texts(&rehearsal), ["<b>$x$"]);
    rehearsal.apply(Command::Undo);
    assert_eq!(label_texts(&rehearsal), ["push", "<b>$x$"]);
}

#[test]
fn a_faulty_arrow_or_label_is_refused_by_its_key() {
    let many = format!("labels = [{}]", "{ at = [0, 0, 0], text = 'a' },".repeat(21));
    for (keys, cause) in [
        ("arrows = [{ from = [0, 0, 0] }]", "`to` is missing"),
        ("labels = [{ at = [0, 0, 0], txet = 'a' }]", "txet"),
        ("labels = [{ at = [0, 0, 1e30], text = 'a' }]", "1e30"),
        (many.as_str(), "more than 20"),
    ] {
        let error = read::document(&format!("[view]\n{keys}"), "", ".".as_ref()).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_film_opens_with_the_title_and_reveals_nothing_until_the_narration_ends() {
    let text = "title = 'Walls'\nsphere = [{ radius = 1 }]\n\
        step = [{ hold = 1, caption = 'a', ask = 'hit', reveal = 'b' }, { hold = 2 }]";
    let document = of_text(text).session.file.document;
    assert_eq!(Director::new(&document, Language::English, None, &[]).step_starts, [3.0, 5.0]);

    let mut director = Director::new(&document, Language::English, None, &[4.4, 0.5]);
    assert!((director.step_starts[1] - 9.0).abs() + (director.seconds() - 11.0).abs() < 1e-9);
    assert_eq!(director.view_state_at(0.0).aids.title, Some(document.title));
    let spoken_over = director.view_state_at(7.4);
    assert!(spoken_over.hides_result && spoken_over.aids.title.is_none());
    assert!(!director.view_state_at(8.1).hides_result);
}

#[test]
fn a_narration_is_still_found_after_saving_elsewhere_and_need_not_exist_to_open() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = ["a.toml", "class/b.toml"].map(|name| folder.path().join(name));
    std::fs::create_dir(second.parent().unwrap()).unwrap();
    std::fs::write(folder.path().join("声.wav"), "").unwrap();
    std::fs::write(&first, "step = [{ narration = { en = 'later.wav', ja = '声.wav' } }]").unwrap();
    let mut rehearsal = Rehearsal::new(Opening::File(first).source().unwrap());
    rehearsal.apply(Command::Save(second.clone(), Camera::of(Framing::Whole)));
    let narration = file::load(&second).unwrap().document.steps.remove(0).narration;
    assert!(narration.japanese.path == "../声.wav" && narration.japanese.check().is_ok());
    assert!(narration.english.path.ends_with("/later.wav") && narration.english.check().is_err());
}
