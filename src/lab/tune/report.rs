//! A tuning run's report, as text, rows and a plot.

use std::fmt;

use anyhow::Result;
use engine::ai::{Entrant, HasBots, Param};
use engine::sim::Summary;
use engine::support::interval::decimals;
use engine::support::text::grouped;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::lab::plot::{Chart, Point, Series};
use crate::lab::{Cell, Heading, Report, aligned};

/// What tuning changed, and what that gained on deals that it never saw.
#[derive(Serialize)]
pub struct Tuned {
    #[serde(flatten)]
    heading: Heading,
    bot: String,
    params: Vec<Change>,
    /// The mean rise in score over the pool.
    gain: f64,
    gain_ci: Option<[f64; 2]>,
    /// Whether that interval lies above 0.
    found: bool,
    before: Vec<Summary>,
    after: Vec<Summary>,
    steps: Vec<Step>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Step {
    pub games: u64,
    /// The mean score of the step's probes, which lie around the parameters and so do a little worse.
    pub score: f64,
    pub values: Vec<f64>,
}

#[derive(Serialize)]
struct Change {
    name: String,
    before: Value,
    after: Value,
}

impl Tuned {
    pub(super) fn new<G: HasBots>(
        [bot, tuned]: [&Entrant<G>; 2],
        params: &[Param],
        steps: Vec<Step>,
        [before, after]: [Vec<Summary>; 2],
    ) -> Tuned {
        let change = |param: &Param| {
            let [before, after] = [bot, tuned].map(|bot| param.json(bot.params()[&param.name]));
            Change { name: param.name.to_string(), before, after }
        };
        let runs = || before.iter().zip(&after);
        let mean = |sum: f64| sum / before.len() as f64;
        let gain = mean(runs().filter_map(|(before, after)| Some(after.score? - before.score?)).sum());
        let gain_ci = gain_margins(&before, &after).map(|[below, above]| [gain - mean(below), gain + mean(above)]);
        Tuned {
            heading: Heading::of(&after[0]).with_games(steps.last().map_or(0, |step| step.games)),
            bot: bot.name().into(),
            params: params.iter().map(change).collect(),
            gain,
            gain_ci,
            found: gain_ci.is_some_and(|[low, _]| low > 0.0),
            before,
            after,
            steps,
        }
    }

    pub(super) fn is_no_better(&self) -> bool {
        self.gain <= 0.0
    }

    fn caption(&self) -> String {
        self.heading.caption(|games| format!("{} tuned over {games}", self.bot))
    }

    fn table(&self) -> String {
        let header = |what| [what, "Before", "After"].map(String::from).into();
        let change =
            |Change { name, before, after }: &Change| vec![name.clone(), before.to_string(), after.to_string()];
        let scores = |runs: (&Summary, &Summary)| {
            let runs = <[&Summary; 2]>::from(runs);
            let mut row = vec![runs[0].bots[1].clone()];
            row.extend(runs.map(|run| format!("{:.2} %", 100.0 * run.score.unwrap_or_default())));
            let forfeits = runs.iter().flat_map(|run| run.forfeits).sum();
            row.extend((forfeits > 0).then(|| format!("({} forfeited)", grouped(forfeits))));
            row
        };
        let mut rows = vec![header("Parameter")];
        rows.extend(self.params.iter().map(change).chain([Vec::new(), header("Score against")]));
        rows.extend(self.before.iter().zip(&self.after).map(scores));
        aligned(&rows, &[0])
    }
}

/// How far the interval of the summed gains reaches below them and above. Before and after count as independent and the
/// opponents as not, which can only widen it.
fn gain_margins(before: &[Summary], after: &[Summary]) -> Option<[f64; 2]> {
    let margins = |run: &Summary| {
        let score = run.score?;
        run.score_ci.map(|[low, high]| [score - low, high - score])
    };
    let mut sums = [0.0; 2];
    for (before, after) in before.iter().zip(after) {
        let [before_below, before_above] = margins(before)?;
        let [after_below, after_above] = margins(after)?;
        sums[0] += after_below.hypot(before_above);
        sums[1] += after_above.hypot(before_below);
    }
    Some(sums)
}

impl fmt::Display for Tuned {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n\n{}", self.caption(), self.table())?;
        write!(f, "\nGain on fresh deals: {:+.2} pp", 100.0 * self.gain)?;
        if let Some(interval) = self.gain_ci {
            let [low, high] = interval.map(|end| 100.0 * end);
            let decimals = decimals([low, high], 2);
            write!(f, "  (95 % interval {low:+.decimals$} to {high:+.decimals$})")?;
        }
        if self.is_no_better() {
            write!(f, "\nThe search found nothing better, so the bot file keeps the values from before.")?;
        } else if !self.found {
            write!(f, "\nThe search found nothing that is surely better: so small a gain may be chance.")?;
        }
        Ok(())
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
        let point = |step: &Step| Point::in_percent(step.games as f64, step.score, None);
        let before = self.before.iter().filter_map(|run| run.score).sum::<f64>() / self.before.len() as f64;
        let chart = Chart {
            title: format!("Score while tuning\n{}\nDashed: before tuning", self.caption()),
            x: "Games played".into(),
            y: "Score of the probes (%)".into(),
            series: vec![Series { name: self.bot.clone(), points: self.steps.iter().map(point).collect() }],
            level: Some(100.0 * before),
        };
        chart.svg()
    }
}
