//! A text buffer for the code editor, which keeps the indentation right as code is typed.

use std::any::TypeId;
use std::ops::Range;

use bevy_egui::egui::TextBuffer;
use bevy_egui::egui::text::{CCursor, CharIndex};

const STEP: &str = "    ";

pub struct Indented(pub String);

#[derive(Clone, Copy)]
pub enum Shift {
    Left,
    Right,
}

impl Indented {
    /// Shifts every line that a range of characters touches by one step of indentation. Returns
    /// the lines' new range.
    pub fn shift(&mut self, selected: Range<usize>, shift: Shift) -> Range<usize> {
        let [from, to] = [selected.start, selected.end]
            .map(|index| self.byte_index_from_char_index(CharIndex(index)).0);
        let start = self.0[..from].rfind('\n').map_or(0, |newline| newline + 1);
        let mut shifted = String::new();
        for line in self.0[start..to].split_inclusive('\n') {
            match shift {
                Shift::Right => shifted.extend([STEP, line]),
                Shift::Left => {
                    let spaces = line.len() - line.trim_start_matches(' ').len();
                    shifted.push_str(&line[spaces.min(STEP.len())..]);
                }
            }
        }
        self.0.replace_range(start..to, &shifted);
        let first = self.0[..start].chars().count();
        first..first + shifted.chars().count()
    }
}

impl TextBuffer for Indented {
    fn insert_text_at(&mut self, cursor: &mut CCursor, typed: &str, _limit: usize) {
        let (before, after) = self.0.split_at(self.byte_index_from_char_index(cursor.index).0);
        let line = &before[before.rfind('\n').map_or(0, |newline| newline + 1)..];
        let indent = &line[..line.len() - line.trim_start_matches([' ', '\t']).len()];
        let opens_a_block = line.trim_end().ends_with('{');
        let text = match typed {
            "\n" if opens_a_block => format!("\n{indent}{STEP}"),
            "\n" => format!("\n{indent}"),
            "\t" => STEP[line.chars().count() % STEP.len()..].to_owned(),
            _ => typed.replace("\r\n", "\n").replace('\r', "\n").replace('\t', STEP),
        };
        // Enter between a pair of braces also moves the closing one to a line of its own.
        let splits_braces = typed == "\n" && opens_a_block && after.starts_with('}');
        let tail = if splits_braces { format!("\n{indent}") } else { String::new() };
        // A closing brace on a blank line goes one step to the left.
        if typed == "}" && line == indent && line.ends_with(STEP) {
            self.delete_char_range(cursor.index - STEP.len()..cursor.index);
            cursor.index -= STEP.len();
        }
        cursor.index += self.insert_text(&text, cursor.index);
        self.insert_text(&tail, cursor.index);
    }

    fn is_mutable(&self) -> bool {
        true
    }

    fn as_str(&self) -> &str {
        &self.0
    }

    fn insert_text(&mut self, text: &str, at: CharIndex) -> usize {
        self.0.insert_text(text, at)
    }

    fn delete_char_range(&mut self, range: Range<CharIndex>) {
        self.0.delete_char_range(range);
    }

    fn type_id(&self) -> TypeId {
        TypeId::of::<Self>()
    }
}
