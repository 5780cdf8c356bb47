//! A bot's score over a range of one parameter, or a grid of two.

mod axis;
mod scores;

use std::path::Path;
use std::sync::Mutex;

use anyhow::Result;
pub use axis::{Axis, Span};
use engine::ai::{Entrant, HasBots};
use engine::checkpoint::Work;
use engine::identity::Lineup;
use engine::sim::{Sim, Tally};
use engine::support::threads::{lock, stop_requested};
pub use scores::{Sample, Scores};

use super::{Checkpoint, Monitor};

pub struct Sweep<G: HasBots> {
    /// The bot whose parameters change, and its opponent.
    pub bots: [Entrant<G>; 2],
    /// One or two.
    pub axes: Vec<Axis>,
    pub rules: G::Rules,
    /// The games at each point.
    pub games: u64,
}

/// What has been played at each point, whole or in part. It keeps the points that a later run leaves out.
pub type Progress = Vec<Sample>;

impl<G: HasBots> Sweep<G> {
    /// Every combination of values, the last axis changing fastest.
    pub fn points(&self) -> Vec<Vec<f64>> {
        let mut points = vec![Vec::new()];
        for axis in &self.axes {
            let mut longer = Vec::new();
            for point in &points {
                for &value in &axis.values {
                    longer.push([&point[..], &[value]].concat());
                }
            }
            points = longer;
        }
        points
    }

    /// Opens the checkpoint. A later run may have other values of the same parameters.
    pub fn open(&self, path: Option<&Path>, seed: Option<u64>) -> Result<(Checkpoint<G>, Progress)> {
        let params: Vec<&String> = self.axes.iter().map(|axis| &axis.name).collect();
        let job = serde_json::json!({"game": G::NAME, "rules": self.rules, "params": params, "games": self.games});
        let bots = Lineup::new(&self.bots, self.rules);
        let work = Work { command: "sweep", format: 1, seed, job, free: &[], bots, stopped: &stop_requested };
        let (checkpoint, saved) = Checkpoint::open(path, work, |saved| {
            let progress: Progress = saved.parse()?.state;
            for point in &progress {
                self.sim(&point.values, 0)?.resume(&point.summary)?;
            }
            Ok(progress)
        })?;
        Ok((checkpoint, saved.unwrap_or_default()))
    }

    /// The games of this run's points that have been played.
    pub fn games_in(&self, progress: &Progress) -> u64 {
        let played = |values: &Vec<f64>| Some(progress[place_of(values, progress)?].summary.games);
        self.points().iter().filter_map(played).sum()
    }

    /// The scores of the points that were finished, if any was. The sweep ends early if it is stopped or a bot is edited.
    pub fn run(
        &self,
        checkpoint: &mut Checkpoint<G>,
        mut progress: Progress,
        monitor: Monitor<'_>,
    ) -> Result<Option<Scores>> {
        let mut finished = Vec::new();
        for values in self.points() {
            // Every point has the same deals, so that little of the difference between two is luck.
            let mut sim = self.sim(&values, checkpoint.seed())?;
            let place = place_of(&values, &progress).unwrap_or_else(|| {
                progress.push(Sample { values: values.clone(), summary: sim.standing(&Tally::default()) });
                progress.len() - 1
            });
            let mut latest = sim.resume(&progress[place].summary)?;
            let books = Mutex::new((&mut *checkpoint, &mut progress, &mut latest));
            let standing = |tally: &Tally| {
                let (checkpoint, progress, latest) = &mut *lock(&books);
                latest.clone_from(tally);
                if checkpoint.is_due() {
                    progress[place].summary = sim.standing(tally);
                    checkpoint.save(progress);
                }
            };
            let mut watch = monitor.watch();
            watch.standing = Some(&standing);
            let played = sim.run_with(watch);
            progress[place].summary = sim.standing(&latest);
            let played = played.inspect_err(|_| checkpoint.save(&progress))?;
            if played.interrupted || checkpoint.is_edited() {
                break;
            }
            finished.push(Sample { values, summary: played });
        }
        checkpoint.save(&progress);
        Ok((!finished.is_empty()).then(|| Scores::new(self.axes.clone(), finished)))
    }

    fn sim(&self, values: &[f64], seed: u64) -> Result<Sim<G>> {
        let [mut bot, opponent] = self.bots.clone();
        for (axis, &value) in self.axes.iter().zip(values) {
            bot = bot.with_param(&axis.name, value)?;
        }
        Ok(Sim::new([bot, opponent], self.games, seed).rules(self.rules))
    }
}

fn place_of(values: &[f64], progress: &Progress) -> Option<usize> {
    progress.iter().position(|point| point.values == values)
}
