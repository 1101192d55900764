//! Makes a failing walk plainer: the fewest walls, then the fewest ticks and short numbers.

use glam::DMat3;

use super::case::WalkCase;
use super::judge::{Finding, findings, is_confirmed};
use super::levels::is_fair;
use super::trial::TestedMover;
use super::wall::WalkWall;
use crate::geometry::DVec3;
use crate::marking::hunt::ignored::Ignored;
use crate::text::Message;

/// How many calls of the mover one failure may take to shrink.
const MAX_CALLS: usize = 30_000;
/// A changed walk may need a little longer to fail.
const SPARE_TICKS: u32 = 3;
/// A wall is not trimmed within this many radii of the path, so that it still looks like a wall.
const MARGIN: f64 = 3.0;
/// The grids that numbers are rounded to, as parts of 1.
const GRIDS: [f64; 5] = [1.0, 2.0, 10.0, 100.0, 1000.0];

struct Shrinker<'a, 'b> {
    mover: &'a mut TestedMover<'b>,
    ignored: &'a Ignored,
    best: Finding,
    /// The mover's path in the best walk so far.
    path: Vec<DVec3>,
    last_call: usize,
    error: Option<Message>,
}

pub fn shrink(
    mover: &mut TestedMover,
    ignored: &Ignored,
    finding: Finding,
) -> Result<Finding, Message> {
    let path = mover.walk(&finding.case)?.path;
    let last_call = mover.calls + MAX_CALLS;
    let mut shrinker = Shrinker { mover, ignored, best: finding, path, last_call, error: None };
    loop {
        let before = shrinker.best.case;
        shrinker.drop_walls();
        shrinker.start_later();
        shrinker.straighten();
        shrinker.simplify_input();
        shrinker.trim_walls();
        if shrinker.best.case == before {
            return shrinker.error.map_or(Ok(shrinker.best), Err);
        }
    }
}

impl Shrinker<'_, '_> {
    /// Keeps a walk if it fails for the same cause, and is plainer.
    fn attempt(&mut self, case: WalkCase) -> bool {
        let is_over = self.mover.calls > self.last_call || self.error.is_some();
        if is_over || case == self.best.case || !is_fair(&case) {
            return false;
        }
        self.keep_if_plainer(case).unwrap_or_else(|error| {
            self.error = Some(error);
            false
        })
    }

