//! Every method's first hit beside the true one. A click on a row chooses that method.

use bevy_egui::egui::text::{LayoutJob, TextWrapping};
use bevy_egui::egui::{Sense, Ui, vec2};

use crate::app::session::Command;
use crate::app::ui::convert::color;
use crate::app::ui::page::Page;
use crate::figure::Ink;
use crate::figure::number::Number;
use crate::methods::Cause;
use crate::methods::Method;
use crate::scene::{Overlay, Scene};
use crate::sim::{Hit, Target};
use crate::text::keyword::Keyword;
use crate::text::{Message, msg};

pub fn applies(page: &Page) -> bool {
    page.explanation.pair.is_some() && !page.explanation.is_diagram()
}

pub fn show(ui: &mut Ui, page: &mut Page, scale: f32) {
    let scene = &page.explanation.setup.scene;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for &method in scene.methods() {
            let (rect, response) =
                ui.allocate_exact_size(vec2(ui.available_width(), 21.0 * scale), Sense::CLICK);
            let fill = if method == scene.method {
                page.palette.chosen
            } else if response.hovered() {
                page.palette.control
            } else {
                page.palette.card
            };
            ui.painter().rect_filled(rect, 5.0, color(fill));
            let (first, reason) = match page.explanation.simulation.comparison(method) {
                _ if page.picture.view_state.hides_result => ("?".to_owned(), String::new()),
                None => ("…".to_owned(), String::new()),
                Some((Some(hit), Cause::Reference)) => (
                    page.tell(&when(page, hit)),
                    page.tell(&msg!(
                        "true-touch",
                        l = Number::beside(hit.l, &[0.0, 1.0]).equals_text()
                    )),
                ),
                Some((_, cause @ Cause::CodeFails)) => ("–".to_owned(), why(page, None, cause)),
                Some((hit, cause)) => (
                    page.tell(&hit.map_or(msg!("no-hit"), |hit| when(page, hit))),
                    why(page, hit, cause),
                ),
            };
            let name_ink = if page.view().shows(Overlay::Race) {
                page.explanation.setup.algorithm(method).ink()
            } else {
                Ink::Text
            };
            let why_ink = if method == scene.method { Ink::Text } else { Ink::Faint };
            let em = (12.5 * scale).min(rect.width() / 29.0);
            let cells = [
                (0.6, 7.0, method.name().to_owned(), name_ink),
                (7.2, 14.0, first, Ink::Text),
                (14.2, rect.width() / em, reason, why_ink),
            ];
            for (x, end, text, ink) in cells {
                let job = LayoutJob {
                    wrap: TextWrapping::truncate_at_width((end - x) * em),
                    ..page.prose(&text, em, ink)
                };
                let galley = ui.painter().layout_job(job);
                if galley.elided {
                    response.clone().on_hover_text(text);
                }
                ui.painter().galley(
                    rect.left_center() + vec2(x * em, -galley.size().y / 2.0),
                    galley,
                    page.ink(ink),
                );
            }
            if page.view().offers("method")
                && response.on_hover_text(page.say("tip-compare-row")).clicked()
            {
                page.commands.push(Command::Edit(Scene { method, ..Scene::clone(scene) }, None));
            }
        }
    });
}

pub fn title(page: &Page) -> String {
    page.say(if page.explanation.setup.spheres.len() > 1 {
        "every-method-and-sphere"
    } else {
        "every-method"
    })
}

/// The first hit may be any sphere's, so among several it is named.
fn when(page: &Page, hit: &Hit) -> Message {
    let spheres = &page.explanation.setup.spheres;
    let name = page.called(&page.explanation.setup.spheres[hit.sphere].name);
    // There is room for only the number of one of a crowd.
    let name = &name[name.rfind('#').unwrap_or(0)..];
    msg!(
        if spheres.len() > 1 { "tick-and-sphere" } else { "tick-number" },
        tick = hit.tick,
        name = name
    )
}

/// A cause that is about another sphere's overlooked hit says whose.
fn why(page: &Page, found: Option<&Hit>, cause: Cause) -> String {
    let truth =
        page.explanation.simulation.comparison(Method::REFERENCE).and_then(|(truth, _)| truth);
    let is_another_s = |truth: &&Hit| {
        found.is_some_and(|found| found.sphere != truth.sphere && found.tick > truth.tick)
    };
    let cause = page.language.label("cause", cause);
    match truth.filter(is_another_s) {
        Some(truth) => page.tell(&msg!(
            "cause-for",
            name = page.explanation.called(Target::Sphere(truth.sphere)),
            cause = cause
        )),
        None => cause,
    }
}
