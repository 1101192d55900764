//! Confinement on macOS: the system's sandbox, entered through `sandbox-exec`.

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::platform::confine::child::{self, Child};
use crate::platform::confine::limits::{PROCESSES, Usage};

const SOFTWARE: &str = "/usr /bin /sbin /opt /System/Library /System/Cryptexes \
    /System/Volumes/Preboot/Cryptexes /Library/Apple /Library/Developer /Library/Frameworks \
    /Library/Java /Applications/Xcode.app /nix/store /private/var/db/dyld /private/var/db/timezone \
    /private/var/select /private/etc/ssl/openssl.cnf /dev/zero /dev/random /dev/urandom";

/// Whatever is not allowed is denied, the network and other programs' services included.
const PROFILE: &str = r#"
(version 1)
(deny default)
(allow process-exec process-fork sysctl-read file-read-metadata)
(allow signal process-info* (target same-sandbox))
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))
(allow file-read-data (literal "/"))
(allow file-read* file-write-data (literal "/dev/null") (subpath "/dev/fd"))
(allow file-read* file-write* file-map-executable (subpath (param "SCRATCH")))
"#;

pub fn software() -> Vec<PathBuf> {
    SOFTWARE.split_whitespace().map(PathBuf::from).collect()
}

pub struct Jail {
    arguments: Vec<OsString>,
}

impl Jail {
    pub fn new(software: &[PathBuf], files: &[PathBuf], scratch: &Path) -> io::Result<Self> {
        // Paths are passed as parameters, so that none can be read as a part of the profile.
        let define = |name: &str, path: &Path| {
            let mut definition = OsString::from(format!("{name}="));
            definition.push(path);
            [OsString::from("-D"), definition]
        };
        let mut arguments = define("SCRATCH", scratch).to_vec();
        let mut profile = PROFILE.to_owned();
        for (index, path) in software.iter().chain(files).enumerate() {
            arguments.extend(define(&format!("READ{index}"), path));
            profile.push_str(&format!(
                "(allow file-read* file-map-executable (subpath (param \"READ{index}\")))\n"
            ));
        }
        arguments.extend(["-p".into(), profile.into(), "--".into()]);
        Ok(Self { arguments })
    }

    pub fn command(&self, program: &Path) -> Command {
        let mut command = Command::new("/usr/bin/sandbox-exec");
        command.args(&self.arguments).arg(program);
        command
    }

    pub fn spawn(&self, mut command: Command, streams: [File; 3]) -> io::Result<Box<dyn Child>> {
        // SAFETY: between fork and exec, the function makes only system calls.
        unsafe { command.pre_exec(child::set_resource_limits) };
        child::spawn(command, streams)
    }
}

/// What a process group uses.
pub fn usage(group: u32) -> Usage {
    let mut usage = Usage::default();
    let mut ids: [libc::pid_t; PROCESSES + 1] = [0; PROCESSES + 1];
    // SAFETY: the call writes at most the given number of bytes.
    unsafe {
        libc::proc_listpgrppids(
            group as libc::pid_t,
            ids.as_mut_ptr().cast(),
            size_of_val(&ids) as i32,
        )
    };
    for id in ids.into_iter().filter(|&id| id != 0) {
        // SAFETY: the structure is all numbers, and the call writes at most its size.
        let task = unsafe {
            let mut task: libc::proc_taskinfo = std::mem::zeroed();
            let size = size_of_val(&task) as i32;
            libc::proc_pidinfo(id, libc::PROC_PIDTASKINFO, 0, (&raw mut task).cast(), size);
            task
        };
        usage.processes += 1;
        usage.threads += task.pti_threadnum as usize;
        usage.memory_bytes += task.pti_resident_size;
    }
    usage
}
