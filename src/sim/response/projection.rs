//! An island's new trajectories: the nearest to free fall that close none of its contacts.
//!
//! The projection is made three times, each on the contacts that the one before left active: of the
//! steps, which decide where the spheres go; of the velocities at the end of the tick; and of
//! gravity, which tells what the contacts hold up. For steps and velocities that is the RATTLE
//! scheme.

use super::elastic::StoredEnergy;
use super::island::{Island, Member};
use crate::collision::projection::{
    self, Constraint, ProjectionError, nearest_within, project_exactly, project_within,
};
use crate::geometry::{DVec3, Feature};
use crate::sim::contact::{LastingContact, pile};
use crate::sim::log::Target;
use crate::sim::rules::Rules;
use crate::sim::sphere::{Sphere, Trajectory};
use crate::sim::tolerance::{LYING, rounding};

/// The share of an island's largest speed that is only rounding.
const NOISE: f64 = 1e-12;
/// The error allowed at any one contact of a pile, as a share of the fastest that one would have
/// closed.
const PILE_ERROR: f64 = 0.15;
/// The forces move nothing themselves, so they may be off by this many times as much.
const FORCE_ERROR: f64 = 5.0;
/// A pile that does not converge is solved directly after all, up to this many spheres. That many
/// take seconds.
const MAX_DIRECT: usize = 300;
/// When there is no room, a contact with this share of the largest impulse is part of the jam.
const JAMMED: f64 = 1e-3;

pub struct IslandSolution {
    /// One for each member.
    pub trajectories: Vec<Trajectory>,
    pub accelerations: Vec<DVec3>,
    /// One for each contact.
    pub loads: Vec<Load>,
    pub stored: Option<StoredEnergy>,
    /// Whether its spheres were allowed to sink into each other, for lack of room.
    pub has_yielded: bool,
}

#[derive(Clone, Copy)]
pub struct Load {
    /// The place of the contact's sphere among the members.
    pub member: usize,
    pub is_loaded: bool,
    pub force: f64,
}

/// Why there is no solution, and if there is no room, for which spheres.
type Jam = (ProjectionError, Vec<usize>);

impl Island {
    pub fn project(
        &mut self,
        spheres: &[&mut Sphere],
        rules: &Rules,
    ) -> Result<IslandSolution, Jam> {
        let problem = Problem::new(self, spheres, rules, Overlaps::Recover);
        // Walls that close in on a pile leave its overlaps no room to recover in.
        if problem.is_large() && problem.is_squeezed() {
            return Problem::new(self, spheres, rules, Overlaps::Deepen).solve();
        }
        problem.solve().or_else(|_| {
            // There may be room until a gap has closed, which the sweep will find at its own
            // moment. A pile has too many gaps to wait for each, and is crushed in the tick in
            // which its give is used up.
            if self.members.len() <= pile::MAX_EXACT {
                self.contacts.retain(|contact| contact.gap <= 0.0);
            }
            Problem::new(self, spheres, rules, Overlaps::Deepen).solve()
        })
    }
}

/// What becomes of the overlaps in a pile.
#[derive(Clone, Copy, PartialEq)]
enum Overlaps {
    Recover,
    Deepen,
}

/// An island as the solvers see it. Its velocities are relative to `frame`.
struct Problem<'a> {
    island: &'a Island,
    rules: &'a Rules,
    /// The velocity of one of its walls, so that resting on a moving wall is as exact as on a still
    /// one.
    frame: DVec3,
    time_left: f64,
    inverse_masses: Vec<f64>,
    /// How fast a contact of a pile may close once it has been solved.
    most_error: f64,
    may_solve_directly: bool,
    overlaps: Overlaps,
    energy_owed: f64,
    /// Each contact as if it touched, with the force that it last pushed with.
    contacts: Vec<Constraint>,
    /// How much more each step may close, for a gap, or must open, for an overlap.
    margins: Vec<f64>,
    /// Whether each was pushing, and is now a little above a curved surface.
    is_skimming: Vec<bool>,
}

/// One projection's outcome.
#[derive(Clone)]
struct Projected {
    velocities: Vec<DVec3>,
    /// One for each of the island's contacts. It is `None` if the contact is parting, and otherwise
    /// its impulse.
    impulses: Vec<Option<f64>>,
    noise: f64,
}

