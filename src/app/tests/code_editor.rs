//! The code editor, through the real panels: typing, stepping, the hunt and the failure map.

use bevy_egui::egui::text::{CCursor, CharIndex};
use bevy_egui::egui::{Event, Key, Modifiers, TextBuffer};
use egui_kittest::kittest::Queryable;

use super::explanations::{assert_presentable, of_text, projector};
use super::panels::Panels;
use crate::app::session::Rehearsal;
use crate::app::session::{Command, Opening, Seek};
use crate::app::ui::window::auto_indent::{Indented, Shift};
use crate::explain::SteppedScript;
use crate::figure::{Glyph, Symbol};
use crate::geometry::DVec3;
use crate::methods::Method;
use crate::scene::{Framing, Panel, file};
use crate::script::Code;

const SIGN_TEST: &str = include_str!("../../methods/plane_sign/listing.rhai");
const PLAIN: Modifiers = Modifiers::NONE;

fn code(panels: &Panels) -> &str {
    &panels.session().view_state.scene.script_code().text
}

fn hit_ticks(panels: &Panels) -> Vec<u32> {
    panels.picture().simulation.timeline.hit_ticks().collect()
}

/// As a keyboard does it: a key, and then its letter.
fn type_keys(panels: &mut Panels, text: &str) {
    for letter in text.chars() {
        if let Some(key) =
            if letter == '\n' { Some(Key::Enter) } else { Key::from_name(&letter.to_string()) }
        {
            panels.0.key_press(key);
        }
        if letter != '\n' {
            panels.0.event(Event::Text(letter.to_string()));
        }
        panels.0.step();
    }
    panels.settle();
}

fn send(panels: &mut Panels, command: Command) {
    panels.0.state_mut().world_mut().write_message(command);
    panels.settle();
}

fn wait_for_threads(panels: &mut Panels) {
    while panels.picture().is_busy() {
        std::thread::sleep(std::time::Duration::from_millis(20));
        panels.0.step();
    }
    panels.settle();
}

#[test]
fn the_flight_follows_the_typing_and_no_shortcut_fires() {
    let mut panels = Panels::example();
    panels.click("Start empty…");
    panels.click("segment-plane");
    assert_eq!((panels.session().view_state.view.tick, hit_ticks(&panels)), (34, vec![]));
    let bodies = panels.session().view_state.scene.bodies.clone();

    type_keys(&mut panels, "let a = dot(n, p0) + d; // 前\nif a < 0 {\nreturn a / -v.z;\n}");
    let typed = "{\n    let a = dot(n, p0) + d; // 前\n    if a < 0 {\n        return a / -v.z;\n    }\n    -1\n}\n";
    assert!(code(&panels).ends_with(typed), "{}", code(&panels));
    assert!(
        panels.session().view_state.scene.bodies == bodies && !panels.session().playback.is_playing
    );
    assert_eq!(hit_ticks(&panels), [34]);

    let last_typed_line = code(&panels).lines().count() - 2;
    // Neither code that cannot be read nor code that fails in flight stops the last good version.
    for (broken, tick) in [(" let", None), (" loop {}", Some(34))] {
        type_keys(&mut panels, broken);
        let simulation = &panels.picture().simulation;
        let fault = simulation.fault().map(|(fault, found_in)| (fault.line, found_in));
        assert_eq!((simulation.has_stand_in(), fault), (true, Some((Some(last_typed_line), tick))));
        assert_eq!(hit_ticks(&panels), [34]);
        for _ in 0..broken.len() {
            panels.press(PLAIN, Key::Backspace);
        }
    }
    assert!(panels.picture().simulation.fault().is_none());

    panels.press(PLAIN, Key::ArrowDown);
    assert_eq!(panels.session().view_state.view.stage, None);
    panels.press(PLAIN, Key::Escape);
    panels.press(PLAIN, Key::ArrowDown);
    assert_eq!(panels.session().view_state.view.stage, Some(1));
    // The whole spell of typing is one step.
    panels.press(Modifiers::COMMAND, Key::Z);
    assert!(code(&panels).ends_with("{\n    \n    -1\n}\n"), "{}", code(&panels));
}

#[test]
fn edit_this_opens_the_listing_on_show() {
    let mut panels = Panels::example();
    panels.click("Edit this");
    let untagged: String =
        SIGN_TEST.lines().map(|line| format!("{}\n", line.split(" //@").next().unwrap())).collect();
    assert_eq!(
        (code(&panels), panels.session().view_state.scene.method, hit_ticks(&panels)),
        (&*untagged, Method::Script, vec![34])
    );
}

