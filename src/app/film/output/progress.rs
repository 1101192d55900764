//! Reports a render's progress to the terminal or the window, and lets either of them stop it.

use std::io::{IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use super::options::RenderOptions;
use crate::text::{Message, msg};

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// How long a render has to stop in good order, which also waits for ffmpeg to go.
const GRACE: Duration = Duration::from_millis(400);

/// From now on Ctrl-C stops the render, as does the window that started it by closing its input.
pub fn listen_for_interruption(options: &RenderOptions) -> Result<(), Message> {
    ctrlc::set_handler(interrupt)
        .map_err(|error| msg!("export-failed", cause = error.to_string()))?;
    if options.for_window {
        std::thread::spawn(|| {
            _ = std::io::copy(&mut std::io::stdin(), &mut std::io::sink());
            interrupt();
        });
    }
    Ok(())
}

/// Sets the flag that the render looks at between frames. One frame of a large scene can take
/// minutes, so after a moment the process exits anyway.
fn interrupt() {
    IS_INTERRUPTED.store(true, Ordering::Relaxed);
    std::thread::sleep(GRACE);
    _ = writeln!(std::io::stderr(), "error: {}", msg!("interrupted"));
    std::process::exit(1);
}

pub struct FrameProgress {
    bar: ProgressBar,
    is_for_window: bool,
    last_report: Instant,
}

impl FrameProgress {
    pub fn start(frames: u64, options: &RenderOptions) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} frames, {eta} left")
            .unwrap_or(ProgressStyle::default_bar());
        let bar = ProgressBar::new(frames)
            .with_style(style)
            .with_finish(indicatif::ProgressFinish::AndClear);
        Self { bar, is_for_window: options.for_window, last_report: Instant::now() }
    }

    /// Counts one frame. The error is an interruption.
    pub fn advance(&mut self) -> Result<(), Message> {
        self.bar.inc(1);
        let done = self.bar.position();
        let all = self.bar.length().unwrap_or(1);
        // A log file gets a plain line now and then, where a terminal gets the bar.
        let interval = Duration::from_secs(if self.is_for_window { 1 } else { 5 });
        if done == 1 || self.last_report.elapsed() > interval {
            self.last_report = Instant::now();
            if self.is_for_window {
                print(&(done as f32 / all as f32).to_string());
            } else if !std::io::stderr().is_terminal() && done < all {
                _ = writeln!(
                    std::io::stderr(),
                    "{done}/{all} frames, {} left",
                    HumanDuration(self.bar.eta())
                );
            }
        }
        if IS_INTERRUPTED.load(Ordering::Relaxed) { Err(msg!("interrupted")) } else { Ok(()) }
    }

    pub fn finish(self, message: &Message) {
        self.bar.finish_and_clear();
        _ = writeln!(std::io::stderr(), "{message}");
    }
}

/// Prints a line. Unlike `println!`, it does not panic if the reader has gone.
pub fn print(line: &str) {
    _ = writeln!(std::io::stdout(), "{line}");
}

/// Passes an error to the window that started the render, if one did.
pub fn tell_window(options: &RenderOptions, error: &Message) {
    if options.for_window {
        print(&error.say(options.look.language));
    }
}
