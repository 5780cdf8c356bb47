//! Who meets whom, and what two bots have played.

use std::collections::BTreeMap;

use anyhow::Result;
use engine::sim::Summary;
use serde::{Deserialize, Serialize};

use super::spool::Span;

/// A finished pairing.
#[derive(Serialize, Deserialize)]
pub struct Pairing {
    /// Places in the ledger, in the order of the summary. Format 1 has none.
    #[serde(default)]
    pub bots: [usize; 2],
    pub summary: Summary,
    /// The first bot's points in each slice, less those that its overall score would give.
    pub luck: Vec<f64>,
    /// Where its records lie in the spool, if all were kept.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub games: Option<Vec<Span>>,
}

/// A pairing under way.
#[derive(Default, Serialize, Deserialize)]
pub struct Begun {
    pub bots: [usize; 2],
    /// The finished slices, by index.
    pub slices: BTreeMap<u64, Summary>,
    /// Where the records of those that were kept lie in the spool.
    pub games: BTreeMap<u64, Vec<Span>>,
}

/// Every two of so many bots.
pub fn round_robin(bots: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..bots).flat_map(move |first| (first + 1..bots).map(move |second| [first, second]))
}

impl Begun {
    pub fn add(&mut self, index: u64, slice: Summary, games: Option<Vec<Span>>) {
        self.slices.insert(index, slice);
        self.games.extend(games.map(|games| (index, games)));
    }

    pub fn games(&self) -> u64 {
        self.slices.values().fold(0, |games, slice| games.saturating_add(slice.games))
    }

    pub fn finished(&self) -> Result<Pairing> {
        let summary = Summary::merge(self.slices.values().map(|slice| ("a slice in the checkpoint", slice.clone())))?;
        let luck = |slice: &Summary| {
            slice.games as f64 * (slice.score.unwrap_or_default() - summary.score.unwrap_or_default())
        };
        let games = self.games.keys().eq(self.slices.keys()).then(|| self.games.values().flatten().copied().collect());
        Ok(Pairing { bots: self.bots, luck: self.slices.values().map(luck).collect(), summary, games })
    }
}
