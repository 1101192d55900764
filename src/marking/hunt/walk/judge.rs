//! The rules that a mover's path must keep. Lengths are in radii.

use super::case::WalkCase;
use super::trial::{Breakdown, TestedMover, Trip};
use super::truth::true_slide;
use crate::geometry::DVec3;
use crate::marking::hunt::cause::{Causes, FailureCause};
use crate::marking::hunt::grade::Grade;
use crate::marking::hunt::ignored::Ignored;
use crate::marking::hunt::mistake::Mistake;
use crate::text::Message;

/// The largest skin that the task allows. A mover may keep this far off a wall, and may be pushed
/// this far by each wall that it meets.
const SKIN: f64 = 0.1;
/// A mover may sink this far into a wall, as one does that sweeps a smaller sphere.
const DEPTH: f64 = 0.05;
/// A mover that is exactly at a limit is within it.
const ROUNDING: f64 = 1e-6;

/// Sticking is judged over this many ticks, of which a mover may lose a third.
const TICKS_TO_STICK: usize = 6;
const LEAST_SHARE: f64 = 2.0 / 3.0;
/// A mover may stop where the true slide is less than this share of v. Many do so on purpose, when
/// they meet a wall nearly head-on.
const SLOWEST_SLIDE: f64 = 1.0 / 3.0;
/// The true slide is steady while it changes by less than this share. Where it changes more, as at
/// an edge, right movers part ways.
const STEADY: f64 = 0.2;
/// With steps of this length, the true slide is good to a few hundredths.
const STEP: f64 = 0.2;

/// Jitter is at least this many turns back, within this many ticks.
const TICKS_TO_JITTER: usize = 8;
const LEAST_TURNS: usize = 4;
/// Jitter must still be there after this many more ticks.
const TICKS_TO_SETTLE: u32 = 100;

/// A move or a depth of this length is plain to see.
const PLAIN_TO_SEE: f64 = 0.5;

/// A broken rule.
#[derive(Clone, Copy)]
pub struct Finding {
    /// The walk, which ends as soon as the rule is broken.
    pub case: WalkCase,
    /// Where the mover ends the tick on show.
    pub end: DVec3,
    pub cause: FailureCause,
    pub mistake: Mistake,
    /// How easy the failure is to see, from 0 to 1.
    pub clarity: f64,
}

impl Finding {
    /// All the names by which the finding can be ignored.
    pub fn properties(&self) -> Causes {
        let mut properties = Causes::of(&[self.cause]);
        // A tick may be held up by two walls, and end touching only one of them.
        let is_between_walls =
            self.case.walls().len() > 1 && self.mistake != Mistake::SticksAtASeam;
        let is_in_a_crease = self.cause == FailureCause::Sticks && is_between_walls;
        properties.add_if(is_in_a_crease, FailureCause::InACrease);
        properties
    }

    pub fn counts(&self, ignored: &Ignored) -> bool {
        !ignored.covers(Grade::Wrong, self.properties())
    }
}

/// The first finding of each cause that is `wanted`.
pub fn findings(trip: &Trip, wanted: impl Fn(FailureCause) -> bool) -> Vec<Finding> {
    let case = &trip.case;
    let through = goes_through(case, &trip.path);
    // Inside a wall there is no right way to go on, so nothing after that is judged.
    let path = &trip.path[..through.map_or(trip.path.len(), |it| it.case.ticks as usize + 1)];
    let mut all = vec![breakdown(trip), through, jitters(case, path), speeds_up(case, path)];
    // This rule alone is slow.
    if wanted(FailureCause::Sticks) {
        all.push(sticks(case, path));
    }
    all.into_iter().flatten().filter(|finding| wanted(finding.cause)).collect()
}

/// Whether a finding stands. A mover that swings for a while and then settles does not jitter.
pub fn is_confirmed(finding: &Finding, mover: &mut TestedMover) -> Result<bool, Message> {
    if finding.cause != FailureCause::Jitters {
        return Ok(true);
    }
    let mut case = finding.case;
    case.ticks += TICKS_TO_SETTLE;
    let path = mover.walk(&case)?.path;
    let end = path.get(case.ticks as usize - TICKS_TO_JITTER..).unwrap_or_default();
    Ok(jitters(&case, end).is_some())
}

/// If the mover sinks steadily on one spot, the ticks after which it would be clearly inside a wall.
pub fn ticks_to_sink(Trip { case, path, .. }: &Trip) -> Option<f64> {
    let last = path.len() - 1;
    let [early, middle, late] = [last / 2, 3 * last / 4, last].map(|tick| -case.gap(path[tick]));
    let rate = (late - early) / (last - last / 2) as f64;
    let is_steady = early > 0.0 && middle > early && late - middle > 0.5 * (middle - early);
    let is_on_one_spot = path[last].distance(path[last / 2]) < 2.0 * (late - early);
    (is_steady && is_on_one_spot).then(|| 1.5 * DEPTH * case.r / rate)
}

