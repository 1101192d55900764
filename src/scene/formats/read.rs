//! From the text of a file to a [`Document`], or to the line and cause of its first fault.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{code, input, mesh};
use crate::platform::files;
use crate::scene::node::{self, Data, Node, ReadError, Table};
use crate::scene::value::{self, FieldValue, HasFields, unknown};
use crate::scene::{
    Body, BodyKind, Document, FORMAT, Form, Invalid, LessonStep, MeshFile, NumberRef, Scene, View,
    limits,
};
use crate::text::keyword::Keyword;
use crate::text::{Message, msg};

/// `label` names the file in messages. Meshes are found from `folder`.
pub fn document(text: &str, label: &str, folder: &Path) -> Result<Document, Message> {
    Reader::new(folder).text(text, label)
}

/// Holds each mesh file once, however many bodies and steps use it.
pub struct Reader<'a> {
    folder: &'a Path,
    meshes: HashMap<PathBuf, MeshFile>,
    triangles: usize,
    /// Those of earlier questions, which no longer count toward the limit.
    earlier: HashMap<PathBuf, MeshFile>,
    /// Those that the file itself holds, by name.
    carried: HashMap<String, MeshFile>,
    /// The quirks of the meshes read so far.
    pub warnings: Vec<Message>,
}

impl<'a> Reader<'a> {
    pub fn new(folder: &'a Path) -> Self {
        let (meshes, earlier, carried) = Default::default();
        Self { folder, meshes, triangles: 0, earlier, carried, warnings: Vec::new() }
    }

    /// For the next of many questions. The meshes read so far are kept for it, while they are
    /// within the limit.
    pub fn start_afresh(&mut self) {
        if self.meshes.is_empty() {
            return;
        }
        self.earlier.extend(self.meshes.drain());
        self.triangles = 0;
        if self.earlier.values().map(|file| file.surface.triangles.len()).sum::<usize>()
            > limits::TRIANGLES
        {
            self.earlier.clear();
        }
    }

    pub fn text(&mut self, text: &str, label: &str) -> Result<Document, Message> {
        node::parse_toml(text)
            .and_then(|table| self.document(&table))
            .map_err(|fault| input::locate(fault, text, label))
    }

    fn document(&mut self, table: &Table) -> Result<Document, ReadError> {
        // That is what a failed download or export leaves, and it must not pass for a scene with no
        // hits.
        if table.is_empty() {
            return Err(ReadError { at: 0, cause: msg!("file-empty") });
        }
        // A newer file may be full of keys that this version lacks, so its format is looked at
        // first.
        if let Some(node) = node::get(table, "format") {
            match read_key("format", node)? {
                0 => return Err(node.fault(msg!("format-zero"))),
                1..=FORMAT => {}
                newer => {
                    return Err(node.fault(msg!("format-newer", format = newer, known = FORMAT)));
                }
            }
        }
        let mut document = Document::default();
        refuse_unknown(
            table,
            &[scene_keys(), vec!["format", "title", "view", "film", "step", "carried"]].concat(),
        )?;
        if let Some(carried) = node::get(table, "carried") {
            // Those of an earlier text are no longer in use.
            self.triangles -=
                self.carried.drain().map(|(_, file)| file.surface.triangles.len()).sum::<usize>();
            for (name, node) in carried.table("carried")? {
                let Data::Text(text) = &node.data else {
                    return Err(node.fault(msg!("want-text")));
                };
                let file = mesh::carried::read(name, text).map_err(|cause| node.fault(cause))?;
                self.count(&file).map_err(|cause| node.fault(cause))?;
                self.warnings.extend_from_slice(&file.warnings);
                self.carried.insert(name.clone(), file);
            }
        }
        if let Some(node) = node::get(table, "title") {
            document.title = read_key("title", node)?;
        }
        document.scene = Arc::new(self.scene(&Scene::default(), table, 0)?);
        read_section(&mut document.view, table, "view")?;
        read_section(&mut document.film, table, "film")?;
        if let Some(view) = node::get(table, "view")
            && node::get(table, "step").is_none()
        {
            check_names(&document.view, &document.scene)
                .map_err(|invalid| blame(view.table("view").unwrap_or(table), view.at, invalid))?;
        }
        let mut bodies = 0;
        for node in tables(table, "step")? {
            let step = self.step(&document, node)?;
            bodies += step.scene.bodies.len();
            if document.steps.len() == limits::STEPS || bodies > limits::BODIES {
                return Err(node.fault(msg!(
                    "lesson-too-large",
                    steps = limits::STEPS,
                    bodies = limits::BODIES
                )));
            }
            document.steps.push(step);
        }
        Ok(document)
    }

