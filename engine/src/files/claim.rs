//! One process at a time for a file. The claim is a locked, hidden file beside it, whose name follows from the file's.
//! It is removed at the end, and one that a killed process left is removed by the next to want it.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

use anyhow::{Context, Result};
use same_file::Handle;
use sha2::{Digest, Sha256};

use super::lock::private_options;
use super::{cannot, resolved};
use crate::support::text::hex;
use crate::support::threads::lock;

/// How the names of drafts, locks and the bots' temporary folders begin, whichever run they belong to.
pub const HIDDEN_PREFIX: &str = ".mazzo-";

/// Each try fails only if another process changed the file in that instant, or left a stale one.
const TRIES: usize = 10;

static HELD: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// What the hidden file is for. Claims of the same file for different purposes do not exclude each other, unless both
/// are drafts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Lock,
    /// A run will write the claimed file, perhaps only at its end.
    Reservation,
    /// It becomes the claimed file once it is complete.
    Draft,
    /// A draft that only its owner can read.
    Secret,
}

pub struct Claim {
    pub(super) file: File,
    path: PathBuf,
    /// The claimed file, with every link resolved.
    target: PathBuf,
}

impl Claim {
    /// Claims a file that will be saved again and again, unless another process has.
    pub fn for_saving(path: &Path) -> Result<Option<Claim>> {
        Claim::new(path, Purpose::Lock).with_context(|| cannot("write", path))
    }

    /// Claims a file that this run alone may write.
    pub(super) fn for_writing(path: &Path, purpose: Purpose) -> io::Result<Claim> {
        Claim::new(path, purpose)?.ok_or_else(|| io::Error::other("another run is writing it"))
    }

    pub(super) fn new(claimed: &Path, purpose: Purpose) -> io::Result<Option<Claim>> {
        let kind = match purpose {
            Purpose::Lock => "lock",
            Purpose::Reservation => "reserved",
            Purpose::Draft | Purpose::Secret => "part",
        };
        let mut options = if purpose == Purpose::Draft { File::options() } else { private_options() };
        let target = resolved(claimed)?;
        let digest = Sha256::digest(target.file_name().unwrap_or_default().as_encoded_bytes());
        let path = target.with_file_name(format!("{HIDDEN_PREFIX}{}.{kind}", hex(&digest[..8])));
        let mut held = lock(&HELD);
        for _ in 0..TRIES {
            let (opened, fresh) = match options.write(true).create_new(true).open(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                    (File::options().write(true).open(&path), false)
                }
                created => (Ok(created?), true),
            };
            let file = match opened {
                Err(error) if error.kind() == ErrorKind::NotFound => continue,
                opened => opened?,
            };
            // On a file system without locks, writing is still better than refusing.
            if held.contains(&path) || matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
                return Ok(None);
            }
            if Handle::from_path(&path).ok() != Some(Handle::from_file(file.try_clone()?)?) {
                continue;
            }
            if fresh {
                held.insert(path.clone());
                return Ok(Some(Claim { file, path, target }));
            }
            fs::remove_file(&path)?;
        }
        Err(io::Error::other(format!("{} is in the way", path.display())))
    }

    /// Makes the hidden file the claimed one.
    pub(super) fn put_in_place(&self) -> io::Result<()> {
        let mut held = lock(&HELD);
        fs::rename(&self.path, &self.target)?;
        held.remove(&self.path);
        Ok(())
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        let mut held = lock(&HELD);
        if held.remove(&self.path) {
            let _ = fs::remove_file(&self.path);
        }
    }
}

/// Removes every hidden file, as a process must that ends at once. No new one is made while the guard is held.
pub fn abandon_claims() -> MutexGuard<'static, impl Sized> {
    let held = lock(&HELD);
    for path in held.iter() {
        let _ = fs::remove_file(path);
    }
    held
}
