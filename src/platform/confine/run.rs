//! Running a program to its end, or stopping it.
//!
//! Its input and output are files. Unlike pipes, those cannot block us, whatever it does with them.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::limits::Resource;
use super::sandbox::Sandbox;

/// Set this to stop every program that is running.
pub static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Debugging lines belong on standard error, so there is room for many.
const MOST_ERROR_BYTES: u64 = 256 << 20;
const KEPT_ERROR_BYTES: u64 = 16 << 10;
const BETWEEN_MEASUREMENTS: Duration = Duration::from_millis(10);

pub enum ProgramEnd {
    Exited(ExitStatus),
    TimedOut,
    Flooded,
    UsedTooMuch(Resource),
    Interrupted,
}

pub struct Finished {
    pub end: ProgramEnd,
    pub output: String,
    /// The start of its standard error, where a compiler says most.
    pub first_errors: String,
    /// The end of its standard error, where a crash is reported.
    pub last_errors: String,
}

impl Sandbox {
    pub fn run(
        &self,
        command: Command,
        input: &[u8],
        longest: Duration,
        most_bytes: u64,
    ) -> io::Result<Finished> {
        // They are in the scratch folder, so that a program may open them again as /dev/stdin and
        // so on.
        let mut given = tempfile::tempfile_in(self.folder())?;
        let output = tempfile::tempfile_in(self.folder())?;
        let errors = tempfile::tempfile_in(self.folder())?;
        given.write_all(input)?;
        given.rewind()?;

        let mut child = self.spawn(command, [given, output.try_clone()?, errors.try_clone()?])?;
        let started = Instant::now();
        let mut measured = started;
        let end = loop {
            let status = child.try_wait()?;
            if output.metadata()?.len() > most_bytes || errors.metadata()?.len() > MOST_ERROR_BYTES
            {
                break ProgramEnd::Flooded;
            }
            if IS_INTERRUPTED.load(Ordering::Relaxed) {
                break ProgramEnd::Interrupted;
            }
            if status.is_some() || measured.elapsed() > BETWEEN_MEASUREMENTS {
                measured = Instant::now();
                if let Some(resource) = self.excess(child.id()) {
                    break ProgramEnd::UsedTooMuch(resource);
                }
            }
            if let Some(status) = status {
                break ProgramEnd::Exited(status);
            }
            if started.elapsed() > longest {
                break ProgramEnd::TimedOut;
            }
            std::thread::sleep(
                (started.elapsed() / 8).clamp(Duration::from_micros(200), Duration::from_millis(5)),
            );
        };
        drop(child);

        let tail = errors.metadata()?.len().saturating_sub(KEPT_ERROR_BYTES);
        Ok(Finished {
            end,
            output: text(&output, 0, most_bytes)?,
            first_errors: text(&errors, 0, KEPT_ERROR_BYTES)?,
            last_errors: text(&errors, tail, KEPT_ERROR_BYTES)?,
        })
    }
}

fn text(mut file: &File, from: u64, most_bytes: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.seek(io::SeekFrom::Start(from))?;
    file.take(most_bytes).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
