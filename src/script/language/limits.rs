//! Limits on the operations, time, memory and stack of one call of a script.

use std::cell::Cell;
use std::time::Duration;

use crate::platform::clock::Instant;
use crate::platform::{clock, heap};

/// A collision test takes a few hundred operations.
pub const MAX_OPERATIONS: u64 = 100_000;
pub const MAX_CALL_DEPTH: usize = 48;
pub const MAX_ITEMS: usize = 200;
pub const MAX_TEXT_BYTES: usize = 1_000;
pub const MAX_VARIABLES: usize = 250;
pub const MAX_NESTING: usize = 100;
/// Rhai's limits on lists miss copies, and lists that are put inside lists, so the heap itself is
/// watched.
pub const MAX_HEAP_BYTES: usize = 4 << 20;
/// Calls and nested expressions together must fit the smallest stack that a thread has.
const MAX_STACK_BYTES: usize = 512 << 10;
/// A limit on time as well as on operations, since one that copies a long list is slow.
const LONGEST_CALL: Duration = Duration::from_millis(400);

/// Why a call was stopped from outside.
#[derive(Clone, Copy)]
pub enum Overrun {
    Stack,
    Memory,
    Time,
}

/// What a call took.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub operations: u64,
    /// Processor time, so that a busy machine gives the same result.
    pub time: Duration,
}

/// The readings at the start of a call, from which its use is measured.
#[derive(Clone, Copy)]
struct Start {
    stack: usize,
    heap: isize,
    moment: Instant,
    thread_time: Duration,
}

impl Start {
    /// Processor time is slow to read, so it is read only once that much real time has passed.
    fn has_taken(&self, time: Duration) -> bool {
        self.moment.elapsed() > time && clock::thread_time() - self.thread_time > time
    }
}

thread_local! {
    static START: Cell<Option<Start>> = const { Cell::new(None) };
    static OPERATIONS: Cell<u64> = const { Cell::new(0) };
}

/// Runs a script under the limits.
pub fn metered<T>(run: impl FnOnce() -> T) -> (T, Cost) {
    // In a shorter call the thread was hardly paused, so real time will do for processor time.
    const TOO_SHORT_FOR_A_PAUSE: Duration = Duration::from_micros(100);
    let start = Start {
        stack: stack_address(),
        heap: heap::balance(),
        moment: Instant::now(),
        thread_time: clock::thread_time(),
    };
    START.set(Some(start));
    OPERATIONS.set(0);
    let result = run();
    let mut time = start.moment.elapsed();
    if time > TOO_SHORT_FOR_A_PAUSE {
        time = clock::thread_time() - start.thread_time;
    }
    (result, Cost { operations: OPERATIONS.get(), time })
}

/// Does the recorder's work in the middle of a call, without charging its memory to the script.
pub fn unmetered(work: impl FnOnce()) {
    let before = heap::balance();
    work();
    if let Some(mut start) = START.get() {
        start.heap += heap::balance() - before;
        START.set(Some(start));
    }
}

/// The limit that the running call has passed, if any. Rhai calls this before each operation.
pub fn overrun(operations: u64) -> Option<Overrun> {
    OPERATIONS.set(operations);
    let start = START.get()?;
    if start.stack.abs_diff(stack_address()) > MAX_STACK_BYTES {
        Some(Overrun::Stack)
    } else if heap::balance() - start.heap > MAX_HEAP_BYTES as isize {
        Some(Overrun::Memory)
    } else if operations.is_multiple_of(8) && start.has_taken(LONGEST_CALL) {
        Some(Overrun::Time)
    } else {
        None
    }
}

fn stack_address() -> usize {
    let here = 0_u8;
    std::ptr::from_ref(std::hint::black_box(&here)).addr()
}
