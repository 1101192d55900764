//! Every method's first hit beside the true one. A click on a row chooses that method.

use bevy_egui::egui::{Sense, Ui, vec2};

use crate::collision::Method;
use crate::explain::Ink;
use crate::explain::number::Number;
use crate::keyword::Keyword;
use crate::scene::{Overlay, Scene, Topic};
use crate::session::Command;
use crate::sim::compare::Cause;
use crate::text::msg;
use crate::ui::{Page, color};

pub fn applies(page: &Page) -> bool {
    page.view().topic == Topic::Method && page.subject.pair.is_some()
}

pub fn show(ui: &mut Ui, page: &mut Page, scale: f32) {
    let scene = &page.subject.setup.scene;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for &method in Method::ALL {
            let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 21.0 * scale), Sense::CLICK);
            let fill = if method == scene.method {
                page.palette.chosen
            } else if response.hovered() {
                page.palette.control
            } else {
                page.palette.card
            };
            ui.painter().rect_filled(rect, 5.0, color(fill));
            let (when, why) = match page.subject.study.comparison(method).filter(|_| !page.stage.shot.veiled) {
                None => (if page.stage.shot.veiled { "?" } else { "…" }.to_owned(), String::new()),
                Some((Some(hit), Cause::Reference)) => (
                    page.tell(&msg!("tick-number", tick = hit.tick)),
                    page.tell(&msg!("true-touch", l = Number::beside(hit.l, &[0.0, 1.0]).equals_text())),
                ),
                Some((hit, cause)) => (
                    page.tell(&hit.map_or(msg!("no-hit"), |hit| msg!("tick-number", tick = hit.tick))),
                    page.language.label("cause", cause),
                ),
            };
            let name_ink = if page.view().shows(Overlay::Race) { Ink::of_method(method) } else { Ink::Text };
            let why_ink = if method == scene.method { Ink::Text } else { Ink::Faint };
            let em = (12.5 * scale).min(rect.width() / 29.0);
            for (x, text, ink) in
                [(0.6, method.name().to_owned(), name_ink), (7.2, when, Ink::Text), (14.2, why, why_ink)]
            {
                let galley = ui.painter().layout_job(page.prose(&text, em, ink));
                ui.painter().galley(rect.left_center() + vec2(x * em, -galley.size().y / 2.0), galley, page.ink(ink));
            }
            if response.clicked() && page.view().offers("method") {
                page.commands.push(Command::Edit(Scene { method, ..Scene::clone(scene) }, None));
            }
        }
    });
}
