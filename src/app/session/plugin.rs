//! The systems that carry the session into each frame's picture.

use std::sync::Arc;
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::window::RequestRedraw;

use super::command::Command;
use super::picture::{FrameSystems, Picture};
use super::state::Session;
use crate::marking::hunt::Hunter;
use crate::methods::Method;

/// How long a frame may spend simulating, so that the window stays responsive.
const SIMULATION_BUDGET: Duration = Duration::from_millis(30);

/// Needs a [`Session`] resource.
pub struct SessionPlugin;

impl Plugin for SessionPlugin {
    fn build(&self, app: &mut App) {
        app.add_message::<Command>().init_resource::<FrameClock>().add_systems(
            Update,
            (
                start_frame.before(FrameSystems::Input),
                (advance_time, apply_commands).chain().in_set(FrameSystems::Edit),
                (follow_hit, hunt, observe).chain().in_set(FrameSystems::Aim),
                stay_awake.after(FrameSystems::Output),
            ),
        );
    }
}

/// Bevy's clocks count the time that the window slept. This one counts only time spent in motion.
#[derive(Resource, Default)]
pub struct FrameClock {
    /// How far to move things in this frame.
    pub seconds: f64,
    /// Set in each frame by whatever needs another.
    pub is_moving: bool,
    started: Option<Instant>,
}

fn start_frame(mut clock: ResMut<FrameClock>, mut picture: ResMut<Picture>) {
    let now = Instant::now();
    let elapsed = if clock.is_moving { now - clock.started.unwrap_or(now) } else { Duration::ZERO };
    *clock = FrameClock {
        seconds: elapsed.as_secs_f64().min(0.5),
        is_moving: false,
        started: Some(now),
    };
    // Where drawing is slow anyway, simulating may take a like share.
    picture.deadline = Some(now + (elapsed / 3).clamp(SIMULATION_BUDGET, 10 * SIMULATION_BUDGET));
}

fn advance_time(
    clock: Res<FrameClock>,
    mut session: ResMut<Session>,
    mut picture: ResMut<Picture>,
) {
    let has_caught_up = picture.simulation.frame.log.tick == session.view_state.view.tick;
    session.advance(has_caught_up, clock.seconds);
    picture.view_state.clone_from(&session.view_state);
}

/// "Next hit" must see an edit that came just before it, so the simulation catches up before each
/// command.
fn apply_commands(mut queue: ResMut<Messages<Command>>, mut commands: Commands) {
    for command in queue.drain() {
        commands.run_system_cached(Picture::simulate);
        commands.run_system_cached_with(apply, command);
    }
}

fn apply(In(command): In<Command>, mut session: ResMut<Session>, mut picture: ResMut<Picture>) {
    session.apply(command, &picture.simulation);
    picture.view_state.clone_from(&session.view_state);
}

/// The new tick is simulated at once, so that no frame shows the edited scene at the old one.
fn follow_hit(mut session: ResMut<Session>, mut picture: ResMut<Picture>, mut commands: Commands) {
    session.rig.is_held = picture.held.is_some();
    session.follow_hit(&picture.simulation, picture.viewport.size);
    if picture.view_state.view.tick != session.view_state.view.tick {
        picture.view_state.clone_from(&session.view_state);
        commands.run_system_cached(Picture::simulate);
    }
}

/// Each version of the code that can run gets a new hunt. Until there is one, the last hunt's
/// findings stay.
fn hunt(session: Res<Session>, mut picture: ResMut<Picture>) {
    let script = picture.simulation.stepped_code().script().clone().ok();
    let Some(script) =
        script.filter(|_| session.is_hunting && session.view_state.scene.method == Method::Script)
    else {
        return picture.hunter = None;
    };
    let ignored = session.ignored();
    if picture
        .hunter
        .as_ref()
        .is_none_or(|hunter| !Arc::ptr_eq(&hunter.script, &script) || hunter.ignored != ignored)
    {
        picture.hunter = Some(Hunter::start(script, ignored));
    }
}

fn observe(
    mut session: ResMut<Session>,
    mut picture: ResMut<Picture>,
    mut clock: ResMut<FrameClock>,
) {
    // Asked first, so that a hunt that ends just now gets one more frame in which to be marked.
    let is_busy = picture.is_busy();
    session.mark_exercise(picture.hunter.as_ref());
    session.observe(&picture.explanation(), picture.viewport.size);
    picture.view_state.clone_from(&session.view_state);
    let is_simulating = !picture.simulation.is_complete()
        || picture.simulation.frame.log.tick != session.view_state.view.tick;
    clock.is_moving |= session.is_playing || session.rig.is_gliding() || is_simulating || is_busy;
}

/// A motion gets one frame more, in which the panels catch up with its end.
fn stay_awake(clock: Res<FrameClock>, mut redraw: MessageWriter<RequestRedraw>) {
    if clock.is_moving || clock.seconds > 0.0 {
        redraw.write(RequestRedraw);
    }
}
