use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::Program;
use super::args::{MoveTimeout, ScreenFlags, TwoBots, seed};
use super::exit::print;
use crate::ai::Roster;
use crate::files;
use crate::game::Record;
use crate::sim::{MAX_GAMES, Sim};
use crate::table::{Sight, transcript};
use crate::terminal::{Console, step_through};

#[derive(clap::Args)]
pub(super) struct Args<G: Program> {
    /// A file of records, or - for standard input
    #[arg(required_unless_present = "seed", conflicts_with_all = ["seed", "bots", "rules"])]
    file: Option<PathBuf>,
    /// Only the game with this index, counted from 0
    #[arg(long, value_name = "I", value_parser = clap::value_parser!(u64).range(..MAX_GAMES))]
    #[arg(allow_negative_numbers = true)]
    index: Option<u64>,
    /// Print each record complete, as a line of JSON
    #[arg(long)]
    json: bool,
    /// Step through each game on the drawn table
    #[arg(long, conflicts_with = "json")]
    step: bool,
    /// Show the hidden cards of unfinished games too
    #[arg(long)]
    reveal: bool,
    #[command(flatten)]
    screen: ScreenFlags,
    /// Play game --index of the `sim` run with this seed, bots and rules
    #[arg(long, value_name = "N", value_parser = seed, requires = "index", help_heading = "Without a file")]
    #[arg(allow_negative_numbers = true)]
    seed: Option<u64>,
    #[command(flatten, next_help_heading = "Without a file")]
    bots: TwoBots,
    #[command(flatten)]
    rules: G::RuleFlags,
    #[command(flatten)]
    _move_timeout: MoveTimeout,
}

impl<G: Program> Args<G> {
    pub fn run(self, roster: &Roster<G>) -> Result<()> {
        let console = &mut self.step.then(|| self.screen.open()).transpose()?;
        let Some(path) = &self.file else {
            let index = self.index.unwrap_or_default();
            let sim = Sim::new(self.bots.resolve(roster)?, index + 1, self.seed.unwrap_or_default());
            return self.show(&sim.rules(self.rules.into()).game(index)?, console);
        };
        let mut games = 0;
        for record in files::records::<G>(path)? {
            let record = record?;
            match self.index {
                None => self.show(&record, console)?,
                Some(index) if index == games => return self.show(&record, console),
                Some(_) => {}
            }
            games += 1;
        }
        ensure!(games > 0, "{} holds no record", path.display());
        ensure!(self.index.is_none(), "{} holds only games 0 to {}", path.display(), games - 1);
        Ok(())
    }

    fn show(&self, record: &Record<G>, console: &mut Option<Console>) -> Result<()> {
        // An unfinished game may yet be resumed.
        let sight = if self.reveal || record.outcome().is_some() { Sight::All } else { Sight::Public };
        match console {
            Some(console) => step_through(record, sight, console),
            None if self.json => print(serde_json::to_string(record)?),
            None => print(transcript(record, sight, self.screen.lang()).join("\n") + "\n"),
        }
    }
}
