//! `run` and `compare`. Hits are printed as they happen, so a long run needs no more memory than a
//! short one.

use std::io::Write;
use std::sync::Arc;

use serde_json::{Value, json};

use super::error::CommandError;
use crate::analysis::{compare, late_faults};
use crate::geometry::DVec3;
use crate::methods::{Cause, Method};
use crate::platform::terminal::{ProgressLog, printable, tell};
use crate::scene::{Setup, View};
use crate::sim::{self, Hit, MOST_CONTACTS};
use crate::text::keyword::Keyword;
use crate::text::{Language, Message, msg};

#[derive(Clone, Copy, PartialEq)]
pub enum HitFormat {
    Text,
    Json,
    Csv,
}

const CSV_HEADER: &str =
    "tick,sphere,with,l,center_x,center_y,center_z,normal_x,normal_y,normal_z,s,t,before,after";

pub fn run(
    setup: &Arc<Setup>,
    method: Method,
    style: HitFormat,
    out: &mut impl Write,
) -> Result<(), CommandError> {
    if method == Method::Script {
        setup.scene.check_code()?;
    }
    warn(setup, &[method]);
    let ticks = setup.scene.ticks;
    match style {
        HitFormat::Json => {
            write!(out, r#"{{"method":"{}","ticks":{ticks},"hits":["#, method.name())?
        }
        HitFormat::Csv => writeln!(out, "{CSV_HEADER}")?,
        HitFormat::Text => {
            writeln!(out, "{}, {}, {ticks} ticks", method.name(), setup.scene.response.name())?
        }
    }
    let mut world = sim::scratch_world(setup, method);
    let mut separator = "";
    let mut waits = Vec::new();
    let mut crushes = Vec::new();
    let mut progress = ProgressLog::start();
    for _ in 0..ticks {
        let log = sim::run_tick(&mut world);
        if log.is_halted {
            return Err(log.why_halted(setup).into());
        }
        progress.note("at-tick", log.tick as usize, ticks as usize);
        for hit in &log.hits {
            match style {
                HitFormat::Json => write!(out, "{separator}{}", hit_json(setup, hit))?,
                HitFormat::Csv => writeln!(out, "{}", hit_csv(setup, hit))?,
                HitFormat::Text => writeln!(out, "{}", hit_text(setup, hit))?,
            }
            separator = ",";
        }
        for &sphere in &log.capped {
            let name = &setup.spheres[sphere].name;
            if waits.is_empty() {
                tell(
                    "warning",
                    &msg!("contact-cap", name = name, tick = log.tick, limit = MOST_CONTACTS),
                );
            }
            waits.push((log.tick, name));
        }
        for &sphere in &log.crushed {
            let name = &setup.spheres[sphere].name;
            if crushes.is_empty() {
                tell("warning", &msg!("crushed", name = name, tick = log.tick));
            }
            crushes.push((log.tick, name));
        }
    }
    let spheres = setup.spheres.iter().zip(sim::spheres(&mut world));
    if style == HitFormat::Json {
        let states = spheres.map(
            |(spec, now)| json!({ "name": spec.name, "position": list(now.position), "velocity": list(now.velocity) }),
        );
        let [waits, crushes]: [Value; 2] = [waits, crushes].map(|all| {
            all.iter().map(|(tick, name)| json!({ "tick": tick, "sphere": name })).collect()
        });
        writeln!(
            out,
            r#"],"spheres":{},"capped":{waits},"crushed":{crushes}}}"#,
            states.collect::<Value>()
        )?;
    } else if style == HitFormat::Text {
        if separator.is_empty() {
            writeln!(out, "{}", msg!("no-hit-within", ticks = ticks))?;
            if method != Method::REFERENCE
                && let Some(truth) =
                    first_hit(setup, Method::REFERENCE, &mut progress).unwrap_or_default()
            {
                let cause = Language::English
                    .label("cause", compare::cause(setup, method, None, Some(&truth)));
                writeln!(out, "{}", msg!("missed-a-hit", tick = truth.tick, cause = cause))?;
            }
        }
        for (spec, now) in spheres {
            writeln!(
                out,
                "{} {} at {} with velocity {}",
                printable(&spec.name),
                if now.is_crushed { "is crushed" } else { "ends" },
                tuple(now.position),
                tuple(now.velocity)
            )?;
        }
    }
    Ok(())
}

pub fn compare(setup: &Arc<Setup>, json: bool, out: &mut impl Write) -> Result<(), CommandError> {
    warn(setup, setup.scene.methods());
    let mut progress = ProgressLog::start();
    let truth = first_hit(setup, Method::REFERENCE, &mut progress)?;
    let mut rows = Vec::new();
    let mut failure = None;
    for &method in setup.scene.methods() {
        let found = match method {
            // The other rows are still worth having when the learner's code fails.
            Method::Script => setup
                .scene
                .check_code()
                .and_then(|()| first_hit(setup, method, &mut progress))
                .unwrap_or_else(|fault| {
                    failure = Some(fault);
                    None
                }),
            _ if method == Method::REFERENCE => truth,
            _ => first_hit(setup, method, &mut progress)?,
        };
        let cause = if failure.is_some() {
            Cause::CodeFails
        } else {
            let at_first = compare::cause(setup, method, found.as_ref(), truth.as_ref());
            late_faults::in_the_end(
                &mut sim::empty_world(),
                setup,
                method,
                (at_first, truth),
                &mut |tick| {
                    progress.note("at-tick", tick as usize, setup.scene.ticks as usize);
                    true
                },
            )
        };
        let why = Language::English.label("cause", cause);
        if json {
            let hit = found.map(|hit| hit_json(setup, &hit));
            rows.push(
                json!({ "method": method.name(), "hit": hit, "cause": cause.name(), "why": why }),
            );
        } else {
            let when = found
                .map_or("no hit".to_owned(), |hit| format!("tick {}, l = {}", hit.tick, hit.l));
            let with = found.map_or("", |hit| hit.target.name(setup));
            writeln!(out, "{:<12}{when:<35} {:<12} {why}", method.name(), printable(with))?;
        }
    }
    if json {
        writeln!(out, "{}", json!({ "ticks": setup.scene.ticks, "methods": rows }))?;
    }
    out.flush()?;
    failure.map_or(Ok(()), |fault| Err(fault.into()))
}

fn first_hit(
    setup: &Arc<Setup>,
    method: Method,
    progress: &mut ProgressLog,
) -> Result<Option<Hit>, Message> {
    let ticks = setup.scene.ticks as usize;
    compare::find_first_hit(setup, method, &mut |tick| {
        progress.note("at-tick", tick as usize, ticks)
    })
}

/// What is doubtful about the scene, and what each of these methods passes over.
pub fn warn(setup: &Setup, methods: &[Method]) {
    let view = View::default();
    let untested = methods.iter().filter_map(|&method| setup.warning(method, &view));
    let script = setup.code.script().iter().filter(|_| methods.contains(&Method::Script));
    let hints = script
        .flat_map(|script| &script.hints)
        .map(|hint| setup.scene.code_file.locate(hint.clone()));
    for warning in sim::warnings(setup, &view).into_iter().chain(untested).chain(hints) {
        tell("warning", &warning);
    }
}

/// Adding 0 turns −0 into 0.
pub fn list(v: DVec3) -> [f64; 3] {
    (v + 0.0).to_array()
}

fn tuple(v: DVec3) -> String {
    let [x, y, z] = list(v);
    format!("({x}, {y}, {z})")
}

fn details(hit: &Hit) -> Vec<(&'static str, f64)> {
    hit.detail.into_iter().flatten().map(|(name, x)| (name, x + 0.0)).collect()
}

fn hit_json(setup: &Setup, hit: &Hit) -> Value {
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

fn hit_text(setup: &Setup, hit: &Hit) -> String {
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

fn hit_csv(setup: &Setup, hit: &Hit) -> String {
    let mut cells = vec![
        hit.tick.to_string(),
        cell(&setup.spheres[hit.sphere].name),
        cell(hit.target.name(setup)),
    ];
    cells.extend(
        [hit.l].into_iter().chain(list(hit.center)).chain(list(hit.normal)).map(|x| x.to_string()),
    );
    let detail = |wanted: &str| {
        details(hit)
            .iter()
            .find(|(key, _)| *key == wanted)
            .map_or(String::new(), |(_, x)| x.to_string())
    };
    cells.extend(["s", "t", "before", "after"].map(detail));
    cells.join(",")
}

/// A name stays text in a spreadsheet: an apostrophe keeps it from being run as a formula.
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
