//! The files that a confined bot can open, as rules for Landlock.
//!
//! Landlock can only grant, and a right on a folder holds for all beneath it. So a file is hidden by granting nothing on
//! the folders that lead to it, and granting each of their other entries instead. It stays hidden when it is replaced.

use std::collections::{BTreeSet, HashSet};
use std::env;
use std::fs::{self, Metadata};
use std::os::fd::IntoRawFd;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use landlock::{
    ABI, Access, AccessFs, BitFlags, PathBeneath, Ruleset, RulesetAttr, RulesetCreated, RulesetCreatedAttr,
    RulesetStatus, Scope,
};
use nix::fcntl::{self, OFlag};
use nix::sys::stat::Mode;
use nix::sys::statfs::{FsType, PROC_SUPER_MAGIC, fstatfs};

use super::aliases::Mounts;
use super::namespaces::SHARED_MEMORY;
use crate::exec::launching::Launch;
use crate::files::HIDDEN_PREFIX;

/// An older kernel enforces as much of this version as it knows.
const NEWEST: ABI = ABI::V10;
/// The other devices include disks and the organiser's terminal.
const DEVICES: [&str; 5] = ["null", "zero", "full", "random", "urandom"];
/// What runtimes read in `/proc`. The rest tells of other processes, unless the bot is isolated.
const PROC_ENTRIES: [&str; 10] =
    ["self", "cgroups", "cpuinfo", "filesystems", "loadavg", "meminfo", "stat", "sys", "uptime", "version"];
/// These file systems forget a file that nobody holds, and its rights with it. 9P is how WSL2 mounts Windows's drives.
const FORGETFUL: [FsType; 2] = [PROC_SUPER_MAGIC, FsType(0x0102_1997)];

/// Leaves this process and its children only the files of a bot.
pub(super) fn restrict(launch: &Launch) -> Result<()> {
    let scratch = env::temp_dir();
    let all_scratch = scratch.parent().context("it has no temporary folder")?;
    let mut rights = Rights::hiding(&launch.hidden, all_scratch)?;

    rights.read_all_but_hidden(Path::new("/"))?;
    rights.read_all_but_hidden(Path::new(SHARED_MEMORY))?;
    for name in if launch.isolated { &["."][..] } else { &PROC_ENTRIES } {
        let path = Path::new("/proc").join(name);
        let listing = if path.is_dir() { AccessFs::ReadDir.into() } else { BitFlags::EMPTY };
        rights.grant(&path, listing | AccessFs::ReadFile)?;
    }
    // An import lists the script's folder, even if that is the system's temporary one.
    rights.grant(Path::new("."), AccessFs::ReadDir.into())?;
    for file in launch.words.iter().flat_map(fs::canonicalize).filter(|path| path.is_file()) {
        rights.grant(&file.with_file_name(""), AccessFs::ReadDir.into())?;
    }
    for device in DEVICES {
        rights.grant(&Path::new("/dev").join(device), AccessFs::ReadFile | AccessFs::WriteFile)?;
    }
    rights.grant(&scratch, AccessFs::from_all(NEWEST) & !(AccessFs::MakeBlock | AccessFs::MakeChar))?;

    let status = rights.ruleset.restrict_self()?;
    ensure!(status.ruleset != RulesetStatus::NotEnforced, "the system does not enforce Landlock");
    Ok(())
}

struct Rights {
    ruleset: RulesetCreated,
    hidden: Places,
    /// The folders that lead to what is hidden.
    ways: Places,
    /// Not even the names in these can be read, since one process could pass the deal to another in them.
    unlisted: BTreeSet<PathBuf>,
}

impl Rights {
    fn hiding(files: &[PathBuf], all_scratch: &Path) -> Result<Rights> {
        let mounts = Mounts::here()?;
        let mut hidden = files.to_vec();
        hidden.extend([all_scratch, Path::new("/dev"), Path::new("/proc")].map(PathBuf::from));
        hidden.extend(mounts.points_of(&["proc", "devtmpfs", "devpts"]));
        let hidden = Places::new(hidden.iter().flat_map(|path| mounts.paths_to(path)));
        let ways = Places::new(hidden.paths.iter().flat_map(|path| path.ancestors().skip(1)).map(PathBuf::from));
        let ruleset =
            Ruleset::default().handle_access(AccessFs::from_all(NEWEST))?.scope(Scope::from_all(NEWEST))?.create()?;
        Ok(Rights { ruleset, hidden, ways, unlisted: mounts.paths_to(all_scratch) })
    }

    /// Grants nothing if the path cannot be reached.
    fn grant(&mut self, path: &Path, access: BitFlags<AccessFs>) -> Result<()> {
        let Ok(file) = fcntl::open(path, OFlag::O_PATH, Mode::empty()) else { return Ok(()) };
        (&mut self.ruleset).add_rule(PathBeneath::new(&file, access))?;
        if fstatfs(&file).is_ok_and(|system| FORGETFUL.contains(&system.filesystem_type())) {
            let _inherited_by_the_bot = file.into_raw_fd();
        }
        Ok(())
    }

    fn read_all_but_hidden(&mut self, folder: &Path) -> Result<()> {
        if !self.unlisted.iter().any(|path| path.starts_with(folder)) {
            self.grant(folder, AccessFs::ReadDir.into())?;
        }
        for path in self.entries(folder) {
            let Ok(metadata) = path.symlink_metadata() else { continue };
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if self.hidden.include(&path, &metadata) || name.starts_with(HIDDEN_PREFIX) {
                continue;
            }
            // A link gets no right, which would go to its target. It leads to whatever is granted there.
            if metadata.is_file() {
                self.grant(&path, AccessFs::ReadFile | AccessFs::Execute)?;
            } else if metadata.is_dir() && self.ways.include(&path, &metadata) {
                self.read_all_but_hidden(&path)?;
            } else if metadata.is_dir() {
                self.grant(&path, AccessFs::Execute | AccessFs::ReadFile | AccessFs::ReadDir)?;
            }
        }
        Ok(())
    }

    /// Of a folder that cannot be listed, as `/home` on a shared machine, these are the ways to the hidden files.
    fn entries(&self, folder: &Path) -> BTreeSet<PathBuf> {
        let listed = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        listed.chain(self.ways.paths.iter().filter(|way| way.parent() == Some(folder)).cloned()).collect()
    }
}

/// Files and folders. One that exists is known under any name, such as a hard link or the same name in other letters.
struct Places {
    paths: BTreeSet<PathBuf>,
    inodes: HashSet<(u64, u64)>,
}

impl Places {
    fn new(paths: impl Iterator<Item = PathBuf>) -> Places {
        let paths: BTreeSet<PathBuf> = paths.collect();
        let inodes = paths.iter().flat_map(fs::symlink_metadata).map(|file| (file.dev(), file.ino())).collect();
        Places { paths, inodes }
    }

    fn include(&self, path: &Path, file: &Metadata) -> bool {
        self.paths.contains(path) || self.inodes.contains(&(file.dev(), file.ino()))
    }
}
