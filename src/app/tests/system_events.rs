//! The events that Windows, macOS and input methods send to a window, injected so that they are
//! tested on any system.

use std::path::Path;

use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::mouse::MouseButtonInput;
use bevy::prelude::*;
use bevy::window::{Monitor, RequestRedraw, WindowEvent};
use bevy_egui::EguiInput;
use bevy_egui::egui::{self, Event, ImeEvent, Modifiers};
use egui_kittest::kittest::Queryable;

use super::panels::Panels;
use crate::app::ui::window::{Dialog, FilmStatus, Keyboard, OpenDialog, file_picker};
use crate::app::{input, quitting, window};
use crate::explain::number_input;
use crate::geometry::DVec3;
use crate::platform::atomic_file::put_in_place;

fn key(key_code: KeyCode, logical_key: Key) -> WindowEvent {
    WindowEvent::KeyboardInput(KeyboardInput {
        key_code,
        logical_key,
        state: ButtonState::Pressed,
        text: None,
        repeat: false,
        window: Entity::PLACEHOLDER,
    })
}

/// Sends events within one frame. Returns the keys and clicks in the order in which egui gets them.
fn paced(events: Vec<WindowEvent>) -> Vec<String> {
    let mut app = App::new();
    app.add_message::<KeyboardInput>().add_message::<WindowEvent>().add_message::<RequestRedraw>();
    app.init_resource::<Keyboard>().add_systems(Update, input::pace_input);
    app.world_mut().write_message_batch(events);
    let mut passed = Vec::new();
    for _ in 0..30 {
        app.update();
        for event in app.world_mut().resource_mut::<Messages<WindowEvent>>().drain() {
            if let WindowEvent::MouseButtonInput(click) = event {
                passed.push(format!("{:?}", click.button));
            }
        }
        for key in app.world_mut().resource_mut::<Messages<KeyboardInput>>().drain() {
            passed.push(format!("{:?}", key.key_code));
        }
    }
    passed
}

#[test]
fn a_key_that_an_input_method_used_goes_no_further() {
    let keys = vec![
        key(KeyCode::Enter, Key::Process),
        key(KeyCode::Escape, Key::Process),
        key(KeyCode::Tab, Key::Tab),
    ];
    assert_eq!(paced(keys), ["Tab"]);
}

#[test]
fn a_click_waits_for_the_keys_that_came_before_it() {
    let click = WindowEvent::MouseButtonInput(MouseButtonInput {
        button: MouseButton::Left,
        state: ButtonState::Pressed,
        window: Entity::PLACEHOLDER,
    });
    let enter = key(KeyCode::Enter, Key::Enter);
    let events = vec![enter.clone(), enter, click, key(KeyCode::Tab, Key::Tab)];
    assert_eq!(paced(events), ["Enter", "Enter", "Left", "Tab"]);
}

#[test]
fn scrolling_and_composing_are_measured_in_egui_s_units() {
    let scroll = |unit, y| Event::MouseWheel {
        unit,
        delta: egui::vec2(0.0, y),
        modifiers: Modifiers::NONE,
        phase: egui::TouchPhase::Move,
    };
    let composing = |range| {
        Event::Ime(ImeEvent::Preedit { text: "球と壁".into(), active_range_chars: Some(range) })
    };
    let points = egui::MouseWheelUnit::Point;
    let lines = egui::MouseWheelUnit::Line;
    let mut app = App::new();
    let mut retina = Window::default();
    retina.resolution.set_scale_factor(2.0);
    let events = vec![scroll(points, 30.0), scroll(lines, 3.0), composing(3..9)];
    let context =
        app.world_mut().spawn((retina, EguiInput(egui::RawInput { events, ..default() }))).id();
    app.add_systems(Update, input::correct_units).update();
    let events = &app.world().get::<EguiInput>(context).unwrap().events;
    assert_eq!(*events, [scroll(points, 15.0), scroll(lines, 3.0), composing(1..3)]);
}

fn compose(panels: &mut Panels, reading: &str, text: &str) {
    for event in [
        ImeEvent::Preedit { text: reading.into(), active_range_chars: None },
        ImeEvent::Commit(text.into()),
    ] {
        panels.0.event(Event::Ime(event));
        panels.settle();
    }
}

#[test]
fn an_input_method_types_code_and_numbers_with_its_candidates_at_the_cursor() {
    let mut panels = Panels::example();
    panels.press(Modifiers::NONE, egui::Key::V);
    compose(&mut panels, "ー１", "ー１。５");
    panels.press(Modifiers::NONE, egui::Key::Enter);
    assert_eq!(panels.velocity(), DVec3::new(-1.5, 2.0, 3.0));

    let mut panels = Panels::example();
    panels.press(Modifiers::NONE, egui::Key::I);
    panels.0.event(Event::Text(" // ".into()));
    panels.settle();
    let area = |panels: &Panels| panels.0.output().platform_output.ime.unwrap().rect;
    let before = area(&panels);
    compose(&mut panels, "かべのほうせん", "壁の法線");
    assert!(panels.session().draft().code.text.contains("{ // 壁の法線\n"));
    let after = area(&panels);
    assert!(
        after.width() < 10.0 && after.height() < 60.0 && after.min.x > before.min.x + 30.0,
        "{before:?} {after:?}"
    );
}

