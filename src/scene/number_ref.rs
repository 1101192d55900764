//! A number of a scene, found by a path such as `ball.velocity.z`.

use super::Scene;
use super::node::{Data, Node};
use super::value::{Field, HasFields, unknown};
use crate::text::{Message, msg};

/// A longer list than this, such as a hull's points, is not offered number by number.
const MOST_OFFERED: usize = 9;

/// Where a path leads: a body or the settings, one of its keys, and a way into that key's lists.
#[derive(Clone, Debug, PartialEq)]
pub struct NumberRef {
    body: Option<usize>,
    field: usize,
    indices: Vec<usize>,
    is_whole: bool,
}

fn fields(scene: &mut Scene, body: Option<usize>) -> Vec<Field<'_>> {
    match body {
        Some(index) => scene.bodies[index].fields(),
        None => scene.fields(),
    }
}

/// The items of a vector are x, y and z, and those of any other list are counted from 0.
fn item_name(items: &[Node], index: usize) -> String {
    let is_vector = items.len() == 3 && matches!(items[0].data, Data::Number(_));
    if is_vector { ["x", "y", "z"][index].to_owned() } else { index.to_string() }
}

fn number_in<'a>(data: &'a mut Data, indices: &[usize]) -> Option<&'a mut f64> {
    match (data, indices) {
        (Data::Number(x), []) => Some(x),
        (Data::List(items), [first, rest @ ..]) => {
            number_in(&mut items.get_mut(*first)?.data, rest)
        }
        _ => None,
    }
}

impl NumberRef {
    pub fn find(scene: &Scene, path: &str) -> Result<Self, Message> {
        // A body's name may have dots in it.
        let in_bodies = scene.bodies.iter().enumerate().filter_map(|(index, body)| {
            Some((Some(index), path.strip_prefix(&body.name)?.strip_prefix('.')?))
        });
        let mut copy = scene.clone();
        for (body, rest) in in_bodies.chain([(None, path)]) {
            let mut words = rest.split('.');
            let key = words.next();
            let fields = fields(&mut copy, body);
            let Some(field) = fields.iter().position(|field| Some(field.key) == key) else {
                continue;
            };
            let index = |word: &str| {
                word.parse().ok().or(["x", "y", "z"].iter().position(|axis| *axis == word))
            };
            if let Some(indices) = words.map(index).collect::<Option<Vec<usize>>>()
                && number_in(&mut fields[field].value.write(), &indices).is_some()
            {
                return Ok(Self {
                    body,
                    field,
                    indices,
                    is_whole: fields[field].value.schema()["type"] == "integer",
                });
            }
        }
        Err(unknown(path, &paths(scene).iter().map(String::as_str).collect::<Vec<_>>()))
    }

    /// What `x` becomes here: a count is rounded.
    pub fn fitted(&self, x: f64) -> f64 {
        if self.is_whole { x.round() } else { x }
    }

    pub fn get(&self, scene: &Scene) -> Option<f64> {
        let mut alone = Scene {
            bodies: self
                .body
                .and_then(|body| scene.bodies.get(body).cloned())
                .into_iter()
                .collect(),
            ..scene.settings()
        };
        let body = (!alone.bodies.is_empty()).then_some(0);
        number_in(&mut fields(&mut alone, body).get(self.field)?.value.write(), &self.indices)
            .copied()
    }

    pub fn set(&self, scene: &mut Scene, x: f64) -> Result<(), Message> {
        let field = fields(scene, self.body).swap_remove(self.field);
        let mut data = field.value.write();
        if let Some(number) = number_in(&mut data, &self.indices) {
            *number = self.fitted(x);
        }
        field.value.read(&data).map_err(|cause| msg!("bad-key", key = field.key, cause = cause))
    }
}

/// The paths of the numbers in the first few bodies, and in the settings.
pub fn paths(scene: &Scene) -> Vec<String> {
    const MOST_BODIES: usize = 12;
    fn add(path: String, data: &Data, paths: &mut Vec<String>) {
        match data {
            Data::Number(_) => paths.push(path),
            Data::List(items) if items.len() <= MOST_OFFERED => {
                for (index, item) in items.iter().enumerate() {
                    add(format!("{path}.{}", item_name(items, index)), &item.data, paths);
                }
            }
            _ => {}
        }
    }
    let mut paths = Vec::new();
    for body in scene.bodies.iter().take(MOST_BODIES) {
        for field in body.clone().fields() {
            add(format!("{}.{}", body.name, field.key), &field.value.write(), &mut paths);
        }
    }
    for field in scene.settings().fields() {
        add(field.key.to_owned(), &field.value.write(), &mut paths);
    }
    paths
}
