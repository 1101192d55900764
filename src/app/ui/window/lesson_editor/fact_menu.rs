//! The menu from which a teacher chooses a fact, such as `hit-tick`, to quote or to ask about. It
//! lists the facts that have a value in the current scene.

use bevy_egui::egui::containers::menu::{MenuButton, MenuConfig};
use bevy_egui::egui::{Button, Id, PopupCloseBehavior, RichText, ScrollArea, Ui, vec2};

use crate::app::ui::window::context::AppWindow;
use crate::explain::FactValue;
use crate::methods::Method;
use crate::scene::fact::{Fact, Quantity};
use crate::text::keyword::Keyword;
use crate::text::msg;

/// Which facts a menu lists.
#[derive(Clone, Copy, PartialEq)]
pub enum Listed {
    All,
    /// Only what can be guessed or compared: a number, or a yes or no.
    Scalars,
}

/// A button that opens the menu. Returns the fact that was chosen in this frame, if any.
pub fn show(
    ui: &mut Ui,
    window: &AppWindow,
    label: String,
    tip_key: &str,
    listed: Listed,
) -> Option<Fact> {
    let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let menu = MenuButton::from_button(Button::new(label).truncate()).config(config);
    let (response, chosen) = menu.ui(ui, |ui| {
        ui.set_width(560.0);
        let method = method_row(ui, window);
        let area = ScrollArea::vertical().max_height(380.0);
        area.show(ui, |ui| list(ui, window, method, listed)).inner
    });
    response.on_hover_text(window.say(tip_key));
    chosen?.inner
}

/// Chooses the method whose facts are listed. `None` stands for the scene's own method.
fn method_row(ui: &mut Ui, window: &AppWindow) -> Option<Method> {
    let id = Id::new("method of a fact");
    let mut chosen: Option<Method> = ui.data(|data| data.get_temp(id)).flatten();
    ui.horizontal(|ui| {
        let tip = window.say("tip-fact-method");
        ui.selectable_value(&mut chosen, None, window.say("this-method")).on_hover_text(&tip);
        for &method in window.explanation.setup.scene.methods().iter() {
            ui.selectable_value(&mut chosen, Some(method), method.name()).on_hover_text(&tip);
        }
    });
    ui.data_mut(|data| data.insert_temp(id, chosen));
    ui.separator();
    chosen
}

fn list(ui: &mut Ui, window: &AppWindow, method: Option<Method>, listed: Listed) -> Option<Fact> {
    let is_scalar = listed == Listed::Scalars;
    let mut chosen = None;
    for &quantity in Quantity::ALL {
        let whole = Fact { method, quantity, axis: None };
        // A vector is listed whole, or as its three components.
        let axes: &[Option<usize>] = match window.explanation.answer(whole) {
            FactValue::Nothing => &[],
            FactValue::Words(_) if is_scalar => &[],
            FactValue::Vector(_) if is_scalar => &[Some(0), Some(1), Some(2)],
            _ => &[None],
        };
        for fact in axes.iter().map(|&axis| Fact { axis, ..whole }) {
            let value: String =
                window.explanation.wording(fact, window.language).chars().take(24).collect();
            let button =
                Button::new(about(window, fact)).right_text(RichText::new(value).weak()).truncate();
            let button = ui.add(button.min_size(vec2(ui.available_width(), 0.0)));
            if button.on_hover_text(fact.to_string()).clicked() {
                chosen = Some(fact);
                ui.close();
            }
        }
    }
    chosen
}

/// What a fact means, in a few words.
pub fn about(window: &AppWindow, fact: Fact) -> String {
    let mut words = msg!(format!("about-{}", fact.quantity.name()));
    if let Some(axis) = fact.axis {
        words = msg!("about-one-axis", what = words, axis = ["x", "y", "z"][axis]);
    }
    if let Some(method) = fact.method {
        words = msg!("about-one-method", what = words, method = method.name());
    }
    window.tell(&words)
}
