//! The right-hand panel: the choice of topic, and the formula, code and comparison that explain it.

use bevy_egui::egui::{Align, Button, ComboBox, Layout, ScrollArea, Ui, vec2};

use super::actions::Action;
use super::context::{AppWindow, toggle};
use super::widgets::{self, Icon, faint};
use super::{definition_controls, map_panel};
use crate::app::session::preferences::Fold;
use crate::app::ui::cards::{self, CardChoice};
use crate::explain::Focus;
use crate::figure::listing::Listing;
use crate::scene::{Overlay, Panel};
use crate::sim::Target;
use crate::text::{Dialect, msg};

const MAX_LISTED: usize = 300;

pub fn show(ui: &mut Ui, window: &mut AppWindow) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let view = window.view();
        let mut scale = (ui.available_width() / 372.0).clamp(0.92, 1.25);
        // A formula that has the panel to itself is set larger.
        if !view.has(Panel::Code) && !view.has(Panel::Compare) && !view.has(Panel::Chart) {
            scale *= 1.2;
        }
        ui.horizontal(|ui| {
            ui.label(cards::title(window));
            topic_list(ui, window);
        });
        map_panel::show(ui, window, scale, 320.0 * scale);
        pair_picker(ui, window);
        wall_view_switch(ui, window);
        let explanation = &window.explanation;
        let has_own_stages = explanation.is_diagram() || explanation.properties.is_about_a_place;
        if has_own_stages && explanation.stage_count() > 0 {
            ui.horizontal(|ui| stepper(ui, window));
        }
        definition_controls::sliders(ui, window, ui.available_width());
        let formula = view.has(Panel::Formula);
        cards::show(ui, window, CardChoice { formula, ..CardChoice::NONE }, scale);
        ui.scope(|ui| definition_controls::plane_forms(ui, window));
        code_and_comparison(ui, window, scale);
    });
}

/// The drop-down list of topics. A plain scene's first screen leaves it out, to stay simple.
fn topic_list(ui: &mut Ui, window: &mut AppWindow) {
    let setup = window.explanation.setup;
    let is_wanted = window.preferences.is_open(Fold::Tools)
        || !window.explanation.properties.is_the_method
        || setup.scene.has_gravity()
        || setup.has_moving_walls();
    if !is_wanted || window.has_limited_controls() || window.session.exercise().is_some() {
        return;
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let mut topic = window.view().topic;
        let language = window.language;
        let name = |topic| language.label("topic", topic);
        if widgets::drop_down(ui, language, "topic", &mut topic, 140.0, name) {
            window.choose_topic(topic);
        }
    });
}

fn code_and_comparison(ui: &mut Ui, window: &mut AppWindow, scale: f32) {
    let view = window.view();
    let shows_comparison = shows_comparison(window);
    let mut shows_code = false;
    if view.has(Panel::Code)
        && let Some((listing, lines)) = cards::code::lines(window)
    {
        // A long listing and the comparison do not both fit a small window. The listing gives way,
        // unless it is being stepped through.
        let needed = (425.0 + 21.0 * lines.len() as f32) * scale;
        let is_cramped = shows_comparison && ui.clip_rect().height() < needed;
        shows_code = !is_cramped || view.stage.is_some();
        code_toolbar(ui, window, listing);
    }
    cards::show(ui, window, CardChoice { code: shows_code, ..CardChoice::NONE }, scale);
    if shows_code && view.offers("method") && window.listing_as_script().is_some() {
        ui.horizontal(|ui| {
            window.action_button(ui, Action::EditCode);
            window.action_button(ui, Action::StartEmpty);
        });
    }
    cards::show(ui, window, CardChoice { comparison: shows_comparison, ..CardChoice::NONE }, scale);
    if shows_comparison && !window.has_limited_controls() {
        window.action_button(ui, Action::Map);
    }
}

/// The checkbox that makes the view travel with a moving wall.
fn wall_view_switch(ui: &mut Ui, window: &mut AppWindow) {
    if window.explanation.has_moving_wall() && !window.explanation.properties.is_a_call {
        let overlay = Overlay::WallView;
        let mut is_on = window.view().shows(Overlay::WallView);
        let switch = ui.checkbox(&mut is_on, window.say("wall-view-switch"));
        if switch.on_hover_text(window.language.label("tip-overlay", overlay)).changed() {
            window.show(|view| toggle(&mut view.show, overlay));
        }
    }
}

