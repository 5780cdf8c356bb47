//! `tournament`: many bots against each other, with ratings.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use engine::ai::{Entrant, Roster};
use engine::exec::MOVE_TIMEOUT;
use engine::files::{self, Content, Output, all_written};
use engine::game::rules_in_force;
use engine::support::text::{counted, warn};
use engine::support::threads::{in_pool, stop_requested};
use serde_json::json;

use super::args::{RunFlags, bot_for, count};
use super::exit::{catch_ctrl_c, farewell, note, usage};
use super::outputs::{Outputs, write_if_named};
use super::rule_flags::RuleFlags;
use super::{Program, progress};
use crate::lab::tournament::{Field, LeftOut, Logs, Spool, Tournament};
use crate::players::LEVELS;

const MAX_BOTS: usize = 256;
/// With these, the default tournament would take hours.
const SLOW: [&str; 2] = ["search", "champion"];

#[derive(clap::Args)]
pub(super) struct Args<G: Program> {
    /// The bots, each of which meets every other [default: the fast built-in ones]
    #[arg(value_name = "BOT")]
    bots: Vec<String>,
    /// Games in each pairing, rounded up to whole pairs
    #[arg(long, value_name = "N", value_parser = count, default_value = "100k")]
    games: u64,
    /// The first bot plays each of the others, and they do not meet
    #[arg(long, requires = "bots")]
    gauntlet: bool,
    /// Leave out any bot that cannot start, in place of failing
    #[arg(long)]
    keep_going: bool,
    /// Do not confine external bots: let them write files, use the network and read the run's own files
    #[arg(long)]
    trust: bool,
    /// Save progress in this file. If it exists, play only the pairings that it lacks
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleFlags<G>,
    #[command(flatten)]
    run: RunFlags,
    #[command(flatten)]
    outputs: Outputs,
    /// Write the result to this file as a web page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write every game's record to this file, as JSON Lines
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Keep each external bot's standard error in a file of its own in this folder
    #[arg(long, value_name = "FOLDER")]
    logs: Option<PathBuf>,
}

impl<G: Program> Args<G> {
    pub fn run(self, roster: &Roster<G>) -> Result<()> {
        let specs: Vec<&str> = match self.bots.len() {
            0 => roster.names().filter(|name| !LEVELS.contains(name) && !SLOW.contains(name)).collect(),
            2..=MAX_BOTS => self.bots.iter().map(String::as_str).collect(),
            given => return Err(usage(format_args!("a tournament takes from 2 to {MAX_BOTS} bots, not {given}"))),
        };
        let mut field = self.field(&specs, roster)?;
        let logs = self.logs.as_deref().map(|folder| Logs::new(folder, &field.bots)).transpose()?;
        let reserved = self.check_paths(&field, logs.as_ref())?;
        if !self.trust
            && let Some(warning) = field.confine(&self.secrets(logs.as_ref())?)?
        {
            note(warning);
        }
        let rules = self.rules.0;
        let checkpoint = self.checkpoint.as_deref();
        catch_ctrl_c()?;
        let mut tournament = Tournament::open(field, rules, self.games, self.run.seed, checkpoint)?;
        if let Some(logs) = &logs {
            tournament.log_to(logs)?;
        }
        if self.keep_going {
            in_pool(&self.run.pool()?, || tournament.field.try_starting(rules));
            if stop_requested() {
                note(farewell(tournament.checkpoint()));
                return Ok(());
            }
            for bot in tournament.field.left_out() {
                note(bot.in_words());
            }
            tournament.field.check()?;
        } else if let Some(cause) = tournament.field.first_failure() {
            bail!(cause.clone());
        }
        for change in &tournament.changes {
            warn(format_args!("{change}, so its pairings are played again"));
        }
        if let Some(path) = &self.record {
            let again = tournament.keep_games(Spool::open(checkpoint, path)?)? as u64;
            if again > 0 {
                note(format_args!(
                    "The checkpoint lacks the records of {}, which will be played again.",
                    counted(again, "pairing")
                ));
            }
        }
        let left = tournament.pairings_left().len();
        let all = tournament.field.schedule().len();
        if let Some(welcome) = tournament.checkpoint().welcome(tournament.games_played()) {
            note(format_args!("{welcome} That leaves {left} of {} to play.", counted(all as u64, "pairing")));
        }

        let Some(standings) = progress::play(&self.run, tournament.games_left(), |monitor| tournament.run(monitor))?
        else {
            note(farewell(tournament.checkpoint()));
            return tournament.checkpoint().failure();
        };
        if let Some(times) = standings.times_in_words() {
            note(format_args!("\n{times}\n"));
        }
        let command = self.command(&specs, &tournament);
        all_written([
            self.outputs.deliver(&standings, &reserved),
            write_if_named(self.html.as_deref(), || standings.page(&command)),
            self.record.as_ref().map_or(Ok(()), |path| tournament.write_games(path)),
            tournament.checkpoint().failure(),
        ])
    }

