//! Finds room beside or under each line for its values, hints and errors.

use std::collections::BTreeMap;

use bevy_egui::egui::text::{LayoutJob, TextFormat};
use bevy_egui::egui::{FontId, Id, Ui};

use super::{CHAR_WIDTH, LineExtent, Note, NoteKind, ScriptLayout};
use crate::app::ui::page::Page;
use crate::explain::SteppedScript;
use crate::figure::ColorRole;
use crate::methods::ScriptError;
use crate::script::RunState;
use crate::text::msg;

impl ScriptLayout {
    pub(super) fn add_notes(
        &mut self,
        ui: &Ui,
        page: &Page,
        text: &str,
        stepping: Option<SteppedScript>,
    ) {
        let lines = self.lines(&self.layout(ui, page, text));
        let script = page.explanation.simulation.shown_code().script().as_ref().ok();
        // While the code does not compile, an older version is stepped, whose lines are not these.
        let stepping = if script.is_some() { stepping } else { None };
        if let Some(stepping) = &stepping {
            // Room is kept for the values of the whole run, so that stepping does not move the
            // text.
            if !stepping.is_finished() {
                self.add_values(ui, page, &lines, stepping, &stepping.run.state(usize::MAX));
                self.notes.clear();
            }
            self.add_values(ui, page, &lines, stepping, &stepping.state);
            if page.view().stage.is_some() {
                self.current = stepping.state.current.map(|step| step.line);
            }
        }
        self.keep_room_while_typing(ui, page);
        for hint in script.iter().flat_map(|script| &script.hints) {
            self.add_message(ui, page, &lines, hint, NoteKind::Hint);
        }
        if text.trim().is_empty() {
            return;
        }
        // The pair on show may fail although the flight, which never tested that pair, did not.
        if let Some(Err(error)) = stepping.map(|stepping| &stepping.run.outcome) {
            self.add_message(ui, page, &lines, error, NoteKind::Fault(None));
        } else if let Some((error, tick)) = page.explanation.simulation.fault() {
            let other_tick = tick.filter(|&tick| tick != page.explanation.tick());
            self.add_message(ui, page, &lines, error, NoteKind::Fault(other_tick));
        }
    }

    /// Half-typed code has no values. The room for them stays above the fault, or the line being
    /// typed would jump.
    fn keep_room_while_typing(&mut self, ui: &Ui, page: &Page) {
        let id = Id::new(("room under lines", self.em.to_bits(), self.skipped));
        match page.explanation.simulation.shown_code().script() {
            Ok(_) => ui.data_mut(|data| _ = data.insert_temp(id, self.room.clone())),
            Err(fault) if ui.ctx().text_edit_focused() => {
                self.room = ui.data(|data| data.get_temp(id)).unwrap_or_default();
                self.room.retain(|&line, _| Some(line) < fault.line);
            }
            Err(_) => {}
        }
    }

    fn add_values(
        &mut self,
        ui: &Ui,
        page: &Page,
        lines: &BTreeMap<usize, LineExtent>,
        stepping: &SteppedScript,
        state: &RunState,
    ) {
        for (number, steps) in &state.lines {
            let Some(line) = lines.get(number) else { continue };
            let mut job = LayoutJob::default();
            job.wrap.max_width = self.width - 4.0 * CHAR_WIDTH * self.em;
            for (text, color_role) in steps.iter().flat_map(|step| stepping.note(step, state)) {
                let format = TextFormat::simple(
                    FontId::monospace(0.92 * self.em),
                    page.color_role(color_role),
                );
                // A row breaks between two values, and not within one.
                let gap = if job.is_empty() { "" } else { "  " };
                job.append(&format!("{gap}{}", text.replace(' ', "\u{a0}")), 0.0, format);
            }
            if !job.is_empty() {
                let galley = ui.painter().layout_job(job);
                let is_beside =
                    galley.rows.len() == 1 && line.end.x + self.em + galley.size().x <= self.width;
                self.add(*number, Note { galley, kind: NoteKind::Values, is_beside });
            }
        }
    }

    /// A fault with no line of its own goes under the last.
    fn add_message(
        &mut self,
        ui: &Ui,
        page: &Page,
        lines: &BTreeMap<usize, LineExtent>,
        fault: &ScriptError,
        kind: NoteKind,
    ) {
        let Some(last) = lines.keys().next_back() else { return };
        let message = match kind {
            NoteKind::Fault(Some(tick)) => {
                msg!("fault-in-tick", cause = fault.cause.clone(), tick = tick)
            }
            _ => fault.cause.clone(),
        };
        let color_role =
            if kind == NoteKind::Hint { ColorRole::Faint } else { ColorRole::Positive };
        let mut job = page.prose(&page.tell(&message), 0.96 * self.em, color_role);
        job.wrap.max_width = self.width - 8.0;
        let note = Note { galley: ui.painter().layout_job(job), kind, is_beside: false };
        self.add(fault.line.unwrap_or(*last).clamp(self.skipped + 1, *last), note);
    }

    fn add(&mut self, line: usize, note: Note) {
        let notes = self.notes.entry(line).or_default();
        notes.push(note);
        let needed: f32 = notes
            .iter()
            .filter(|note| !note.is_beside)
            .map(|note| note.galley.size().y + 3.0)
            .sum();
        let room = self.room.entry(line).or_default();
        *room = room.max(needed.ceil());
    }
}
