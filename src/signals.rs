//! The signals that ask a command to end: Ctrl-C, `kill` and a hangup.

use std::io;
use std::time::{Duration, Instant};

use crate::files;

/// The exit code of a command that a signal has stopped.
pub const INTERRUPTED: u8 = 130;
/// `timeout` signals its child and then the child's group, so a repeat within this time is the same request.
const ECHO: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stopped {
    /// By `kill`, as a service is.
    #[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has SIGTERM"))]
    Terminated,
    Interrupted,
}

/// Calls `handler` on a thread of its own for each request to end.
pub fn on_stop(mut handler: impl FnMut(Stopped) + Send + 'static) -> io::Result<()> {
    let mut last: Option<Instant> = None;
    listen(move |how| {
        if last.is_none_or(|last| last.elapsed() > ECHO) {
            last = Some(Instant::now());
            handler(how);
        }
    })
}

/// Ends the process without waiting for its threads, and takes its unfinished files away.
pub fn exit_now() -> ! {
    let _no_more_files = files::abandon_claims();
    std::process::exit(INTERRUPTED.into())
}

#[cfg(unix)]
fn listen(handler: impl FnMut(Stopped) + Send + 'static) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new(
        [SIGHUP, SIGINT, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal)),
    )?;
    let how = |signal| if signal == SIGTERM { Stopped::Terminated } else { Stopped::Interrupted };
    std::thread::Builder::new().spawn(move || signals.forever().map(how).for_each(handler)).map(drop)
}

#[cfg(not(unix))]
fn listen(mut handler: impl FnMut(Stopped) + Send + 'static) -> io::Result<()> {
    // If a program that embeds this command line has a handler of its own, that one stays.
    let _ = ctrlc::set_handler(move || handler(Stopped::Interrupted));
    Ok(())
}

/// Whether the process was started with this signal ignored, as `nohup` does. Only Linux tells that to safe code.
/// Elsewhere a hangup is left as it was found.
#[cfg(unix)]
fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    ignored.map_or(signal == signal_hook::consts::SIGHUP, |ignored| ignored >> (signal - 1) & 1 == 1)
}
