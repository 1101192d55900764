//! The application around the panels: the window, its frame loop, and its dealings with the system.

mod chores;
mod export;
mod input;
mod watcher;

use std::path::Path;
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::window::{
    MonitorSelection, PrimaryWindow, RequestRedraw, WindowMode, WindowResizeConstraints, WindowResized,
};
use bevy::winit::{UpdateMode, WinitSettings};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use crate::explain::sketch::Sketch;
use crate::record::{Director, Take};
use crate::scene::builtin;
use crate::scene::value::keyword;
use crate::session::preferences::{self, Preferences, Theme};
use crate::session::recovery::Keeper;
use crate::session::{Command, Opening, Session};
use crate::text::{Language, Message};
use crate::ui::window::{Desk, Dialog, Next};
use crate::view::{self, DrawStage, Look, Stage, handles};
use crate::{graphics, ui};

/// How long a frame may spend simulating, so that the window stays responsive.
const SIMULATION_BUDGET: Duration = Duration::from_millis(30);

#[derive(clap::Args, Clone, Copy, Default)]
#[group(skip)]
pub struct Options {
    /// en or ja [default: the last one used, or the system's]
    #[arg(long, value_parser = keyword::<Language>)]
    lang: Option<Language>,
    /// dark or light [default: the last one used, or dark]
    #[arg(long, value_parser = keyword::<Theme>)]
    theme: Option<Theme>,
}

/// The work in the window, and what is going on around it.
#[derive(Resource)]
struct Workbench {
    session: Session,
    take: Option<Take>,
    /// The film being previewed, and how many seconds into it.
    preview: Option<(Director, f64)>,
    last_frame: Instant,
    /// Whether the last frame left anything in motion. If not, the time since then is not part of any motion.
    was_moving: bool,
}

pub fn open_window(scene: Option<&Path>, options: &Options) -> Result<(), Message> {
    let mut app = build(scene, options, preferences::home().as_deref())?;
    app.run();
    Ok(())
}

pub fn build(scene: Option<&Path>, options: &Options, home: Option<&Path>) -> Result<App, Message> {
    let opening = scene.map_or(Opening::Builtin(builtin::ALL[0].name), |path| Opening::File(path.to_owned()));
    let session = Session::new(opening.source()?);
    let mut app = graphics::windowed(Window {
        title: "oneframe".to_owned(),
        name: Some("oneframe".to_owned()),
        resolution: (1280, 720).into(),
        resize_constraints: WindowResizeConstraints { min_width: 640.0, min_height: 400.0, ..default() },
        ..default()
    })?;
    let preferences = home.map_or_else(Preferences::default, Preferences::load);
    let look = Look {
        theme: options.theme.or(preferences.theme).unwrap_or_default(),
        language: options.lang.or(preferences.language).unwrap_or_else(Language::of_system),
        dialect: preferences.code.unwrap_or_default(),
    };
    let orphan = home.and_then(Keeper::orphan);
    let mut desk = Desk::default();
    (desk.preferences, desk.look, desk.dialog) = (preferences.clone(), look, orphan.as_ref().map(|_| Dialog::Recover));

    // The loop sleeps until there is input, or until something asks for another frame.
    let asleep = UpdateMode::reactive_low_power(Duration::from_secs(3600));
    app.add_plugins((view::plugin, input::plugin))
        .insert_resource(WinitSettings { focused_mode: asleep, unfocused_mode: asleep })
        .insert_resource(desk)
        .add_systems(
            Update,
            (chores::run, chores::await_screenshots, await_new_size, advance).chain().before(DrawStage),
        )
        .add_systems(EguiPrimaryContextPass, panels);
    let world = app.world_mut();
    world.spawn(view::camera());
    let (stage, chores) =
        (Stage::new(session.shot.clone(), look, world), chores::Chores::new(world, home, preferences, orphan));
    world.insert_resource(stage);
    world.insert_resource(chores);
    world.insert_resource(Workbench {
        session,
        take: None,
        preview: None,
        last_frame: Instant::now(),
        was_moving: false,
    });
    Ok(app)
}

/// Carries out the panels' commands, moves time on, and works out this frame's picture.
///
/// It has the whole world, because it runs the `FixedUpdate` schedule once for every tick that is due.
fn advance(world: &mut World) {
    world.resource_scope(|world, mut bench: Mut<Workbench>| {
        world.resource_scope(|world, mut desk: Mut<Desk>| {
            world.resource_scope(|world, mut stage: Mut<Stage>| {
                let is_moving = advance_work(&mut bench, &mut desk, &mut stage, world);
                if is_moving | std::mem::replace(&mut bench.was_moving, is_moving) {
                    world.write_message(RequestRedraw);
                }
            });
            dress_window(&bench.session, &desk, world);
        });
    });
}