    /// A step starts from the file's scene and view, and changes the keys that it names.
    fn step(&mut self, document: &Document, node: &Node) -> Result<LessonStep, ReadError> {
        let table = node.table("step")?;
        let mut step = LessonStep { view: document.view.clone(), ..LessonStep::default() };
        let changes = [scene_keys(), vec!["without"]].concat();
        refuse_unknown(
            table,
            &[keys(&mut step), keys(&mut step.view), vec!["solution"], changes.clone()].concat(),
        )?;
        read_valid(&mut step, table, node.at)?;
        read_valid(&mut step.view, table, node.at)?;
        step.scene = Arc::new(self.scene(&document.scene, table, node.at)?);
        check_names(&step.view, &step.scene).map_err(|invalid| blame(table, node.at, invalid))?;
        if let Some(solution) = node::get(table, "solution") {
            refuse_unknown(solution.table("solution")?, &changes)?;
            step.solution = Some(Arc::new(self.scene(
                &step.scene,
                solution.table("solution")?,
                solution.at,
            )?));
        }
        Ok(step)
    }

    /// `base` with the changes in `table`. A body with a name that `base` has changes that body.
    fn scene(&mut self, base: &Scene, table: &Table, at: usize) -> Result<Scene, ReadError> {
        let mut scene = base.clone();
        // A step that brings its own code drops what it would inherit, wherever that was kept.
        if node::get(table, "code").or(node::get(table, "code_file")).is_some() {
            (scene.code, scene.code_file) = Default::default();
        }
        read_valid(&mut scene, table, at)?;
        if let Some(node) = node::get(table, "code_file").filter(|_| scene.code_file.is_in_use()) {
            let path = &scene.code_file.path;
            scene.code_file =
                code::load(path, &self.place_of(path), None).map_err(|cause| node.fault(cause))?;
        }
        if let Some(node) = node::get(table, "without") {
            for name in read_key::<Vec<String>>("without", node)? {
                let index = scene
                    .find(&name)
                    .ok_or_else(|| node.fault(unknown(&name, &body_names(&scene))))?;
                scene.bodies.remove(index);
            }
        }
        let mut listed = Vec::new();
        for &kind in BodyKind::ALL {
            listed.extend(tables(table, kind.name())?.iter().map(|node| (kind, node)));
        }
        listed.sort_by_key(|(_, node)| node.at);
        let mut inherited: HashMap<String, usize> =
            scene.bodies.iter().map(|body| body.name.clone()).zip(0..).collect();
        let mut names = Namer::new(&scene, &listed);
        let mut sources = HashMap::new();
        for &(kind, node) in &listed {
            let keys = node.table(kind.name())?;
            let name = node::get(keys, "name")
                .map_or_else(|| Ok(names.make_up(kind)), |name| read_key("name", name))?;
            let existing =
                inherited.remove(&name).filter(|&index| scene.bodies[index].form.kind() == kind);
            let index = existing.unwrap_or_else(|| {
                scene.bodies.push(Body::new(name, Form::blank(kind)));
                scene.bodies.len() - 1
            });
            let body = &mut scene.bodies[index];
            self.body(body, keys, node.at, existing.is_none())
                .map_err(|fault| within_body(body, fault))?;
            sources.insert(index, (keys, node.at));
        }
        scene.check().map_err(|(index, invalid)| {
            let (keys, at) =
                index.and_then(|index| sources.get(&index).copied()).unwrap_or((table, at));
            let fault = blame(keys, at, invalid);
            index.map_or(fault.clone(), |index| within_body(&scene.bodies[index], fault))
        })?;
        Ok(scene)
    }

