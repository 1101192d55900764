//! Finding a language's tools, and what they must be able to read.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::language::ProgrammingLanguage;
use crate::platform::confine::{Access, installation_of};
use crate::text::{Message, msg};

/// Prints the interpreter, the base of the user's own packages, and then every folder that it
/// imports from.
const PYTHON_PATHS_QUERY: &str = "import site, sys; print(sys.executable, site.getuserbase(), \
    sys.prefix, sys.base_prefix, *sys.path[1:], sep='\\n')";

#[derive(Clone)]
pub struct Toolchain {
    pub language: ProgrammingLanguage,
    /// The compiler or the interpreter.
    pub tool: PathBuf,
    /// What runs the compiler's output, such as `dotnet`, if that is not a native program.
    pub runtime: Option<PathBuf>,
    pub access: Access,
}

impl Toolchain {
    /// Each of a language's tools that is on PATH, best first, or why it cannot be used. It is an
    /// error if there is none.
    pub fn candidates(
        language: ProgrammingLanguage,
    ) -> Result<Vec<Result<Self, Message>>, Message> {
        let mut names = match language {
            // The `python3` of a new Windows only opens the Store, and `py` finds a real one.
            ProgrammingLanguage::Python if cfg!(windows) => vec!["py", "python", "python3"],
            ProgrammingLanguage::Python => vec!["python3", "python", "py"],
            ProgrammingLanguage::JavaScript => vec!["node", "nodejs"],
            ProgrammingLanguage::Rust => vec!["rustc"],
            ProgrammingLanguage::CSharp => vec!["dotnet", "mcs"],
            ProgrammingLanguage::Cpp => vec!["c++", "g++", "clang++"],
            ProgrammingLanguage::C | ProgrammingLanguage::Rhai => vec!["cc", "gcc", "clang"],
        };
        if cfg!(windows) && language.is_c_or_cpp() {
            names.push("cl");
        }
        let found = names.iter().filter_map(|name| which::which(name).ok());
        let candidates: Vec<_> = found.map(|path| Self::at(path, language)).collect();
        if candidates.is_empty() { Err(missing(&names)) } else { Ok(candidates) }
    }

    pub fn is_mono(&self) -> bool {
        self.language == ProgrammingLanguage::CSharp && !self.tool.ends_with("csc.dll")
    }

    /// The tool on PATH may only be a version manager's shim, so one that can say where it really
    /// is gets asked.
    fn at(path: PathBuf, language: ProgrammingLanguage) -> Result<Self, Message> {
        let mut access = Access::default();
        let mut runtime = None;
        let tool = match language {
            ProgrammingLanguage::Python => python(&path, &mut access)?,
            ProgrammingLanguage::JavaScript => {
                printed_lines(&path, &["-p", "process.execPath"], 1)?.remove(0)
            }
            ProgrammingLanguage::Rust => rust(&path, &mut access)?,
            ProgrammingLanguage::CSharp => c_sharp(path, &mut access, &mut runtime)?,
            _ => path,
        };
        access.toolchain.extend(software_of(&tool));
        access.toolchain.extend(runtime.iter().flat_map(|runtime| software_of(runtime)));
        Ok(Self { language, tool, runtime, access })
    }
}

/// Finds the interpreter, and opens the folders that it imports from.
fn python(on_path: &Path, access: &mut Access) -> Result<PathBuf, Message> {
    let mut paths = printed_lines(on_path, &["-X", "utf8", "-c", PYTHON_PATHS_QUERY], 2)?;
    let interpreter = paths.remove(0);
    let user_base = paths.remove(0);
    access.variables.push(("PYTHONUSERBASE", user_base.into()));
    if let Some(search_path) = std::env::var_os("PYTHONPATH") {
        access.variables.push(("PYTHONPATH", search_path));
    }
    for path in paths {
        // A prefix such as ~/.local holds more than Python.
        let bin = path.join("bin");
        if bin.is_dir() {
            access.toolchain.extend(installation_of(&bin));
        } else {
            access.toolchain.push(path);
        }
    }
    Ok(interpreter)
}

/// Finds `rustc`, and opens the C compiler that it links with.
fn rust(rustc: &Path, access: &mut Access) -> Result<PathBuf, Message> {
    let sysroot = printed_lines(rustc, &["--print", "sysroot"], 1)?.remove(0);
    if let Ok(linker) = on_path(&["cc", "link"]) {
        access.toolchain.extend(software_of(&linker));
    }
    Ok(sysroot.join("bin/rustc").with_extension(std::env::consts::EXE_EXTENSION))
}

