//! Meshes that a scene file embeds as OBJ text in its `[carried]` table, so that a teacher can hand
//! out a single file.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::sync::Arc;

use super::obj;
use crate::geometry::Surface;
use crate::scene::formats::input::LineError;
use crate::scene::{Document, Form, MeshFile};
use crate::text::{Message, msg};

pub fn read(name: &str, text: &str) -> Result<MeshFile, Message> {
    let located = |error: LineError| error.in_file(Path::new(name));
    let parsed = obj::parse(text).map_err(located)?;
    if parsed.triangles.is_empty() {
        return Err(located(LineError::without_line(msg!("mesh-empty"))));
    }
    Ok(MeshFile {
        path: name.to_owned(),
        surface: Arc::new(Surface::new(parsed.triangles)),
        carried: Some(text.into()),
        warnings: parsed.warnings.into_iter().map(located).collect(),
        ..MeshFile::default()
    })
}

/// The text of each mesh that the document carries, by name.
pub fn texts(document: &Document) -> BTreeMap<&str, &str> {
    document
        .meshes()
        .filter_map(|file| Some((file.path.as_str(), file.carried.as_deref()?)))
        .collect()
}

/// Makes the document carry every mesh that is still a file of its own.
pub fn take_in(document: &mut Document) {
    let mut names: Vec<String> = texts(document).into_keys().map(String::from).collect();
    let mut embedded = HashMap::new();
    for scene in document.scenes_mut() {
        for body in &mut Arc::make_mut(scene).bodies {
            if let Form::Mesh { file, .. } = &mut body.form
                && file.carried.is_none()
            {
                let entry = embedded.entry(file.found_at.clone());
                *file = entry.or_insert_with(|| embed(file, &mut names)).clone();
            }
        }
    }
}

/// A copy of the mesh with its OBJ text, under a name that is not yet in `names`.
fn embed(file: &MeshFile, names: &mut Vec<String>) -> MeshFile {
    let stem = Path::new(&file.found_at).file_stem().unwrap_or_default().to_string_lossy();
    let mut path = format!("{stem}.obj");
    let mut number = 1;
    while names.contains(&path) {
        number += 1;
        path = format!("{stem}-{number}.obj");
    }
    names.push(path.clone());
    MeshFile {
        path,
        surface: file.surface.clone(),
        carried: Some(as_obj(&file.surface).into()),
        ..MeshFile::default()
    }
}

/// OBJ text that reads back as the same triangles, in the same order and to the last bit.
fn as_obj(surface: &Surface) -> String {
    let mut numbers = HashMap::new();
    let mut vertices = String::new();
    let mut faces = String::new();
    for corners in &surface.triangles {
        let [a, b, c] = corners.map(|p| {
            let next = numbers.len() + 1;
            *numbers.entry(p.to_array().map(f64::to_bits)).or_insert_with(|| {
                vertices += format!("v {:?} {:?} {:?}\n", p.x, p.y, p.z).as_str();
                next
            })
        });
        faces += format!("f {a} {b} {c}\n").as_str();
    }
    vertices + faces.as_str()
}