    fn keep_if_plainer(&mut self, mut case: WalkCase) -> Result<bool, Message> {
        case.ticks += SPARE_TICKS;
        let trip = self.mover.walk(&case)?;
        for finding in findings(&trip, |cause| cause == self.best.cause) {
            if finding.counts(self.ignored)
                && weight(&finding) < weight(&self.best)
                && is_confirmed(&finding, self.mover)?
            {
                self.best = finding;
                self.path = trip.path;
                self.path.truncate(finding.case.ticks as usize + 1);
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn drop_walls(&mut self) {
        for index in (0..self.best.case.walls().len()).rev() {
            let mut walls = self.best.case.walls().to_vec();
            walls.remove(index);
            self.attempt(self.best.case.with_walls(&walls));
        }
    }

    /// Starts from a later place of the path. The latest ones are tried first.
    fn start_later(&mut self) {
        let old = self.best.case;
        for skipped in (1..old.tick + 2).rev().take(12) {
            let Some(&p) = self.path.get(skipped as usize) else { continue };
            for parts in GRIDS {
                // Plain rounding may put the sphere into a wall that it touches.
                for backward in [0.0, 1.0 / parts] {
                    let mut case = old;
                    case.start = on_grid(p - backward * old.v.normalize_or_zero(), parts);
                    if self.attempt(case) {
                        return;
                    }
                }
            }
        }
    }

    /// Rounds all the numbers at once, after moving the level to the origin or standing it upright.
    fn straighten(&mut self) {
        let old = self.best.case;
        let mut frames = vec![(old.start, DMat3::IDENTITY)];
        for wall in old.walls() {
            let offset = (old.start - wall.origin).project_onto(wall.normal());
            let up = offset.try_normalize().unwrap_or(wall.normal());
            let along = wall.u.normalize();
            let upright = DMat3::from_cols(along, up, along.cross(up)).transpose();
            frames.push((old.start - offset, upright));
        }
        let is_plain = numbers(&old).all(|x| digits(x) <= 4.0) && old.start.length() < 100.0;
        let mut versions = vec![old.mapped(|p| p / old.r, |v| v / old.r)];
        // A level with plain numbers is upright already.
        for (origin, turn) in frames.into_iter().filter(|_| !is_plain) {
            versions.push(old.mapped(|p| turn * (p - origin) / old.r, |v| turn * v / old.r));
        }
        for version in &mut versions {
            version.r = 1.0;
        }
        versions.push(old);
        for parts in GRIDS.into_iter().chain([1e6]) {
            for version in &versions {
                let mut case = version.mapped(|p| on_grid(p, parts), |v| on_grid(v, parts));
                case.r = (parts * case.r).round() / parts;
                if self.attempt(case) {
                    return;
                }
            }
        }
    }

    fn simplify_input(&mut self) {
        // A faster walk may fail more plainly.
        let mut faster = self.best.case;
        faster.v *= 2.0;
        self.attempt(faster);

        let parts: [fn(&mut WalkCase) -> &mut DVec3; 2] = [|it| &mut it.v, |it| &mut it.start];
        for part in parts {
            for axis in 0..3 {
                let x = part(&mut self.best.case)[axis];
                let halves = [(2.0 * x).ceil() / 2.0, (2.0 * x).floor() / 2.0];
                let roundings = GRIDS.map(|parts| (parts * x).round() / parts);
                let wholes = [0.0, x.signum(), (x / 2.0).round(), x.ceil(), x.floor()];
                for plainer in wholes.into_iter().chain(halves).chain(roundings) {
                    let mut case = self.best.case;
                    part(&mut case)[axis] = plainer;
                    if self.attempt(case) {
                        break;
                    }
                }
            }
        }
    }

    /// Halves each wall where it is far from the path, and rounds its numbers.
    fn trim_walls(&mut self) {
        for index in 0..self.best.case.walls().len() {
            while self.smaller(index).into_iter().any(|wall| self.attempt_wall(index, wall)) {}
            let WalkWall { origin, u, w } = self.best.case.walls()[index];
            for parts in GRIDS {
                let [origin, u, w] = [origin, u, w].map(|v| on_grid(v, parts));
                if self.attempt_wall(index, WalkWall { origin, u, w }) {
                    break;
                }
            }
        }
    }

    fn attempt_wall(&mut self, index: usize, wall: WalkWall) -> bool {
        let mut case = self.best.case;
        case.walls_mut()[index] = wall;
        self.attempt(case)
    }

    /// The halves of a wall that keep all of it that is near the path, or near where it should lead.
    fn smaller(&self, index: usize) -> Vec<WalkWall> {
        let case = &self.best.case;
        let is_far = |part: WalkWall| {
            let is_far_from = |p: DVec3| part.distance(p) > MARGIN * case.r;
            self.path.iter().all(|&p| is_far_from(p) && is_far_from(p + case.v))
        };
        let flipped = |wall: WalkWall| WalkWall { u: wall.w, w: wall.u, ..wall };
        let mut halves = Vec::new();
        for is_flipped in [false, true] {
            let turned = |wall: WalkWall| if is_flipped { flipped(wall) } else { wall };
            let wall = turned(case.walls()[index]);
            for (from, to) in [(0.25, 0.75), (0.0, 0.5), (0.5, 1.0), (0.0, 0.75), (0.25, 1.0)] {
                if (from == 0.0 || is_far(wall.strip(0.0, from)))
                    && (to == 1.0 || is_far(wall.strip(to, 1.0)))
                {
                    halves.push(turned(wall.strip(from, to)));
                }
            }
        }
        halves
    }
}

fn on_grid(v: DVec3, parts: f64) -> DVec3 {
    (parts * v).round() / parts + 0.0
}

fn numbers(case: &WalkCase) -> impl Iterator<Item = f64> {
    let of_walls = case.walls().iter().flat_map(|wall| [wall.origin, wall.u, wall.w]);
    of_walls.chain([case.start, case.v]).flat_map(|v| v.to_array()).chain([case.r])
}

/// How many digits a number has after its point.
fn digits(x: f64) -> f64 {
    x.to_string().split_once('.').map_or(0, |(_, decimals)| decimals.len()) as f64
}

/// How hard a failure is to understand.
fn weight(Finding { case, clarity, .. }: &Finding) -> f64 {
    let of_numbers: f64 = numbers(case).map(|x| 2.0 * digits(x) + x.abs().ln_1p()).sum();
    1e6 * case.walls().len() as f64 + 20.0 * f64::from(case.ticks) + of_numbers - 40.0 * clarity
}
