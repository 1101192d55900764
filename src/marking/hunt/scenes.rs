//! Converts between cases and scenes, so that a failure can be opened and watched, and a test in
//! the simulation can be judged as the hunt would judge it.

use std::sync::Arc;

use super::case::{Case, CaseTarget};
use super::failure::{Failure, is_hit};
use crate::collision::response::Response;
use crate::geometry::{DVec3, Piece, Solid};
use crate::methods::{Input, Method};
use crate::scene::{Body, Camera, Document, Form, Framing, Overlay, Pose, Scene, View};
use crate::script::{Code, Mover, Reply, TargetKind, Task};
use crate::text::keyword::Keyword;
use crate::text::{Language, Message, Words, msg};

impl Case {
    /// One test of the simulation as a case, if the hunt knows that kind of target.
    pub fn of(task: Task, input: &Input) -> Option<Self> {
        let target = match input.piece {
            Piece::Flat(flat) if task.target == TargetKind::Plane => CaseTarget::Plane(flat.plane),
            Piece::Flat(flat) => match *flat.corners() {
                [a, b, c] => CaseTarget::Triangle([a, b, c]),
                [corner, b, _, d] => CaseTarget::Quad { corner, u: b - corner, w: d - corner },
                _ => return None,
            },
            Piece::Solid(Solid::Capsule(rod)) if rod.from == rod.to => {
                CaseTarget::Ball { center: rod.from, radius: rod.radius }
            }
            piece if TargetKind::Box.fits_piece(piece) => {
                CaseTarget::Box { lo: piece.bounds().min, hi: piece.bounds().max }
            }
            _ => return None,
        };
        let mut case = Self { mover: task.mover, p0: input.p0, v: input.v, r: input.r, target };
        if task.mover.stands_still() {
            case.p0 = input.p1;
            case.v = DVec3::ZERO;
        }
        if !task.mover.has_radius() {
            case.r = 0.0;
        }
        (task.mover != Mover::Point && case.is_fair()).then_some(case)
    }

    /// A scene whose first tick is the case. With no `code`, its method is the reference.
    pub fn scene(&self, code: Option<&Code>) -> Scene {
        let target = match self.target {
            CaseTarget::Plane(plane) => {
                // A scene has no infinite plane, so a large quad stands in for it.
                let (u, w) = plane.n.any_orthonormal_pair();
                let reach = (2.0 * self.span()).log2().ceil().exp2();
                Form::Quad {
                    origin: plane.foot(self.p0),
                    u: u + 0.0,
                    w: w + 0.0,
                    s: [-reach, reach],
                    t: [-reach, reach],
                }
            }
            CaseTarget::Quad { corner, u, w } => {
                Form::Quad { origin: corner, u, w, s: [0.0, 1.0], t: [0.0, 1.0] }
            }
            CaseTarget::Triangle(corners) => Form::Triangle { corners },
            CaseTarget::Ball { center, radius } => {
                Form::Sphere { position: center, velocity: DVec3::ZERO, radius }
            }
            CaseTarget::Box { lo, hi } => Form::Box {
                size: hi - lo,
                pose: Pose { position: lo.midpoint(hi), ..Pose::default() },
            },
        };
        let mover = Form::Sphere { position: self.p0, velocity: self.v, radius: self.r };
        let body =
            |form: Form, number: usize| Body::new(format!("{} {number}", form.kind().name()), form);
        let number = if matches!(self.target, CaseTarget::Ball { .. }) { 2 } else { 1 };
        // A bounce would only get in the way of the one test that matters.
        let scene = Scene {
            method: Method::REFERENCE,
            response: Response::Pass,
            ticks: 1,
            bodies: vec![body(mover, 1), body(target, number)],
            ..Scene::default()
        };
        match code {
            Some(code) => scene.with_code(code.clone()),
            None => scene,
        }
    }

    /// A view of the first tick: close up on the path if the target is a plane, and otherwise of
    /// everything.
    pub fn view(&self) -> View {
        let framing = if matches!(self.target, CaseTarget::Plane(_)) {
            Framing::CloseUp
        } else {
            Framing::Whole
        };
        let show = vec![Overlay::Normal, Overlay::Step, Overlay::Hit, Overlay::Labels];
        View { tick: 1, camera: Camera::of(framing), show, ..View::default() }
    }
}

impl Failure {
    /// The failure as a scene file, with a title that says what went wrong.
    pub fn document(&self, code: Option<&Code>) -> Document {
        let title = msg!("hunt-title", sentence = self.sentence(), answers = self.answers());
        let title = Words {
            english: title.say(Language::English),
            japanese: title.say(Language::Japanese),
        };
        Document {
            title,
            scene: Arc::new(self.case.scene(code)),
            view: self.case.view(),
            ..Document::default()
        }
    }

    pub fn answers(&self) -> Message {
        let [expected, got] = self.both_answers();
        msg!("hunt-answers", expected = expected, got = got)
    }

    /// The true answer and the function's, in words.
    pub fn both_answers(&self) -> [Message; 2] {
        let hit_at = |l: f64| {
            if self.case.mover.stands_still() {
                msg!("answer-hit")
            } else {
                msg!("answer-hit-at", l = l_text(l))
            }
        };
        let got = match self.got {
            _ if self.is_a_crash() => msg!("answer-crash"),
            Reply::Number(l) if l.is_nan() => msg!("as-is", text = "NaN"),
            reply if !is_hit(reply) => msg!("answer-miss"),
            Reply::Number(l) => hit_at(l),
            Reply::Bool(_) => msg!("answer-hit"),
        };
        [self.expected.map_or(msg!("answer-miss"), hit_at), got]
    }
}

/// `= 0.5`, `= 1/3` or `≈ 0.707107`.
fn l_text(l: f64) -> String {
    let short: f64 = format!("{l:.5e}").parse().unwrap_or(l);
    if short != l && l < 10.0 {
        for denominator in (3..=12).map(f64::from) {
            let numerator = (l * denominator).round();
            if numerator / denominator == l {
                return format!("= {numerator}/{denominator}");
            }
        }
    }
    let sign = if short == l { '=' } else { '≈' };
    if l == 0.0 || (1e-4..1e9).contains(&l) {
        format!("{sign} {}", short + 0.0)
    } else {
        format!("{sign} {short:e}")
    }
}
