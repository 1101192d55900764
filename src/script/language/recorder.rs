//! Turns the events of Rhai's debugger into the steps of a [`Run`].

use std::cell::RefCell;
use std::sync::Arc;

use rhai::debugger::{CallStackFrame, DebuggerCommand, DebuggerEvent};
use rhai::{ASTNode, Dynamic, EvalContext, Expr, Position, Scope};

use super::run::{Binding, Reply, Run, RunStep, StepEffect};
use super::sites::{Role, Sites};
use super::value::{RhaiResult, ScriptValue};
use super::vector::Vector;
use super::{errors, limits};
use crate::methods::Fault;
use crate::text::msg;

/// More vectors than this from one statement would hide each other.
const MOST_PARTS: usize = 6;

struct Recorder {
    sites: Arc<Sites>,
    steps: Vec<RunStep>,
    /// For each function that is running, its statements that have begun and not yet finished.
    calls: Vec<Vec<Open>>,
    /// The value of the latest call, variable or constant.
    last: ScriptValue,
    events: usize,
    first_nan: Option<(usize, Option<Arc<str>>)>,
    /// The line of the loop that had been running for most of the time when an error came.
    long_loop: Option<usize>,
    /// Where the latest function ended.
    closing_line: Option<usize>,
    has_failed: bool,
}

#[derive(Clone, Default)]
struct Open {
    site: usize,
    began: usize,
    in_scope: usize,
    /// The place in the scope of the variable that it sets.
    slot: Option<usize>,
    parts: Vec<(Option<Arc<str>>, Vector)>,
    printed: Option<String>,
}

thread_local! {
    static RECORDER: RefCell<Option<Recorder>> = const { RefCell::new(None) };
}

/// `call` must use the stepping engine.
pub fn record(sites: &Arc<Sites>, names: &[String], call: impl FnOnce() -> RhaiResult) -> Run {
    let blank = || Recorder {
        sites: sites.clone(),
        steps: Vec::new(),
        calls: Vec::new(),
        last: ScriptValue::Nothing,
        events: 0,
        first_nan: None,
        long_loop: None,
        closing_line: None,
        has_failed: false,
    };
    RECORDER.set(Some(blank()));
    let result = call();
    let recorder = RECORDER.take().unwrap_or_else(blank);
    let last_line = recorder.steps.last().map(|step| step.line);
    let outcome = match result {
        Ok(answer) => recorder.judge(&ScriptValue::of(&answer)),
        Err(error) => {
            let fault = errors::of_running(&error, names);
            let long_loop = recorder.long_loop.filter(|_| errors::is_endless(&error));
            Err(Fault { line: long_loop.or(fault.line).or(last_line), ..fault })
        }
    };
    Run { steps: recorder.steps, outcome }
}

pub fn on_event(
    context: EvalContext,
    event: DebuggerEvent,
    node: ASTNode,
    _source: Option<&str>,
    at: Position,
) -> RhaiResult<DebuggerCommand> {
    let stack = context.global_runtime_state().debugger().call_stack();
    let note = |recorder: &mut Option<Recorder>| {
        let (Some(recorder), Some(top)) = (recorder, stack.last()) else { return };
        // Rhai's stack has a frame for a built-in function too.
        let is_new = stack.len() > recorder.calls.len();
        recorder.events += 1;
        match event {
            DebuggerEvent::Start | DebuggerEvent::Step if is_new => recorder.enter(top, at),
            DebuggerEvent::Step => recorder.begin(node, context.scope()),
            DebuggerEvent::FunctionExitWithValue(value) if is_new => {
                recorder.note_result(top, value, at)
            }
            DebuggerEvent::FunctionExitWithValue(value) => {
                recorder.leave(ScriptValue::of(value), context.scope(), at)
            }
            DebuggerEvent::FunctionExitWithError(_) if !is_new => recorder.fail(),
            _ => {}
        }
    };
    limits::unmetered(|| RECORDER.with_borrow_mut(note));
    Ok(DebuggerCommand::StepInto)
}

