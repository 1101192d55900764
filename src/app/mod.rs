//! The application: the window, its plugins, and its dealings with the system.

pub mod film;
pub mod glossary;
mod graphics;
pub mod input;
#[cfg(browser)]
mod page;
pub mod quitting;
pub mod session;
pub mod storage;
#[cfg(test)]
mod tests;
pub mod ui;
pub mod view;
#[cfg(desktop)]
pub mod watcher;
pub mod window;

use std::path::{Path, PathBuf};
use std::time::Duration;

use bevy::input::InputSystems;
use bevy::prelude::*;
use bevy::window::WindowResizeConstraints;
use bevy::winit::{UpdateMode, WinitSettings};
use bevy_egui::EguiPreUpdateSet::{BeginPass, ProcessInput};

#[cfg(browser)]
use self::page::{main_window, platform_plugin};
use self::storage::StorageSystems;
use crate::app::film::FilmPlugin;
use crate::app::session::preferences::{Preferences, Theme};
use crate::app::session::{
    Command, FrameSystems, Look, Opening, PicturePlugin, Session, SessionPlugin, SettingsFile,
};
use crate::app::ui::window::{Modes, UiPlugin};
use crate::app::view::ViewPlugin;
use crate::platform::{desktop, folders};
use crate::scene::{Link, builtin, code_file};
use crate::text::{Language, Message, msg};

/// What the window starts with. A `None` is taken from the saved preferences.
#[derive(Clone, Default)]
pub struct WindowOptions {
    pub lang: Option<Language>,
    pub theme: Option<Theme>,
    /// A Rhai file with the learner's test, which is reloaded whenever it changes.
    pub own: Option<PathBuf>,
    /// An error to show once the window is open.
    pub error: Option<Message>,
}

/// Opens the window on a scene, lesson, link, mesh or script, and runs until the user quits.
pub fn open_window(scene: Option<&Path>, options: &WindowOptions) -> Result<(), Message> {
    let outcome = build(scene, options, folders::settings().as_deref()).and_then(graphics::run);
    if desktop::IS_LINUX {
        return outcome;
    }
    // On macOS and Windows the message may come up in a box, so it is in the window's language.
    outcome.map_err(|cause| {
        let text = cause.say(options.lang.unwrap_or_else(Language::of_system));
        desktop::alert(&text);
        msg!("as-is", text = text)
    })
}

/// Makes the app, ready to run. `home` is the settings folder: without one, nothing is stored.
pub fn build(
    scene: Option<&Path>,
    options: &WindowOptions,
    home: Option<&Path>,
) -> Result<App, Message> {
    // A script that is given in place of a scene runs in the first built-in scene.
    let script = options.own.as_deref().or(scene.filter(|path| code_file::is_script(path)));
    let scene = scene.filter(|&path| Some(path) != script);
    // A script that cannot be read is reported before the window opens.
    if let Some(path) = script {
        code_file::load(&path.to_string_lossy(), path, None)?;
    }
    let typed = scene.map(Path::to_string_lossy).filter(|typed| Link::is_link(typed));
    let link = typed.map(|address| Link::parse(&address)).transpose()?;
    let opening = match (&link, scene) {
        (Some(link), _) => Opening::Link(link.clone()),
        (None, Some(path)) => Opening::File(path.to_owned()),
        (None, None) => Opening::Builtin(builtin::ALL[0].name),
    };
    // A step in someone else's page leaves the learner's own work alone.
    let is_embedded = link.as_ref().is_some_and(|link| link.is_embedded);
    let home = home.filter(|_| !is_embedded);
    let (settings, attempts) = home.map(storage::load).unzip();
    let preferences =
        settings.as_ref().map_or_else(Preferences::default, SettingsFile::preferences);
    let mut session = Session::with_attempts(opening.source()?, attempts.unwrap_or_default());
    if let Some(link) = &link {
        session.enter_step(link.step_index(&session.file.document)?);
    }
    if let Some(error) = &options.error {
        session.report(Err(error.clone()));
    }
    let language =
        options.lang.or(link.as_ref().and_then(|link| link.language)).or(preferences.language);
    let mut app = graphics::windowed(main_window())?;
    quitting::intercept(&app);
    let look = Look {
        theme: options.theme.or(preferences.theme).unwrap_or_default(),
        language: language.unwrap_or_else(Language::of_system),
        dialect: preferences.code,
    };
    app.insert_resource(session).insert_resource(preferences).add_plugins(AppPlugin(look));
    app.world_mut().resource_mut::<Modes>().is_embedded = is_embedded;
    if let Some(path) = script {
        app.world_mut().write_message(Command::UseCodeFile(path.to_owned()));
    }
    if let Some((home, settings)) = home.zip(settings) {
        storage::open(home, settings, app.world_mut());
        // To see what a link shows, nobody should have to discard their own work.
        if link.is_some() {
            storage::postpone_recovery(app.world_mut());
        }
    }
    Ok(app)
}

#[cfg(desktop)]
fn main_window() -> Window {
    // Windows would put each new window a little lower, until one is under the taskbar.
    let position = if desktop::IS_WINDOWS {
        WindowPosition::Centered(MonitorSelection::Primary)
    } else {
        default()
    };
    Window {
        title: "oneframe".to_owned(),
        name: Some("oneframe".to_owned()),
        resolution: (1280, 720).into(),
        position,
        resize_constraints: WindowResizeConstraints {
            min_width: 540.0,
            min_height: 300.0,
            ..default()
        },
        ..default()
    }
}

/// Every plugin of the window, and the systems that deal with the operating system.
pub struct AppPlugin(pub Look);

impl Plugin for AppPlugin {
    fn build(&self, app: &mut App) {
        // The loop sleeps until there is input, or until something asks for another frame.
        let asleep = UpdateMode::reactive_low_power(Duration::from_secs(3600));
        let input = (input::forget_events, window::close_or_open_dropped, window::await_new_size);
        let for_egui = (input::drop_unchanged_modifiers, input::correct_units);
        app.add_plugins((
            PicturePlugin(self.0),
            SessionPlugin,
            ViewPlugin,
            UiPlugin,
            FilmPlugin,
            storage::plugin,
        ))
        .insert_resource(WinitSettings { focused_mode: asleep, unfocused_mode: asleep })
        .add_observer(window::outlive_the_screen)
        .add_systems(PreUpdate, input::pace_input.before(InputSystems).before(ProcessInput))
        .add_systems(PreUpdate, for_egui.chain().after(ProcessInput).before(BeginPass))
        .add_systems(Update, input.chain().in_set(FrameSystems::Input).before(StorageSystems::Read))
        .add_plugins(platform_plugin);
        app.world_mut().spawn(view::camera());
    }
}

#[cfg(desktop)]
fn platform_plugin(app: &mut App) {
    let input = (window::fit_the_screen, watcher::reload_changed_files)
        .chain()
        .after(window::await_new_size)
        .before(StorageSystems::Read);
    let output = window::set_title_and_mode.before(StorageSystems::Write);
    app.add_plugins(film::output::export_plugin)
        .add_systems(Update, input.in_set(FrameSystems::Input))
        .add_systems(Update, output.in_set(FrameSystems::Output));
    if desktop::IS_MACOS {
        app.add_plugins(quitting::plugin);
    }
}