impl<'a> Problem<'a> {
    fn new(
        island: &'a Island,
        spheres: &[&mut Sphere],
        rules: &'a Rules,
        overlaps: Overlaps,
    ) -> Self {
        let mut slots: Vec<(usize, usize)> =
            island.members.iter().map(|member| member.sphere).zip(0..).collect();
        slots.sort_unstable();
        let slot_of = |sphere: usize| slots[slots.partition_point(|(other, _)| *other < sphere)].1;
        let wall = island.contacts.iter().find(|contact| matches!(contact.target, Target::Wall(_)));
        let frame = wall.map_or(DVec3::ZERO, |contact| rules.velocity_of(contact.target));
        let time_left = 1.0 - island.time;
        let is_large = island.members.len() > pile::MAX_EXACT;

        let mut contacts = Vec::with_capacity(island.contacts.len());
        let mut margins = Vec::with_capacity(island.contacts.len());
        let mut is_skimming = Vec::with_capacity(island.contacts.len());
        for &LastingContact { sphere, target, face, feature, normal, gap } in &island.contacts {
            let support = spheres[sphere].support(target, face);
            is_skimming.push(support.is_some() && gap > 0.0 && feature != Feature::Face);
            let force = support.map_or(0.0, |support| support.force);
            let mut constraint = Constraint {
                body: slot_of(sphere),
                other: None,
                normal,
                least: 0.0,
                impulse: force,
            };
            let mut margin = -gap.max(0.0) / time_left.max(f64::EPSILON);
            match target {
                Target::Wall(_) => {
                    constraint.least = (rules.velocity_of(target) - frame).dot(normal)
                }
                Target::Sphere(other) => {
                    constraint.other = Some(slot_of(other));
                    let radii = spheres[sphere].radius + spheres[other].radius;
                    if is_large && overlaps == Overlaps::Recover {
                        let [ours, theirs] =
                            [sphere, other].map(|i| rules.setup.spheres[i].position);
                        let placed_depth = pile::kept_depth(radii - ours.distance(theirs), radii);
                        margin += pile::recovery_speed(-gap, placed_depth, radii);
                    } else if is_large {
                        margin += pile::yielding_speed(-gap, radii, time_left);
                    }
                }
            }
            contacts.push(constraint);
            margins.push(margin);
        }
        let specs = || island.members.iter().map(|member| &rules.setup.spheres[member.sphere]);
        let inverse_masses = specs().map(|spec| 1.0 / spec.mass).collect();
        let least_radius = specs()
            .map(|spec| spec.radius)
            .filter(|radius| *radius > 0.0)
            .fold(f64::INFINITY, f64::min);
        let motions = island.members.iter().filter_map(|member| spheres[member.sphere].motion());
        let energy_owed = motions.map(|motion| motion.energy_owed).sum();
        let most_error = pile::ERROR * 2.0 * least_radius;
        let may_solve_directly =
            !is_large || (overlaps == Overlaps::Deepen && island.members.len() <= MAX_DIRECT);
        Self {
            island,
            rules,
            frame,
            time_left,
            inverse_masses,
            most_error,
            may_solve_directly,
            overlaps,
            energy_owed,
            contacts,
            margins,
            is_skimming,
        }
    }

