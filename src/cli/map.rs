//! `map`: the failure map as a table or a picture.

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use super::flags::{CodeFlags, keyword, method_help, size};
use super::warnings::warn;
use crate::analysis::map::{FailureMap, MAX_CELLS_A_SIDE, MapPlan};
#[cfg(feature = "gui")]
use crate::app::session::preferences::Theme;
use crate::methods::{Cause, Method};
use crate::platform::atomic_file::AtomicFile;
use crate::platform::terminal::tell;
use crate::scene::{MapAxis, Scene, Setup, file};
use crate::text::keyword::Keyword;
use crate::text::{Language, Message, msg};

const EXAMPLE: &str = "\
Example:
  oneframe map worked-example --method overlap --x ball.velocity.z=2:20 --y ball.radius=0:5 -o teeth.png";

#[derive(clap::Args)]
#[command(after_help = EXAMPLE)]
#[group(skip)]
pub struct MapFlags {
    /// A scene file, or a built-in name
    scene: PathBuf,
    /// The number that changes from left to right, and its range
    #[arg(long, value_name = "PATH=LO:HI", value_parser = axis, allow_hyphen_values = true)]
    x: MapAxis,
    /// The one that changes from bottom to top
    #[arg(long, value_name = "PATH=LO:HI", value_parser = axis, allow_hyphen_values = true)]
    y: MapAxis,
    /// How many values of each to try, both ends included
    #[arg(long, value_name = "WxH", default_value = "256x256", value_parser = size)]
    cells: [u32; 2],
    #[arg(long, value_parser = keyword::<Method>, help = method_help())]
    method: Option<Method>,
    #[command(flatten)]
    code: CodeFlags,
    /// The file to write: .png or .csv
    #[arg(short, long, value_name = "FILE", allow_hyphen_values = true)]
    output: PathBuf,
    /// The language of a picture: en or ja
    #[arg(long, default_value = "en", value_parser = keyword::<Language>)]
    lang: Language,
    /// dark or light
    #[cfg(feature = "gui")]
    #[arg(long, default_value = "dark", value_parser = keyword::<Theme>)]
    theme: Theme,
}

fn axis(text: &str) -> Result<MapAxis, String> {
    MapAxis::parse(text).map_err(|cause| cause.to_string())
}

pub fn map(flags: &MapFlags) -> Result<(), Message> {
    let extension = flags.output.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if !["png", "csv"].contains(&extension.as_str()) {
        return Err(msg!("map-format", file = flags.output.as_path()));
    }
    let size = flags.cells.map(|count| count as usize);
    if size.iter().any(|count| !(1..=MAX_CELLS_A_SIDE).contains(count)) {
        return Err(msg!("map-cells", limit = MAX_CELLS_A_SIDE));
    }
    let (document, inputs) = flags.code.to_override().apply(file::open(&flags.scene)?)?;
    file::check_output(&flags.output, &inputs)?;
    let scene = Scene {
        method: flags.method.unwrap_or(document.main_scene().method),
        ..Scene::clone(document.main_scene())
    };
    if scene.method == Method::Script {
        scene.check_code()?;
    }
    let plan = MapPlan::new(&scene, scene.script_code(), [flags.x.clone(), flags.y.clone()], size)?;
    check_corners(&plan)?;
    warn(&Setup::new(scene.clone().into()), &[scene.method]);
    let mut draft = AtomicFile::beside(&flags.output)?;
    let map = FailureMap::start(plan, std::thread::available_parallelism().map_or(1, usize::from));
    map.wait();
    if let Some(fault) = map.first_fault() {
        tell("warning", &fault);
    }
    if extension == "csv" {
        write_csv(&map, &mut BufWriter::new(&draft.file)).map_err(|error| draft.failed(error))?;
    } else {
        draft.write(&picture(map, scene, flags)?)?;
    }
    draft.commit()
}

/// Refuses a map whose ranges reach values that make no valid scene.
fn check_corners(plan: &MapPlan) -> Result<(), Message> {
    let [right, top] = plan.size.map(|count| count - 1);
    for corner in [[0, 0], [right, 0], [0, top], [right, top]] {
        let [x, y] = plan.values(corner);
        let values = format!("{} = {x}, {} = {y}", plan.axes[0].path, plan.axes[1].path);
        plan.scene_at([x, y]).map_err(|cause| msg!("in-file", file = values, cause = cause))?;
    }
    Ok(())
}

fn write_csv(map: &FailureMap, out: &mut impl Write) -> std::io::Result<()> {
    writeln!(out, "x,y,cause")?;
    let [width, height] = map.plan().size;
    for row in 0..height {
        for column in 0..width {
            let [x, y] = map.plan().values([column, row]);
            let cause = map.cause_at([column, row]).map_or("invalid", Cause::name);
            // Adding 0 turns −0 into 0.
            writeln!(out, "{},{},{cause}", x + 0.0, y + 0.0)?;
        }
    }
    out.flush()
}

#[cfg(feature = "gui")]
fn picture(map: FailureMap, scene: Scene, flags: &MapFlags) -> Result<Vec<u8>, Message> {
    let look = crate::app::session::Look {
        theme: flags.theme,
        language: flags.lang,
        ..Default::default()
    };
    crate::app::film::output::map_as_png(map, scene, look)
}

#[cfg(not(feature = "gui"))]
fn picture(_map: FailureMap, _scene: Scene, _flags: &MapFlags) -> Result<Vec<u8>, Message> {
    Err(msg!("built-without-window"))
}