    pub fn body(
        &mut self,
        body: &mut Body,
        table: &Table,
        at: usize,
        is_new: bool,
    ) -> Result<(), ReadError> {
        refuse_unknown(table, &keys(body))?;
        read_fields(body, table)?;
        let is_missing = |field: &&value::Field| {
            is_new && field.required && node::get(table, field.key).is_none()
        };
        if let Some(field) = body.fields().iter().find(is_missing) {
            return Err(ReadError { at, cause: msg!("missing-key", key = field.key) });
        }
        if let (Form::Mesh { file, .. }, Some(path)) = (&mut body.form, node::get(table, "path")) {
            *file = self.mesh(&file.path).map_err(|cause| path.fault(cause))?;
        }
        Ok(())
    }

    /// Scenes travel between systems, so a Windows path is understood everywhere.
    fn place_of(&self, path: &str) -> PathBuf {
        let literal = self.folder.join(path);
        if files::exists(&literal) { literal } else { self.folder.join(path.replace('\\', "/")) }
    }

    pub fn mesh(&mut self, path: &str) -> Result<MeshFile, Message> {
        if let Some(carried) = self.carried.get(path) {
            return Ok(carried.clone());
        }
        let place = self.place_of(path);
        // The `\t` and `\n` of "C:\temp\new.obj" are escapes that TOML accepts.
        if path.contains(char::is_control) && !files::exists(&place) {
            return Err(msg!("backslash-in-quotes"));
        }
        let found_at = files::canonicalize(&place).unwrap_or(place);
        if let Some(known) = self.meshes.get(&found_at) {
            return Ok(MeshFile { path: path.to_owned(), ..known.clone() });
        }
        let file = match self.earlier.remove(&found_at) {
            Some(file) => file,
            None => {
                let (surface, warnings) = mesh::load(&found_at)?;
                self.warnings.extend_from_slice(&warnings);
                MeshFile {
                    found_at: found_at.clone(),
                    surface: Arc::new(surface),
                    warnings,
                    ..MeshFile::default()
                }
            }
        };
        self.count(&file)?;
        self.meshes.insert(found_at, file.clone());
        Ok(MeshFile { path: path.to_owned(), ..file })
    }

    fn count(&mut self, file: &MeshFile) -> Result<(), Message> {
        if self.triangles + file.surface.triangles.len() > limits::TRIANGLES {
            return Err(msg!("too-many-triangles", limit = limits::TRIANGLES));
        }
        self.triangles += file.surface.triangles.len();
        Ok(())
    }
}

/// Makes up names such as `quad 2` that clash with none in the file.
struct Namer {
    taken: HashSet<String>,
    counts: HashMap<BodyKind, usize>,
}

impl Namer {
    fn new(scene: &Scene, listed: &[(BodyKind, &Node)]) -> Self {
        let given = |(_, node): &(BodyKind, &Node)| {
            value::parse(&node::get(node.table("").ok()?, "name")?.data).ok()
        };
        let taken = listed
            .iter()
            .filter_map(given)
            .chain(scene.bodies.iter().map(|body| body.name.clone()));
        Self { taken: taken.collect(), counts: HashMap::new() }
    }

    fn make_up(&mut self, kind: BodyKind) -> String {
        loop {
            let count = self.counts.entry(kind).and_modify(|count| *count += 1).or_insert(1);
            let name = format!("{} {count}", kind.name());
            if !self.taken.contains(&name) {
                return name;
            }
        }
    }
}

pub fn keys(record: &mut impl HasFields) -> Vec<&'static str> {
    record.fields().iter().map(|field| field.key).collect()
}

