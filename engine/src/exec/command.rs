//! The command that starts an external bot.

use std::collections::HashSet;
use std::io;
use std::path::{self, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Mutex;

use super::confinement::{Confinement, Scratch};
use super::fault::Fault;
use crate::support::text::warn;
use crate::support::threads::lock;
use crate::support::threads::stop_requested;

/// The command that starts an external bot, shared by all the bots that run it.
pub struct BotCommand {
    pub(super) name: String,
    pub words: Vec<String>,
    pub folder: Option<PathBuf>,
    /// The files that it names.
    pub files: Vec<PathBuf>,
    /// The causes of forfeit that have been explained.
    told: Mutex<HashSet<&'static str>>,
}

impl BotCommand {
    pub fn new(name: &str, words: Vec<String>, folder: Option<PathBuf>) -> BotCommand {
        let folder = folder.filter(|folder| !folder.as_os_str().is_empty());
        let command = BotCommand { name: name.into(), words, folder, files: Vec::new(), told: Mutex::default() };
        BotCommand { files: command.named_files(), ..command }
    }

    /// The command to spawn, and its temporary folder if it is confined.
    pub(super) fn to_spawn(&self, confinement: Option<&Confinement>) -> io::Result<(Command, Option<Scratch>)> {
        let (program, args) = self.words.split_first().ok_or_else(|| io::Error::other("the command is empty"))?;
        let program = match &self.folder {
            // Systems differ on whether a relative path starts from the old working folder or the new one.
            Some(folder) if program.contains(path::is_separator) => path::absolute(folder.join(program))?,
            _ => program.into(),
        };
        let (launcher, scratch) = confinement.map(|confinement| confinement.launcher(&program)).transpose()?.unzip();
        let mut command = launcher.unwrap_or_else(|| Command::new(program));
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Ok((command, scratch))
    }

    pub(super) fn cannot_run(&self, cause: io::Error) -> Fault {
        Fault::Spawn { program: self.words.first().cloned().unwrap_or_default(), cause }
    }

    /// Explains the first forfeit of each cause. Summaries count the rest.
    pub(super) fn tell(&self, cause: &'static str, explanation: &str) {
        if !stop_requested() && lock(&self.told).insert(cause) {
            warn(format_args!("bot {} forfeits a game ({cause}): {explanation}", self.name));
        }
    }
}
