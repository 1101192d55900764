//! A JSON Schema for scene files, for editors that complete and check TOML.

use serde_json::{Map, Value as Json, json};

use crate::scene::value::{FieldValue, HasFields};
use crate::scene::{Body, BodyKind, FORMAT, FilmSettings, Form, LessonStep, Scene, View};
use crate::text::Words;
use crate::text::keyword::Keyword;

pub fn json_schema() -> Json {
    // A step changes bodies that exist, so it need not repeat their required keys.
    let mut changes = scene(false);
    changes.insert("without".into(), Vec::<String>::new().schema());
    let mut step: Map<String, Json> =
        [keys(LessonStep::default()), keys(View::default()), changes.clone()]
            .into_iter()
            .flatten()
            .collect();
    step.insert("solution".into(), object(changes));

    let mut top = scene(true);
    top.insert("format".into(), json!({ "type": "integer", "minimum": 1, "maximum": FORMAT }));
    top.insert("title".into(), Words::default().schema());
    top.insert("view".into(), object(keys(View::default())));
    top.insert("film".into(), object(keys(FilmSettings::default())));
    top.insert(
        "carried".into(),
        json!({ "type": "object", "additionalProperties": { "type": "string" } }),
    );
    top.insert("step".into(), json!({ "type": "array", "items": object(step) }));

    let mut schema = object(top);
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    schema["title"] = json!("oneframe scene or lesson");
    schema
}

fn scene(with_required: bool) -> Map<String, Json> {
    let mut properties = keys(Scene::default());
    for &kind in BodyKind::ALL {
        let mut body = Body::new(String::new(), Form::blank(kind));
        let required: Vec<&str> =
            body.fields().iter().filter(|f| f.required && with_required).map(|f| f.key).collect();
        let mut items = object(keys(body));
        items["required"] = json!(required);
        properties.insert(kind.name().into(), json!({ "type": "array", "items": items }));
    }
    properties
}

fn keys(mut record: impl HasFields) -> Map<String, Json> {
    record.fields().iter().map(|field| (field.key.to_owned(), field.value.schema())).collect()
}

fn object(properties: Map<String, Json>) -> Json {
    json!({ "type": "object", "properties": properties, "additionalProperties": false })
}
