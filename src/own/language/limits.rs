//! How much one call of a script may take.

use std::cell::Cell;
use std::time::{Duration, Instant};

/// In one call. A collision test takes a few hundred.
pub const MOST_OPERATIONS: u64 = 100_000;
pub const MOST_CALL_DEPTH: usize = 48;
pub const MOST_ITEMS: usize = 200;
pub const MOST_TEXT_BYTES: usize = 1_000;
pub const MOST_VARIABLES: usize = 250;
pub const MOST_NESTING: usize = 100;
/// Calls and nested expressions together must fit the smallest stack that a thread has.
const MOST_STACK_BYTES: usize = 512 << 10;
/// Counting operations is repeatable, but one that copies a long list is slow. This is for those.
const LONGEST_CALL: Duration = Duration::from_millis(400);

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
    /// When the clock was last read. Most calls end before it ever is.
    read_at: Option<Instant>,
    spent: Duration,
}

thread_local! {
    static METER: Cell<Meter> = const { Cell::new(Meter { operations: 0, stack: 0, read_at: None, spent: Duration::ZERO }) };
}

/// Runs a script under the limits. Also returns how many operations it took.
pub fn metered<T>(run: impl FnOnce() -> T) -> (T, u64) {
    METER.set(Meter { operations: 0, stack: stack_address(), read_at: None, spent: Duration::ZERO });
    (run(), METER.get().operations)
}

/// Rhai asks before each operation.
pub fn overrun(operations: u64) -> Option<Overrun> {
    let mut meter = Meter { operations, ..METER.get() };
    if operations.is_multiple_of(256) {
        // One long pause is the machine's doing, and must not be enough to stop a script.
        let last = meter.read_at.replace(Instant::now());
        meter.spent += last.map_or(Duration::ZERO, |last| last.elapsed().min(LONGEST_CALL / 3));
    }
    METER.set(meter);
    if meter.stack.abs_diff(stack_address()) > MOST_STACK_BYTES {
        return Some(Overrun::Stack);
    }
    (meter.spent >= LONGEST_CALL).then_some(Overrun::Time)
}

fn stack_address() -> usize {
    let here = 0_u8;
    std::ptr::from_ref(std::hint::black_box(&here)).addr()
}
