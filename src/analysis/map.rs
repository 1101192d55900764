//! The map: for each pair of values of two numbers of a scene, whether a method agrees with the
//! reference, and why not.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicUsize, Ordering};

use bevy::prelude::World;

use super::{compare, late_faults};
use crate::methods::{Cause, Method};
use crate::platform::background::{self, JoinHandle};
use crate::scene::{MapAxis, NumberRef, Scene, Setup};
use crate::script::Code;
use crate::sim::{self, Hit};
use crate::text::keyword::Keyword;
use crate::text::{Message, msg};

pub const MOST_CELLS_A_SIDE: usize = 2_048;
/// The first pass has one cell in this many, each way. Each later pass halves that.
const COARSEST: usize = 16;
const UNKNOWN: u8 = u8::MAX;
const INVALID: u8 = u8::MAX - 1;

/// All that decides a map. The scene's own values of the two numbers do not, so moving them keeps
/// it.
#[derive(Clone, Debug, PartialEq)]
pub struct MapPlan {
    scene: Scene,
    code: Code,
    pub axes: [MapAxis; 2],
    pub places: [NumberRef; 2],
    pub size: [usize; 2],
}

impl MapPlan {
    /// The method is the scene's, and `code` is what `own` runs.
    pub fn new(
        scene: &Scene,
        code: &Code,
        axes: [MapAxis; 2],
        size: [usize; 2],
    ) -> Result<Self, Message> {
        let places =
            [NumberRef::find(scene, &axes[0].path)?, NumberRef::find(scene, &axes[1].path)?];
        if places[0] == places[1] {
            return Err(msg!("map-same-number", path = &axes[0].path));
        }
        let mut plan = Self { scene: scene.clone(), code: code.clone(), axes, places, size };
        for (place, axis) in plan.places.iter().zip(&plan.axes) {
            place.set(&mut plan.scene, axis.low)?;
        }
        Ok(plan)
    }

    pub fn values(&self, cell: [usize; 2]) -> [f64; 2] {
        [0, 1].map(|side| {
            self.places[side].fitted(self.axes[side].sample(cell[side], self.size[side]))
        })
    }

    pub fn scene_at(&self, values: [f64; 2]) -> Result<Scene, Message> {
        let mut scene = self.scene.clone();
        for (place, x) in self.places.iter().zip(values) {
            place.set(&mut scene, x)?;
        }
        scene
            .check()
            .map_err(|(_, invalid)| msg!("bad-key", key = invalid.key, cause = invalid.cause))?;
        Ok(scene)
    }

    /// `None` if those values make no scene, or one that is too crowded to fly.
    fn work_out(
        &self,
        cell: [usize; 2],
        world: &mut World,
        is_cancelled: &AtomicBool,
    ) -> Option<Cause> {
        let setup =
            Setup::with_code(self.code.clone(), Arc::new(self.scene_at(self.values(cell)).ok()?));
        let method = setup.scene.method;
        if method == Method::REFERENCE {
            return Some(Cause::Reference);
        }
        let truth = first_hit(world, &setup, Method::REFERENCE, is_cancelled).ok()?;
        let cause = match first_hit(world, &setup, method, is_cancelled) {
            Ok(found) => compare::cause(&setup, method, found.as_ref(), truth.as_ref()),
            Err(cause) => return cause,
        };
        Some(late_faults::in_the_end(world, &setup, method, (cause, truth), &mut |_| {
            !is_cancelled.load(Ordering::Relaxed)
        }))
    }
}

/// As `compare` finds it, but in a world that is used again, and with the quiet ticks passed over.
fn first_hit(
    world: &mut World,
    setup: &Arc<Setup>,
    method: Method,
    is_cancelled: &AtomicBool,
) -> Result<Option<Hit>, Option<Cause>> {
    // So that giving up is never far off.
    const MOST_SKIPPED: u32 = 1_000;
    sim::load(world, setup, method);
    let ticks = setup.scene.ticks;
    let mut tick = 0;
    while !is_cancelled.load(Ordering::Relaxed) {
        if sim::skip_quiet_ticks(world, ticks.min(tick + MOST_SKIPPED)) >= ticks {
            return Ok(None);
        }
        let log = sim::run_tick(world);
        if log.is_halted {
            return Err(log.fault.as_ref().map(|_| Cause::CodeFails));
        }
        if let Some(hit) = log.hits.first() {
            return Ok(Some(*hit));
        }
        tick = log.tick;
    }
    Err(None)
}

