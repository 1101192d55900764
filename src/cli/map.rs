//! `map`: the failure map as a table or a picture.

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use super::flags::{CodeFlags, keyword, method_help, size};
use crate::analysis::map::{FailureMap, MOST_CELLS_A_SIDE, MapPlan};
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
    #[arg(long, default_value = "dark", value_parser = keyword::<crate::app::session::preferences::Theme>)]
    theme: crate::app::session::preferences::Theme,
}

fn axis(text: &str) -> Result<MapAxis, String> {
    MapAxis::parse(text).map_err(|cause| cause.to_string())
}

pub fn map(options: &MapFlags) -> Result<(), Message> {
    let extension = options.output.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if !["png", "csv"].contains(&extension.as_str()) {
        return Err(msg!("map-format", file = options.output.as_path()));
    }
    let size = options.cells.map(|count| count as usize);
    if size.iter().any(|count| !(1..=MOST_CELLS_A_SIDE).contains(count)) {
        return Err(msg!("map-cells", limit = MOST_CELLS_A_SIDE));
    }
    let (document, inputs) = options.code.to_override().apply(file::open(&options.scene)?)?;
    file::check_output(&options.output, &inputs)?;
    let scene = Scene {
        method: options.method.unwrap_or(document.main_scene().method),
        ..Scene::clone(document.main_scene())
    };
    if scene.method == Method::Script {
        scene.check_code()?;
    }
    let plan =
        MapPlan::new(&scene, scene.script_code(), [options.x.clone(), options.y.clone()], size)?;
    for corner in [[0, 0], [size[0] - 1, 0], [0, size[1] - 1], [size[0] - 1, size[1] - 1]] {
        let [x, y] = plan.values(corner);
        let place = format!("{} = {x}, {} = {y}", options.x.path, options.y.path);
        plan.scene_at([x, y]).map_err(|cause| msg!("in-file", file = place, cause = cause))?;
    }
    super::report::warn(&Setup::new(scene.clone().into()), &[scene.method]);
    let mut draft = AtomicFile::beside(&options.output)?;
    let map = FailureMap::start(plan, std::thread::available_parallelism().map_or(1, usize::from));
    map.wait();
    if let Some(fault) = map.first_fault() {
        tell("warning", &fault);
    }
    if extension == "csv" {
        write_csv(&map, &mut BufWriter::new(&draft.file)).map_err(|error| draft.failed(error))?;
    } else {
        draft.write(&picture(map, scene, options)?)?;
    }
    draft.commit()
}

fn write_csv(map: &FailureMap, out: &mut impl Write) -> std::io::Result<()> {
    writeln!(out, "x,y,cause")?;
    let [width, height] = map.plan().size;
    for cell in (0..height).flat_map(|y| (0..width).map(move |x| [x, y])) {
        let [x, y] = map.plan().values(cell);
        writeln!(
            out,
            "{},{},{}",
            x + 0.0,
            y + 0.0,
            map.cause_at(cell).map_or("invalid", Cause::name)
        )?;
    }
    out.flush()
}

#[cfg(feature = "gui")]
fn picture(map: FailureMap, scene: Scene, options: &MapFlags) -> Result<Vec<u8>, Message> {
    let look = crate::app::session::Look {
        theme: options.theme,
        language: options.lang,
        ..Default::default()
    };
    crate::app::film::map_as_png(map, scene, look)
}

#[cfg(not(feature = "gui"))]
fn picture(_map: FailureMap, _scene: Scene, _options: &MapFlags) -> Result<Vec<u8>, Message> {
    Err(msg!("built-without-window"))
}
