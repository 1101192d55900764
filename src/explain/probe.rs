//! One test of one pair, run again with the inputs that the simulation gave it, and recorded.

use super::listing::{Listing, Stage};
use super::pair::{Pair, in_this_tick};
use super::{Shot, Study};
use crate::collision::response::Response;
use crate::collision::{Check, Entry, Method, Var, axis, c_trap, overlap, parametric, plane_sign, swept};
use crate::geometry::{DVec3, Flat, Piece, Shape, Solid};
use crate::keyword::keywords;
use crate::scene::Topic;
use crate::sim::{Hit, Leg, Target};

keywords! {
    pub enum Verdict {
        Hit = "hit",
        Miss = "miss",
        /// The sphere is on the wall to within rounding, so the response counts a hit that the test does not.
        StillTouching = "still-touching",
        // The test is true, and yet there is no hit.
        OtherFirst = "other-first",
        AtRest = "at-rest",
        AlreadyBounced = "already-bounced",
        AlreadyPassing = "already-passing",
        NotApproaching = "not-approaching",
        CannotTest = "cannot-test",
    }
}

impl Verdict {
    pub fn is_hit(self) -> bool {
        matches!(self, Self::Hit | Self::StillTouching)
    }
}

pub struct Probe {
    pub pair: Pair,
    pub method: Method,
    pub listing: Listing,
    /// The leg that was tested. Against another sphere, it is as that sphere sees it.
    pub leg: Leg,
    pub radius: f64,
    /// The convex piece that it was tested against.
    pub shape: Shape,
    pub hit: Option<Hit>,
    pub verdict: Verdict,
    /// The l that the test gave, if it was true.
    pub answer: Option<f64>,
    pub trace: Vec<Entry>,
    /// The lines of the listing that ran, and how many of them have been stepped through.
    pub stages: Vec<Stage>,
    pub reached: usize,
}

impl Probe {
    pub fn new(study: &Study, shot: &Shot, pair: Pair, method: Method) -> Option<Self> {
        let (setup, frame) = (study.setup(), &study.frame);
        let is_trap = shot.view.topic == Topic::CTrap;
        let is_simulated = method == setup.scene.method && !is_trap;
        let of_the_pair = frame.log.hits.iter().filter(|hit| (hit.sphere, hit.target) == (pair.sphere, pair.target));
        let hit = in_this_tick(of_the_pair, shot.l).copied().filter(|_| is_simulated);
        let looks_once = matches!(method, Method::Axis | Method::Overlap) || shot.l >= 1.0;
        let mut leg =
            hit.map_or_else(|| frame.leg_at(pair.sphere, if looks_once { 0.0 } else { shot.l }), |hit| hit.leg);
        let (shape, can_test) = match pair.target {
            Target::Wall(wall) => {
                let whole = &*setup.walls[wall].shape;
                let is_tested_whole = method == Method::Overlap && whole.convex().is_some();
                let face = whole.face(hit.map_or(pair.face, |hit| hit.face)).filter(|_| !is_tested_whole);
                (face.map_or_else(|| whole.clone(), Shape::Flat), method.can_test(whole))
            }
            Target::Sphere(other) => {
                let theirs = frame
                    .leg_at(other, hit.filter(|_| !looks_once || method == Method::Swept).map_or(0.0, |hit| hit.l));
                let since = leg.since.max(theirs.since);
                if method == Method::Swept {
                    let (p0, velocity) = (leg.position_at(since), leg.velocity - theirs.velocity);
                    leg = Leg { since, p0, p1: p0 + (1.0 - since) * velocity, velocity };
                }
                let center = if method == Method::Swept { theirs.position_at(since) } else { theirs.p1 };
                (Shape::Solid(Solid::ball(center, setup.spheres[other].radius)), !method.sees_a_point())
            }
        };
        let (radius, mut trace) = (setup.spheres[pair.sphere].radius, Vec::new());
        let piece = shape.convex()?;
        let listing = if is_trap { Listing::CTrap } else { Listing::of(method, piece, radius) };
        let has_run = frame.log.tick > 0 && can_test;
        let answer = if has_run { run(listing, &leg, radius, piece, &mut trace) } else { None };
        let verdict = match (hit, answer) {
            _ if !can_test => Verdict::CannotTest,
            (Some(_), Some(_)) => Verdict::Hit,
            (Some(_), None) => Verdict::StillTouching,
            (None, None) => Verdict::Miss,
            (None, Some(_)) if !is_simulated => Verdict::Hit,
            (None, Some(l)) => why_ignored(study, pair, &leg, l),
        };
        let responds = hit.is_some() && setup.scene.response != Response::Pass;
        let stages = if has_run { listing.stages(&trace, answer.is_some(), responds) } else { Vec::new() };
        let reached = if shot.veiled {
            0
        } else {
            shot.view.stage.map_or(stages.len(), |stage| stages.len().min(stage as usize))
        };
        Some(Self { pair, method, listing, leg, radius, shape, hit, verdict, answer, trace, stages, reached })
    }