impl Recorder {
    fn push(&mut self, Open { site, in_scope, parts, .. }: Open, effect: StepEffect) {
        let line = self.sites.all[site].line;
        if matches!(&effect, StepEffect::Set(binding) if binding.value.has_nan()) {
            self.first_nan.get_or_insert((line, None));
        }
        self.steps.push(RunStep { line, site, depth: self.calls.len(), in_scope, effect, parts });
    }

    fn enter(&mut self, call: &CallStackFrame, at: Position) {
        // The caller's line comes first, so that it is clear where the call is from.
        if let Some(caller) = self.calls.last().and_then(|open| open.last()) {
            self.push(caller.clone(), StepEffect::Pass);
        }
        self.calls.push(Vec::new());
        let names = self
            .sites
            .parameters
            .get(&(call.fn_name.to_string(), call.args.len()))
            .into_iter()
            .flatten();
        let argument = |(slot, name): (usize, &Arc<str>)| Binding {
            name: name.clone(),
            slot,
            value: ScriptValue::of(&call.args[slot]),
        };
        let effect = StepEffect::Enter(
            call.fn_name.as_str().into(),
            names.enumerate().map(argument).collect(),
        );
        let line = at.line().unwrap_or(1);
        let depth = self.calls.len();
        self.steps.push(RunStep { line, site: 0, depth, in_scope: 0, effect, parts: Vec::new() });
    }

    fn begin(&mut self, node: ASTNode, scope: &Scope) {
        let sites = self.sites.clone();
        let Some(number) = sites.number(node) else { return };
        // The debugger comes back to a chain such as `a[i].x` at each of its links.
        let is_chain = matches!(node, ASTNode::Expr(Expr::Dot(..) | Expr::Index(..)));
        let is_over = |open: &mut Open| {
            !(open.site..sites.all[open.site].end).contains(&number)
                || (open.site == number && !is_chain)
        };
        while let Some(open) = self.calls.last_mut().and_then(|open| open.pop_if(is_over)) {
            self.finish(open, Some(number), scope);
        }
        let innermost = self.calls.last().and_then(|open| open.last()).map(|open| open.site);
        if let Some(site) = innermost
            && let Role::Loop(Some((name, first))) = &sites.all[site].role
            && *first == number
        {
            let value = scope.get(name).map_or(ScriptValue::Other, ScriptValue::of);
            let binding =
                Binding { name: name.clone(), slot: scope.len().saturating_sub(1), value };
            self.push(
                Open { site, in_scope: scope.len(), ..Open::default() },
                StepEffect::Round(binding),
            );
        }
        match node {
            ASTNode::Expr(Expr::Variable(variable, ..)) => {
                self.last = scope.get(&variable.1).map_or(ScriptValue::Other, ScriptValue::of)
            }
            ASTNode::Expr(Expr::BoolConstant(flag, _)) => self.last = ScriptValue::Bool(*flag),
            ASTNode::Expr(Expr::IntegerConstant(whole, _)) => {
                self.last = ScriptValue::Number(*whole as f64)
            }
            ASTNode::Expr(Expr::FloatConstant(x, _)) => self.last = ScriptValue::Number(**x),
            _ => {}
        }
        let slot = match &sites.all[number].role {
            Role::Part => return,
            _ if innermost == Some(number) => return,
            Role::Let(_) => Some(scope.len()),
            Role::Assign(name) => scope
                .iter_raw()
                .position(|(other, ..)| other == &**name)
                .map(|from_end| scope.len() - 1 - from_end),
            _ => None,
        };
        if let Some(open) = self.calls.last_mut() {
            open.push(Open {
                site: number,
                began: self.events,
                in_scope: scope.len(),
                slot,
                ..Open::default()
            });
        }
    }

