//! Puts the errors of a running script into plain words.

use rhai::EvalAltResult;

use super::limits::{
    MAX_CALL_DEPTH, MAX_HEAP_BYTES, MAX_ITEMS, MAX_OPERATIONS, MAX_TEXT_BYTES, MAX_VARIABLES,
    Overrun,
};
use super::lints;
use super::value::ScriptValue;
use crate::methods::ScriptError;
use crate::text::{Message, msg};

/// For a list or a string that is past its limit.
pub fn too_large() -> Message {
    msg!("code-too-much-memory", items = MAX_ITEMS, bytes = MAX_TEXT_BYTES)
}

/// Whether the script was stopped for going on too long.
pub fn ran_too_long(error: &EvalAltResult) -> bool {
    match error.unwrap_inner() {
        EvalAltResult::ErrorTooManyOperations(_) => true,
        EvalAltResult::ErrorTerminated(why, _) => {
            matches!(why.clone().try_cast(), Some(Overrun::Time))
        }
        _ => false,
    }
}

/// `names` are those in the script, from which a misspelled variable's correction is suggested.
pub fn explain(error: &EvalAltResult, names: &[String]) -> ScriptError {
    use EvalAltResult as E;
    let error = error.unwrap_inner();
    let cause = match error {
        _ if ran_too_long(error) => msg!("code-endless", limit = MAX_OPERATIONS as usize),
        E::ErrorTerminated(why, _) if matches!(why.clone().try_cast(), Some(Overrun::Memory)) => {
            msg!("code-out-of-memory", limit = MAX_HEAP_BYTES >> 20)
        }
        E::ErrorStackOverflow(_) | E::ErrorTerminated(..) => {
            msg!("code-too-deep", limit = MAX_CALL_DEPTH)
        }
        E::ErrorDataTooLarge(..) => too_large(),
        E::ErrorTooManyVariables(_) => msg!("code-too-many-variables", limit = MAX_VARIABLES),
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
        E::ErrorPropertyNotFound(name, _) => lints::unknown_property(name),
        E::ErrorDotExpr(words, _) => {
            lints::unknown_property(words.split('\'').nth(1).unwrap_or(""))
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
    ScriptError { line: error.position().line(), cause }
}
