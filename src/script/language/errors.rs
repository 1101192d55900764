//! Rhai's errors in plain words, each at the line where it can be mended.

use rhai::{EvalAltResult, LexError, ParseError, ParseErrorType};

use super::limits::{
    MOST_CALL_DEPTH, MOST_HEAP_BYTES, MOST_ITEMS, MOST_OPERATIONS, MOST_TEXT_BYTES, MOST_VARIABLES,
    Overrun,
};
use super::lints;
use super::tokens::{self, Token};
use super::value::ScriptValue;
use crate::methods::Fault;
use crate::text::{Message, msg};

pub fn of_parsing(ParseError(error, at): &ParseError, code: &str) -> Fault {
    let tokens = tokens::meaningful(code);
    let start: usize =
        code.split_inclusive('\n').take(at.line().unwrap_or(usize::MAX) - 1).map(str::len).sum();
    let columns = code[start..].chars().take(at.position().unwrap_or(1) - 1);
    let byte = start + columns.map(char::len_utf8).sum::<usize>();
    let (before, after) = tokens.split_at(tokens.partition_point(|token| token.bytes.end <= byte));
    // The parser stops at the first token that cannot come next. What is missing belongs after the
    // one before.
    let here = after.first().or(before.last());
    let previous = before.last().or(after.first());
    for line in [here, previous].into_iter().flatten().map(|token| token.line) {
        let words: Vec<Token> = tokens.iter().filter(|token| token.line == line).cloned().collect();
        if let Some(cause) = lints::in_line(&words) {
            return Fault { line: Some(line), cause };
        }
    }
    let (token, cause) = match &**error {
        ParseErrorType::MissingToken(sign, _) if sign == "}" || after.is_empty() => {
            match unclosed(&tokens) {
                Some(opening) => (Some(opening), msg!("code-unclosed", sign = opening.text)),
                None => (previous, msg!("code-missing", sign = sign)),
            }
        }
        ParseErrorType::MissingToken(sign, _)
            if sign == "{" && here.is_some_and(|token| token.text == "=") =>
        {
            (here, msg!("code-single-equals"))
        }
        ParseErrorType::MissingToken(sign, _) if sign == "{" => (previous, msg!("code-braces")),
        ParseErrorType::MissingToken(sign, _) => match unclosed(before)
            .filter(|opening| opening.text != "{")
        {
            Some(opening) if here.is_some_and(|token| [";", "{", "}"].contains(&token.text)) => {
                (Some(opening), msg!("code-unclosed", sign = opening.text))
            }
            _ => (previous, msg!("code-missing", sign = sign)),
        },
        ParseErrorType::BadInput(LexError::ImproperSymbol(sign, _)) if sign == "=" => {
            (here, msg!("code-single-equals"))
        }
        ParseErrorType::BadInput(LexError::UnterminatedString) => {
            (here, msg!("code-unclosed", sign = "\""))
        }
        ParseErrorType::Reserved(word) => (here, msg!("code-reserved", word = word)),
        ParseErrorType::MalformedIndexExpr(_) => (here, msg!("code-bad-indexing")),
        ParseErrorType::WrongFnDefinition => (here, msg!("code-nested-function")),
        ParseErrorType::FnDuplicatedDefinition(name, _)
        | ParseErrorType::FnDuplicatedParam(_, name) => (here, msg!("code-twice", name = name)),
        ParseErrorType::AssignmentToConstant(name) => (here, msg!("code-constant", name = name)),
        ParseErrorType::ExprTooDeep => (here, msg!("code-too-nested")),
        ParseErrorType::LiteralTooLarge(..)
        | ParseErrorType::BadInput(LexError::StringTooLong(_)) => (here, too_large()),
        _ => match after.first() {
            Some(token)
                if previous.is_none_or(|previous| previous.line == token.line)
                    || token.text == "}" && unclosed(before).is_none() =>
            {
                (
                    here,
                    msg!("code-unexpected", text = token.text.chars().take(30).collect::<String>()),
                )
            }
            _ if previous.is_some_and(|previous| [";", "{", "}"].contains(&previous.text))
                && !after.is_empty() =>
            {
                (
                    here,
                    msg!(
                        "code-unexpected",
                        text = after[0].text.chars().take(30).collect::<String>()
                    ),
                )
            }
            _ => (previous, msg!("code-unfinished")),
        },
    };
    Fault { line: token.map(|token| token.line), cause }
}

/// The last bracket that is still open.
fn unclosed<'a, 'b>(tokens: &'a [Token<'b>]) -> Option<&'a Token<'b>> {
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

fn too_large() -> Message {
    msg!("code-too-much-memory", items = MOST_ITEMS, bytes = MOST_TEXT_BYTES)
}

/// Whether the script was stopped for going on too long.
pub fn is_endless(error: &EvalAltResult) -> bool {
    match error.unwrap_inner() {
        EvalAltResult::ErrorTooManyOperations(_) => true,
        EvalAltResult::ErrorTerminated(why, _) => {
            matches!(why.clone().try_cast(), Some(Overrun::Time))
        }
        _ => false,
    }
}

pub fn of_running(error: &EvalAltResult, names: &[String]) -> Fault {
    use EvalAltResult as E;
    let error = error.unwrap_inner();
    let cause = match error {
        _ if is_endless(error) => msg!("code-endless", limit = MOST_OPERATIONS as usize),
        E::ErrorTerminated(why, _) if matches!(why.clone().try_cast(), Some(Overrun::Memory)) => {
            msg!("code-out-of-memory", limit = MOST_HEAP_BYTES >> 20)
        }
        E::ErrorStackOverflow(_) | E::ErrorTerminated(..) => {
            msg!("code-too-deep", limit = MOST_CALL_DEPTH)
        }
        E::ErrorDataTooLarge(..) => too_large(),
        E::ErrorTooManyVariables(_) => msg!("code-too-many-variables", limit = MOST_VARIABLES),
        E::ErrorRuntime(thrown, _) => thrown
            .clone()
            .try_cast()
            .unwrap_or_else(|| msg!("code-thrown", text = ScriptValue::of(thrown).printed())),
        E::ErrorVariableNotFound(name, _) => lints::unknown_variable(name, names),
        E::ErrorMismatchDataType(wanted, ..) if wanted == "bool" => msg!("code-not-a-condition"),
        E::ErrorMismatchDataType(..) | E::ErrorIndexingType(..) => msg!("code-bad-indexing"),
        E::ErrorArrayBounds(count, index, _) => {
            msg!("code-bad-index", index = index.to_string(), count = *count)
        }
        E::ErrorPropertyNotFound(name, _) => msg!("code-no-property", name = name),
        E::ErrorDotExpr(words, _) => {
            msg!("code-no-property", name = words.split('\'').nth(1).unwrap_or(""))
        }
        E::ErrorFunctionNotFound(signature, _) if signature.starts_with("..") => {
            msg!("code-bad-range")
        }
        E::ErrorFunctionNotFound(signature, _) if signature.starts_with("! ") => {
            msg!("code-not-a-condition")
        }
        E::ErrorFunctionNotFound(signature, _) => {
            msg!("code-cannot-apply", name = signature.split(' ').next().unwrap_or(""))
        }
        E::ErrorFor(_) => msg!("code-bad-range"),
        E::ErrorAssignmentToConstant(name, _) | E::ErrorNonPureMethodCallOnConstant(name, _) => {
            msg!("code-constant", name = name)
        }
        other => msg!("code-other-error", text = other.to_string()),
    };
    Fault { line: error.position().line(), cause }
}
