//! Mesh against mesh: down both trees of boxes, a pair of boxes to a stage.

mod sketch;

use std::sync::Arc;

use crate::collision::intersect::as_mesh;
use crate::collision::meshes::{Visit, VisitOutcome};
use crate::explain::{
    Explainer, Explanation, FactValue, Focus, MeshSearch, Simulation, TopicProperties, ViewState,
    pair, sphere_step,
};
use crate::figure::{Conclusion, Ink, Reasoning, Sketch};
use crate::geometry::{Aabb, DVec3, Shape};
use crate::scene::fact::Quantity;
use crate::sim::Target;
use crate::text::{Message, msg};

pub struct Meshes;

/// Two meshes, or failing that, a mesh and a flat wall.
fn choose(simulation: &Simulation, view_state: &ViewState) -> Option<[(Target, Arc<Shape>); 2]> {
    let is_mesh = |shape: &Shape| matches!(shape, Shape::Mesh(_));
    let with_flats =
        pair::shapes(simulation, view_state, |_, shape| !matches!(shape, Shape::Solid(_)));
    let with_flats = with_flats.filter(|both| both.iter().any(|(_, shape)| is_mesh(shape)));
    pair::shapes(simulation, view_state, |_, shape| is_mesh(shape))
        .filter(|_| view_state.view.pair.is_empty())
        .or(with_flats)
}

fn mesh_search(explanation: &Explanation) -> Option<Arc<MeshSearch>> {
    let [(_, a), (_, b)] = choose(explanation.simulation, explanation.view_state)?;
    Some(explanation.simulation.mesh_search([&*as_mesh(&a)?, &*as_mesh(&b)?]))
}

/// 0 shows only the meshes, and the last stage is the result.
fn reached(explanation: &Explanation, mesh_search: &MeshSearch) -> usize {
    explanation.view_state.reached(mesh_search.visits.len() + 1)
}

fn visit(explanation: &Explanation, mesh_search: &MeshSearch) -> Option<Visit> {
    mesh_search.visits.get(reached(explanation, mesh_search).checked_sub(1)?).copied()
}

fn sizes(mesh_search: &MeshSearch) -> [u64; 2] {
    mesh_search.meshes.each_ref().map(|mesh| mesh.surface.triangles.len() as u64)
}

impl Explainer for Meshes {
    fn properties(&self) -> TopicProperties {
        TopicProperties { focus: Focus::Shapes, is_timeless: true, ..TopicProperties::default() }
    }

    fn formula(&self, explanation: &Explanation, out: &mut Reasoning) -> Result<(), Message> {
        let mesh_search = mesh_search(explanation).ok_or(msg!("needs-two-meshes"))?;
        let [m, n] = sizes(&mesh_search);
        let stage = reached(explanation, &mesh_search);
        let Some(visit) = visit(explanation, &mesh_search) else {
            out.note(msg!("meshes-all-pairs"));
            let product = if explanation.view_state.hides_result {
                r"\;?".to_owned()
            } else {
                (m * n).to_string()
            };
            out.math(format!(
                r"{} \times {} = {product}",
                Ink::Wall.mark(&m.to_string()),
                Ink::Sphere.mark(&n.to_string())
            ));
            let count = mesh_search.found.pairs.len();
            let (badge, why) = match count {
                _ if mesh_search.found.is_cut_short => ("badge-unsure", "why-cut-short"),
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
            VisitOutcome::Apart => ("badge-apart", msg!("why-boxes-apart")),
            VisitOutcome::Opens(side) => {
                ("badge-open", msg!("why-box-opened", mesh = ["A", "B"][side]))
            }
            VisitOutcome::Leaves => {
                let before = stage.checked_sub(2).map_or((0, 0), |last| {
                    (mesh_search.visits[last].triangle_pairs, mesh_search.visits[last].found)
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
        out.conclusion = Some(Conclusion {
            is_yes: visit.outcome != VisitOutcome::Apart,
            badge: msg!(badge),
            why,
        });
        Ok(())
    }

    fn funnel(&self, explanation: &Explanation) -> Vec<(&'static str, u64, Ink)> {
        let Some(mesh_search) =
            mesh_search(explanation).filter(|mesh_search| reached(explanation, mesh_search) > 0)
        else {
            return Vec::new();
        };
        let [m, n] = sizes(&mesh_search);
        let found = &mesh_search.found;
        let [boxes, triangles, hits] = match visit(explanation, &mesh_search) {
            Some(visit) => [
                reached(explanation, &mesh_search) as u64,
                visit.triangle_pairs,
                visit.found as u64,
            ],
            None => [found.box_pairs, found.triangle_pairs, found.pairs.len() as u64],
        };
        vec![
            ("funnel-all", m * n, Ink::Faint),
            ("funnel-box-pairs", boxes, Ink::U),
            ("funnel-triangles", triangles, Ink::W),
            ("funnel-hits", hits, Ink::Hit),
        ]
    }

    fn sketch(&self, explanation: &Explanation, sketch: &mut Sketch) {
        let Some(mesh_search) = mesh_search(explanation) else {
            return sphere_step::draw(sketch, explanation);
        };
        sketch::meshes(sketch, &mesh_search);
        if let Some(visit) = visit(explanation, &mesh_search) {
            sketch::visit(sketch, &mesh_search, &visit);
            sketch::crossings(sketch, &mesh_search, visit.found);
        } else if reached(explanation, &mesh_search) > 0 {
            sketch::crossings(sketch, &mesh_search, usize::MAX);
        }
    }

    fn stage_count(&self, explanation: &Explanation) -> usize {
        mesh_search(explanation).map_or(0, |mesh_search| mesh_search.visits.len() + 1)
    }

    fn shapes(&self, simulation: &Simulation, view_state: &ViewState) -> Option<[Target; 2]> {
        Some(choose(simulation, view_state)?.map(|(party, _)| party))
    }

    fn angles(&self, explanation: &Explanation) -> Option<[f64; 2]> {
        explanation.shapes.map(|_| [-108.0, 24.0])
    }

    fn fit(&self, explanation: &Explanation, _: Aabb, points: &mut Vec<DVec3>) {
        if let Some(mesh_search) = mesh_search(explanation) {
            let corners = mesh_search.meshes.iter().map(|mesh| {
                mesh.surface.bounds().corners().map(|p| mesh.to_world.transform_point3(p))
            });
            *points = corners.flatten().collect();
        }
    }

    fn fact(&self, explanation: &Explanation, quantity: Quantity) -> Option<FactValue> {
        let whole =
            || mesh_search(explanation).filter(|mesh_search| !mesh_search.found.is_cut_short);
        Some(match quantity {
            Quantity::AllPairs => {
                FactValue::count(sizes(&*mesh_search(explanation)?).iter().product())
            }
            Quantity::BoxPairs => FactValue::count(whole()?.found.box_pairs),
            Quantity::TrianglePairs => FactValue::count(whole()?.found.triangle_pairs),
            Quantity::Crossings => FactValue::count(whole()?.found.pairs.len() as u64),
            Quantity::Touching => FactValue::Flag(!whole()?.found.pairs.is_empty()),
            _ => return None,
        })
    }
}
