use std::path::PathBuf;
use std::sync::atomic::AtomicU64;
use std::sync::{Mutex, OnceLock};
use std::time::Instant;

use anyhow::Result;
use engine::ai::Roster;
use engine::files::{all_written, is_closed_stdout};
use engine::sim::outputs::Outputs;
use engine::sim::{Evidence, MAX_SHARDS, Sim, Sprt, Tally, Watch};
use engine::support::interval::in_percent;
use engine::support::text::grouped;
use engine::support::threads::{STOP, in_pool, lock, stop_requested};

use super::args::{RunFlags, TwoBots, bot_for, count};
use super::exit::{catch_ctrl_c, farewell, note, note_any, show, usage};
use super::rule_flags::RuleFlags;
use super::{Program, progress};

const GAMES: u64 = 100_000;
const MOST_GAMES: u64 = 100_000_000;

#[derive(clap::Args)]
pub(super) struct Args<G: Program> {
    /// Games to play: 1000000, 1_000_000, 1e6 or 1M [default: 100k, or at most 100M with --sprt or --precision]
    #[arg(long, value_name = "N", value_parser = count)]
    games: Option<u64>,
    #[command(flatten)]
    bots: TwoBots,
    #[command(flatten)]
    rules: RuleFlags<G>,
    #[command(flatten)]
    run: RunFlags,
    /// Also give the score without the luck of the cards, which needs fewer games
    #[arg(long)]
    luck: bool,
    /// Let this bot meet the second on the same deals, and give the first one's gain over it
    #[arg(long, value_name = "BOT")]
    baseline: Option<String>,
    /// Stop once the interval is within so many percentage points (pp) either way
    #[arg(long, value_name = "PP", conflicts_with_all = ["sprt", "shard"])]
    precision: Option<f64>,
    /// Save progress in this file, and go on from it if it exists
    #[arg(long, value_name = "FILE", conflicts_with_all = ["csv", "record", "decisions"])]
    checkpoint: Option<PathBuf>,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
    /// Write a row a game to this file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write every game's record to this file, as JSON Lines
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Write a row for each choice of either bot to this CSV file
    #[arg(long, value_name = "FILE")]
    decisions: Option<PathBuf>,
    /// Play only part I of N, counted from 1; `merge` joins the parts
    #[arg(long, value_name = "I/N", value_parser = shard, requires = "seed")]
    #[arg(conflicts_with_all = ["sprt", "alpha", "beta"])]
    shard: Option<[u64; 2]>,
    /// Stop once it is settled whether the first bot leads by ELO0 or by ELO1
    #[arg(long, num_args = 2, value_names = ["ELO0", "ELO1"], action = clap::ArgAction::Set)]
    sprt: Option<Vec<f64>>,
    /// The SPRT's chance of accepting ELO1 when ELO0 is true
    #[arg(long, value_name = "P", default_value_t = Sprt::ERROR_RATE, requires = "sprt")]
    alpha: f64,
    /// The SPRT's chance of accepting ELO0 when ELO1 is true
    #[arg(long, value_name = "P", default_value_t = Sprt::ERROR_RATE, requires = "sprt")]
    beta: f64,
}

fn shard(text: &str) -> Result<[u64; 2], String> {
    let number = |text: &str| text.trim().parse().ok();
    match text.split_once('/').and_then(|(index, count)| number(index).zip(number(count))) {
        Some((index @ 1.., count @ ..=MAX_SHARDS)) if index <= count => Ok([index, count]),
        _ => Err(format!("expected I/N such as 3/8, with I from 1 to N and N at most {}", grouped(MAX_SHARDS))),
    }
}

impl<G: Program> Args<G> {
    fn sim(&self, roster: &Roster<G>) -> Result<Sim<G>> {
        let stops_early = self.sprt.is_some() || self.precision.is_some();
        let games = self.games.unwrap_or(if stops_early { MOST_GAMES } else { GAMES });
        let mut sim =
            Sim::new(self.bots.resolve(roster, self.rules.0)?, games, self.run.seed_or_fresh()).rules(self.rules.0);
        if self.luck {
            sim = sim.luck();
        }
        if let Some(spec) = &self.baseline {
            sim = sim.baseline(bot_for(self.rules.0, roster, spec)?);
        }
        if let Some(points) = self.precision {
            sim = sim.precision(points);
        }
        if let Some(&[elo0, elo1]) = self.sprt.as_deref() {
            sim = sim.sprt(Sprt::new(elo0, elo1).error_rates(self.alpha, self.beta));
        }
        if let Some([index, count]) = self.shard {
            sim = sim.shard(index, count);
        }
        Ok(sim)
    }

    pub fn run(self, roster: &Roster<G>) -> Result<()> {
        let mut sim = self.sim(roster)?;
        let share = sim.share().map_err(usage)?;
        catch_ctrl_c()?;
        let outputs =
            Outputs { csv: self.csv, record: self.record, decisions: self.decisions, checkpoint: self.checkpoint };
        let mut drafts = outputs.open(&mut sim, self.run.seed.is_some(), &stop_requested)?;

        note_any(drafts.checkpoint.as_ref().and_then(|checkpoint| checkpoint.welcome(drafts.reused)));

        let pool = self.run.pool()?;
        let bar = crate::bar::Bar::new(share.end - share.start, "games");
        let is_shown = !bar.is_hidden();
        let started = Instant::now();
        let progress = |games| bar.inc(games);
        let latest_evidence = Mutex::new(None);
        let evidence = |evidence| *lock(&latest_evidence) = Some(evidence);
        let resumed = OnceLock::new();
        let standing = |tally: &Tally| {
            resumed.get_or_init(|| {
                bar.resume_at(tally.games);
                [tally.games, tally.turns]
            });
            if is_shown && let Some(estimate) = tally.estimate() {
                let test = lock(&latest_evidence)
                    .map_or(String::new(), |evidence: Evidence| format!(", LLR {:.2}", evidence.llr));
                let interval = in_percent(estimate.sample.interval(), 1);
                bar.set_message(format!("{} {:.1} % ({interval}){test}", estimate.name, 100.0 * estimate.sample.mean));
            }
        };
        let in_lanes = AtomicU64::new(0);
        let mut watch = Watch::default();
        watch.stop = Some(&STOP);
        watch.progress = Some(&progress);
        watch.evidence = Some(&evidence);
        watch.standing = Some(&standing);
        watch.in_lanes = Some(&in_lanes);
        let result = in_pool(&pool, || drafts.fill(&sim, watch));
        let seconds = started.elapsed().as_secs_f64();
        drop(bar);

        let summary = result?;
        let farewell = drafts.checkpoint.as_ref().filter(|_| summary.interrupted).map(farewell);
        let reserved = std::mem::take(&mut drafts.reserved);
        let written = drafts.finish();
        if written.as_ref().is_err_and(is_closed_stdout) {
            return written;
        }
        let shown = show(&summary, self.json, &reserved);
        if shown.is_ok() {
            let [games_before, turns_before] = resumed.into_inner().unwrap_or_default();
            let played = summary.games - games_before;
            let [games, turns] =
                [played, summary.turns - turns_before].map(|done| grouped((done as f64 / seconds) as u64));
            let threads = pool.current_num_threads();
            let engine = progress::engine(in_lanes.into_inner(), played);
            note(format_args!("{seconds:.2} s, {games} games/s, {turns} turns/s, threads: {threads}, {engine}"));
        }
        note_any(farewell);
        all_written([shown, written])
    }
}
