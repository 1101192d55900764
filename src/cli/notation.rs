//! How the commands write vectors, hits and names as text, JSON and CSV.

use serde_json::{Value, json};

use crate::geometry::DVec3;
use crate::platform::terminal::printable;
use crate::scene::Setup;
use crate::sim::Hit;

pub const CSV_HEADER: &str =
    "tick,sphere,with,l,center_x,center_y,center_z,normal_x,normal_y,normal_z,s,t,before,after";

/// A vector as an array. Adding 0 turns −0 into 0.
pub fn list(v: DVec3) -> [f64; 3] {
    (v + 0.0).to_array()
}

pub fn tuple(v: DVec3) -> String {
    let [x, y, z] = list(v);
    format!("({x}, {y}, {z})")
}

/// The numbers that only some methods find, such as `s` and `t`, with their names.
fn details(hit: &Hit) -> Vec<(&'static str, f64)> {
    hit.detail.into_iter().flatten().map(|(name, x)| (name, x + 0.0)).collect()
}

pub fn hit_json(setup: &Setup, hit: &Hit) -> Value {
    let mut json = json!({
        "tick": hit.tick,
        "sphere": setup.spheres[hit.sphere].name,
        "with": hit.target.name(setup),
        "l": hit.l,
        "center": list(hit.center),
        "normal": list(hit.normal),
    });
    for (key, value) in details(hit) {
        json[key] = value.into();
    }
    json
}

pub fn hit_text(setup: &Setup, hit: &Hit) -> String {
    let sphere = printable(&setup.spheres[hit.sphere].name);
    let with = printable(hit.target.name(setup));
    let extra: String =
        details(hit).iter().map(|(key, value)| format!(", {key} = {value}")).collect();
    format!(
        "tick {}: {sphere} hits {with} at l = {}, center {}, normal {}{extra}",
        hit.tick,
        hit.l,
        tuple(hit.center),
        tuple(hit.normal)
    )
}

pub fn hit_csv(setup: &Setup, hit: &Hit) -> String {
    let mut cells = vec![
        hit.tick.to_string(),
        cell(&setup.spheres[hit.sphere].name),
        cell(hit.target.name(setup)),
    ];
    cells.push(hit.l.to_string());
    cells.extend(list(hit.center).map(|x| x.to_string()));
    cells.extend(list(hit.normal).map(|x| x.to_string()));
    let details = details(hit);
    for column in ["s", "t", "before", "after"] {
        let detail = details.iter().find(|(key, _)| *key == column);
        cells.push(detail.map_or(String::new(), |(_, x)| x.to_string()));
    }
    cells.join(",")
}

/// A name as a CSV cell. A leading apostrophe keeps a spreadsheet from running the name as a
/// formula.
pub fn cell(name: &str) -> String {
    let is_formula =
        name.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r', '\n']);
    let text = if is_formula { format!("'{name}") } else { name.to_owned() };
    if text.contains([',', ';', '"', '\n', '\r', '\t']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text
    }
}
