//! The launcher of a confined bot, on Linux.
//!
//! Landlock decides which files a bot can open, and seccomp refuses the calls that would get round it. Where the system
//! allows namespaces, the bot is also *isolated* in them, which makes some of those calls harmless.

mod aliases;
mod namespaces;
mod rights;
mod syscalls;
mod warden;

use std::convert::Infallible;
use std::fs;
use std::io;
use std::os::fd::RawFd;
use std::os::unix::process::CommandExt;
use std::process::{self, Command};

use anyhow::{Context, Result};
use rustix::thread::{CapabilitySet, CapabilitySets, capabilities, set_capabilities};

use super::launching::{CANNOT_LAUNCH, Launch, Step};

/// If this process was started as a launcher, it does that job, and the call does not return.
pub fn launch_if_asked() {
    let Some((launch, step)) = Launch::asked() else { return };
    // Should the machine run out of memory, the kernel ends the largest bot, and not the run. Later steps inherit this.
    let _ = fs::write("/proc/self/oom_score_adj", "1000");
    let Err(error) = take(step, &launch);
    let _greeting = io::stdin().lines().next();
    println!("{}", serde_json::json!({ CANNOT_LAUNCH: format!("{error:#}") }));
    process::exit(1);
}

fn take(step: Step, launch: &Launch) -> Result<Infallible> {
    const CANNOT: &str = "cannot confine it";
    match step {
        Step::Isolate => {
            namespaces::enter(launch).context(CANNOT)?;
            let warden = launch.command(Step::Watch).spawn()?;
            warden::leave_pipes();
            process::exit(warden::exit_code(&warden))
        }
        Step::Watch => {
            if launch.isolated {
                namespaces::lead().context(CANNOT)?;
            }
            process::exit(warden::watch(launch.command(Step::Confine)).context(CANNOT)?)
        }
        Step::Confine => {
            let (program, args) = launch.words.split_first().context("the command is empty")?;
            confine(launch).context(CANNOT)?;
            Err(Command::new(program).args(args).exec().into())
        }
    }
}

/// Gives up, for this process and its children, all but the rights of a bot.
fn confine(launch: &Launch) -> Result<()> {
    close_inherited_files()?;
    give_up_capabilities()?;
    rights::restrict(launch)?;
    syscalls::refuse(launch.isolated)
}

/// Landlock has no say over what is open already, such as a pipe that takes the records.
fn close_inherited_files() -> Result<()> {
    let numbers = fs::read_dir("/proc/self/fd")?.flatten().filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    for number in numbers.filter(|&number| number > 2).collect::<Vec<RawFd>>() {
        // One was the listing's own, and is closed by now.
        let _ = nix::unistd::close(number);
    }
    Ok(())
}

/// Root keeps only its power to open other users' files, as the entries may be.
fn give_up_capabilities() -> Result<()> {
    let kept = capabilities(None)?.permitted & CapabilitySet::DAC_OVERRIDE;
    Ok(set_capabilities(
        None,
        CapabilitySets { effective: kept, permitted: kept, inheritable: CapabilitySet::empty() },
    )?)
}
