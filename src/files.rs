//! Reading files as people save them, and writing them whole or not at all.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use tempfile::TempPath;

use crate::game::{Game, Record};

/// The longest record: three times a match that meets both caps.
const MAX_RECORD_BYTES: u64 = 16 << 20;

/// Opens a text file, or standard input for `-`. A byte-order mark is dropped, and UTF-16 is decoded.
pub(crate) fn open_text(path: &Path) -> Result<impl BufRead + use<>> {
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
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.read(true).write(true).create(true).truncate(false).open(path)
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
    let mut lines = Lines { reader: open_text(path)?, path, number: 0 };
    Ok(std::iter::from_fn(move || {
        let (number, text) = match lines.next_object().transpose()? {
            Ok(object) => object,
            Err(error) => return Some(Err(error)),
        };
        Some(text.parse().with_context(|| format!("{}, line {number}", path.display())))
    }))
}

struct Lines<'a, R> {
    reader: R,
    path: &'a Path,
    number: u64,
}

impl<R: BufRead> Lines<'_, R> {
    /// The next line that is not blank, with its number. An object that was pretty-printed counts as one line.
    fn next_object(&mut self) -> Result<Option<(u64, String)>> {
        let mut text = Vec::new();
        while text.trim_ascii().is_empty() {
            text.clear();
            if self.append_line(&mut text)? == 0 {
                return Ok(None);
            }
        }
        let number = self.number;
        if text.trim_ascii() == b"{" {
            // It ends at the brace that is indented as its first one.
            let closing = [b"\n", &text[..text.len() - text.trim_ascii_start().len()], b"}"].concat();
            while self.append_line(&mut text)? > 0 && !text.trim_ascii_end().ends_with(&closing) {}
        }
        let text = String::from_utf8(text).ok();
        Ok(Some((number, text.with_context(|| format!("{}, line {number}: not UTF-8 text", self.path.display()))?)))
    }

    fn append_line(&mut self, text: &mut Vec<u8>) -> Result<usize> {
        self.number += 1;
        let read = self.reader.by_ref().take(MAX_RECORD_BYTES + 1).read_until(b'\n', text);
        if text.len() as u64 > MAX_RECORD_BYTES {
            bail!("{}, line {}: a record is at most {} MiB", self.path.display(), self.number, MAX_RECORD_BYTES >> 20);
        }
        read.with_context(|| cannot("read", self.path))
    }
}

/// Writes a file whole or not at all.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut file = OutputFile::create(path)?;
    file.write_all(bytes).with_context(|| cannot("write", path))?;
    file.finish()
}

/// A file that appears under its name only once it is complete. Until then any older file stays as it was.
pub(crate) struct OutputFile {
    writer: BufWriter<File>,
    /// The file being written and its final name, except for a device or a pipe.
    rename: Option<(TempPath, PathBuf)>,
    path: PathBuf,
}

impl OutputFile {
    /// Fails at once if the path cannot be written.
    pub fn create(path: &Path) -> Result<OutputFile> {
        ensure!(path != Path::new("-"), "cannot write -: name a file, or /dev/stdout for standard output");
        let (file, rename) = open_beside(path).with_context(|| cannot("write", path))?;
        Ok(OutputFile { writer: BufWriter::with_capacity(1 << 16, file), rename, path: path.into() })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether both would end as the same file.
    pub fn clashes_with(&self, other: &OutputFile) -> bool {
        self.rename.as_ref().zip(other.rename.as_ref()).is_some_and(|(one, other)| one.1 == other.1)
    }

    /// Puts the file in its place.
    pub fn finish(mut self) -> Result<()> {
        let finish = || -> io::Result<()> {
            self.writer.flush()?;
            let Some((temporary, target)) = self.rename else { return Ok(()) };
            self.writer.get_ref().sync_data()?;
            Ok(temporary.persist(target)?)
        };
        finish().with_context(|| cannot("write", &self.path))
    }
}

fn open_beside(path: &Path) -> io::Result<(File, Option<(TempPath, PathBuf)>)> {
    let existing = fs::metadata(path).ok();
    let target = match &existing {
        Some(metadata) => {
            let file = File::options().append(true).open(path)?;
            if !metadata.is_file() || path.starts_with("/dev/stdout") || path.starts_with("/dev/fd") {
                return Ok((file, None));
            }
            path.canonicalize()?
        }
        None => {
            let name = path.file_name().filter(|_| !path.to_string_lossy().ends_with(std::path::is_separator));
            let name = name.ok_or(io::ErrorKind::IsADirectory)?;
            std::path::absolute(path)?.with_file_name("").canonicalize()?.join(name)
        }
    };
    let create = |path: &Path| File::create_new(path);
    let (file, temporary) =
        tempfile::Builder::new().prefix(".mazzo").make_in(target.with_file_name(""), create)?.into_parts();
    if let Some(metadata) = existing {
        file.set_permissions(metadata.permissions())?;
    }
    Ok((file, Some((temporary, target))))
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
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
