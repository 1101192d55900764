//! The window's Bevy plugins, with no display or graphics card: the order of their systems, the
//! paused clock and the shader.

use std::time::Duration;

use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel};
use bevy::prelude::*;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use bevy_egui::{EguiPlugin, EguiPrimaryContextPass};

use crate::app::AppPlugin;
use crate::app::graphics::mend_blending;
use crate::app::session::{FrameSystems, Look, PicturePlugin, Session};

/// Every plugin of ours. Bevy's own systems are left out, since their order is not ours to settle.
fn whole_app() -> App {
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin, AssetPlugin::default()));
    app.insert_resource(Schedules::default()).add_plugins(AppPlugin(Look::default()));
    app
}

/// The schedules in which two systems could run in either order, and one of them writes what the
/// other uses.
fn ambiguous_schedules(mut app: App) -> Vec<String> {
    let labels = [
        Startup.intern(),
        PreUpdate.intern(),
        FixedUpdate.intern(),
        Update.intern(),
        EguiPrimaryContextPass.intern(),
    ];
    let mut faults = Vec::new();
    for label in labels {
        app.world_mut().schedule_scope(label, |world, schedule| {
            schedule.set_build_settings(ScheduleBuildSettings {
                ambiguity_detection: LogLevel::Error,
                ..default()
            });
            if let Err(error) = schedule.initialize(world) {
                faults.push(format!("{label:?}: {}", error.to_string(schedule.graph(), world)));
            }
        });
    }
    faults
}

#[test]
fn no_two_systems_have_an_ambiguous_order() {
    assert_eq!(ambiguous_schedules(whole_app()), [""; 0]);

    let mut careless = whole_app();
    careless.add_systems(Update, (|_: ResMut<Session>| {}).in_set(FrameSystems::Output));
    let faults = ambiguous_schedules(careless);
    assert!(
        faults.len() == 1 && faults[0].starts_with("Update") && faults[0].contains("conflict"),
        "{faults:?}"
    );
}

#[test]
fn the_clock_runs_no_ticks_and_old_messages_still_go() {
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin, PicturePlugin(Look::default())))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(100)))
        .add_systems(FixedUpdate, || -> () { panic!("the clock ran a tick") });
    app.world_mut().write_message(AppExit::Success);
    for _ in 0..4 {
        app.update();
    }
    assert!(app.world().resource::<Messages<AppExit>>().is_empty());
}

#[test]
fn the_correction_applies_to_bevy_egui_s_shader_and_refuses_another() {
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), AssetPlugin::default()))
        .init_asset::<Shader>()
        .init_asset::<Image>();
    app.add_plugins(EguiPlugin::default());
    let shaders = app.world().resource::<Assets<Shader>>();
    let source = shaders.get(&bevy_egui::render::EGUI_SHADER_HANDLE).unwrap().source.as_str();
    assert!(mend_blending(source).unwrap().contains("return in.color * texture_color_linear.a;"));
    assert_eq!(
        mend_blending(&source.replace("color_gamma", "blended")).unwrap_err().key,
        "shader-changed"
    );
}

#[test]
#[cfg(unix)]
fn the_watcher_hears_of_its_own_file_however_it_is_saved() {
    let near = tempfile::tempdir().unwrap();
    let far = tempfile::tempdir().unwrap();
    let link = near.path().join("link.toml");
    let target = far.path().join("scene.toml");
    std::fs::write(&target, "0").unwrap();
    std::os::unix::fs::symlink(&target, &link).unwrap();
    for path in [&target, &link] {
        let (sender, changes) = std::sync::mpsc::channel();
        let _watcher = crate::platform::watch::watch(path, move || _ = sender.send(())).unwrap();
        let rename = || crate::scene::file::write_atomically(&target, b"1").unwrap();
        let overwrite = || std::fs::write(&target, "2").unwrap();
        for save in [&rename as &dyn Fn(), &rename, &overwrite] {
            save();
            changes.recv_timeout(Duration::from_secs(30)).unwrap();
        }
        // Saves are over once it has gone quiet. A read, or a neighbour's change, must then not
        // wake the window.
        while changes.recv_timeout(Duration::from_millis(600)).is_ok() {}
        std::fs::read(path).unwrap();
        std::fs::write(far.path().join("other.toml"), "3").unwrap();
        assert!(changes.recv_timeout(Duration::from_millis(800)).is_err());
    }
}
