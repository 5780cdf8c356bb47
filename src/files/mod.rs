//! Reading files as people save them, and writing them whole or not at all.

mod claim;
mod objects;
mod output;

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use encoding_rs_io::DecodeReaderBytesBuilder;

pub(crate) use claim::{Claim, abandon_claims, resolved};
pub(crate) use objects::objects;
pub(crate) use output::{OutputFile, write, write_new, write_secret};

use crate::game::{Game, Record};

/// Opens a text file, or standard input for `-`. A byte-order mark is dropped, and UTF-16 is decoded.
fn open_text(path: &Path) -> Result<impl BufRead + use<>> {
    let source: Box<dyn Read> = match path.to_str() {
        Some("-") => Box::new(io::stdin()),
        _ => Box::new(File::open(path).with_context(|| cannot("read", path))?),
    };
    Ok(BufReader::new(DecodeReaderBytesBuilder::new().strip_bom(true).utf8_passthru(true).build(source)))
}

pub(crate) fn cannot(verb: &str, path: &Path) -> String {
    format!("cannot {verb} {}", path.display())
}

/// Where saves and the server's database live: `mazzo` in the platform's data folder.
pub(crate) fn data_folder() -> Result<PathBuf> {
    let folders = directories::BaseDirs::new().context("cannot find the home folder")?;
    Ok(folders.data_dir().join("mazzo"))
}

/// Opens a file for reading and writing. If it is new, only its owner can open it.
pub(crate) fn open_private(path: &Path) -> io::Result<File> {
    private_options().read(true).write(true).create(true).truncate(false).open(path)
}

fn private_options() -> OpenOptions {
    #[cfg_attr(not(unix), expect(unused_mut))]
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

/// The file, locked until it is dropped, unless another process holds it. Whoever could read it could hold it.
pub(crate) fn try_lock(path: &Path) -> Result<Option<File>> {
    let file = open_private(path).with_context(|| cannot("open", path))?;
    match file.try_lock() {
        Ok(()) => Ok(Some(file)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(error)) => Err(error).with_context(|| cannot("lock", path)),
    }
}

/// The verified records of a file, read one at a time.
pub(crate) fn records<G: Game>(path: &Path) -> Result<impl Iterator<Item = Result<Record<G>>>> {
    Ok(objects(path, "record")?.map(move |object| {
        let (line, text) = object?;
        text.parse().with_context(|| format!("{}, line {line}", path.display()))
    }))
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

    #[test]
    fn no_other_user_can_read_a_secret() {
        let folder = tempfile::tempdir().unwrap();
        write_secret(&folder.path().join("token"), b"5f0c").unwrap();
        assert_eq!(folder.path().join("token").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}
