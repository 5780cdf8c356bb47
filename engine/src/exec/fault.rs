//! The ways in which a program fails.

use std::io;
use std::process::ExitStatus;
use std::time::Duration;

/// A bot that could not be made ready to play.
#[derive(Debug, thiserror::Error)]
#[error("bot {bot} did not start: {cause}")]
pub struct NotStarted {
    pub bot: String,
    pub cause: String,
}

/// What went wrong with a program.
#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("cannot run {program:?}: {cause}")]
    Spawn { program: String, cause: io::Error },
    #[error("it ended without an answer ({0})")]
    Ended(ExitStatus),
    #[error("it closed its standard input or output")]
    Closed,
    #[error("it gave no answer in {0:?}; does it flush its output after each line?")]
    Timeout(Duration),
    #[error("it wrote more than {0} bytes in answer to one message")]
    TooLong(usize),
    #[error("it wrote {0:?} after its answer; anything else belongs on standard error")]
    Surplus(String),
    #[error("it wrote {line:?} in place of {shape}; anything else belongs on standard error")]
    Garbled { line: String, shape: &'static str },
    #[error("it played {played:?}, and the legal moves were {legal}")]
    Illegal { played: String, legal: String },
    #[error("the run was interrupted")]
    Interrupted,
}

impl Fault {
    /// The reason by which records and summaries know the forfeit.
    pub(crate) fn cause(&self) -> &'static str {
        match self {
            Fault::Spawn { .. } | Fault::Ended(_) | Fault::Closed => "crashed",
            Fault::Timeout(_) => "timeout",
            Fault::TooLong(_) | Fault::Surplus(_) => "flooded",
            Fault::Garbled { .. } | Fault::Illegal { .. } => "illegal move",
            Fault::Interrupted => "interrupted",
        }
    }
}

/// The start of a program's output, for a message.
pub(super) fn excerpt(output: &[u8]) -> String {
    const BYTES: usize = 80;
    let output = output.trim_ascii();
    let (start, rest) = output.split_at(output.len().min(BYTES));
    format!("{}{}", String::from_utf8_lossy(start), if rest.is_empty() { "" } else { "…" })
}
