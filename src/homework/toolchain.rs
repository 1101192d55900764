//! From a source file to a program, with whichever toolchain is on PATH.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use super::language::Language;
use super::process::{self, Ending, gist};
use super::program::Program;
use crate::text::{Message, msg};

const LONGEST_BUILD: Duration = Duration::from_secs(120);
const MOST_BUILD_BYTES: u64 = 16 << 20;

/// It targets whichever .NET the SDK came with, so nothing has to be downloaded.
const PROJECT: &str = r#"<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <OutputType>Exe</OutputType>
    <TargetFramework>net$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework>
    <ImplicitUsings>enable</ImplicitUsings>
    <InvariantGlobalization>true</InvariantGlobalization>
    <UseAppHost>false</UseAppHost>
    <UseSharedCompilation>false</UseSharedCompilation>
    <NuGetAudit>false</NuGetAudit>
  </PropertyGroup>
</Project>
"#;

/// `source` must be absolute, so that no name can pass for an option. Whatever is made goes in `folder`.
pub fn build(source: &Path, language: Language, folder: &Path) -> Result<Program, Message> {
    let made = folder.join("homework").with_extension(std::env::consts::EXE_EXTENSION);
    let program = |path: PathBuf, arguments: &[&dyn AsRef<std::ffi::OsStr>]| Program {
        path,
        arguments: arguments.iter().map(OsString::from).collect(),
        folder: Some(folder.to_owned()),
    };
    let mut command = match language {
        // The `python3` of a new Windows only opens the Store, and `py` finds a real one.
        Language::Python if cfg!(windows) => {
            return Ok(program(tool(&["py", "python", "python3"])?, &[&"-B", &"-X", &"utf8", &source]));
        }
        Language::Python => return Ok(program(tool(&["python3", "python", "py"])?, &[&"-B", &source])),
        Language::JavaScript => return Ok(program(tool(&["node", "nodejs"])?, &[&source])),
        Language::CSharp if let Ok(dotnet) = tool(&["dotnet"]) => {
            let failed = |error: std::io::Error| msg!("cannot-write", file = folder, cause = error);
            // The project takes every source file in its folder.
            if !source.starts_with(folder) {
                std::fs::copy(source, folder.join("homework.cs")).map_err(failed)?;
            }
            std::fs::write(folder.join("homework.csproj"), PROJECT).map_err(failed)?;
            let mut command = Command::new(&dotnet);
            command.args(["build", "--nologo", "-c", "Release", "-o", "out", "-nodeReuse:false", "-v:q"]);
            command.env("DOTNET_CLI_TELEMETRY_OPTOUT", "1").env("DOTNET_NOLOGO", "1");
            compile(command, source, folder)?;
            return Ok(program(dotnet, &[&folder.join("out/homework.dll")]));
        }
        Language::CSharp => {
            let (mut command, made) = (Command::new(tool(&["dotnet", "mcs"])?), made.with_extension("exe"));
            command.args(["-optimize+", "-out:homework.exe"]).arg(source);
            compile(command, source, folder)?;
            return Ok(program(tool(&["mono"])?, &[&made]));
        }
        Language::Rust => Command::new(tool(&["rustc"])?),
        Language::Cpp => Command::new(c_compiler(["c++", "g++", "clang++"])?),
        Language::C | Language::Rhai => Command::new(c_compiler(["cc", "gcc", "clang"])?),
    };
    if Path::new(command.get_program()).file_stem().is_some_and(|name| name.eq_ignore_ascii_case("cl")) {
        let dialect: &[&str] = if language == Language::Cpp { &["/TP", "/std:c++20", "/EHsc"] } else { &["/TC"] };
        command.args(["/nologo", "/O1", "/w", "/utf-8", "/fp:strict", "/Fehomework.exe"]).args(dialect).arg(source);
        compile(command, source, folder)?;
        return Ok(program(made, &[]));
    }
    match language {
        Language::Rust => command
            .args(["-O", "--edition", "2021", "--crate-name", "homework", "-A", "warnings", "--error-format", "short"])
            .arg(source),
        // Some processors fuse a * b + c, and the same file should get the same mark everywhere.
        Language::Cpp => command.args(["-O1", "-w", "-ffp-contract=off", "-std=gnu++20", "-x", "c++"]).arg(source),
        _ => command.args(["-O1", "-w", "-ffp-contract=off", "-x", "c"]).arg(source).args(cfg!(unix).then_some("-lm")),
    };
    command.arg("-o").arg(&made);
    compile(command, source, folder)?;
    Ok(program(made, &[]))
}

/// On Windows, Visual Studio's `cl` will do too.
fn c_compiler(names: [&str; 3]) -> Result<PathBuf, Message> {
    tool(&names.into_iter().chain(cfg!(windows).then_some("cl")).collect::<Vec<_>>())
}

/// The first of these that is on PATH.
fn tool(names: &[&str]) -> Result<PathBuf, Message> {
    names
        .iter()
        .find_map(|name| which::which(name).ok())
        .ok_or_else(|| msg!("homework-no-toolchain", names = names.join(", ")))
}

fn compile(mut command: Command, source: &Path, folder: &Path) -> Result<(), Message> {
    let tool = PathBuf::from(command.get_program());
    command.current_dir(folder);
    let finished = process::run(command, &[], LONGEST_BUILD, MOST_BUILD_BYTES)
        .map_err(|error| msg!("homework-cannot-start", program = tool.as_path(), cause = error))?;
    // The report already says where the file is.
    let folders = [source.parent().unwrap_or(source), folder]
        .map(|folder| format!("{}{}", folder.display(), std::path::MAIN_SEPARATOR));
    let said =
        [finished.remarks[0].as_str(), &finished.output].join("\n").replace(&folders[0], "").replace(&folders[1], "");
    match finished.ending {
        Ending::Exited(status) if status.success() => Ok(()),
        Ending::Interrupted => Err(msg!("interrupted")),
        Ending::TimedOut => Err(msg!("homework-slow-build", seconds = LONGEST_BUILD.as_secs() as usize)),
        Ending::Exited(_) | Ending::Flooded => Err(msg!("homework-does-not-build", cause = gist(said.lines()))),
    }
}
