//! Walking a level in a session: steering, scrubbing back, stepping, editing and saving.

use std::path::Path;
use std::sync::Arc;

use bevy_egui::egui::{Key, Modifiers};

use super::explanations::{of_text, projector};
use super::panels::Panels;
use crate::app::session::{Command, Opening, Rehearsal, Seek};
use crate::explain::{FactValue, SteppedScript};
use crate::figure::{Glyph, Row, Weight};
use crate::geometry::{DVec3, nearest_on_segment};
use crate::scene::fact::Fact;
use crate::scene::{Scene, Setup, builtin, read, write};
use crate::script::{Code, Task, built_in_mover};
use crate::testing::fly;
use crate::text::Language;

const AHEAD: DVec3 = DVec3::new(0.0, 0.0, 0.6);
const ASIDE: DVec3 = DVec3::new(0.6, 0.0, 0.0);

fn course() -> Rehearsal {
    Rehearsal::new(Opening::Builtin("walk-course").source().unwrap())
}

fn scene(rehearsal: &Rehearsal) -> Arc<Scene> {
    rehearsal.session.view_state.scene.clone()
}

fn position(rehearsal: &Rehearsal) -> DVec3 {
    rehearsal.simulation.frame.ends[0].0
}

fn use_code(rehearsal: &mut Rehearsal, code: &str) {
    rehearsal.apply(Command::Edit(scene(rehearsal).with_code(Code::new(code)), None));
}

/// Holds a key for some ticks, with several frames to each, and then pauses.
fn steer(rehearsal: &mut Rehearsal, v: DVec3, ticks: u32) {
    let last_tick = rehearsal.session.view_state.view.tick + ticks;
    rehearsal.apply(Command::SetSteering(true));
    rehearsal.apply(Command::Steer(v));
    while rehearsal.session.view_state.view.tick < last_tick {
        assert!(rehearsal.session.playback.is_steering());
        rehearsal.pass(0.4 / rehearsal.session.view_state.view.rate);
    }
    rehearsal.apply(Command::TogglePlay);
    assert!(!rehearsal.session.playback.is_playing && !rehearsal.session.playback.is_steering());
}

#[test]
fn what_is_steered_is_what_the_saved_file_replays() {
    let mut rehearsal = course();
    steer(&mut rehearsal, AHEAD, 50);
    let level = rehearsal.simulation.setup().level.clone().unwrap();
    steer(&mut rehearsal, ASIDE, 12);
    let is_kept = Arc::ptr_eq(&level, rehearsal.simulation.setup().level.as_ref().unwrap());
    assert!(is_kept, "steering on started the simulation afresh");

    let text = write::fresh(&rehearsal.session.file.document);
    assert!(text.contains("[50, 0, 0, 0.6]") && text.contains("[12, 0.6, 0, 0]"), "{text}");
    let saved = read::document(&text, "", Path::new(".")).unwrap();
    assert_eq!(saved.scene.ticks, 62);
    assert_eq!(fly(&Setup::new(saved.scene)).1[0].0, position(&rehearsal));
}

#[test]
fn steering_over_a_walk_is_one_step_to_undo() {
    let mut rehearsal = course();
    let tour = scene(&rehearsal);
    rehearsal.apply(Command::Seek(Seek::Tick(10)));
    rehearsal.apply(Command::SetSteering(true));
    rehearsal.pass(1.0);
    assert!(scene(&rehearsal) == tour && rehearsal.session.view_state.view.tick == 10);

    steer(&mut rehearsal, ASIDE, 5);
    assert!(position(&rehearsal).distance(DVec3::new(3.0, 1.0, 3.0)) < 1e-9);
    let detour = scene(&rehearsal);
    rehearsal.apply(Command::Undo);
    assert!(scene(&rehearsal) == tour && !rehearsal.session.can_undo());
    rehearsal.apply(Command::Redo);
    assert_eq!(scene(&rehearsal), detour);
}

#[test]
fn time_runs_for_a_tap_and_for_a_fall_and_then_waits() {
    let mut rehearsal = of_text(
        "ticks = 0\nsteering = []\ngravity = [0, -0.1, 0]
        sphere = [{ position = [0, 6, 0], radius = 1 }]
        quad = [{ origin = [-3, 0, -3], u = [0, 0, 6], w = [6, 0, 0] }]",
    );
    for command in [Command::SetSteering(true), Command::Steer(AHEAD), Command::Steer(DVec3::ZERO)]
    {
        rehearsal.apply(command);
    }
    (0..100).for_each(|_| rehearsal.pass(0.05));
    assert!(position(&rehearsal).distance(DVec3::new(0.0, 1.0, 0.6)) < 0.02);
    assert_eq!(scene(&rehearsal).ticks, 10);

    rehearsal.apply(Command::Steer(AHEAD));
    (0..200).for_each(|_| rehearsal.pass(0.05));
    assert!(!rehearsal.session.playback.is_steering() && rehearsal.session.notice.is_some());
}

