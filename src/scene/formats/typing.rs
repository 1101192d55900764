//! Recognizing the typing mistakes that a parser's own message would not explain.

use crate::text::{Message, msg};

/// Finds a mistake that is hard to see in a line: a full-width character, a curly quote, or a
/// decimal comma.
pub fn typing_mistake(line: &str) -> Option<Message> {
    // What stands between plain quotes is the author's own text.
    let outside_quotes: String = line.split('"').step_by(2).collect();
    let code = outside_quotes.split('#').next().unwrap_or("");
    if let Some(lookalike) = code.chars().find(is_ascii_lookalike) {
        return Some(msg!("full-width", text = lookalike.to_string()));
    }
    if code.contains(['“', '”', '‘', '’']) {
        return Some(msg!("curly-quotes"));
    }
    let has_list = code.contains(['[', '{']);
    if !has_list && code.as_bytes().windows(3).any(is_comma_between_digits) {
        return Some(msg!("decimal-comma"));
    }
    None
}

fn is_ascii_lookalike(c: &char) -> bool {
    matches!(c, '\u{ff01}'..='\u{ff5e}' | '\u{3000}' | '、' | '−' | '–' | '\u{a0}')
}

fn is_comma_between_digits(three: &[u8]) -> bool {
    three[0].is_ascii_digit() && three[1] == b',' && three[2].is_ascii_digit()
}
