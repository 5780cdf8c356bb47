//! Writing a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::claim::{Claim, Purpose};
use super::{cannot, is_stdout};

/// The one result of several outputs, each of which was tried whatever became of the others.
pub fn all_written(outputs: impl IntoIterator<Item = Result<()>>) -> Result<()> {
    let (mut closed, failed): (Vec<_>, Vec<_>) =
        outputs.into_iter().filter_map(Result::err).partition(is_closed_stdout);
    if !failed.is_empty() {
        bail!(failed.iter().map(|error| format!("{error:#}")).collect::<Vec<_>>().join("; "));
    }
    closed.pop().map_or(Ok(()), Err)
}

/// Whether all that went wrong is that the reader of standard output has had enough, as `head` does.
pub fn is_closed_stdout(error: &anyhow::Error) -> bool {
    error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>()).any(is_broken_pipe)
}

fn is_broken_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    OutputFile::create(path)?.finish_with(bytes)
}

/// Writes a file that only its owner can read.
pub fn write_secret(path: &Path, bytes: &[u8]) -> Result<()> {
    OutputFile::open(path, Purpose::Secret).with_context(|| cannot("write", path))?.finish_with(bytes)
}

/// Writes a file that the user did not name, and so replaces none: if another file has the name `a.svg`, it tries
/// `a-2.svg` and so on. It gives the name that it took.
pub fn write_new(wanted: &Path, bytes: &[u8]) -> Result<PathBuf> {
    let [stem, extension] =
        [wanted.file_stem(), wanted.extension()].map(|part| part.unwrap_or_default().to_string_lossy());
    let mut path = wanted.to_owned();
    for number in 2_u64.. {
        if path.is_file()
            && path.metadata()?.len() == bytes.len() as u64
            && fs::read(&path).is_ok_and(|old| old == bytes)
        {
            break;
        }
        let claim = Claim::new(&path, Purpose::Draft).with_context(|| cannot("write", &path))?;
        if let Some(claim) = claim.filter(|_| path.symlink_metadata().is_err()) {
            OutputFile::through(claim.file.try_clone()?, Some(claim), &path).finish_with(bytes)?;
            break;
        }
        path.set_file_name(format!("{stem}-{number}.{extension}"));
    }
    Ok(path)
}

/// A file that appears under its name only once it is complete. Until then any older file stays as it was.
pub struct OutputFile {
    writer: BufWriter<File>,
    /// The hidden file that is being written, except for a device or a pipe.
    claim: Option<Claim>,
    path: PathBuf,
}

impl OutputFile {
    /// Fails at once if the path cannot be written.
    pub fn create(path: &Path) -> Result<OutputFile> {
        ensure!(path != Path::new("-"), "cannot write -: name a file, or /dev/stdout for standard output");
        OutputFile::open(path, Purpose::Draft).with_context(|| cannot("write", path))
    }

    fn open(path: &Path, purpose: Purpose) -> io::Result<OutputFile> {
        let existing = fs::metadata(path).ok();
        if existing.is_some() {
            let file = File::options().append(true).open(path)?;
            if OutputFile::is_stream(path) {
                return Ok(OutputFile::through(file, None, path));
            }
        }
        let claim = Claim::for_writing(path, purpose)?;
        if let Some(metadata) = existing {
            claim.file.set_permissions(metadata.permissions())?;
        }
        Ok(OutputFile::through(claim.file.try_clone()?, Some(claim), path))
    }

    /// Whether the path is written to as it is, like a device or a pipe, and not replaced.
    pub(crate) fn is_stream(path: &Path) -> bool {
        let descriptors = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"];
        (path.exists() && !path.is_file()) || descriptors.iter().any(|descriptor| path.starts_with(descriptor))
    }

    fn through(file: File, claim: Option<Claim>, path: &Path) -> OutputFile {
        OutputFile { writer: BufWriter::with_capacity(1 << 16, file), claim, path: path.into() }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    fn finish_with(mut self, bytes: &[u8]) -> Result<()> {
        self.write_all(bytes).with_context(|| cannot("write", &self.path))?;
        self.finish()
    }

    /// Puts the file in its place.
    pub fn finish(mut self) -> Result<()> {
        let mut finish = || -> io::Result<()> {
            self.flush()?;
            let Some(claim) = &self.claim else { return Ok(()) };
            claim.file.sync_data()?;
            claim.put_in_place()
        };
        finish().with_context(|| cannot("write", &self.path))
    }

    /// Any other pipe that closes has lost data, and must not pass for standard output.
    fn blame(&self, error: io::Error) -> io::Error {
        if is_broken_pipe(&error) && !is_stdout(&self.path) { io::Error::other("its reader has ended") } else { error }
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes).map_err(|error| self.blame(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(|error| self.blame(error))
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    #[test]
    fn no_other_user_can_read_a_secret() {
        let folder = tempfile::tempdir().unwrap();
        write_secret(&folder.path().join("token"), b"5f0c").unwrap();
        assert_eq!(folder.path().join("token").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}
