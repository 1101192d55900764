//! Mathematics as one line of plain text that means the same: 10³, √(a + b) and (a + b)/c.

use ratex_parser::ParseNode as Node;
use ratex_parser::parse_node::AtomFamily;

/// Each character, and then its raised or lowered form.
const RAISED: &str = "0⁰1¹2²3³4⁴5⁵6⁶7⁷8⁸9⁹+⁺−⁻nⁿiⁱ′′??∘°";
const LOWERED: &str = "0₀1₁2₂3₃4₄5₅6₆7₇8₈9₉";

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Value,
    /// A fraction needs brackets if it stands next to a value.
    Fraction,
    /// Such as +, which is a sign if no value comes before it.
    Operator,
    Relation,
    Open,
    Close,
    Space,
}

/// A piece of the text, and the part that it plays, which decides the spaces around it.
type Token = (String, Role);

/// A parsed formula as plain text, or `None` if it uses something that a line of text cannot say.
pub fn spell(nodes: &[Node]) -> Option<String> {
    let tokens = tokens(nodes)?;
    let mut text = String::new();
    for (index, (token, role)) in tokens.iter().enumerate() {
        let is_seen = |token: &&Token| token.1 != Role::Space;
        let before = tokens[..index].iter().rfind(is_seen);
        let after = tokens[index + 1..].iter().find(is_seen);
        let follows_a_value = before.is_some_and(|(text, role)| {
            matches!(role, Role::Value | Role::Fraction) || (*role == Role::Close && text != ", ")
        });
        let leads_a_value = after
            .is_some_and(|(_, role)| matches!(role, Role::Value | Role::Fraction | Role::Open));
        let is_divisor = before.is_some_and(|(text, _)| text == "÷");
        text += &match role {
            Role::Relation => format!(" {token} "),
            Role::Operator if follows_a_value => format!(" {token} "),
            Role::Fraction if follows_a_value || leads_a_value || is_divisor => {
                format!("({token})")
            }
            _ => token.clone(),
        };
    }
    Some(text.split_whitespace().collect::<Vec<_>>().join(" "))
}

fn tokens(nodes: &[Node]) -> Option<Vec<Token>> {
    let mut all = Vec::new();
    for node in nodes {
        match node {
            Node::OrdGroup { body, .. } => match &tokens(body)?[..] {
                // Braces round a lone sign take its spaces away.
                [(sign, Role::Operator | Role::Relation)] => all.push((sign.clone(), Role::Open)),
                inside => all.extend_from_slice(inside),
            },
            Node::Color { body, .. }
            | Node::Styling { body, .. }
            | Node::Sizing { body, .. }
            | Node::Text { body, .. }
            | Node::HtmlMathMl { mathml: body, .. } => all.extend(tokens(body)?),
            Node::Font { body, .. } => all.extend(tokens(std::slice::from_ref(body))?),
            Node::LeftRight { body, left, right, .. } => {
                let [left, right] = [left, right]
                    .map(|side| if side == "." { String::new() } else { character(side) });
                all.extend([(left, Role::Open), (spell(body)?, Role::Value), (right, Role::Close)]);
            }
            _ => all.push(token(node)?),
        }
    }
    Some(all)
}

fn token(node: &Node) -> Option<Token> {
    let of = |node: &Node| spell(std::slice::from_ref(node));
    Some(match node {
        Node::Atom { family, text, .. } => match family {
            AtomFamily::Bin => (character(text), Role::Operator),
            AtomFamily::Rel => (character(text), Role::Relation),
            AtomFamily::Open => (character(text), Role::Open),
            AtomFamily::Close | AtomFamily::Inner => (character(text), Role::Close),
            AtomFamily::Punct => (character(text) + " ", Role::Close),
        },
        Node::MathOrd { text, .. }
        | Node::TextOrd { text, .. }
        | Node::DelimSizing { delim: text, .. } => (character(text), Role::Value),
        Node::Kern { dimension, .. } if dimension.number <= 0.0 => (String::new(), Role::Space),
        Node::Kern { .. } | Node::SpacingNode { .. } => (" ".to_owned(), Role::Space),
        Node::MClass { mclass, body, .. } => {
            (spell(body)?, if mclass == "mrel" { Role::Relation } else { Role::Value })
        }
        Node::Op { body: Some(body), .. } | Node::OperatorName { body, .. } => {
            (spell(body)? + " ", Role::Open)
        }
        Node::Op { name: Some(name), .. } => (character(name) + " ", Role::Open),
        Node::GenFrac { numer, denom, has_bar_line: true, .. } => {
            let top = of(numer)?;
            let top = if needs_no_brackets(top.trim_start_matches(['−', '+'])) {
                top
            } else {
                format!("({top})")
            };
            (format!("{top}/{}", bracketed(of(denom)?)), Role::Fraction)
        }
        Node::Sqrt { body, index, .. } => {
            let index = index
                .as_deref()
                .map_or(Some(String::new()), |index| as_script(&of(index)?, RAISED))?;
            (format!("{index}√{} ", bracketed(of(body)?)), Role::Value)
        }
        Node::SupSub { base, sup, sub, .. } => {
            let mut text = base.as_deref().map_or(Some(String::new()), of)?;
            if text.contains([' ', '/', '√']) {
                text = bracketed(text);
            }
            for (script, forms, mark) in [(sub, LOWERED, '_'), (sup, RAISED, '^')] {
                if let Some(script) = script {
                    let script = of(script)?;
                    text += &as_script(&script, forms)
                        .unwrap_or_else(|| format!("{mark}{} ", bracketed(script)));
                }
            }
            (text, Role::Value)
        }
        Node::Array { body, .. } if body.iter().all(|row| row.len() == 1) => {
            (body.iter().map(|row| spell(row)).collect::<Option<Vec<_>>>()?.join(", "), Role::Value)
        }
        _ => return None,
    })
}

/// What a command such as `\alpha` stands for, or its name if it is a function such as `\sin`.
fn character(text: &str) -> String {
    match text {
        "-" => "−".to_owned(),
        "|" => "|".to_owned(),
        _ if let Some(name) = text.strip_prefix('\\') => {
            let symbol =
                ratex_font::get_math_symbol(text).or_else(|| ratex_font::get_text_symbol(text));
            symbol.and_then(|symbol| symbol.codepoint).map_or(name.to_owned(), String::from)
        }
        _ => text.to_owned(),
    }
}

/// A text in superscript or subscript characters, if `forms` has one for each of its own.
fn as_script(text: &str, forms: &str) -> Option<String> {
    let forms: Vec<char> = forms.chars().collect();
    text.replace(' ', "")
        .chars()
        .map(|c| forms.chunks(2).find(|pair| pair[0] == c).map(|pair| pair[1]))
        .collect()
}

fn bracketed(text: String) -> String {
    if needs_no_brackets(&text) { text } else { format!("({text})") }
}

/// Whether a text is a number, one letter, or something in one pair of brackets, with any powers.
fn needs_no_brackets(text: &str) -> bool {
    let is_script =
        |c: char| RAISED.chars().chain(LOWERED.chars()).skip(1).step_by(2).any(|form| form == c);
    let text = text.trim_end_matches(is_script);
    let is_enclosed =
        text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).is_some_and(|inside| {
            let mut depth = 0;
            inside.chars().all(|c| {
                depth += i32::from(c == '(') - i32::from(c == ')');
                depth >= 0
            })
        });
    is_enclosed || text.chars().count() == 1 || text.chars().all(|c| c.is_ascii_digit() || c == '.')
}