/// Finds the C# compiler and its runtime. With a .NET SDK, `csc.dll` is called directly, since the
/// SDK's build system would write outside the scratch folder.
fn c_sharp(
    tool: PathBuf,
    access: &mut Access,
    runtime: &mut Option<PathBuf>,
) -> Result<PathBuf, Message> {
    add_virtual_machine_needs(access);
    if tool.file_stem().is_some_and(|name| name.eq_ignore_ascii_case("mcs")) {
        *runtime = Some(on_path(&["mono"])?);
        return Ok(tool);
    }
    // A line is `8.0.100 [/usr/lib/dotnet/sdk]`, and the newest comes last.
    let sdks = printed_lines(&tool, &["--list-sdks"], 0).unwrap_or_default();
    let newest = sdks.last().and_then(|line| line.to_str()?.strip_suffix(']')?.split_once(" ["));
    let (version, folder) = newest.ok_or(missing(&["dotnet (SDK)", "mcs"]))?;
    let root = Path::new(folder).with_file_name("");
    *runtime = Some(root.join("dotnet").with_extension(std::env::consts::EXE_EXTENSION));
    Ok(Path::new(folder).join(version).join("Roslyn/bincore/csc.dll"))
}

/// What a command that the teacher gave may read. It may start any program on PATH.
pub fn access_of_command(program: &Path, arguments: &[OsString]) -> Access {
    let mut access = Access { toolchain: software_of(program), ..Access::default() };
    for folder in std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()) {
        if folder.is_absolute() {
            access.toolchain.extend(installation_of(&folder));
        }
    }
    add_virtual_machine_needs(&mut access);
    access.files.extend(std::env::current_dir());
    access.files.extend(files_named_by(program, arguments));
    access
}

/// The files that a command names. An argument may be a path, `--flag=FILE`, or a list such as
/// Java's class path.
pub fn files_named_by(program: &Path, arguments: &[OsString]) -> Vec<PathBuf> {
    let mut files = vec![program.to_owned()];
    for argument in arguments {
        files.push(argument.into());
        let text = argument.to_string_lossy();
        let value = text.split_once('=').map_or(&*text, |(_, value)| value);
        files.extend(std::env::split_paths(value));
    }
    files.retain(|file| file.exists());
    files
}

/// Adds what Java, .NET and Mono need in order to start.
fn add_virtual_machine_needs(access: &mut Access) {
    // A virtual machine reads its memory map in /proc. What /proc shows of other processes, it
    // shows to every account anyway.
    access.toolchain.push("/proc".into());
    let variables = [
        // Left alone, Java sizes its heap by the whole machine's memory.
        ("JAVA_TOOL_OPTIONS", "-Xmx1g -XX:-UsePerfData"),
        ("DOTNET_EnableWriteXorExecute", "0"),
        ("DOTNET_EnableDiagnostics", "0"),
        ("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"),
    ];
    access.variables.extend(variables.map(|(name, value)| (name, value.into())));
}

/// The installation that a tool is in, and the one that it is a link to.
fn software_of(tool: &Path) -> Vec<PathBuf> {
    let places = [tool.to_owned(), dunce::canonicalize(tool).unwrap_or_default()];
    let mut software: Vec<PathBuf> =
        places.iter().filter_map(|place| place.parent()).flat_map(installation_of).collect();
    // Visual Studio's prompt says where its headers and libraries are.
    if cfg!(windows) {
        for paths in ["INCLUDE", "LIB"].into_iter().filter_map(std::env::var_os) {
            software.extend(std::env::split_paths(&paths));
        }
    }
    software
}

/// The first of these that is on PATH.
fn on_path(names: &[&str]) -> Result<PathBuf, Message> {
    names.iter().find_map(|name| which::which(name).ok()).ok_or_else(|| missing(names))
}

fn missing(names: &[&str]) -> Message {
    msg!("homework-no-toolchain", names = names.join(", "))
}

/// The lines that a tool prints. It runs unconfined, so it starts in an empty folder, away from
/// students' files.
fn printed_lines(
    tool: &Path,
    arguments: &[&str],
    least_lines: usize,
) -> Result<Vec<PathBuf>, Message> {
    let failed =
        |error: std::io::Error| msg!("homework-cannot-start", program = tool, cause = error);
    let empty = tempfile::tempdir().map_err(failed)?;
    let mut command = Command::new(tool);
    let output = command
        .args(arguments)
        .current_dir(empty.path())
        .stdin(Stdio::null())
        .output()
        .map_err(failed)?;
    let lines: Vec<PathBuf> =
        String::from_utf8_lossy(&output.stdout).lines().map(PathBuf::from).collect();
    if !output.status.success() || lines.len() < least_lines {
        let cause =
            super::program::main_error_line(String::from_utf8_lossy(&output.stderr).lines());
        let cause = if cause.is_empty() { output.status.to_string() } else { cause };
        return Err(msg!("homework-broken-toolchain", tool = tool, cause = cause));
    }
    Ok(lines)
}
