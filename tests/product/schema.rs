//! The JSON Schema that `oneframe schema` prints, against the files that it is meant for.

use std::path::Path;

use serde_json::Value;

use crate::run;

/// Where `value` breaks `schema`. Knows only the keywords of draft 7 that ours uses, and panics on
/// any other.
fn faults(schema: &Value, value: &Value, at: &str) -> Vec<String> {
    let mut found = Vec::new();
    let items = value.as_array();
    let keys = value.as_object();
    for (keyword, rule) in schema.as_object().unwrap() {
        let choices = || rule.as_array().unwrap().iter();
        let limit = || rule.as_f64().unwrap();
        let holds = match keyword.as_str() {
            "$schema" | "title" => true,
            "type" => has_type(value, rule.as_str().unwrap()),
            "const" => value == rule,
            "enum" => choices().any(|choice| choice == value),
            "anyOf" => choices().filter(|choice| faults(choice, value, at).is_empty()).count() > 0,
            "pattern" if rule == "^.+=.+:.+$" => value.as_str().is_none_or(|text| {
                let parts = text
                    .split_once('=')
                    .and_then(|(path, range)| Some((path, range.split_once(':')?)));
                parts.is_some_and(|(path, (low, high))| ![path, low, high].contains(&""))
            }),
            "minimum" => value.as_f64().is_none_or(|x| x >= limit()),
            "maximum" => value.as_f64().is_none_or(|x| x <= limit()),
            "minItems" => items.is_none_or(|items| items.len() as f64 >= limit()),
            "maxItems" => items.is_none_or(|items| items.len() as f64 <= limit()),
            "required" => keys
                .is_none_or(|keys| choices().all(|key| keys.contains_key(key.as_str().unwrap()))),
            // These hold the schemas of the parts, which are checked below.
            "items" | "properties" | "additionalProperties" => true,
            unknown => panic!("the checker does not know the keyword `{unknown}`"),
        };
        if !holds {
            found.push(format!("{at} {keyword}"));
        }
    }
    if let (Some(items), Some(rule)) = (items, schema.get("items")) {
        for (index, item) in items.iter().enumerate() {
            found.extend(faults(rule, item, &format!("{at}/{index}")));
        }
    }
    for (key, part) in keys.into_iter().flatten() {
        match schema["properties"].get(key).or(schema.get("additionalProperties")) {
            Some(Value::Bool(false)) => found.push(format!("{at}/{key} additionalProperties")),
            Some(rule) => found.extend(faults(rule, part, &format!("{at}/{key}"))),
            None => {}
        }
    }
    found
}

fn has_type(value: &Value, name: &str) -> bool {
    match name {
        "object" => value.is_object(),
        "array" => value.is_array(),
        "string" => value.is_string(),
        "boolean" => value.is_boolean(),
        "number" => value.is_number(),
        "integer" => value.as_f64().is_some_and(|x| x.fract() == 0.0),
        unknown => panic!("the checker does not know the type `{unknown}`"),
    }
}

#[test]
fn every_built_in_and_every_file_of_format_1_fits_the_schema() {
    let schema = run(Path::new("."), &["schema"]).json();
    let mut checked = 0;
    for folder in ["assets/scenes", "assets/lessons", "tests/format-1"] {
        for entry in std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap()
        {
            let path = entry.unwrap().path();
            let is_toml = path.extension().is_some_and(|extension| extension == "toml");
            if is_toml && !path.ends_with("settings.toml") {
                let file = toml::from_str(&std::fs::read_to_string(&path).unwrap()).unwrap();
                assert_eq!(faults(&schema, &file, ""), [""; 0], "{}", path.display());
                checked += 1;
            }
        }
    }
    assert_eq!(checked, run(Path::new("."), &["list"]).out.lines().count() + 4);
}

#[test]
fn the_schema_and_the_reader_both_refuse_wrong_keys_and_types() {
    let schema = run(Path::new("."), &["schema"]).json();
    let folder = tempfile::tempdir().unwrap();
    for (text, fault) in [
        ("tick = 1", "/tick additionalProperties"),
        (
            "sphere = [{ radius = 1, velocty = [1, 2, 3] }]",
            "/sphere/0/velocty additionalProperties",
        ),
        ("step = [{ solution = { zoom = 2 } }]", "/step/0/solution/zoom additionalProperties"),
        ("sphere = [{ radius = '1' }]", "/sphere/0/radius type"),
        ("ticks = 1.5", "/ticks type"),
        ("ticks = -1", "/ticks minimum"),
        ("format = 99", "/format maximum"),
        ("method = 'swpt'", "/method enum"),
        ("sphere = [{ name = 'a' }]", "/sphere/0 required"),
        ("box = [{ size = [1, 2] }]", "/box/0/size minItems"),
        ("box = [{ size = [1, 2, 3, 4] }]", "/box/0/size maxItems"),
        ("view.play_to = true", "/view/play_to anyOf"),
        ("view.names.ball.fr = 'balle'", "/view/names/ball anyOf"),
    ] {
        assert_eq!(faults(&schema, &toml::from_str(text).unwrap(), ""), [fault]);
        std::fs::write(folder.path().join("a.toml"), text).unwrap();
        run(folder.path(), &["check", "a.toml"]).assert_refused(&["a.toml:1:"]);
    }
}
