//! What a panel needs in order to show the picture.

use bevy::color::Alpha;
use bevy_egui::egui::text::{LayoutJob, TextFormat};
use bevy_egui::egui::{Align, Color32, FontFamily, FontId, Pos2, Rect};

use super::convert::color;
use crate::app::session::{Command, Picture};
use crate::app::view::palette::Palette;
use crate::explain::Explanation;
use crate::figure::{Ink, Symbol};
use crate::text::{Language, Message};

/// What every panel is given, and what it hands back.
pub struct Page<'a> {
    pub picture: &'a Picture,
    pub explanation: Explanation<'a>,
    pub palette: Palette,
    pub language: Language,
    pub commands: Vec<Command>,
    /// The symbol under the pointer.
    pub pointed: Option<Symbol>,
    /// Where the lit symbol has been painted, and the formula's card and the code's.
    pub lit_at: Vec<Pos2>,
    pub cards: [Option<Rect>; 2],
}

impl<'a> Page<'a> {
    pub fn new(picture: &'a Picture) -> Self {
        Self {
            picture,
            explanation: picture.explanation(),
            palette: Palette::of(picture.look.theme),
            language: picture.look.language,
            commands: Vec::new(),
            pointed: None,
            lit_at: Vec::new(),
            cards: [None; 2],
        }
    }

    pub fn ink(&self, ink: Ink) -> Color32 {
        color(self.palette.ink(ink))
    }

    /// A see-through color that looks as faint as asked, in either theme.
    pub fn tint(&self, paint: Color32, opacity: f32) -> Color32 {
        // Eight bits cannot hold the hue of a very faint color, so it is made duller and less
        // faint.
        let strength = (3.0 * opacity).clamp(0.35, 1.0);
        let paint = color(self.palette.view).lerp_to_gamma(paint, strength);
        paint.gamma_multiply(
            self.palette.tint([paint.r(), paint.g(), paint.b()], opacity / strength).alpha(),
        )
    }

    pub fn faded(&self, ink: Ink, opacity: f32) -> Color32 {
        self.tint(self.ink(ink), opacity)
    }

    pub fn say(&self, key: &str) -> String {
        self.language.say(key)
    }

    pub fn called(&self, name: &str) -> String {
        self.view().called(name).get(self.language).to_owned()
    }

    pub fn tell(&self, message: &Message) -> String {
        message.say(self.language)
    }

    /// Plain text, but for a lone letter l, which in a sans-serif font could be a capital I or a
    /// bar.
    pub fn prose(&self, text: &str, size: f32, ink: Ink) -> LayoutJob {
        let mut job = LayoutJob::default();
        let plain = TextFormat::simple(FontId::proportional(size), self.ink(ink));
        let italic = TextFormat {
            font_id: FontId::new(1.2 * size, FontFamily::Name("Math-Italic".into())),
            valign: Align::Center,
            ..plain.clone()
        };
        for word in text.split_inclusive(' ') {
            job.append(
                word,
                0.0,
                if word.trim_end() == "l" { italic.clone() } else { plain.clone() },
            );
        }
        job
    }

    pub fn view(&self) -> &'a crate::scene::View {
        &self.picture.view_state.view
    }

    /// Changes something about the view.
    pub fn show(&mut self, change: impl FnOnce(&mut crate::scene::View)) {
        let mut view = self.view().clone();
        change(&mut view);
        self.commands.push(Command::SetView(Box::new(view)));
    }
}
