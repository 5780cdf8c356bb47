use engine::game::{BySeat, Seat};
use serde::{Deserialize, Serialize};

/// The games won over a sitting of rematches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GamesWon {
    pub wins: BySeat<u32>,
    pub draws: u32,
}

impl GamesWon {
    #[must_use]
    pub fn after(mut self, winner: Option<Seat>) -> GamesWon {
        let count = winner.map_or(&mut self.draws, |seat| &mut self.wins[seat]);
        *count = count.saturating_add(1);
        self
    }
}
