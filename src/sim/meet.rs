//! The response when two spheres meet.

use super::detect::Search;
use super::log::{Hit, Target};
use super::rules::Rules;
use super::sphere::{Course, Sphere};
use super::tolerance::LEFT_BY_A_SPHERE;
use super::{cluster, pile, support};
use crate::collision::Contact;
use crate::collision::response::Response;
use crate::geometry::{DVec3, Feature};
use crate::methods::Kind;

/// Whether they turn each other. If not, a meeting that is new is still reported.
pub fn turn_each_other(
    spheres: &mut [&mut Sphere],
    (a, b): (usize, usize),
    time: f64,
    normal: DVec3,
    search: &mut Search,
) -> bool {
    let (first, second, rules) = (&*spheres[a], &*spheres[b], search.rules);
    let is_snapshot = rules.method.kind() == Kind::Snapshot;
    // A sweep queues only spheres that are closing in. A snapshot queues all that overlap.
    let [va, vb] = [first, second].map(|sphere| course_of(sphere, rules).step);
    let turns = match rules.response() {
        Response::Pass => false,
        _ if !is_snapshot => return true,
        Response::Stop => va != DVec3::ZERO || vb != DVec3::ZERO,
        _ if rules.always_turns() || rules.pushes_out() => true,
        _ => (vb - va).dot(normal) > first.sliding_speed() + second.sliding_speed(),
    };
    let is_new = first.memory().side_of_sphere(b).is_none();
    if is_new && !turns && rules.response() != Response::Stop {
        let hit = hit_on_sphere(first, second, time, normal, search);
        search.report(Hit { rebound: hit.incoming, ..hit });
    }
    if is_new && (turns || !is_snapshot) {
        spheres[a].remember().spheres.push((b, normal));
    }
    turns
}

pub fn collide(spheres: &mut [&mut Sphere], (a, b): (usize, usize), time: f64, normal: DVec3, search: &mut Search) {
    let (first, second, rules) = (&*spheres[a], &*spheres[b], search.rules);
    let mut hit = hit_on_sphere(first, second, time, normal, search);
    let [ours, theirs] = [first, second].map(|sphere| course_of(sphere, rules));
    let (steps, is_eased) = after([ours.step, theirs.step], [first, second], normal, rules);
    let (mut lasts, mut rebounds) = (steps, steps);
    // The change is the same along the step as at its end, unless a wall is holding one of them up.
    if rules.has_gravity() {
        lasts = after([ours.last, theirs.last], [first, second], normal, rules).0;
        rebounds = after([hit.incoming, hit.theirs], [first, second], normal, rules).0;
    }
    let (mut pushes, shares) = ([0.0; 2], rules.shares(a, b));
    if rules.pushes_out() {
        let depth = (first.radius + second.radius - normal.dot(first.end - second.end)).max(0.0);
        pushes = [shares.0 * depth, -shares.1 * depth];
    }
    ([hit.rebound, hit.their_rebound], hit.is_eased, hit.push) = (rebounds, is_eased, pushes[0]);
    let is_piled = pile::begins(first, second, -(ours.step - theirs.step).dot(normal), rules);
    search.report(hit);
    for (side, party) in [a, b].into_iter().enumerate() {
        let sphere = &mut *spheres[party];
        if !sphere.is_waiting() {
            let center = sphere.leg().position_at(time) + pushes[side] * normal;
            sphere.turn(time, center, Course { step: steps[side], last: lasts[side] }, search.log);
            if rules.has_gravity() {
                support::keep_supports(sphere, rules);
                sphere.motion_mut().is_piled |= is_piled;
            }
        }
    }
}

/// A snapshot looks when the move is over. A sphere that is waiting out the tick keeps its pace.
fn course_of(sphere: &Sphere, rules: &Rules) -> Course {
    if sphere.is_waiting() {
        Course::steady(sphere.velocity)
    } else if rules.method.kind() == Kind::Snapshot {
        Course::steady(sphere.last_velocity())
    } else {
        Course::of(sphere)
    }
}

/// What two velocities become, and whether that was eased. A sphere that is waiting stands like a wall.
fn after([va, vb]: [DVec3; 2], [first, second]: [&Sphere; 2], normal: DVec3, rules: &Rules) -> ([DVec3; 2], bool) {
    let may_be_parting = rules.has_gravity() || rules.pushes_out();
    let ((va, vb), is_eased) = if rules.response() == Response::Stop {
        // To stop is to keep to the wall that is pushing, if one is.
        let carriers = [first, second].map(|sphere| sphere.motion().map_or(DVec3::ZERO, |motion| motion.carrier));
        let carrier = if carriers[0] == DVec3::ZERO { carriers[1] } else { carriers[0] };
        ((carrier, carrier), false)
    } else if (first.is_waiting() && second.is_waiting())
        || (may_be_parting && !rules.always_turns() && (va - vb).dot(normal) >= 0.0)
    {
        ((va, vb), false)
    } else if second.is_waiting() {
        ((vb + first.rebound(va - vb, normal, rules), vb), false)
    } else if first.is_waiting() {
        ((va, va + second.rebound(vb - va, -normal, rules)), false)
    } else {
        cluster::exchange([va, vb], [first, second], normal, rules)
    };
    // What rounding leaves of a velocity would be a fresh approach in the next tick.
    let noise = LEFT_BY_A_SPHERE * (first.sliding_speed() + second.sliding_speed());
    ([va, vb].map(|v| if rules.restitution() < 1.0 && v.length() <= noise { DVec3::ZERO } else { v }), is_eased)
}

fn hit_on_sphere(sphere: &Sphere, other: &Sphere, time: f64, normal: DVec3, search: &Search) -> Hit {
    let contact = Contact::new(0.0, normal, Feature::Dome(0));
    let hit = sphere.hit(Target::Sphere(other.index), contact, search.rules, search.log.tick);
    let [incoming, theirs] = [sphere, other].map(|sphere| match sphere.motion() {
        Some(motion) if !sphere.is_waiting() => sphere.last_velocity() - (1.0 - time) * motion.acceleration,
        _ => sphere.velocity,
    });
    let approach = (incoming - theirs).dot(normal);
    Hit { l: time, center: sphere.leg().position_at(time), incoming, theirs, their_rebound: theirs, approach, ..hit }
}
