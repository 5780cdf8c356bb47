//! The first games that a bot plays in a run, which its checkpoint stores so that a resumed run can ask for them again.

use std::collections::BTreeMap;
use std::sync::Mutex;

use serde::{Deserialize, Serialize};
use serde_json::Number;

use crate::ai::Params;
use crate::game::{Game, Record, Seat};
use crate::support::threads::lock;

pub(crate) const SAMPLED_PAIRS: usize = 3;
const GAMES: usize = 2 * SAMPLED_PAIRS;
/// A match is cut short.
const MOVES: usize = 150;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredGame {
    pub seed: u64,
    pub index: u64,
    pub seat: Seat,
    /// In a sweep or a search they differ from the bot's own.
    pub params: BTreeMap<String, Number>,
    /// Both seats' moves, with commas between them.
    pub moves: String,
    /// Whether the bot failed at its next move. A timeout does not count, since it depends on the machine.
    pub failed: bool,
}

/// It is shared by all copies of an entrant, and keeps nothing until it is asked to.
#[derive(Default)]
pub(crate) struct FirstGames(Mutex<Option<Vec<StoredGame>>>);

impl FirstGames {
    /// Goes on from these games.
    pub(crate) fn keep(&self, mut games: Vec<StoredGame>) {
        games.truncate(GAMES);
        *lock(&self.0) = Some(games);
    }

    pub(crate) fn kept(&self) -> Vec<StoredGame> {
        lock(&self.0).clone().unwrap_or_default()
    }

    pub(crate) fn wants_more(&self) -> bool {
        lock(&self.0).as_ref().is_some_and(|games| games.len() < GAMES)
    }

    pub(crate) fn offer<G: Game>(&self, record: &Record<G>, seed: u64, index: u64, seat: Seat, params: &Params) {
        let mut kept = lock(&self.0);
        let Some(games) = kept.as_mut().filter(|games| games.len() < GAMES) else { return };
        let moves = record.rounds().iter().flat_map(|round| &round.moves).take(MOVES);
        let moves: Vec<&str> = moves.map(AsRef::as_ref).collect();
        let failed = record.forfeited().is_some_and(|(loser, why)| loser == seat && why.reason() != "timeout");
        let failed = failed && moves.len() < MOVES;
        games.push(StoredGame { seed, index, seat, params: params.numbers(), moves: moves.join(","), failed });
    }
}
