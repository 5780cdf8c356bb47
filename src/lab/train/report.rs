use std::fmt;

use anyhow::Result;
use serde::Serialize;

use super::{Mark, Settings, Training};
use crate::ai::HasBots;
use crate::lab::plot::{Chart, Point, Series};
use crate::lab::{Cell, Heading, Report, aligned};
use crate::sim::Summary;
use crate::text::{grouped, printable};

/// How a network learnt, and how it plays in the end on deals that it never saw.
#[derive(Serialize)]
pub struct Trained {
    #[serde(flatten)]
    heading: Heading,
    self_play: bool,
    layers: Vec<usize>,
    settings: Settings,
    curve: Vec<Mark>,
    check: Summary,
}

impl Trained {
    pub(super) fn new<G: HasBots>(training: &Training<G>, curve: Vec<Mark>, check: Summary) -> Trained {
        let Training { settings, start, against, .. } = training;
        Trained {
            heading: Heading::of(&check).with_games(training.games_left(None)),
            self_play: against.is_none(),
            layers: start.widths(),
            settings: *settings,
            curve,
            check,
        }
    }

    fn caption(&self) -> String {
        let rival = if self.self_play { "itself" } else { &self.check.bots[1] };
        self.heading.caption(|games| format!("{games} against {rival}"))
    }
}

impl fmt::Display for Trained {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |mark: &Mark| vec![grouped(mark.games), format!("{:.1} %", 100.0 * mark.score)];
        let mut rows = vec![vec!["Games".into(), format!("Score against {}", self.check.bots[1])]];
        rows.extend(self.curve.iter().step_by(5).map(row));
        write!(f, "{}\n\n{}\n\n{}", self.caption(), aligned(&rows, &[1]), self.check)
    }
}

impl Report for Trained {
    fn rows(&self) -> Vec<Vec<Cell>> {
        let row = |mark: &Mark| {
            let [low, high] = [0, 1].map(|end| mark.score_ci.map(|bounds| bounds[end]).into());
            vec![mark.games.into(), mark.score.into(), low, high]
        };
        let header = ["games", "score", "score_low", "score_high"].map(Cell::from).into();
        [header].into_iter().chain(self.curve.iter().map(row)).collect()
    }

    fn plot(&self) -> Result<String> {
        let point = |mark: &Mark| Point {
            x: mark.games as f64,
            y: 100.0 * mark.score,
            band: mark.score_ci.map(|bounds| bounds.map(|bound| 100.0 * bound)),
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
