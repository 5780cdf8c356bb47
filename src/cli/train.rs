use std::path::PathBuf;

use anyhow::Result;

use super::args::{RunFlags, bot, count};
use super::bot_file::BotFile;
use super::exit::{note, usage};
use super::outputs::Outputs;
use super::{Program, progress};
use crate::ai::{Entrant, Policy, Roster};
use crate::files;
use crate::lab::train::{SHARE_GAMES, Settings, Training};
use crate::lab::{Checkpoint, Report};
use crate::net::{Network, Weights};

const MAX_BATCH: u64 = 1 << 15;
/// Each share of a batch has a gradient as large as the network.
const MAX_GRADIENT_BYTES: u64 = 4 << 30;

#[derive(clap::Args)]
pub(super) struct Args<G: Program> {
    /// Games to learn from
    #[arg(long, value_name = "N", value_parser = count, default_value = "1M", allow_negative_numbers = true)]
    games: u64,
    /// Learn a best response to this bot, in place of self-play
    #[arg(long, value_name = "BOT")]
    against: Option<String>,
    /// Start from this bot's network, in place of a random one
    #[arg(long, value_name = "BOT", conflicts_with = "layers")]
    from: Option<String>,
    /// The bot file to write, with its .weights and its learning curve as .svg beside it [default: trained.toml]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Save progress in this file, and go on from it if it exists
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Fresh games that measure the result [default: a fiftieth of --games]
    #[arg(long, value_name = "N", value_parser = count, allow_negative_numbers = true)]
    check_games: Option<u64>,
    #[command(flatten)]
    rules: G::RuleFlags,
    #[command(flatten)]
    run: RunFlags,
    /// The widths of the hidden layers, each a multiple of 64
    #[arg(long, value_name = "N,...", value_delimiter = ',', default_value = "192,64,64", help_heading = "Learning")]
    layers: Vec<usize>,
    /// Games between two steps. Each thread needs 32
    #[arg(long, value_name = "N", default_value_t = 256, help_heading = "Learning")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=MAX_BATCH))]
    batch: u64,
    /// The learning rate at the start; it falls to 0
    #[arg(long, value_name = "X", default_value_t = 0.003, value_parser = share, help_heading = "Learning")]
    rate: f32,
    /// The bonus for mixing its moves, at the start and at the end
    #[arg(long, num_args = 2, value_names = ["FROM", "TO"], default_values_t = [0.025, 0.004], value_parser = share)]
    #[arg(action = clap::ArgAction::Set, help_heading = "Learning")]
    entropy: Vec<f32>,
    /// The share of the reward that is for points and not for the result, at the start and at the end
    #[arg(long, num_args = 2, value_names = ["FROM", "TO"], default_values_t = [0.5, 0.05], value_parser = share)]
    #[arg(action = clap::ArgAction::Set, help_heading = "Learning")]
    greed: Vec<f32>,
    #[command(flatten)]
    outputs: Outputs,
}

fn share(text: &str) -> Result<f32, &'static str> {
    text.trim().parse().ok().filter(|share| (0.0..=1.0).contains(share)).ok_or("expected a number from 0 to 1")
}

impl<G: Program> Args<G> {
    pub fn run(self, roster: &Roster<G>) -> Result<()> {
        let from = self.from.as_deref().map(|spec| bot(roster, spec)).transpose()?;
        let training = self.training(from.as_ref(), roster)?;
        let (out, path) = (BotFile::new(self.out.as_deref(), "trained.toml")?, self.checkpoint.as_deref());
        let rival = training.against.as_slice();
        files::check(
            from.iter().chain(rival).flat_map(Entrant::files),
            &[&self.outputs.paths(), &[Some(out.path), path]],
        )?;
        if self.outputs.paths().contains(&Some(&out.path.with_extension("weights"))) {
            return Err(usage("two outputs name the same file: the weights go beside the bot file"));
        }
        let (mut checkpoint, saved) = Checkpoint::open(path, "train", self.run.seed, training.job()?, rival)?;

        let games = training.games_left(saved.as_ref());
        let result = progress::play(&self.run, games, |monitor| training.run(&mut checkpoint, saved, monitor))?;
        let Some((network, report)) = result else {
            note(checkpoint.farewell());
            return Ok(());
        };
        let weights_file = out.write_beside("weights", &Weights::to_bytes::<G>(&network))?;
        let weights = Weights { path: Some(weights_file), ..Weights::of::<G>(&network).map_err(anyhow::Error::msg)? };
        let about = format!("A network trained against {}", self.against.as_deref().unwrap_or("itself"));
        let trained = Entrant::<G>::from(Policy::kind()).with_weights(weights)?;
        out.write(&trained, &about)?;
        let delivered = self.outputs.deliver(&report);
        if self.outputs.plot.is_none() {
            out.write_beside("svg", report.plot()?.as_bytes())?;
        }
        delivered
    }

    fn training(&self, from: Option<&Entrant<G>>, roster: &Roster<G>) -> Result<Training<G>> {
        let start = match from {
            Some(bot) => {
                let none = || usage(format_args!("--from {}: it has no network", bot.spec));
                Network::clone(&bot.weights()?.ok_or_else(none)?.network)
            }
            None => Network::new::<G>(&self.layers).map_err(|cause| usage(format_args!("--layers: {cause}")))?,
        };
        let most = MAX_GRADIENT_BYTES / size_of_val(&start.values[..]) as u64 * SHARE_GAMES;
        if self.batch > most {
            return Err(usage(format_args!("with a network this large, --batch is at most {most}")));
        }
        let against = self.against.as_deref().map(|spec| bot(roster, spec)).transpose()?;
        let rules: G::Rules = self.rules.into();
        Ok(Training {
            start,
            fresh: self.from.is_none(),
            yardstick: against.clone().map_or_else(|| bot(roster, "heuristic"), Ok)?,
            rules: (against.is_some() || rules != G::Rules::default()).then_some(rules),
            against,
            games: self.games,
            check_games: self.check_games.unwrap_or((self.games / 50).max(1000)),
            settings: Settings {
                batch: self.batch.next_multiple_of(SHARE_GAMES),
                rate: self.rate,
                entropy: [self.entropy[0], self.entropy[1]],
                greed: [self.greed[0], self.greed[1]],
            },
        })
    }
}
