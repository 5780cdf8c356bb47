//! One running program: a line out and a line back, within a deadline.

use std::io::{self, ErrorKind};
use std::process::{Command, ExitStatus};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::command::BotCommand;
use super::confinement::Scratch;
use super::fault::{Fault, excerpt};
use super::launching::CANNOT_LAUNCH;
use super::log::{Drain, Log};
#[cfg(not(unix))]
use super::portable::Piped;
#[cfg(unix)]
use super::unix::Piped;
use crate::game::{Clock, Game};
use crate::support::text::BOM;
use crate::support::threads::stop_requested;

/// The version of the protocol.
const FORMAT: u32 = 1;
/// The most that a program may write in answer to one message.
const MAX_ANSWER_BYTES: usize = 1 << 20;
/// What a program may take to start, on top of the time for a move.
const START_UP: Duration = Duration::from_secs(10);
/// What a program may take to end, once a pipe is closed.
const GRACE: Duration = Duration::from_millis(500);
/// How often a wait looks for an interruption, or for a child that has died with its pipes still held open.
const TICK: Duration = Duration::from_millis(50);

/// A program that has answered its greeting.
pub(super) struct Process<G: Game> {
    piped: Piped,
    /// These two are dropped after the process has ended.
    _drain: Option<Drain>,
    _scratch: Option<Scratch>,
    /// The rules that it was greeted with.
    pub rules: G::Rules,
    clock: Clock,
    message: Vec<u8>,
    unread: Vec<u8>,
}

impl<G: Game> Process<G> {
    pub(super) fn start(
        bot: &BotCommand,
        command: Command,
        scratch: Option<Scratch>,
        log: Option<Arc<Log>>,
        rules: G::Rules,
        move_timeout: Duration,
    ) -> Result<Process<G>, Fault> {
        let cannot_run = |cause| bot.cannot_run(cause);
        let mut piped = Piped::spawn(command).map_err(cannot_run)?;
        let drain = piped.child.stderr.take().map(|stream| Drain::new(stream, log));
        let mut process = Process {
            piped,
            _drain: drain.transpose().map_err(cannot_run)?,
            _scratch: scratch,
            rules,
            clock: Clock::start(),
            message: Vec::new(),
            unread: Vec::new(),
        };
        let hello = json!({"type": "hello", "format": FORMAT, "game": G::NAME, "rules": rules});
        let answer = process.exchange(&hello, START_UP.saturating_add(move_timeout));
        match answer.and_then(|line| text_at(CANNOT_LAUNCH, &line, r#"{"name": "..."}"#)) {
            Ok(None) => Ok(process),
            Ok(Some(cause)) => Err(process.kill(cannot_run(io::Error::other(format!("{cause:.200}"))))),
            Err(fault) => Err(process.kill(fault)),
        }
    }

    /// The move that the program answers a message with.
    pub(super) fn ask(&mut self, message: &impl Serialize, timeout: Duration) -> Result<String, Fault> {
        const SHAPE: &str = r#"{"move": "..."}"#;
        let line = self.exchange(message, timeout)?;
        let mv = text_at("move", &line, SHAPE)?.ok_or_else(|| Fault::Garbled { line: excerpt(&line), shape: SHAPE })?;
        // Anything more would be taken for the answer to the next message.
        if self.unread.trim_ascii().is_empty() { Ok(mv) } else { Err(Fault::Surplus(excerpt(&self.unread))) }
    }

    /// Ends the program at once for this fault.
    pub(super) fn kill(mut self, fault: Fault) -> Fault {
        let _ = self.piped.child.kill();
        fault
    }

    /// Sends a message, and returns the next line that is not blank.
    fn exchange(&mut self, message: &impl Serialize, timeout: Duration) -> Result<Vec<u8>, Fault> {
        self.message.clear();
        serde_json::to_writer(&mut self.message, message).expect("a message is plain JSON");
        self.message.push(b'\n');
        let started = Instant::now();
        let mut sent = 0;
        let mut scanned = 0;
        let mut begun = false;
        loop {
            let patience = timeout.saturating_sub(self.clock.since(started)).min(TICK);
            let moved = if sent < self.message.len() {
                self.piped.write(&self.message[sent..], patience).inspect(|count| sent += count)
            } else {
                self.piped.read(&mut self.unread, patience)
            };
            while sent == self.message.len() && scanned < self.unread.len() {
                let byte = self.unread[scanned];
                scanned += 1;
                begun |= !byte.is_ascii_whitespace();
                if begun && byte == b'\n' {
                    return Ok(self.unread.drain(..scanned).collect());
                }
            }
            self.check(moved)?;
            if patience.is_zero() {
                return Err(Fault::Timeout(timeout));
            }
        }
    }

    /// Whether an answer may still come, after a read or write with this result.
    fn check(&mut self, moved: io::Result<usize>) -> Result<(), Fault> {
        match moved.map_err(|error| error.kind()) {
            _ if stop_requested() => Err(Fault::Interrupted),
            _ if self.unread.len() > MAX_ANSWER_BYTES => Err(Fault::TooLong(MAX_ANSWER_BYTES)),
            Ok(1..) => Ok(()),
            Err(ErrorKind::WouldBlock | ErrorKind::Interrupted) => {
                self.status_within(Duration::ZERO).map_or(Ok(()), |status| Err(Fault::Ended(status)))
            }
            Ok(0) | Err(_) => Err(self.status_within(GRACE).map_or(Fault::Closed, Fault::Ended)),
        }
    }

    fn status_within(&mut self, patience: Duration) -> Option<ExitStatus> {
        let started = Instant::now();
        loop {
            match self.piped.child.try_wait() {
                Ok(None) if self.clock.since(started) < patience => thread::sleep(Duration::from_micros(200)),
                status => return status.ok().flatten(),
            }
        }
    }
}

impl<G: Game> Drop for Process<G> {
    fn drop(&mut self) {
        self.piped.close_input();
        if self.status_within(GRACE).is_none() {
            let _ = self.piped.child.kill();
            let _ = self.piped.child.wait();
        }
    }
}

/// The text under a key, on a line that must be a JSON object.
fn text_at(key: &str, line: &[u8], shape: &'static str) -> Result<Option<String>, Fault> {
    let line = line.trim_ascii();
    let json = line.strip_prefix(BOM.as_bytes()).unwrap_or(line);
    let object: Map<String, Value> =
        serde_json::from_slice(json).map_err(|_| Fault::Garbled { line: excerpt(line), shape })?;
    Ok(object.get(key).and_then(Value::as_str).map(String::from))
}