/// The comparison of the methods is shown if the view has it in place of the code, or if the viewer
/// has opened it.
pub fn shows_comparison(window: &AppWindow) -> bool {
    let replaces_code = window.view().has(Panel::Compare) && !window.view().has(Panel::Code);
    (replaces_code || window.is_on(Action::Compare)) && cards::compare::applies(window)
}

/// The two buttons that step through the code or the iterations, and how far they have got.
pub fn stepper(ui: &mut Ui, window: &mut AppWindow) {
    window.icon_button(ui, Icon::Up, Action::PreviousLine, vec2(26.0, 21.0));
    window.icon_button(ui, Icon::Down, Action::NextLine, vec2(26.0, 21.0));
    let count = window.explanation.stage_count();
    let stage = window.view().stage;
    let text = match stage {
        Some(stage) if count > 0 => msg!("stage-of", stage = stage.min(count), count = count),
        _ => msg!("step-through"),
    };
    // The extra tools leave no room for the words "step through".
    if stage.is_some() || !(offers_dialects(window) && window.explanation.shows_code()) {
        ui.label(faint(window.tell(&text)));
    }
}

pub fn compare_button(ui: &mut Ui, window: &mut AppWindow) {
    let compare = Button::new(window.say("compare")).selected(window.is_on(Action::Compare));
    window.bind(ui.add(compare), Action::Compare);
}

/// A plain scene's first screen leaves the choice of language out, to stay simple.
fn offers_dialects(window: &AppWindow) -> bool {
    window.preferences.is_open(Fold::Tools) || window.view().listing.is_some()
}

fn code_toolbar(ui: &mut Ui, window: &mut AppWindow, listing: Listing) {
    ui.horizontal(|ui| {
        let is_a_test = window.explanation.shows_code();
        if is_a_test {
            stepper(ui, window);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if is_a_test {
                compare_button(ui, window);
                if !offers_dialects(window) {
                    return;
                }
            }
            window.bind(ui.button(window.say("copy")), Action::CopyCode);
            let mut dialect = listing.dialect(window.picture.dialect());
            let title = |dialect: Dialect| dialect.title().to_owned();
            if listing.dialect(Dialect::Rust) == Dialect::Rust
                && widgets::drop_down(ui, window.language, "dialect", &mut dialect, 58.0, title)
            {
                window.choose_dialect(dialect);
            }
        });
    });
}

/// Two lists that choose the pair of bodies to explain, and a button that goes back to explaining
/// whichever pair collides next.
pub fn pair_picker(ui: &mut Ui, window: &mut AppWindow) {
    let explanation = &window.explanation;
    let setup = explanation.setup;
    let has_one_pair = setup.spheres.len() + setup.walls.len() <= 2;
    if window.has_limited_controls() || has_one_pair || explanation.is_crowd() {
        return;
    }
    let colliding = explanation.pair.map(|pair| [Target::Sphere(pair.sphere), pair.target]);
    let Some(bodies) = explanation.shapes.or(colliding) else { return };
    let names = bodies.map(|body| body.name(setup));
    let is_about_shapes = explanation.properties.focus == Focus::Shapes;
    ui.horizontal(|ui| {
        for side in 0..2 {
            // The first of a colliding pair is always a sphere.
            let most_walls = if side == 1 || is_about_shapes { MAX_LISTED } else { 0 };
            let walls = setup.walls.iter().take(most_walls).map(|wall| &wall.name);
            let spheres = setup.spheres.iter().take(MAX_LISTED).map(|sphere| &sphere.name);
            let list = ComboBox::from_id_salt(("pair", side))
                .width(100.0)
                .truncate()
                .selected_text(window.called(names[side]));
            let list = list.show_ui(ui, |ui| {
                for name in walls.chain(spheres).filter(|name| *name != names[1 - side]) {
                    if ui.selectable_label(name == names[side], window.called(name)).clicked() {
                        let mut pair = names.map(String::from);
                        pair[side].clone_from(name);
                        window.show(|view| view.pair = pair.into());
                    }
                }
            });
            list.response.on_hover_text(window.say("tip-pair"));
        }
        if is_about_shapes {
            return;
        }
        let is_automatic = window.view().pair.is_empty();
        let next = Button::new(window.say("next-to-collide")).selected(is_automatic);
        if ui.add(next).on_hover_text(window.say("tip-next-to-collide")).clicked() {
            let pair = if is_automatic { names.map(String::from).into() } else { Vec::new() };
            window.show(|view| view.pair = pair);
        }
    });
}
