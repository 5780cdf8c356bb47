//! What a bot is told when it has a choice.

use serde::Serialize;
use serde_json::{Map, Value};

use crate::cards::BotRng;
use crate::game::{Game, View};

/// The protocol's move message.
#[derive(Serialize)]
#[serde(tag = "type", rename = "move", bound = "")]
pub struct Question<G: Game> {
    pub seed: u64,
    params: Map<String, Value>,
    pub view: G::Description,
    pub legal: Vec<G::Move>,
    /// The moves that tips above the bot have taken out of `legal`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ruled_out: Vec<G::Move>,
}

impl<G: Game> Question<G> {
    /// `events` is what the seat has observed of the game.
    pub fn new(view: G::View<'_>, events: &[G::Event], params: Map<String, Value>, rng: &mut BotRng) -> Question<G> {
        // A language whose numbers are all floats holds 53 bits.
        let seed = rng.next_u64() >> 11;
        let legal = view.legal().as_ref().to_vec();
        Question { seed, params, view: view.describe(events), legal, ruled_out: view.ruled_out() }
    }
}
