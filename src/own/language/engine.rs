//! The two Rhai engines, one for flying and one for stepping, and the limits that both keep.

use std::cell::Cell;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use rhai::packages::{BasicIteratorPackage, Package};
use rhai::{Dynamic, Engine, EvalContext, OptimizationLevel};

use super::body::{self, Body};
use super::value::Outcome;
use super::vector::Vector;
use super::{functions, operators, recorder};

/// In one call. A collision test takes a few hundred.
pub const MOST_OPERATIONS: u64 = 100_000;
pub const MOST_CALL_DEPTH: usize = 48;
pub const MOST_ITEMS: usize = 200;
pub const MOST_TEXT_BYTES: usize = 1_000;
const MOST_VARIABLES: usize = 250;
const MOST_NESTING: usize = 100;
/// Calls and nested expressions together must fit the smallest stack that a thread has.
const MOST_STACK_BYTES: usize = 512 << 10;
/// Counting operations is repeatable, but one that copies a long list is slow. This is for those.
const LONGEST_CALL: Duration = Duration::from_millis(400);

/// The names that a script's top level defines, which its functions may read.
pub type Constants = Arc<Vec<(String, Dynamic)>>;

/// Why a call was stopped from outside.
#[derive(Clone, Copy)]
pub enum Overrun {
    Stack,
    Time,
}

#[derive(Clone, Copy)]
struct Meter {
    operations: u64,
    stack: usize,
    /// Most calls end before the clock is first read.
    started: Option<Instant>,
}

thread_local! {
    static METER: Cell<Meter> = const { Cell::new(Meter { operations: 0, stack: 0, started: None }) };
}

pub static FLYING: LazyLock<Engine> = LazyLock::new(build);

pub static STEPPING: LazyLock<Engine> = LazyLock::new(|| {
    let mut engine = build();
    #[expect(deprecated, reason = "Rhai marks it so only to say that it may change")]
    engine.register_debugger(|_, debugger| debugger, recorder::on_event);
    engine
});

/// Runs a script under the limits. Also returns how many operations it took.
pub fn metered<T>(run: impl FnOnce() -> T) -> (T, u64) {
    METER.set(Meter { operations: 0, stack: stack_address(), started: None });
    (run(), METER.get().operations)
}

fn build() -> Engine {
    let mut engine = Engine::new_raw();
    BasicIteratorPackage::new().register_into_engine(&mut engine);
    operators::register(&mut engine);
    functions::register(&mut engine);
    body::register(&mut engine);
    // The optimizer would fold statements away, with Rhai's own arithmetic.
    engine.set_optimization_level(OptimizationLevel::None);
    engine
        .register_type_with_name::<Vector>("vector")
        .register_type_with_name::<Body>("shape")
        .set_allow_anonymous_fn(false)
        .set_fail_on_invalid_map_property(true)
        .set_max_operations(MOST_OPERATIONS)
        .set_max_call_levels(MOST_CALL_DEPTH)
        .set_max_expr_depths(MOST_NESTING, MOST_NESTING)
        .set_max_variables(MOST_VARIABLES)
        .set_max_array_size(MOST_ITEMS)
        .set_max_map_size(MOST_ITEMS)
        .set_max_string_size(MOST_TEXT_BYTES)
        .on_progress(|operations| overrun(operations).map(Dynamic::from));
    #[expect(deprecated, reason = "Rhai marks it so only to say that it may change")]
    engine.on_var(constant);
    engine
}

fn overrun(operations: u64) -> Option<Overrun> {
    let mut meter = Meter { operations, ..METER.get() };
    let is_late =
        operations.is_multiple_of(256) && meter.started.get_or_insert_with(Instant::now).elapsed() > LONGEST_CALL;
    METER.set(meter);
    if meter.stack.abs_diff(stack_address()) > MOST_STACK_BYTES {
        return Some(Overrun::Stack);
    }
    is_late.then_some(Overrun::Time)
}

fn stack_address() -> usize {
    let here = 0_u8;
    std::ptr::from_ref(std::hint::black_box(&here)).addr()
}

/// In Rhai a function sees nothing outside itself, but a C programmer expects to see `const EPS` above it.
fn constant(name: &str, index: usize, context: EvalContext) -> Outcome<Option<Dynamic>> {
    if index > 0 || context.scope().contains(name) {
        return Ok(None);
    }
    let constants = context.tag().read_lock::<Constants>();
    let own = constants.and_then(|all| Some(all.iter().rfind(|(other, _)| other == name)?.1.clone()));
    Ok(own.or_else(|| Some(functions::CONSTANTS.iter().find(|(other, _)| *other == name)?.1.into())))
}
