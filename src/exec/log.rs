//! A file for what a bot's processes write to standard error.

use std::fs::File;
use std::io::{self, Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use crate::sync::lock;

/// A log never grows past this. Its start is kept, since the first error is the one that tells most.
const MAX_BYTES: u64 = 1 << 20;
const FULL: &[u8] = b"\n[The log is full, so the rest is left out.]\n";
/// How long the last words of a process that has ended are waited for. A child that escaped may hold the pipe for ever.
const LAST_WORDS: Duration = Duration::from_millis(500);

pub struct Log {
    /// The file, and how many more bytes it takes.
    file: Mutex<(File, u64)>,
}

impl Log {
    /// A log that goes on from the end of a file, which is open for appending.
    pub fn new(file: File) -> io::Result<Log> {
        let room = (MAX_BYTES - FULL.len() as u64).saturating_sub(file.metadata()?.len());
        Ok(Log { file: Mutex::new((file, room)) })
    }

    /// Copies a stream into the log. It is read to its end even when the log is full, so that the bot never waits.
    pub(super) fn drain(self: &Arc<Log>, mut stream: impl Read + Send + 'static) -> io::Result<Drain> {
        let (log, (running, ended)) = (self.clone(), mpsc::channel());
        thread::Builder::new().spawn(move || {
            let (_running, mut chunk) = (running, [0; 8192]);
            while let Ok(count @ 1..) = stream.read(&mut chunk) {
                log.append(&chunk[..count]);
            }
        })?;
        Ok(Drain(ended))
    }

    fn append(&self, bytes: &[u8]) {
        let (file, room) = &mut *lock(&self.file);
        let kept = &bytes[..bytes.len().min(*room as usize)];
        *room -= kept.len() as u64;
        let end = if *room == 0 && !kept.is_empty() { FULL } else { &[] };
        // A log that cannot be written is no reason to stop the games.
        let _ = file.write_all(&[kept, end].concat());
    }
}

/// Waits, when it is dropped, until its stream is in the log.
pub(super) struct Drain(Receiver<()>);

impl Drop for Drain {
    fn drop(&mut self) {
        let _ = self.0.recv_timeout(LAST_WORDS);
    }
}
