//! The system calls by which a confined bot could get round Landlock, and the seccomp filters that refuse them.

use std::collections::BTreeMap;

use anyhow::Result;
use nix::libc::{self, c_int, c_long};
use seccompiler::SeccompCmpOp::{self, Eq, Gt, Lt, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter, SeccompRule, TargetArch, sock_filter,
};

use crate::exec::kernel::Feature;

/// A call, and the cases in which it is refused. Each compares the argument at some place with a value.
type Cases = (c_long, &'static [(u8, SeccompCmpOp, c_int)]);

const REFUSED: &[c_long] = &[
    // A ring makes calls that no filter sees.
    libc::SYS_io_uring_setup,
    // These would pass notes between two processes, or reach the organiser's own by a guessed number.
    libc::SYS_msgget,
    libc::SYS_msgctl,
    libc::SYS_msgrcv,
    libc::SYS_msgsnd,
    libc::SYS_semget,
    libc::SYS_semctl,
    libc::SYS_semop,
    libc::SYS_semtimedop,
    libc::SYS_shmget,
    libc::SYS_shmctl,
    libc::SYS_shmat,
    libc::SYS_mq_open,
    libc::SYS_mq_unlink,
    libc::SYS_add_key,
    libc::SYS_request_key,
    libc::SYS_keyctl,
    // Some systems let any user watch every process.
    libc::SYS_perf_event_open,
];

const REFUSED_IN_SOME_CASES: &[Cases] = &[
    (libc::SYS_socket, UNSAFE_SOCKETS),
    (libc::SYS_socketpair, UNSAFE_SOCKETS),
    // A lease on a file holds up whoever else opens it.
    (libc::SYS_fcntl, &[(1, Eq, libc::F_SETLEASE)]),
    // These would starve or end an opponent, or the warden.
    (libc::SYS_prlimit64, ANOTHER_PROCESS),
    (libc::SYS_sched_setaffinity, ANOTHER_PROCESS),
    (libc::SYS_sched_setattr, ANOTHER_PROCESS),
    (libc::SYS_sched_setparam, ANOTHER_PROCESS),
    (libc::SYS_sched_setscheduler, ANOTHER_PROCESS),
    (libc::SYS_setpriority, &[(0, Ne, PRIO_PROCESS), (1, Ne, 0)]),
    (libc::SYS_ioprio_set, &[(0, Ne, IOPRIO_WHO_PROCESS), (1, Ne, 0)]),
];

/// Landlock's rules for TCP miss Fast Open and Multipath. A datagram needs no connection to reach a socket by its name,
/// and a raw Unix socket is one for datagrams.
const UNSAFE_SOCKETS: &[(u8, SeccompCmpOp, c_int)] =
    &[(0, Ne, libc::AF_UNIX), (1, MaskedEq(0xf), libc::SOCK_DGRAM), (1, MaskedEq(0xf), libc::SOCK_RAW)];
const ANOTHER_PROCESS: &[(u8, SeccompCmpOp, c_int)] = &[(0, Ne, 0)];
const PRIO_PROCESS: c_int = 0;
const IOPRIO_WHO_PROCESS: c_int = 1;

const REFUSED_UNLESS_ISOLATED: &[c_long] = &[
    // A socket could take a name at which the organiser's programs look for a server.
    libc::SYS_bind,
    // A bot is ended by its process group, which these would leave.
    libc::SYS_setsid,
    libc::SYS_setpgid,
    // Landlock does not guard a file's mode, owner, times and attributes.
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    FCHMODAT2,
    SETXATTRAT,
    REMOVEXATTRAT,
    FILE_SETATTR,
];

/// File systems have many requests that change a file which is open for reading. Those for pipes and terminals remain.
const FILE_REQUESTS: Cases = (libc::SYS_ioctl, &[(1, Lt, 0x5400), (1, Gt, 0x54ff)]);

// Recent calls have the same number on every processor, and `libc` does not yet name them on all.
const FCHMODAT2: c_long = 452;
const SETXATTRAT: c_long = 463;
const REMOVEXATTRAT: c_long = 466;
const FILE_SETATTR: c_long = 469;

/// Older forms of the calls for a file's mode, owner and times.
#[cfg(target_arch = "x86_64")]
const LEGACY: &[c_long] =
    &[libc::SYS_chmod, libc::SYS_chown, libc::SYS_lchown, libc::SYS_utime, libc::SYS_utimes, libc::SYS_futimesat];
#[cfg(not(target_arch = "x86_64"))]
const LEGACY: &[c_long] = &[];

const REFUSAL: SeccompAction = SeccompAction::Errno(libc::EPERM.cast_unsigned());

/// Refuses the calls to this process and its children, if seccompiler knows the processor.
pub(super) fn refuse(isolated: bool) -> Result<()> {
    let Ok(processor) = TargetArch::try_from(std::env::consts::ARCH) else { return Ok(()) };
    let always = |&call: &c_long| -> Cases { (call, &[]) };
    let mut refused: Vec<Cases> = REFUSED.iter().map(always).chain(REFUSED_IN_SOME_CASES.iter().copied()).collect();
    if !isolated {
        refused.extend(REFUSED_UNLESS_ISOLATED.iter().chain(LEGACY).map(always).chain([FILE_REQUESTS]));
    }
    // A socket's file leads out of any namespace, and a read-only mount does not guard it.
    if !Feature::GuardedSockets.is_here() {
        refused.push(always(&libc::SYS_connect));
    }
    let rules = refused.into_iter().map(rules).collect::<Result<BTreeMap<_, _>>>()?;
    let program: BpfProgram = SeccompFilter::new(rules, SeccompAction::Allow, REFUSAL, processor)?.try_into()?;
    seccompiler::apply_filter(&program)?;
    Ok(seccompiler::apply_filter(&x32_filter())?)
}

fn rules((call, cases): Cases) -> Result<(i64, Vec<SeccompRule>)> {
    let rule = |(place, comparison, value): (u8, SeccompCmpOp, c_int)| {
        let value = value.cast_unsigned().into();
        SeccompRule::new(vec![SeccompCondition::new(place, SeccompCmpArgLen::Dword, comparison, value)?])
    };
    #[allow(clippy::useless_conversion, reason = "a long has 32 bits on some processors")]
    Ok((call.into(), cases.iter().cloned().map(rule).collect::<Result<_, _>>()?))
}

/// Some kernels take every call under a second number, which has the x32 bit set. seccompiler cannot test for a bit there.
fn x32_filter() -> [sock_filter; 4] {
    const X32_BIT: u32 = 1 << 30;
    const PLACE_OF_NUMBER: u32 = 0;
    let step = |code: u32, k, skipped_if_false| sock_filter { code: code as u16, jt: 0, jf: skipped_if_false, k };
    [
        step(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, PLACE_OF_NUMBER, 0),
        step(libc::BPF_JMP | libc::BPF_JSET | libc::BPF_K, X32_BIT, 1),
        step(libc::BPF_RET | libc::BPF_K, REFUSAL.into(), 0),
        step(libc::BPF_RET | libc::BPF_K, SeccompAction::Allow.into(), 0),
    ]
}