    pub fn flat(&self) -> Option<&Flat> {
        if let Shape::Flat(flat) = &self.shape { Some(flat).filter(|flat| flat.has_area()) } else { None }
    }

    /// Whether the leg is one sphere's motion as the other sees it.
    pub fn is_relative(&self) -> bool {
        self.method == Method::Swept && matches!(self.pair.target, Target::Sphere(_))
    }

    /// The record, as far as the code has been stepped.
    pub fn seen(&self) -> &[Entry] {
        &self.trace[..self.reached.checked_sub(1).map_or(0, |stage| self.stages[stage].entries)]
    }

    pub fn is_finished(&self) -> bool {
        self.reached == self.stages.len()
    }

    /// Whether the test has been stepped to its end, even if the response has not.
    pub fn is_decided(&self) -> bool {
        self.reached > 0 && self.stages[self.reached..].iter().all(|stage| stage.tag == Stage::RESPONSE)
    }

    pub fn number(&self, wanted: Var) -> Option<f64> {
        self.seen()
            .iter()
            .find_map(|entry| if let Entry::Number(var, x) = *entry { (var == wanted).then_some(x) } else { None })
    }

    pub fn vector(&self, wanted: Var) -> Option<DVec3> {
        self.seen()
            .iter()
            .find_map(|entry| if let Entry::Vector(var, v) = *entry { (var == wanted).then_some(v) } else { None })
    }

    pub fn check(&self, wanted: Check) -> Option<bool> {
        self.seen().iter().find_map(|entry| {
            if let Entry::Check(check, holds) = *entry { (check == wanted).then_some(holds) } else { None }
        })
    }

    /// The values that a number is tested against, which its digits must keep clear of.
    pub fn bounds(&self, var: Var) -> Vec<f64> {
        let (s, t) = self.flat().map(|flat| flat.extent.ranges()).unwrap_or_default();
        match var {
            Var::S => s.to_vec(),
            Var::T => t.to_vec(),
            Var::Before | Var::After if self.method == Method::Swept => vec![-self.radius, self.radius],
            Var::Distance => vec![self.radius],
            _ => vec![0.0, 1.0],
        }
    }
}

pub fn run(listing: Listing, leg: &Leg, r: f64, piece: Piece, trace: &mut Vec<Entry>) -> Option<f64> {
    let (p0, v, p1) = (leg.p0, leg.step(), leg.p1);
    match (listing, piece) {
        (Listing::Axis, Piece::Flat(wall)) => axis::test(p1, wall, trace).then_some(1.0),
        (Listing::Parametric, Piece::Flat(wall)) => parametric::test(p0, v, wall, trace).map(|solution| solution.l),
        (Listing::PlaneSign, Piece::Flat(wall)) => {
            plane_sign::test(p0, p1, &wall.plane, trace).map(|crossing| crossing.l)
        }
        (Listing::CTrap, Piece::Flat(wall)) => c_trap::test(p0, v, wall, trace).then_some(1.0),
        (Listing::Overlap, _) => overlap::test(p1, r, piece, trace).map(|_| 1.0),
        (Listing::Swept | Listing::SweptPoint | Listing::SweptRound, _) => {
            swept::against_piece(p0, v, p1, r, piece, trace).map(|contact| contact.l)
        }
        (_, Piece::Solid(_)) => None,
    }
}

fn why_ignored(study: &Study, pair: Pair, leg: &Leg, l: f64) -> Verdict {
    let (scene, log) = (&study.setup().scene, &study.frame.log);
    let turned_first = |hit: &Hit| hit.involves(pair.sphere) && (leg.since..=leg.time_at(l) + 1e-12).contains(&hit.l);
    let has_met = study
        .timeline
        .hits
        .iter()
        .any(|hit| hit.tick < log.tick && (hit.sphere, hit.target) == (pair.sphere, pair.target));
    match scene.response {
        Response::Stop if leg.velocity == DVec3::ZERO => Verdict::AtRest,
        Response::Bounce | Response::Stop if l > 0.0 && log.hits.iter().any(turned_first) => Verdict::OtherFirst,
        Response::Pass if has_met => Verdict::AlreadyPassing,
        _ if scene.method == Method::Swept => Verdict::NotApproaching,
        _ => Verdict::AlreadyBounced,
    }
}