    fn solve(&self) -> Result<IslandSolution, Jam> {
        let gravity = self.rules.gravity();
        let members = &self.island.members;
        let (mut steps, mut lasts) = self.project_trajectories(|member| member.free.step)?;
        let (mut loss, noise) = self.energy_lost(&steps, &lasts);
        // In the middle of a tick, a chord lags behind its parabola and has some way to make up. If
        // the new contacts would turn that into a climb that nothing pays for, the spheres go on
        // from where they are without it.
        if loss < -noise && !self.is_large() {
            let restarted = |member: &Member| {
                let step = member.velocity + self.time_left / 2.0 * gravity;
                if gravity.dot(step - member.free.step) > 0.0 { step } else { member.free.step }
            };
            (steps, lasts) = self.project_trajectories(restarted)?;
            loss = self.energy_lost(&steps, &lasts).0;
        }

        loss += self.energy_owed;

        let mut forces = Projected {
            velocities: vec![gravity; members.len()],
            impulses: Vec::new(),
            noise: 0.0,
        };
        if gravity != DVec3::ZERO {
            let constraint = |index: usize| Constraint { least: 0.0, ..self.contacts[index] };
            forces = self.project(FORCE_ERROR, forces.velocities, |index| {
                lasts.impulses[index].map(|_| constraint(index))
            })?;
        }

        let mut loads = Vec::with_capacity(self.contacts.len());
        let mut pushes = Vec::new();
        let stores_energy = self.rules.restitution() == 1.0 && loss.abs() > noise;
        for (index, contact) in self.contacts.iter().enumerate() {
            let on_step = steps.impulses[index].unwrap_or(0.0);
            let on_last = lasts.impulses[index].unwrap_or(0.0);
            let force = forces.impulses.get(index).copied().flatten().unwrap_or(0.0);
            let is_felt =
                |impulse: f64| impulse * contact.response(&self.inverse_masses) > steps.noise;
            // What is given back may drive the spheres at any contact that is closed, as at a
            // corridor's other wall.
            let may_be_driven = stores_energy && lasts.impulses[index].is_some();
            let is_loaded = is_felt(on_step + on_last) || self.is_skimming[index] || may_be_driven;
            loads.push(Load { member: contact.body, is_loaded, force });
            // Holding up a weight takes no energy. Only the rest of the impulse did.
            let impact = (on_step - self.time_left / 2.0 * force).abs()
                + (on_last - self.time_left * force).abs();
            if stores_energy && is_felt(impact) {
                pushes.push(Constraint { impulse: impact, ..*contact });
            }
        }
        // The restart alone can be enough to open the contact, and then nothing has pushed.
        if stores_energy && pushes.is_empty() {
            pushes.extend(
                self.contacts.first().map(|contact| Constraint { impulse: 1.0, ..*contact }),
            );
        }
        let stored = stores_energy.then(|| StoredEnergy {
            energy: loss,
            spheres: members.iter().map(|member| member.sphere).collect(),
            frame: self.frame,
            pushes,
        });
        let trajectory =
            |(&step, &last): (&DVec3, &DVec3)| Trajectory { step, last }.map(|v| v + self.frame);
        let trajectories = steps.velocities.iter().zip(&lasts.velocities).map(trajectory).collect();
        Ok(IslandSolution {
            trajectories,
            accelerations: forces.velocities,
            loads,
            stored,
            has_yielded: self.overlaps == Overlaps::Deepen,
        })
    }

    /// The steps, from those that are `proposed`, and then the last velocities.
    fn project_trajectories(
        &self,
        proposed: impl Fn(&Member) -> DVec3,
    ) -> Result<(Projected, Projected), Jam> {
        let members = &self.island.members;
        let free_steps: Vec<DVec3> =
            members.iter().map(|member| proposed(member) - self.frame).collect();
        let free_lasts: Vec<DVec3> =
            members.iter().map(|member| member.free.last - self.frame).collect();
        let is_same_problem =
            free_steps == free_lasts && self.margins.iter().all(|margin| *margin == 0.0);
        // A steady force adds half as much to the step as it does to the last velocity.
        let steady = |index: usize| self.time_left / 2.0 * self.contacts[index].impulse;
        let steps = self.project(1.0, free_steps, |index| {
            let least = self.contacts[index].least + self.margins[index];
            Some(Constraint { least, impulse: steady(index), ..self.contacts[index] })
        })?;
        if is_same_problem {
            return Ok((steps.clone(), steps));
        }
        let lasts = self.project(1.0, free_lasts, |index| {
            Some(Constraint {
                impulse: steps.impulses[index]? + steady(index),
                ..self.contacts[index]
            })
        })?;
        Ok((steps, lasts))
    }

