use super::{BySeat, Outcome};

/// All that a simulation keeps of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scoreline {
    pub outcome: Outcome,
    pub totals: BySeat<u16>,
    pub turns: u32,
    pub rounds: u16,
}
