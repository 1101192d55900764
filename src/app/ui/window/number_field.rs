//! A field for a number that can be typed, dragged, or stepped with the arrow keys.
//!
//! egui's own `DragValue` changes width with its value, and silently drops text that is no number.

use bevy_egui::egui::text::{CCursor, CCursorRange};
use bevy_egui::egui::{
    Align, Align2, Context, CursorIcon, FontId, Id, Key, Modifiers, Response, Sense, StrokeKind,
    TextEdit, TextStyle, Ui, vec2,
};

use crate::explain::number_input;
use crate::figure::number::{Number, plain, rounded};
use crate::text::Message;

pub struct NumberField {
    pub id: Id,
    pub width: f32,
    /// How much one press of an arrow key, or a few points of dragging, changes the number.
    pub step: f64,
    pub tip: String,
}

// egui keeps the next three between frames, under the field's id.

/// The text so far, while the field has the focus.
#[derive(Clone, Default)]
struct Typing {
    text: String,
    /// The field's value when the text was typed. If the value changes, the text is dropped.
    value: f64,
}

/// Text that was entered and is not a number. It is kept, so that it can be corrected.
#[derive(Clone)]
struct TypingError {
    text: String,
    cause: Message,
    /// The value that the field kept. If the value changes, the error is dropped.
    value: f64,
}

/// The value and the step when a drag began.
#[derive(Clone)]
struct DragStart {
    value: f64,
    step: f64,
}

impl NumberField {
    /// Returns whether the value changed.
    pub fn show(&self, ui: &mut Ui, value: &mut f64) -> bool {
        let before = *value;
        let is_cancelled = ui.input(|input| {
            input.key_pressed(Key::Escape) || (input.modifiers.command && input.key_pressed(Key::Z))
        });
        let error = ui.data(|data| data.get_temp::<TypingError>(self.id));
        let error = error.filter(|error| error.value == before && !is_cancelled);
        let has_focus = ui.is_enabled()
            && ui.memory_mut(|memory| {
                memory.interested_in_focus(self.id, ui.layer_id());
                memory.has_focus(self.id)
            });
        if error.is_none() {
            ui.data_mut(|data| data.remove::<TypingError>(self.id));
        }
        if has_focus {
            self.show_text_edit(ui, value, error);
        } else {
            self.commit(ui, value);
            let response = self.show_unfocused(ui, *value, error.is_some());
            self.drag(ui, &response, value);
        }
        *value != before
    }

    /// Why the text that was entered in a field is not a number, if it is not.
    pub fn typing_error(ui: &Ui, id: Id) -> Option<Message> {
        ui.data(|data| data.get_temp::<TypingError>(id)).map(|error| error.cause)
    }

    pub fn forget_typing_errors(context: &Context) {
        context.data_mut(|data| data.remove_by_type::<TypingError>());
    }

    fn show_text_edit(&self, ui: &mut Ui, value: &mut f64, error: Option<TypingError>) {
        let presses = |key: Key| {
            ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)) as f64
        };
        let steps = presses(Key::ArrowUp) - presses(Key::ArrowDown);
        if steps != 0.0 {
            self.commit(ui, value);
            *value = rounded(*value + steps * self.step, 14);
        }
        let mut text = match ui.data(|data| data.get_temp::<Typing>(self.id)) {
            Some(typing) if typing.value == *value => typing.text,
            _ => {
                let text = error.map_or_else(|| plain(*value), |error| error.text);
                select_all(ui, self.id, &text);
                text
            }
        };
        let editor = TextEdit::singleline(&mut text)
            .id(self.id)
            .horizontal_align(Align::Center)
            .margin(vec2(2.0, 0.0))
            .char_limit(60);
        let response = ui.add_sized([self.width, ui.spacing().interact_size.y], editor);
        ui.data_mut(|data| data.insert_temp(self.id, Typing { text, value: *value }));
        if response.lost_focus() {
            self.commit(ui, value);
        }
    }

    /// Parses what was typed into the value, unless Escape ended the typing.
    fn commit(&self, ui: &Ui, value: &mut f64) {
        let Some(typing) = ui.data_mut(|data| data.remove_temp::<Typing>(self.id)) else { return };
        if typing.value != *value {
            return;
        }
        ui.data_mut(|data| data.remove::<TypingError>(self.id));
        if ui.input(|input| input.key_pressed(Key::Escape)) {
            return;
        }
        match number_input::parse(&typing.text) {
            Ok(number) => *value = number,
            Err(cause) => {
                let error = TypingError { text: typing.text, cause, value: *value };
                ui.data_mut(|data| data.insert_temp(self.id, error));
                ui.ctx().request_repaint();
            }
        }
    }

    /// Paints the number in a box that can be dragged, or clicked to type in.
    fn show_unfocused(&self, ui: &mut Ui, value: f64, has_error: bool) -> Response {
        let (_, rect) = ui.allocate_space(vec2(self.width, ui.spacing().interact_size.y));
        let response = ui
            .interact(rect, self.id, Sense::click_and_drag())
            .on_hover_cursor(CursorIcon::ResizeHorizontal);
        let visuals = ui.style().interact(&response);
        let border =
            if has_error { (1.5, ui.visuals().error_fg_color).into() } else { visuals.bg_stroke };
        let painter = ui.painter();
        painter.rect(rect, visuals.corner_radius, visuals.weak_bg_fill, border, StrokeKind::Inside);
        let text = shortened(value);
        let size_that_fits = (1.6 * self.width / text.chars().count() as f32).floor();
        let font =
            FontId::proportional(size_that_fits.min(TextStyle::Body.resolve(ui.style()).size));
        painter.text(rect.center(), Align2::CENTER_CENTER, &text, font, visuals.text_color());
        if response.clicked() {
            response.request_focus();
        }
        let response = response.on_hover_text(&self.tip);
        if text.starts_with('≈') { response.on_hover_text(plain(value)) } else { response }
    }

    /// Changes the value by one step for every five points that the pointer has moved sideways.
    fn drag(&self, ui: &Ui, response: &Response, value: &mut f64) {
        let id = self.id.with("drag");
        if response.drag_started() {
            ui.data_mut(|data| data.insert_temp(id, DragStart { value: *value, step: self.step }));
        }
        let travel =
            ui.input(|input| Some(input.pointer.latest_pos()?.x - input.pointer.press_origin()?.x));
        if response.dragged()
            && let Some(travel) = travel
            && let Some(start) = ui.data(|data| data.get_temp::<DragStart>(id))
        {
            let dragged = start.value + (f64::from(travel) / 5.0).trunc() * start.step;
            // Rounding keeps 0.1 + 0.2 from showing as 0.30000000000000004.
            *value = if dragged.abs() < 1e-9 * start.step { 0.0 } else { rounded(dragged, 13) };
        }
    }
}

/// A number's text, rounded if all its digits would have to be set too small to read.
fn shortened(value: f64) -> String {
    const MAX_CHARS: usize = 7;
    let whole = Number::new(value).marked();
    if whole.chars().count() <= MAX_CHARS {
        return whole;
    }
    for digits in [4, 3, 2] {
        let text = format!("≈{}", Number::new(rounded(value, digits)).text);
        if text.chars().count() <= MAX_CHARS {
            return text;
        }
    }
    whole
}

pub fn select_all(ui: &Ui, id: Id, text: &str) {
    let all = CCursorRange::two(CCursor::default(), CCursor::new(text.chars().count()));
    let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    state.cursor.set_char_range(Some(all));
    state.store(ui.ctx(), id);
}
