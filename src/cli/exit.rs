//! How a command ends: its message and its exit code.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::ai::exec;
use crate::terminal::Left;
use crate::text::printable;

const INTERRUPTED: u8 = 130;

/// The command line was wrong in a way that clap cannot see.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Usage(String);

pub(super) fn usage(cause: impl Display) -> anyhow::Error {
    Usage(cause.to_string()).into()
}

static STOP: AtomicBool = AtomicBool::new(false);

/// From now on Ctrl-C sets the returned flag, and only a second one ends the process.
pub(super) fn stop_flag() -> &'static AtomicBool {
    // If a program that embeds this command line has a handler of its own, that one stays.
    let _ = ctrlc::set_handler(|| {
        if STOP.swap(true, Relaxed) {
            std::process::exit(INTERRUPTED.into());
        }
        exec::interrupt();
    });
    &STOP
}

/// Prints a line on stderr, which may be closed.
pub(super) fn note(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Prints a result on stdout.
pub(super) fn print(result: impl Display) -> anyhow::Result<()> {
    anyhow::Context::context(writeln!(io::stdout(), "{result}"), "cannot write to standard output")
}

pub(super) fn code(result: anyhow::Result<()>) -> ExitCode {
    let closed_pipe = |cause: &(dyn std::error::Error + 'static)| {
        cause.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    };
    match result {
        Err(error) if error.downcast_ref() == Some(&Left::Quit) => ExitCode::SUCCESS,
        Err(error) if error.is::<Left>() => ExitCode::from(INTERRUPTED),
        Err(error) if !error.chain().any(closed_pipe) => {
            note(format_args!("error: {}", printable(&format!("{error:#}"))));
            ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
        }
        _ if STOP.load(Relaxed) => ExitCode::from(INTERRUPTED),
        _ => ExitCode::SUCCESS,
    }
}