/// A finding that is shown by `tick`, and certain after `ticks`. The mover is out by `length`.
fn finding(
    case: &WalkCase,
    path: &[DVec3],
    [tick, ticks]: [usize; 2],
    (cause, mistake): (FailureCause, Mistake),
    length: f64,
) -> Finding {
    let mut case = *case;
    case.tick = tick as u32;
    case.ticks = ticks as u32;
    case.p = path[tick - 1];
    let end = path.get(tick).copied().unwrap_or(DVec3::NAN);
    Finding { case, end, cause, mistake, clarity: (length / (PLAIN_TO_SEE * case.r)).min(1.0) }
}

fn breakdown(Trip { case, path, breakdown }: &Trip) -> Option<Finding> {
    let mistake = match (*breakdown)? {
        Breakdown::Crash => Mistake::Crash,
        Breakdown::NotANumber => Mistake::NotANumber,
    };
    let is_still = case.v == DVec3::ZERO;
    let cause = if is_still { FailureCause::ZeroMotion } else { FailureCause::Ordinary };
    Some(finding(case, path, [path.len(); 2], (cause, mistake), f64::INFINITY))
}

fn goes_through(case: &WalkCase, path: &[DVec3]) -> Option<Finding> {
    for tick in 1..path.len() {
        let (p, end) = (path[tick - 1], path[tick]);
        // A long tick can slide around the end of a wall.
        let reach = case.v.length().max(p.distance(end)) + case.r;
        let is_beyond = case.walls().iter().any(|wall| wall.detour(p, end) > Some(reach));
        let depth = -case.gap(end);
        // A push off one wall may lead into another.
        let allowed = if touched(case, end).len() > 1 { SKIN } else { DEPTH };
        if depth > (allowed + ROUNDING) * case.r {
            let kind = (FailureCause::GoesThrough, Mistake::EndsInside);
            return Some(finding(case, path, [tick; 2], kind, depth));
        }
        if is_beyond {
            let kind = (FailureCause::GoesThrough, Mistake::EndsBeyond);
            return Some(finding(case, path, [tick; 2], kind, case.r));
        }
    }
    None
}

/// How far a skin can move the sphere in a tick that starts at `p`.
fn pushes(case: &WalkCase, p: DVec3) -> f64 {
    let reach = case.v.length() + (1.0 + SKIN) * case.r;
    let walls = case.walls().iter().filter(|wall| wall.distance(p) <= reach).count();
    (SKIN * walls as f64 + ROUNDING) * case.r
}

fn speeds_up(case: &WalkCase, path: &[DVec3]) -> Option<Finding> {
    for tick in 1..path.len() {
        let moved = path[tick] - path[tick - 1];
        let too_far = moved.length() - case.v.length();
        let backward = -moved.dot(case.v.normalize_or_zero());
        for (mistake, length) in [(Mistake::TooFar, too_far), (Mistake::Backward, backward)] {
            if length > pushes(case, path[tick - 1]) {
                let kind = (FailureCause::SpeedsUp, mistake);
                return Some(finding(case, path, [tick; 2], kind, length));
            }
        }
    }
    None
}

fn jitters(case: &WalkCase, path: &[DVec3]) -> Option<Finding> {
    let moves: Vec<DVec3> = path.windows(2).map(|two| two[1] - two[0]).collect();
    let way = |moves: &[DVec3]| moves.iter().map(|moved| moved.length()).sum::<f64>();
    for (skipped, stretch) in moves.windows(TICKS_TO_JITTER).enumerate() {
        let swings = |index: usize| is_a_swing(case, path[skipped + index], stretch[index]);
        let is_a_turn = |&index: &usize| {
            stretch[index - 1].dot(stretch[index]) < 0.0 && swings(index - 1) && swings(index)
        };
        let turns: Vec<usize> = (1..TICKS_TO_JITTER).filter(is_a_turn).collect();
        let gets_somewhere = stretch.iter().sum::<DVec3>().length() > 0.25 * way(stretch);
        if turns.len() < LEAST_TURNS || gets_somewhere {
            continue;
        }
        let is_a_corner = case.walls().len() > 1;
        let mistake = if is_a_corner { Mistake::JittersInACorner } else { Mistake::Jitters };
        // The turn to look at is one that gains nothing.
        let backward = turns.iter().find(|&&index| stretch[index].dot(case.v) <= 0.0);
        let ticks = [skipped + backward.unwrap_or(&turns[0]) + 1, skipped + TICKS_TO_JITTER];
        let swing = way(stretch) / TICKS_TO_JITTER as f64;
        return Some(finding(case, path, ticks, (FailureCause::Jitters, mistake), swing));
    }
    None
}

