//! Confinement on Windows: an AppContainer with no capabilities, in a job that limits its memory
//! and processes.
//!
//! A container can open only what an access list grants to it, or to all containers, as Windows and
//! Program Files do.

use std::ffi::OsStr;
use std::fs::File;
use std::io;
use std::os::windows::ffi::OsStrExt;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::ptr::{null, null_mut};
use std::sync::{Mutex, PoisonError};

use windows_sys::Win32::Foundation::{
    HANDLE, HANDLE_FLAG_INHERIT, LocalFree, SetHandleInformation, WAIT_OBJECT_0,
};
use windows_sys::Win32::Security::Authorization::ConvertSidToStringSidW;
use windows_sys::Win32::Security::Isolation::{
    CreateAppContainerProfile, DeleteAppContainerProfile,
};
use windows_sys::Win32::Security::{FreeSid, PSID, SECURITY_CAPABILITIES};
use windows_sys::Win32::System::JobObjects::{
    CreateJobObjectW, JOB_OBJECT_LIMIT_ACTIVE_PROCESS, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_JOB_MEMORY, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation,
    SetInformationJobObject,
};
use windows_sys::Win32::System::Threading::{
    CREATE_NO_WINDOW, CREATE_UNICODE_ENVIRONMENT, CreateProcessW, DeleteProcThreadAttributeList,
    EXTENDED_STARTUPINFO_PRESENT, GetExitCodeProcess, InitializeProcThreadAttributeList,
    PROC_THREAD_ATTRIBUTE_HANDLE_LIST, PROC_THREAD_ATTRIBUTE_JOB_LIST,
    PROC_THREAD_ATTRIBUTE_SECURITY_CAPABILITIES, PROCESS_INFORMATION, STARTF_USESTDHANDLES,
    STARTUPINFOEXW, UpdateProcThreadAttribute, WaitForSingleObject,
};

use crate::platform::confine::child::Child;
use crate::platform::confine::limits::{MEMORY_BYTES, PROCESSES, Usage};

const ALL_CONTAINERS: &str = "S-1-15-2-1";

/// The toolchains that this run has opened to containers. That takes seconds, so it is done once.
static OPENED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub fn software() -> Vec<PathBuf> {
    Vec::new()
}

/// The job enforces the limits on memory and processes itself.
pub fn usage(_process: u32) -> Usage {
    Usage::default()
}

pub struct Jail {
    name: Vec<u16>,
    sid: PSID,
    sid_text: String,
    /// The user's files that the container was granted, so that the grants can be taken back.
    files: Vec<PathBuf>,
}

impl Jail {
    pub fn new(software: &[PathBuf], files: &[PathBuf], scratch: &Path) -> io::Result<Self> {
        let name = wide(format!("oneframe.{:016x}", fastrand::u64(..)).as_ref());
        let mut sid = null_mut();
        // SAFETY: the name ends in a zero, and the call writes only to `sid`.
        let result = unsafe {
            CreateAppContainerProfile(
                name.as_ptr(),
                name.as_ptr(),
                name.as_ptr(),
                null(),
                0,
                &mut sid,
            )
        };
        if result < 0 {
            return Err(io::Error::from_raw_os_error(result));
        }
        let mut jail = Self { name, sid, sid_text: String::new(), files: files.to_vec() };
        jail.sid_text = sid_text(sid)?;

        let mut opened = OPENED.lock().unwrap_or_else(PoisonError::into_inner);
        for path in software {
            if !opened.contains(path) {
                // In Program Files this is refused, and not needed.
                _ = grant(path, ALL_CONTAINERS, "RX");
                opened.push(path.clone());
            }
        }
        for path in files {
            grant(path, &jail.sid_text, "RX")?;
        }
        grant(scratch, &jail.sid_text, "M")?;
        icacls(scratch, &["/setintegritylevel", "(OI)(CI)low"])?;
        Ok(jail)
    }

    pub fn command(&self, program: &Path) -> Command {
        Command::new(program)
    }

    /// The standard library cannot yet start a process in a container, so `command` only describes
    /// one.
    pub fn spawn(&self, command: Command, streams: [File; 3]) -> io::Result<Box<dyn Child>> {
        let job = limited_job()?;
        let jobs = [job.as_raw_handle()];
        let handles: [HANDLE; 3] = streams.each_ref().map(File::as_raw_handle);
        let container =
            SECURITY_CAPABILITIES { AppContainerSid: self.sid, ..SECURITY_CAPABILITIES::default() };
        let attributes: [(u32, *const std::ffi::c_void, usize); 3] = [
            (
                PROC_THREAD_ATTRIBUTE_SECURITY_CAPABILITIES,
                (&raw const container).cast(),
                size_of_val(&container),
            ),
            (PROC_THREAD_ATTRIBUTE_HANDLE_LIST, handles.as_ptr().cast(), size_of_val(&handles)),
            (PROC_THREAD_ATTRIBUTE_JOB_LIST, jobs.as_ptr().cast(), size_of_val(&jobs)),
        ];
        let program = wide(command.get_program());
        let mut line = command_line(&command);
        let environment = environment(&command);
        let folder = wide(command.get_current_dir().unwrap_or(Path::new(".")).as_os_str());

        let mut start = STARTUPINFOEXW::default();
        start.StartupInfo.cb = size_of_val(&start) as u32;
        start.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
        start.StartupInfo.hStdInput = handles[0];
        start.StartupInfo.hStdOutput = handles[1];
        start.StartupInfo.hStdError = handles[2];
        let mut started = PROCESS_INFORMATION::default();
        // SAFETY: every pointer is to a local that outlives the calls, and the new handles are
        // owned by no one else.
        unsafe {
            for handle in handles {
                check(SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT))?;
            }
            let mut size = 0;
            InitializeProcThreadAttributeList(null_mut(), attributes.len() as u32, 0, &mut size);
            let mut list = vec![0_usize; size.div_ceil(size_of::<usize>())];
            start.lpAttributeList = list.as_mut_ptr().cast();
            check(InitializeProcThreadAttributeList(
                start.lpAttributeList,
                attributes.len() as u32,
                0,
                &mut size,
            ))?;
            for (key, value, size) in attributes {
                let list = start.lpAttributeList;
                check(UpdateProcThreadAttribute(
                    list,
                    0,
                    key as usize,
                    value,
                    size,
                    null_mut(),
                    null(),
                ))?;
            }
            let outcome = check(CreateProcessW(
                program.as_ptr(),
                line.as_mut_ptr(),
                null(),
                null(),
                true.into(),
                EXTENDED_STARTUPINFO_PRESENT | CREATE_UNICODE_ENVIRONMENT | CREATE_NO_WINDOW,
                environment.as_ptr().cast(),
                folder.as_ptr(),
                &start.StartupInfo,
                &mut started,
            ));
            DeleteProcThreadAttributeList(start.lpAttributeList);
            outcome?;
            drop(OwnedHandle::from_raw_handle(started.hThread));
            let process = OwnedHandle::from_raw_handle(started.hProcess);
            Ok(Box::new(Contained { id: started.dwProcessId, process, _job: job }))
        }
    }
}

