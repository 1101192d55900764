//! A seccomp filter: the system calls that a confined program may not make on Linux, for all that
//! Landlock does not cover.

use std::collections::BTreeMap;
use std::io;

use libc::c_long;
use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq, Ne};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter,
    SeccompRule,
};

/// A call with no rules is always refused, and otherwise when any of its rules matches.
type Rules = BTreeMap<c_long, Vec<SeccompRule>>;

/// These calls have the same numbers on every processor, but the libc crate does not name them
/// everywhere.
const FCHMODAT2: c_long = 452;
const SETXATTRAT: c_long = 463;
const REMOVEXATTRAT: c_long = 466;
const FILE_SETATTR: c_long = 469;

/// Stands for the program's process id, which is not known until it starts.
const PID_PLACEHOLDER: u32 = 0x7ead_beef;

const REFUSED: &[c_long] = &[
    // The network, and servers on this machine.
    libc::SYS_socket,
    libc::SYS_io_uring_setup,
    // Leaving the process group, by which the program is measured and stopped.
    libc::SYS_setsid,
    libc::SYS_setpgid,
    // Changing a file without opening it for writing.
    libc::SYS_truncate,
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    FCHMODAT2,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    SETXATTRAT,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    REMOVEXATTRAT,
    FILE_SETATTR,
    // Memory and secrets that belong to no one process.
    libc::SYS_memfd_create,
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_msgget,
    libc::SYS_msgsnd,
    libc::SYS_msgrcv,
    libc::SYS_msgctl,
    libc::SYS_semget,
    libc::SYS_semop,
    libc::SYS_semtimedop,
    libc::SYS_semctl,
    libc::SYS_mq_open,
    libc::SYS_mq_unlink,
    libc::SYS_keyctl,
    libc::SYS_add_key,
    libc::SYS_request_key,
    libc::SYS_unshare,
];

#[cfg(target_arch = "x86_64")]
const REFUSED_OLD_FORMS: &[c_long] = &[
    libc::SYS_chmod,
    libc::SYS_chown,
    libc::SYS_lchown,
    libc::SYS_utime,
    libc::SYS_utimes,
    libc::SYS_futimesat,
];
#[cfg(not(target_arch = "x86_64"))]
const REFUSED_OLD_FORMS: &[c_long] = &[];

#[derive(Clone)]
pub struct Filter([BpfProgram; 2]);

impl Filter {
    /// Landlock guards signals from Linux 6.12 on. Before that, a program may signal only itself.
    pub fn new(landlock_guards_signals: bool) -> io::Result<Self> {
        let build = || -> Result<Self, BackendError> {
            let mut refused = refused()?;
            if !landlock_guards_signals {
                refused.extend(signals_to_others()?);
            }
            // These calls cannot be checked. A program that is told that they do not exist falls
            // back on plainer ones, which can.
            let absent = [libc::SYS_openat2, libc::SYS_fallocate].map(|call| (call, Vec::new()));
            Ok(Self([compile(refused, libc::EPERM)?, compile(absent.into(), libc::ENOSYS)?]))
        };
        build().map_err(io::Error::other)
    }

    /// Applies the filter to this process and all that it starts. Nothing is allocated, so this is
    /// safe after a fork.
    pub fn apply(&mut self) -> io::Result<()> {
        for program in &mut self.0 {
            for instruction in
                program.iter_mut().filter(|instruction| instruction.k == PID_PLACEHOLDER)
            {
                instruction.k = std::process::id();
            }
            seccompiler::apply_filter(program).map_err(|_| io::Error::last_os_error())?;
        }
        Ok(())
    }
}

fn refused() -> Result<Rules, BackendError> {
    let mut rules: Rules =
        REFUSED.iter().chain(REFUSED_OLD_FORMS).map(|&call| (call, Vec::new())).collect();

    // A pair of datagram sockets can send to any other socket.
    const SOCKET_TYPE: u64 = 0xf;
    let datagrams =
        [libc::SOCK_DGRAM, libc::SOCK_RAW].map(|kind| when(1, MaskedEq(SOCKET_TYPE), kind));
    rules.insert(libc::SYS_socketpair, datagrams.into_iter().collect::<Result<_, _>>()?);

    // Before Linux 6.2, Landlock lets a file be emptied by opening it for reading.
    let mode = libc::O_WRONLY | libc::O_RDWR | libc::O_TRUNC;
    let emptying = |argument: u8| when(argument, MaskedEq(mode as u64), libc::O_TRUNC);
    rules.insert(libc::SYS_openat, vec![emptying(2)?]);
    #[cfg(target_arch = "x86_64")]
    rules.insert(libc::SYS_open, vec![emptying(1)?]);

    // Shared anonymous memory and a hidden /proc entry would escape being measured.
    let shared = libc::MAP_SHARED | libc::MAP_ANONYMOUS;
    rules.insert(libc::SYS_mmap, vec![when(3, MaskedEq(shared as u64), shared)?]);
    rules.insert(libc::SYS_prctl, vec![when(0, Eq, libc::PR_SET_DUMPABLE)?]);

    // The limits and the priority of other processes.
    rules.insert(libc::SYS_prlimit64, vec![when(0, Ne, 0)?]);
    rules.insert(libc::SYS_setpriority, Vec::new());
    Ok(rules)
}

fn signals_to_others() -> Result<Rules, BackendError> {
    let mut rules = Rules::new();
    for call in
        [libc::SYS_kill, libc::SYS_tgkill, libc::SYS_rt_sigqueueinfo, libc::SYS_rt_tgsigqueueinfo]
    {
        rules.insert(call, vec![when(0, Ne, PID_PLACEHOLDER as i32)?]);
    }
    rules.insert(libc::SYS_tkill, Vec::new());
    rules.insert(libc::SYS_pidfd_send_signal, Vec::new());
    Ok(rules)
}

/// A rule that matches when the call's argument with this index compares so with `value`.
fn when(argument: u8, comparison: SeccompCmpOp, value: i32) -> Result<SeccompRule, BackendError> {
    let width = SeccompCmpArgLen::Dword;
    SeccompRule::new(vec![SeccompCondition::new(argument, width, comparison, value as u64)?])
}

/// A filter under which each matching call fails with `error`.
fn compile(mut rules: Rules, error: i32) -> Result<BpfProgram, BackendError> {
    if cfg!(target_arch = "x86_64") {
        // The x32 interface has the same calls under other numbers.
        const X32: c_long = 0x4000_0000;
        rules.extend(rules.clone().into_keys().map(|call| (call | X32, Vec::new())));
    }
    let processor = std::env::consts::ARCH.try_into()?;
    SeccompFilter::new(rules, SeccompAction::Allow, SeccompAction::Errno(error as u32), processor)?
        .try_into()
}

#[cfg(test)]
mod tests {
    use std::os::unix::process::CommandExt;

    use super::*;

    #[test]
    fn on_an_old_kernel_a_program_can_signal_only_itself() {
        let mut filter = Filter::new(false).unwrap();
        let mut command = std::process::Command::new("/bin/sh");
        command.args(["-c", "kill -0 $$ && echo itself; kill -0 $PPID && echo parent"]);
        unsafe { command.pre_exec(move || filter.apply()) };
        assert_eq!(command.output().unwrap().stdout, b"itself\n");
    }
}
