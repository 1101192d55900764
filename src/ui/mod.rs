//! The egui panels. They read the stage, and answer with commands.
//!
//! `cards` and the modules beside it only show things, so a film uses them too. `window` holds
//! the controls.

mod cards;
pub mod math;
mod overlay;
pub mod rich;
pub mod slide;
pub mod style;
pub mod window;

use bevy::color::Alpha;
use bevy_egui::egui::text::{LayoutJob, TextFormat};
use bevy_egui::egui::{self, Align, Color32, FontFamily, FontId, Pos2, Rect};
use glam::DVec2;

use crate::explain::{Ink, Subject, Symbol};
use crate::session::Command;
use crate::text::{Language, Message};
use crate::view::palette::{Palette, Rgb};
use crate::view::{Stage, Viewport, lines};

/// What every panel is given, and what it hands back.
pub struct Page<'a> {
    pub stage: &'a Stage,
    pub subject: Subject<'a>,
    pub palette: Palette,
    pub language: Language,
    pub commands: Vec<Command>,
    /// The symbol under the pointer.
    pub pointed: Option<Symbol>,
}

impl<'a> Page<'a> {
    pub fn new(stage: &'a Stage) -> Self {
        Self {
            stage,
            subject: stage.subject(),
            palette: Palette::of(stage.look.theme),
            language: stage.look.language,
            commands: Vec::new(),
            pointed: None,
        }
    }

    fn ink(&self, ink: Ink) -> Color32 {
        color(self.palette.ink(ink))
    }

    /// A see-through color that looks as faint as asked, in either theme.
    fn tint(&self, paint: Color32, opacity: f32) -> Color32 {
        // Eight bits cannot hold the hue of a very faint color, so it is made duller and less faint.
        let strength = (3.0 * opacity).clamp(0.35, 1.0);
        let paint = color(self.palette.view).lerp_to_gamma(paint, strength);
        paint.gamma_multiply(lines::tint(&self.palette, [paint.r(), paint.g(), paint.b()], opacity / strength).alpha())
    }

    fn faded(&self, ink: Ink, opacity: f32) -> Color32 {
        self.tint(self.ink(ink), opacity)
    }

    fn say(&self, key: &str) -> String {
        self.language.say(key)
    }

    fn called(&self, name: &str) -> String {
        self.view().called(name).get(self.language).to_owned()
    }

    fn tell(&self, message: &Message) -> String {
        message.say(self.language)
    }

    /// Plain text, but for a lone letter l, which in a sans-serif font could be a capital I or a bar.
    fn prose(&self, text: &str, size: f32, ink: Ink) -> LayoutJob {
        let (mut job, plain) = (LayoutJob::default(), TextFormat::simple(FontId::proportional(size), self.ink(ink)));
        let italic = TextFormat {
            font_id: FontId::new(1.2 * size, FontFamily::Name("Math-Italic".into())),
            valign: Align::Center,
            ..plain.clone()
        };
        for word in text.split_inclusive(' ') {
            job.append(word, 0.0, if word.trim_end() == "l" { italic.clone() } else { plain.clone() });
        }
        job
    }

    fn view(&self) -> &'a crate::scene::View {
        &self.stage.shot.view
    }

    /// Changes something about the view.
    fn show(&mut self, change: impl FnOnce(&mut crate::scene::View)) {
        let mut view = self.view().clone();
        change(&mut view);
        self.commands.push(Command::Show(Box::new(view)));
    }
}

fn color([red, green, blue]: Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

fn to_pos(at: DVec2) -> Pos2 {
    egui::pos2(at.x as f32, at.y as f32)
}

fn from_pos(at: Pos2) -> DVec2 {
    DVec2::new(at.x.into(), at.y.into())
}

pub fn viewport(context: &egui::Context, rect: Rect) -> Viewport {
    Viewport {
        center: from_pos(rect.center()),
        size: from_pos(rect.size().to_pos2()),
        pixels_per_point: context.pixels_per_point(),
    }
}

/// A `Ui` that covers the screen, under any popups.
pub fn screen(context: &egui::Context) -> egui::Ui {
    let builder = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(context.viewport_rect());
    egui::Ui::new(context.clone(), "screen".into(), builder)
}
