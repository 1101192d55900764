//! From a [`Document`] to the text of a file.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::mesh::carried;
use super::{merge, read};
use crate::geometry::Surface;
use crate::platform::files;
use crate::scene::node::{Data, Node, Table};
use crate::scene::value::{Field, FieldValue, HasFields};
use crate::scene::{
    Body, Document, FORMAT, FilmSettings, Form, LessonStep, LoadedDocument, Scene, View, limits,
};
use crate::text::keyword::Keyword;
use crate::text::{Message, msg};

/// The document as text for a file in `folder`. Whatever `original` says that still holds, its
/// comments above all, stays as it was written.
pub fn text(document: &Document, original: &LoadedDocument, folder: &Path) -> String {
    in_place(document, original, folder).unwrap_or_else(|| {
        let mut document = document.clone();
        relocate_files(&mut document, folder);
        merge::comments_of(&original.text) + fresh(&document).as_str()
    })
}

/// The same, if it can be done by editing the original.
pub fn in_place(document: &Document, original: &LoadedDocument, folder: &Path) -> Option<String> {
    let mut document = document.clone();
    relocate_files(&mut document, folder);
    let merged = merge::apply(&original.text, &tree(&original.document), &tree(&document))?;
    read::document(&merged, "", folder).is_ok_and(|reread| reread == document).then_some(merged)
}

/// Refuses a document whose file would be past a limit on reading.
pub fn check_limits(document: &Document) -> Result<(), Message> {
    document.check_size()?;
    let sizes =
        document.meshes().map(|file| (Arc::as_ptr(&file.surface), file.surface.triangles.len()));
    let meshes: HashMap<*const Surface, usize> = sizes.collect();
    if meshes.values().sum::<usize>() > limits::TRIANGLES {
        return Err(msg!("too-many-triangles", limit = limits::TRIANGLES));
    }
    if fresh(document).len() as u64 > limits::SCENE_BYTES {
        return Err(msg!("would-be-too-large", limit = (limits::SCENE_BYTES >> 20) as usize));
    }
    Ok(())
}

pub fn fresh(document: &Document) -> String {
    merge::print(&tree(document))
}

/// For a reader that has just read the same carried meshes, and remembers them.
pub fn without_carried(document: &Document) -> String {
    let mut table = tree(document);
    table.retain(|(key, _)| key != "carried");
    merge::print(&table)
}

/// Makes every path absolute, for text that will be read from somewhere else.
pub fn with_absolute_paths(document: &Document) -> Document {
    let mut document = document.clone();
    rewrite_paths(&mut document, |_, found_at| found_at.to_owned());
    document
}

fn relocate_files(document: &mut Document, folder: &Path) {
    let folder = files::canonicalize(folder).unwrap_or(folder.to_owned());
    rewrite_paths(document, |written, found_at| {
        let still_right =
            files::canonicalize(folder.join(written)).is_ok_and(|place| place == found_at);
        if still_right && written.is_relative() {
            written.to_owned()
        } else {
            relative(found_at, &folder)
        }
    });
}

fn rewrite_paths(document: &mut Document, new_path: impl Fn(&Path, &Path) -> PathBuf) {
    let has_mesh =
        |scene: &Scene| scene.bodies.iter().any(|body| matches!(body.form, Form::Mesh { .. }));
    let rewrite = |path: &mut String, found_at: &Path| {
        *path = new_path(Path::new(path), found_at)
            .to_string_lossy()
            .replace(std::path::MAIN_SEPARATOR, "/");
    };
    for scene in
        document.scenes_mut().filter(|scene| has_mesh(scene) || scene.code_file.is_in_use())
    {
        let Scene { bodies, code_file, .. } = Arc::make_mut(scene);
        if code_file.is_in_use() {
            rewrite(&mut code_file.path, &code_file.found_at);
        }
        for body in bodies {
            if let Form::Mesh { file, .. } = &mut body.form
                && file.carried.is_none()
            {
                rewrite(&mut file.path, &file.found_at);
            }
        }
    }
}

fn relative(target: &Path, folder: &Path) -> PathBuf {
    let shared = target.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return target.to_owned();
    }
    folder
        .components()
        .skip(shared)
        .map(|_| Component::ParentDir)
        .chain(target.components().skip(shared))
        .collect()
}

/// Each body and step is its own entry, in file order, so a key can come many times.
fn tree(document: &Document) -> Table {
    let mut table = vec![entry("format", FORMAT.write())];
    if !document.title.is_empty() {
        table.push(entry("title", document.title.write()));
    }
    table.extend(scene_changes(&Scene::default(), &document.scene));
    for (key, section) in [
        ("view", changes(&View::default(), &document.view)),
        ("film", changes(&FilmSettings::default(), &document.film)),
    ] {
        if !section.is_empty() {
            table.push(entry(key, Data::Table(section)));
        }
    }
    for step in &document.steps {
        let mut keys =
            [changes(&LessonStep::default(), step), changes(&document.view, &step.view)].concat();
        keys.extend(scene_changes(&document.scene, &step.scene));
        if let Some(solution) = &step.solution {
            keys.push(entry("solution", Data::Table(scene_changes(&step.scene, solution))));
        }
        table.push(entry("step", Data::Table(keys)));
    }
    let meshes: Table = carried::texts(document)
        .into_iter()
        .map(|(name, text)| entry(name, Data::Text(text.into())))
        .collect();
    if !meshes.is_empty() {
        table.push(entry("carried", Data::Table(meshes)));
    }
    table
}

fn entry(key: &str, data: Data) -> (String, Node) {
    (key.to_owned(), data.into())
}

/// The keys of `record` whose values are not those of `base`.
fn changes<R: HasFields>(base: &R, record: &R) -> Table {
    let mut base = base.clone();
    let mut record = record.clone();
    let pairs = base.fields().into_iter().zip(record.fields());
    let changed = pairs.filter(|(old, new)| old.value.write() != new.value.write());
    changed.map(|(_, new)| entry(new.key, new.value.write())).collect()
}

fn scene_changes(base: &Scene, scene: &Scene) -> Table {
    let mut table = changes(&base.settings(), &scene.settings());
    // Inherited bodies keep their order and come first, so only those that already do can be kept.
    let mut later = base.bodies.iter();
    let same_body = |a: &Body, b: &Body| a.name == b.name && a.form.kind() == b.form.kind();
    let kept: Vec<&Body> =
        scene.bodies.iter().map_while(|body| later.find(|old| same_body(old, body))).collect();
    let dropped = base.bodies.iter().filter(|old| !kept.iter().any(|body| body.name == old.name));
    let dropped: Vec<String> = dropped.map(|body| body.name.clone()).collect();
    if !dropped.is_empty() {
        table.push(entry("without", dropped.write()));
    }
    for (index, body) in scene.bodies.iter().enumerate() {
        let mut keys = match kept.get(index) {
            Some(old) => changes(*old, body),
            None => {
                let is_written =
                    |field: &&Field| field.key != "name" && Some(field.key) != body.unset_key();
                body.clone()
                    .fields()
                    .iter()
                    .filter(is_written)
                    .map(|field| entry(field.key, field.value.write()))
                    .collect()
            }
        };
        if !keys.is_empty() {
            keys.insert(0, entry("name", body.name.write()));
            table.push(entry(body.form.kind().name(), Data::Table(keys)));
        }
    }
    table
}
