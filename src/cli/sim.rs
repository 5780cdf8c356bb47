use std::io::Write;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;

use super::args::{RunFlags, TwoBots, count};
use super::exit::{note, print, stop_flag, usage};
use super::{Program, progress};
use crate::ai::Roster;
use crate::files::{OutputFile, cannot};
use crate::sim::{Error, Sim, Summary, Watch};
use crate::text::grouped;

#[derive(clap::Args)]
pub(super) struct Args<G: Program> {
    /// Games to play: 1000000, 1_000_000, 1e6 or 1M
    #[arg(long, value_name = "N", value_parser = count, default_value = "100k", allow_negative_numbers = true)]
    games: u64,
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
}

impl<G: Program> Args<G> {
    pub fn run(self, roster: &Roster<G>) -> Result<()> {
        let sim = Sim::new(self.bots.resolve(roster)?, self.games, self.run.seed_or_fresh()).rules(self.rules.into());
        let stop = stop_flag();
        let mut csv = self.csv.as_deref().map(OutputFile::create).transpose()?;
        let mut records = self.record.as_deref().map(OutputFile::create).transpose()?;
        if csv.as_ref().zip(records.as_ref()).is_some_and(|(csv, records)| csv.clashes_with(records)) {
            return Err(usage("--csv and --record name the same file"));
        }

        let pool = self.run.pool()?;
        let bar = progress::bar(self.games, "games");
        let started = Instant::now();
        let progress = |games| bar.inc(games);
        let watch =
            Watch { csv: sink(&mut csv), records: sink(&mut records), stop: Some(stop), progress: Some(&progress) };
        let result = pool.install(|| sim.run_with(watch));
        let seconds = started.elapsed().as_secs_f64();
        bar.finish_and_clear();

        let summary = result.map_err(|error| match (error, &csv, &records) {
            (Error::Csv(cause), Some(file), _) | (Error::Records(cause), _, Some(file)) => {
                anyhow::Error::new(cause).context(cannot("write", file.path()))
            }
            (error, ..) => error.into(),
        })?;
        [csv, records].into_iter().flatten().try_for_each(OutputFile::finish)?;
        print_summary(&summary, self.json)?;
        let [games, turns] = [summary.games, summary.turns].map(|done| grouped((done as f64 / seconds) as u64));
        note(format_args!("{seconds:.2} s, {games} games/s, {turns} turns/s, threads: {}", pool.current_num_threads()));
        Ok(())
    }
}

fn sink(file: &mut Option<OutputFile>) -> Option<&mut (dyn Write + Send)> {
    file.as_mut().map(|file| file as _)
}

pub(super) fn print_summary(summary: &Summary, json: bool) -> Result<()> {
    if json { print(serde_json::to_string(summary)?) } else { print(summary) }
}
