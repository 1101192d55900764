//! The systems behind the controls.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::{EguiContext, EguiPrimaryContextPass};

use super::context::Window;
use super::layout;
use super::messages::{Leave, Next, Request};
use super::state::{Dialog, ExportForm, FilmStatus, Keyboard, Modes, OpenDialog, Pointer};
use crate::app::session::preferences::Preferences;
use crate::app::session::{Command, FrameSystems, Picture, Session};
use crate::app::ui::page::Page;
use crate::app::ui::style;
use crate::app::view::handles;

pub struct UiPlugin;

impl Plugin for UiPlugin {
    fn build(&self, app: &mut App) {
        app.add_message::<Request>()
            .add_message::<Leave>()
            .init_resource::<Preferences>()
            .init_resource::<OpenDialog>()
            .init_resource::<Modes>()
            .init_resource::<Pointer>()
            .init_resource::<Keyboard>()
            .init_resource::<FilmStatus>()
            .init_resource::<ExportForm>()
            .add_systems(Update, confirm_leaving.in_set(FrameSystems::Confirm))
            .add_systems(
                Update,
                leave_once_saved.after(FrameSystems::Aim).before(FrameSystems::Sketch),
            )
            .add_systems(Update, sketch_handles.in_set(FrameSystems::Handles))
            .add_systems(EguiPrimaryContextPass, show_panels);
    }
}

#[derive(SystemParam)]
struct Controls<'w> {
    preferences: ResMut<'w, Preferences>,
    dialog: ResMut<'w, OpenDialog>,
    modes: ResMut<'w, Modes>,
    pointer: ResMut<'w, Pointer>,
    keyboard: ResMut<'w, Keyboard>,
    film: ResMut<'w, FilmStatus>,
    export: ResMut<'w, ExportForm>,
}

/// egui may run this twice in a frame, so it only reads the session, and changes it by messages.
fn show_panels(
    mut context: Single<&mut EguiContext>,
    mut picture: ResMut<Picture>,
    session: Res<Session>,
    mut controls: Controls,
    mut commands: MessageWriter<Command>,
    mut requests: MessageWriter<Request>,
    mut leave: MessageWriter<Leave>,
) {
    let context = context.get_mut();
    if !style::prepare(context, picture.look.theme) {
        return;
    }
    let mut window = Window {
        page: Page::new(&picture),
        session: &session,
        preferences: &mut controls.preferences,
        dialog: &mut controls.dialog.0,
        modes: &mut controls.modes,
        pointer: &mut controls.pointer,
        keyboard: &mut controls.keyboard,
        film: &mut controls.film,
        export: &mut controls.export,
        look: picture.look,
        requests: Vec::new(),
        leave: None,
    };
    let viewport = layout::show(context, &mut window);
    let has_messages =
        !window.commands.is_empty() || !window.requests.is_empty() || window.leave.is_some();
    if has_messages || viewport != picture.viewport {
        context.request_repaint();
    }
    commands.write_batch(window.commands.drain(..));
    requests.write_batch(window.requests.drain(..));
    leave.write_batch(window.leave.take());
    let look = window.look;
    drop(window);
    picture.look = look;
    picture.viewport = viewport;
    picture.held = controls.pointer.drag.as_ref().map(|(_, held)| *held);
}

fn sketch_handles(
    mut picture: ResMut<Picture>,
    mut pointer: ResMut<Pointer>,
    session: Res<Session>,
    modes: Res<Modes>,
) {
    let Some(mut sketch) = picture.sketch.take() else { return };
    pointer.handles = if session.playback.is_playing {
        Vec::new()
    } else {
        handles::list(&picture.explanation(), &sketch, session.selected)
    };
    let active = pointer.drag.as_ref().map(|(drag, _)| &drag.handle).or(pointer.hovered.as_ref());
    if !modes.is_presenting || active.is_some() {
        handles::draw(&mut sketch, &pointer.handles, active);
    }
    picture.sketch = Some(sketch);
}

fn confirm_leaving(
    mut leaves: MessageReader<Leave>,
    mut dialog: ResMut<OpenDialog>,
    mut commands: MessageWriter<Command>,
    mut requests: MessageWriter<Request>,
    mut session: ResMut<Session>,
    film: Res<FilmStatus>,
    export: Res<ExportForm>,
) {
    for mut leave in leaves.read().cloned() {
        if let Leave::WithCodeIn(folder) = &leave {
            match session.attempts.give_up_or_copy(folder.as_deref()) {
                Ok(()) => leave = Leave::Asking(Next::Quit),
                Err(error) => session.report(Err(error)),
            }
        }
        match leave {
            Leave::WithCodeIn(_) => {}
            Leave::Asking(Next::Quit) if session.attempts.has_unstored_code() => {
                dialog.0 = Some(Dialog::UnstoredCode)
            }
            Leave::Asking(next) if session.file.is_dirty() => {
                dialog.0 = Some(Dialog::Unsaved(next))
            }
            Leave::Asking(next) | Leave::Discarding(next) => match next {
                Next::Quit if export.progress.is_some() => {
                    dialog.0 = Some(Dialog::Exporting { is_stopping: false })
                }
                Next::Quit if film.is_unexported => {
                    dialog.0 = Some(Dialog::Unexported(Request::Quit))
                }
                Next::Quit => _ = requests.write(Request::Quit),
                Next::Open(opening) => _ = commands.write(Command::Open(opening)),
                Next::Lesson(opening, step) => {
                    _ = commands.write_batch([Command::Open(opening), Command::GoToStep(step)])
                }
            },
        }
    }
}

/// After a save that failed, the work stays on show with the error.
fn leave_once_saved(
    mut dialog: ResMut<OpenDialog>,
    mut leave: MessageWriter<Leave>,
    mut redraw: MessageWriter<RequestRedraw>,
    session: Res<Session>,
) {
    if let Some(Dialog::Saving(next)) =
        dialog.0.take_if(|dialog| matches!(dialog, Dialog::Saving(_)))
        && !session.file.is_dirty()
    {
        leave.write(Leave::Asking(next));
        redraw.write(RequestRedraw);
    }
}
