//! The kinds of table that a server hosts.

use std::sync::Arc;

use engine::ai::{HasBots, Roster};
use engine::game::{BadRecord, BySeat, Game, LiveGame, Record, Round, Seat};
use engine::games::AnyGame;
use serde::Deserialize;
use serde_json::{Value, json};

use super::challenge::Challenge;
use super::live::{AnyRoster, Live};
use crate::protocol::Position;
use crate::scene::{Ending, Present};

/// Tables of one game, with the bots of a roster.
#[derive(Clone)]
pub struct Offer {
    pub name: &'static str,
    roster: AnyRoster,
}

/// An expression's value with `G` standing for an offer's game.
macro_rules! offered {
    ($offer:expr, $body:expr) => {
        engine::with_game!($offer.name, $body).expect("an offer is of one of the games")
    };
}
pub(super) use offered;

impl Offer {
    pub fn new<G: HasBots>(roster: Roster<G>) -> Offer {
        Offer { name: G::NAME, roster: Arc::new(roster) }
    }

    fn host<G: Game>(&self, live: LiveGame<G>) -> Arc<Live> {
        Live::new(AnyGame::new(live), self.roster.clone())
    }

    /// The rules in full, or why they are wrong.
    pub fn complete(&self, rules: &Value) -> Result<Value, String> {
        offered!(self, Ok(json!(read_rules::<G>(rules)?)))
    }

    /// A game that waits for its first deal. Without a seed, the operating system shuffles.
    pub fn start(&self, rules: &Value, players: BySeat<String>, seed: Option<u64>) -> Result<Arc<Live>, String> {
        offered!(self, Ok(self.host(LiveGame::<G>::new(&read_rules::<G>(rules)?, players, seed))))
    }

    pub fn restore(&self, record: &str, seed: Option<u64>) -> Result<Arc<Live>, BadRecord> {
        offered!(self, Ok(self.host(LiveGame::<G>::resume(record.parse()?, seed))))
    }

    /// A finished game that goes on from one of its positions between other players, unless it had ended there.
    pub fn practise(&self, record: &str, from: &Position, players: BySeat<String>) -> Option<Arc<Live>> {
        offered!(self, {
            let mut record: Record<G> = record.parse().ok()?;
            if from.seat == Some(Seat::One) {
                record = with_seats_exchanged(&record)?;
            }
            let (last, earlier) = record.rounds().get(..from.round)?.split_last()?;
            let earlier: usize = earlier.iter().map(|round| round.moves.len()).sum();
            let mut live = LiveGame::resume(record.first_moves(earlier + last.moves.get(..from.moves)?.len()), None);
            live.record.players = players;
            live.record.mark_retry();
            live.turn().map(|_| self.host(live))
        })
    }

    /// A game with the rules and the starter of a finished one, and what it needs of that.
    pub fn challenge(&self, record: &str, players: BySeat<String>) -> Option<(Arc<Live>, Challenge)> {
        offered!(self, {
            let record: Record<G> = record.parse().ok()?;
            let fresh = Record::<G>::new(&record.game().rules(), record.rounds().first()?.first, players);
            let decks = record.rounds().iter().map(|round| round.deck.cards().to_vec()).collect();
            let (name, result) = (record.players[Seat::Zero].clone(), Ending::of(&record)?);
            let challenge = Challenge { name, result, decks, of: None, earlier_tries: 0 };
            Some((self.host(LiveGame::resume(fresh, None)), challenge))
        })
    }
}

fn read_rules<G: Game>(rules: &Value) -> Result<G::Rules, String> {
    Ok(Option::deserialize(rules).map_err(|error| format!("bad rules: {error}"))?.unwrap_or_default())
}

/// The same game, but for any forfeit, with each player in the other's seat.
fn with_seats_exchanged<G: Present>(record: &Record<G>) -> Option<Record<G>> {
    let hand = record.first_moves(0).game().holding(Seat::Zero).len();
    let exchanged = |round: &Round<G>| {
        let mut deck = round.deck.cards().to_vec();
        deck[..2 * hand].rotate_left(hand);
        json!({"first": !round.first, "deck": deck, "reshuffles": round.reshuffles, "moves": round.moves})
    };
    let rounds: Vec<Value> = record.rounds().iter().map(exchanged).collect();
    json!({"format": 1, "game": G::NAME, "rules": record.game().rules(), "rounds": rounds}).to_string().parse().ok()
}
