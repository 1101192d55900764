//! A menu of the facts that have a value now, each with what it means.

use bevy_egui::egui::containers::menu::{MenuButton, MenuConfig};
use bevy_egui::egui::{Button, Id, PopupCloseBehavior, RichText, ScrollArea, Ui, vec2};

use crate::app::ui::window::context::Window;
use crate::explain::FactValue;
use crate::methods::Method;
use crate::scene::fact::{Fact, Quantity};
use crate::text::keyword::Keyword;
use crate::text::msg;

/// `is_scalar` leaves only what can be guessed or compared: a number, or a yes or no.
pub fn menu(
    ui: &mut Ui,
    window: &Window,
    (label, tip): (String, &str),
    is_scalar: bool,
) -> Option<Fact> {
    let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let (response, chosen) =
        MenuButton::from_button(Button::new(label).truncate()).config(config).ui(ui, |ui| {
            ui.set_width(560.0);
            let method = method_row(ui, window);
            ScrollArea::vertical()
                .max_height(380.0)
                .show(ui, |ui| list(ui, window, method, is_scalar))
                .inner
        });
    response.on_hover_text(window.say(tip));
    chosen?.inner
}

/// A fact is of the scene's own method, unless another is chosen.
fn method_row(ui: &mut Ui, window: &Window) -> Option<Method> {
    let id = Id::new("method of a fact");
    let mut chosen: Option<Method> = ui.data(|data| data.get_temp(id)).flatten();
    ui.horizontal(|ui| {
        for method in std::iter::once(None)
            .chain(window.explanation.setup.scene.methods().iter().copied().map(Some))
        {
            let label = method.map_or(window.say("this-method"), |method| method.name().to_owned());
            ui.selectable_value(&mut chosen, method, label)
                .on_hover_text(window.say("tip-fact-method"));
        }
    });
    ui.data_mut(|data| _ = data.insert_temp(id, chosen));
    ui.separator();
    chosen
}

fn list(ui: &mut Ui, window: &Window, method: Option<Method>, is_scalar: bool) -> Option<Fact> {
    let mut chosen = None;
    for &quantity in Quantity::ALL {
        let whole = Fact { method, quantity, axis: None };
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
            if ui
                .add(button.min_size(vec2(ui.available_width(), 0.0)))
                .on_hover_text(fact.to_string())
                .clicked()
            {
                chosen = Some(fact);
                ui.close();
            }
        }
    }
    chosen
}

/// What a fact means, in a few words.
pub fn about(window: &Window, fact: Fact) -> String {
    let mut words = msg!(format!("about-{}", fact.quantity.name()));
    if let Some(axis) = fact.axis {
        words = msg!("about-one-axis", what = words, axis = ["x", "y", "z"][axis]);
    }
    if let Some(method) = fact.method {
        words = msg!("about-one-method", what = words, method = method.name());
    }
    window.tell(&words)
}
