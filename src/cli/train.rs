//! `train`: teaching a network to play.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result};
use engine::ai::{Entrant, Roster, policy};
use engine::files::{self, Content, all_written};
use engine::learning::SHARE_GAMES;
use engine::net::{Network, Weights};
use engine::support::text::{grouped, warn};

use super::args::{RunFlags, bot, count};
use super::bot_file::BotFile;
use super::exit::{catch_ctrl_c, farewell, note, note_any, usage};
use super::outputs::Outputs;
use super::rule_flags::RuleFlags;
use super::{Program, progress};
use crate::lab::Report;
use crate::lab::train::{Plan, Settings, Training};

const MAX_BATCH: u64 = 1 << 15;
const MAX_POOL: usize = 256;
const MAX_SECONDS: u64 = 30 * 24 * 3600;
/// Each share of a batch has a gradient as large as the network.
const MAX_GRADIENT_BYTES: u64 = 4 << 30;

#[derive(clap::Args)]
pub(super) struct Args<G: Program> {
    /// Games to learn from [default: 1M, unless --time is given]
    #[arg(long, value_name = "N", value_parser = count)]
    games: Option<u64>,
    /// Time to learn for, such as 90s, 10m or "1h 30m", up to 30 days. With --games too, the first ends the run
    #[arg(long, value_name = "TIME", value_parser = seconds)]
    time: Option<u64>,
    /// Learn against these bots in turn, in place of self-play. `self` is the network itself. Each of up to 256 gets 32 games at a turn
    #[arg(long, value_name = "BOT", num_args = 1..)]
    against: Vec<String>,
    /// Start from this bot's network, in place of a random one
    #[arg(long, value_name = "BOT", conflicts_with = "layers")]
    from: Option<String>,
    /// The bot file to write, with its .weights and its learning curve as .svg beside it [default: trained.toml]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Keep the network of each point of the learning curve in this folder, as a bot file
    #[arg(long, value_name = "FOLDER")]
    snapshots: Option<PathBuf>,
    /// Save progress in this file, and go on from it if it exists. A finished run goes on with a greater budget, which
    /// counts the earlier runs too; only then may --rate, --entropy, --greed, --batch and --lookahead change
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Fresh games that measure the result [default: a fiftieth of --games]
    #[arg(long, value_name = "N", value_parser = count)]
    check_games: Option<u64>,
    #[command(flatten)]
    rules: RuleFlags<G>,
    #[command(flatten)]
    run: RunFlags,
    /// The widths of the hidden layers, each a multiple of 64 up to 2048; at most 6
    #[arg(long, value_name = "N,...", value_delimiter = ',', default_value = "192,64,64", help_heading = "Learning")]
    layers: Vec<usize>,
    /// Games between two steps. Each thread needs 32, so raise it on more than 8 cores; at most 32768
    #[arg(long, value_name = "N", default_value_t = 256, help_heading = "Learning")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=MAX_BATCH))]
    batch: u64,
    /// The learning rate at the start; it falls to 0
    #[arg(long, value_name = "X", default_value_t = 0.003, value_parser = share, help_heading = "Learning")]
    rate: f32,
    /// The bonus for mixing its moves, at the start and at the end. Raise it if the curve's entropy collapses early
    #[arg(long, num_args = 2, value_names = ["FROM", "TO"], default_values_t = [0.025, 0.004], value_parser = share)]
    #[arg(action = clap::ArgAction::Set, help_heading = "Learning")]
    entropy: Vec<f32>,
    /// The share of the reward that is for points and not for the result, at the start and at the end
    #[arg(long, num_args = 2, value_names = ["FROM", "TO"], default_values_t = [0.5, 0.05], value_parser = share)]
    #[arg(action = clap::ArgAction::Set, help_heading = "Learning")]
    greed: Vec<f32>,
    /// Try every likely move, and play on for this many choices of the mover's. At 0, judge only the move that is made.
    /// At 1, games take twice as long, but a short Briscola run learns more in the same time
    #[arg(long, value_name = "N", default_value_t = 0, help_heading = "Learning")]
    #[arg(value_parser = clap::value_parser!(u8).range(..=20))]
    lookahead: u8,
    #[command(flatten)]
    outputs: Outputs,
}

fn seconds(text: &str) -> Result<u64, &'static str> {
    let seconds = humantime::parse_duration(text.trim()).ok().map(|time| time.as_secs());
    seconds
        .filter(|seconds| (1..=MAX_SECONDS).contains(seconds))
        .ok_or("expected from 1s to 30 days, such as 90s, 10m or 2h")
}

/// The `policy` with this network, whose weights `write` puts in a file.
fn policy_of<G: Program>(network: &Network, write: impl FnOnce(&str, &[u8]) -> Result<PathBuf>) -> Result<Entrant<G>> {
    let bytes = Weights::to_bytes::<G>(network);
    let weights = Weights::from_bytes::<G>(&bytes).map_err(anyhow::Error::msg)?;
    let path = Some(write(&weights.hash, &bytes)?);
    Ok(Entrant::from(policy()).with_weights(Weights { path, ..weights })?)
}

