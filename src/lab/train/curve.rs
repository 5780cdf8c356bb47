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
