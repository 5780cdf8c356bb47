//! What the Python package needs beyond the public API. The two are released together, so this may change at any time.

use crate::ai::{Decision, Entrant, HasBots, Kind};
use crate::cards::Card;
use crate::game::{BySeat, Game, Record};
use crate::sim::Summary;

pub use crate::briscola::endgame::Endgame;
pub use crate::exec::{question, recorded_view};
pub use crate::files::Clash;
pub use crate::game::batch_bot::BatchBot;
pub use crate::game::driver::{Board, Driver, Pause, Seated};
pub use crate::game::live::{LiveGame, consult};
pub use crate::sim::outputs::Outputs;

/// The most worlds that advice takes.
pub const MAX_SAMPLES: usize = crate::ai::MAX_SAMPLES;

/// What players without names are called.
pub fn unnamed() -> BySeat<String> {
    BySeat::unnamed()
}

/// Whether an entrant owes nothing to a file or a program, so that its name will always mean the same bot.
pub fn is_built_in<G: HasBots>(entrant: &Entrant<G>) -> bool {
    !entrant.is_external() && entrant.files().next().is_none()
}

/// What a bot's network makes of a game as it stands.
#[derive(serde::Serialize)]
pub struct Evaluation {
    chance: f64,
    moves: serde_json::Map<String, serde_json::Value>,
}

/// The mover's chance by a bot's network, and the probability that the network gives each legal move.
pub fn evaluate<G: HasBots>(record: &Record<G>, bot: &Entrant<G>) -> Result<Evaluation, String> {
    let weights = bot.weights().map_err(|cause| cause.to_string())?;
    let weights = weights.ok_or_else(|| format!("bot {} has no network to evaluate with", bot.name()))?;
    let moves = record.rounds().iter().map(|round| round.moves.len()).sum();
    let decision = Decision::after(record, moves).filter(|_| record.outcome().is_none());
    let (chance, moves) = decision.ok_or("the game is over, so there is nothing to evaluate")?.evaluate(weights);
    Ok(Evaluation { chance, moves: moves.into_iter().map(|(mv, share)| (mv.to_string(), share.into())).collect() })
}

/// The same game if two cards had changed places in its latest shuffle. No move may have depended on either.
pub fn with_exchanged<G: Game>(record: &Record<G>, one: Card, other: Card) -> Record<G> {
    let mut rounds = record.rounds().to_vec();
    if let Some(round) = rounds.last_mut() {
        round.shuffle_mut(round.reshuffles.len()).iter_mut().for_each(|card| *card = card.exchanging(one, other));
    }
    Record::of_rounds(&record.game().rules(), record.players.clone(), rounds)
}

/// A bot that chooses in up to `size` games at once.
pub fn batched<G: HasBots>(
    name: &str,
    size: usize,
    make: impl Fn() -> Box<dyn BatchBot<G>> + Send + Sync + 'static,
) -> Entrant<G> {
    Kind::batched(name, size, make).into()
}

/// Whether each bot of this entrant is a process.
pub fn is_external<G: HasBots>(entrant: &Entrant<G>) -> bool {
    entrant.is_external()
}

/// Reads a summary of this game. An error completes a sentence about the text.
pub fn read_summary<G: HasBots>(text: &str) -> Result<Summary, String> {
    Summary::read::<G>(text)
}

/// What shows that two shards did not have the same bots.
pub fn difference_in_bots(one: &Summary, other: &Summary) -> Option<String> {
    one.difference_in_bots(other)
}

/// The threads of a run for which none are given.
pub fn cores() -> usize {
    crate::sim::cores()
}
