//! ASCII STL. Exporters write `end solid`, or run `endloop` into its neighbors, so keywords are
//! found wherever they are.

use super::common::{Fault, Parsed, check_count, point};
use crate::geometry::DVec3;
use crate::text::msg;

#[derive(Clone, Copy, PartialEq)]
enum Keyword {
    Solid,
    Facet,
    Vertex,
    EndLoop,
    EndFacet,
    EndSolid,
}

pub fn parse(text: &str) -> Result<Parsed, Fault> {
    let mut parsed = Parsed::default();
    let mut corners = Vec::<DVec3>::new();
    let mut last_line = 0;
    let mut is_closed = true;
    let mut is_in_loop = false;
    for (number, line) in (1..).zip(text.lines()) {
        let mut rest = line;
        while let Some((before, keyword, spelling, after)) = next_keyword(rest) {
            last_line = number;
            let is_end = matches!(keyword, Keyword::EndLoop | Keyword::EndSolid);
            let starts_the_line = rest.len() == line.len() && before.trim().is_empty();
            let is_run_on = after.starts_with(|c: char| !c.is_whitespace() && c != '\0');
            if is_end && (!starts_the_line || is_run_on || spelling.contains(char::is_whitespace)) {
                parsed.warn(Some(number), msg!("stl-spacing"));
            }
            rest = after;
            match keyword {
                Keyword::Facet => is_in_loop = true,
                Keyword::Vertex => {
                    let numbers = next_keyword(after).map_or(after, |(numbers, ..)| numbers);
                    corners.push(
                        point(&mut numbers.split_whitespace())
                            .map_err(|cause| (Some(number), cause))?,
                    );
                    is_closed = false;
                    is_in_loop = true;
                    if corners.len() > 3 {
                        return Err((Some(number), msg!("stl-facet")));
                    }
                }
                Keyword::EndLoop | Keyword::EndFacet if is_in_loop => {
                    match corners[..] {
                        [a, b, c] => parsed.triangles.push([a, b, c]),
                        _ => parsed.warn(Some(number), msg!("face-skipped")),
                    }
                    check_count(parsed.triangles.len())?;
                    corners.clear();
                    is_in_loop = false;
                }
                Keyword::EndLoop | Keyword::EndFacet => {}
                Keyword::Solid | Keyword::EndSolid => {
                    is_closed |= keyword == Keyword::EndSolid;
                    rest = past_the_name(after);
                    if !rest.is_empty() {
                        parsed.warn(Some(number), msg!("stl-spacing"));
                    }
                }
            }
        }
    }
    if is_closed && corners.is_empty() {
        Ok(parsed)
    } else {
        Err((Some(last_line), msg!("stl-unfinished")))
    }
}

/// The text before the first keyword, the keyword, how it is spelled, and the text after it.
fn next_keyword(text: &str) -> Option<(&str, Keyword, &str, &str)> {
    for (at, _) in text.match_indices(['e', 'f', 's', 'v', 'E', 'F', 'S', 'V']) {
        let from = &text[at..];
        let (rest, choices) = match after(from, "end") {
            Some(rest) => {
                let ends = [
                    ("loop", Keyword::EndLoop),
                    ("facet", Keyword::EndFacet),
                    ("solid", Keyword::EndSolid),
                ];
                (rest.trim_start(), ends)
            }
            None => (
                from,
                [("vertex", Keyword::Vertex), ("facet", Keyword::Facet), ("solid", Keyword::Solid)],
            ),
        };
        for (word, keyword) in choices {
            if let Some(rest) = after(rest, word) {
                return Some((&text[..at], keyword, &from[..from.len() - rest.len()], rest));
            }
        }
    }
    None
}

/// A name may be any words at all. It runs to the end of the line, or to a facet that follows with
/// no line break.
fn past_the_name(text: &str) -> &str {
    let starts_a_facet = |from: &&str| {
        let follows = |first: &str, second: &str| {
            after(from, first).and_then(|rest| after(rest.trim_start(), second))
        };
        follows("facet", "normal").or(follows("outer", "loop")).is_some()
    };
    text.char_indices().map(|(at, _)| &text[at..]).find(starts_a_facet).unwrap_or("")
}

/// What follows `word`, if the text starts with it in either case.
fn after<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then_some(rest)
}
