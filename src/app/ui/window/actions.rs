//! Every command of the window: its name, its key, and what it does. Menus, buttons, keys and the
//! help all use this one list.

use bevy_egui::egui::{self, Key, KeyboardShortcut, ModifierNames, Modifiers};

use super::context::{Window, toggle};
use super::messages::{Next, Request};
use super::picker::Purpose;
use super::state::Dialog;
use crate::app::session::preferences::{Fold, Preferences};
use crate::app::session::{Command, Opening, Seek, StepEdit, turning};
use crate::explain::{Focus, explainer};
use crate::methods::Method;
use crate::platform::desktop;
use crate::scene::{BodyKind, Framing, Panel, Scene, Topic, View};
use crate::text::keyword::{Keyword, keywords};

macro_rules! actions {
    ($($group:literal: $($variant:ident $name:literal $($modifier:ident)* + $key:ident,)+;)+) => {
        keywords! {
            pub enum Action { $($($variant = $name,)+)+ }
        }

        impl Action {
            /// The menus, and the sections of the help.
            pub const GROUPS: &[(&str, &[Self])] = &[$(($group, &[$(Self::$variant),+])),+];

            pub fn shortcut(self) -> KeyboardShortcut {
                match self {
                    $($(Self::$variant => KeyboardShortcut::new(Modifiers::NONE $(.plus(Modifiers::$modifier))*, Key::$key),)+)+
                }
            }
        }
    };
}

actions! {
    "file":
        New "new" COMMAND + N, Open "open" COMMAND + O, Save "save" COMMAND + S, SaveAs "save-as" COMMAND SHIFT + S,
        Revert "revert" COMMAND + R,
        ImportMesh "import-mesh" COMMAND + I, Screenshot "screenshot" + F12, Preview "preview" + F6, Record "record" + F9,
        Export "export" COMMAND + E, Quit "quit" COMMAND + Q,;
    "edit":
        Undo "undo" COMMAND + Z, Redo "redo" COMMAND SHIFT + Z, Add "add" + A, SelectNext "select-next" + S,
        Duplicate "duplicate" COMMAND + D, Rename "rename" + F2, Delete "delete" + Delete, Velocity "velocity" + V,
        Flip "flip" + F,
        Method "method" + M, Response "response" + E, StartHere "start-here" SHIFT + Home, Snap "snap" + G,
        EditCode "edit-code" + I, StartEmpty "start-empty" SHIFT + I, CodeFile "code-file" COMMAND SHIFT + I, Hunt "hunt" + U,;
    "view":
        Whole "whole" + Num1, CloseUp "close-up" + Num2, EdgeOn "edge-on" + Num3, FaceOn "face-on" + Num4, Topic "topic" + T,
        Panels "panels" + P, Compare "compare" + W, Map "map" SHIFT + M, Dialect "dialect" + D, CopyCode "copy-code" SHIFT + D, Theme "theme" COMMAND + T,
        Language "language" COMMAND + L, Larger "larger" COMMAND + Equals, Smaller "smaller" COMMAND + Minus,;
    "time":
        Play "play" + Space, PreviousTick "previous-tick" + ArrowLeft, NextTick "next-tick" + ArrowRight, Restart "restart" + Home,
        End "end" + End, PreviousHit "previous-hit" + B, NextHit "next-hit" + N, PreviousLine "previous-line" + ArrowUp,
        NextLine "next-line" + ArrowDown, Earlier "earlier" + Comma, Later "later" + Period, Slower "slower" + OpenBracket,
        Faster "faster" + CloseBracket, Loop "loop" + L,;
    "lessons":
        Course "course" + C, PreviousStep "previous-step" + PageUp, NextStep "next-step" + PageDown, ResetStep "reset-step" + R,
        Hint "hint" + H, Present "present" + F5, Pointer "pointer" + O, Keys "keys" + K, Author "author" + F4,
        AddStep "add-step" COMMAND + Enter, Spread "spread" COMMAND SHIFT + Enter, StepEarlier "step-earlier" COMMAND + PageUp,
        StepLater "step-later" COMMAND + PageDown,
        Help "help" + Questionmark,;
}

/// The word after `now`, going round.
fn next<K: Keyword>(now: K) -> K {
    K::ALL[(K::ALL.iter().position(|&word| word == now).unwrap_or(0) + 1) % K::ALL.len()]
}

impl Action {
    pub fn keys(self) -> String {
        spell(self.shortcut())
    }

