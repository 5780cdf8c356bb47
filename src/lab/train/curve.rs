//! The learning curve.

use serde::{Deserialize, Serialize};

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

/// Sums over some decisions.
#[derive(Default, Serialize, Deserialize)]
pub struct Losses {
    decisions: f64,
    entropy: f64,
    squared_errors: f64,
}

impl Losses {
    #[inline]
    pub fn add_decision(&mut self, entropy: f32, error: f32) {
        self.add(Losses { decisions: 1.0, entropy: entropy.into(), squared_errors: (error * error).into() });
    }

    #[inline]
    pub fn add(&mut self, other: Losses) {
        self.decisions += other.decisions;
        self.entropy += other.entropy;
        self.squared_errors += other.squared_errors;
    }

    /// The entropy and the value loss, to as many digits as mean anything.
    pub fn means(&self) -> [Option<f64>; 2] {
        [self.entropy, self.squared_errors]
            .map(|sum| Some((1e6 * sum / self.decisions).round() / 1e6).filter(|mean| mean.is_finite()))
    }
}
