use std::path::PathBuf;
use std::sync::atomic::AtomicU64;
use std::time::Instant;

use anyhow::Result;
use engine::ai::{Entrant, Roster};
use engine::sim::outputs::Outputs;
use engine::sim::{MAX_SHARDS, Sim, Sprt, Summary, Watch};
use engine::text::grouped;

use super::args::{RunFlags, TwoBots, count};
use super::exit::{note, print, print_json, stop_flag, usage};
use super::{Program, progress};

const GAMES: u64 = 100_000;
const SPRT_GAMES: u64 = 100_000_000;

#[derive(clap::Args)]
pub(super) struct Args<G: Program> {
    /// Games to play: 1000000, 1_000_000, 1e6 or 1M [default: 100k, or at most 100M with --sprt]
    #[arg(long, value_name = "N", value_parser = count, allow_negative_numbers = true)]
    games: Option<u64>,
    #[command(flatten)]
    bots: TwoBots,
    #[command(flatten)]
    rules: G::RuleFlags,
    #[command(flatten)]
    run: RunFlags,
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
    #[arg(allow_negative_numbers = true)]
    sprt: Option<Vec<f64>>,
    /// The SPRT's chance of accepting ELO1 when ELO0 is true
    #[arg(long, value_name = "P", default_value_t = Sprt::ERROR_RATE, requires = "sprt", allow_negative_numbers = true)]
    alpha: f64,
    /// The SPRT's chance of accepting ELO0 when ELO1 is true
    #[arg(long, value_name = "P", default_value_t = Sprt::ERROR_RATE, requires = "sprt", allow_negative_numbers = true)]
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
    fn sim(&self, bots: [Entrant<G>; 2]) -> Sim<G> {
        let games = self.games.unwrap_or(if self.sprt.is_some() { SPRT_GAMES } else { GAMES });
        let sim = Sim::new(bots, games, self.run.seed_or_fresh()).rules(self.rules.into());
        match (self.sprt.as_deref(), self.shard) {
            (Some(&[elo0, elo1]), _) => sim.sprt(Sprt::new(elo0, elo1).error_rates(self.alpha, self.beta)),
            (_, Some([index, count])) => sim.shard(index, count),
            _ => sim,
        }
    }

    pub fn run(self, roster: &Roster<G>) -> Result<()> {
        let sim = self.sim(self.bots.resolve(roster)?);
        let share = sim.share().map_err(usage)?;
        let stop = stop_flag()?;
        let mut drafts = Outputs { csv: self.csv, record: self.record, decisions: self.decisions }.open(&sim)?;

        let pool = self.run.pool()?;
        let bar = progress::bar(share.end - share.start, "games");
        let started = Instant::now();
        let progress = |games| bar.inc(games);
        let evidence = |evidence| bar.set_message(format!("at most; {evidence}"));
        let in_lanes = AtomicU64::new(0);
        let mut watch = Watch::default();
        watch.stop = Some(stop);
        watch.progress = Some(&progress);
        watch.evidence = Some(&evidence);
        watch.in_lanes = Some(&in_lanes);
        let result = pool.install(|| drafts.fill(&sim, watch));
        let seconds = started.elapsed().as_secs_f64();
        bar.finish_and_clear();

        let summary = result?;
        drafts.finish()?;
        print_summary(&summary, self.json)?;
        let [games, turns] = [summary.games, summary.turns].map(|done| grouped((done as f64 / seconds) as u64));
        let threads = pool.current_num_threads();
        let engine = progress::engine(in_lanes.into_inner(), summary.games);
        note(format_args!("{seconds:.2} s, {games} games/s, {turns} turns/s, threads: {threads}, {engine}"));
        Ok(())
    }
}

pub(super) fn print_summary(summary: &Summary, json: bool) -> Result<()> {
    if json { print_json(summary) } else { print(summary) }
}