#[test]
fn the_stuck_tick_is_stepped_and_an_edit_replays_it() {
    let mut rehearsal = course();
    use_code(&mut rehearsal, &Task::Walk.empty_function(Language::English));
    steer(&mut rehearsal, AHEAD, 40);
    let fact = |rehearsal: &Rehearsal, name: &str| {
        rehearsal.explanation().answer(Fact::parse(name).unwrap()).as_number().unwrap()
    };
    assert!(fact(&rehearsal, "moved-distance") < 1e-9 && fact(&rehearsal, "ghost-gap") > 5.0);
    assert_eq!(fact(&rehearsal, "sweeps"), 1.0);
    let wanted = rehearsal.explanation().answer(Fact::parse("wanted").unwrap());
    assert_eq!(wanted, FactValue::Vector(AHEAD));

    // The contact appears with the line that sweeps, and not before.
    for is_swept in [false, true] {
        rehearsal.apply(Command::Seek(Seek::Stages(1)));
        let explanation = rehearsal.explanation();
        let line = SteppedScript::of(&explanation).unwrap().state.current.unwrap().line;
        let code = explanation.simulation.stepped_code();
        assert_eq!(code.text.lines().nth(line - 1).unwrap().contains("= sweep("), is_swept);
        rehearsal.pass(1.0);
        let sketch = rehearsal.explanation().sketch(projector(&rehearsal), None);
        assert_eq!(sketch.marks.iter().any(|mark| mark.glyph == Glyph::Diamond), is_swept);
    }

    use_code(&mut rehearsal, &built_in_mover().text);
    assert_eq!(rehearsal.session.view_state.view.tick, 40);
    assert!(fact(&rehearsal, "moved-distance") > 0.5 && fact(&rehearsal, "ghost-gap") == 0.0);

    // Code that breaks leaves the last good walk on show.
    let mended = position(&rehearsal);
    use_code(&mut rehearsal, "// oneframe: collide-and-slide\nfn walk(p, v, r) { p +");
    assert!(rehearsal.simulation.has_stand_in() && position(&rehearsal) == mended);
}

#[test]
fn a_stepped_tick_shows_a_section_that_passes_close_by_the_walker() {
    let mut rehearsal = course();
    // Before the slope, in the crease, and in the corner.
    for tick in [30, 85, 225] {
        rehearsal.apply(Command::Seek(Seek::Tick(tick)));
        rehearsal.apply(Command::Seek(Seek::Stages(1)));
        rehearsal.pass(2.0);
        let explanation = rehearsal.explanation();
        let center = explanation.center(0);
        let sketch = explanation.sketch(projector(&rehearsal), None);
        let walls = &explanation.setup.walls;
        let is_on_a_wall =
            |p: DVec3| walls.iter().any(|wall| wall.shape.nearest(p).distance.abs() < 1e-9);
        let mut nearest = f64::INFINITY;
        for line in sketch.strokes.iter().filter(|line| line.pen.weight == Weight::Bold) {
            if is_on_a_wall(line.a) && is_on_a_wall(line.b) {
                let (point, _) = nearest_on_segment(line.a, line.b, center);
                nearest = nearest.min(point.distance(center));
            }
        }
        assert!((1.0 - 1e-9..1.5).contains(&nearest), "tick {tick}: {nearest}");
    }
}

#[test]
fn a_walker_that_ends_in_a_wall_is_told_how_deep() {
    let mut rehearsal = of_text(
        "ticks = 3\nsteering = [[3, 0, 0, 0.5]]\nsphere = [{ radius = 1 }]
        quad = [{ name = 'door', origin = [-5, -5, 2], u = [9, 0, 0], w = [0, 9, 0] }]",
    );
    use_code(&mut rehearsal, "// oneframe: collide-and-slide\nfn walk(p, v, r) { p + v }");
    for (tick, is_inside) in [(2, false), (3, true)] {
        rehearsal.apply(Command::Seek(Seek::Tick(tick)));
        let rows = rehearsal.explanation().reasoning().rows;
        let Some(Row::Note(last)) = rows.last() else { panic!("no note in tick {tick}") };
        let text = last.to_string();
        assert_eq!(text == "It ends 0.5 deep in “door”.", is_inside, "{text}");
    }
}

