//! The cards that explain: formula, code, comparison, charts and caption.

pub mod chart;
pub mod code;
pub mod compare;
pub mod formula;
mod frame;
pub mod map;
pub mod own_code;
pub mod plot;

use bevy_egui::egui::{Painter, Pos2, RichText, Ui};

use super::page::Page;
use super::rich::{Flow, Span, spans, with_title};
use crate::explain::{self, TopicProperties};
use crate::text::keyword::Keyword;
use crate::text::{Language, msg};

/// The formula, the code and the comparison, as far as each is wanted and has something to say.
pub fn all(ui: &mut Ui, page: &mut Page, [formula, code, compare]: [bool; 3], scale: f32) {
    // A learner's code is its own formula, and the verdict follows it.
    let is_own = page.explanation.shows_own_code();
    if code && is_own {
        own_code::show(ui, page, scale);
    }
    if formula {
        formula::show(ui, page, scale);
        chart::funnel(ui, page, scale);
    }
    if code && !is_own {
        code::show(ui, page, scale);
    }
    if compare && compare::applies(page) {
        heading(ui, &compare::title(page), scale);
        compare::show(ui, page, scale);
    }
}

pub fn title(page: &Page) -> String {
    let TopicProperties { is_the_method, is_timeless, .. } = page.explanation.properties;
    let topic = if is_the_method {
        page.explanation.setup.scene.method.name().to_owned()
    } else {
        page.language.label("topic", page.view().topic)
    };
    if is_timeless {
        topic
    } else {
        page.tell(&msg!("tick-and-topic", tick = page.explanation.tick(), topic = topic))
    }
}

pub fn heading(ui: &mut Ui, text: &str, scale: f32) {
    ui.label(RichText::new(text).size(13.0 * scale).weak());
}

/// A step's title and text, with its facts filled in.
pub struct Caption(Flow);

impl Caption {
    /// The text shrinks until it fits the room, or is at half size. `room` is a width and a height.
    pub fn new(painter: &Painter, page: &Page, room: [f32; 2], em: f32) -> Option<Self> {
        let all = Self::spans(page, page.picture.view_state.caption.as_ref()?, page.language)?;
        let mut flow = Flow::fitted(painter, &all, room, em, 5);
        // Nothing can be scrolled in a film. A caption may take twice its room, and then says that
        // there is more.
        flow.cut(painter, 2.0 * room[1], &page.say("caption-cut"));
        Some(Self(flow))
    }

    /// For the window, where it stays large enough to read and what does not fit is scrolled to.
    pub fn whole(
        painter: &Painter,
        page: &Page,
        (caption, language): (&explain::Caption, Language),
        room: [f32; 2],
        em: f32,
    ) -> Option<Self> {
        let all = Self::spans(page, caption, language)?;
        Some(Self(Flow::fitted(painter, &all, room, em, 8)))
    }

    fn spans(page: &Page, caption: &explain::Caption, language: Language) -> Option<Vec<Span>> {
        let body = caption
            .paragraphs
            .iter()
            .flat_map(|words| spans(&page.explanation.fill(words.get(language), language)));
        Some(with_title(caption.title.get(language), body)).filter(|all| !all.is_empty())
    }

    pub fn height(&self) -> f32 {
        self.0.height
    }

    pub fn paint(&self, painter: &Painter, corner: Pos2, page: &mut Page) {
        self.0.paint(painter, corner, page);
    }
}
