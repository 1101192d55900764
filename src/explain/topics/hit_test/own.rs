//! What a learner's code answered, and what the flight makes of that.

use crate::explain::{Probe, Subject};
use crate::figure::{Comparison, Number, Reasoning, Symbol, is};
use crate::methods::Kind;
use crate::script::Reply;
use crate::text::msg;

/// Returns whether the verdict of the tick is this code's.
pub fn formula(subject: &Subject, probe: &Probe, out: &mut Reasoning) -> bool {
    let study = subject.study;
    if study.has_stand_in() {
        out.note(msg!("code-stand-in"));
        return false;
    }
    if let Some((_, tick)) =
        study.fault().filter(|(_, tick)| tick.is_none_or(|tick| tick <= subject.tick()))
    {
        out.note(msg!("code-halted", tick = tick.unwrap_or(1)));
        return false;
    }
    let Some(run) = &probe.run else { return true };
    if !probe.trace.is_decided() {
        out.note(msg!("code-legend"));
        return true;
    }
    let with_value =
        |l: f64| format!("{} {}", Symbol::L.tex(), is(Symbol::L, &Number::beside(l, &[0.0, 1.0])));
    match (&run.outcome, probe.trace.answer) {
        (Err(_), _) => return false,
        _ if probe.method.kind() == Kind::Snapshot => {}
        (Ok(Reply::Number(l)), _) if *l < 0.0 => {
            out.compare(&with_value(*l), Comparison::Less, "0", "ask-negative", Some(true))
        }
        (Ok(Reply::Number(l)), _) => {
            out.compare(&with_value(*l), Comparison::AtMost, "1", "ask-this-tick", Some(*l <= 1.0))
        }
        (Ok(Reply::Flag(true)), Some(l)) => {
            out.note(msg!("code-gave-no-l", l = Number::beside(l, &[0.0, 1.0]).equals_text()))
        }
        (Ok(Reply::Flag(_)), _) => {}
    }
    true
}
