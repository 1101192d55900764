//! The right-hand panel: what to explain, and the cards that explain it.

use bevy_egui::egui::{Align, Button, ComboBox, Layout, RichText, ScrollArea, Ui, vec2};

use super::actions::Action;
use super::context::{Window, toggle};
use super::widgets::{self, Icon};
use super::{definitions, map_panel};
use crate::app::session::preferences::Fold;
use crate::app::ui::cards::{self, CardChoice};
use crate::explain::Focus;
use crate::figure::listing::{Dialect, Listing};
use crate::scene::{Overlay, Panel};
use crate::sim::Target;
use crate::text::msg;

const MOST_LISTED: usize = 300;

pub fn show(ui: &mut Ui, window: &mut Window) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let view = window.view();
        let scale = (ui.available_width() / 372.0).clamp(0.92, 1.25);
        // A formula that has the panel to itself is set larger.
        let is_alone =
            !view.has(Panel::Code) && !view.has(Panel::Compare) && !view.has(Panel::Chart);
        let scale = if is_alone { 1.2 * scale } else { scale };
        let is_free = view.controls.is_empty();
        let is_driven = window.explanation.setup.scene.has_gravity()
            || window.explanation.setup.has_moving_walls();
        ui.horizontal(|ui| {
            ui.label(cards::title(window));
            if is_free
                && (window.preferences.is_open(Fold::Tools)
                    || !window.explanation.properties.is_the_method
                    || is_driven)
            {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let mut topic = view.topic;
                    let language = window.language;
                    if widgets::choice(ui, ("topic", language), &mut topic, 140.0, |topic| {
                        language.label("topic", topic)
                    }) {
                        window.explain(topic);
                    }
                });
            }
        });
        map_panel::show(ui, window, scale, 320.0 * scale);
        pair_picker(ui, window);
        wall_view_switch(ui, window);
        if window.explanation.is_diagram()
            || (window.explanation.properties.is_about_a_place
                && window.explanation.stage_count() > 0)
        {
            ui.horizontal(|ui| stepper(ui, window));
        }
        definitions::sliders(ui, window, ui.available_width());
        let formula = view.has(Panel::Formula);
        cards::show(ui, window, CardChoice { formula, ..CardChoice::NONE }, scale);
        ui.scope(|ui| definitions::plane_forms(ui, window));
        let code = cards::code::lines(window).filter(|_| view.has(Panel::Code));
        let listing = code.as_ref().map(|code| code.0);
        let rows = code.map_or(0, |code| code.1.len());
        let has_table = has_table(window);
        // A long listing and the table do not both fit a small window, so there the table takes its
        // place.
        let is_cramped =
            has_table && ui.clip_rect().height() < (425.0 + 21.0 * rows as f32) * scale;
        let shows_code = listing.is_some() && !(is_cramped && view.stage.is_none());
        if let Some(listing) = listing {
            code_bar(ui, window, listing);
        }
        cards::show(ui, window, CardChoice { code: shows_code, ..CardChoice::NONE }, scale);
        if shows_code && view.offers("method") && window.listing_as_script().is_some() {
            ui.horizontal(|ui| {
                window.button(ui, Action::EditCode);
                window.button(ui, Action::StartEmpty);
            });
        }
        cards::show(ui, window, CardChoice { comparison: has_table, ..CardChoice::NONE }, scale);
        if has_table && is_free {
            window.button(ui, Action::Map);
        }
    });
}

pub fn wall_view_switch(ui: &mut Ui, window: &mut Window) {
    if window.explanation.has_moving_wall() {
        let overlay = Overlay::WallView;
        let mut is_on = window.view().shows(Overlay::WallView);
        let switch = ui.checkbox(&mut is_on, window.say("wall-view-switch"));
        if switch.on_hover_text(window.language.label("tip-overlay", overlay)).changed() {
            window.show(|view| toggle(&mut view.show, overlay));
        }
    }
}

/// The comparison is on show if a view has it in place of the code, or if the viewer has asked for
/// it.
pub fn has_table(window: &Window) -> bool {
    let is_the_point = window.view().has(Panel::Compare) && !window.view().has(Panel::Code);
    (is_the_point || window.is_on(Action::Compare) == Some(true)) && cards::compare::applies(window)
}

pub fn stepper(ui: &mut Ui, window: &mut Window) {
    window.icon_button(ui, Icon::Up, Action::PreviousLine, vec2(26.0, 21.0));
    window.icon_button(ui, Icon::Down, Action::NextLine, vec2(26.0, 21.0));
    let count = window.explanation.stage_count();
    let stage = window.view().stage;
    let text = match stage {
        Some(stage) if count > 0 => msg!("stage-of", stage = stage.min(count), count = count),
        _ => msg!("step-through"),
    };
    // The tools leave no room for the invitation.
    if stage.is_some() || !window.preferences.is_open(Fold::Tools) {
        ui.label(RichText::new(window.tell(&text)).size(12.5).weak());
    }
}

pub fn compare_button(ui: &mut Ui, window: &mut Window) {
    let compare =
        Button::new(window.say("compare")).selected(window.is_on(Action::Compare) == Some(true));
    window.wire(ui.add(compare), Action::Compare);
}

fn code_bar(ui: &mut Ui, window: &mut Window, listing: Listing) {
    ui.horizontal(|ui| {
        let is_a_test = window.explanation.shows_code();
        if is_a_test {
            stepper(ui, window);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if is_a_test {
                compare_button(ui, window);
                if !window.preferences.is_open(Fold::Tools) {
                    return;
                }
            }
            window.wire(ui.button(window.say("copy")), Action::CopyCode);
            for (dialect, name) in [(Dialect::Rust, "Rust"), (Dialect::C, "C")]
                .into_iter()
                .filter(|(dialect, _)| listing.dialect(*dialect) == *dialect)
            {
                let is_chosen = listing.dialect(window.look.dialect) == dialect;
                let response = ui.add(Button::new(name).selected(is_chosen));
                if response.on_hover_text(window.tip(Action::Dialect)).clicked() && !is_chosen {
                    window.perform(ui.ctx(), Action::Dialect);
                }
            }
        });
    });
}

/// Each side is a body, or is left to whichever collides next.
pub fn pair_picker(ui: &mut Ui, window: &mut Window) {
    let setup = window.explanation.setup;
    let pinned = &window.view().pair;
    if !window.view().controls.is_empty()
        || setup.spheres.len() + setup.walls.len() <= 2
        || window.explanation.is_crowd()
    {
        return;
    }
    let parties = window
        .explanation
        .shapes
        .or(window.explanation.pair.map(|pair| [Target::Sphere(pair.sphere), pair.target]));
    let Some(names) = parties.map(|parties| parties.map(|party| party.name(setup))) else { return };
    let is_convex = window.explanation.properties.focus == Focus::Shapes;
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
                })
                .response
                .on_hover_text(window.say("tip-pair"));
        }
        let next = Button::new(window.say("next-to-collide")).selected(pinned.is_empty());
        if !is_convex && ui.add(next).on_hover_text(window.say("tip-next-to-collide")).clicked() {
            window.show(|view| {
                view.pair =
                    if view.pair.is_empty() { names.map(String::from).into() } else { Vec::new() }
            });
        }
    });
}
