//! How a path is spelt, in messages and in comparisons.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

pub fn cannot(verb: &str, path: &Path) -> String {
    format!("cannot {verb} {}", path.display())
}

/// The one spelling of a file, which need not exist yet.
pub fn resolved(path: &Path) -> io::Result<PathBuf> {
    if path.exists() {
        return path.canonicalize();
    }
    let name = path.file_name().filter(|_| !path.to_string_lossy().ends_with(std::path::is_separator));
    let name = name.ok_or(ErrorKind::IsADirectory)?;
    Ok(std::path::absolute(path)?.with_file_name("").canonicalize()?.join(name))
}

/// Whether a path leads to the pipe or the file that standard output goes to.
pub(crate) fn is_stdout(path: &Path) -> bool {
    is_same_stream(path, "/dev/stdout")
}

pub(crate) fn is_stderr(path: &Path) -> bool {
    is_same_stream(path, "/dev/stderr")
}

/// It opens neither, since opening a pipe could wait for ever. On a terminal or in `/dev/null` nothing is kept apart.
#[cfg(unix)]
fn is_same_stream(path: &Path, stream: &str) -> bool {
    use std::os::unix::fs::{FileTypeExt, MetadataExt};

    let (Ok(one), Ok(other)) = (path.metadata(), Path::new(stream).metadata()) else { return false };
    (one.dev(), one.ino()) == (other.dev(), other.ino()) && !one.file_type().is_char_device()
}

#[cfg(not(unix))]
fn is_same_stream(_path: &Path, _stream: &str) -> bool {
    false
}
