//! A bot's own view of the system. It has no network and no other processes, and every file is read-only but for a small
//! file system in memory.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use nix::errno::Errno;
use nix::libc;
use nix::mount::{MsFlags, mount};
use nix::sched::{CloneFlags, unshare};
use rustix::process::{Signal, getegid, geteuid, set_parent_process_death_signal};
use rustix::thread::{CapabilitySet, capabilities, configure_capability_in_ambient_set, set_capabilities};

use crate::exec::launching::Launch;

/// Where the C library keeps semaphores and shared memory.
pub(super) const SHARED_MEMORY: &str = "/dev/shm";
const SCRATCH_OPTIONS: &str = "size=1g,nr_inodes=100k,mode=700";
const NONE: Option<&str> = None;

/// Moves this process into new namespaces. Its next child is the first of their processes, and all end with that one.
pub(super) fn enter(launch: &Launch) -> Result<()> {
    let spaces = CloneFlags::CLONE_NEWNS | CloneFlags::CLONE_NEWPID | CloneFlags::CLONE_NEWNET;
    if unshare(spaces).is_err() {
        enter_user_namespace()?;
        unshare(spaces)?;
    }
    make_mounts_private_and_read_only()?;

    let scratch = env::temp_dir();
    mount(Some("tmpfs"), &scratch, Some("tmpfs"), MsFlags::MS_NOSUID | MsFlags::MS_NODEV, Some(SCRATCH_OPTIONS))?;
    let mut needed =
        launch.words.iter().map(PathBuf::from).chain([".".into(), scratch.clone()]).flat_map(fs::canonicalize);
    if Path::new(SHARED_MEMORY).is_dir() && !needed.any(|path| path.starts_with(SHARED_MEMORY)) {
        mount(Some(&scratch), SHARED_MEMORY, NONE, MsFlags::MS_BIND, NONE)?;
    }
    Ok(())
}

/// The part of the first process. It ends with its parent, and makes `/proc` show the namespace, which no outsider can.
pub(super) fn lead() -> Result<()> {
    set_parent_process_death_signal(Some(Signal::KILL))?;
    let flags = MsFlags::MS_RDONLY | MsFlags::MS_NOSUID | MsFlags::MS_NODEV | MsFlags::MS_NOEXEC;
    let mount_with = |flags| mount(Some("proc"), "/proc", Some("proc"), flags, NONE);
    // A user must keep the system's choice about access times.
    Ok(mount_with(flags).or_else(|_| mount_with(flags | MsFlags::MS_NOATIME))?)
}

/// There an ordinary user stays who they are, and this process and the next may mount.
fn enter_user_namespace() -> Result<()> {
    let (user, group) = (geteuid().as_raw(), getegid().as_raw());
    unshare(CloneFlags::CLONE_NEWUSER)?;
    fs::write("/proc/self/setgroups", "deny")?;
    fs::write("/proc/self/uid_map", format!("{user} {user} 1"))?;
    fs::write("/proc/self/gid_map", format!("{group} {group} 1"))?;
    let mut sets = capabilities(None)?;
    sets.inheritable = CapabilitySet::SYS_ADMIN;
    set_capabilities(None, sets)?;
    Ok(configure_capability_in_ambient_set(CapabilitySet::SYS_ADMIN, true)?)
}

#[expect(unsafe_code, reason = "no library wraps this call")]
fn make_mounts_private_and_read_only() -> nix::Result<()> {
    #[allow(clippy::useless_conversion, reason = "a long has 32 bits on some processors")]
    let propagation = libc::MS_PRIVATE.into();
    let change = libc::mount_attr { attr_set: libc::MOUNT_ATTR_RDONLY, attr_clr: 0, propagation, userns_fd: 0 };
    let (root, size) = (c"/".as_ptr(), size_of_val(&change));
    // SAFETY: The kernel only reads the path, which ends in a zero, and `size` bytes of `change`. Both outlive the call.
    let result = unsafe {
        libc::syscall(libc::SYS_mount_setattr, libc::AT_FDCWD, root, libc::AT_RECURSIVE, &raw const change, size)
    };
    Errno::result(result).map(drop)
}
