//! A function that has been compiled and checked, ready to be called.

use std::sync::Arc;

use rhai::{AST, CallFnOptions, Dynamic, Engine, Scope};

use super::engine::{Constants, FLYING, STEPPING};
use super::limits::Cost;
use super::run::{Reply, Run};
use super::sites::Sites;
use super::tokens::{self, TokenKind};
use super::value::{RhaiResult, number};
use super::{errors, limits, lints, recorder};
use crate::methods::Fault;
use crate::script::task::Task;
use crate::text::msg;

pub struct Script {
    pub task: Task,
    /// What runs, but not as it would in C.
    pub hints: Vec<Fault>,
    /// Every name in the code, once.
    pub names: Vec<String>,
    /// The sites point into it.
    ast: AST,
    sites: Arc<Sites>,
    constants: Constants,
}

impl Script {
    /// A `task` overrides the one that the code names.
    pub fn compile(code: &str, task: Option<Task>) -> Result<Self, Fault> {
        let ast = FLYING.compile(code).map_err(|error| errors::of_parsing(&error, code))?;
        let mut names: Vec<String> = tokens::all(code)
            .iter()
            .filter(|token| token.kind == TokenKind::Name)
            .map(|token| token.text.to_owned())
            .collect();
        names.sort_unstable();
        names.dedup();
        let (task, reordering) = check_heading(&ast, code, task)?;
        let hints = reordering.into_iter().chain(lints::in_tree(&ast, &names)?).collect();
        let mut top = Scope::new();
        let (ran, _) = limits::metered(|| FLYING.run_ast_with_scope(&mut top, &ast));
        ran.map_err(|error| errors::of_running(&error, &names))?;
        let constants =
            Arc::new(top.iter().map(|(name, _, value)| (name.to_owned(), value)).collect());
        let ast = ast.clone_functions_only();
        Ok(Self { task, hints, names, sites: Arc::new(Sites::of(&ast)), ast, constants })
    }

    /// The reply, and what it took.
    pub fn call(&self, arguments: &[Dynamic]) -> Result<(Reply, Cost), Fault> {
        let (reply, cost) = self.call_quickly(arguments);
        match reply {
            Some(reply) if !matches!(reply, Reply::Number(l) if l.is_nan()) => Ok((reply, cost)),
            // Only stepping can tell which line is to blame.
            _ => self.step_through(arguments).outcome.map(|reply| (reply, cost)),
        }
    }

    /// To the hunt, NaN is a wrong answer like any other.
    pub fn call_or_nan(&self, arguments: &[Dynamic]) -> Result<Reply, Fault> {
        self.call_quickly(arguments).0.map_or_else(|| self.step_through(arguments).outcome, Ok)
    }

    fn call_quickly(&self, arguments: &[Dynamic]) -> (Option<Reply>, Cost) {
        let (result, cost) = self.call_with(&FLYING, arguments);
        let reply = |value: Dynamic| {
            value.as_bool().ok().map(Reply::Bool).or(number(&value).map(Reply::Number))
        };
        (result.ok().and_then(reply), cost)
    }

    pub fn step_through(&self, arguments: &[Dynamic]) -> Run {
        recorder::record(&self.sites, &self.names, || self.call_with(&STEPPING, arguments).0)
    }

    fn call_with(&self, engine: &Engine, arguments: &[Dynamic]) -> (RhaiResult, Cost) {
        let options = CallFnOptions::new().eval_ast(false).with_tag(self.constants.clone());
        limits::metered(|| {
            engine.call_fn_with_options(
                options,
                &mut Scope::new(),
                &self.ast,
                "hit",
                arguments.to_vec(),
            )
        })
    }
}

/// The task, once it is sure that there is a `hit` with its parameters, and a hint if those seem to
/// be out of order.
fn check_heading(
    ast: &AST,
    code: &str,
    task: Option<Task>,
) -> Result<(Task, Option<Fault>), Fault> {
    let headings: Vec<Vec<String>> = ast
        .iter_functions()
        .filter(|function| function.name == "hit")
        .map(|function| function.params.iter().map(|name| name.to_string()).collect())
        .collect();
    let words = tokens::meaningful(code);
    let line = words
        .windows(2)
        .find(|two| two[0].text == "fn" && two[1].text == "hit")
        .map(|two| two[0].line);
    let Some(task) = task.map(Ok).or_else(|| named_task(code)).transpose()? else {
        let example = Task::suggested_by(headings.first().map_or(&[], Vec::as_slice));
        return Err(Fault { line: Some(1), cause: msg!("code-no-task", example = example.name()) });
    };
    let wanted = task.parameters();
    if let Some(names) = headings.iter().find(|names| names.len() == wanted.len()) {
        let is_misplaced =
            |(name, usual): (&String, &&str)| name != usual && wanted.contains(&name.as_str());
        let hint = Fault { line, cause: msg!("code-reordered", parameters = wanted.join(", ")) };
        return Ok((task, names.iter().zip(&wanted).any(is_misplaced).then_some(hint)));
    }
    let cause = msg!("code-heading", task = task.name(), parameters = task.parameters().join(", "));
    Err(Fault { line: line.or(Some(1)), cause })
}

/// From the comment `// oneframe: segment-plane`.
fn named_task(code: &str) -> Option<Result<Task, Fault>> {
    for comment in tokens::all(code).iter().filter(|token| token.kind == TokenKind::Comment) {
        if let Some((label, name)) =
            comment.text.trim_matches(['/', '*', '!']).split_once([':', '：'])
            && label.trim().eq_ignore_ascii_case("oneframe")
        {
            let name = name.split_whitespace().next().unwrap_or("");
            return Some(
                Task::parse(name).map_err(|cause| Fault { line: Some(comment.line), cause }),
            );
        }
    }
    None
}
