//! Writes a short expression out as text again, to label the vector that it makes. Rhai's syntax
//! tree keeps no source spans.

use rhai::{Expr, FnCallExpr};

/// A longer expression than this is not worth a label.
const MAX_LETTERS: usize = 28;

/// The text of a call or an operator, unless it is too long or has a part that is not simple.
pub fn text_of_call(call: &FnCallExpr) -> Option<String> {
    let mut operands = Vec::new();
    for (index, argument) in call.args.iter().enumerate() {
        let text = text_of(argument)?;
        operands.push(if needs_brackets(call, index) { format!("({text})") } else { text });
    }
    let text = match &operands[..] {
        [only] if call.is_operator_call() => format!("{}{only}", call.name),
        _ if call.is_operator_call() => operands.join(&format!(" {} ", call.name)),
        _ => format!("{}({})", call.name, operands.join(", ")),
    };
    (text.len() <= MAX_LETTERS).then_some(text)
}

/// Whether the operand at `index` would be read differently without brackets.
fn needs_brackets(call: &FnCallExpr, index: usize) -> bool {
    let Expr::FnCall(operand, _) = &call.args[index] else { return false };
    let is_binary = |call: &FnCallExpr| call.is_operator_call() && call.args.len() == 2;
    let is_sum = |call: &FnCallExpr| is_binary(call) && ["+", "-"].contains(&call.name.as_str());
    if !call.is_operator_call() || !is_binary(operand) {
        return false;
    }
    let is_on_the_right = index == 1;
    if is_sum(call) {
        is_on_the_right && is_sum(operand)
    } else {
        is_on_the_right || is_sum(operand)
    }
}

/// The text of an expression, unless it has a part that is not simple.
pub fn text_of(expression: &Expr) -> Option<String> {
    match expression {
        Expr::Variable(variable, ..) => Some(variable.1.to_string()),
        Expr::IntegerConstant(integer, _) => Some(integer.to_string()),
        Expr::FloatConstant(x, _) => Some(x.to_string()),
        Expr::Property(property, _) => Some(property.2.to_string()),
        Expr::Dot(pair, ..) => Some(format!("{}.{}", text_of(&pair.lhs)?, text_of(&pair.rhs)?)),
        Expr::FnCall(call, _) => text_of_call(call),
        _ => None,
    }
}
