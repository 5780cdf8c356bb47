//! What a bot's processes write to standard error. It goes to a file or to ours, as text that cannot steer a terminal.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use crate::support::text::is_steering;
use crate::support::threads::lock;

/// A log never grows past this. Its start is kept, since the first error is the one that tells most.
const MAX_BYTES: u64 = 1 << 20;
const FULL: &[u8] = b"\n[The log is full, so the rest is left out.]\n";
/// A longer line is passed on in parts.
const LINE_BYTES: u64 = 1 << 16;
/// How long the last words of a process that has ended are waited for. A child that escaped may hold the pipe for ever.
const LAST_WORDS: Duration = Duration::from_millis(500);

pub struct Log {
    /// The file, and how many more bytes it takes.
    file: Mutex<(File, usize)>,
}

impl Log {
    /// A log that goes on from the end of a file, which is empty or open for appending.
    pub fn new(file: File) -> io::Result<Log> {
        let room = (MAX_BYTES - FULL.len() as u64).saturating_sub(file.metadata()?.len());
        Ok(Log { file: Mutex::new((file, room as usize)) })
    }

    fn append(&self, text: &str) {
        let (file, room) = &mut *lock(&self.file);
        if *room == 0 {
            return;
        }
        let mut bytes = text.as_bytes()[..text.floor_char_boundary(*room)].to_vec();
        if text.len() >= *room {
            // Spaces stand for a character that does not fit whole, so that a later run finds the log full too.
            bytes.resize(*room, b' ');
            bytes.extend(FULL);
        }
        *room = room.saturating_sub(text.len());
        // A log that cannot be written is no reason to stop the games.
        let _ = file.write_all(&bytes);
    }
}

/// Waits, when it is dropped, until its stream has been passed on.
pub(super) struct Drain(Receiver<()>);

impl Drain {
    /// Copies a stream to the log, or else to standard error. It is read to its end even when the log is full, so that
    /// the bot never waits.
    pub(crate) fn new(stream: impl Read + Send + 'static, log: Option<Arc<Log>>) -> io::Result<Drain> {
        let (running, ended) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            let _running = running;
            let mut stream = BufReader::new(stream);
            let mut line = Vec::new();
            while let Ok(1..) = stream.by_ref().take(LINE_BYTES).read_until(b'\n', &mut line) {
                let text = harmless(&line);
                match &log {
                    Some(log) => log.append(&text),
                    None => _ = io::stderr().write_all(text.as_bytes()),
                }
                line.clear();
            }
        })?;
        Ok(Drain(ended))
    }
}

impl Drop for Drain {
    fn drop(&mut self) {
        let _ = self.0.recv_timeout(LAST_WORDS);
    }
}

/// A line that keeps its tabs and its end, but no other steering character.
fn harmless(line: &[u8]) -> String {
    let text = String::from_utf8_lossy(line).replace("\r\n", "\n");
    text.replace(|c| is_steering(c) && c != '\n' && c != '\t', "\u{fffd}")
}
