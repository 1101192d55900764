//! Puts Rhai's syntax errors into plain words, each at the line that needs correcting.

use rhai::{LexError, ParseError, ParseErrorType, Position};

use super::lints;
use super::runtime_errors::too_large;
use super::tokens::{self, Token};
use crate::methods::ScriptError;
use crate::text::{Message, msg};

/// The tokens after which a new statement begins.
const STATEMENT_ENDS: [&str; 3] = [";", "{", "}"];

pub fn explain(ParseError(error, at): &ParseError, code: &str) -> ScriptError {
    let tokens = tokens::meaningful(code);
    let stop = Stop::new(&tokens, byte_offset(code, *at));
    // A habit from another language explains more than the parser's own complaint does.
    for near in [stop.here, stop.previous].into_iter().flatten() {
        let line: Vec<Token> =
            tokens.iter().filter(|token| token.line == near.line).cloned().collect();
        if let Some(cause) = lints::in_line(&line) {
            return fault_at(Some(near), cause);
        }
    }
    let cause = match &**error {
        ParseErrorType::MissingToken(sign, _) => return stop.missing(sign),
        ParseErrorType::BadInput(LexError::ImproperSymbol(sign, _)) if sign == "=" => {
            msg!("code-single-equals")
        }
        ParseErrorType::BadInput(LexError::UnterminatedString) => {
            msg!("code-unclosed", sign = "\"")
        }
        ParseErrorType::Reserved(word) => msg!("code-reserved", word = word),
        ParseErrorType::MalformedIndexExpr(_) => msg!("code-bad-indexing"),
        ParseErrorType::WrongFnDefinition => msg!("code-nested-function"),
        ParseErrorType::FnDuplicatedDefinition(name, _)
        | ParseErrorType::FnDuplicatedParam(_, name) => msg!("code-twice", name = name),
        ParseErrorType::AssignmentToConstant(name) => msg!("code-constant", name = name),
        ParseErrorType::ExprTooDeep => msg!("code-too-nested"),
        ParseErrorType::LiteralTooLarge(..)
        | ParseErrorType::BadInput(LexError::StringTooLong(_)) => too_large(),
        _ => return stop.unexpected(),
    };
    fault_at(stop.here, cause)
}

/// Where the parser stopped: at the first token that cannot come next. Whatever is missing belongs
/// after the previous token, which may be on an earlier line.
struct Stop<'a> {
    tokens: &'a [Token<'a>],
    before: &'a [Token<'a>],
    after: &'a [Token<'a>],
    here: Option<&'a Token<'a>>,
    previous: Option<&'a Token<'a>>,
}

impl<'a> Stop<'a> {
    fn new(tokens: &'a [Token<'a>], byte: usize) -> Self {
        let parsed = tokens.partition_point(|token| token.bytes.end <= byte);
        let (before, after) = tokens.split_at(parsed);
        let here = after.first().or(before.last());
        let previous = before.last().or(after.first());
        Self { tokens, before, after, here, previous }
    }

    /// The parser expected `sign`.
    fn missing(&self, sign: &str) -> ScriptError {
        let unclosed =
            |bracket: &Token| fault_at(Some(bracket), msg!("code-unclosed", sign = bracket.text));
        if sign == "}" || self.after.is_empty() {
            if let Some(bracket) = last_open_bracket(self.tokens) {
                return unclosed(bracket);
            }
        } else if sign == "{" {
            if self.here.is_some_and(|token| token.text == "=") {
                return fault_at(self.here, msg!("code-single-equals"));
            }
            return fault_at(self.previous, msg!("code-braces"));
        } else if let Some(bracket) = last_open_bracket(self.before)
            && bracket.text != "{"
            && self.here.is_some_and(ends_a_statement)
        {
            return unclosed(bracket);
        }
        fault_at(self.previous, msg!("code-missing", sign = sign))
    }

    /// Blames the token itself, unless it begins a line and the line before is unfinished.
    fn unexpected(&self) -> ScriptError {
        if let Some(token) = self.after.first() {
            let is_mid_line = self.previous.is_none_or(|previous| previous.line == token.line);
            let is_stray_brace = token.text == "}" && last_open_bracket(self.before).is_none();
            if is_mid_line || is_stray_brace || self.previous.is_some_and(ends_a_statement) {
                let text: String = token.text.chars().take(30).collect();
                return fault_at(Some(token), msg!("code-unexpected", text = text));
            }
        }
        fault_at(self.previous, msg!("code-unfinished"))
    }
}

fn fault_at(token: Option<&Token>, cause: Message) -> ScriptError {
    ScriptError { line: token.map(|token| token.line), cause }
}

fn ends_a_statement(token: &Token) -> bool {
    STATEMENT_ENDS.contains(&token.text)
}

/// Rhai counts lines and characters from 1. An error with no position is at the end of the code.
fn byte_offset(code: &str, at: Position) -> usize {
    let lines_before = code.split_inclusive('\n').take(at.line().unwrap_or(usize::MAX) - 1);
    let line_start: usize = lines_before.map(str::len).sum();
    let characters_before = code[line_start..].chars().take(at.position().unwrap_or(1) - 1);
    line_start + characters_before.map(char::len_utf8).sum::<usize>()
}

fn last_open_bracket<'a>(tokens: &'a [Token<'a>]) -> Option<&'a Token<'a>> {
    let mut open = Vec::new();
    for token in tokens {
        match token.text {
            "(" | "[" | "{" => open.push(token),
            ")" | "]" | "}" => _ = open.pop(),
            _ => {}
        }
    }
    open.pop()
}