fn advance_work(bench: &mut Workbench, desk: &mut Desk, stage: &mut Stage, world: &mut World) -> bool {
    let (now, session) = (Instant::now(), &mut bench.session);
    let elapsed = now - std::mem::replace(&mut bench.last_frame, now);
    // Where drawing is slow anyway, simulating may take a like share.
    let budget = if bench.was_moving {
        (elapsed / 3).clamp(SIMULATION_BUDGET, 10 * SIMULATION_BUDGET)
    } else {
        SIMULATION_BUDGET
    };
    let (seconds, deadline) = (if bench.was_moving { elapsed.as_secs_f64().min(0.5) } else { 0.0 }, Some(now + budget));
    stage.look = desk.look;
    if let Some((director, time)) = &mut bench.preview {
        *time += seconds;
        director.direct(*time, stage, world, deadline);
        stage.sketch = Some(Sketch::of(&stage.subject(), stage.lens(), None));
        bench.preview.take_if(|(director, time)| *time > director.seconds());
        desk.is_previewing = bench.preview.is_some();
        desk.commands.clear();
        return true;
    }

    session.advance(stage.study.frame.log.tick == session.shot.view.tick, seconds);
    for command in std::mem::take(&mut desk.commands) {
        let is_save = matches!(command, Command::Save(..));
        stage.show(&session.shot, world, deadline);
        session.apply(command, &stage.study);
        if let Some(Dialog::Saving(next)) = desk.dialog.take_if(|dialog| is_save && matches!(dialog, Dialog::Saving(_)))
        {
            let next: Option<Next> = session.notice.as_ref().is_some_and(|notice| !notice.is_error).then_some(next);
            next.into_iter().for_each(|next| desk.leave_for(next, false));
        }
    }
    stage.show(&session.shot, world, deadline);
    session.rig.is_held = desk.drag.is_some();
    session.observe(&stage.subject(), stage.viewport.size);
    stage.shot.clone_from(&session.shot);

    let subject = stage.subject();
    let mut sketch = Sketch::of(&subject, stage.lens(), desk.drag.as_ref().map(|(_, held)| *held));
    desk.handles = if session.is_playing { Vec::new() } else { handles::of(&subject, &sketch, session.selected) };
    let active = desk.drag.as_ref().map(|(drag, _)| &drag.handle).or(desk.hovered.as_ref());
    if !desk.is_presenting || active.is_some() {
        handles::draw(&mut sketch, &desk.handles, active);
    }
    let is_waiting = !stage.study.is_complete() || subject.tick() != session.shot.view.tick;
    stage.sketch = Some(sketch);
    if let Some(Err(error)) = bench
        .take
        .as_mut()
        .filter(|_| desk.is_recording)
        .map(|take| take.note(&stage.shot, session.is_playing, desk.is_pressing || session.rig.is_gliding()))
    {
        desk.is_recording = false;
        session.report(Err(error));
    }
    session.is_playing || session.rig.is_gliding() || is_waiting
}

/// A new size reaches the camera and then the panels a frame late, so the loop stays awake until it has.
fn await_new_size(
    mut resized: MessageReader<WindowResized>,
    mut frames: Local<u8>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    *frames = if resized.read().count() > 0 { 2 } else { frames.saturating_sub(1) };
    if *frames > 0 {
        redraw.write(RequestRedraw);
    }
}

/// The title and full screen.
fn dress_window(session: &Session, desk: &Desk, world: &mut World) {
    let Ok(mut window) = world.query_filtered::<&mut Window, With<PrimaryWindow>>().single_mut(world) else { return };
    let title = format!("{} – oneframe", session.heading(desk.look.language).replace(char::is_control, " "));
    let mode = if desk.is_presenting {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
    if (&window.title, window.mode) != (&title, mode) {
        (window.title, window.mode) = (title, mode);
    }
}

/// egui may run this twice in a frame, so it only reads the work and queues commands.
fn panels(
    mut contexts: EguiContexts,
    mut stage: ResMut<Stage>,
    bench: Res<Workbench>,
    mut desk: ResMut<Desk>,
) -> Result {
    let context = contexts.ctx_mut()?;
    if ui::style::prepare(context, desk.look.theme) {
        let viewport = ui::window::show(context, &stage, &bench.session, &mut desk);
        let has_moved = std::mem::replace(&mut stage.viewport, viewport) != viewport;
        if has_moved || !desk.commands.is_empty() || !desk.requests.is_empty() {
            context.request_repaint();
        }
    }
    Ok(())
}
