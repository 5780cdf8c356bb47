//! What a run and the launchers of its confined bots tell each other. A *launcher* is another copy of this program.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

/// The first argument of a launcher.
const LAUNCH: &str = "--launch-confined-bot";
/// The key under which a launcher answers the greeting, if it cannot start the bot.
pub(super) const CANNOT_LAUNCH: &str = "cannot_launch";
/// The most memory that a bot and its children may hold together.
pub(super) const MAX_MEMORY_GIB: u64 = 2;
/// The exit code of a launcher whose bot held more. It lies above those that stand for signals.
pub(super) const OUT_OF_MEMORY: i32 = 213;

/// A bot to be confined.
pub(super) struct Launch {
    /// Whether it gets namespaces of its own.
    pub isolated: bool,
    pub hidden: Vec<PathBuf>,
    /// Its command.
    pub words: Vec<OsString>,
}

/// Each step is a process, which starts the next.
#[derive(Clone, Copy)]
pub(super) enum Step {
    /// Makes the namespaces, of which only a child can be the first process.
    Isolate,
    /// Stays beside the bot as its warden.
    Watch,
    /// Gives up its rights and becomes the bot. No other process could name the bot's folder in `/proc` beforehand.
    #[cfg(target_os = "linux")]
    Confine,
}

impl Launch {
    /// Any further arguments go to the bot.
    pub(crate) fn first_step(&self) -> Command {
        self.command(if self.isolated { Step::Isolate } else { Step::Watch })
    }

    pub(crate) fn command(&self, step: Step) -> Command {
        let mut launcher = Command::new("/proc/self/exe");
        launcher.args([LAUNCH, &(step as u8).to_string(), &self.isolated.to_string()]);
        launcher.args(&self.hidden).arg("--").args(&self.words);
        launcher
    }

    /// What this process was started for, if it is a launcher.
    #[cfg(target_os = "linux")]
    pub(crate) fn asked() -> Option<(Launch, Step)> {
        let mut args = std::env::args_os().skip(1);
        args.next().filter(|first| first == LAUNCH)?;
        let number: usize = args.next()?.to_str()?.parse().ok()?;
        let step = *[Step::Isolate, Step::Watch, Step::Confine].get(number)?;
        let isolated = args.next()?.to_str()?.parse().ok()?;
        let hidden = args.by_ref().take_while(|arg| arg != "--").map(PathBuf::from).collect();
        Some((Launch { isolated, hidden, words: args.collect() }, step))
    }
}
