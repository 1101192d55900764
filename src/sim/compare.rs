//! Why a method's first hit differs from the true one, worked out from the geometry.

use std::sync::Arc;

use super::{Hit, Leg, Target, run_tick, scratch_world};
use crate::collision::{Method, parametric};
use crate::geometry::{DVec3, Flat};
use crate::keyword::keywords;
use crate::scene::{Setup, SphereSpec};

keywords! {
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
    }
}

pub fn first_hit(setup: &Arc<Setup>, method: Method) -> Option<Hit> {
    let mut world = scratch_world(setup, method);
    (0..setup.scene.ticks).find_map(|_| run_tick(&mut world).hits.first().copied())
}

/// `found` is the method's first hit, and `truth` is that of `swept`. Until the earlier of the two, every path is straight.
pub fn cause(setup: &Setup, method: Method, found: Option<&Hit>, truth: Option<&Hit>) -> Cause {
    if method == Method::Swept {
        return Cause::Reference;
    }
    match (found, truth) {
        (None, None) => Cause::Agrees,
        (Some(found), Some(truth)) if is_same_surface(setup, found, truth) => {
            if (found.time() - truth.time()).abs() <= 1e-9 {
                Cause::Agrees
            } else if found.time() < truth.time() {
                false_alarm(setup, method, found)
            } else {
                lateness(setup, method, found)
            }
        }
        (Some(found), Some(truth)) if found.time() < truth.time() => false_alarm(setup, method, found),
        (_, Some(truth)) => {
            let rival =
                found.filter(|found| found.tick == truth.tick).and_then(|found| wrong_place(setup, method, found));
            rival.unwrap_or_else(|| oversight(setup, method, truth))
        }
        (Some(found), None) => false_alarm(setup, method, found),
    }
}

/// The tick in which a method that finds nothing came nearest to finding the true hit.
pub fn tick_of_failure(setup: &Setup, method: Method, truth: &Hit) -> u32 {
    let Leg { p0, velocity, .. } = truth.leg;
    let crossing = flat_of(setup, truth).and_then(|flat| parametric::solve(p0, velocity, &flat, &mut ()));
    let time = crossing.filter(|_| method.sees_a_point()).map(|crossing| f64::from(truth.tick - 1) + crossing.l);
    time.filter(|time| (truth.time()..=setup.scene.ticks.into()).contains(time))
        .map_or(truth.tick, |time| truth.tick.max(time.ceil() as u32))
}

fn flat_of(setup: &Setup, hit: &Hit) -> Option<Flat> {
    let Target::Wall(wall) = hit.target else { return None };
    let shape = &setup.walls[wall].shape;
    shape.face(hit.face).filter(|_| Method::Parametric.can_test(shape))
}

/// The two triangles of a mesh's flat side count as one.
fn is_same_surface(setup: &Setup, a: &Hit, b: &Hit) -> bool {
    let is_same_plane = match (flat_of(setup, a), flat_of(setup, b)) {
        (Some(x), Some(y)) => x.plane.is_parallel_to(y.plane.n) && x.height(y.origin).abs() <= 1e-12 * x.magnitude(),
        _ => true,
    };
    (a.sphere, a.target) == (b.sphere, b.target) && (is_same_plane || a.tick == b.tick)
}

fn faces_z(flat: &Flat) -> bool {
    flat.plane.is_parallel_to(DVec3::Z)
}

/// Where the center's endless line meets the plane, if that is on the wall, its border included.
fn meets_the_wall(sphere: &SphereSpec, flat: &Flat) -> bool {
    parametric::solve(sphere.position, sphere.velocity, flat, &mut ())
        .is_some_and(|x| flat.extent.margin(x.s, x.t) >= -1e-12)
}

/// The faults that make a method fire at the wrong place, whether early or late.
fn wrong_place(setup: &Setup, method: Method, found: &Hit) -> Option<Cause> {
    let (sphere, flat) = (&setup.spheres[found.sphere], flat_of(setup, found)?);
    match method {
        Method::Axis if !faces_z(&flat) => Some(Cause::NotFacingZ),
        Method::Axis if sphere.position.z > flat.origin.z => Some(Cause::StartsBehind),
        Method::Axis | Method::PlaneSign if !meets_the_wall(sphere, &flat) => Some(Cause::BesideTheQuad),
        _ => None,
    }
}

/// The method fired before anything had been approached and touched.
fn false_alarm(setup: &Setup, method: Method, found: &Hit) -> Cause {
    wrong_place(setup, method, found).unwrap_or(Cause::NotApproaching)
}

/// The method found the right wall, but after the true touch.
fn lateness(setup: &Setup, method: Method, found: &Hit) -> Cause {
    let ignores_the_radius = method.sees_a_point() && setup.spheres[found.sphere].radius > 0.0;
    wrong_place(setup, method, found).unwrap_or(if ignores_the_radius {
        Cause::IgnoresTheRadius
    } else {
        Cause::EndOfTick
    })
}

/// The method did not find the true hit.
fn oversight(setup: &Setup, method: Method, truth: &Hit) -> Cause {
    let sphere = &setup.spheres[truth.sphere];
    if method == Method::Overlap {
        return if is_seen_at_a_tick(setup, truth) { Cause::EndOfTick } else { Cause::Tunnelled };
    }
    let Some(flat) = flat_of(setup, truth) else { return Cause::CannotTest };
    if method == Method::Axis {
        return match () {
            () if !faces_z(&flat) => Cause::NotFacingZ,
            () if sphere.velocity.z == 0.0 => Cause::Parallel,
            () if sphere.position.z > flat.origin.z => Cause::StartsBehind,
            () if sphere.radius > 0.0 => Cause::IgnoresTheRadius,
            () => Cause::EndOfTick,
        };
    }
    // In a mesh, the center may cross another face than the one that the sphere touched first.
    let flat = face_crossed(setup, truth).unwrap_or(flat);
    let Some(crossing) = parametric::solve(sphere.position, sphere.velocity, &flat, &mut ()) else {
        return Cause::Parallel;
    };
    let gap = flat.extent.margin(crossing.s, crossing.t);
    let lands_exactly = (crossing.l - crossing.l.round()).abs() <= 1e-12 * crossing.l.abs().max(1.0);
    if !(0.0..=f64::from(setup.scene.ticks)).contains(&crossing.l) || (method == Method::Parametric && gap < -1e-12) {
        Cause::IgnoresTheRadius
    } else if lands_exactly {
        Cause::ExactLanding
    } else if method == Method::Parametric && gap <= 1e-12 {
        Cause::OnTheBorder
    } else {
        Cause::IgnoresTheRadius
    }
}

fn face_crossed(setup: &Setup, truth: &Hit) -> Option<Flat> {
    let (Target::Wall(wall), sphere) = (truth.target, &setup.spheres[truth.sphere]) else { return None };
    let (shape, whole) = (&setup.walls[wall].shape, f64::from(setup.scene.ticks) * sphere.velocity);
    let contact = crate::collision::swept::against_shape(sphere.position, whole, sphere.position + whole, 0.0, shape)?;
    shape.face(contact.face)
}

/// Whether the two still overlap when the tick of their first touch ends.
fn is_seen_at_a_tick(setup: &Setup, truth: &Hit) -> bool {
    let Leg { p1, .. } = truth.leg;
    let distance = match truth.target {
        Target::Wall(wall) => setup.walls[wall].shape.nearest(p1).distance,
        Target::Sphere(other) => {
            let other = &setup.spheres[other];
            p1.distance(other.position + f64::from(truth.tick) * other.velocity) - other.radius
        }
    };
    distance <= setup.spheres[truth.sphere].radius
}
