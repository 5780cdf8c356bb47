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
