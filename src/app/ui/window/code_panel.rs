//! The right-hand panel while the test is the learner's own, and the ways in which such code
//! begins.

use bevy_egui::egui::{
    Align, Button, Frame, Grid, Id, Label, Layout, RichText, ScrollArea, Ui, vec2,
};

use super::actions::Action;
use super::context::Window;
use super::state::Dialog;
use super::{code_editor, hunt_panel, map_panel, reasoning};
use crate::app::session::{Command, Seek};
use crate::app::ui::cards::{self, CardChoice};
use crate::app::ui::convert::color;
use crate::geometry::{Piece, Solid};
use crate::methods::Input;
use crate::scene::{Framing, Panel, Setup, Topic};
use crate::script::{Code, Mover, TargetKind, Task};
use crate::text::msg;

pub fn is_open(window: &Window) -> bool {
    window.explanation.shows_own_code() && window.view().has(Panel::Code)
}

pub fn show(ui: &mut Ui, window: &mut Window) {
    let scale = (ui.available_width() / 480.0).clamp(0.92, 1.25);
    ui.horizontal(|ui| {
        ui.label(cards::title(window));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if window.view().offers("method") && !window.session.is_an_exercise() {
                let is_in_a_file = window.session.draft().code_file.is_in_use();
                let key = if is_in_a_file { "code-into-scene" } else { "action-code-file" };
                window.wire(
                    ui.add_enabled(window.can(Action::CodeFile), Button::new(window.say(key))),
                    Action::CodeFile,
                );
                window.button(ui, Action::StartEmpty);
            }
        });
    });
    reasoning::pair_picker(ui, window);
    ui.horizontal(|ui| {
        reasoning::stepper(ui, window);
        if ui.memory(|memory| memory.has_focus(code_editor::id())) {
            ui.label(RichText::new(window.say("code-escape")).size(12.5).weak());
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            reasoning::compare_button(ui, window);
            if !window.session.is_an_exercise() {
                window.wire(
                    ui.add(Button::new(window.say("hunt")).selected(window.session.hunt.is_on)),
                    Action::Hunt,
                );
            }
        });
    });
    // The verdict stays in view however long the code is, so the code gets what that left over last
    // time.
    let footer_id = Id::new("under the code");
    let footer: f32 = ui.data(|data| data.get_temp(footer_id)).unwrap_or(80.0);
    let card = Frame::new()
        .fill(color(window.palette.card))
        .corner_radius(7.0)
        .inner_margin(vec2(4.0, 4.0))
        .show(ui, |ui| {
            let height = (ui.available_height() - footer - 10.0).max(150.0);
            ScrollArea::vertical().max_height(height).auto_shrink([false, true]).show(ui, |ui| {
                Frame::new()
                    .inner_margin(vec2(5.0, 4.0))
                    .show(ui, |ui| code_editor::show(ui, window, 13.0 * scale));
            });
        });
    window.cards[1] = Some(card.response.rect);
    let footer_area = ScrollArea::vertical().id_salt(footer_id).min_scrolled_height(0.0);
    let height = footer_area.show(ui, |ui| under_the_code(ui, window, scale)).content_size.y;
    if (height - footer).abs() > 0.5 {
        ui.data_mut(|data| _ = data.insert_temp(footer_id, height));
        ui.ctx().request_repaint();
    }
}

fn under_the_code(ui: &mut Ui, window: &mut Window, scale: f32) {
    let draft = window.session.draft();
    if let Some((_, invalid)) = window
        .session
        .rejected
        .iter()
        .flat_map(|rejected| &rejected.faults)
        .find(|(_, invalid)| invalid.key == "code")
    {
        super::widgets::error(ui, window.tell(&invalid.cause));
    }
    if draft.code_file.is_in_use() {
        let name = draft.code_file.found_at.file_name().unwrap_or_default().to_string_lossy();
        ui.add(
            Label::new(
                RichText::new(window.tell(&msg!("code-kept-in", file = &*name))).size(12.5).weak(),
            )
            .wrap(),
        );
    }
    if draft.script_code().text.trim().is_empty() {
        ui.label(window.say("code-invitation"));
    } else {
        let formula = window.view().has(Panel::Formula);
        let wanted = CardChoice { formula, code: false, comparison: reasoning::has_table(window) };
        cards::show(ui, window, wanted, scale);
        hunt_panel::show(ui, window, scale);
        map_panel::show(ui, window, scale, 230.0 * scale);
    }
}