/// Its name holds some of its hash, so that it replaces no other network.
fn write_snapshot<G: Program>(folder: &Path, games: u64, network: &Network) -> Result<()> {
    let mut path = PathBuf::new();
    let bot = policy_of::<G>(network, |hash, bytes| {
        path = folder.join(format!("{games}-{hash:.8}.weights"));
        files::write(&path, bytes).map(|()| path.clone())
    })?;
    let about = format!("A network after {} games of training", grouped(games));
    files::write(&path.with_extension("toml"), bot.to_toml(&about, folder).as_bytes())
}

fn share(text: &str) -> Result<f32, &'static str> {
    text.trim().parse().ok().filter(|share| (0.0..=1.0).contains(share)).ok_or("expected a number from 0 to 1")
}

impl<G: Program> Args<G> {
    pub fn run(self, roster: &Roster<G>) -> Result<()> {
        let from = self.from.as_deref().map(|spec| bot(roster, spec)).transpose()?;
        let training = self.training(from.as_ref(), roster)?;
        let out = BotFile::new(self.out.as_deref(), "trained.toml")?;
        let path = self.checkpoint.as_deref();
        let own = [(Content::BotFile, Some(out.path)), (Content::Checkpoint, path)];
        let reserved = files::check(
            from.iter().chain(training.pool.iter().flatten()).flat_map(Entrant::files),
            self.outputs.files().into_iter().chain(own),
        )?;
        if self.outputs.files().contains(&(Content::Report, Some(&out.path.with_extension("weights")))) {
            return Err(usage("two outputs name the same file: the weights go beside the bot file"));
        }
        catch_ctrl_c()?;
        let (mut checkpoint, saved) = training.open(path, self.run.seed)?;
        note_any(checkpoint.welcome(saved.as_ref().map_or(0, |saved| training.plan.played(saved))));
        let folder = self.snapshots.as_deref();
        if let Some(folder) = folder {
            std::fs::create_dir_all(folder).with_context(|| files::cannot("write", folder))?;
        }
        let lost_snapshot = OnceLock::new();
        let snapshot = |games, network: &Network| {
            if let Some(Err(error)) = folder.map(|folder| write_snapshot::<G>(folder, games, network)) {
                warn(format_args!("{error:#}"));
                let _ = lost_snapshot.set(error);
            }
        };

        let games = training.plan.games_left(saved.as_ref()).filter(|_| self.time.is_none());
        let result =
            progress::play(&self.run, games, |monitor| training.run(&mut checkpoint, saved, &snapshot, monitor))?;
        let saves = all_written([checkpoint.failure(), lost_snapshot.into_inner().map_or(Ok(()), Err)]);
        let Some((network, report)) = result else {
            note(farewell(&checkpoint));
            return saves;
        };
        let against = if self.against.is_empty() { "itself".into() } else { self.against.join(", ") };
        let trained = policy_of::<G>(&network, |_, bytes| out.write_beside("weights", bytes))
            .and_then(|trained| out.write(&trained, &format!("A network trained against {against}")));
        let curve = || out.write_beside("svg", report.plot()?.as_bytes()).map(drop);
        let delivered = self.outputs.deliver(&report, &reserved);
        all_written([trained, delivered, if self.outputs.plot.is_none() { curve() } else { Ok(()) }, saves])
    }

    fn training(&self, from: Option<&Entrant<G>>, roster: &Roster<G>) -> Result<Training<G>> {
        let start = match from {
            Some(bot) => {
                let none = || usage(format_args!("--from {}: it has no network", bot.spec));
                Network::clone(&bot.weights()?.ok_or_else(none)?.network)
            }
            None => Network::new::<G>(&self.layers).map_err(|cause| usage(format_args!("--layers: {cause}")))?,
        };
        let most = MAX_GRADIENT_BYTES / size_of_val(start.values()) as u64 * SHARE_GAMES;
        if self.batch > most {
            return Err(usage(format_args!("with a network this large, --batch is at most {most}")));
        }
        if self.against.len() > MAX_POOL {
            return Err(usage(format_args!("--against takes at most {MAX_POOL} bots")));
        }
        let rival = |spec: &String| (spec.trim() != "self").then(|| bot(roster, spec)).transpose();
        let pool =
            if self.against.is_empty() { vec![None] } else { self.against.iter().map(rival).collect::<Result<_>>()? };
        let (first, rules) = (pool.iter().flatten().next().cloned(), self.rules.0);
        let settings = Settings {
            batch: self.batch.next_multiple_of(SHARE_GAMES),
            rate: self.rate,
            entropy: [self.entropy[0], self.entropy[1]],
            greed: [self.greed[0], self.greed[1]],
            lookahead: self.lookahead.into(),
        };
        Ok(Training {
            start,
            fresh: self.from.is_none(),
            rules: (first.is_some() || rules != G::Rules::default()).then_some(rules),
            yardstick: first.map_or_else(|| bot(roster, "heuristic"), Ok)?,
            pool,
            check_games: self.check_games,
            plan: Plan { games: self.games.or(self.time.is_none().then_some(1_000_000)), seconds: self.time, settings },
        })
    }
}
