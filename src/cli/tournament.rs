use std::path::PathBuf;

use anyhow::Result;

use super::args::{RunFlags, bot, count};
use super::exit::{note, usage};
use super::outputs::Outputs;
use super::{Program, progress};
use crate::ai::{Entrant, Roster};
use crate::files;
use crate::lab::Checkpoint;
use crate::lab::tournament::Tournament;
use crate::players::LEVELS;

const MAX_BOTS: usize = 32;
/// With these, the default tournament would take hours.
const SLOW: [&str; 2] = ["search", "champion"];

#[derive(clap::Args)]
pub(super) struct Args<G: Program> {
    /// The bots, each of which meets every other [default: the fast built-in ones]
    #[arg(value_name = "BOT")]
    bots: Vec<String>,
    /// Games in each pairing, rounded up to whole pairs
    #[arg(long, value_name = "N", value_parser = count, default_value = "100k", allow_negative_numbers = true)]
    games: u64,
    /// Save progress in this file, and go on from it if it exists
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    #[command(flatten)]
    rules: G::RuleFlags,
    #[command(flatten)]
    run: RunFlags,
    #[command(flatten)]
    outputs: Outputs,
}

impl<G: Program> Args<G> {
    pub fn run(self, roster: &Roster<G>) -> Result<()> {
        let specs: Vec<&str> = match self.bots.len() {
            0 => roster.names().filter(|name| !LEVELS.contains(name) && !SLOW.contains(name)).collect(),
            2..=MAX_BOTS => self.bots.iter().map(String::as_str).collect(),
            given => return Err(usage(format_args!("a tournament takes from 2 to {MAX_BOTS} bots, not {given}"))),
        };
        let bots = specs.into_iter().map(|spec| bot(roster, spec)).collect::<Result<_>>()?;
        let tournament = Tournament::new(bots, self.rules.into(), self.games);
        let path = self.checkpoint.as_deref();
        files::check(tournament.bots().iter().flat_map(Entrant::files), &[&self.outputs.paths(), &[path]])?;
        let (mut checkpoint, saved) =
            Checkpoint::open(path, "tournament", self.run.seed, tournament.job(), tournament.bots())?;
        let saved = tournament.resume(saved.unwrap_or_default())?;
        let games = tournament.games_left(&saved);
        match progress::play(&self.run, games, |monitor| tournament.run(&mut checkpoint, saved, monitor))? {
            Some(standings) => self.outputs.deliver(&standings)?,
            None => note(checkpoint.farewell()),
        }
        Ok(())
    }
}
