//! The launcher of a confined bot, on Linux's Landlock.
//!
//! Landlock can only grant, and a right on a folder holds for all beneath it. So a file is hidden by granting nothing on
//! the folders that lead to it, and granting each of their other entries instead. It stays hidden when it is replaced.

use std::collections::BTreeSet;
use std::env;
use std::ffi::OsString;
use std::fs;
use std::io;
use std::os::fd::IntoRawFd;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{self, Command};

use anyhow::{Context, Result, ensure};
use landlock::{
    ABI, Access, AccessFs, BitFlags, PathBeneath, PathFd, Ruleset, RulesetAttr, RulesetCreated, RulesetCreatedAttr,
    RulesetStatus, Scope,
};
use nix::fcntl::{self, OFlag};
use nix::sys::stat::Mode;

use super::confinement::{CANNOT_LAUNCH, HIDDEN_PREFIX, LAUNCH};

/// An older kernel enforces as much of this version as it knows.
const NEWEST: ABI = ABI::V10;
/// The other devices include disks and the organiser's terminal.
const DEVICES: [&str; 5] = ["null", "zero", "full", "random", "urandom"];
/// What runtimes read in `/proc`. The rest tells of other processes, and of the kernel's memory.
const PROC_ENTRIES: [&str; 10] =
    ["self", "cgroups", "cpuinfo", "filesystems", "loadavg", "meminfo", "stat", "sys", "uptime", "version"];

/// If this process was started as a launcher, it becomes the bot, and the call does not return.
pub fn launch_if_asked() {
    let mut args = env::args_os().skip(1);
    if args.next().is_none_or(|first| first != LAUNCH) {
        return;
    }
    let hidden = args.by_ref().take_while(|arg| arg != "--").map(PathBuf::from).collect();
    let words: Vec<OsString> = args.collect();
    let error = match confine(hidden, &words) {
        Ok(()) => Command::new(&words[0]).args(&words[1..]).exec().to_string(),
        Err(error) => format!("cannot confine it: {error:#}"),
    };
    let _greeting = io::stdin().lines().next();
    println!("{}", serde_json::json!({ CANNOT_LAUNCH: error }));
    process::exit(1);
}

/// Gives up, for this process and its children, all but the rights of a bot with this command.
fn confine(mut hidden: Vec<PathBuf>, words: &[OsString]) -> Result<()> {
    ensure!(!words.is_empty(), "the command is empty");
    let scratch = env::temp_dir();
    let all_scratch = scratch.parent().context("it has no temporary folder")?;
    hidden.extend([all_scratch, Path::new("/dev"), Path::new("/proc")].map(PathBuf::from));
    let ruleset =
        Ruleset::default().handle_access(AccessFs::from_all(NEWEST))?.scope(Scope::from_all(NEWEST))?.create()?;
    let mut rights = Rights { ruleset, hidden, unlisted: all_scratch };

    rights.read_all_but_hidden(Path::new("/"))?;
    rights.read_all_but_hidden(Path::new("/dev/shm"))?;
    rights.read_proc()?;
    // An import lists the script's folder, even if that is the system's temporary one.
    rights.grant(Path::new("."), AccessFs::ReadDir.into())?;
    for file in words.iter().flat_map(fs::canonicalize).filter(|path| path.is_file()) {
        rights.grant(&file.with_file_name(""), AccessFs::ReadDir.into())?;
    }
    for device in DEVICES {
        rights.grant(&Path::new("/dev").join(device), AccessFs::ReadFile | AccessFs::WriteFile)?;
    }
    rights.grant(&scratch, AccessFs::from_all(NEWEST) & !(AccessFs::MakeBlock | AccessFs::MakeChar))?;

    let status = rights.ruleset.restrict_self()?;
    ensure!(status.ruleset != RulesetStatus::NotEnforced, "the system does not enforce Landlock");
    super::syscalls::refuse()
}

struct Rights<'a> {
    ruleset: RulesetCreated,
    hidden: Vec<PathBuf>,
    /// Not even the names in this folder can be read, since one process could pass the deal to another in them.
    unlisted: &'a Path,
}

impl Rights<'_> {
    /// Grants nothing if the path cannot be reached.
    fn grant(&mut self, path: &Path, access: BitFlags<AccessFs>) -> Result<()> {
        if let Ok(file) = PathFd::new(path) {
            (&mut self.ruleset).add_rule(PathBeneath::new(file, access))?;
        }
        Ok(())
    }

    fn read_all_but_hidden(&mut self, folder: &Path) -> Result<()> {
        if !self.unlisted.starts_with(folder) {
            self.grant(folder, AccessFs::ReadDir.into())?;
        }
        for path in self.entries(folder) {
            let Ok(metadata) = path.symlink_metadata() else { continue };
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if self.hidden.contains(&path) || name.starts_with(HIDDEN_PREFIX) {
                continue;
            }
            // A link gets no right, which would go to its target. It leads to whatever is granted there.
            if metadata.is_file() {
                self.grant(&path, AccessFs::ReadFile | AccessFs::Execute)?;
            } else if metadata.is_dir() && self.hidden.iter().any(|file| file.starts_with(&path)) {
                self.read_all_but_hidden(&path)?;
            } else if metadata.is_dir() {
                self.grant(&path, AccessFs::from_read(NEWEST))?;
            }
        }
        Ok(())
    }

    /// Of a folder that cannot be listed, as `/home` on a shared machine, these are the ways to the hidden files.
    fn entries(&self, folder: &Path) -> BTreeSet<PathBuf> {
        let listed = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let ways = self.hidden.iter().flat_map(|file| file.ancestors()).filter(|way| way.parent() == Some(folder));
        listed.chain(ways.map(PathBuf::from)).collect()
    }

    fn read_proc(&mut self) -> Result<()> {
        for name in PROC_ENTRIES {
            let path = Path::new("/proc").join(name);
            // The kernel may forget an entry that nobody holds, and its right with it. So the bot inherits a handle.
            let _held = fcntl::open(&path, OFlag::O_PATH, Mode::empty()).map(IntoRawFd::into_raw_fd);
            let listing = if path.is_dir() { AccessFs::ReadDir.into() } else { BitFlags::EMPTY };
            self.grant(&path, listing | AccessFs::ReadFile)?;
        }
        Ok(())
    }
}
