//! Files that only their owner can open, and locks on them.

use std::fs::{File, OpenOptions, TryLockError};
use std::io;
use std::path::Path;

use anyhow::{Context, Result};

use super::cannot;

/// Opens a file for reading and writing. If it is new, only its owner can open it.
pub fn open_private(path: &Path) -> io::Result<File> {
    private_options().read(true).write(true).create(true).truncate(false).open(path)
}

pub(super) fn private_options() -> OpenOptions {
    #[cfg_attr(not(unix), expect(unused_mut))]
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

/// The file, locked until it is dropped, unless another process holds it. Whoever could read it could hold it.
pub fn try_lock(path: &Path) -> Result<Option<File>> {
    let file = open_private(path).with_context(|| cannot("open", path))?;
    match file.try_lock() {
        Ok(()) => Ok(Some(file)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(error)) => Err(error).with_context(|| cannot("lock", path)),
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    #[test]
    fn no_other_user_can_hold_a_lock() {
        let folder = tempfile::tempdir().unwrap();
        let lock = try_lock(&folder.path().join("server.lock")).unwrap().unwrap();
        assert_eq!(lock.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}
