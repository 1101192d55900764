//! Running a stranger's program to its end, or stopping it and all that it started.
//!
//! Its input and output are files. Unlike pipes, those cannot block us, whatever it does with them.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use process_wrap::std::CommandWrap;

/// Set this to stop every program that is running.
pub static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Debugging lines belong on standard error, so there is room for many.
const MOST_REMARK_BYTES: u64 = 256 << 20;
const KEPT_REMARK_BYTES: u64 = 16 << 10;

pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    Flooded,
    Interrupted,
}

pub struct Finished {
    pub ending: Ending,
    pub output: String,
    /// The start of its standard error, and the end.
    pub remarks: [String; 2],
}

pub fn run(mut command: Command, input: &[u8], limit: Duration, most_bytes: u64) -> io::Result<Finished> {
    let (mut given, output, remarks) = (tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?);
    given.write_all(input)?;
    given.rewind()?;
    command.stdin(given).stdout(output.try_clone()?).stderr(remarks.try_clone()?);
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    command.wrap(process_wrap::std::JobObject);
    let (mut child, started) = (command.spawn()?, Instant::now());
    let mut watch = || -> io::Result<Ending> {
        loop {
            let status = child.try_wait()?;
            if output.metadata()?.len() > most_bytes || remarks.metadata()?.len() > MOST_REMARK_BYTES {
                return Ok(Ending::Flooded);
            } else if IS_INTERRUPTED.load(Ordering::Relaxed) {
                return Ok(Ending::Interrupted);
            } else if let Some(status) = status {
                return Ok(Ending::Exited(status));
            } else if started.elapsed() > limit {
                return Ok(Ending::TimedOut);
            }
            std::thread::sleep((started.elapsed() / 8).clamp(Duration::from_micros(200), Duration::from_millis(5)));
        }
    };
    let ending = watch();
    // Even one that has ended may have left children. If it has not, there is nothing to kill, and that is no error.
    _ = child.start_kill();
    _ = child.wait();
    let end = remarks.metadata()?.len().saturating_sub(KEPT_REMARK_BYTES);
    let remarks = [text(&remarks, 0, KEPT_REMARK_BYTES)?, text(&remarks, end, KEPT_REMARK_BYTES)?];
    Ok(Finished { ending: ending?, output: text(&output, 0, most_bytes)?, remarks })
}

fn text(mut file: &File, from: u64, most_bytes: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.seek(io::SeekFrom::Start(from))?;
    file.take(most_bytes).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// The line of a tool's output that says most about what went wrong, cut to fit one line of a report.
pub fn gist<'a>(mut lines: impl Iterator<Item = &'a str> + Clone) -> String {
    let says_error = |line: &&str| {
        ["error", "exception", "panicked", "undefined", "assert"].iter().any(|word| line.to_lowercase().contains(word))
    };
    let line = lines.clone().find(says_error).or_else(|| lines.find(|line| !line.trim().is_empty()));
    line.unwrap_or("").trim().chars().take(200).collect()
}
