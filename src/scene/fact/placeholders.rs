//! The `{{name}}` placeholders with which a caption quotes facts.

use super::name::Fact;
use crate::text::{Message, Words, msg};

/// Replaces each `{{name}}` or `{{ name }}`. Other braces, such as TeX's, are left alone.
pub fn fill_placeholders(text: &str, mut fill: impl FnMut(&str) -> String) -> String {
    let mut filled = String::new();
    let mut rest = text;
    while let Some(open) = rest.find("{{") {
        let inside = rest[open + 2..].trim_start_matches(' ');
        let length = inside
            .find(|c: char| !c.is_ascii_alphanumeric() && !"-_.".contains(c))
            .unwrap_or(inside.len());
        // No fact starts with a digit, so TeX's `x^{{2}}` is left alone too.
        if inside.starts_with(|c: char| c.is_ascii_alphabetic())
            && let Some(after) = inside[length..].trim_start_matches(' ').strip_prefix("}}")
        {
            filled += &rest[..open];
            filled += &fill(&inside[..length]);
            rest = after;
        } else {
            filled += &rest[..=open];
            rest = &rest[open + 1..];
        }
    }
    filled + rest
}

fn names_in(text: &str) -> Vec<String> {
    let mut names = Vec::new();
    fill_placeholders(text, |name| {
        names.push(name.to_owned());
        String::new()
    });
    names
}

/// Refuses the first placeholder that names no fact.
pub fn check_placeholders(text: &str) -> Result<(), Message> {
    for name in names_in(text) {
        match Fact::parse(&name) {
            Ok(_) => {}
            // `unknown-choose` would list every fact, which is too long for a line.
            Err(cause) if cause.key == "unknown-choose" => {
                return Err(msg!("no-such-fact", name = name));
            }
            Err(cause) => return Err(cause),
        }
    }
    Ok(())
}

/// The facts that a text quotes, in either language.
pub fn facts_in(words: &Words) -> Vec<Fact> {
    let mut names = names_in(&words.english);
    names.extend(names_in(&words.japanese));
    names.iter().filter_map(|name| Fact::parse(name).ok()).collect()
}
