//! How a command ends: its message and its exit code.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Context, Result};
use engine::files::Clash;
use engine::text::{printable, printable_json};
use engine::threads::{STOP, stop_requested};
use serde::Serialize;

use crate::signals::{self, INTERRUPTED};
use crate::terminal::Left;

/// The command line was wrong in a way that clap cannot see.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Usage(String);

pub(super) fn usage(cause: impl Display) -> anyhow::Error {
    Usage(cause.to_string()).into()
}

/// From now on Ctrl-C sets the returned flag, and only a second one ends the process.
pub(super) fn stop_flag() -> Result<&'static AtomicBool> {
    // A second listener would take the first Ctrl-C for the second.
    static LISTENING: AtomicBool = AtomicBool::new(false);
    let stop_or_exit = |_| {
        if STOP.swap(true, Relaxed) {
            signals::exit_now();
        }
    };
    if !LISTENING.swap(true, Relaxed) {
        signals::on_stop(stop_or_exit).context("cannot listen for Ctrl-C")?;
    }
    Ok(&STOP)
}

/// Prints a line on stderr, which may be closed.
pub(super) fn note(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Prints a result on stdout.
pub(super) fn print(result: impl Display) -> Result<()> {
    writeln!(io::stdout(), "{result}").context("cannot write to standard output")
}

pub(super) fn print_json(result: &impl Serialize) -> Result<()> {
    print(printable_json(serde_json::to_string(result)?))
}

pub(super) fn code(result: Result<()>) -> ExitCode {
    let closed_pipe = |cause: &(dyn std::error::Error + 'static)| {
        cause.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    };
    match result {
        Err(error) if error.downcast_ref() == Some(&Left::Quit) => ExitCode::SUCCESS,
        Err(error) if error.is::<Left>() => ExitCode::from(INTERRUPTED),
        Err(error) if !error.chain().any(closed_pipe) => {
            note(format_args!("error: {}", printable(&format!("{error:#}"))));
            ExitCode::from(if error.is::<Usage>() || error.is::<Clash>() { 2 } else { 1 })
        }
        _ if stop_requested() => ExitCode::from(INTERRUPTED),
        _ => ExitCode::SUCCESS,
    }
}
