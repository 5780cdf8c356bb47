use std::fmt;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::Settings;
use crate::lab::plot::{Chart, Point, Series};
use crate::lab::{Cell, Heading, Report, aligned};
use crate::sim::Summary;
use crate::text::{grouped, printable};

/// How a network learnt, and how it plays in the end on deals that it never saw.
#[derive(Serialize)]
pub struct Trained {
    #[serde(flatten)]
    pub(super) heading: Heading,
    pub(super) self_play: bool,
    pub(super) layers: Vec<usize>,
    pub(super) settings: Settings,
    pub(super) curve: Vec<CurvePoint>,
    pub(super) check: Summary,
}

/// A point of the learning curve.
#[derive(Serialize, Deserialize)]
pub struct CurvePoint {
    pub games: u64,
    pub score: f64,
    pub score_ci: Option<[f64; 2]>,
}

impl Trained {
    fn caption(&self) -> String {
        let how =
            if self.self_play { "of self-play".into() } else { format!("of training against {}", self.check.bots[1]) };
        self.heading.caption(|games| format!("{games} {how}"))
    }
}

impl fmt::Display for Trained {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |point: &CurvePoint| {
            let interval = point.score_ci.map(|[low, high]| format!("{:.1} to {:.1}", 100.0 * low, 100.0 * high));
            vec![grouped(point.games), format!("{:.1} %", 100.0 * point.score), interval.unwrap_or_default()]
        };
        let mut rows =
            vec![vec!["Games".into(), format!("Score against {}", self.check.bots[1]), "95 % interval".into()]];
        rows.extend(self.curve.iter().step_by(5).map(row));
        // Under its own name, the bot would head the summary with "trained against heuristic".
        let mut check = self.check.clone();
        check.bots[0] = "the new network".into();
        write!(f, "{}\n\n{}\n\nThe result, on fresh deals:\n{check}", self.caption(), aligned(&rows, &[1, 2]))
    }
}

impl Report for Trained {
    fn rows(&self) -> Vec<Vec<Cell>> {
        let row = |point: &CurvePoint| {
            let [low, high] = [0, 1].map(|end| point.score_ci.map(|bounds| bounds[end]).into());
            vec![point.games.into(), point.score.into(), low, high]
        };
        let header = ["games", "score", "score_low", "score_high"].map(Cell::from).into();
        [header].into_iter().chain(self.curve.iter().map(row)).collect()
    }

    fn plot(&self) -> Result<String> {
        let point = |point: &CurvePoint| Point {
            x: point.games as f64,
            y: 100.0 * point.score,
            band: point.score_ci.map(|bounds| bounds.map(|bound| 100.0 * bound)),
        };
        let chart = Chart {
            title: format!("Score against {}\n{}", printable(&self.check.bots[1]), self.caption()),
            x: "Games of training".into(),
            y: "Score (%), with its 95 % band".into(),
            series: vec![Series { name: "trained".into(), points: self.curve.iter().map(point).collect() }],
            level: Some(50.0),
        };
        chart.svg()
    }
}
