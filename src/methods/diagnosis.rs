//! Why a method's first hit differs from the true one.

use super::collision_test::CollisionTest;
use crate::geometry::{DVec3, Flat};
use crate::text::keyword::keywords;

/// Names the flaw behind a test's wrong answer. The defaults suit a test for crossing a plane.
pub trait Diagnose: CollisionTest {
    /// The flaw, if any, that makes the test report a hit on this wall at the wrong place.
    fn why_misplaced(&self, approach: &WallApproach) -> Option<Cause> {
        if self.tests_infinite_plane() && !approach.meets_the_wall() {
            return Some(Cause::BesideTheQuad);
        }
        None
    }

    /// Why a test that sees only a point missed the wall that the sphere `touched`. `crossed` is
    /// the wall that the center went through, which in a mesh can be another face.
    fn why_missed(&self, _touched: &WallApproach, crossed: &WallApproach) -> Cause {
        crossed.why_no_crossing().unwrap_or(Cause::IgnoresTheRadius)
    }
}

keywords! {
    /// The verdict on a method's first hit, as the comparison and the failure map show it.
    pub enum Cause {
        Reference = "reference",
        Agrees = "agrees",
        IgnoresTheRadius = "ignores-the-radius",
        BesideTheQuad = "beside-the-quad",
        ExactLanding = "landed-exactly-on-the-plane",
        OnTheBorder = "on-the-border",
        Parallel = "parallel",
        Tunnelled = "tunnelled",
        NotFacingZ = "wall-not-facing-z",
        StartsBehind = "starts-behind",
        EndOfTick = "end-of-tick",
        NotApproaching = "not-approaching",
        CannotTest = "cannot-test",
        // These six are for a learner's script that does not do what its task asks.
        Missed = "missed",
        FalseAlarm = "false-alarm",
        TooEarly = "too-early",
        TooLate = "too-late",
        CodeFails = "code-fails",
        PassedByAWall = "passed-by-a-wall",
        // In the rest, the first hit is near enough, and the flaw shows later.
        Sinks = "sinks",
        Jitters = "jitters",
        GainsHeight = "gains-height",
        LosesHeight = "loses-height",
        LeaksAtACorner = "leaks-at-a-corner",
    }
}

/// One flat wall, and a sphere's straight flight from the start of the scene, in that wall's frame
/// of reference.
pub struct WallApproach {
    pub start: DVec3,
    pub velocity: DVec3,
    pub radius: f64,
    pub ticks: u32,
    pub wall: Flat,
    /// When the center's infinite line meets the plane, in ticks, and how far inside the wall that
    /// is (see `Extent::margin`). `None` if the line is parallel to the plane.
    pub crossing: Option<(f64, f64)>,
}

impl WallApproach {
    /// The relative error that adding v for many ticks leaves in a value that should be exact.
    pub const EXACT: f64 = 1e-12;

    /// Whether the center's line meets the wall, its border included.
    pub fn meets_the_wall(&self) -> bool {
        self.crossing.is_some_and(|(_, margin)| margin >= -Self::EXACT)
    }

    /// Why no tick has the center on one side of the plane before, and on the other after.
    pub fn why_no_crossing(&self) -> Option<Cause> {
        let Some((time, _)) = self.crossing else { return Some(Cause::Parallel) };
        if !(0.0..=f64::from(self.ticks)).contains(&time) {
            return Some(Cause::IgnoresTheRadius);
        }
        let is_a_whole_tick = (time - time.round()).abs() <= Self::EXACT * time.abs().max(1.0);
        is_a_whole_tick.then_some(Cause::ExactLanding)
    }
}