#[test]
fn indentation_keeps_up_with_braces_tabs_and_selections() {
    let mut text = Indented("  if あ {}".to_owned());
    let mut cursor = CCursor::new(8);
    for typed in ["\n", "x", "\t", "a\r\n\tb"] {
        text.insert_text_at(&mut cursor, typed, usize::MAX);
    }
    assert_eq!(
        (text.0.as_str(), cursor.index),
        ("  if あ {\n      x a\n    b\n  }", CharIndex(24))
    );
    assert_eq!(text.shift(10..20, Shift::Right), 9..28);
    assert_eq!(text.shift(0..32, Shift::Left), 0..22);
    assert_eq!(text.0, "if あ {\n      x a\n    b\n  }");
}

fn stepping_through(code: &str) -> Rehearsal {
    let mut rehearsal = of_text(include_str!("../../../assets/scenes/worked-example.toml"));
    rehearsal
        .apply(Command::Edit(rehearsal.session.view_state.scene.with_code(Code::new(code)), None));
    rehearsal.apply(Command::Seek(Seek::Tick(34)));
    rehearsal.apply(Command::SetFraming(Framing::CloseUp));
    rehearsal.pass(9.0);
    rehearsal
}

#[test]
fn a_point_appears_when_its_line_runs_and_leaves_the_wall_when_a_sign_is_wrong() {
    for (denominator, z) in [("before - after", 100.0), ("after - before", 98.0)] {
        let made = format!("let l = before / ({denominator});\nlet q = p0 + v * l;\nreturn l");
        let mut rehearsal =
            stepping_through(&SIGN_TEST.replace("return before / (before - after)", &made));
        let mut seen = Vec::new();
        for stage in 1..=rehearsal.explanation().stage_count() {
            rehearsal.apply(Command::Seek(Seek::Stage(Some(stage))));
            assert_presentable(&rehearsal);
            let explanation = rehearsal.explanation();
            let (symbol, _) = SteppedScript::of(&explanation).unwrap().look_of("q").unwrap();
            let sketch = explanation.sketch(projector(&rehearsal), None);
            seen.push(
                sketch
                    .marks
                    .iter()
                    .find(|mark| mark.pen.symbol == Some(symbol) && mark.glyph == Glyph::Dot)
                    .map(|mark| mark.at.z),
            );
            assert_eq!(Symbol::from_text(&symbol.text()), Some(symbol));
        }
        assert_eq!(seen, [None, None, None, None, None, None, Some(z), Some(z)]);
    }
}

#[test]
fn values_that_are_nan_huge_or_close_are_shown_truly() {
    let body = "let a = 1 - 1e-9; let b = 0 / 0; let c = v * 1e300; let e = p0 + v * 1e308; let f = v / 0; let g = v * 1e-320; -1";
    let mut rehearsal = stepping_through(&format!(
        "// oneframe: segment-plane\nfn hit(p0, v, n, d) {{\n{body}\n}}"
    ));
    for stage in 1..=8 {
        rehearsal.apply(Command::Seek(Seek::Stage(Some(stage))));
        let sketch = rehearsal.explanation().sketch(projector(&rehearsal), None);
        assert!(
            sketch.strokes.iter().all(|stroke| stroke.a.is_finite() && stroke.b.is_finite()),
            "stage {stage}"
        );
    }
    let explanation = rehearsal.explanation();
    let stepping = SteppedScript::of(&explanation).unwrap();
    let notes: Vec<String> = stepping.state.lines[&3]
        .iter()
        .flat_map(|step| stepping.note(step, &stepping.state))
        .map(|(text, _)| text)
        .collect();
    assert_eq!(notes[..2], ["a = 0.999999999", "b = NaN"]);
}

#[test]
fn code_in_a_file_follows_its_changes_and_leaves_nothing_unsaved() {
    let folder = tempfile::tempdir().unwrap();
    let script = folder.path().join("mine.rhai");
    let scene = folder.path().join("scene.toml");
    let mut rehearsal = stepping_through(SIGN_TEST);
    rehearsal.apply(Command::MoveCodeTo(script.clone()));
    rehearsal.apply(Command::Save(scene.clone(), rehearsal.session.view_state.view.camera));
    assert!(std::fs::read_to_string(&scene).unwrap().contains("code_file = \"mine.rhai\""));
    for (text, hits) in
        [(SIGN_TEST.replace("< 0", "< 0 &&"), 1), (SIGN_TEST.replace("< 0", "< -9"), 0)]
    {
        std::fs::write(&script, &text).unwrap();
        rehearsal.apply(Command::ReloadCode);
        assert_eq!(
            (
                &*rehearsal.session.view_state.scene.script_code().text,
                rehearsal.session.file.is_dirty()
            ),
            (&*text, false)
        );
        assert_eq!(rehearsal.explanation().simulation.timeline.hits.len(), hits);
    }
}

