//! Going on from the part of a run that a checkpoint holds.

use anyhow::{Result, anyhow, ensure};

use super::merge::recount;
use super::{Sim, Summary, Tally};
use crate::ai::HasBots;

impl<G: HasBots> Sim<G> {
    /// What to store of the counts that a run has reached.
    #[doc(hidden)]
    pub fn standing(&self, tally: &Tally) -> Summary {
        Summary::new(self, tally.clone(), None)
    }

    /// Makes the run go on from a [`standing`](Sim::standing), and gives its counts.
    #[doc(hidden)]
    pub fn resume(&mut self, summary: &Summary) -> Result<Tally> {
        let share = self.share()?;
        let all = share.end - share.start;
        ensure!(
            summary.games == all || (summary.games < all && summary.games.is_multiple_of(2)),
            "it is damaged: it has {} games",
            summary.games
        );
        ensure!(
            summary.luck == self.luck && summary.baseline.is_some() == self.baseline.is_some(),
            "it is damaged: its sums are of another run"
        );
        self.resumed = recount(summary).map_err(|fault| anyhow!("it is damaged: {fault}"))?;
        Ok(self.resumed.clone())
    }
}
