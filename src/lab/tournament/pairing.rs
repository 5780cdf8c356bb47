use std::collections::BTreeMap;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::sim::Summary;

/// A finished pairing.
#[derive(Serialize, Deserialize)]
pub struct Pairing {
    pub summary: Summary,
    /// The first bot's points in each slice, less those that its overall score would give.
    pub luck: Vec<f64>,
}

/// Every two of so many bots.
pub fn round_robin(bots: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..bots).flat_map(move |first| (first + 1..bots).map(move |second| [first, second]))
}

impl Pairing {
    pub fn of(slices: &BTreeMap<u64, Summary>) -> Result<Pairing> {
        let summary = Summary::merge(slices.values().map(|slice| ("a slice in the checkpoint", slice.clone())))?;
        let luck = |slice: &Summary| {
            slice.games as f64 * (slice.score.unwrap_or_default() - summary.score.unwrap_or_default())
        };
        Ok(Pairing { luck: slices.values().map(luck).collect(), summary })
    }
}
