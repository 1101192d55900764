//! Compiles a source file in a sandbox, or finds how to interpret it, to make a [`Program`].

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use super::language::ProgrammingLanguage;
use super::program::{Program, main_error_line, used_too_much};
use super::toolchain::Toolchain;
use crate::platform::confine::{ProgramEnd, Sandbox};
use crate::scene::file::folder_of;
use crate::text::{Message, msg};

const LONGEST_BUILD: Duration = Duration::from_secs(120);
const MOST_BUILD_BYTES: u64 = 16 << 20;

/// Runs a script with its folder last among those to import from, so that a `numbers.py` cannot
/// hide Python's own.
const PYTHON_LAUNCHER: &str = "\
import os, sys
del sys.argv[0]
__file__ = sys.argv[0]
sys.path[:] = [folder for folder in sys.path if folder] + [os.path.dirname(__file__)]
exec(compile(open(__file__, 'rb').read(), __file__, 'exec'))";

/// The namespaces that a new .NET project imports without saying so.
const IMPLICIT_USINGS: &str = "global using System; global using System.Collections.Generic; \
    global using System.IO; global using System.Linq; global using System.Threading; \
    global using System.Threading.Tasks;";

/// `source` must be absolute, so that no name can pass for an option.
pub fn build(source: &Path, toolchain: &Toolchain, sandbox: Sandbox) -> Result<Program, Message> {
    let tool = &toolchain.tool;
    let executable = sandbox.folder().join("homework.exe");
    let (path, arguments): (&Path, Vec<&OsStr>) = match (toolchain.language, &toolchain.runtime) {
        (ProgrammingLanguage::Python, _) => {
            let flags = ["-B", "-X", "utf8", "-c", PYTHON_LAUNCHER].map(OsStr::new);
            (tool, [&flags[..], &[source.as_os_str()]].concat())
        }
        (ProgrammingLanguage::JavaScript, _) => (tool, vec![source.as_os_str()]),
        (_, Some(runtime)) => {
            compile(c_sharp_compiler(source, tool, runtime, &sandbox)?, source, &sandbox)?;
            (runtime, vec![executable.as_os_str()])
        }
        (language, None) => {
            compile(native_compiler(source, language, tool, &sandbox), source, &sandbox)?;
            sandbox
                .make_executable(&executable)
                .map_err(|error| msg!("homework-does-not-build", cause = error))?;
            (&executable, Vec::new())
        }
    };
    let arguments = arguments.into_iter().map(OsString::from).collect();
    Ok(Program { path: path.to_owned(), arguments, folder: folder_of(source).to_owned(), sandbox })
}

/// A confined program, from a source that needs no other file.
#[cfg(any(test, feature = "bench"))]
pub fn build_text(text: &str, language: ProgrammingLanguage) -> Result<Program, Message> {
    let toolchain = Toolchain::find(language)?;
    let sandbox =
        crate::platform::confine::Confinement::new(true, &[])?.sandbox(&toolchain.access)?;
    let source = sandbox.folder().join("source");
    crate::platform::atomic_file::write_atomically(&source, text.as_bytes())?;
    build(&source, &toolchain, sandbox)
}

fn native_compiler(
    source: &Path,
    language: ProgrammingLanguage,
    tool: &Path,
    sandbox: &Sandbox,
) -> Command {
    let mut command = sandbox.command(tool);
    let is_visual_studio = tool.file_stem().is_some_and(|name| name.eq_ignore_ascii_case("cl"));
    if is_visual_studio {
        let dialect: &[&str] = if language == ProgrammingLanguage::Cpp {
            &["/TP", "/std:c++20", "/EHsc"]
        } else {
            &["/TC"]
        };
        command
            .args(["/nologo", "/O1", "/w", "/utf-8", "/fp:strict", "/Fehomework.exe"])
            .args(dialect)
            .arg(source);
        return command;
    }
    // Some processors fuse a * b + c, and the same file should get the same mark everywhere.
    let c_flags = ["-O1", "-w", "-ffp-contract=off"];
    match language {
        ProgrammingLanguage::Rust => {
            command.args(["-O", "--edition", "2021", "--crate-name", "homework"]);
            command.args(["-A", "warnings", "--error-format", "short"]).arg(source);
        }
        ProgrammingLanguage::Cpp => {
            command.args(c_flags).args(["-std=gnu++20", "-x", "c++"]).arg(source);
        }
        _ => {
            command.args(c_flags).args(["-x", "c"]).arg(source);
            if cfg!(unix) {
                command.arg("-lm");
            }
        }
    }
    command.args(["-o", "homework.exe"]);
    command
}

