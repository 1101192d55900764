//! Small controls that several panels share.

use bevy_egui::egui::{
    self, Button, ComboBox, Id, Response, RichText, Shape, Stroke, Ui, Vec2, vec2,
};

use super::actions::Action;
use super::context::AppWindow;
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

/// Icons are drawn as shapes, since no one font has them all.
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

/// A button with an icon and no text.
pub fn icon(ui: &mut Ui, icon: Icon, size: Vec2) -> Response {
    let response = ui.add_sized(size, Button::new(""));
    paint_icon(ui, response.rect.center(), icon, ui.visuals().text_color());
    response
}

impl AppWindow<'_> {
    /// An action's tooltip: what it does, and its key.
    pub fn tip(&self, action: Action) -> String {
        format!("{}  ({})", self.language.label("tip", action), action.keys())
    }

    /// Gives a widget an action's tooltip, and performs the action when the widget is clicked.
    pub fn bind(&mut self, response: Response, action: Action) {
        let tip = self.tip(action);
        let response = response.on_hover_text(&tip).on_disabled_hover_text(&tip);
        if response.clicked() {
            self.perform(&response.ctx, action);
        }
    }

    pub fn action_button(&mut self, ui: &mut Ui, action: Action) {
        let button =
            Button::new(self.language.label("action", action)).selected(self.is_on(action));
        self.bind(ui.add_enabled(self.can(action), button), action);
    }

    pub fn icon_button(&mut self, ui: &mut Ui, shape: Icon, action: Action, size: Vec2) {
        self.bind(icon(ui, shape, size), action);
    }

    /// A button whose label and tooltip are keys of the catalog. Returns whether it was clicked.
    pub fn text_button(&self, ui: &mut Ui, label_key: &str, tip_key: &str) -> bool {
        ui.button(self.say(label_key)).on_hover_text(self.say(tip_key)).clicked()
    }

    /// A heading that opens and closes a part of the window. Returns whether the part is open,
    /// which the preferences remember.
    pub fn fold(&mut self, ui: &mut Ui, fold: Fold, label: String) -> bool {
        let is_open = self.preferences.is_open(fold);
        // The spaces leave room for the arrow.
        let button = Button::new(faint(format!("    {label}"))).frame_when_inactive(false);
        let response =
            ui.add(button.truncate()).on_hover_text(self.language.label("tip-fold", fold));
        let arrow = if is_open { Icon::Down } else { Icon::Forward };
        let center = response.rect.left_center() + vec2(11.0, 0.0);
        paint_icon(ui, center, arrow, ui.visuals().weak_text_color());
        if response.clicked() {
            self.preferences.toggle(fold);
            ui.ctx().request_repaint();
        }
        is_open
    }
}

/// A drop-down list of keywords. The list's tooltip is `tip-choose-GROUP` in the catalog, and each
/// keyword's is `tip-GROUP-KEYWORD`. Returns whether the choice changed.
pub fn drop_down<K: Keyword>(
    ui: &mut Ui,
    language: Language,
    group: &str,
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
            let item = ui.selectable_value(value, word, label(word));
            if item.on_hover_text(language.label(&tip, word)).clicked() {
                ui.close();
            }
        }
    });
    list.response.on_hover_text(language.say(&format!("tip-choose-{group}")));
    *value != before
}

pub fn error(ui: &mut Ui, text: String) {
    ui.label(RichText::new(text).size(12.0).color(ui.visuals().error_fg_color));
}

/// Small gray text, for remarks and minor headings.
pub fn faint(text: String) -> RichText {
    RichText::new(text).size(12.5).weak()
}

/// A dialog's row of buttons, given as keys of the catalog. The first has the focus, so Enter
/// presses it. Returns the key of the one that was pressed.
pub fn answer_buttons(
    ui: &mut Ui,
    window: &AppWindow,
    keys: &[&'static str],
) -> Option<&'static str> {
    ui.add_space(8.0);
    let mut answer = None;
    ui.horizontal(|ui| {
        let mut responses = Vec::new();
        for &key in keys {
            let is_first = responses.is_empty();
            let button = Button::new(window.say(key)).selected(is_first).min_size(vec2(96.0, 26.0));
            let response = ui.add(button).on_hover_text(window.say(&format!("tip-button-{key}")));
            if response.clicked() && answer.is_none() {
                answer = Some(key);
            }
            responses.push(response);
        }
        if ui.memory(|memory| memory.focused().is_none()) {
            responses[0].request_focus();
        }
    });
    answer
}

/// Stores a value in egui's memory, and returns the one that was stored there in the last pass.
pub fn remember<T: Clone + Send + Sync + 'static>(
    context: &egui::Context,
    id: Id,
    value: T,
) -> Option<T> {
    context.data_mut(|data| {
        let previous = data.get_temp(id);
        data.insert_temp(id, value);
        previous
    })
}