/// Whether a move leaves or nears a wall by more than a skin explains. Its length would not tell:
/// in a wide corner, a short push off one wall is a long way along the other.
fn is_a_swing(case: &WalkCase, p: DVec3, moved: DVec3) -> bool {
    let end = p + moved;
    let mut nearest = [p, end].into_iter().filter_map(|place| case.nearest_wall(place));
    nearest.any(|wall| (wall.distance(end) - wall.distance(p)).abs() > pushes(case, p))
}

fn sticks(case: &WalkCase, path: &[DVec3]) -> Option<Finding> {
    for (skipped, stretch) in path.windows(TICKS_TO_STICK + 1).enumerate() {
        // A stretch in which the mover stays is the same as the one before.
        if skipped > 0 && path[skipped - 1] == path[skipped] {
            break;
        }
        // The mover must fall short for a sphere with a skin too, which fits into less.
        let Some((slide, lost)) = shortfall(case, stretch, case.r) else { continue };
        if shortfall(case, stretch, (1.0 + SKIN) * case.r).is_none() {
            continue;
        }
        // Most movers stop on purpose where three walls meet.
        if stretch.iter().any(|&p| touched(case, p).len() > 2) {
            continue;
        }
        let progress = |&tick: &usize| (stretch[tick] - stretch[tick - 1]).dot(slide);
        let is_short = |tick: &usize| progress(tick) < LEAST_SHARE * slide.length_squared();
        let tick = (1..=TICKS_TO_STICK).find(is_short).unwrap_or(1);
        let kind = (FailureCause::Sticks, way_of_sticking(case, stretch[tick]));
        return Some(finding(case, path, [skipped + tick, skipped + TICKS_TO_STICK], kind, lost));
    }
    None
}

/// If the true slide of a sphere of radius `r` is the same from each place of the stretch, and the
/// mover falls well short of it, returns that slide and how much of it is lost in a tick.
fn shortfall(case: &WalkCase, stretch: &[DVec3], r: f64) -> Option<(DVec3, f64)> {
    let (&last, starts) = stretch.split_last()?;
    let mean_move = (last - starts[0]) / starts.len() as f64;
    let allowance = SKIN * case.r;
    // Most ticks are free, and then there is no need to work out a slide.
    if mean_move.distance(case.v) < allowance {
        return None;
    }
    let slide_from = |p: DVec3| true_slide(case.walls(), p, case.v, r, STEP * case.r);
    let first = slide_from(starts[0]);
    if first.length() <= SLOWEST_SLIDE * case.v.length() {
        return None;
    }
    let progress = mean_move.dot(first.normalize());
    let is_short = |slide: DVec3| progress < LEAST_SHARE * slide.length() - allowance;
    let is_steady_and_short =
        |slide: DVec3| slide.distance(first) < STEADY * first.length() && is_short(slide);
    if !is_short(first) || !starts[1..].iter().all(|&p| is_steady_and_short(slide_from(p))) {
        return None;
    }
    // Head-on against an edge, the true slide rolls off within a long tick, but starts slowly.
    let step = STEP * case.r * case.v.normalize();
    let onset = true_slide(case.walls(), last, step, r, step.length());
    (onset.length() > SLOWEST_SLIDE * step.length()).then(|| (first, first.length() - progress))
}

/// The walls that the sphere touches at `p`, as each wall's normal and that of the contact. An edge
/// that two walls share counts once. A push off two walls can leave it two skins from one.
fn touched(case: &WalkCase, p: DVec3) -> Vec<(DVec3, DVec3)> {
    let mut all: Vec<(DVec3, DVec3)> = Vec::new();
    for wall in case.walls() {
        let away = wall.offset(p).normalize_or_zero();
        let is_new = all.iter().all(|&(_, other)| other.distance(away) > 1e-9);
        if wall.distance(p) < (1.0 + 2.0 * SKIN) * case.r && is_new {
            all.push((wall.normal(), away));
        }
    }
    all
}

fn way_of_sticking(case: &WalkCase, p: DVec3) -> Mistake {
    match touched(case, p)[..] {
        [] => Mistake::StopsShort,
        [_] => Mistake::SticksOnAWall,
        // Two walls that are within 8° of one plane, and are touched on the same side.
        [(n, away), (m, other)] if n.dot(m).abs() > 0.99 && away.dot(other) > 0.8 => {
            Mistake::SticksAtASeam
        }
        _ => Mistake::SticksInACrease,
    }
}