fn c_sharp_compiler(
    source: &Path,
    tool: &Path,
    runtime: &Path,
    sandbox: &Sandbox,
) -> Result<Command, Message> {
    let flags = ["-nologo", "-optimize+", "-warn:0", "-out:homework.exe"];
    let is_mono = !tool.ends_with("csc.dll");
    if is_mono {
        let mut command = sandbox.command(tool);
        command.args(flags).arg(source);
        return Ok(command);
    }
    // The program runs on the same .NET as the compiler, and is built against that one's libraries.
    let failed =
        |error: std::io::Error| msg!("homework-cannot-start", program = tool, cause = error);
    let settings = std::fs::read(tool.with_extension("runtimeconfig.json")).map_err(failed)?;
    let parsed: serde_json::Value =
        serde_json::from_slice(&settings).map_err(|error| failed(error.into()))?;
    let version = parsed["runtimeOptions"]["framework"]["version"].as_str().unwrap_or_default();
    let mut references = String::new();
    for library in dotnet_libraries(folder_of(runtime), version).map_err(failed)? {
        references.push_str(&format!("-r:\"{}\"\n", library.display()));
    }
    let write = |name: &str, bytes: &[u8]| {
        std::fs::write(sandbox.folder().join(name), bytes).map_err(failed)
    };
    write("homework.runtimeconfig.json", &settings)?;
    write("references.rsp", references.as_bytes())?;
    write("usings.cs", IMPLICIT_USINGS.as_bytes())?;
    let mut command = sandbox.command(runtime);
    command.arg(tool).args(flags).args(["@references.rsp", "usings.cs"]).arg(source);
    Ok(command)
}

/// The reference assemblies of the .NET with the same major version.
fn dotnet_libraries(root: &Path, version: &str) -> std::io::Result<Vec<PathBuf>> {
    let major = version.split('.').next().unwrap_or_default();
    let mut libraries = Vec::new();
    for pack in root.join("packs/Microsoft.NETCore.App.Ref").read_dir()? {
        if let Ok(files) = pack?.path().join(format!("ref/net{major}.0")).read_dir() {
            libraries = files.flatten().map(|file| file.path()).collect();
        }
    }
    libraries.retain(|file| file.extension().is_some_and(|extension| extension == "dll"));
    Ok(libraries)
}

fn compile(command: Command, source: &Path, sandbox: &Sandbox) -> Result<(), Message> {
    let tool = PathBuf::from(command.get_program());
    let finished = sandbox
        .run(command, &[], LONGEST_BUILD, MOST_BUILD_BYTES)
        .map_err(|error| msg!("homework-cannot-start", program = tool.as_path(), cause = error))?;
    // The report already says where the file is, so folders are cut from the compiler's messages.
    let mut messages = format!("{}\n{}", finished.first_errors, finished.output);
    let relative = folder_of(source).strip_prefix(sandbox.folder()).unwrap_or(sandbox.folder());
    for folder in [folder_of(source), sandbox.folder(), relative] {
        messages =
            messages.replace(&format!("{}{}", folder.display(), std::path::MAIN_SEPARATOR), "");
    }
    match finished.end {
        ProgramEnd::Exited(status) if status.success() => Ok(()),
        ProgramEnd::Interrupted => Err(msg!("interrupted")),
        ProgramEnd::TimedOut => {
            Err(msg!("homework-slow-build", seconds = LONGEST_BUILD.as_secs() as usize))
        }
        ProgramEnd::UsedTooMuch(resource) => {
            Err(msg!("homework-does-not-build", cause = used_too_much(resource)))
        }
        ProgramEnd::Exited(_) | ProgramEnd::PrintedTooMuch => {
            Err(msg!("homework-does-not-build", cause = main_error_line(messages.lines())))
        }
    }
}
