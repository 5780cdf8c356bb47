//! Bots in any language: programs that answer JSON Lines on their standard streams.

mod bot;
mod fault;
#[cfg(any(test, not(unix)))]
mod portable;
mod process;
#[cfg(unix)]
mod unix;
mod wire;

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::Duration;

pub(super) use bot::External;
pub use wire::{Wire, question, recorded_view};

use super::fingerprint::ProgramPrint;
use super::{BadBot, HasBots, Kind};
use crate::game::{BySeat, Game};
use crate::stop;
use crate::sync::lock;
use crate::text::printable;
use fault::Fault;
use process::Process;

/// What comes before a command that names a bot.
pub(super) const PREFIX: &str = "exec:";

/// How long a program may take over a move, unless it is told otherwise.
pub(crate) const MOVE_TIMEOUT: Duration = Duration::from_secs(10);

/// The kind of bot that runs a command line, split as a shell would split it.
pub(super) fn kind<G: HasBots>(line: &str, folder: Option<PathBuf>) -> Result<Kind<G>, BadBot> {
    let bad = |cause: &str| BadBot(format!("bot {PREFIX}{line}: {cause}"));
    match shell_words::split(line) {
        Ok(command) if command.is_empty() => Err(bad("a command must follow, as in \"exec:python3 bot.py\"")),
        Ok(command) => Ok(Kind::external(&format!("{PREFIX}{line}"), "An external program", command, folder, &[])),
        Err(cause) => Err(bad(&cause.to_string())),
    }
}

/// A program, shared by all the bots that run it.
pub(super) struct Program {
    name: String,
    pub command: Vec<String>,
    pub folder: Option<PathBuf>,
    /// Taken before the first game, so that it tells of the files as they were run.
    pub print: ProgramPrint,
    pub files: Vec<PathBuf>,
    /// The causes of forfeit that have been explained.
    told: Mutex<BTreeSet<&'static str>>,
}

impl Program {
    pub fn new(name: &str, command: Vec<String>, folder: Option<PathBuf>) -> Program {
        let folder = folder.filter(|folder| !folder.as_os_str().is_empty());
        let (print, files) = ProgramPrint::of(&command, folder.as_deref().unwrap_or(Path::new(".")));
        Program { name: name.into(), command, folder, print, files, told: Mutex::default() }
    }

    fn command(&self) -> io::Result<Command> {
        let (program, args) = self.command.split_first().ok_or_else(|| io::Error::other("the command is empty"))?;
        let mut command = match &self.folder {
            // Systems differ on whether a relative path starts from the old working folder or the new one.
            Some(folder) if program.contains(path::is_separator) => Command::new(path::absolute(folder.join(program))?),
            _ => Command::new(program),
        };
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped());
        Ok(command)
    }

    /// Explains the first forfeit of each cause. Summaries count the rest.
    fn tell(&self, fault: &Fault) {
        if !stop::requested() && lock(&self.told).insert(fault.cause()) {
            let warning = format!("warning: bot {} forfeits a game ({}): {fault}", self.name, fault.cause());
            let _ = io::stderr().write_all((printable(&warning) + "\n").as_bytes());
        }
    }
}

/// How an entrant's programs are run. Other bots ignore it.
#[derive(Clone)]
pub(super) struct Terms<G: Game> {
    pub move_timeout: Duration,
    pub cache: Option<Arc<ProcessCache<G>>>,
}

impl<G: Game> Default for Terms<G> {
    fn default() -> Terms<G> {
        Terms { move_timeout: MOVE_TIMEOUT, cache: None }
    }
}

/// Processes that wait between runs, by the seat that each has played in.
pub(super) type ProcessCache<G> = BySeat<Mutex<Vec<Process<G>>>>;

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::ai::{Entrant, Param, Random};
    use crate::briscola::Briscola;
    use crate::sim::Sim;

    #[test]
    fn a_cache_keeps_its_processes_in_their_seats_until_it_is_dropped() {
        let folder = tempfile::tempdir().unwrap();
        let read_all = |prefix: &str| -> Vec<String> {
            let files = std::fs::read_dir(&folder).unwrap().map(Result::unwrap);
            let files = files.filter(|file| file.file_name().to_string_lossy().starts_with(prefix));
            files.map(|file| std::fs::read_to_string(file.path()).unwrap()).collect()
        };
        let command = vec!["sh".into(), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/bots/bot.sh").into()];
        let params = [Param::new("greed", 0.0, 0.0..=9.0, "")];
        let cache = Entrant::from(Kind::<Briscola>::external("sh", "", command, Some(folder.path().into()), &params))
            .keeping_processes();
        for run in 1..=3u8 {
            let bots = [cache.clone().with_param("greed", run.into()).unwrap(), Random::kind().into()];
            assert_eq!(Sim::new(bots, 2, run.into()).threads(1).run().unwrap().forfeits, [0, 0]);
        }
        assert_eq!((read_all("heard").len(), read_all("ended").len()), (2, 0));
        for heard in read_all("heard") {
            assert_ne!(heard.contains(r#""seat":0"#), heard.contains(r#""seat":1"#));
            assert_eq!([1, 2, 3].map(|run| heard.matches(&format!(r#"{{"greed":{run}.0}}"#)).count()), [19; 3]);
        }
        drop(cache);
        assert_eq!(read_all("ended").len(), 2);
    }
}
