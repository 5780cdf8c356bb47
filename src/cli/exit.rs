//! How a command ends: its message and its exit code.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Context, Result};
use engine::ai::HasBots;
use engine::checkpoint::Checkpoint;
use engine::files::{Clash, Reserved, is_closed_stdout};
use engine::identity::Interrupted;
use engine::support::text::{printable, printable_json};
use engine::support::threads::{STOP, stop_requested};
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

/// From now on Ctrl-C sets [`STOP`], and only a second one ends the process.
pub(super) fn catch_ctrl_c() -> Result<()> {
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
    Ok(())
}

/// Prints a line on stderr, which may be closed.
pub(super) fn note(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

pub(super) fn note_any(line: Option<impl Display>) {
    line.into_iter().for_each(note);
}

/// Prints a result on stdout.
pub(super) fn print(result: impl Display) -> Result<()> {
    writeln!(io::stdout(), "{result}").context("cannot write to standard output")
}

pub(super) fn print_json(result: &impl Serialize) -> Result<()> {
    print(printable_json(serde_json::to_string(result)?))
}

/// Prints the result of a run, which may have taken hours. It goes to stderr if stdout carries a file, or fails.
pub(super) fn show(result: &(impl Display + Serialize), json: bool, outputs: &Reserved) -> Result<()> {
    show_text(&if json { printable_json(serde_json::to_string(result)?) } else { result.to_string() }, outputs)
}

pub(super) fn show_text(result: &str, outputs: &Reserved) -> Result<()> {
    let printed = if outputs.takes_stdout { Ok(()) } else { print(result) };
    if outputs.takes_stdout || printed.as_ref().is_err_and(|error| !is_closed_stdout(error)) {
        note(result);
    }
    printed
}

pub(super) fn code(result: Result<()>) -> ExitCode {
    match result {
        Err(error) if error.downcast_ref() == Some(&Left::Quit) => ExitCode::SUCCESS,
        Err(error) if error.is::<Left>() || error.is::<Interrupted>() => ExitCode::from(INTERRUPTED),
        Err(error) if !is_closed_stdout(&error) => {
            note(format_args!("error: {}", printable(&format!("{error:#}"))));
            ExitCode::from(if error.is::<Usage>() || error.is::<Clash>() { 2 } else { 1 })
        }
        _ if stop_requested() => ExitCode::from(INTERRUPTED),
        _ => ExitCode::SUCCESS,
    }
}

/// What to tell someone who stopped a run.
pub(super) fn farewell<G: HasBots>(checkpoint: &Checkpoint<G>) -> String {
    match checkpoint.path() {
        Some(_) if checkpoint.failure().is_err() => "Interrupted.".into(),
        Some(path) => printable(&format!("Interrupted. The same command goes on from {}.", path.display())),
        None => "Interrupted; nothing was written. With --checkpoint FILE a run can be resumed.".into(),
    }
}
