//! The editor in which a learner types their test.

use bevy_egui::egui::text::{CCursor, CCursorRange};
use bevy_egui::egui::{self, FontId, Frame, Id, Key, Modifiers, Shape, TextBuffer, TextEdit, Ui};

use super::context::Window;
use super::indent::Indented;
use crate::app::session::Command;
use crate::app::ui::script_layout::ScriptLayout;
use crate::scene::Scene;
use crate::script::Code;

pub fn id() -> Id {
    Id::new("own code")
}

/// The text as the editor left it, and in which frame.
#[derive(Clone, Default)]
struct Typed {
    text: String,
    frame: u64,
}

pub fn show(ui: &mut Ui, window: &mut Window, em: f32) {
    let context = ui.ctx().clone();
    let draft = window.session.draft();
    let mut text = Indented(latest_text(&context, &draft.script_code().text));
    let before = text.0.clone();
    let is_editable = !draft.code_file.is_in_use();
    // A dialog that has just closed keeps the focus from everything for one more frame.
    window.keyboard.wants_code &= is_editable && !context.memory(|memory| memory.has_focus(id()));
    if window.keyboard.wants_code {
        focus(&context, &text.0);
        context.request_repaint();
    }
    shift_selection(&context, &mut text);

    let sheet = ScriptLayout::new(ui, window, &text.0, 0, em);
    let backdrop = ui.painter().add(Shape::Noop);
    let page = &window.page;
    let mut layouter =
        |ui: &Ui, text: &dyn TextBuffer, _: f32| sheet.layout(ui, page, text.as_str());
    let mut fixed = before.as_str();
    let editor = TextEdit::multiline(if is_editable { &mut text } else { &mut fixed })
        .id(id())
        .font(FontId::monospace(em))
        .lock_focus(is_editable)
        .frame(Frame::NONE)
        .desired_width(sheet.width)
        .desired_rows(8)
        .layouter(&mut layouter);
    let beside_the_numbers = |ui: &mut Ui| {
        ui.add_space(sheet.gutter);
        // egui's cursor would be as tall as the row, with the room for its notes.
        ui.visuals_mut().text_cursor.stroke.color = egui::Color32::TRANSPARENT;
        editor.show(ui)
    };
    let output = ui.horizontal_top(beside_the_numbers).inner;
    let current = sheet.paint(ui, window, &output.galley, output.galley_pos, backdrop);

    if let Some(range) = output.cursor_range.filter(|_| output.response.has_focus() && is_editable)
    {
        let top = output.galley_pos + output.galley.pos_from_cursor(range.primary).min.to_vec2();
        ui.painter().vline(top.x, top.y - 1.0..=top.y + 1.3 * em, ui.visuals().text_cursor.stroke);
    }

    let moment = (window.view().tick, window.view().stage);
    if context.data_mut(|data| {
        std::mem::replace(data.get_temp_mut_or_default(id().with("moment")), moment)
    }) != moment
        && let Some(current) = current
    {
        ui.scroll_to_rect_animation(
            current.expand(2.0 * em),
            None,
            egui::style::ScrollAnimation::none(),
        );
    }
    if text.0 != before {
        window.commands.push(Command::Edit(
            Scene { code: Code::new(&text.0), ..draft.clone() },
            Some(id().value()),
        ));
    }
    if output.response.lost_focus() {
        window.commands.push(Command::EndGesture);
    }
    let frame = context.cumulative_frame_nr();
    context
        .data_mut(|data| _ = data.insert_temp(id().with("typed"), Typed { text: text.0, frame }));
}

/// The session's text, unless egui is going over this frame again and the session has yet to hear
/// of a change.
fn latest_text(context: &egui::Context, in_session: &str) -> String {
    let typed: Typed = context.data(|data| data.get_temp(id().with("typed"))).unwrap_or_default();
    if typed.frame == context.cumulative_frame_nr() && typed.frame > 0 {
        return typed.text;
    }
    // Text from elsewhere, such as another scene, is not for the editor's own undo to take back.
    if typed.text != in_session
        && let Some(mut state) = TextEdit::load_state(context, id())
    {
        state.clear_undoer();
        state.store(context, id());
    }
    in_session.to_owned()
}

/// Puts the cursor where there is something to write: on the blank line of an empty function, or
/// else inside `hit`.
fn focus(context: &egui::Context, text: &str) {
    let blank = text.find("{\n    \n").map(|at| at + "{\n    ".len());
    let byte = blank.or_else(|| text.find("{\n").map(|at| at + 1)).unwrap_or(text.len());
    select(context, CCursorRange::one(CCursor::new(text[..byte].chars().count())));
    context.memory_mut(|memory| memory.request_focus(id()));
}

fn select(context: &egui::Context, range: CCursorRange) {
    let mut state = TextEdit::load_state(context, id()).unwrap_or_default();
    state.cursor.set_char_range(Some(range));
    state.store(context, id());
}

/// Left to egui, Tab would replace the selected lines.
fn shift_selection(context: &egui::Context, text: &mut Indented) {
    let selected = TextEdit::load_state(context, id()).and_then(|state| state.cursor.char_range());
    let Some([from, to]) =
        selected.filter(|range| !range.is_empty()).map(|range| range.sorted_cursors())
    else {
        return;
    };
    if !context.memory(|memory| memory.has_focus(id())) {
        return;
    }
    for (modifiers, is_deeper) in [(Modifiers::SHIFT, false), (Modifiers::NONE, true)] {
        if context.input_mut(|input| input.consume_key(modifiers, Key::Tab)) {
            let lines = text.shift(from.index.0..to.index.0, is_deeper);
            return select(
                context,
                CCursorRange::two(CCursor::new(lines.start), CCursor::new(lines.end)),
            );
        }
    }
}
