use std::fmt;

use anyhow::Result;
use serde::Serialize;
use serde_json::Value;

use super::{Step, Tuning};
use crate::ai::{Entrant, HasBots};
use crate::lab::plot::{Chart, Point, Series};
use crate::lab::{Cell, Report};
use crate::sim::Summary;
use crate::text::{grouped, printable};

/// What tuning changed, and what that gained on deals that it never saw.
#[derive(Serialize)]
pub struct Tuned {
    format: u32,
    version: &'static str,
    game: &'static str,
    rules: Value,
    seed: u64,
    bot: String,
    games: u64,
    params: Vec<Change>,
    /// The mean rise in score over the pool.
    gain: f64,
    gain_ci: Option<[f64; 2]>,
    before: Vec<Summary>,
    after: Vec<Summary>,
    steps: Vec<Step>,
}

#[derive(Serialize)]
struct Change {
    name: String,
    before: f64,
    after: f64,
}

impl Tuned {
    pub(super) fn new<G: HasBots>(
        tuning: &Tuning<G>,
        seed: u64,
        tuned: &Entrant<G>,
        steps: Vec<Step>,
        [before, after]: [Vec<Summary>; 2],
    ) -> Tuned {
        let names = tuning.params.iter().map(|param| &*param.name);
        let change =
            |name: &str| Change { name: name.into(), before: tuning.bot.params()[name], after: tuned.params()[name] };
        let runs = || before.iter().zip(&after);
        let mean = |sum: f64| sum / before.len() as f64;
        let gain = mean(runs().filter_map(|(before, after)| Some(after.score? - before.score?)).sum());
        // Before and after count as independent and the opponents as not, which can only widen the interval.
        let margin = |run: &Summary| run.score_ci.map(|[low, high]| (high - low) / 2.0);
        let margin = runs().map(|(before, after)| Some(margin(before)?.hypot(margin(after)?))).sum::<Option<f64>>();
        Tuned {
            format: 1,
            version: env!("CARGO_PKG_VERSION"),
            game: G::NAME,
            rules: serde_json::json!(tuning.rules),
            seed,
            bot: tuning.bot.name().into(),
            games: steps.last().map_or(0, |step| step.games),
            params: names.map(change).collect(),
            gain,
            gain_ci: margin.map(|margin| [gain - mean(margin), gain + mean(margin)]),
            before,
            after,
            steps,
        }
    }
}

impl fmt::Display for Tuned {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (bot, games, seed) = (printable(&self.bot), grouped(self.games), self.seed);
        writeln!(f, "{}: {bot} tuned over {games} games, seed {seed}\n", self.game)?;
        let names = self.params.iter().map(|change| &change.name).chain(self.after.iter().map(|run| &run.bots[1]));
        let width = names.map(|name| name.chars().count()).fold("Score against".len(), usize::max);
        writeln!(f, "{:width$}  {:>9}  {:>9}", "Parameter", "Before", "After")?;
        for Change { name, before, after } in &self.params {
            writeln!(f, "{:width$}  {before:>9}  {after:>9}", printable(name))?;
        }
        writeln!(f, "\n{:width$}  {:>9}  {:>9}", "Score against", "Before", "After")?;
        for runs in self.before.iter().zip(&self.after).map(<[&Summary; 2]>::from) {
            let [before, after] = runs.map(|run| 100.0 * run.score.unwrap_or_default());
            write!(f, "{:width$}  {before:>7.2} %  {after:>7.2} %", printable(&runs[0].bots[1]))?;
            match runs.iter().flat_map(|run| run.forfeits).sum() {
                0 => writeln!(f)?,
                forfeits => writeln!(f, "  ({} forfeited)", grouped(forfeits))?,
            }
        }
        write!(f, "\nGain on fresh deals: {:+.2} points of score", 100.0 * self.gain)?;
        match self.gain_ci {
            Some([low, high]) => write!(f, "  (95 % interval {:+.2} to {:+.2})", 100.0 * low, 100.0 * high),
            None => Ok(()),
        }
    }
}

impl Report for Tuned {
    fn rows(&self) -> Vec<Vec<Cell>> {
        let header = ["games", "score"].into_iter().chain(self.params.iter().map(|change| &*change.name));
        let row = |step: &Step| {
            [step.games.into(), step.score.into()]
                .into_iter()
                .chain(step.values.iter().map(|&value| value.into()))
                .collect()
        };
        [header.map(Cell::from).collect()].into_iter().chain(self.steps.iter().map(row)).collect()
    }

    fn plot(&self) -> Result<String> {
        let point = |step: &Step| Point { x: step.games as f64, y: 100.0 * step.score, band: None };
        let before = self.before.iter().filter_map(|run| run.score).sum::<f64>() / self.before.len() as f64;
        let chart = Chart {
            title: format!("Score while tuning\n{}: {}\nDashed: before tuning", self.game, printable(&self.bot)),
            x: "Games played".into(),
            y: "Score of the probes (%)".into(),
            series: vec![Series { name: self.bot.clone(), points: self.steps.iter().map(point).collect() }],
            level: Some(100.0 * before),
        };
        chart.svg()
    }
}
