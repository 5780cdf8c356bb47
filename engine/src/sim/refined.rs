//! Figures that need fewer games than the score does: the score without the luck, and the gain over a baseline.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use crate::identity::Fingerprint;
use crate::support::interval::Sample;

/// Figures are counted in thousandths, so that their sums are integers, which add up alike in any order.
const UNIT: f64 = 1000.0;
/// No pair's figure is further from 0. Only a match of hundreds of rounds could have more luck.
const FURTHEST: f64 = 8.0;

/// The first bot's mean score in a pair of games.
pub(super) struct PairScore {
    pub score: f64,
    /// Less the luck, if that is measured.
    pub adjusted: f64,
}

/// A game that a bot forfeited.
pub(super) struct Forfeited {
    pub pair: u64,
    pub bot: usize,
    pub cause: String,
}

/// The sums of one figure over some pairs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Sums {
    pairs: u64,
    thousandths: i64,
    squares: u64,
}

impl Sums {
    pub(super) fn add(&mut self, figure: f64) {
        let thousandths = (figure.clamp(-FURTHEST, FURTHEST) * UNIT).round() as i64;
        *self += Sums { pairs: 1, thousandths, squares: thousandths.unsigned_abs().pow(2) };
    }

    pub(super) fn mean(self) -> Option<f64> {
        (self.pairs > 0).then(|| self.thousandths as f64 / UNIT / self.pairs as f64)
    }

    /// The pairs as trials of a figure whose truth lies in this range, if there are enough to show a spread.
    pub(super) fn sample(self, [least, most]: [f64; 2]) -> Option<Sample> {
        let count = self.pairs as f64;
        let mean = self.mean().filter(|_| self.pairs >= 2)?;
        let variance = (self.squares as f64 / (UNIT * UNIT) / count - mean * mean).max(0.0);
        // Without the luck, a short run's mean may lie beyond the range.
        Some(Sample { count, mean: mean.clamp(least, most), variance, range: [least, most], reach: Some(0.5) })
    }

    /// Whether so many pairs could have given these sums.
    pub(super) fn fits(self, pairs: u64) -> bool {
        let furthest = (FURTHEST * UNIT) as u128;
        let squares = u128::from(self.squares);
        self.pairs == pairs
            && squares <= u128::from(pairs) * furthest * furthest
            && u128::from(self.thousandths.unsigned_abs()).pow(2) <= squares * u128::from(pairs)
    }
}

impl AddAssign for Sums {
    fn add_assign(&mut self, other: Sums) {
        self.pairs += other.pairs;
        self.thousandths += other.thousandths;
        self.squares = self.squares.saturating_add(other.squares);
    }
}

/// All the sums of a run. Those that it does not measure stay empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Refined {
    pub(super) adjusted: Sums,
    pub(super) baseline: Sums,
    pub(super) gain: Sums,
}

impl AddAssign for Refined {
    fn add_assign(&mut self, other: Refined) {
        self.adjusted += other.adjusted;
        self.baseline += other.baseline;
        self.gain += other.gain;
    }
}

/// How the first bot compares with another that met the same opponent on the same deals.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Baseline {
    /// That bot's name.
    pub bot: String,
    /// Its score.
    pub score: Option<f64>,
    /// The first bot's score less its own, both without the luck if that is measured.
    pub gain: Option<f64>,
    /// The interval of `gain`.
    pub gain_ci: Option<[f64; 2]>,
    /// The games that it forfeited, and that the second bot forfeited to it.
    #[serde(default)]
    pub forfeits: [u64; 2],
    /// Those games by cause.
    #[serde(default)]
    pub forfeit_causes: [BTreeMap<String, u64>; 2],
    /// Only in a shard.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) fingerprint: Option<Fingerprint>,
}

/// The figure by which a run is judged, as it stands.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    /// What it is called in a summary.
    pub name: &'static str,
    pub sample: Sample,
}
