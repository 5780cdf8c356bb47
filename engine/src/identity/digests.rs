//! The SHA-256 of files. A file is read again only once it has been written.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use sha2::{Digest, Sha256};

use crate::support::text::hex;

/// A larger file is known by this much of it, and by its size.
pub(super) const HASHED_BYTES: u64 = 256 << 20;

/// What changes whenever a file is written.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Stamp {
    bytes: u64,
    modified: Option<SystemTime>,
    /// No program can set this time back.
    #[cfg(unix)]
    changed: [i64; 2],
}

impl Stamp {
    pub(crate) fn of(path: &Path) -> Option<Stamp> {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;

        let metadata = path.metadata().ok()?;
        Some(Stamp {
            bytes: metadata.len(),
            modified: metadata.modified().ok(),
            #[cfg(unix)]
            changed: [metadata.ctime(), metadata.ctime_nsec()],
        })
    }
}

#[derive(Default)]
pub(super) struct Digests(HashMap<PathBuf, (Option<Stamp>, String)>);

impl Digests {
    /// The digest of one file, or those of several in a row.
    pub(crate) fn of(&mut self, paths: &[PathBuf]) -> String {
        let mut digests = String::new();
        for path in paths {
            let stamp = Stamp::of(path);
            if self.0.get(path).is_none_or(|(known, _)| *known != stamp) {
                self.0.insert(path.clone(), (stamp, digest(path, HASHED_BYTES)));
            }
            digests += &self.0[path].1;
        }
        digests
    }
}

pub(super) fn digest(path: &Path, most_bytes: u64) -> String {
    let read = || -> io::Result<String> {
        let file = File::open(path)?;
        let mut hasher = Sha256::new();
        let mut block = vec![0; 1 << 16];
        let mut start = (&file).take(most_bytes);
        while let count @ 1.. = start.read(&mut block)? {
            hasher.update(&block[..count]);
        }
        if start.limit() == 0 {
            hasher.update(file.metadata()?.len().to_le_bytes());
        }
        Ok(hex(&hasher.finalize()))
    };
    read().unwrap_or_else(|_| "unreadable".into())
}
