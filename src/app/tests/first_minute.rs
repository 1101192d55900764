//! What a new user meets: Play that stops at the hit, the lists with pictures, Next, and going on
//! with a lesson at a later start.

use bevy_egui::egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;

use super::explanations::opened;
use super::panels::Panels;
use crate::app::session::preferences::{LessonFile, Preferences};
use crate::app::session::{Command, Opening, Rehearsal, Seek, SettingsFile};
use crate::figure::ColorRole;
use crate::figure::eye::Projector;
use crate::scene::{Camera, Framing, View, builtin};

/// Presses Play, and returns the time after each frame until play stops.
fn play(rehearsal: &mut Rehearsal, frame_seconds: f64) -> Vec<f64> {
    rehearsal.apply(Command::TogglePlay);
    let mut times = vec![rehearsal.session.view_state.time()];
    while rehearsal.session.playback.is_playing {
        rehearsal.pass(frame_seconds);
        times.push(rehearsal.session.view_state.time());
        assert!(times.len() < 2_000 && times.is_sorted());
    }
    times
}

fn stopping_at_hits(name: &str, is_on: bool) -> Rehearsal {
    let mut rehearsal = opened(name);
    let view = View { stop_at_hits: is_on, ..rehearsal.session.view_state.view.clone() };
    rehearsal.apply(Command::SetView(Box::new(view)));
    rehearsal
}

#[test]
fn the_first_play_rests_close_up_on_the_hit_and_the_second_flies_on() {
    for frame_seconds in [1.0 / 60.0, 0.13, 0.5, 100.0] {
        let mut rehearsal = opened(builtin::ALL[0].name);
        let orbited = Camera { angles: Some([10.0, 20.0]), ..Camera::of(Framing::Whole) };
        rehearsal.apply(Command::MoveCamera(orbited));
        assert_eq!(play(&mut rehearsal, frame_seconds).last(), Some(&34.0));
        assert!(rehearsal.explanation().hit().is_some());
        assert_eq!(rehearsal.session.view_state.view.camera.framing, Framing::CloseUp);
        rehearsal.pass(5.0);
        assert!(!rehearsal.session.camera.is_gliding() && !rehearsal.session.file.is_dirty());

        assert_eq!(play(&mut rehearsal, frame_seconds).last(), Some(&50.0));
        assert_eq!(rehearsal.session.view_state.view.camera, orbited);
    }
}

#[test]
fn play_only_ever_slows_into_the_hit_whose_tick_takes_three_seconds() {
    let mut rehearsal = opened("worked-example");
    let times = play(&mut rehearsal, 0.02);
    let steps: Vec<f64> = times.windows(2).map(|pair| pair[1] - pair[0]).collect();
    assert!((steps[0] - 0.2).abs() < 1e-9);
    assert!(steps.windows(2).all(|pair| pair[1] <= pair[0] + 1e-9));
    let in_the_tick = times.iter().filter(|&&time| time > 33.0).count() as f64;
    assert!((0.02 * in_the_tick - 3.0).abs() < 0.05);
}

#[test]
fn elsewhere_stopping_is_a_switch_and_finds_every_hit_and_a_miss() {
    let mut plain = opened("room");
    let end = f64::from(plain.session.view_state.scene.ticks);
    assert_eq!(play(&mut plain, 0.5).last(), Some(&end));
    assert_eq!(play(&mut stopping_at_hits("worked-example", false), 0.5).last(), Some(&50.0));

    let mut room = stopping_at_hits("room", true);
    for tick in plain.simulation.timeline.hit_ticks() {
        assert_eq!(play(&mut room, 0.5).last(), Some(&f64::from(tick)));
    }

    let mut tunnelling = stopping_at_hits("tunnelling", true);
    play(&mut tunnelling, 0.5);
    let mut sought = opened("tunnelling");
    sought.apply(Command::Seek(Seek::Hit(1)));
    assert_eq!(tunnelling.explanation().tick(), sought.explanation().tick());
}

#[test]
fn going_back_to_the_start_pulls_back_unless_the_user_chose_the_framing() {
    for (chosen, framing) in [(None, Framing::Whole), (Some(Framing::EdgeOn), Framing::EdgeOn)] {
        let mut rehearsal = opened("worked-example");
        play(&mut rehearsal, 0.5);
        if let Some(chosen) = chosen {
            rehearsal.apply(Command::SetFraming(chosen));
        }
        rehearsal.apply(Command::Seek(Seek::Tick(0)));
        assert_eq!(rehearsal.session.view_state.view.camera.framing, framing);
        assert_eq!(play(&mut rehearsal, 0.5).last(), Some(&34.0));
    }
}

