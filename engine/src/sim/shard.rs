use std::fmt;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::error::{Error, MAX_GAMES, MAX_SHARDS, in_range};

/// One of the consecutive, nearly equal parts of a run. It holds whole pairs, and the last takes any odd game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Shard {
    /// Which part, counted from 1.
    pub index: u64,
    /// How many parts there are.
    pub count: u64,
    /// The games of the whole run.
    pub total_games: u64,
}

impl Shard {
    pub(super) fn whole(total_games: u64) -> Shard {
        Shard { index: 1, count: 1, total_games }
    }

    /// The indexes of its games.
    pub(super) fn games(self) -> Result<Range<u64>, Error> {
        in_range("the number of games", self.total_games, MAX_GAMES)?;
        in_range("the number of shards", self.count, MAX_SHARDS)?;
        in_range("the shard's index", self.index, self.count)?;
        let after = |shards| 2 * (self.total_games / 2 * shards / self.count);
        Ok(after(self.index - 1)..if self.index == self.count { self.total_games } else { after(self.index) })
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "shard {}/{}", self.index, self.count)
    }
}