    /// Projects `velocities`. `constraint` gives each contact's constraint, or `None` for one that
    /// takes no part.
    fn project(
        &self,
        looseness: f64,
        mut velocities: Vec<DVec3>,
        constraint: impl Fn(usize) -> Option<Constraint>,
    ) -> Result<Projected, Jam> {
        let (indices, mut constraints): (Vec<usize>, Vec<Constraint>) =
            (0..self.contacts.len()).filter_map(|index| Some((index, constraint(index)?))).unzip();
        let noise = NOISE * projection::scale(&constraints, &velocities);
        let mut result = Err(ProjectionError::Unsolved);
        if self.is_large() {
            let closing = constraints
                .iter()
                .map(|constraint| -constraint.slack(&velocities))
                .fold(0.0, f64::max);
            let tolerance = (looseness * (PILE_ERROR * closing).min(self.most_error)).max(noise);
            result =
                project_within(tolerance, &mut constraints, &mut velocities, &self.inverse_masses);
        }
        if result == Err(ProjectionError::Unsolved) && self.may_solve_directly {
            result = project_exactly(&mut constraints, &mut velocities, &self.inverse_masses);
        }
        result.map_err(|failure| (failure, self.jammed_spheres(&constraints)))?;

        let mut impulses = vec![None; self.contacts.len()];
        for (index, constraint) in indices.into_iter().zip(&constraints) {
            let is_active = constraint.impulse > 0.0 || constraint.slack(&velocities) <= noise;
            impulses[index] = is_active.then_some(constraint.impulse);
        }
        if velocities.len() > 1 {
            keep_out_of_walls(&constraints, &mut velocities);
        }
        for velocity in
            velocities.iter_mut().filter(|velocity| velocity.length_squared() <= noise * noise)
        {
            *velocity = DVec3::ZERO;
        }
        Ok(Projected { velocities, impulses, noise })
    }

    fn is_large(&self) -> bool {
        self.island.members.len() > pile::MAX_EXACT
    }

    /// Whether two of its walls face each other and are closing in.
    fn is_squeezed(&self) -> bool {
        let walls = || self.contacts.iter().filter(|contact| contact.other.is_none());
        let mut moving = walls().filter(|wall| wall.least != 0.0);
        moving.any(|ours| {
            walls().any(|theirs| {
                ours.normal.dot(theirs.normal) < 0.0 && ours.least + theirs.least > 0.0
            })
        })
    }

    fn jammed_spheres(&self, constraints: &[Constraint]) -> Vec<usize> {
        let largest = constraints.iter().map(|constraint| constraint.impulse).fold(0.0, f64::max);
        let jammed = constraints.iter().filter(|constraint| constraint.impulse >= JAMMED * largest);
        let slots =
            jammed.flat_map(|constraint| [Some(constraint.body), constraint.other]).flatten();
        slots.map(|slot| self.island.members[slot].sphere).collect()
    }

    /// The energy that the contacts have absorbed, and how much of that could be rounding.
    fn energy_lost(&self, steps: &Projected, lasts: &Projected) -> (f64, f64) {
        let gravity = self.rules.gravity();
        let mut loss = 0.0;
        let mut noise = 0.0;
        for (slot, member) in self.island.members.iter().enumerate() {
            let mass = 1.0 / self.inverse_masses[slot];
            let change = lasts.velocities[slot] + self.frame - member.free.last;
            let shift = self.time_left * (steps.velocities[slot] + self.frame - member.free.step);
            // Carnot's theorem: an inelastic contact takes the kinetic energy of the change in
            // velocity.
            loss += mass * (change.length_squared() / 2.0 + gravity.dot(shift));
            let height = LYING * rounding(member.center.abs().max_element() + self.frame.length());
            noise +=
                mass * (lasts.noise * change.length() + gravity.length() * (height + lasts.noise));
        }
        // The theorem holds if every contact that pushes ends up just closed, as in a pile it only
        // nearly does.
        for (contact, impulse) in
            self.contacts.iter().zip(&lasts.impulses).filter(|_| self.is_large())
        {
            loss -= impulse.unwrap_or(0.0) * contact.slack(&lasts.velocities);
        }
        (loss, noise)
    }
}

/// Spheres may sink into each other by the solver's error, but walls never give.
fn keep_out_of_walls(constraints: &[Constraint], velocities: &mut [DVec3]) {
    let mut at_walls: Vec<Constraint> =
        constraints.iter().filter(|contact| contact.other.is_none()).copied().collect();
    at_walls.sort_by_key(|constraint| constraint.body);
    for walls in at_walls.chunk_by_mut(|a, b| a.body == b.body) {
        if walls.iter().any(|wall| wall.slack(velocities) < 0.0) {
            let velocity = &mut velocities[walls[0].body];
            for wall in walls.iter_mut() {
                wall.body = 0;
            }
            *velocity = nearest_within(*velocity, walls).unwrap_or(*velocity);
        }
    }
}