#[test]
fn a_learner_steers_in_an_exercise() {
    let starter = Task::Walk.empty_function(Language::English);
    let mut rehearsal = of_text(&format!(
        "method = 'own'\ncode = '''{starter}'''\nsteering = []\nsphere = [{{ radius = 1 }}]
        step = [{{ exercise = 'collide-and-slide', controls = ['ticks'] }}]"
    ));
    steer(&mut rehearsal, AHEAD, 5);
    assert!(position(&rehearsal).distance(5.0 * AHEAD) < 1e-9);
    assert!(!rehearsal.session.file.is_dirty());
}

#[test]
fn every_scene_is_a_level_with_room_to_walk() {
    for builtin in builtin::ALL.iter().filter(|builtin| !builtin.is_lesson) {
        // A crowd is slow to fly first, and is only its room once it is a level.
        let mut source = builtin.open().unwrap();
        Arc::make_mut(&mut source.document.scene).ticks = 0;
        let mut rehearsal = Rehearsal::new(source);
        let flight = scene(&rehearsal);
        rehearsal.apply(Command::SetWalking(true));
        let setup = rehearsal.simulation.setup().clone();
        let walker = &setup.spheres[0];
        assert!(setup.is_walk() && walker.radius > 0.0, "{}", builtin.name);
        for wall in &setup.walls {
            let gap = wall.shape.nearest(walker.position).distance - walker.radius;
            assert!(gap > -1e-9, "{}: in {}", builtin.name, wall.name);
        }
        let fall = crate::sim::fall(&setup, walker.position, DVec3::ZERO, 1);
        assert_eq!(fall, DVec3::ZERO, "{}", builtin.name);
        rehearsal.pass(1.0);
        assert!(projector(&rehearsal).sees(walker.position), "{}", builtin.name);
        rehearsal.apply(Command::Undo);
        assert_eq!(scene(&rehearsal), flight);
    }
}

#[test]
fn a_lone_wall_is_floated_before_and_not_stood_on() {
    let mut rehearsal = Rehearsal::new(Opening::Builtin("worked-example").source().unwrap());
    rehearsal.apply(Command::SetWalking(true));
    assert!(!scene(&rehearsal).has_gravity());
    steer(&mut rehearsal, 2.0 * AHEAD, 10);
    assert!(position(&rehearsal).distance(DVec3::new(50.0, 50.0, 98.0)) < 1e-9);
}

#[test]
fn a_mesh_of_any_size_that_is_dropped_on_a_walk_is_walked_on() {
    let folder = tempfile::tempdir().unwrap();
    for size in [0.003, 30.0, 7e4] {
        let path = folder.path().join(format!("{size}.obj"));
        let obj = format!("v 0 0 0\nv 0 0 {size}\nv {size} 0 {size}\nv {size} 0 0\nf 1 2 3 4");
        std::fs::write(&path, obj).unwrap();
        let mut rehearsal = course();
        let course_box = rehearsal.simulation.setup().wall_box;
        rehearsal.apply(Command::AddMesh(path));
        steer(&mut rehearsal, AHEAD, 5);
        let mesh = rehearsal.simulation.setup().walls.last().unwrap().shape.clone();
        assert!(mesh.bounds().min.x > course_box.max.x, "{size}");
        assert!((mesh.nearest(position(&rehearsal)).distance - 1.0).abs() < 0.02, "{size}");
    }
}

#[test]
fn the_steering_keys_are_no_shortcuts_until_the_pause() {
    let mut panels = Panels::of(Opening::Builtin("walk-course"));
    let press = |panels: &mut Panels, key: Key| {
        panels.press(Modifiers::NONE, key);
        while panels.session().playback.is_running(&panels.session().view_state) {
            panels.0.step();
        }
    };
    for key in [Key::Enter, Key::W, Key::A, Key::S, Key::ArrowRight] {
        press(&mut panels, key);
    }
    assert!(!panels.has_dialog() && panels.session().selected.is_none());
    let setup = panels.picture().simulation.setup().clone();
    // A key that is down through a slow frame lasts for several ticks.
    let mut inputs = Vec::from_iter((1..=setup.scene.ticks).map(|tick| setup.input(tick)));
    inputs.dedup();
    assert_eq!(inputs, [AHEAD, ASIDE, -AHEAD, -ASIDE]);

    press(&mut panels, Key::Space);
    press(&mut panels, Key::ArrowLeft);
    assert_eq!(panels.session().view_state.view.tick, setup.scene.ticks - 1);
    press(&mut panels, Key::A);
    assert!(panels.has_dialog());
}
