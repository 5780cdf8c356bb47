//! The signals that ask a command to end: Ctrl-C, `kill` and a hangup.

use std::io;
use std::time::{Duration, Instant};

use engine::files;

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
fn listen(mut handler: impl FnMut(Stopped) + Send + 'static) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new(
        [SIGHUP, SIGINT, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal)),
    )?;
    std::thread::Builder::new().spawn(move || {
        for signal in signals.forever() {
            handler(if signal == SIGTERM { Stopped::Terminated } else { Stopped::Interrupted });
        }
    })?;
    Ok(())
}

#[cfg(not(unix))]
fn listen(mut handler: impl FnMut(Stopped) + Send + 'static) -> io::Result<()> {
    // If a program that embeds this command line has a handler of its own, that one stays.
    let _ = ctrlc::set_handler(move || handler(Stopped::Interrupted));
    Ok(())
}

/// Whether the process was started with this signal ignored, as `nohup` does.
#[cfg(target_os = "linux")]
fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    ignored.is_some_and(|ignored| ignored >> (signal - 1) & 1 == 1)
}

#[cfg(all(unix, not(target_os = "linux")))]
use child_survives as is_ignored;

/// Only Linux tells safe code which signals are ignored. But a child inherits that, so elsewhere one can try.
#[cfg(all(unix, any(test, not(target_os = "linux"))))]
fn child_survives(signal: i32) -> bool {
    let mut shell = std::process::Command::new("/bin/sh");
    shell.args(["-c", &format!("kill -{signal} $$")]);
    shell.output().is_ok_and(|output| output.status.success())
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::process::Command;

    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    use super::*;

    #[test]
    fn a_child_tells_what_linux_tells() {
        for signal in [SIGHUP, SIGINT, SIGTERM] {
            assert_eq!(child_survives(signal), is_ignored(signal), "signal {signal}");
        }
    }

    #[test]
    fn so_it_does_under_nohup() {
        let tests = std::env::current_exe().unwrap();
        let output = Command::new("nohup").arg(tests).arg("a_child_tells_what_linux_tells").output().unwrap();
        assert!(String::from_utf8_lossy(&output.stdout).contains("ok. 1 passed"), "{output:?}");
    }
}
