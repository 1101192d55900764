//! The explainer of each topic that a file can name.

use super::{bounce, broad_phase, c_trap, convex, flight, hit_test, line, plane, quad};
use crate::explain::{Explainer, Shot, Study, Subject, Traits};
use crate::scene::Topic;

pub fn explainer(topic: Topic) -> &'static dyn Explainer {
    match topic {
        Topic::Method => &hit_test::HitTest,
        Topic::Flight => &flight::Flight,
        Topic::Line => &line::Line,
        Topic::Plane => &plane::Plane,
        Topic::Quad => &quad::Quad,
        Topic::Bounce => &bounce::Bounce,
        Topic::CTrap => &c_trap::Trap,
        Topic::BroadPhase => &broad_phase::Crowd,
        Topic::Convex => &convex::Convex,
    }
}

impl Topic {
    pub fn traits(self) -> Traits {
        explainer(self).traits()
    }
}

impl<'a> Subject<'a> {
    pub fn new(study: &'a Study, shot: &'a Shot) -> Self {
        Self::on_topic(explainer(shot.view.topic), study, shot)
    }
}