#[test]
fn the_perpendicular_turns_round_where_the_step_crosses_the_plane() {
    let mut rehearsal = opened("worked-example");
    play(&mut rehearsal, 0.5);
    for (l, has_turned) in [(0.2, false), (0.6, true), (1.0, true)] {
        rehearsal.apply(Command::Seek(Seek::Within(l)));
        rehearsal.pass(5.0);
        let size = glam::DVec2::new(640.0, 480.0);
        let projector = Projector::new(rehearsal.session.view_state.eye, glam::DVec2::ZERO, size);
        let sketch = rehearsal.explanation().sketch(projector, None);
        let start = glam::DVec3::new(33.0, 66.0, 99.0) + l * glam::DVec3::new(1.0, 2.0, 3.0);
        let color_role = if has_turned { ColorRole::Positive } else { ColorRole::Negative };
        let mut strokes = sketch.strokes.iter();
        assert!(
            strokes.any(
                |stroke| stroke.a.distance(start) < 1e-6 && stroke.pen.color_role == color_role
            ),
            "{l}"
        );
    }
}

#[test]
fn next_never_shows_a_solution() {
    let mut solutions = 0;
    for lesson in builtin::ALL.iter().filter(|builtin| builtin.is_lesson) {
        let mut rehearsal = opened(lesson.name);
        let steps = rehearsal.session.file.document.steps.clone();
        for (index, step) in steps.iter().enumerate().filter(|(_, step)| step.solution.is_some()) {
            solutions += 1;
            rehearsal.apply(Command::Open(Opening::Builtin(lesson.name)));
            rehearsal.apply(Command::GoToStep(index));
            for _ in 0..=usize::from(step.ask.is_some()) {
                rehearsal.apply(Command::TurnPage(1));
                assert!(!rehearsal.session.lesson.is_on_solution, "{} {index}", lesson.name);
            }
            if index + 1 < steps.len() {
                assert_eq!(rehearsal.session.lesson.step, Some(index + 1));
            }
        }
    }
    assert!(solutions > 22);
}

#[test]
fn every_scene_can_be_clicked_without_scrolling() {
    let mut panels = Panels::example();
    panels.click("Scenes");
    let screen = panels.0.ctx.viewport_rect().shrink(20.0);
    for (scene, outline) in builtin::outlines().filter(|(builtin, _)| !builtin.is_lesson) {
        let mut tiles = panels.0.get_all_by_label(&outline.title.english).map(|node| node.rect());
        assert!(
            tiles.any(|tile| tile.height() > 80.0 && screen.contains_rect(tile)),
            "{}",
            scene.name
        );
    }
    panels.click("Two turned boxes");
    assert_eq!(panels.session().file.saved.builtin, Some("two-boxes"));
}

#[test]
fn the_page_number_lists_the_steps() {
    let mut panels = Panels::of(Opening::Builtin("planes"));
    let count = panels.session().file.document.steps.len();
    panels.click(&format!("1 / {count}"));
    panels.click("3. Tilt it");
    assert_eq!(panels.session().lesson.step, Some(2));

    panels.press(Modifiers::NONE, Key::F5);
    for key in [Key::J, Key::ArrowLeft, Key::Enter] {
        panels.press(Modifiers::NONE, key);
    }
    assert_eq!(panels.session().lesson.step, Some(1));
}

#[test]
fn a_later_start_offers_to_go_on_with_a_built_in_lesson_or_a_file() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("mine.toml");
    std::fs::write(&path, "[[step]]\n[[step]]\n[[step]]").unwrap();
    for opening in [Opening::Builtin("planes"), Opening::File(path.clone())] {
        let mut panels = Panels::of(opening);
        panels.send(Command::GoToStep(2));
        let mut preferences = Preferences::default();
        preferences.note_lesson(panels.session());
        preferences.lessons.insert(path.to_str().unwrap().to_owned(), LessonFile::default());
        SettingsFile::open(home.path()).store(&preferences).unwrap();

        let mut later = Panels::example();
        assert!(later.0.query_by_label("Go on").is_none());
        later.0.state_mut().insert_resource(SettingsFile::open(home.path()).preferences());
        later.settle();
        later.click("Go on");
        assert_eq!(later.session().file.name(), panels.session().file.name());
        assert_eq!(later.session().lesson.step, Some(2));
    }
}
