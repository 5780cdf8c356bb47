//! A sweep's report, as text, rows and a plot.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::Result;
use engine::sim::stats::Pairs;
use engine::sim::{Summary, forfeits_in_words};
use engine::support::interval::in_percent;
use engine::support::text::printable;
use serde::{Deserialize, Serialize};

use super::Axis;
use crate::lab::plot::{Chart, HeatMap, Point, Series};
use crate::lab::{Cell, Heading, Report, aligned};

/// The result of a sweep.
#[derive(Serialize)]
pub struct Scores {
    #[serde(flatten)]
    heading: Heading,
    bots: [String; 2],
    axes: Vec<Axis>,
    /// The index of the first point with the highest score.
    best: usize,
    /// The interval of its score, which allows for that choice.
    best_ci: Option<[f64; 2]>,
    points: Vec<Sample>,
    /// Whether the last points are missing.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub interrupted: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Sample {
    /// A value for each axis.
    pub values: Vec<f64>,
    pub summary: Summary,
}

impl Sample {
    fn percent(&self) -> f64 {
        100.0 * self.summary.score.unwrap_or_default()
    }
}

impl Scores {
    pub(super) fn new(axes: Vec<Axis>, points: Vec<Sample>) -> Scores {
        let mut best = 0;
        for (at, point) in points.iter().enumerate() {
            if point.percent() > points[best].percent() {
                best = at;
            }
        }
        let pairs = Pairs(points[best].summary.pairs);
        let best_ci = pairs.show_spread().then(|| pairs.of_bot().interval_if_picked(points.len()));
        let first = &points[0].summary;
        let interrupted = points.len() < axes.iter().map(|axis| axis.values.len()).product();
        Scores { heading: Heading::of(first), bots: first.bots.clone(), axes, best, best_ci, points, interrupted }
    }

    fn caption(&self) -> String {
        let cut = if self.interrupted { " (interrupted)" } else { "" };
        self.heading.caption(|games| format!("{}, {games} a point{cut}", self.bots.join(" against ")))
    }

    /// The best point, with its settings as a bot's name takes them.
    fn verdict(&self) -> String {
        let best = &self.points[self.best];
        let settings = self.axes.iter().zip(&best.values).map(|(axis, value)| format!("{}={value}", axis.name));
        let settings = settings.collect::<Vec<_>>().join(",");
        let interval =
            self.best_ci.map(|ends| format!(" (95 % interval {}, allowing for the choice)", in_percent(ends, 2)));
        let interval = interval.unwrap_or_default();
        printable(&format!("Best: {settings} scores {:.2} %{interval}", best.percent()))
    }

    fn list(&self, axis: &Axis) -> String {
        let row = |point: &Sample| {
            let elo = point.summary.elo.map_or("unbounded".into(), |elo| format!("{elo:+.1}"));
            let interval = point.summary.score_ci.map_or("-".into(), |interval| in_percent(interval, 2));
            vec![point.values[0].to_string(), format!("{:.2}", point.percent()), interval, elo]
        };
        let mut rows = vec![[&axis.name, "Score %", "95 % interval", "Elo"].map(String::from).to_vec()];
        rows.extend(self.points.iter().map(row));
        aligned(&rows, &[])
    }

    fn grid(&self, down: &Axis, across: &Axis) -> String {
        let mut rows = vec![[String::new()].into_iter().chain(across.values.iter().map(f64::to_string)).collect()];
        for (value, points) in down.values.iter().zip(self.points.chunks(across.values.len())) {
            let scores = points.iter().map(|point| format!("{:.2}", point.percent()));
            rows.push([value.to_string()].into_iter().chain(scores).collect());
        }
        let legend = printable(&format!("Score %, with {} down and {} across", down.name, across.name));
        format!("{legend}\n{}", aligned(&rows, &[]))
    }

    /// The games forfeited at all points, by bot and cause.
    fn forfeits(&self) -> BTreeMap<(&String, &String), u64> {
        let mut forfeits = BTreeMap::new();
        for (bot, causes) in self.points.iter().flat_map(|point| self.bots.iter().zip(&point.summary.forfeit_causes)) {
            for (cause, count) in causes {
                *forfeits.entry((bot, cause)).or_default() += count;
            }
        }
        forfeits
    }

    fn curve(&self, title: String, axis: &Axis) -> Chart {
        let point = |Sample { values, summary: run }: &Sample| {
            Point::in_percent(values[0], run.score.unwrap_or_default(), run.score_ci)
        };
        let series = vec![Series { name: self.bots[0].clone(), points: self.points.iter().map(point).collect() }];
        // An even score far from the curve would only flatten it.
        let level = Some(50.0).filter(|even| self.points.iter().any(|point| (point.percent() - even).abs() < 5.0));
        Chart { title, x: axis.name.clone(), y: "Score (%), with its 95 % band".into(), series, level }
    }

    fn heat_map(&self, title: String, x: &Axis, y: &Axis) -> HeatMap {
        let [x, y] = [x, y].map(|axis| (axis.name.clone(), axis.values.clone()));
        let cells = self.points.iter().map(Sample::percent).collect();
        HeatMap { title, x, y, z: "Score (%)".into(), cells, marked: Some(self.best) }
    }
}

impl fmt::Display for Scores {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let table = match &self.axes[..] {
            [down, across] => self.grid(down, across),
            axes => self.list(&axes[0]),
        };
        write!(f, "{}\n\n{table}\n\n{}", self.caption(), self.verdict())?;
        for ((bot, cause), count) in self.forfeits() {
            write!(f, "\n{}", forfeits_in_words(bot, cause, count))?;
        }
        Ok(())
    }
}

impl Report for Scores {
    fn rows(&self) -> Vec<Vec<Cell>> {
        let figures =
            ["score", "score_low", "score_high", "elo", "wins", "draws", "losses", "forfeits", "opponent_forfeits"];
        let mut rows = vec![self.axes.iter().map(|axis| &*axis.name).chain(figures).map(Cell::from).collect()];
        for Sample { values, summary: run } in &self.points {
            let [low, high] = [0, 1].map(|end| run.score_ci.map(|ends| ends[end]));
            let mut row: Vec<Cell> = values.iter().copied().map(Cell::exact).collect();
            row.extend([run.score, low, high, run.elo].map(Cell::from));
            row.extend([run.wins[0], run.draws, run.wins[1], run.forfeits[0], run.forfeits[1]].map(Cell::from));
            rows.push(row);
        }
        rows
    }

    fn plot(&self) -> Result<String> {
        let names = self.axes.iter().map(|axis| printable(&axis.name)).collect::<Vec<_>>().join(" and ");
        let title = format!("Score by {names}\n{}\n{}", self.caption(), self.verdict());
        match &self.axes[..] {
            [x, y] => self.heat_map(title, x, y).svg(),
            axes => self.curve(title, &axes[0]).svg(),
        }
    }
}
