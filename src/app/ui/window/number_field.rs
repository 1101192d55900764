//! A number that can be typed, dragged, or stepped with the arrow keys.
//!
//! egui's own `DragValue` changes width with its value and drops bad text without a word.

use bevy_egui::egui::text::{CCursor, CCursorRange};
use bevy_egui::egui::{
    Align, Align2, Context, CursorIcon, FontId, Id, Key, Modifiers, Response, Sense, TextEdit,
    TextStyle, Ui, vec2,
};

use crate::explain::number_input;
use crate::figure::number::{Number, plain, rounded};
use crate::text::Message;

pub struct Field {
    pub id: Id,
    pub width: f32,
    /// One press of an arrow key, or a few points of dragging.
    pub step: f64,
    pub tip: String,
}

/// Text that was typed and is not a number. It is kept, so that it can be corrected.
#[derive(Clone)]
struct Refused {
    text: String,
    cause: Message,
    /// The value that the field kept. If something else changes it, the refusal is old news.
    kept: f64,
}

impl Field {
    /// Returns whether the value changed.
    pub fn show(&self, ui: &mut Ui, value: &mut f64) -> bool {
        let before = *value;
        let is_given_up = ui.input(|input| {
            input.key_pressed(Key::Escape) || (input.modifiers.command && input.key_pressed(Key::Z))
        });
        let refused = ui
            .data(|data| data.get_temp::<Refused>(self.id))
            .filter(|refused| refused.kept == before && !is_given_up);
        let has_focus = ui.is_enabled()
            && ui.memory_mut(|memory| {
                memory.interested_in_focus(self.id, ui.layer_id());
                memory.has_focus(self.id)
            });
        if refused.is_none() {
            ui.data_mut(|data| data.remove::<Refused>(self.id));
        }
        if has_focus {
            self.edit(ui, value, refused);
        } else {
            self.commit(ui, value);
            let response = self.rest(ui, *value, refused.is_some());
            self.drag(ui, &response, value);
        }
        *value != before
    }

    pub fn refusal(ui: &Ui, id: Id) -> Option<Message> {
        ui.data(|data| data.get_temp::<Refused>(id)).map(|refused| refused.cause)
    }

    pub fn forget_refusals(context: &Context) {
        context.data_mut(|data| data.remove_by_type::<Refused>());
    }

    fn edit(&self, ui: &mut Ui, value: &mut f64, refused: Option<Refused>) {
        let presses = |key: Key| {
            ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)) as f64
        };
        let steps = presses(Key::ArrowUp) - presses(Key::ArrowDown);
        if steps != 0.0 {
            self.commit(ui, value);
            *value = rounded(*value + steps * self.step, 14);
        }
        let typed = ui
            .data(|data| data.get_temp::<(String, f64)>(self.id))
            .filter(|(_, from)| from == value)
            .map(|(text, _)| text);
        let is_fresh = typed.is_none();
        let mut text =
            typed.or(refused.map(|refused| refused.text)).unwrap_or_else(|| plain(*value));
        if is_fresh {
            select_all(ui, self.id, &text);
        }
        let editor = TextEdit::singleline(&mut text)
            .id(self.id)
            .horizontal_align(Align::Center)
            .margin(vec2(2.0, 0.0))
            .char_limit(60);
        let response = ui.add_sized([self.width, ui.spacing().interact_size.y], editor);
        ui.data_mut(|data| data.insert_temp(self.id, (text, *value)));
        if response.lost_focus() {
            self.commit(ui, value);
        }
    }

    /// Takes in what was typed, unless Escape ended the typing.
    fn commit(&self, ui: &Ui, value: &mut f64) {
        let typed = ui.data_mut(|data| data.remove_temp::<(String, f64)>(self.id));
        let Some((text, _)) = typed.filter(|(_, from)| from == value) else { return };
        ui.data_mut(|data| data.remove::<Refused>(self.id));
        match number_input::parse(&text) {
            _ if ui.input(|input| input.key_pressed(Key::Escape)) => {}
            Ok(number) => *value = number,
            Err(cause) => {
                ui.data_mut(|data| {
                    data.insert_temp(self.id, Refused { text, cause, kept: *value })
                });
                ui.ctx().request_repaint();
            }
        }
    }

    fn rest(&self, ui: &mut Ui, value: f64, is_refused: bool) -> Response {
        let (_, rect) = ui.allocate_space(vec2(self.width, ui.spacing().interact_size.y));
        let response = ui
            .interact(rect, self.id, Sense::click_and_drag())
            .on_hover_cursor(CursorIcon::ResizeHorizontal);
        let visuals = ui.style().interact(&response);
        let text = brief(value);
        let border =
            if is_refused { (1.5, ui.visuals().error_fg_color).into() } else { visuals.bg_stroke };
        ui.painter().rect(
            rect,
            visuals.corner_radius,
            visuals.weak_bg_fill,
            border,
            bevy_egui::egui::StrokeKind::Inside,
        );
        let size = (1.6 * self.width / text.chars().count() as f32)
            .floor()
            .min(TextStyle::Body.resolve(ui.style()).size);
        ui.painter().text(
            rect.center(),
            Align2::CENTER_CENTER,
            &text,
            FontId::proportional(size),
            visuals.text_color(),
        );
        if response.clicked() {
            response.request_focus();
        }
        let response = response.on_hover_text(&self.tip);
        if text.starts_with('≈') { response.on_hover_text(plain(value)) } else { response }
    }

    fn drag(&self, ui: &Ui, response: &Response, value: &mut f64) {
        let key = self.id.with("drag");
        if response.drag_started() {
            ui.data_mut(|data| data.insert_temp(key, (*value, self.step)));
        }
        let travel =
            ui.input(|input| Some(input.pointer.latest_pos()?.x - input.pointer.press_origin()?.x));
        if response.dragged()
            && let Some(((start, step), travel)) =
                ui.data(|data| data.get_temp::<(f64, f64)>(key)).zip(travel)
        {
            let moved = (f64::from(travel) / 5.0).trunc() * step;
            *value =
                if (start + moved).abs() < 1e-9 * step { 0.0 } else { rounded(start + moved, 13) };
        }
    }
}

/// Rounded, if its digits would have to be set too small to read.
fn brief(value: f64) -> String {
    const MOST_CHARS: usize = 7;
    let whole = Number::new(value).marked();
    let shorter = [4, 3, 2].map(|digits| format!("≈{}", Number::new(rounded(value, digits)).text));
    std::iter::once(whole.clone())
        .chain(shorter)
        .find(|text| text.chars().count() <= MOST_CHARS)
        .unwrap_or(whole)
}

pub fn select_all(ui: &Ui, id: Id, text: &str) {
    let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(
        CCursor::default(),
        CCursor::new(text.chars().count()),
    )));
    state.store(ui.ctx(), id);
}
