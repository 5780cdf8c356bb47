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
        let how =
            if self.self_play { "of self-play".into() } else { format!("of training against {}", self.check.bots[1]) };
        self.heading.caption(|games| format!("{games} {how}"))
    }
}

impl fmt::Display for Trained {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |mark: &Mark| {
            let interval = mark.score_ci.map(|[low, high]| format!("{:.1} to {:.1}", 100.0 * low, 100.0 * high));
            vec![grouped(mark.games), format!("{:.1} %", 100.0 * mark.score), interval.unwrap_or_default()]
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
