//! `oneframe.exe` in the Windows archive. It starts `oneframe.com`, which is the program.
//!
//! A Windows program is either for the console, and gets one on a double click, or is not, and then a prompt does
//! not wait for it. So the archive has one of each. Typing `oneframe` finds the `.com` first.

#![windows_subsystem = "windows"]

use std::ffi::c_void;
use std::io;
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::process::{Command, Stdio};

const ATTACH_PARENT_PROCESS: u32 = u32::MAX;
/// The program gets a console that is never shown, and ffmpeg inherits it.
const CREATE_NO_WINDOW: u32 = 0x0800_0000;
const MB_ICONERROR: u32 = 0x10;

#[link(name = "kernel32")]
unsafe extern "system" {
    safe fn AttachConsole(process: u32) -> i32;
}

#[link(name = "user32")]
unsafe extern "system" {
    fn MessageBoxW(owner: *mut c_void, text: *const u16, title: *const u16, style: u32) -> i32;
}

fn main() {
    let has_console = AttachConsole(ATTACH_PARENT_PROCESS) != 0;
    let is_heard = !io::stderr().as_raw_handle().is_null();
    let (status, complaint) = match run(has_console, is_heard) {
        Ok(ending) => ending,
        Err(error) => (
            1,
            format!(
                "oneframe.com, which belongs beside oneframe.exe, could not be started: {error}"
            ),
        ),
    };
    if status != 0 && is_heard {
        eprint!("{complaint}");
    } else if status != 0 {
        alert(&complaint);
    }
    std::process::exit(status)
}

/// Returns the program's status and, if there was nobody to read them, its messages.
fn run(has_console: bool, is_heard: bool) -> io::Result<(i32, String)> {
    let output = Command::new(std::env::current_exe()?.with_file_name("oneframe.com"))
        .args(std::env::args_os().skip(1))
        .creation_flags(if has_console { 0 } else { CREATE_NO_WINDOW })
        .stderr(if is_heard { Stdio::inherit() } else { Stdio::piped() })
        .spawn()?
        .wait_with_output()?;
    Ok((output.status.code().unwrap_or(1), String::from_utf8_lossy(&output.stderr).into_owned()))
}

fn alert(text: &str) {
    let [text, title] =
        [text, "oneframe"].map(|words| words.encode_utf16().chain([0]).collect::<Vec<u16>>());
    // SAFETY: both texts end in a zero, and outlive the call.
    unsafe { MessageBoxW(std::ptr::null_mut(), text.as_ptr(), title.as_ptr(), MB_ICONERROR) };
}
