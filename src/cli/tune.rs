//! `tune`: searching for a bot's best parameters.

use std::path::PathBuf;

use anyhow::Result;
use engine::ai::{Entrant, Param, Roster};
use engine::files::{self, Content, all_written};

use super::args::{MAX_OPPONENTS, RunFlags, bot_for, count};
use super::bot_file::BotFile;
use super::exit::{catch_ctrl_c, farewell, note, note_any, usage};
use super::outputs::Outputs;
use super::rule_flags::RuleFlags;
use super::{Program, progress};
use crate::lab::tune::{Progress, Tuning};

#[derive(clap::Args)]
pub(super) struct Args<G: Program> {
    /// The bot to tune, from the parameters that it has now
    #[arg(default_value = "heuristic")]
    bot: String,
    /// The opponent, or a pool of them that count equally
    #[arg(long, value_name = "BOT", num_args = 1..=MAX_OPPONENTS, default_value = "heuristic")]
    against: Vec<String>,
    /// The parameters to tune [default: all but handicaps and budgets, such as memory and samples]
    #[arg(long, value_name = "NAME", num_args = 1.., value_delimiter = ',')]
    params: Vec<String>,
    /// Games to spend on the search
    #[arg(long, value_name = "N", value_parser = count, default_value = "20M")]
    games: u64,
    /// Fresh games against each opponent, before and after [default: a fortieth of --games]
    #[arg(long, value_name = "N", value_parser = count)]
    check_games: Option<u64>,
    /// The bot file to write [default: tuned.toml, unless that exists]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Save progress in this file, and go on from it if it exists
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleFlags<G>,
    #[command(flatten)]
    run: RunFlags,
    #[command(flatten)]
    outputs: Outputs,
}

impl<G: Program> Args<G> {
    pub fn run(self, roster: &Roster<G>) -> Result<()> {
        let start = bot_for(self.rules.0, roster, &self.bot)?;
        let tuning = Tuning {
            params: movable(&start, &self.params)?,
            bot: start,
            pool: self.against.iter().map(|spec| bot_for(self.rules.0, roster, spec)).collect::<Result<_>>()?,
            rules: self.rules.0,
            games: self.games,
            check_games: self.check_games.unwrap_or((self.games / 40).max(100)),
        };
        let out = BotFile::new(self.out.as_deref(), "tuned.toml")?;
        let path = self.checkpoint.as_deref();
        let own = [(Content::BotFile, Some(out.path)), (Content::Checkpoint, path)];
        let reserved =
            files::check(tuning.bots().flat_map(Entrant::files), self.outputs.files().into_iter().chain(own))?;
        catch_ctrl_c()?;
        let (mut checkpoint, saved) = tuning.open(path, self.run.seed)?;
        note_any(checkpoint.welcome(saved.as_ref().map_or(0, Progress::games)));

        let games = tuning.games_left(saved.as_ref());
        let result = progress::play(&self.run, games, |monitor| tuning.run(&mut checkpoint, saved, monitor))?;
        let Some((tuned, report)) = result else {
            note(farewell(&checkpoint));
            return checkpoint.failure();
        };

        let about = format!("{} tuned against {}", self.bot, self.against.join(", "));
        all_written([self.outputs.deliver(&report, &reserved), out.write(&tuned, &about), checkpoint.failure()])
    }
}

/// The parameters with these names, or without any those that are not held, in the order declared.
fn movable<G: Program>(bot: &Entrant<G>, names: &[String]) -> Result<Vec<Param>> {
    for name in names {
        bot.params().declared(name.trim()).map_err(usage)?;
    }
    let is_chosen = |param: &&Param| match names {
        [] => !param.held,
        names => names.iter().any(|name| name.trim() == param.name),
    };
    let params = bot.params().iter().map(|(param, _)| param).filter(|param| param.range.start() < param.range.end());
    let (chosen, others): (Vec<&Param>, Vec<&Param>) = params.partition(is_chosen);
    let held: Vec<&str> = others.iter().filter(|param| param.held).map(|param| &*param.name).collect();
    match (&chosen[..], &held[..]) {
        ([], []) => Err(usage(format_args!("{} has no parameter to tune", bot.name()))),
        ([], held) => Err(usage(format_args!(
            "{} has no parameter to tune but a handicap or a budget: {}. --params moves one that it names",
            bot.name(),
            held.join(", ")
        ))),
        _ => Ok(chosen.into_iter().cloned().collect()),
    }
}
