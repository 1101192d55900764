//! The right-hand panel: what to explain, and the cards that explain it.

use bevy_egui::egui::{Align, Button, ComboBox, Layout, RichText, ScrollArea, Ui, vec2};

use super::actions::Action;
use super::context::Window;
use super::definitions;
use super::widgets::{self, Icon};
use crate::explain::Focus;
use crate::figure::listing::{Dialect, Listing};
use crate::scene::Panel;
use crate::session::{Command, Seek};
use crate::sim::Target;
use crate::text::msg;
use crate::ui::cards;

const MOST_LISTED: usize = 300;

pub fn show(ui: &mut Ui, window: &mut Window) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let (view, scale) = (window.view(), (ui.available_width() / 372.0).clamp(0.92, 1.25));
        // A formula that has the panel to itself is set larger.
        let is_alone = !view.has(Panel::Code) && !view.has(Panel::Compare) && !view.has(Panel::Chart);
        let scale = if is_alone { 1.2 * scale } else { scale };
        let is_free = view.controls.is_empty();
        ui.horizontal(|ui| {
            ui.label(cards::title(window));
            if is_free {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let (mut topic, language) = (view.topic, window.language);
                    if widgets::choice(ui, "topic", &mut topic, 140.0, |topic| language.label("topic", topic)) {
                        window.explain(topic);
                    }
                });
            }
        });
        if is_free
            && window.subject.setup.spheres.len() + window.subject.setup.walls.len() > 2
            && !window.subject.is_crowd()
        {
            pair_picker(ui, window);
        }
        if window.subject.is_diagram() {
            ui.horizontal(|ui| stepper(ui, window));
        }
        definitions::sliders(ui, window, ui.available_width());
        cards::all(ui, window, [view.has(Panel::Formula), false, false], scale);
        ui.scope(|ui| definitions::plane_forms(ui, window));
        let code = if view.has(Panel::Code) { cards::code::probe(window) } else { None };
        let rows = code.map_or(0, |probe| probe.lines(Dialect::C, window.subject.study).len());
        let listing = code.map(|probe| probe.trace.listing);
        let has_table = view.has(Panel::Compare) && cards::compare::applies(window);
        // A long listing and the table do not both fit a small window, so they take turns.
        let take_turns =
            has_table && listing.is_some() && ui.clip_rect().height() < (400.0 + 21.0 * rows as f32) * scale;
        let shows_table = has_table && (!take_turns || (window.modes.prefers_comparison && view.stage.is_none()));
        if take_turns {
            tabs(ui, window, shows_table);
        }
        let listing = if take_turns && shows_table { None } else { listing };
        if let Some(listing) = listing {
            code_bar(ui, window, listing);
        }
        cards::all(ui, window, [false, listing.is_some(), shows_table], scale);
    });
}

fn tabs(ui: &mut Ui, window: &mut Window, shows_table: bool) {
    ui.columns(2, |columns| {
        for (ui, (key, is_table)) in columns.iter_mut().zip([("tab-code", false), ("tab-compare", true)]) {
            if ui
                .add_sized([ui.available_width(), 21.0], Button::new(window.say(key)).selected(is_table == shows_table))
                .clicked()
            {
                window.modes.prefers_comparison = is_table;
                window.commands.push(Command::Seek(Seek::Stage(None)));
            }
        }
    });
}

fn stepper(ui: &mut Ui, window: &mut Window) {
    window.icon_button(ui, Icon::Up, Action::PreviousLine, vec2(26.0, 21.0));
    window.icon_button(ui, Icon::Down, Action::NextLine, vec2(26.0, 21.0));
    let (count, stage) = (window.subject.stage_count(), window.view().stage);
    let text = match stage {
        Some(stage) if count > 0 => msg!("stage-of", stage = stage.min(count), count = count),
        _ => msg!("step-through"),
    };
    ui.label(RichText::new(window.tell(&text)).size(12.5).weak());
}

fn code_bar(ui: &mut Ui, window: &mut Window, listing: Listing) {
    ui.horizontal(|ui| {
        stepper(ui, window);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            window.wire(ui.button(window.say("copy")), Action::CopyCode);
            for (dialect, name) in [(Dialect::Rust, "Rust"), (Dialect::C, "C")]
                .into_iter()
                .filter(|(dialect, _)| listing.dialect(*dialect) == *dialect)
            {
                let is_chosen = listing.dialect(window.look.dialect) == dialect;
                let response = ui.add(Button::new(name).selected(is_chosen));
                if !is_chosen {
                    window.wire(response, Action::Dialect);
                }
            }
        });
    });
}

/// Each side is a body, or is left to whichever collides next.
fn pair_picker(ui: &mut Ui, window: &mut Window) {
    let (setup, pinned) = (window.subject.setup, &window.view().pair);
    let parties = window.subject.shapes.or(window.subject.pair.map(|pair| [Target::Sphere(pair.sphere), pair.target]));
    let Some(names) = parties.map(|parties| parties.map(|party| party.name(setup))) else { return };
    let is_convex = window.subject.traits.focus == Focus::Shapes;
    ui.horizontal(|ui| {
        for side in 0..2 {
            let spheres = setup.spheres.iter().take(MOST_LISTED).map(|sphere| &sphere.name);
            let most_walls = if side == 1 || is_convex { MOST_LISTED } else { 0 };
            let walls = setup.walls.iter().take(most_walls).map(|wall| &wall.name);
            ComboBox::from_id_salt(("pair", side))
                .width(100.0)
                .truncate()
                .selected_text(window.called(names[side]))
                .show_ui(ui, |ui| {
                    for name in walls.chain(spheres).filter(|name| *name != names[1 - side]) {
                        if ui.selectable_label(name == names[side], window.called(name)).clicked() {
                            let mut pair = names.map(String::from);
                            pair[side].clone_from(name);
                            window.show(|view| view.pair = pair.into());
                        }
                    }
                });
        }
        if !is_convex && ui.add(Button::new(window.say("next-to-collide")).selected(pinned.is_empty())).clicked() {
            window.show(|view| {
                view.pair = if view.pair.is_empty() { names.map(String::from).into() } else { Vec::new() }
            });
        }
    });
}
