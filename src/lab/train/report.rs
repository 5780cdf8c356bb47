//! A training run's report, as text, rows and a plot.

use std::fmt;

use anyhow::Result;
use engine::sim::Summary;
use engine::support::interval::in_percent;
use engine::support::text::{grouped, printable};
use serde::Serialize;

use super::plan::{CurvePoint, Settings};
use crate::lab::plot::{Chart, Point, Series};
use crate::lab::{Cell, Heading, Report, aligned};

/// How a network learnt, and how it plays in the end on deals that it never saw.
#[derive(Serialize)]
pub struct Trained {
    #[serde(flatten)]
    pub(super) heading: Heading,
    pub(super) self_play: bool,
    pub(super) pool: Vec<String>,
    pub(super) layers: Vec<usize>,
    pub(super) settings: Settings,
    pub(super) curve: Vec<CurvePoint>,
    pub(super) check: Summary,
}

impl Trained {
    fn caption(&self) -> String {
        let how = if self.self_play {
            "of self-play".into()
        } else {
            format!("of training against {}", printable(&self.pool.join(", ")))
        };
        self.heading.caption(|games| format!("{games} {how}"))
    }
}

impl fmt::Display for Trained {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |point: &CurvePoint| {
            let interval = point.score_ci.map(|interval| in_percent(interval, 1));
            let [entropy, loss] =
                [point.entropy, point.value_loss].map(|mean| mean.map(|mean| format!("{mean:.3}")).unwrap_or_default());
            vec![
                grouped(point.games),
                format!("{:.1} %", 100.0 * point.score),
                interval.unwrap_or_default(),
                entropy,
                loss,
            ]
        };
        let score = format!("Score against {}", self.check.bots[1]);
        let mut rows = vec![["Games", &score, "95 % interval", "Entropy", "Value loss"].map(String::from).into()];
        let shown = self.curve.iter().enumerate().filter(|(at, _)| at % 5 == 0 || at + 1 == self.curve.len());
        rows.extend(shown.map(|(_, point)| row(point)));
        // Under its own name, the bot would head the summary with "trained against heuristic".
        let mut check = self.check.clone();
        check.bots[0] = "the new network".into();
        write!(f, "{}\n\n{}\n\nThe result, on fresh deals:\n{check}", self.caption(), aligned(&rows, &[1, 2, 3, 4]))
    }
}

impl Report for Trained {
    fn rows(&self) -> Vec<Vec<Cell>> {
        let row = |point: &CurvePoint| {
            let [low, high] = [0, 1].map(|end| point.score_ci.map(|bounds| bounds[end]).into());
            vec![point.games.into(), point.score.into(), low, high, point.entropy.into(), point.value_loss.into()]
        };
        let header = ["games", "score", "score_low", "score_high", "entropy", "value_loss"].map(Cell::from).into();
        [header].into_iter().chain(self.curve.iter().map(row)).collect()
    }

    fn plot(&self) -> Result<String> {
        let point = |point: &CurvePoint| Point::in_percent(point.games as f64, point.score, point.score_ci);
        let chart = Chart {
            title: format!("Score against {}\n{}", printable(&self.check.bots[1]), self.caption()),
            x: "Games of training".into(),
            y: "Score (%), with its 95 % band".into(),
            series: vec![Series { name: "trained".into(), points: self.curve.iter().map(point).collect() }],
            level: Some(50.0),
        };
        let panel = |name: &str, mean: fn(&CurvePoint) -> Option<f64>| {
            let points =
                self.curve.iter().filter_map(|it| Some(Point { x: it.games as f64, y: mean(it)?, band: None }));
            Series { name: name.into(), points: points.collect() }
        };
        chart.svg_above(&[panel("Entropy, nats", |point| point.entropy), panel("Value loss", |point| point.value_loss)])
    }
}
