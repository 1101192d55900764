//! What each [`Action`] does, and when it is available.

use bevy_egui::egui;

use super::actions::Action;
use super::context::{AppWindow, toggle};
use super::file_picker::Purpose;
use super::links_dialog;
use super::messages::{Next, Request};
use super::state::Dialog;
use crate::app::session::preferences::{Fold, Preferences};
use crate::app::session::{Command, Opening, Seek, StepEdit, turning};
use crate::app::ui::cards;
use crate::explain::{Focus, explainer};
use crate::figure::number::rounded;
use crate::methods::Method;
use crate::platform::desktop;
use crate::scene::{BodyKind, Overlay, Panel, Scene, Topic, View};
use crate::text::keyword::Keyword;
use crate::text::{Dialect, msg};

/// The keyword after `now`. After the last comes the first.
fn next<K: Keyword>(now: K) -> K {
    let index = K::ALL.iter().position(|&word| word == now).unwrap_or(0);
    K::ALL[(index + 1) % K::ALL.len()]
}

impl AppWindow<'_> {
    /// Whether the action is available. If not, its button is grayed out and its key does nothing.
    pub fn can(&self, action: Action) -> bool {
        let session = self.session;
        match action {
            Action::Undo => session.can_undo() || self.undoes_the_pen(),
            Action::Erase => !session.view_state.drawing.is_empty(),
            // During a prediction, the ghost's path would be the answer.
            Action::KeepFlight => {
                let has_paths = !self.picture.simulation.timeline.tracks.is_empty()
                    && !self.explanation.is_diagram()
                    && !self.explanation.properties.is_about_a_place;
                let is_secret =
                    session.view_state.hides_result || session.view_state.hides_forecast;
                self.is_on(action) || (has_paths && !is_secret)
            }
            Action::Redo => session.can_redo(),
            Action::Duplicate | Action::Rename | Action::Delete => session.selected.is_some(),
            Action::Steps | Action::PreviousStep | Action::NextStep | Action::ResetStep => {
                session.lesson.step.is_some()
            }
            Action::Hint => {
                session.current_step().is_some_and(|step| step.all_hints().next().is_some())
            }
            Action::Solution => {
                session.current_step().is_some_and(|step| step.solution.is_some())
                    && !session.lesson.is_on_solution
                    && !session.lesson.is_authoring
            }
            Action::ChangeAllSteps => {
                session.changed_from().is_some() && session.file.document.steps.len() > 1
            }
            Action::CopyCode => cards::code::lines(self).is_some(),
            Action::EditCode => {
                self.listing_as_script().is_some() || self.explanation.shows_script()
            }
            Action::Hunt => {
                self.explanation.shows_script()
                    && !self.explanation.simulation.walks_on_built_in_mover()
            }
            // A page cannot follow a file as another editor changes it.
            Action::CodeFile if desktop::IS_BROWSER => session.draft().code_file.is_in_use(),
            Action::CodeFile => {
                !session.draft().script_code().is_empty() || session.draft().code_file.is_in_use()
            }
            Action::WalkHere => !self.has_limited_controls() && !session.is_an_exercise(),
            Action::Steer => session.can_steer(),
            Action::Map if self.explanation.setup.is_walk() => self.is_on(action),
            // A letter that is typed beside the editor must not take the editor away.
            Action::Topic | Action::Method if session.exercise().is_some() => false,
            Action::Topic | Action::Response | Action::Compare => !self.explanation.setup.is_walk(),
            Action::HandIn => session.can_hand_in(),
            Action::Handout => session.file.document.is_lesson(),
            Action::Quit => !desktop::IS_BROWSER,
            Action::Revert => session.file.has_conflict,
            Action::StepEarlier | Action::StepLater => {
                session.lesson.step.is_some() && session.lesson.is_authoring
            }
            Action::Flip => self.flat_wall().is_some(),
            _ => true,
        }
    }

    /// While the pen is in hand, Undo takes its lines back first.
    fn undoes_the_pen(&self) -> bool {
        self.modes.has_pen && !self.session.view_state.drawing.is_empty()
    }

    /// The quad or triangle to flip: the selected body, or else the wall being explained.
    fn flat_wall(&self) -> Option<usize> {
        let explained = self.explanation.wall().map(|wall| self.explanation.setup.walls[wall].body);
        let is_flat = |&index: &usize| {
            let body = self.session.draft().bodies.get(index);
            body.is_some_and(|body| matches!(body.form.kind(), BodyKind::Quad | BodyKind::Triangle))
        };
        self.session.selected.filter(is_flat).or(explained.filter(is_flat))
    }

    /// In a lesson or a presentation, the comparison closes when the page is turned. Elsewhere the
    /// preferences remember whether it is open.
    fn is_on_a_page(&self) -> bool {
        self.modes.is_presenting || self.session.lesson.step.is_some()
    }

    /// Whether the action is a switch that is on, so that its button is highlighted.
    pub fn is_on(&self, action: Action) -> bool {
        match action {
            Action::Snap => self.preferences.snap,
            Action::Compare if self.is_on_a_page() => self.modes.shows_comparison,
            Action::Compare => self.preferences.is_open(Fold::Comparison),
            Action::Hunt => self.session.hunt.is_on,
            Action::WalkHere => self.explanation.setup.is_walk(),
            Action::Steer => self.session.playback.is_steering(),
            Action::Map => self.view().has(Panel::Map),
            Action::Loop => self.view().looping,
            Action::StopAtHits => self.view().stop_at_hits,
            Action::KeepFlight => self.session.view_state.kept_flight.is_some(),
            Action::Pen => self.modes.has_pen,
            Action::Pointer => self.modes.shows_pointer,
            Action::Keys => self.modes.shows_keys,
            Action::Author => self.session.lesson.is_authoring,
            Action::Record => self.film.is_recording,
            _ => action.framing() == Some(self.view().camera.framing),
        }
    }

    /// Does an action, if it is available. Most actions become one command to the session.
    pub fn perform(&mut self, context: &egui::Context, action: Action) {
        if !self.can(action) {
            return;
        }
        let scene = self.session.draft();
        let selected = self.session.selected;
        let command = match action {
            Action::Undo if self.undoes_the_pen() => Command::EraseLastLine,
            Action::Erase => Command::EraseDrawing,
            Action::KeepFlight => Command::KeepFlight(!self.is_on(action)),
            Action::Pen => {
                self.modes.has_pen ^= true;
                let key = if self.modes.has_pen { "pen-taken" } else { "pen-put-down" };
                Command::Notify(msg!(key, erase = Action::Erase.keys()))
            }
            Action::Undo => Command::Undo,
            Action::Redo => Command::Redo,
            Action::SelectNext => Command::Select(Some(selected.map_or(0, |index| index + 1))),
            Action::Duplicate => Command::Duplicate,
            Action::Delete => Command::Delete,
            Action::WalkHere => Command::SetWalking(!self.is_on(action)),
            Action::Steer => Command::SetSteering(!self.is_on(action)),
            Action::Method if self.explanation.setup.is_walk() => return self.switch_mover(),
            Action::Method => {
                let mut method = next(scene.method);
                // `own` is skipped in a scene that has no code.
                if !scene.methods().contains(&method) {
                    method = Method::ALL[0];
                }
                Command::Edit(Scene { method, ..scene.clone() }, None)
            }
            Action::CodeFile if scene.code_file.is_in_use() => {
                Command::Edit(scene.with_code(scene.script_code().clone()), None)
            }
            Action::Response => {
                Command::Edit(Scene { response: next(scene.response), ..scene.clone() }, None)
            }
            Action::Flip => {
                let mut scene = scene.clone();
                if let Some(body) = self.flat_wall() {
                    turning::flip(&mut scene.bodies[body].form);
                }
                Command::Edit(scene, None)
            }
            Action::Hunt => Command::SetHunting(!self.session.hunt.is_on),
            Action::Revert => Command::TakeChangedFile(true),
            Action::StepEarlier | Action::StepLater => {
                let from = self.session.lesson.step.unwrap_or(0);
                let to =
                    if action == Action::StepLater { from + 1 } else { from.saturating_sub(1) };
                Command::EditSteps(StepEdit::Move { from, to })
            }
            Action::StartHere => Command::StartFromHere,
            Action::Whole | Action::CloseUp | Action::EdgeOn | Action::FaceOn => {
                Command::SetFraming(action.framing().unwrap_or_default())
            }
            Action::Play => Command::TogglePlay,
            Action::PreviousTick => Command::Seek(Seek::By(-1)),
            Action::NextTick => Command::Seek(Seek::By(1)),
            Action::Restart => Command::Seek(Seek::Tick(0)),
            Action::End => Command::Seek(Seek::Tick(u32::MAX)),
            Action::PreviousHit => Command::Seek(Seek::Hit(-1)),
            Action::NextHit => Command::Seek(Seek::Hit(1)),
            Action::PreviousLine => Command::Seek(Seek::Stages(-1)),
            Action::NextLine => Command::Seek(Seek::Stages(1)),
            // Earlier and Later go to the neighboring tenth of the tick.
            Action::Earlier => Command::Seek(Seek::Within(
                ((self.picture.view_state.l * 10.0).ceil() - 1.0) / 10.0,
            )),
            Action::Later => Command::Seek(Seek::Within(
                ((self.picture.view_state.l * 10.0).floor() + 1.0) / 10.0,
            )),
            Action::PreviousStep => Command::TurnPage(-1),
            Action::NextStep => Command::TurnPage(1),
            Action::ResetStep => Command::ResetStep,
            Action::Hint => Command::ShowHint,
            Action::Solution => Command::ShowSolution,
            Action::Author => Command::SetAuthoring(!self.session.lesson.is_authoring),
            Action::ChangeAllSteps => Command::EditSteps(StepEdit::ApplyToAllSteps),
            Action::AddStep => {
                self.send(Command::SetAuthoring(true));
                self.keyboard.wants_caption = true;
                Command::EditSteps(StepEdit::Add(self.camera_to_save()))
            }
            other => return self.perform_on_window(context, other),
        };
        self.send(command);
    }

    /// Does the actions that concern the window, its dialogs and its preferences.
    fn perform_on_window(&mut self, context: &egui::Context, action: Action) {
        let is_on_a_page = self.is_on_a_page();
        let look = &mut self.look;
        let preferences = &mut *self.preferences;
        let resize = |size: f32, by: f32| {
            (((size + by) * 10.0).round() / 10.0)
                .clamp(Preferences::TEXT_SIZES.0, Preferences::TEXT_SIZES.1)
        };
        match action {
            Action::New => self.leave_for(Next::Open(Opening::New)),
            Action::Open => self.pick_file(Purpose::Open),
            Action::Save => self.save(None),
            Action::SaveAs => self.pick_file(Purpose::Save(None)),
            Action::ImportMesh => self.pick_file(Purpose::Mesh),
            Action::EditCode => self.edit_code(),
            Action::StartEmpty => {
                // The new code is for the user's own scene, and not for a case of the old code.
                self.send(Command::LeaveCase);
                *self.dialog = Some(Dialog::Tasks);
            }
            Action::CodeFile => self.pick_file(Purpose::Code),
            Action::Quit => self.leave_for(Next::Quit),
            Action::CopyLink => links_dialog::copy_link(context, self),
            Action::Links => *self.dialog = Some(Dialog::Links(links_dialog::new_form(self))),
            Action::Screenshot => self.requests.push(Request::Screenshot),
            Action::Preview => self.requests.push(Request::TogglePreview),
            // The dialog says that films are made on a desktop.
            Action::Record if desktop::IS_BROWSER => *self.dialog = Some(Dialog::Export),
            Action::Record => self.requests.push(Request::ToggleRecording),
            Action::Export => *self.dialog = Some(Dialog::Export),
            Action::Add => *self.dialog = Some(Dialog::Add),
            Action::Scenes => *self.dialog = Some(Dialog::Scenes),
            Action::Course => *self.dialog = Some(Dialog::Course),
            Action::Glossary => *self.dialog = Some(Dialog::Glossary(String::new())),
            Action::Functions => *self.dialog = Some(Dialog::Functions),
            Action::Steps => *self.dialog = Some(Dialog::Steps),
            Action::HandIn => *self.dialog = Some(Dialog::HandIn(preferences.name.clone())),
            Action::Handout => self.pick_file(Purpose::Handout),
            Action::Help => *self.dialog = Some(Dialog::Help),
            Action::Rename => self.go_to_field("name"),
            Action::Velocity => self.go_to_field("velocity"),
            Action::Snap => preferences.snap ^= true,
            Action::Theme => look.theme = *preferences.theme.insert(next(look.theme)),
            Action::Language => look.language = *preferences.language.insert(next(look.language)),
            Action::Dialect => self.choose_dialect(next(self.picture.dialect())),
            Action::Larger => preferences.text_size = resize(preferences.text_size, 0.1),
            Action::Smaller => preferences.text_size = resize(preferences.text_size, -0.1),
            Action::Present => self.modes.is_presenting ^= true,
            Action::Pointer => self.modes.shows_pointer ^= true,
            Action::Keys => self.modes.shows_keys ^= true,
            Action::Compare if !cards::compare::applies(&self.page) => {
                self.send(Command::Notify(msg!("nothing-to-compare")));
            }
            Action::Compare if is_on_a_page => self.modes.shows_comparison ^= true,
            Action::Compare => preferences.toggle(Fold::Comparison),
            Action::Topic => self.choose_topic(next(self.view().topic)),
            Action::Loop => self.show(|view| view.looping ^= true),
            Action::StopAtHits => self.show(|view| view.stop_at_hits ^= true),
            Action::Slower => self.show(|view| view.rate = (view.rate / 2.0).max(View::RATE.0)),
            Action::Faster => self.show(|view| view.rate = (view.rate * 2.0).min(View::RATE.1)),
            Action::Panels => self.show(|view| {
                view.panels = View::default().panels;
                view.controls.clear();
            }),
            Action::Map => self.show(|view| toggle(&mut view.panels, Panel::Map)),
            Action::CopyCode => self.copy_code(context),
            _ => {}
        }
        context.request_repaint();
    }

    /// Going back to the view's own language leaves the choice to each view again.
    pub fn choose_dialect(&mut self, dialect: Dialect) {
        let is_the_views = dialect == self.view().listing.unwrap_or_default();
        self.look.dialect = (!is_the_views).then_some(dialect);
        self.preferences.code = self.look.dialect;
    }

    /// Puts the listing on the clipboard, with the code of the response if the listing is a test.
    fn copy_code(&mut self, context: &egui::Context) {
        let response =
            if self.explanation.shows_code() { self.explanation.setup.response_code() } else { "" };
        let source = match cards::code::lines(self) {
            Some((listing, _)) => listing.source(listing.dialect(self.picture.dialect()), response),
            None => String::new(),
        };
        context.copy_text(source);
        self.send(Command::Notify(msg!("copied")));
    }

    /// Changes the topic, and sets the view up so that the topic has something to show.
    pub fn choose_topic(&mut self, topic: Topic) {
        let ranges = self.explanation.flat().map(|flat| flat.extent.ranges());
        let halfway = f64::from(self.picture.view_state.scene.ticks / 2);
        self.show(|view| {
            view.topic = topic;
            // Marked points that were never moved go well inside the wall, and halfway along the
            // line.
            if let Some((s, t)) = ranges
                && view.point == View::default().point
            {
                let inside = [0.6 * s[1] + 0.4 * s[0], 0.3 * t[1] + 0.7 * t[0]];
                view.point = inside.map(|x| rounded(x, 2));
            }
            if view.along == View::default().along {
                view.along = halfway;
            }
            let wants_boxes = explainer(topic).properties().focus == Focus::Crowd;
            if wants_boxes != view.shows(Overlay::Boxes) {
                toggle(&mut view.show, Overlay::Boxes);
            }
        });
    }
}
