//! What a panel needs in order to show the picture.

use bevy::color::Alpha;
use bevy_egui::egui::text::{LayoutJob, TextFormat};
use bevy_egui::egui::{Align, Color32, FontFamily, FontId, Pos2, Rect};

use super::convert::color;
use crate::app::session::{Command, Picture};
use crate::app::view::palette::Palette;
use crate::explain::Explanation;
use crate::figure::{ColorRole, Symbol};
use crate::scene::View;
use crate::text::{Language, Message};

/// Indices into [`Page::cards`]. Recordings store them.
pub const FORMULA_CARD: usize = 0;
pub const CODE_CARD: usize = 1;

/// What every panel is given for one frame, and what it hands back.
pub struct Page<'a> {
    pub picture: &'a Picture,
    pub explanation: Explanation<'a>,
    pub palette: Palette,
    pub language: Language,
    pub commands: Vec<Command>,
    /// The symbol under the pointer.
    pub pointed: Option<Symbol>,
    /// Each place where the hovered symbol has been painted.
    pub hovered_at: Vec<Pos2>,
    /// Where the formula's card and the code's card have been painted.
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
            hovered_at: Vec::new(),
            cards: [None; 2],
        }
    }

    pub fn color_role(&self, color_role: ColorRole) -> Color32 {
        color(self.palette.color_role(color_role))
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

    pub fn faded(&self, color_role: ColorRole, opacity: f32) -> Color32 {
        self.tint(self.color_role(color_role), opacity)
    }

    /// A text from the catalog, in the page's language.
    pub fn say(&self, key: &str) -> String {
        self.language.say(key)
    }

    /// The name by which a body is shown, which a lesson may translate.
    pub fn called(&self, name: &str) -> String {
        self.view().called(name).get(self.language).to_owned()
    }

    /// A message with its arguments, in the page's language.
    pub fn tell(&self, message: &Message) -> String {
        message.say(self.language)
    }

    /// Lays out plain text. A lone letter l is set in italics, since in a sans-serif font it could
    /// be a capital I or a bar.
    pub fn prose(&self, text: &str, size: f32, color_role: ColorRole) -> LayoutJob {
        let mut job = LayoutJob::default();
        let plain = TextFormat::simple(FontId::proportional(size), self.color_role(color_role));
        let italic = TextFormat {
            font_id: FontId::new(1.2 * size, FontFamily::Name("Math-Italic".into())),
            valign: Align::Center,
            ..plain.clone()
        };
        for word in text.split_inclusive(' ') {
            let format = if word.trim_end() == "l" { &italic } else { &plain };
            job.append(word, 0.0, format.clone());
        }
        job
    }

    pub fn view(&self) -> &'a View {
        &self.picture.view_state.view
    }

    /// Queues a command that changes the view.
    pub fn show(&mut self, change: impl FnOnce(&mut View)) {
        let mut view = self.view().clone();
        change(&mut view);
        self.commands.push(Command::SetView(Box::new(view)));
    }
}