    /// `next` is the node that runs after it in the same function, if any does.
    fn finish(&mut self, open: Open, next: Option<usize>, scope: &Scope) {
        let site = self.sites.all[open.site].clone();
        let last = if site.is_plain { self.last.clone() } else { ScriptValue::Other };
        let effect = match site.role {
            _ if let Some(text) = &open.printed => StepEffect::Print(text.clone()),
            Role::Let(name) | Role::Assign(name) => {
                // A variable that is set in the last statement of its block is gone by now.
                let kept = open
                    .slot
                    .and_then(|slot| scope.iter_raw().nth(scope.len().checked_sub(slot + 1)?));
                let value = kept
                    .filter(|(other, ..)| *other == &*name)
                    .map_or(last, |(.., value)| ScriptValue::of(value));
                StepEffect::Set(Binding { name, slot: open.slot.unwrap_or(0), value })
            }
            Role::Condition { body, leads_in } if !body.is_empty() => {
                StepEffect::Condition(next.is_some_and(|next| body.contains(&next)) == leads_in)
            }
            Role::Condition { .. } if let ScriptValue::Bool(flag) = last => {
                StepEffect::Condition(flag)
            }
            Role::Expression if !matches!(last, ScriptValue::Other | ScriptValue::Nothing) => {
                StepEffect::Answer(last)
            }
            Role::Loop(_) | Role::Part => return,
            _ => StepEffect::Pass,
        };
        self.push(open, effect);
    }

    /// An operator or a built-in function has given `result`.
    fn note_result(&mut self, call: &CallStackFrame, result: &Dynamic, at: Position) {
        self.last = ScriptValue::of(result);
        if self.last.has_nan()
            && !call.args.iter().any(|argument| ScriptValue::of(argument).has_nan())
        {
            self.first_nan.get_or_insert((at.line().unwrap_or(1), self.sites.text_at(at)));
        }
        let Some(open) = self.calls.last_mut().and_then(|open| open.last_mut()) else { return };
        match &self.last {
            ScriptValue::Text(text) if call.fn_name == "print" => open.printed = Some(text.clone()),
            ScriptValue::Vector(vector) => {
                if open.parts.len() == MOST_PARTS {
                    open.parts.remove(0);
                }
                open.parts.push((self.sites.text_at(at), *vector));
            }
            _ => {}
        }
    }

    fn leave(&mut self, answer: ScriptValue, scope: &Scope, at: Position) {
        while let Some(open) = self.calls.last_mut().and_then(Vec::pop) {
            let site = &self.sites.all[open.site];
            if matches!(site.role, Role::Return | Role::Expression) && open.printed.is_none() {
                self.push(open, StepEffect::Answer(answer.clone()));
                // Whatever a `return` is inside of never finishes.
                break;
            }
            self.finish(open, None, scope);
        }
        self.calls.pop();
        self.last = answer;
        self.closing_line = at.line();
    }

    fn fail(&mut self) {
        if !self.has_failed {
            let is_long_loop = |open: &&Open| {
                matches!(self.sites.all[open.site].role, Role::Loop(_))
                    && 2 * open.began < self.events
            };
            self.long_loop = self
                .calls
                .iter()
                .flatten()
                .rfind(is_long_loop)
                .map(|open| self.sites.all[open.site].line);
            if let Some(open) = self.calls.last_mut().and_then(Vec::pop) {
                self.push(open, StepEffect::Pass);
            }
        }
        self.has_failed = true;
        self.calls.pop();
    }

    /// An answer that is no reply is blamed on the line that first made it.
    fn judge(&self, answer: &ScriptValue) -> Result<Reply, Fault> {
        let (line, cause) = match answer {
            ScriptValue::Bool(flag) => return Ok(Reply::Bool(*flag)),
            ScriptValue::Number(l) if !l.is_nan() => return Ok(Reply::Number(*l)),
            ScriptValue::Number(_) => match &self.first_nan {
                Some((line, Some(text))) => (Some(*line), msg!("code-nan-from", text = &**text)),
                made => (made.as_ref().map(|(line, _)| *line), msg!("code-nan")),
            },
            _ => {
                let made_it = |step: &&RunStep| matches!(&step.effect, StepEffect::Set(Binding { value, .. }) | StepEffect::Answer(value) if value == answer);
                let line = self.steps.iter().find(made_it).map(|step| step.line);
                match answer {
                    ScriptValue::Nothing => (line, msg!("code-no-answer")),
                    _ => (line, msg!("code-bad-answer", given = answer.sort())),
                }
            }
        };
        Err(Fault { line: line.or(self.closing_line), cause })
    }
}
