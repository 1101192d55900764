//! What each command does to the session.

use super::command::{Command, Seek, StepEdit};
use super::history::History;
use super::state::Session;
use super::{edits, placing};
use crate::explain::{Focus, Simulation, explainer, explanation_of};
use crate::scene::{Camera, Framing, Scene, Topic, View, write};
use crate::text::msg;

impl Session {
    pub fn apply(&mut self, command: Command, simulation: &Simulation) {
        // Good news has been read by the time that the user does something else. An error stays
        // until it is dismissed.
        self.notice.take_if(|notice| {
            !notice.is_error
                && !matches!(
                    command,
                    Command::Point(_) | Command::EndGesture | Command::Reload | Command::ReloadCode
                )
        });
        match command {
            Command::Edit(..) | Command::Undo | Command::Redo | Command::Reload => {
                let old = self.view_state.scene.clone();
                let step = self.step;
                let hit = self.hit_on_show(simulation);
                self.carry_out(command, simulation);
                self.follow_from(&old, hit.filter(|_| self.step == step));
            }
            Command::EditSteps(StepEdit::Set { .. }) => self.carry_out(command, simulation),
            Command::Add(_)
            | Command::AddMesh(_)
            | Command::Duplicate
            | Command::StartFromHere
            | Command::EditSteps(_) => {
                let before = self.revision;
                self.followed = None;
                self.carry_out(command, simulation);
                if self.revision != before {
                    self.take_back_if_too_large();
                }
            }
            _ => self.carry_out(command, simulation),
        }
    }

    /// Whatever can be built must open again.
    fn take_back_if_too_large(&mut self) {
        if let Err(cause) = write::check_limits(&self.document)
            && let Some(state) = self.history.forget_last()
        {
            self.restore(state);
            self.report(Err(msg!("not-applied", cause = cause)));
        }
    }

    fn carry_out(&mut self, command: Command, simulation: &Simulation) {
        match command {
            Command::Edit(scene, gesture) => self.edit(scene, gesture),
            Command::EndGesture => self.history.end_gesture(),
            Command::Undo if self.rejected.is_some() => self.rejected = None,
            Command::Undo | Command::Redo => {
                let travel =
                    if matches!(command, Command::Undo) { History::undo } else { History::redo };
                let now = self.state();
                if let Some(state) = travel(&mut self.history, now) {
                    self.restore(state);
                    self.reload_code();
                }
            }
            Command::Add(kind) => {
                self.add(placing::on_the_path(&self.view_state, simulation, kind))
            }
            Command::AddMesh(path) => {
                match placing::with_mesh(&self.view_state.scene, &path, &self.view_state.eye) {
                    Ok((scene, message)) => {
                        self.add(scene);
                        self.report(Ok(message));
                    }
                    Err(error) => self.report(Err(error)),
                }
            }
            Command::UseCodeFile(path) => self.use_code_file(&path),
            Command::MoveCodeTo(path) => self.move_code_to(&path),
            Command::ReloadCode => self.reload_code(),
            Command::Hunt(is_on) => self.is_hunting = is_on || self.is_an_exercise(),
            Command::ShowCase(case) => self.show_case(&case),
            Command::LeaveCase => self.leave_case(),
            Command::Duplicate => {
                if let Some(index) = self.selected {
                    self.add(placing::with_copy(
                        &self.view_state.scene,
                        index,
                        &self.view_state.eye,
                    ));
                }
            }
            Command::Delete => {
                if let Some(index) =
                    self.selected.take().filter(|&index| index < self.view_state.scene.bodies.len())
                {
                    let mut scene = Scene::clone(&self.view_state.scene);
                    scene.bodies.remove(index);
                    self.followed = None;
                    self.edit(scene, None);
                }
            }
            Command::StartFromHere if simulation.setup().scene == self.view_state.scene => {
                self.edit_or_say(edits::starting_from(&explanation_of(
                    simulation,
                    &self.view_state,
                )));
                self.seek(Seek::Tick(0), simulation);
            }
            Command::StartFromHere => {}
            Command::Select(body) => {
                self.selected = body.filter(|&index| index < self.view_state.scene.bodies.len())
            }
            Command::Show(view) => self.show(*view),
            Command::Point(symbol) => self.view_state.hovered = symbol,
            Command::Frame(framing) => {
                self.view_state.view.camera = Camera::of(framing);
                self.rig.reframe(self.document.film.glide.min(0.5));
            }
            Command::Aim(camera) => self.view_state.view.camera = camera,
            Command::TogglePlay => self.toggle_play(),
            Command::Seek(seek) => self.seek(seek, simulation),
            Command::Page(direction) => self.page(direction, simulation),
            Command::GoToStep(index) => self.go_to_step(index),
            Command::ResetStep => self.reset_step(),
            Command::Answer(guess) => self.answer(guess, simulation),
            Command::ShowHint => self.show_hint(),
            Command::ShowSolution => self.show_solution(),
            Command::Author(is_on) => self.author(is_on),
            Command::EditSteps(edit) => self.edit_steps(edit),
            Command::Open(opening) => self.open(opening),
            Command::Save(path, camera) => self.save(&path, camera),
            Command::Tell(message) => self.report(Ok(message)),
            Command::Reload => self.reload(false),
            Command::TakeChangedFile(true) => self.reload(true),
            Command::TakeChangedFile(false) => self.disk.has_changed = false,
            Command::Dismiss => self.notice = None,
        }
    }

    fn add(&mut self, scene: Scene) {
        let last = scene.bodies.len() - 1;
        if self.edit_or_say(scene) {
            self.selected = Some(last);
        }
    }

    /// For an edit that has no field to show its fault beside.
    fn edit_or_say(&mut self, scene: Scene) -> bool {
        let checked = scene.check();
        match &checked {
            Ok(()) => self.edit(scene, None),
            Err((_, invalid)) => self.report(Err(invalid.cause.clone())),
        }
        checked.is_ok()
    }

    fn show(&mut self, view: View) {
        let old = &self.view_state.view;
        let changes_subject = view.topic != old.topic || view.pair != old.pair;
        if view.topic != old.topic {
            self.rig.reframe(0.5);
        }
        self.rig.ease();
        let stage = if changes_subject { None } else { old.stage };
        // A diagram is laid out to be seen from its own angle.
        let is_diagram = |topic: Topic| explainer(topic).properties().focus != Focus::Pair;
        let starts_afresh =
            view.topic != old.topic && (is_diagram(view.topic) || is_diagram(old.topic));
        let camera = if starts_afresh { Camera::of(Framing::Whole) } else { old.camera };
        self.view_state.view = View { tick: old.tick, camera, stage, ..view };
    }
}
