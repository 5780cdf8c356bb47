//! The process above a bot, which ends it if it takes too much memory.
//!
//! A limit of the kernel's would not do. `setrlimit` counts each process apart, and charges a runtime for all that it
//! reserves. A cgroup is not every user's to make.

use std::fs;
use std::path::PathBuf;
use std::process::{Child, Command};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use anyhow::Result;
use rustix::process::{Pid, Signal, WaitOptions, getpid, kill_process, set_child_subreaper, wait};

use crate::exec::launching::{MAX_MEMORY_GIB, OUT_OF_MEMORY};

const BETWEEN_COUNTS: Duration = Duration::from_millis(100);

/// Runs a bot to its end, and gives its exit code.
pub(super) fn watch(mut bot: Command) -> Result<i32> {
    // An orphan then becomes a child of this process, and is still counted.
    set_child_subreaper(Some(getpid()))?;
    let bot = bot.spawn()?;
    leave_pipes();
    let (tell, ended) = mpsc::channel();
    thread::Builder::new().spawn(move || tell.send(exit_code(&bot)))?;
    let code = loop {
        match ended.recv_timeout(BETWEEN_COUNTS) {
            Ok(code) => break code,
            Err(_) if hold_too_much(&descendants()) => break OUT_OF_MEMORY,
            Err(_) => {}
        }
    };
    for process in descendants() {
        let _ = kill_process(process, Signal::KILL);
    }
    Ok(code)
}

/// Leaves standard input and output to the bot, so that the run notices when it closes them.
pub(super) fn leave_pipes() {
    for number in [0, 1] {
        let _ = nix::unistd::close(number);
    }
}

/// Waits for a child, and clears away any others that end meanwhile. A signal is told as a shell tells it.
pub(super) fn exit_code(child: &Child) -> i32 {
    while let Ok(Some((process, status))) = wait(WaitOptions::empty()) {
        if process == Pid::from_child(child) {
            return status.exit_status().unwrap_or(128 + status.terminating_signal().unwrap_or(0));
        }
    }
    1
}

fn descendants() -> Vec<Pid> {
    let mut found = Vec::new();
    let mut unvisited = children(getpid());
    while let Some(process) = unvisited.pop() {
        unvisited.extend(children(process));
        found.push(process);
    }
    found
}

fn children(process: Pid) -> Vec<Pid> {
    let lists: String = threads(process).flat_map(|thread| fs::read_to_string(thread.join("children"))).collect();
    lists.split_whitespace().filter_map(|number| Pid::from_raw(number.parse().ok()?)).collect()
}

fn threads(process: Pid) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// Mapped files are left out, since the kernel can drop them.
fn hold_too_much(processes: &[Pid]) -> bool {
    let held = |process| kibibytes(process, "status", ["RssAnon:", "RssShmem:", "VmSwap:"]).unwrap_or(0);
    // This counts a page once, however many forked workers share it. But it is slow, and a process can withhold it.
    let share = |process| {
        kibibytes(process, "smaps_rollup", ["Pss_Anon:", "Pss_Shmem:", "SwapPss:"]).unwrap_or_else(|| held(process))
    };
    let exceed = |count: &dyn Fn(Pid) -> u64| processes.iter().copied().map(count).sum::<u64>() > MAX_MEMORY_GIB << 20;
    exceed(&held) && exceed(&share)
}

/// The sum of some figures about a process. Any thread can tell them, but the first may have ended.
fn kibibytes(process: Pid, file: &str, keys: [&str; 3]) -> Option<u64> {
    threads(process).find_map(|thread| {
        // The name of the process stands there too, and need not be UTF-8.
        let bytes = fs::read(thread.join(file)).ok()?;
        let text = String::from_utf8_lossy(&bytes);
        let figure = |key| text.lines().find_map(|line| line.strip_prefix(key))?.split_whitespace().next();
        keys.into_iter().map(|key| figure(key)?.parse::<u64>().ok()).sum()
    })
}
