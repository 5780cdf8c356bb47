//! The kinds of table that a server hosts.

use std::sync::Arc;

use engine::ai::{Analysis, HasBots, Roster};
use engine::game::{BadRecord, BySeat, LiveGame, Record, Round, Seat};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::challenge::Challenge;
use super::live::{Live, host};
use super::summary::Summary;
use crate::protocol::Position;
use crate::scene::{Ending, Present, Sight, Step, review_rounds};

/// A kind of table that the server hosts.
pub trait Offer: Send + Sync {
    fn name(&self) -> &'static str;

    /// The rules in full, or why they are wrong.
    fn complete(&self, rules: &Value) -> Result<Value, String>;

    /// A game that waits for its first deal. Without a seed, the operating system shuffles.
    fn start(&self, rules: &Value, players: BySeat<String>, seed: Option<u64>) -> Result<Arc<dyn Live>, String>;

    fn restore(&self, record: &str, seed: Option<u64>) -> Result<Arc<dyn Live>, BadRecord>;

    /// A finished game that goes on from one of its positions between other players, unless it had ended there.
    fn practise(&self, record: &str, from: &Position, players: BySeat<String>) -> Option<Arc<dyn Live>>;

    /// A game with the rules and the starter of a finished one, and what it needs of that.
    fn challenge(&self, record: &str, players: BySeat<String>) -> Option<(Arc<dyn Live>, Challenge)>;

    /// One round of a finished game, counted from 1, as JSON with all cards shown, or else its summary. This may take a while, so `go_on` is
    /// asked before each move is judged. After a no, the analysis is incomplete.
    fn review(&self, record: &str, round: Option<usize>, go_on: &dyn Fn() -> bool)
    -> Result<Option<String>, BadRecord>;
}

/// Tables of one game, with the bots of `roster`.
pub fn offer<G: Present + HasBots>(roster: Roster<G>) -> Arc<dyn Offer> {
    Arc::new(Hosting(Arc::new(roster)))
}

struct Hosting<G: HasBots>(Arc<Roster<G>>);

impl<G: Present + HasBots> Hosting<G> {
    fn rules(rules: &Value) -> Result<G::Rules, String> {
        Ok(Option::deserialize(rules).map_err(|error| format!("bad rules: {error}"))?.unwrap_or_default())
    }
}

impl<G: Present + HasBots> Offer for Hosting<G> {
    fn name(&self) -> &'static str {
        G::NAME
    }

    fn complete(&self, rules: &Value) -> Result<Value, String> {
        Ok(json!(Self::rules(rules)?))
    }

    fn start(&self, rules: &Value, players: BySeat<String>, seed: Option<u64>) -> Result<Arc<dyn Live>, String> {
        Ok(host(LiveGame::new(&Self::rules(rules)?, players, seed), self.0.clone()))
    }

    fn restore(&self, record: &str, seed: Option<u64>) -> Result<Arc<dyn Live>, BadRecord> {
        Ok(host(LiveGame::resume(record.parse()?, seed), self.0.clone()))
    }

    fn practise(&self, record: &str, from: &Position, players: BySeat<String>) -> Option<Arc<dyn Live>> {
        let mut record: Record<G> = record.parse().ok()?;
        if from.seat == Some(Seat::One) {
            record = with_seats_exchanged(&record)?;
        }
        let (last, earlier) = record.rounds().get(..from.round)?.split_last()?;
        let moves = last.moves.get(..from.moves)?.len() + earlier.iter().map(|round| round.moves.len()).sum::<usize>();
        let mut live = LiveGame::resume(record.first_moves(moves), None);
        live.record.players = players;
        live.turn().map(|_| host(live, self.0.clone()))
    }

    fn challenge(&self, record: &str, players: BySeat<String>) -> Option<(Arc<dyn Live>, Challenge)> {
        let record: Record<G> = record.parse().ok()?;
        let fresh = Record::new(&record.game().rules(), record.rounds().first()?.first, players);
        let decks = record.rounds().iter().map(|round| round.deck.cards().to_vec()).collect();
        let challenge = Challenge { name: record.players[Seat::Zero].clone(), result: Ending::of(&record)?, decks };
        Some((host(LiveGame::resume(fresh, None), self.0.clone()), challenge))
    }

    fn review(
        &self,
        record: &str,
        round: Option<usize>,
        go_on: &dyn Fn() -> bool,
    ) -> Result<Option<String>, BadRecord> {
        let record: Record<G> = record.parse()?;
        let Some(round) = round else {
            let analysis = Analysis::of_rounds(&record, |_| go_on()).ok();
            return Ok(analysis.and_then(|analysis| serde_json::to_string(&Summary::of(&analysis)).ok()));
        };
        let players = &record.players;
        let rounds = record.rounds().len();
        Ok((1..=rounds).contains(&round).then(|| {
            let steps = review_rounds(&record, Sight::All, round..=round);
            let analysis = Analysis::of_rounds(&record, |number| number == round && go_on()).ok();
            let review = Review { game: G::NAME, players, rounds, round, steps, analysis };
            serde_json::to_string(&review).expect("scenes and events are plain JSON")
        }))
    }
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

#[derive(Serialize)]
#[serde(bound = "")]
struct Review<'a, G: Present + HasBots> {
    game: &'static str,
    players: &'a BySeat<String>,
    rounds: usize,
    round: usize,
    steps: Vec<Step<G>>,
    analysis: Option<Analysis<G>>,
}
