//! A bot's score over a range of one parameter, or a grid of two.

mod axis;
mod scores;

use anyhow::Result;
pub use axis::{Axis, Span};
use engine::ai::{Entrant, HasBots};
use engine::sim::Sim;
use scores::Sample;
pub use scores::Scores;

use super::Monitor;

pub struct Sweep<G: HasBots> {
    /// The bot whose parameters change, and its opponent.
    pub bots: [Entrant<G>; 2],
    /// One or two.
    pub axes: Vec<Axis>,
    pub rules: G::Rules,
    /// The games at each point.
    pub games: u64,
    /// Every point is played on this seed's deals, so that little of the difference between two is luck.
    pub seed: u64,
}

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

    /// The scores, or nothing if the run was stopped.
    pub fn run(&self, monitor: Monitor<'_>) -> Result<Option<Scores>> {
        let mut samples = Vec::new();
        for values in self.points() {
            let [mut bot, opponent] = self.bots.clone();
            for (axis, &value) in self.axes.iter().zip(&values) {
                bot = bot.with_param(&axis.name, value)?;
            }
            let summary =
                Sim::new([bot, opponent], self.games, self.seed).rules(self.rules).run_with(monitor.watch())?;
            if monitor.stopped() {
                return Ok(None);
            }
            samples.push(Sample { values, summary });
        }
        Ok(Some(Scores::new(self.axes.clone(), samples)))
    }
}
