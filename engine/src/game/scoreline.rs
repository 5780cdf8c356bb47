use super::{BySeat, Game, Outcome};

/// All that a simulation keeps of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scoreline {
    pub outcome: Outcome,
    pub totals: BySeat<u16>,
    pub turns: u32,
    pub rounds: u16,
}

impl Scoreline {
    #[inline(always)]
    pub fn of(game: &impl Game, outcome: Outcome) -> Scoreline {
        Scoreline { outcome, totals: game.totals(), turns: game.turns(), rounds: game.rounds() }
    }
}
