//! Small controls that several panels share.

use bevy_egui::egui::{self, Button, ComboBox, Response, Shape, Stroke, Ui, Vec2, vec2};

use super::actions::Action;
use super::context::Window;
use crate::app::session::preferences::Fold;
use crate::text::Language;
use crate::text::keyword::Keyword;

#[derive(Clone, Copy)]
pub enum Icon {
    Play,
    Pause,
    Back,
    Forward,
    Start,
    Up,
    Down,
    Cross,
}

/// Drawn, since no one font has all of these.
pub fn paint_icon(ui: &Ui, center: egui::Pos2, icon: Icon, paint: egui::Color32) {
    let at = |x: f32, y: f32| center + 5.5 * vec2(x, y);
    let triangle = |tip: f32, base: f32| {
        Shape::convex_polygon(
            vec![at(base, -1.0), at(tip, 0.0), at(base, 1.0)],
            paint,
            Stroke::NONE,
        )
    };
    let bar = |x: f32, width: f32| Shape::line_segment([at(x, -1.0), at(x, 1.0)], (width, paint));
    let bent =
        |points: [(f32, f32); 3]| Shape::line(points.map(|(x, y)| at(x, y)).into(), (1.8, paint));
    ui.painter().extend(match icon {
        Icon::Play => vec![triangle(1.0, -0.7)],
        Icon::Pause => vec![bar(-0.5, 3.0), bar(0.5, 3.0)],
        Icon::Start => vec![bar(-0.9, 2.0), triangle(-0.7, 0.9)],
        Icon::Back => vec![bent([(0.4, -0.9), (-0.5, 0.0), (0.4, 0.9)])],
        Icon::Forward => vec![bent([(-0.4, -0.9), (0.5, 0.0), (-0.4, 0.9)])],
        Icon::Up => vec![bent([(-0.9, 0.4), (0.0, -0.5), (0.9, 0.4)])],
        Icon::Down => vec![bent([(-0.9, -0.4), (0.0, 0.5), (0.9, -0.4)])],
        Icon::Cross => vec![
            bent([(-0.7, -0.7), (0.0, 0.0), (-0.7, 0.7)]),
            bent([(0.7, -0.7), (0.0, 0.0), (0.7, 0.7)]),
        ],
    });
}

pub fn icon(ui: &mut Ui, icon: Icon, size: Vec2) -> Response {
    let response = ui.add_sized(size, Button::new(""));
    paint_icon(ui, response.rect.center(), icon, ui.visuals().text_color());
    response
}

impl Window<'_> {
    /// What an action does, and its key.
    pub fn tip(&self, action: Action) -> String {
        format!("{}  ({})", self.language.label("tip", action), action.keys())
    }

    /// Makes a widget stand for an action.
    pub fn wire(&mut self, response: Response, action: Action) {
        let context = response.ctx.clone();
        if response
            .on_hover_text(self.tip(action))
            .on_disabled_hover_text(self.tip(action))
            .clicked()
        {
            self.perform(&context, action);
        }
    }

    pub fn button(&mut self, ui: &mut Ui, action: Action) {
        let button = Button::new(self.language.label("action", action))
            .selected(self.is_on(action) == Some(true));
        self.wire(ui.add_enabled(self.can(action), button), action);
    }

    /// A heading that opens and closes a part of the window, which is remembered. Returns whether
    /// that is open.
    pub fn fold(&mut self, ui: &mut Ui, fold: Fold, label: String) -> bool {
        let is_open = self.preferences.is_open(fold);
        let button = Button::new(egui::RichText::new(format!("    {label}")).size(12.5).weak())
            .frame_when_inactive(false);
        let response =
            ui.add(button.truncate()).on_hover_text(self.language.label("tip-fold", fold));
        let shape = if is_open { Icon::Down } else { Icon::Forward };
        paint_icon(
            ui,
            response.rect.left_center() + vec2(11.0, 0.0),
            shape,
            ui.visuals().weak_text_color(),
        );
        if response.clicked() {
            self.preferences.toggle(fold);
            ui.ctx().request_repaint();
        }
        is_open
    }

    pub fn icon_button(&mut self, ui: &mut Ui, shape: Icon, action: Action, size: Vec2) {
        self.wire(icon(ui, shape, size), action);
    }
}

/// A drop-down list of keywords, whose tips are `tip-GROUP` and `tip-GROUP-KEYWORD`. Returns
/// whether the choice changed.
pub fn choice<K: Keyword>(
    ui: &mut Ui,
    (group, language): (&str, Language),
    value: &mut K,
    width: f32,
    label: impl Fn(K) -> String,
) -> bool {
    let before = *value;
    let tip = format!("tip-{group}");
    let list = ComboBox::from_id_salt(group)
        .width(width)
        .height(400.0)
        .truncate()
        .selected_text(label(before));
    let list = list.show_ui(ui, |ui| {
        for &word in K::ALL {
            if ui
                .selectable_value(value, word, label(word))
                .on_hover_text(language.label(&tip, word))
                .clicked()
            {
                ui.close();
            }
        }
    });
    list.response.on_hover_text(language.say(&format!("tip-choose-{group}")));
    *value != before
}

pub fn error(ui: &mut Ui, text: String) {
    ui.label(egui::RichText::new(text).size(12.0).color(ui.visuals().error_fg_color));
}

/// A row of answers. The first has the keyboard, so Enter gives it.
pub fn buttons(ui: &mut Ui, window: &Window, keys: &[&str]) -> Option<usize> {
    ui.add_space(8.0);
    let row = ui.horizontal(|ui| {
        let responses: Vec<_> = keys
            .iter()
            .enumerate()
            .map(|(i, key)| {
                ui.add(
                    Button::new(window.say(key)).selected(i == 0).min_size(egui::vec2(96.0, 26.0)),
                )
                .on_hover_text(window.say(&format!("tip-button-{key}")))
            })
            .collect();
        if ui.memory(|memory| memory.focused().is_none()) {
            responses[0].request_focus();
        }
        responses.iter().position(|response| response.clicked())
    });
    row.inner
}
