//! macOS may end the process without asking the window to close. While there is work to lose, such
//! a request is refused, and the window asks the user instead.

use std::sync::atomic::{AtomicBool, Ordering};

use bevy::prelude::*;

use crate::app::graphics;
use crate::app::session::Session;
use crate::app::ui::window::{ExportForm, FilmStatus, Leave, Next};
use crate::platform::desktop;

// The system asks from outside Bevy's schedules, so the answer cannot be a resource.
static HAS_WORK: AtomicBool = AtomicBool::new(false);
static WAS_ASKED_TO_QUIT: AtomicBool = AtomicBool::new(false);

pub fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, ask_before_terminating).add_systems(Last, note_work);
}

/// Has the system ask [`may_terminate`] before it ends the process.
pub fn intercept(app: &App) {
    let wake = graphics::waker(app.world().resource());
    desktop::intercept_quit(move || {
        let may_quit = may_terminate();
        wake();
        may_quit
    });
}

/// The answer to a system that wants to end the process at once. After a no, the window asks the
/// user.
pub fn may_terminate() -> bool {
    let has_work = HAS_WORK.load(Ordering::Relaxed);
    WAS_ASKED_TO_QUIT.store(has_work, Ordering::Relaxed);
    !has_work
}

fn ask_before_terminating(mut leave: MessageWriter<Leave>) {
    if WAS_ASKED_TO_QUIT.swap(false, Ordering::Relaxed) {
        leave.write(Leave::Asking(Next::Quit));
    }
}

fn note_work(session: Res<Session>, film: Res<FilmStatus>, export: Res<ExportForm>) {
    let is_unsaved = session.file.is_dirty() || session.attempts.has_unstored_code();
    let has_work = is_unsaved || film.is_unexported || export.progress.is_some();
    HAS_WORK.store(has_work, Ordering::Relaxed);
}
