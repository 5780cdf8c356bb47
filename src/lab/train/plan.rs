//! How long a run is and how it learns, and how far it has come.

use anyhow::{Result, ensure};
use engine::learning::{Losses, Optimizer};
use serde::{Deserialize, Serialize};

/// A run ends at the first of its budgets. They count the earlier runs of its checkpoint too.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub games: Option<u64>,
    pub seconds: Option<u64>,
    pub settings: Settings,
}

/// Each pair is a value at the start and at the end of the run.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub batch: u64,
    pub rate: f32,
    pub entropy: [f32; 2],
    pub greed: [f32; 2],
    #[serde(default)]
    pub lookahead: usize,
}

/// All that a resumed run needs.
#[derive(Serialize, Deserialize)]
pub struct Progress {
    /// Of the present run.
    pub(super) steps: u64,
    pub(super) values: Vec<f32>,
    pub(super) optimizer: Optimizer,
    pub(super) curve: Vec<CurvePoint>,
    /// Since the curve's latest point.
    #[serde(default)]
    pub(super) losses: Losses,
    /// Of all runs.
    #[serde(default)]
    pub(super) seconds: f64,
    #[serde(default)]
    pub(super) earlier: Earlier,
}

/// What the finished runs that this one goes on from have spent.
#[derive(Default, Serialize, Deserialize)]
pub struct Earlier {
    games: u64,
    seconds: f64,
    /// The points of the curve, less the last, which is this run's first.
    pub points: usize,
}

impl Plan {
    /// The keys of a checkpoint's job that hold the plan.
    pub const KEYS: [&str; 3] = ["games", "seconds", "settings"];

    /// The games that have been learnt from.
    pub fn played(&self, progress: &Progress) -> u64 {
        progress.steps.saturating_mul(self.settings.batch).saturating_add(progress.earlier.games)
    }

    /// The games to come, if they are limited.
    pub fn games_left(&self, progress: Option<&Progress>) -> Option<u64> {
        let played = progress.map_or(0, |progress| self.played(progress));
        Some(self.games?.saturating_sub(played).next_multiple_of(self.settings.batch))
    }

    /// The share of the present run that is over, from 0 to 1.
    pub fn done(&self, progress: &Progress) -> f64 {
        let Progress { steps, seconds, earlier, .. } = progress;
        let share = |spent: f64, budget: f64| if spent >= budget { 1.0 } else { (spent / budget).max(0.0) };
        let all_steps = |games: u64| games.saturating_sub(earlier.games).div_ceil(self.settings.batch.max(1));
        let by_games = self.games.map_or(0.0, |games| share(*steps as f64, all_steps(games) as f64));
        let by_time = self.seconds.map_or(0.0, |all| share(seconds - earlier.seconds, all as f64 - earlier.seconds));
        by_games.max(by_time)
    }

    /// Goes on from what another plan has reached. That must be the same plan, or be finished.
    pub fn take_over(&self, from: &Plan, mut progress: Progress) -> Result<Progress> {
        if self == from {
            return Ok(progress);
        }
        let saved = serde_json::json!(from);
        ensure!(
            from.done(&progress) >= 1.0,
            "it was made with {saved}, which can change only once that run has finished"
        );
        let games = from.played(&progress);
        let seconds = progress.seconds;
        (progress.steps, progress.earlier) =
            (0, Earlier { games, seconds, points: progress.curve.len().saturating_sub(1) });
        ensure!(
            self.done(&progress) < 1.0,
            "its run has finished, after {games} games and {seconds:.0} seconds; to go on, give a greater --games or --time"
        );
        Ok(progress)
    }
}

/// A point of the learning curve.
#[derive(Serialize, Deserialize)]
pub struct CurvePoint {
    pub games: u64,
    pub score: f64,
    pub score_ci: Option<[f64; 2]>,
    /// The mean entropy of the policy in nats, over the decisions since the point before.
    pub entropy: Option<f64>,
    /// The mean squared error of the expected result, over the same.
    pub value_loss: Option<f64>,
}
