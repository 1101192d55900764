//! ASCII STL. Exporters write `end solid`, or run `endloop` into its neighbors, so keywords are
//! found wherever they are.

use super::parsing::{ParsedMesh, check_count, point};
use crate::geometry::DVec3;
use crate::scene::formats::input::LineError;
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

/// A keyword in a line, with the text on either side of it.
struct Token<'a> {
    before: &'a str,
    keyword: Keyword,
    /// The keyword as it is written, such as `END solid`.
    spelling: &'a str,
    after: &'a str,
}

pub fn parse(text: &str) -> Result<ParsedMesh, LineError> {
    let mut parser = Parser::default();
    for (number, line) in (1..).zip(text.lines()) {
        let mut rest = line;
        while let Some(token) = next_keyword(rest) {
            parser.line = number;
            let starts_the_line = rest.len() == line.len() && token.before.trim().is_empty();
            let is_end = matches!(token.keyword, Keyword::EndLoop | Keyword::EndSolid);
            if is_end && (!starts_the_line || token.is_badly_spaced()) {
                parser.mesh.warn(Some(number), msg!("stl-spacing"));
            }
            rest = parser.read(&token)?;
        }
    }
    if parser.is_in_solid || !parser.corners.is_empty() {
        return Err(LineError::at(parser.line, msg!("stl-unfinished")));
    }
    Ok(parser.mesh)
}

#[derive(Default)]
struct Parser {
    mesh: ParsedMesh,
    /// The vertices of the current facet so far.
    corners: Vec<DVec3>,
    /// The line of the latest keyword.
    line: usize,
    /// Whether a vertex has come since the last `endsolid`.
    is_in_solid: bool,
    is_in_facet: bool,
}

impl Parser {
    /// Acts on one keyword. Returns the rest of the line, in which to look for the next.
    fn read<'a>(&mut self, token: &Token<'a>) -> Result<&'a str, LineError> {
        match token.keyword {
            Keyword::Facet => self.is_in_facet = true,
            Keyword::Vertex => self.add_vertex(token.after)?,
            Keyword::EndLoop | Keyword::EndFacet => self.end_facet()?,
            Keyword::Solid => return Ok(self.skip_name(token.after)),
            Keyword::EndSolid => {
                self.is_in_solid = false;
                return Ok(self.skip_name(token.after));
            }
        }
        Ok(token.after)
    }

    fn add_vertex(&mut self, text: &str) -> Result<(), LineError> {
        let numbers = next_keyword(text).map_or(text, |next| next.before);
        let vertex = point(&mut numbers.split_whitespace());
        self.corners.push(vertex.map_err(|cause| LineError::at(self.line, cause))?);
        self.is_in_solid = true;
        self.is_in_facet = true;
        if self.corners.len() > 3 {
            return Err(LineError::at(self.line, msg!("stl-facet")));
        }
        Ok(())
    }

    /// `endloop` and `endfacet` both come here, since a file may lack either.
    fn end_facet(&mut self) -> Result<(), LineError> {
        if !self.is_in_facet {
            return Ok(());
        }
        match self.corners[..] {
            [a, b, c] => self.mesh.triangles.push([a, b, c]),
            _ => self.mesh.warn(Some(self.line), msg!("face-skipped")),
        }
        self.corners.clear();
        self.is_in_facet = false;
        check_count(self.mesh.triangles.len())
    }

    fn skip_name<'a>(&mut self, text: &'a str) -> &'a str {
        let rest = past_the_name(text);
        if !rest.is_empty() {
            self.mesh.warn(Some(self.line), msg!("stl-spacing"));
        }
        rest
    }
}

impl Token<'_> {
    /// Whether the keyword has a space inside it, or none after it.
    fn is_badly_spaced(&self) -> bool {
        self.spelling.contains(char::is_whitespace)
            || self.after.starts_with(|c: char| !c.is_whitespace() && c != '\0')
    }
}

fn next_keyword(text: &str) -> Option<Token<'_>> {
    const STARTS: [(&str, Keyword); 3] =
        [("vertex", Keyword::Vertex), ("facet", Keyword::Facet), ("solid", Keyword::Solid)];
    const ENDS: [(&str, Keyword); 3] =
        [("loop", Keyword::EndLoop), ("facet", Keyword::EndFacet), ("solid", Keyword::EndSolid)];
    for (at, _) in text.match_indices(['e', 'f', 's', 'v', 'E', 'F', 'S', 'V']) {
        let (before, from) = text.split_at(at);
        let (rest, choices) = match after(from, "end") {
            Some(rest) => (rest.trim_start(), ENDS),
            None => (from, STARTS),
        };
        for (word, keyword) in choices {
            if let Some(rest) = after(rest, word) {
                let spelling = &from[..from.len() - rest.len()];
                return Some(Token { before, keyword, spelling, after: rest });
            }
        }
    }
    None
}

/// The text after a solid's name. A name may be any words at all, and runs to the end of the line,
/// or to a facet that follows with no line break.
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