fn scene_keys() -> Vec<&'static str> {
    [keys(&mut Scene::default()), BodyKind::names()].concat()
}

fn body_names(scene: &Scene) -> Vec<&str> {
    scene.bodies.iter().take(50).map(|body| body.name.as_str()).collect()
}

/// A view's `pair`, `controls` and `map` must name things that the scene has.
fn check_names(view: &View, scene: &Scene) -> Result<(), Invalid> {
    let exists =
        |name: &str| scene.find(name).or_else(|| scene.find(name.rsplit_once('#')?.0)).is_some();
    if let Some(name) = view.pair.iter().find(|name| !exists(name)) {
        return Err(Invalid { key: "pair", cause: unknown(name, &body_names(scene)) });
    }
    for axis in &view.map {
        NumberRef::find(scene, &axis.path).map_err(|cause| Invalid { key: "map", cause })?;
    }
    if view.controls.is_empty() {
        return Ok(());
    }
    let mut known: Vec<String> =
        keys(&mut Scene::default()).into_iter().map(String::from).collect();
    for body in &scene.bodies {
        known.push(body.name.clone());
        known.extend(
            keys(&mut body.clone()).iter().skip(1).map(|key| format!("{}.{key}", body.name)),
        );
    }
    match view.controls.iter().find(|control| !known.contains(control)) {
        Some(control) => Err(Invalid {
            key: "controls",
            cause: unknown(
                control,
                &known.iter().take(200).map(String::as_str).collect::<Vec<_>>(),
            ),
        }),
        None => Ok(()),
    }
}

fn tables<'a>(table: &'a Table, key: &str) -> Result<&'a [Node], ReadError> {
    match node::get(table, key) {
        None => Ok(&[]),
        Some(Node { data: Data::List(items), .. }) => Ok(items),
        Some(node) => Err(node.fault(msg!("want-tables", key = key))),
    }
}

pub fn refuse_unknown(table: &Table, known: &[&str]) -> Result<(), ReadError> {
    match table.iter().find(|(key, _)| !known.contains(&key.as_str())) {
        Some((key, node)) => Err(node.fault(unknown(key, known))),
        None => Ok(()),
    }
}

pub fn read_key<T: FieldValue + Default>(key: &str, node: &Node) -> Result<T, ReadError> {
    value::parse(&node.data).map_err(|cause| node.fault(msg!("bad-key", key = key, cause = cause)))
}

fn read_fields(record: &mut impl HasFields, table: &Table) -> Result<(), ReadError> {
    for field in record.fields() {
        if let Some(node) = node::get(table, field.key) {
            field
                .value
                .read(&node.data)
                .map_err(|cause| blame(table, node.at, Invalid { key: field.key, cause }))?;
        }
    }
    Ok(())
}

fn read_valid(record: &mut impl HasFields, table: &Table, at: usize) -> Result<(), ReadError> {
    read_fields(record, table)?;
    record.validate().map_err(|invalid| blame(table, at, invalid))
}

fn read_section(record: &mut impl HasFields, parent: &Table, key: &str) -> Result<(), ReadError> {
    let Some(node) = node::get(parent, key) else { return Ok(()) };
    refuse_unknown(node.table(key)?, &keys(record))?;
    read_valid(record, node.table(key)?, node.at)
}

/// Points at the key if the table has it, and at the table if not.
pub fn blame(table: &Table, at: usize, Invalid { key, cause }: Invalid) -> ReadError {
    ReadError {
        at: node::get(table, key).map_or(at, |node| node.at),
        cause: msg!("bad-key", key = key, cause = cause),
    }
}

fn within_body(body: &Body, ReadError { at, cause }: ReadError) -> ReadError {
    let name: String = body.name.chars().take(limits::NAME_CHARS).collect();
    ReadError {
        at,
        cause: msg!("in-body", kind = body.form.kind().name(), name = name, cause = cause),
    }
}
