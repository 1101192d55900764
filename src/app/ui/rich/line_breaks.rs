//! Where a line may break, in English and in Japanese.

use std::ops::RangeInclusive;

/// Closing marks and small kana may not start a line, and opening marks may not end one.
const NEVER_FIRST: &str = " ,.;:!?)]、。，．・：；？！／」』）】〕］｝〉》’”…‥ー～〜％℃々ゝゞヽヾぁぃぅぇぉっゃゅょァィゥェォッャュョｰ｡､｣";
const NEVER_LAST: &str = "([「『（【〔［｛〈《‘“｢";

/// How hard two neighbours hold together.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Bond {
    None,
    /// A break here reads badly.
    Phrase,
    /// A break here is a typographical error.
    Rule,
}

/// Whether a character is Japanese, or of another full-width script.
pub fn is_wide(c: char) -> bool {
    c >= '\u{3000}'
}

/// The bond between two neighbouring words. A formula counts as an empty word.
pub fn bond(before: &str, after: &str) -> Bond {
    let last = before.chars().next_back().unwrap_or(' ');
    let first = after.chars().next().unwrap_or('a');
    if NEVER_LAST.contains(last) || NEVER_FIRST.contains(first) {
        return Bond::Rule;
    }
    let ends_in_digit_and =
        |gap: &str| before.strip_suffix(gap).is_some_and(|rest| rest.ends_with(char::is_numeric));
    let both_in = |script: RangeInclusive<char>| script.contains(&last) && script.contains(&first);
    let is_in_a_value = "=≈".contains(first)
        || before.ends_with("= ")
        || before.ends_with("≈ ")
        || ends_in_digit_and(", ");
    // Japanese has no spaces, so it breaks between phrases: kana endings stay on their word, and a
    // counter on its number.
    let is_in_a_phrase = (('ぁ'..='ゖ').contains(&first) && !"、。，．？！".contains(last))
        || both_in('ァ'..='ー')
        || both_in('一'..='鿿')
        || (is_wide(first) && ends_in_digit_and(" "));
    if is_in_a_value || is_in_a_phrase { Bond::Phrase } else { Bond::None }
}

/// Splits a text wherever a line could break. English can break after a space, and Japanese, if it
/// must, between any two characters.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let first = rest.chars().next()?;
        let mut ends = rest
            .char_indices()
            .zip(rest.chars().skip(1))
            .filter(|&((_, c), next)| is_wide(first) || is_wide(next) || (c == ' ' && next != ' '));
        let (word, after) =
            rest.split_at(ends.next().map_or(rest.len(), |((at, c), _)| at + c.len_utf8()));
        rest = after;
        Some(word)
    })
}

/// How many words go on a line, given each one's width and its bond to the one before. At least one
/// does.
pub fn line_length(words: &[(f32, Bond)], width: f32) -> usize {
    let mut fitting = 1;
    let mut end = words[0].0;
    while fitting < words.len() && end + words[fitting].0 <= width {
        end += words[fitting].0;
        fitting += 1;
    }
    let last_break = |most: Bond| {
        (1..=fitting).rev().find(|&count| words.get(count).is_none_or(|(_, bond)| *bond <= most))
    };
    last_break(Bond::None).or_else(|| last_break(Bond::Phrase)).unwrap_or(fitting)
}
