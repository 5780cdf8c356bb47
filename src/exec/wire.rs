//! What a bot is told when it has a choice.

use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::cards::BotRng;
use crate::game::{Game, Record, Seat};

/// How a game's view is written in the protocol.
pub trait Wire: Game {
    /// The rules of the game that a view is of.
    fn rules_in(view: Self::View<'_>) -> Self::Rules;

    /// The `view` of a move message. `events` is what this seat has observed of the game.
    fn wire_view(view: Self::View<'_>, events: &[Self::Event]) -> impl Serialize;
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "move")]
struct Question<'a, V, M> {
    seed: u64,
    params: &'a Map<String, Value>,
    view: V,
    legal: &'a [M],
}

/// The protocol's move message.
pub fn question<'v, 'a, G: Wire>(
    view: G::View<'v>,
    events: &'a [G::Event],
    legal: &'a [G::Move],
    params: &'a Map<String, Value>,
    rng: &mut BotRng,
) -> impl Serialize + use<'v, 'a, G> {
    // A language whose numbers are all floats holds 53 bits.
    Question { seed: rng.next_u64() >> 11, params, view: G::wire_view(view, events), legal }
}

/// A seat's view of a recorded game as it stands, in the protocol's form.
pub fn recorded_view<G: Wire>(record: &Record<G>, seat: Seat) -> Value {
    json!(G::wire_view(record.game().view(seat), &record.events(seat)))
}
