//! A number of a scene, found by a path such as `ball.velocity.z`.

use super::Scene;
use super::node::{Data, Node};
use super::value::{Field, HasFields, unknown};
use crate::text::{Message, msg};

/// A longer list than this, such as a hull's points, is not offered number by number.
const MAX_OFFERED: usize = 9;

const AXES: [&str; 3] = ["x", "y", "z"];

/// Where a path leads.
#[derive(Clone, Debug, PartialEq)]
pub struct NumberRef {
    /// The index of the body, or `None` for a setting of the scene.
    body: Option<usize>,
    /// The index of the key among the body's or the scene's fields.
    field: usize,
    /// An index for each level of lists within the key's value.
    indices: Vec<usize>,
    is_integer: bool,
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
    if is_vector { AXES[index].to_owned() } else { index.to_string() }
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

/// The inverse of [`item_name`].
fn item_index(name: &str) -> Option<usize> {
    name.parse().ok().or(AXES.iter().position(|axis| *axis == name))
}

impl NumberRef {
    pub fn find(scene: &Scene, path: &str) -> Result<Self, Message> {
        let mut copy = scene.clone();
        // A body's name may have dots in it, so every name is tried as a prefix.
        for (index, body) in scene.bodies.iter().enumerate() {
            if let Some(rest) = path.strip_prefix(&body.name)
                && let Some(rest) = rest.strip_prefix('.')
                && let Some(found) = Self::find_in(&mut copy, Some(index), rest)
            {
                return Ok(found);
            }
        }
        if let Some(setting) = Self::find_in(&mut copy, None, path) {
            return Ok(setting);
        }
        let known = paths(scene);
        Err(unknown(path, &known.iter().map(String::as_str).collect::<Vec<_>>()))
    }

    /// Follows a path that starts at a key, such as `velocity.z`.
    fn find_in(scene: &mut Scene, body: Option<usize>, path: &str) -> Option<Self> {
        let mut words = path.split('.');
        let key = words.next()?;
        let indices: Vec<usize> = words.map(item_index).collect::<Option<_>>()?;
        let fields = fields(scene, body);
        let field = fields.iter().position(|field| field.key == key)?;
        let value = &fields[field].value;
        number_in(&mut value.write(), &indices)?;
        Some(Self { body, field, indices, is_integer: value.schema()["type"] == "integer" })
    }

    /// The value that setting `x` would store: `x` itself, or rounded if the key is an integer.
    pub fn fitted(&self, x: f64) -> f64 {
        if self.is_integer { x.round() } else { x }
    }

    pub fn get(&self, scene: &Scene) -> Option<f64> {
        // Listing the fields needs a mutable copy, so only the part with the number is copied.
        let mut data = match self.body.and_then(|index| scene.bodies.get(index)) {
            Some(body) => body.clone().fields().get(self.field)?.value.write(),
            None => scene.settings().fields().get(self.field)?.value.write(),
        };
        number_in(&mut data, &self.indices).copied()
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
    const MAX_BODIES: usize = 12;
    fn add(path: String, data: &Data, paths: &mut Vec<String>) {
        match data {
            Data::Number(_) => paths.push(path),
            Data::List(items) if items.len() <= MAX_OFFERED => {
                for (index, item) in items.iter().enumerate() {
                    add(format!("{path}.{}", item_name(items, index)), &item.data, paths);
                }
            }
            _ => {}
        }
    }
    let mut paths = Vec::new();
    for body in scene.bodies.iter().take(MAX_BODIES) {
        for field in body.clone().fields() {
            add(format!("{}.{}", body.name, field.key), &field.value.write(), &mut paths);
        }
    }
    for field in scene.settings().fields() {
        add(field.key.to_owned(), &field.value.write(), &mut paths);
    }
    paths
}
