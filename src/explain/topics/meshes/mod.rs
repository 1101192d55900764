//! Mesh against mesh: down both trees of boxes, a pair of boxes to a stage.

mod sketch;

use std::sync::Arc;

use crate::collision::intersect::as_mesh;
use crate::collision::meshes::{Outcome, Visit};
use crate::explain::{Answer, Descent, Explainer, Focus, Shot, Study, Subject, Traits, pair, step};
use crate::figure::{Conclusion, Ink, Reasoning, Sketch};
use crate::geometry::{Aabb, DVec3, Shape};
use crate::scene::fact::Quantity;
use crate::sim::Target;
use crate::text::{Message, msg};

pub struct Meshes;

/// Two meshes, or failing that, a mesh and a flat wall.
fn choose(study: &Study, shot: &Shot) -> Option<[(Target, Arc<Shape>); 2]> {
    let is_mesh = |shape: &Shape| matches!(shape, Shape::Mesh(_));
    let with_flats = pair::shapes(study, shot, |_, shape| !matches!(shape, Shape::Solid(_)));
    let with_flats = with_flats.filter(|both| both.iter().any(|(_, shape)| is_mesh(shape)));
    pair::shapes(study, shot, |_, shape| is_mesh(shape))
        .filter(|_| shot.view.pair.is_empty())
        .or(with_flats)
}

fn descent(subject: &Subject) -> Option<Arc<Descent>> {
    let [(_, a), (_, b)] = choose(subject.study, subject.shot)?;
    Some(subject.study.descent([&*as_mesh(&a)?, &*as_mesh(&b)?]))
}

/// 0 shows only the meshes, and the last stage is the result.
fn reached(subject: &Subject, descent: &Descent) -> usize {
    subject.shot.reached(descent.visits.len() + 1)
}

fn visit(subject: &Subject, descent: &Descent) -> Option<Visit> {
    descent.visits.get(reached(subject, descent).checked_sub(1)?).copied()
}

fn sizes(descent: &Descent) -> [u64; 2] {
    descent.meshes.each_ref().map(|mesh| mesh.surface.triangles.len() as u64)
}

impl Explainer for Meshes {
    fn traits(&self) -> Traits {
        Traits { focus: Focus::Shapes, is_timeless: true, ..Traits::default() }
    }

    fn formula(&self, subject: &Subject, out: &mut Reasoning) -> Result<(), Message> {
        let descent = descent(subject).ok_or(msg!("needs-two-meshes"))?;
        let [m, n] = sizes(&descent);
        let stage = reached(subject, &descent);
        let Some(visit) = visit(subject, &descent) else {
            out.note(msg!("meshes-all-pairs"));
            let product = if subject.shot.veiled { r"\;?".to_owned() } else { (m * n).to_string() };
            out.math(format!(
                r"{} \times {} = {product}",
                Ink::Wall.mark(&m.to_string()),
                Ink::Sphere.mark(&n.to_string())
            ));
            let count = descent.found.pairs.len();
            let (badge, why) = match count {
                _ if descent.found.is_cut_short => ("badge-unsure", "why-cut-short"),
                0 => ("badge-miss", "why-no-crossing"),
                _ => ("badge-hit", "why-crossings"),
            };
            out.conclusion = (stage > 0).then(|| Conclusion {
                is_yes: count > 0,
                badge: msg!(badge),
                why: msg!(why, count = count),
            });
            return Ok(());
        };
        out.note(msg!("meshes-visit", number = stage, a = visit.depths[0], b = visit.depths[1]));
        let (badge, why) = match visit.outcome {
            Outcome::Apart => ("badge-apart", msg!("why-boxes-apart")),
            Outcome::Opens(side) => ("badge-open", msg!("why-box-opened", mesh = ["A", "B"][side])),
            Outcome::Leaves => {
                let before = stage.checked_sub(2).map_or((0, 0), |last| {
                    (descent.visits[last].triangle_pairs, descent.visits[last].found)
                });
                (
                    "badge-leaves",
                    msg!(
                        "why-leaves",
                        tested = (visit.triangle_pairs - before.0) as usize,
                        found = visit.found - before.1
                    ),
                )
            }
        };
        out.conclusion =
            Some(Conclusion { is_yes: visit.outcome != Outcome::Apart, badge: msg!(badge), why });
        Ok(())
    }

    fn funnel(&self, subject: &Subject) -> Vec<(&'static str, u64, Ink)> {
        let Some(descent) = descent(subject).filter(|descent| reached(subject, descent) > 0) else {
            return Vec::new();
        };
        let [m, n] = sizes(&descent);
        let found = &descent.found;
        let [boxes, triangles, hits] = match visit(subject, &descent) {
            Some(visit) => {
                [reached(subject, &descent) as u64, visit.triangle_pairs, visit.found as u64]
            }
            None => [found.box_pairs, found.triangle_pairs, found.pairs.len() as u64],
        };
        vec![
            ("funnel-all", m * n, Ink::Faint),
            ("funnel-box-pairs", boxes, Ink::U),
            ("funnel-triangles", triangles, Ink::W),
            ("funnel-hits", hits, Ink::Hit),
        ]
    }

    fn sketch(&self, subject: &Subject, sketch: &mut Sketch) {
        let Some(descent) = descent(subject) else { return step::draw(sketch, subject) };
        sketch::meshes(sketch, &descent);
        if let Some(visit) = visit(subject, &descent) {
            sketch::visit(sketch, &descent, &visit);
            sketch::crossings(sketch, &descent, visit.found);
        } else if reached(subject, &descent) > 0 {
            sketch::crossings(sketch, &descent, usize::MAX);
        }
    }

    fn stage_count(&self, subject: &Subject) -> usize {
        descent(subject).map_or(0, |descent| descent.visits.len() + 1)
    }

    fn shapes(&self, study: &Study, shot: &Shot) -> Option<[Target; 2]> {
        Some(choose(study, shot)?.map(|(party, _)| party))
    }

    fn angles(&self, subject: &Subject) -> Option<[f64; 2]> {
        subject.shapes.map(|_| [-108.0, 24.0])
    }

    fn fit(&self, subject: &Subject, _: Aabb, points: &mut Vec<DVec3>) {
        if let Some(descent) = descent(subject) {
            let corners = descent.meshes.iter().map(|mesh| {
                mesh.surface.bounds().corners().map(|p| mesh.to_world.transform_point3(p))
            });
            *points = corners.flatten().collect();
        }
    }

    fn fact(&self, subject: &Subject, quantity: Quantity) -> Option<Answer> {
        let whole = || descent(subject).filter(|descent| !descent.found.is_cut_short);
        Some(match quantity {
            Quantity::AllPairs => Answer::count(sizes(&*descent(subject)?).iter().product()),
            Quantity::BoxPairs => Answer::count(whole()?.found.box_pairs),
            Quantity::TrianglePairs => Answer::count(whole()?.found.triangle_pairs),
            Quantity::Crossings => Answer::count(whole()?.found.pairs.len() as u64),
            Quantity::Touching => Answer::Flag(!whole()?.found.pairs.is_empty()),
            _ => return None,
        })
    }
}