    fn framing(self) -> Option<Framing> {
        Framing::parse(self.name())
    }
}

pub fn spell(shortcut: KeyboardShortcut) -> String {
    let key = match shortcut.logical_key {
        Key::ArrowLeft => "←",
        Key::ArrowRight => "→",
        Key::ArrowUp => "↑",
        Key::ArrowDown => "↓",
        Key::Equals => "+",
        other => other.symbol_or_name(),
    };
    chord(shortcut.modifiers, key, desktop::IS_MACOS)
}

/// Keys under the names that a Mac's or a PC's keyboard gives them.
pub fn chord(modifiers: Modifiers, keys: &str, is_mac: bool) -> String {
    format!("{} {keys}", ModifierNames::NAMES.format(&modifiers, is_mac).replace('+', " "))
        .trim()
        .to_owned()
}

impl Window<'_> {
    pub fn can(&self, action: Action) -> bool {
        let session = self.session;
        match action {
            Action::Undo => session.can_undo(),
            Action::Redo => session.can_redo(),
            Action::Duplicate | Action::Rename | Action::Delete => session.selected.is_some(),
            Action::PreviousStep | Action::NextStep | Action::ResetStep => {
                session.lesson.step.is_some()
            }
            Action::Hint => {
                session.current_step().is_some_and(|step| step.all_hints().next().is_some())
            }
            Action::Spread => {
                session.changed_from().is_some() && session.file.document.steps.len() > 1
            }
            Action::CopyCode => crate::app::ui::cards::code::lines(self).is_some(),
            Action::EditCode => {
                self.listing_as_script().is_some() || self.explanation.shows_own_code()
            }
            Action::Hunt => self.explanation.shows_own_code(),
            Action::CodeFile => {
                !session.draft().script_code().is_empty() || session.draft().code_file.is_in_use()
            }
            Action::Revert => session.file.has_conflict,
            Action::StepEarlier | Action::StepLater => {
                session.lesson.step.is_some() && session.lesson.is_authoring
            }
            Action::Flip => self.flat_wall().is_some(),
            _ => true,
        }
    }

    /// The selected body if it is a quad or a triangle, or else the wall being explained if that
    /// is.
    fn flat_wall(&self) -> Option<usize> {
        let explained = self.explanation.wall().map(|wall| self.explanation.setup.walls[wall].body);
        let kind = |body: usize| self.session.draft().bodies.get(body).map(|body| body.form.kind());
        self.session
            .selected
            .into_iter()
            .chain(explained)
            .find(|&body| matches!(kind(body), Some(BodyKind::Quad | BodyKind::Triangle)))
    }

    /// In a lesson or a presentation the comparison is a passing look, and otherwise it is
    /// remembered.
    fn is_on_a_page(&self) -> bool {
        self.modes.is_presenting || self.session.lesson.step.is_some()
    }

    /// For an action that is a switch, whether it is on.
    pub fn is_on(&self, action: Action) -> Option<bool> {
        match action {
            Action::Snap => Some(self.preferences.snap),
            Action::Compare if self.is_on_a_page() => Some(self.modes.shows_comparison),
            Action::Compare => Some(self.preferences.is_open(Fold::Comparison)),
            Action::Hunt => Some(self.session.hunt.is_on),
            Action::Map => Some(self.view().has(Panel::Map)),
            Action::Loop => Some(self.view().looping),
            Action::Pointer => Some(self.modes.shows_pointer),
            Action::Keys => Some(self.modes.shows_keys),
            Action::Author => Some(self.session.lesson.is_authoring),
            Action::Record => Some(self.film.is_recording),
            _ => action.framing().map(|framing| framing == self.view().camera.framing),
        }
    }

    pub fn perform(&mut self, context: &egui::Context, action: Action) {
        if !self.can(action) {
            return;
        }
        let scene = self.session.draft();
        let selected = self.session.selected;
        let command = match action {
            Action::Undo => Command::Undo,
            Action::Redo => Command::Redo,
            Action::SelectNext => Command::Select(Some(selected.map_or(0, |index| index + 1))),
            Action::Duplicate => Command::Duplicate,
            Action::Delete => Command::Delete,
            Action::Method => {
                let method =
                    Some(next(scene.method)).filter(|method| scene.methods().contains(method));
                Command::Edit(
                    Scene { method: method.unwrap_or(Method::ALL[0]), ..scene.clone() },
                    None,
                )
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
            Action::Author => Command::SetAuthoring(!self.session.lesson.is_authoring),
            Action::Spread => Command::EditSteps(StepEdit::ApplyToAllSteps),
            Action::AddStep => {
                self.commands.push(Command::SetAuthoring(true));
                self.keyboard.wants_caption = true;
                Command::EditSteps(StepEdit::Add(self.camera_to_save()))
            }
            other => return self.perform_on_window(context, other),
        };
        self.commands.push(command);
    }

    /// The actions that are about the window and its files, more than about the scene.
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
            Action::Open => self.pick(Purpose::Open),
            Action::Save => self.save(None),
            Action::SaveAs => self.pick(Purpose::Save(None)),
            Action::ImportMesh => self.pick(Purpose::Mesh),
            Action::EditCode => self.edit_code(),
            Action::StartEmpty => *self.dialog = Some(Dialog::Tasks),
            Action::CodeFile => self.pick(Purpose::Code),
            Action::Quit => self.leave_for(Next::Quit),
            Action::Screenshot => self.requests.push(Request::Screenshot),
            Action::Preview => self.requests.push(Request::TogglePreview),
            Action::Record => self.requests.push(Request::ToggleRecording),
            Action::Export => *self.dialog = Some(Dialog::Export),
            Action::Add => *self.dialog = Some(Dialog::Add),
            Action::Course => *self.dialog = Some(Dialog::Course),
            Action::Help => *self.dialog = Some(Dialog::Help),
            Action::Rename => self.keyboard.wants_focus = Some("name"),
            Action::Velocity => self.keyboard.wants_focus = Some("velocity"),
            Action::Snap => preferences.snap ^= true,
            Action::Theme => look.theme = *preferences.theme.insert(next(look.theme)),
            Action::Language => look.language = *preferences.language.insert(next(look.language)),
            Action::Dialect => look.dialect = *preferences.code.insert(next(look.dialect)),
            Action::Larger => preferences.text_size = resize(preferences.text_size, 0.1),
            Action::Smaller => preferences.text_size = resize(preferences.text_size, -0.1),
            Action::Present => self.modes.is_presenting ^= true,
            Action::Pointer => self.modes.shows_pointer ^= true,
            Action::Keys => self.modes.shows_keys ^= true,
            Action::Compare if !crate::app::ui::cards::compare::applies(&self.page) => {
                self.page.commands.push(Command::Notify(crate::text::msg!("nothing-to-compare")));
            }
            Action::Compare if is_on_a_page => self.modes.shows_comparison ^= true,
            Action::Compare => preferences.toggle(Fold::Comparison),
            Action::Topic => self.explain(next(self.view().topic)),
            Action::Loop => self.show(|view| view.looping ^= true),
            Action::Slower => self.show(|view| view.rate = (view.rate / 2.0).max(View::RATE.0)),
            Action::Faster => self.show(|view| view.rate = (view.rate * 2.0).min(View::RATE.1)),
            Action::Panels => self
                .show(|view| (view.panels, view.controls) = (View::default().panels, Vec::new())),
            Action::Map => self.show(|view| toggle(&mut view.panels, Panel::Map)),
            Action::CopyCode => {
                let listing = crate::app::ui::cards::code::lines(self).map(|(listing, _)| listing);
                let response = if self.explanation.shows_code() {
                    self.explanation.setup.response_code()
                } else {
                    ""
                };
                let source = listing
                    .map(|listing| listing.source(listing.dialect(self.look.dialect), response));
                context.copy_text(source.unwrap_or_default());
                self.commands.push(Command::Notify(crate::text::msg!("copied")));
            }
            _ => {}
        }
        context.request_repaint();
    }

    /// Turns to a topic, set up so that there is something to see.
    pub fn explain(&mut self, topic: Topic) {
        let ranges = self.explanation.flat().map(|flat| flat.extent.ranges());
        let halfway = f64::from(self.picture.view_state.scene.ticks / 2);
        self.show(|view| {
            view.topic = topic;
            if let Some((s, t)) = ranges
                && view.point == View::default().point
            {
                view.point = [0.6 * s[1] + 0.4 * s[0], 0.3 * t[1] + 0.7 * t[0]]
                    .map(|x| crate::figure::number::rounded(x, 2));
            }
            view.along = if view.along == View::default().along { halfway } else { view.along };
            if (explainer(topic).properties().focus == Focus::Crowd)
                != view.shows(crate::scene::Overlay::Boxes)
            {
                toggle(&mut view.show, crate::scene::Overlay::Boxes);
            }
        });
    }
}
