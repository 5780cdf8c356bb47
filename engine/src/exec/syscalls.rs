//! The system calls by which a confined bot could get round Landlock, and a seccomp filter that refuses them.

use nix::libc;
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter, TargetArch};

const REFUSED: &[libc::c_long] = &[
    // Landlock's rules for TCP miss Fast Open and Multipath, and a ring can make sockets too.
    libc::SYS_socket,
    libc::SYS_io_uring_setup,
    // These would pass notes between two processes.
    libc::SYS_msgget,
    libc::SYS_semget,
    libc::SYS_shmget,
    libc::SYS_mq_open,
    libc::SYS_add_key,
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

// Recent calls have the same number on every processor, and `libc` does not yet name them on all.
const FCHMODAT2: libc::c_long = 452;
const SETXATTRAT: libc::c_long = 463;
const REMOVEXATTRAT: libc::c_long = 466;
const FILE_SETATTR: libc::c_long = 469;

/// Older forms of the same calls.
#[cfg(target_arch = "x86_64")]
const LEGACY: &[libc::c_long] =
    &[libc::SYS_chmod, libc::SYS_chown, libc::SYS_lchown, libc::SYS_utime, libc::SYS_utimes, libc::SYS_futimesat];
#[cfg(not(target_arch = "x86_64"))]
const LEGACY: &[libc::c_long] = &[];

/// Refuses the calls to this process and its children. seccompiler knows only the 64-bit x86, Arm and RISC-V.
pub fn refuse() -> anyhow::Result<()> {
    let Ok(processor) = TargetArch::try_from(std::env::consts::ARCH) else { return Ok(()) };
    #[allow(clippy::useless_conversion, reason = "a long has 32 bits on some processors")]
    let calls = REFUSED.iter().chain(LEGACY).map(|&call| (call.into(), Vec::new())).collect();
    let refusal = SeccompAction::Errno(libc::EPERM.cast_unsigned());
    let program: BpfProgram = SeccompFilter::new(calls, SeccompAction::Allow, refusal, processor)?.try_into()?;
    Ok(seccompiler::apply_filter(&program)?)
}
