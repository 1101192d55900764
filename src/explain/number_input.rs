//! Reads a number that the user has typed into a field.

use unicode_normalization::UnicodeNormalization;

use crate::scene::typing_mistake;
use crate::text::{Message, msg};

/// Reads a number or a fraction, also as a Japanese keyboard types it.
pub fn parse(typed: &str) -> Result<f64, Message> {
    let to_ascii = |c: char| match c {
        '−' | 'ー' | 'ｰ' | '–' | '‐' | '―' => "-".to_owned(),
        '。' => ".".to_owned(),
        '、' => ",".to_owned(),
        '・' => "/".to_owned(),
        // Only the full-width forms: normalizing "10²" would silently make it 102.
        '\u{ff01}'..='\u{ff5e}' => std::iter::once(c).nfkc().collect(),
        _ => c.to_string(),
    };
    let text: String = typed.trim().trim_start_matches('≈').chars().map(to_ascii).collect();
    let (top, bottom) = text.split_once('/').unwrap_or((&text, "1"));
    match (top.trim().parse::<f64>(), bottom.trim().parse::<f64>()) {
        (Ok(top), Ok(bottom)) if (top / bottom).is_finite() => Ok(top / bottom),
        _ => Err(typing_mistake(&text)
            .unwrap_or(msg!("not-a-number", text = typed.chars().take(20).collect::<String>()))),
    }
}