#[test]
fn full_width_numbers_are_read() {
    for (text, number) in [
        ("－１２．５", -12.5),
        ("＋１／４", 0.25),
        ("ｰ３", -3.0),
        ("　１ｅ３　", 1e3),
        ("１・２", 0.5),
    ] {
        assert_eq!(number_input::parse(text), Ok(number));
    }
}

#[test]
fn quitting_from_the_system_s_menu_asks_about_a_recording() {
    let mut panels = Panels::example();
    quitting::plugin(panels.0.state_mut());
    panels.settle();
    assert!(quitting::may_terminate());
    panels.0.state_mut().world_mut().resource_mut::<FilmStatus>().is_unexported = true;
    panels.settle();
    assert!(!quitting::may_terminate());
    panels.settle();
    assert!(matches!(
        panels.0.state().world().resource::<OpenDialog>().0,
        Some(Dialog::Unexported(_))
    ));
}

#[test]
fn the_help_names_a_mac_s_keys() {
    let mut panels = Panels::example();
    panels.0.ctx.set_os(egui::os::OperatingSystem::Mac);
    panels.press(Modifiers::NONE, egui::Key::F1);
    for keys in ["Cmd ←↑↓→", "Option 1…0", "Cmd snaps"] {
        assert!(panels.0.query_by_label_contains(keys).is_some(), "{keys}");
    }
}

#[test]
fn the_first_window_fits_the_screen() {
    for (pixels, scale_factor, size, is_maximized) in [
        ([1920, 1080], 1.0, [1280.0, 720.0], false),
        ([1920, 1080], 1.25, [1280.0, 720.0], false),
        ([1920, 1080], 1.5, [1280.0, 720.0], true),
        ([1920, 1080], 2.0, [960.0, 540.0], true),
        ([1366, 768], 1.0, [1280.0, 720.0], true),
        ([1366, 768], 2.0, [683.0, 384.0], true),
    ] {
        let mut app = App::new();
        let first = app.world_mut().spawn(Window::default()).id();
        app.world_mut().spawn(Monitor {
            name: None,
            physical_width: pixels[0],
            physical_height: pixels[1],
            physical_position: IVec2::ZERO,
            refresh_rate_millihertz: None,
            scale_factor,
            video_modes: Vec::new(),
        });
        app.add_systems(Update, window::fit_the_screen).update();
        let mut first = app.world_mut().get_mut::<Window>(first).unwrap();
        assert_eq!(
            (first.size().to_array(), first.internal.take_maximize_request().is_some()),
            (size, is_maximized)
        );
    }
}

#[test]
fn the_window_outlives_the_screen_that_it_is_on() {
    let mut app = App::new();
    app.add_observer(window::outlive_the_screen);
    let projector = Monitor {
        name: None,
        physical_width: 1280,
        physical_height: 720,
        physical_position: Default::default(),
        refresh_rate_millihertz: None,
        scale_factor: 1.0,
        video_modes: Vec::new(),
    };
    let projector = app.world_mut().spawn(projector).id();
    let window =
        app.world_mut().spawn((Window::default(), bevy::window::OnMonitor(projector))).id();
    app.world_mut().despawn(projector);
    assert!(app.world().get::<Window>(window).is_some());
}

/// Nothing can be renamed over a folder, just as nothing can on Windows over a file that is open.
#[test]
fn finished_work_is_kept_beside_a_file_that_cannot_be_replaced() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("v1.2.mp4")).unwrap();
    std::fs::write(folder.path().join("v1.2 (2).mp4"), "older").unwrap();
    let new = tempfile::NamedTempFile::new_in(folder.path()).unwrap();
    std::fs::write(new.path(), "new").unwrap();
    let said = put_in_place(new, &folder.path().join("v1.2.mp4")).unwrap_err().to_string();
    let read = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!([read("v1.2 (2).mp4"), read("v1.2 (3).mp4")], ["older", "new"]);
    assert!(
        said.ends_with("v1.2 (3).mp4") && std::fs::read_dir(folder.path()).unwrap().count() == 3,
        "{said}"
    );
}

#[test]
fn a_path_copied_from_explorer_loses_its_quotes() {
    let here = Path::new("here");
    let whole = std::env::temp_dir().join("授業 1.toml");
    assert_eq!(file_picker::resolve(here, &format!(" \"{}\"", whole.display())), whole);
    assert_eq!(file_picker::resolve(here, "~/a"), dirs::home_dir().unwrap().join("a"));
    assert_eq!(file_picker::resolve(here, "~a"), here.join("~a"));
}

#[test]
#[ignore = "needs a graphics driver: run tests/run"]
fn a_lost_graphics_device_ends_in_a_message() {
    let mut app = crate::app::graphics::headless().unwrap();
    app.add_plugins(bevy::app::ScheduleRunnerPlugin::default());
    app.add_systems(
        Update,
        |device: Res<bevy::render::renderer::RenderDevice>, mut frame: Local<u32>| {
            *frame += 1;
            assert!(*frame < 500, "the loss went unnoticed");
            if *frame == 3 {
                device.wgpu_device().destroy();
                _ = device.poll(bevy::render::render_resource::PollType::wait_indefinitely());
            }
        },
    );
    assert_eq!(crate::app::graphics::run(app).unwrap_err().key, "graphics-lost");
}
