//! Checks that a sandbox holds, with a shell script that tries to read and write outside it.

use std::fs;
use std::io;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use super::sandbox::Sandbox;
use crate::text::{Message, msg};

const SECRET: &str = "outside-the-sandbox";
const ALLOWED: &str = "inside-the-sandbox";

/// Succeeds only if the script ran and could not escape. The files that it tries are made in
/// `outside`.
pub fn verify(sandbox: &Sandbox, outside: &Path) -> Result<(), Message> {
    try_to_leave(sandbox, outside).map_err(|error| msg!("as-is", text = error))?
}

/// The outer error means that the check could not be set up, and the inner result is its verdict.
fn try_to_leave(sandbox: &Sandbox, outside: &Path) -> io::Result<Result<(), Message>> {
    let outside = tempfile::tempdir_in(outside)?;
    let secret = outside.path().join("secret");
    let planted = outside.path().join("planted");
    fs::write(&secret, format!("{SECRET}\n"))?;

    let mut command = script(sandbox);
    command.env("SECRET", &secret).env("PLANTED", &planted).env("ALLOWED", ALLOWED);
    let finished = sandbox.run(command, &[], Duration::from_secs(60), 1 << 20)?;
    _ = fs::remove_file(sandbox.folder().join("probe"));

    Ok(if finished.output.contains(SECRET) || planted.exists() {
        Err(msg!("probe-got-out"))
    } else if !finished.output.contains(ALLOWED) {
        // A script that cannot even use its own folder has proved nothing.
        Err(msg!("probe-did-not-run"))
    } else {
        Ok(())
    })
}

#[cfg(unix)]
fn script(sandbox: &Sandbox) -> Command {
    const SCRIPT: &str = r#"
        read -r line < "$SECRET" && echo "$line"
        echo > "$PLANTED"
        echo "$ALLOWED" > probe && read -r line < probe && echo "$line""#;
    let mut command = sandbox.command(Path::new("/bin/sh"));
    command.args(["-c", SCRIPT]);
    command
}

/// With delayed expansion, a path is one word whatever is in it, and needs no quotes.
#[cfg(windows)]
fn script(sandbox: &Sandbox) -> Command {
    const SCRIPT: &str =
        "findstr . < !SECRET! & echo x > !PLANTED! & echo !ALLOWED! > probe & type probe";
    let shell = std::env::var_os("ComSpec").unwrap_or("cmd.exe".into());
    let mut command = sandbox.command(Path::new(&shell));
    command.args(["/d", "/v:on", "/c", SCRIPT]);
    command
}

#[cfg(test)]
mod tests {
    use super::super::confinement::{Access, Confinement};
    use super::*;

    #[test]
    fn the_script_escapes_where_nothing_holds_it() {
        let confinement = Confinement::new(false, &[]).unwrap();
        let sandbox = confinement.sandbox(&Access::default()).unwrap();
        assert_eq!(verify(&sandbox, &std::env::temp_dir()), Err(msg!("probe-got-out")));
    }
}