/// It fills in on other threads, coarse to fine, until it is complete or dropped.
pub struct FailureMap {
    shared: Arc<Shared>,
    workers: Vec<JoinHandle<()>>,
}

struct Shared {
    plan: MapPlan,
    /// Each is a cause's number, row by row.
    cells: Vec<AtomicU8>,
    order: Vec<u32>,
    taken: AtomicUsize,
    done: AtomicUsize,
    is_cancelled: AtomicBool,
}

impl FailureMap {
    pub fn start(plan: MapPlan, threads: usize) -> Self {
        let [width, height] = plan.size;
        let mut order: Vec<u32> = (0..(width * height) as u32).collect();
        order.sort_by_key(|&cell| {
            std::cmp::Reverse(
                ((cell as usize % width) | (cell as usize / width) | COARSEST).trailing_zeros(),
            )
        });
        let cells = order.iter().map(|_| AtomicU8::new(UNKNOWN)).collect();
        let shared = Arc::new(Shared {
            plan,
            cells,
            order,
            taken: 0.into(),
            done: 0.into(),
            is_cancelled: false.into(),
        });
        let work = |shared: Arc<Shared>| background::spawn(move || shared.work());
        Self { workers: (0..threads).map(|_| work(shared.clone())).collect(), shared }
    }

    pub fn plan(&self) -> &MapPlan {
        &self.shared.plan
    }

    /// How many cells are known, and how many there are.
    pub fn progress(&self) -> (usize, usize) {
        (self.shared.done.load(Ordering::Acquire), self.shared.cells.len())
    }

    pub fn is_complete(&self) -> bool {
        self.workers.iter().all(JoinHandle::is_finished)
    }

    /// For a command, which shows its progress if that takes long.
    pub fn wait(&self) {
        let mut progress = crate::platform::terminal::ProgressLog::start();
        while !self.is_complete() {
            background::sleep(std::time::Duration::from_millis(1));
            progress.note("map-progress", self.progress().0, self.progress().1);
        }
    }

    /// What is wrong with the learner's code in the first cell in which it fails.
    pub fn first_fault(&self) -> Option<Message> {
        let plan = self.plan();
        let [width, height] = self.plan().size;
        let cell = (0..width * height)
            .map(|cell| [cell % width, cell / width])
            .find(|&cell| self.cause_at(cell) == Some(Cause::CodeFails))?;
        let setup =
            Setup::with_code(plan.code.clone(), Arc::new(plan.scene_at(plan.values(cell)).ok()?));
        compare::find_first_hit(&setup, Method::Script, &mut |_| {}).err()
    }

    /// Until a cell is known, the nearest coarser one stands for it. `None` is for values that make
    /// no scene.
    pub fn cause_at(&self, [x, y]: [usize; 2]) -> Option<Cause> {
        let at = |stride: usize| {
            self.shared.cells[y / stride * stride * self.plan().size[0] + x / stride * stride]
                .load(Ordering::Relaxed)
        };
        let known =
            (0..=COARSEST.ilog2()).map(|power| at(1 << power)).find(|&cell| cell != UNKNOWN)?;
        Cause::ALL.get(usize::from(known)).copied()
    }
}

impl Shared {
    fn work(&self) {
        let mut world = sim::empty_world();
        let width = self.plan.size[0];
        while let Some(&cell) = self.order.get(self.taken.fetch_add(1, Ordering::Relaxed))
            && !self.is_cancelled.load(Ordering::Relaxed)
        {
            let cell = cell as usize;
            let cause =
                self.plan.work_out([cell % width, cell / width], &mut world, &self.is_cancelled);
            self.cells[cell].store(cause.map_or(INVALID, |cause| cause as u8), Ordering::Relaxed);
            self.done.fetch_add(1, Ordering::Release);
        }
    }
}

impl Drop for FailureMap {
    fn drop(&mut self) {
        self.shared.is_cancelled.store(true, Ordering::Relaxed);
    }
}
