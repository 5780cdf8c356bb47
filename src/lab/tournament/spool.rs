//! Where a tournament's records wait until it is over. The file only grows, and the ledger knows which of its spans
//! count. So whatever a kill cuts short is never read.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};

use anyhow::{Context, Result, anyhow, ensure};
use engine::cards::fresh_seed;
use engine::files::{cannot, resolved};
use engine::game::{BySeat, Game, Record};
use engine::sim::Summary;
use engine::support::text::warn;
use engine::support::threads::lock;
use serde::{Deserialize, Serialize};

pub struct Spool {
    file: Mutex<File>,
    /// Unless the file has no name, and ends with the process.
    path: Option<PathBuf>,
    /// Why it took no more. The tournament then goes on for its standings.
    failure: OnceLock<String>,
}

/// The start and the length of some whole lines.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Span(u64, u64);

impl Span {
    pub fn end(self) -> u64 {
        self.0.saturating_add(self.1)
    }
}

fn first_line(id: u64) -> String {
    format!("{{\"format\":1,\"spool\":{id}}}\n")
}

impl Spool {
    /// Where the spool of a checkpoint lies.
    pub fn path_beside(checkpoint: &Path) -> PathBuf {
        checkpoint.with_added_extension("spool")
    }

    /// The spool of a checkpoint, or else one that lasts only for this run, on the disk that will hold the records.
    pub fn open(checkpoint: Option<&Path>, records: &Path) -> Result<Spool> {
        let path = checkpoint.map(Spool::path_beside);
        let file = match &path {
            // Windows cannot empty a file through a handle that appends, so each write seeks its place.
            Some(path) => File::options().read(true).write(true).create(true).truncate(false).open(path),
            None => resolved(records)
                .and_then(|real| tempfile::tempfile_in(real.with_file_name("")))
                .or_else(|_| tempfile::tempfile()),
        };
        let file = file.with_context(|| cannot("write", path.as_deref().unwrap_or(records)))?;
        Ok(Spool { file: Mutex::new(file), path, failure: OnceLock::new() })
    }

    /// Whether it is the spool with this ID, and has so many bytes.
    pub(super) fn holds(&mut self, id: Option<u64>, bytes: u64) -> Result<bool> {
        let Some(expected) = id.map(first_line) else { return Ok(false) };
        let file = lock(&self.file);
        let mut start = Vec::new();
        (&*file).take(expected.len() as u64).read_to_end(&mut start)?;
        Ok(start == expected.as_bytes() && file.metadata()?.len() >= bytes)
    }

    /// Empties it, and returns its new ID.
    pub(super) fn restart(&mut self) -> Result<u64> {
        let id = fresh_seed();
        let mut file = lock(&self.file);
        let emptied = file.set_len(0).and_then(|()| file.rewind());
        emptied.and_then(|()| file.write_all(first_line(id).as_bytes())).context("cannot write the records")?;
        Ok(id)
    }

    pub(super) fn writer(&self) -> Writer<'_> {
        Writer { spool: self, spans: Some(Vec::new()) }
    }

    /// Fails if some records were lost.
    pub(super) fn check(&self) -> Result<()> {
        self.failure.get().map_or(Ok(()), |cause| Err(anyhow!(cause.clone())))
    }

    fn append(&self, lines: &[u8]) -> io::Result<Span> {
        let mut file = lock(&self.file);
        let start = file.seek(SeekFrom::End(0))?;
        file.write_all(lines).map(|()| Span(start, lines.len() as u64))
    }

    pub(super) fn sync(&self) -> Result<()> {
        let Some(path) = &self.path else { return Ok(()) };
        lock(&self.file).sync_data().with_context(|| cannot("write", path))
    }

    /// Copies the records of a pairing, under the names that its bots have now.
    pub(super) fn copy<G: Game>(&self, spans: &[Span], pairing: &Summary, out: &mut impl Write) -> Result<()> {
        let [first, second] = pairing.bots.clone();
        let seatings = [BySeat([first.clone(), second.clone()]), BySeat([second, first])];
        let keys = seatings.each_ref().map(|players| format!("\"players\":{}", serde_json::json!(players)));
        let mut file = lock(&self.file);
        let mut index = 0;
        for &Span(start, length) in spans {
            file.seek(SeekFrom::Start(start))?;
            for line in BufReader::new((&*file).take(length)).lines() {
                let mut line = line?;
                let parity = (index % 2) as usize;
                if !line.contains(&keys[parity]) {
                    let mut record: Record<G> = line.parse().context("the checkpoint's spool is damaged")?;
                    record.players = seatings[parity].clone();
                    line = serde_json::to_string(&record)?;
                }
                writeln!(out, "{line}")?;
                index += 1;
            }
        }
        ensure!(index == pairing.games, "the checkpoint's spool is damaged; delete it to play the games again");
        Ok(())
    }
}

/// Adds whole lines to a spool that others add to as well, and notes where they went.
pub(super) struct Writer<'a> {
    spool: &'a Spool,
    /// None if any were lost.
    pub spans: Option<Vec<Span>>,
}

impl Write for Writer<'_> {
    fn write(&mut self, lines: &[u8]) -> io::Result<usize> {
        let appended = self.spool.failure.get().is_none().then(|| self.spool.append(lines));
        match (&mut self.spans, appended) {
            (Some(spans), Some(Ok(span))) => spans.push(span),
            (_, Some(Err(cause))) if self.spool.failure.set(cause.to_string()).is_ok() => {
                warn(format_args!("cannot write the records: {cause}; the run goes on without them"));
                self.spans = None;
            }
            _ => self.spans = None,
        }
        Ok(lines.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spool_that_was_read_restarts_from_its_first_byte() {
        let folder = tempfile::tempdir().unwrap();
        let checkpoint = folder.path().join("saved");
        let path = Spool::path_beside(&checkpoint);
        std::fs::write(&path, first_line(1) + "an old game\n").unwrap();
        let mut spool = Spool::open(Some(&checkpoint), Path::new("games")).unwrap();
        assert!(!spool.holds(Some(2), 0).unwrap());
        let id = spool.restart().unwrap();
        spool.writer().write_all(b"a game\n").unwrap();
        assert_eq!(std::fs::read_to_string(path).unwrap(), first_line(id) + "a game\n");
    }
}