impl Drop for Jail {
    fn drop(&mut self) {
        for path in &self.files {
            _ = icacls(path, &["/remove", &format!("*{}", self.sid_text)]);
        }
        // SAFETY: both came from creating the profile, and neither is used again.
        unsafe {
            FreeSid(self.sid);
            DeleteAppContainerProfile(self.name.as_ptr());
        }
    }
}

struct Contained {
    id: u32,
    process: OwnedHandle,
    /// Closing it stops every process in it.
    _job: OwnedHandle,
}

impl Child for Contained {
    fn id(&self) -> u32 {
        self.id
    }

    fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        let mut code = 0;
        // SAFETY: the handle is open for as long as `self` lives.
        unsafe {
            if WaitForSingleObject(self.process.as_raw_handle(), 0) != WAIT_OBJECT_0 {
                return Ok(None);
            }
            check(GetExitCodeProcess(self.process.as_raw_handle(), &mut code))?;
        }
        Ok(Some(ExitStatus::from_raw(code)))
    }
}

fn limited_job() -> io::Result<OwnedHandle> {
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION {
        JobMemoryLimit: MEMORY_BYTES as usize,
        ..Default::default()
    };
    limits.BasicLimitInformation.ActiveProcessLimit = PROCESSES as u32;
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_JOB_MEMORY
        | JOB_OBJECT_LIMIT_ACTIVE_PROCESS
        | JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
        | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    // SAFETY: the new handle is owned by no one else, and the limits are passed with their size.
    unsafe {
        let handle = CreateJobObjectW(null(), null());
        check((!handle.is_null()).into())?;
        let job = OwnedHandle::from_raw_handle(handle);
        let size = size_of_val(&limits) as u32;
        check(SetInformationJobObject(
            handle,
            JobObjectExtendedLimitInformation,
            (&raw const limits).cast(),
            size,
        ))?;
        Ok(job)
    }
}

fn sid_text(sid: PSID) -> io::Result<String> {
    let mut text = null_mut();
    // SAFETY: the call makes a text that ends in a zero, which is ours to free.
    unsafe {
        check(ConvertSidToStringSidW(sid, &mut text))?;
        let length = (0..).take_while(|&index| *text.add(index) != 0).count();
        let copy = String::from_utf16_lossy(std::slice::from_raw_parts(text, length));
        LocalFree(text.cast());
        Ok(copy)
    }
}

fn grant(path: &Path, sid: &str, rights: &str) -> io::Result<()> {
    let inherited = if path.is_dir() { "(OI)(CI)" } else { "" };
    icacls(path, &["/grant", &format!("*{sid}:{inherited}{rights}")])
}

fn icacls(path: &Path, arguments: &[&str]) -> io::Result<()> {
    let output = Command::new("icacls").arg(path).args(arguments).output()?;
    if output.status.success() {
        Ok(())
    } else {
        Err(io::Error::other(String::from_utf8_lossy(&output.stderr)))
    }
}

/// The command as one line, quoted as the C runtime expects: backslashes are doubled only before a
/// quote.
fn command_line(command: &Command) -> Vec<u16> {
    let mut line = String::new();
    for word in
        std::iter::once(command.get_program()).chain(command.get_args()).map(OsStr::to_string_lossy)
    {
        if !word.is_empty() && !word.contains([' ', '\t', '\n', '"']) {
            line.push_str(&format!("{word} "));
            continue;
        }
        let doubled = |part: &str| format!("{part}{}", &part[part.trim_end_matches('\\').len()..]);
        let parts: Vec<String> = word.split('"').map(doubled).collect();
        line.push_str(&format!("\"{}\" ", parts.join("\\\"")));
    }
    wide(line.trim_end().as_ref())
}

/// The command's variables as Windows takes them: each `NAME=value` ends in a zero, and so does the
/// block.
fn environment(command: &Command) -> Vec<u16> {
    let mut block = Vec::new();
    for (name, value) in command.get_envs() {
        block.extend(name.encode_wide());
        block.push(b'='.into());
        block.extend(wide(value.unwrap_or_default()));
    }
    block.push(0);
    block
}

/// The text as UTF-16, ending in a zero.
fn wide(text: &OsStr) -> Vec<u16> {
    text.encode_wide().chain([0]).collect()
}

fn check(succeeded: i32) -> io::Result<()> {
    if succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