/// The dialog of "Start empty": each mover against each target that the scene has. Returns whether
/// one was chosen.
pub fn tasks(ui: &mut Ui, window: &mut Window) -> bool {
    let targets: Vec<TargetKind> = TargetKind::PLAIN
        .into_iter()
        .filter(|&target| has(window.explanation.setup, target))
        .collect();
    ui.heading(window.say("tasks-title"));
    ui.label(window.say(if targets.is_empty() { "tasks-none" } else { "tasks-help" }));
    ui.add_space(6.0);
    let mut chosen = None;
    Grid::new("tasks").spacing([8.0, 8.0]).show(ui, |ui| {
        for mover in Mover::PLAIN.into_iter().filter(|_| !targets.is_empty()) {
            ui.label(window.language.label("mover", mover));
            for &target in &targets {
                let task = Task { mover, target };
                let language = window.language;
                let tip = format!(
                    "{}\n{}",
                    language.label("code-about", mover),
                    language.label("code-about", target)
                );
                if ui
                    .add_sized([118.0, 24.0], Button::new(task.name()))
                    .on_hover_text(tip)
                    .clicked()
                {
                    chosen = Some(task);
                }
            }
            ui.end_row();
        }
    });
    if let Some(task) = chosen {
        window.begin_code(&task.empty_function(window.language));
    }
    chosen.is_some()
}

/// How wide that dialog must be.
pub fn width_of_tasks(window: &Window) -> f32 {
    let count = TargetKind::PLAIN
        .into_iter()
        .filter(|&target| has(window.explanation.setup, target))
        .count();
    200.0 + 126.0 * count.max(2) as f32
}

pub fn has(setup: &Setup, target: TargetKind) -> bool {
    let other_sphere =
        setup.spheres.get(1).map(|sphere| Solid::ball(sphere.position, sphere.radius));
    setup.walls.iter().any(|wall| target.fits(&wall.shape))
        || other_sphere.is_some_and(|ball| target.fits_piece(Piece::Solid(&ball)))
}

impl Window<'_> {
    /// The listing on show, as a script.
    pub fn listing_as_script(&self) -> Option<&'static str> {
        let pair_test = cards::code::pair_test(self)?;
        pair_test.method.script(&Input::of(&pair_test.trace)?)
    }

    pub fn edit_code(&mut self) {
        match self.listing_as_script() {
            Some(script) => self.begin_code(script),
            None if self.session.draft().script_code().is_empty() => {
                *self.dialog = Some(Dialog::Tasks)
            }
            None => self.keyboard.wants_code = true,
        }
    }

    fn begin_code(&mut self, text: &str) {
        let draft = self.session.draft();
        self.commands.push(Command::Edit(draft.with_code(Code::new(text)), None));
        self.show(|view| {
            view.topic = Topic::Method;
            if !view.has(Panel::Code) {
                view.panels.push(Panel::Code);
            }
        });
        self.commands.push(Command::Seek(Seek::Stage(None)));
        // At tick 0 nothing has been tested, and there would be no values to see.
        if self.view().tick == 0 && self.session.lesson.step.is_none() {
            self.commands
                .extend([Command::Seek(Seek::Hit(1)), Command::SetFraming(Framing::CloseUp)]);
        }
        if !draft.code.is_empty() && *draft.code.text != *text {
            self.commands.push(Command::Notify(msg!("code-replaced")));
        }
        self.keyboard.wants_code = true;
    }
}