    fn field(&self, specs: &[&str], roster: &Roster<G>) -> Result<Field<G>> {
        let mut bots = Vec::new();
        let mut unreadable = Vec::new();
        for (place, &spec) in specs.iter().enumerate() {
            match bot_for(self.rules.0, roster, spec) {
                Ok(bot) => bots.push(bot),
                Err(error) if !self.keep_going || (self.gauntlet && place == 0) => return Err(error),
                Err(error) => unreadable.push(LeftOut { bot: spec.trim().into(), cause: error.to_string() }),
            }
        }
        Ok(Field::new(bots, unreadable, self.gauntlet))
    }

    /// Every file that the run writes.
    fn files<'a>(&'a self, spool: Option<&'a Path>, logs: Option<&'a Logs>) -> impl Iterator<Item = Output<'a>> {
        let own = [
            (Content::Checkpoint, self.checkpoint.as_deref()),
            (Content::Spool, spool),
            (Content::Report, self.html.as_deref()),
            (Content::Records, self.record.as_deref()),
        ];
        let logs = logs.map(Logs::paths).unwrap_or_default().into_iter().map(|path| (Content::Report, path));
        self.outputs.files().into_iter().chain(own).chain(logs)
    }

    fn check_paths(&self, field: &Field<G>, logs: Option<&Logs>) -> Result<files::Reserved> {
        let spool = self.checkpoint.as_deref().filter(|_| self.record.is_some()).map(Spool::path_beside);
        // A bot file that could not be read is still somebody's work.
        let inputs = field
            .bots
            .iter()
            .flat_map(Entrant::files)
            .chain(self.bots.iter().map(Path::new).filter(|_| self.keep_going));
        files::check(inputs, self.files(spool.as_deref(), logs))
    }

    /// The files that could tell a bot the deals. An earlier run may have left a spool that this one does not use.
    fn secrets(&self, logs: Option<&Logs>) -> Result<Vec<PathBuf>> {
        let spool = self.checkpoint.as_deref().map(Spool::path_beside);
        let outputs = self.files(spool.as_deref(), logs).filter_map(|(_, path)| path).map(PathBuf::from);
        Ok(outputs.chain(logs.map(Logs::existing).transpose()?.into_iter().flatten()).collect())
    }

    /// The command line that plays the same games, without the flags for files and threads.
    fn command(&self, specs: &[&str], tournament: &Tournament<G>) -> String {
        let program =
            std::env::args_os().next().and_then(|path| Some(Path::new(&path).file_stem()?.to_str()?.to_owned()));
        let mut flags = format!("--games {} --seed {}", self.games, tournament.checkpoint().seed());
        let switches = json!({"gauntlet": self.gauntlet, "keep_going": self.keep_going, "trust": self.trust});
        for (name, number) in rules_in_force(&json!(self.rules.0)).chain(rules_in_force(&switches)) {
            flags += &format!(" --{}", name.replace('_', "-"));
            flags.extend(number.map(|number| format!(" {number}")));
        }
        if let Some(timeout) =
            tournament.field.bots.first().map(|bot| bot.conditions.move_timeout).filter(|&time| time != MOVE_TIMEOUT)
        {
            flags += &format!(" --move-timeout {}", timeout.as_secs_f64());
        }
        format!("{} tournament {} {flags}", program.as_deref().unwrap_or(G::NAME), shell_words::join(specs))
    }
}
