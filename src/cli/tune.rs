//! `tune`: searching for a bot's best parameters.

use std::path::PathBuf;

use anyhow::Result;
use engine::ai::{Entrant, Param, Roster};
use engine::files;

use super::args::{RunFlags, bot, count};
use super::bot_file::BotFile;
use super::exit::{note, usage};
use super::outputs::Outputs;
use super::{Program, progress};
use crate::lab::tune::Tuning;

const MAX_OPPONENTS: usize = 64;

#[derive(clap::Args)]
pub(super) struct Args<G: Program> {
    /// The bot to tune, from the parameters that it has now
    #[arg(default_value = "heuristic")]
    bot: String,
    /// The opponent, or a pool of them that count equally
    #[arg(long, value_name = "BOT", num_args = 1..=MAX_OPPONENTS, default_value = "heuristic")]
    against: Vec<String>,
    /// The parameters to tune [default: all]
    #[arg(long, value_name = "NAME", num_args = 1.., value_delimiter = ',')]
    params: Vec<String>,
    /// Games to spend on the search
    #[arg(long, value_name = "N", value_parser = count, default_value = "20M", allow_negative_numbers = true)]
    games: u64,
    /// Fresh games against each opponent, before and after [default: a fortieth of --games]
    #[arg(long, value_name = "N", value_parser = count, allow_negative_numbers = true)]
    check_games: Option<u64>,
    /// The bot file to write [default: tuned.toml, unless that exists]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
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
        let start = bot(roster, &self.bot)?;
        let tuning = Tuning {
            params: movable(&start, &self.params)?,
            bot: start,
            pool: self.against.iter().map(|spec| bot(roster, spec)).collect::<Result<_>>()?,
            rules: self.rules.into(),
            games: self.games,
            check_games: self.check_games.unwrap_or((self.games / 40).max(100)),
        };
        let out = BotFile::new(self.out.as_deref(), "tuned.toml")?;
        let path = self.checkpoint.as_deref();
        let _reserved = files::check(
            tuning.bots().iter().flat_map(Entrant::files),
            &[&self.outputs.paths(), &[Some(out.path), path]],
        )?;
        let (mut checkpoint, saved) = tuning.open(path, self.run.seed)?;

        let games = tuning.games_left(saved.as_ref());
        let result = progress::play(&self.run, games, |monitor| tuning.run(&mut checkpoint, saved, monitor))?;
        let Some((tuned, report)) = result else {
            note(checkpoint.farewell());
            return Ok(());
        };

        let about = format!("{} tuned against {}", self.bot, self.against.join(", "));
        out.write(&tuned, &about)?;
        self.outputs.deliver(&report)
    }
}

/// The parameters with these names, or all if there are none, in the order declared.
fn movable<G: Program>(bot: &Entrant<G>, names: &[String]) -> Result<Vec<Param>> {
    for name in names {
        bot.params().declared(name.trim()).map_err(usage)?;
    }
    let chosen = |param: &&Param| names.is_empty() || names.iter().any(|name| name.trim() == param.name);
    let params = bot.params().iter().map(|(param, _)| param).filter(chosen);
    let params: Vec<Param> = params.filter(|param| param.range.start() < param.range.end()).cloned().collect();
    if params.is_empty() { Err(usage(format_args!("{} has no parameter to tune", bot.name()))) } else { Ok(params) }
}
