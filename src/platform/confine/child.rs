//! A running program, together with all the processes that it starts.

use std::fs::File;
use std::io;
use std::process::{Command, ExitStatus};

use process_wrap::std::{ChildWrapper, CommandWrap};

/// A running program. Dropping it stops every one of its processes.
pub trait Child {
    fn id(&self) -> u32;
    fn try_wait(&mut self) -> io::Result<Option<ExitStatus>>;
}

struct Group(Box<dyn ChildWrapper>);

/// Starts a program in a process group of its own. `streams` are its standard input, output and
/// error.
pub fn spawn(mut command: Command, streams: [File; 3]) -> io::Result<Box<dyn Child>> {
    let [input, output, errors] = streams;
    command.stdin(input).stdout(output).stderr(errors);
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    command.wrap(process_wrap::std::JobObject);
    Ok(Box::new(Group(command.spawn()?)))
}

impl Child for Group {
    fn id(&self) -> u32 {
        self.0.id()
    }

    /// Only the first process is waited for. A compiler may leave a server behind.
    fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.0.inner_mut().try_wait()
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // If all have ended there is nothing to kill, and that is no error.
        _ = self.0.start_kill();
        _ = self.0.inner_mut().wait();
    }
}

/// Sets limits that the kernel enforces, so they hold even if oneframe is killed and can no longer
/// watch the program.
#[cfg(unix)]
pub fn set_resource_limits() -> io::Result<()> {
    const LONGEST_SECONDS: u64 = 600;
    const OPEN_FILES: u64 = 1_024;
    let limits = [
        (libc::RLIMIT_CORE, 0),
        (libc::RLIMIT_CPU, LONGEST_SECONDS),
        (libc::RLIMIT_FSIZE, super::limits::DISK_BYTES),
        (libc::RLIMIT_NOFILE, OPEN_FILES),
    ];
    for (resource, most) in limits {
        let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        // SAFETY: both calls use only `limit`.
        unsafe {
            libc::getrlimit(resource, &mut limit);
            limit.rlim_max = limit.rlim_max.min(most);
            limit.rlim_cur = limit.rlim_max;
            if libc::setrlimit(resource, &limit) != 0 {
                return Err(io::Error::last_os_error());
            }
        }
    }
    Ok(())
}
