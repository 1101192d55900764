//! A tokenizer for highlighting and for error messages. Unlike Rhai's, it keeps spaces and
//! comments, and accepts code that is half typed.

use std::ops::Range;

const KEYWORDS: [&str; 18] = [
    "fn", "let", "const", "if", "else", "while", "loop", "do", "until", "for", "in", "return",
    "break", "continue", "switch", "throw", "true", "false",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TokenKind {
    Space,
    Comment,
    Text,
    Number,
    Keyword,
    Name,
    /// One character of any other kind.
    Sign,
}

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    pub bytes: Range<usize>,
    /// The line on which the token starts, counting from 1.
    pub line: usize,
}

pub fn all(code: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut at = 0;
    let mut line = 1;
    while at < code.len() {
        let (kind, length) = first_token(&code[at..]);
        let text = &code[at..at + length];
        tokens.push(Token { kind, text, bytes: at..at + length, line });
        line += text.matches('\n').count();
        at += length;
    }
    tokens
}

/// The tokens other than spaces and comments.
pub fn meaningful(code: &str) -> Vec<Token<'_>> {
    all(code)
        .into_iter()
        .filter(|token| !matches!(token.kind, TokenKind::Space | TokenKind::Comment))
        .collect()
}

/// The kind and length of the token that `rest` starts with.
fn first_token(rest: &str) -> (TokenKind, usize) {
    let run_of = |belongs: fn(char) -> bool| rest.find(|c: char| !belongs(c)).unwrap_or(rest.len());
    let letter = rest.chars().next().unwrap_or(' ');
    match letter {
        '/' if rest.starts_with("//") => (TokenKind::Comment, run_of(|c| c != '\n')),
        '/' if rest.starts_with("/*") => {
            (TokenKind::Comment, rest[2..].find("*/").map_or(rest.len(), |end| end + 4))
        }
        '"' | '`' => (TokenKind::Text, string_length(rest, letter)),
        '0'..='9' => (TokenKind::Number, number_length(rest)),
        'a'..='z' | 'A'..='Z' | '_' => {
            let length = run_of(|c| c.is_ascii_alphanumeric() || c == '_');
            (
                if KEYWORDS.contains(&&rest[..length]) {
                    TokenKind::Keyword
                } else {
                    TokenKind::Name
                },
                length,
            )
        }
        _ if letter.is_ascii_whitespace() => {
            (TokenKind::Space, run_of(|c| c.is_ascii_whitespace()))
        }
        _ => (TokenKind::Sign, letter.len_utf8()),
    }
}

/// An unclosed `"` string ends with its line.
fn string_length(rest: &str, quote: char) -> usize {
    let mut is_escaped = false;
    for (at, letter) in rest.char_indices().skip(1) {
        if letter == '\n' && quote == '"' {
            return at;
        }
        if letter == quote && !is_escaped {
            return at + 1;
        }
        is_escaped = letter == '\\' && !is_escaped;
    }
    rest.len()
}

/// A number includes any letters that follow it, as in `0.5f`, but not the dots of `0..3`.
fn number_length(rest: &str) -> usize {
    for (at, letter) in rest.char_indices() {
        let belongs = match letter {
            '.' => !rest[at..].starts_with(".."),
            '+' | '-' => rest[..at].ends_with(['e', 'E']),
            _ => letter.is_ascii_alphanumeric() || letter == '_',
        };
        if !belongs {
            return at;
        }
    }
    rest.len()
}