#[test]
fn a_failure_opens_with_both_answers_and_the_scene_behind_it_is_what_is_saved() {
    let mut panels = Panels::example();
    let bodies = panels.session().view_state.scene.bodies.clone();
    let folder = tempfile::tempdir().unwrap();
    let one_sided =
        SIGN_TEST.replace("before * after < 0", "before >= 0 && after <= 0 && before != after");
    let scene = panels.session().view_state.scene.with_code(Code::new(&one_sided));
    send(&mut panels, Command::Edit(scene, None));
    panels.click("Hunt");
    while panels.0.query_by_label_contains("It misses when the path comes from behind.").is_none() {
        assert!(
            panels.picture().is_busy()
                || panels.picture().hunter.as_ref().unwrap().report().is_wrong()
        );
        panels.0.step();
    }
    panels.0.get_by_label_contains("comes from behind").click();
    panels.settle();
    let labels = &panels.picture().sketch.as_ref().unwrap().labels;
    let words: Vec<String> =
        labels.iter().filter_map(|label| Some(label.words.as_ref()?.to_string())).collect();
    assert!(
        words.contains(&"Should be: a hit at l = 0.5".to_owned())
            && words.contains(&"The code wrongly says: a miss".to_owned()),
        "{words:?}"
    );

    let mended = panels.session().view_state.scene.with_code(Code::new(SIGN_TEST));
    send(&mut panels, Command::Edit(mended, None));
    let path = folder.path().join("mine.toml");
    let camera = panels.session().view_state.view.camera;
    send(&mut panels, Command::Save(path.clone(), camera));
    let saved = file::load(&path).unwrap().document.scene;
    assert!(
        saved.bodies == bodies
            && &*saved.code.text == SIGN_TEST
            && panels.session().view_state.scene.bodies != bodies
    );
    panels.click("‹ Back to my scene");
    assert!(panels.session().view_state.scene == saved && !panels.session().file.is_dirty());
}

#[test]
fn a_click_on_the_map_moves_the_scene_and_keeps_the_map() {
    let mut panels = Panels::example();
    panels.press(Modifiers::SHIFT, Key::M);
    wait_for_threads(&mut panels);
    panels.click_at(bevy_egui::egui::pos2(1_200.0, 150.0));
    let map = panels.picture().map.as_ref().unwrap().as_ref().unwrap();
    assert!(
        panels.velocity().z > 10.0 && panels.velocity().with_z(0.0) == DVec3::new(1.0, 2.0, 0.0),
        "{}",
        panels.velocity()
    );
    assert!(map.is_complete() && map.plan().axes[..] == panels.session().view_state.view.map[..]);

    // Its axes follow a new name, so that the scene still opens once it is saved.
    let mut renamed = panels.session().draft().clone();
    renamed.bodies[0].name = "puck".to_owned();
    send(&mut panels, Command::Edit(renamed, None));
    assert_eq!(panels.session().view_state.view.map[1].path, "puck.radius");
}

#[test]
fn letters_typed_beside_the_editor_of_an_exercise_leave_it_on_show() {
    for (lesson, step) in [("two-spheres", 6), ("two-spheres", 7), ("collide-and-slide", 1)] {
        let mut panels = Panels::of(Opening::Builtin(lesson));
        send(&mut panels, Command::GoToStep(step));
        assert!(panels.session().is_an_exercise());
        let before = code(&panels).to_owned();
        // I is the key that goes into the editor.
        for letter in ('a'..='z').filter(|&letter| letter != 'i') {
            panels.press(PLAIN, Key::from_name(&letter.to_string()).unwrap());
            panels.press(PLAIN, Key::Escape);
            let is_shown = panels.picture().explanation().shows_script()
                && panels.session().view_state.view.has(Panel::Code);
            assert!(is_shown && code(&panels) == before, "{lesson}, step {step}: {letter}");
        }
    }
}
