use mazzo::ai::HasBots;
use mazzo::bindings::question;
use mazzo::cards::BotRng;
use mazzo::game::{Bot, Forfeit, Seat, View};

use crate::to_json;

/// A bot that a Python function plays for. It asks what an `exec:` bot would be asked, so both play the same games.
pub struct Relay<G: HasBots, F> {
    /// Turns the protocol's move message into a move.
    answer: F,
    events: Vec<G::Event>,
}

impl<G: HasBots, F: FnMut(String) -> Option<String>> Relay<G, F> {
    pub fn new(answer: F) -> Relay<G, F> {
        Relay { answer, events: Vec::new() }
    }
}

impl<G: HasBots, F: FnMut(String) -> Option<String> + Send> Bot<G> for Relay<G, F> {
    fn start(&mut self, _seat: Seat, _seed: u64) {
        self.events.clear();
    }

    fn observe(&mut self, event: G::Event) {
        self.events.push(event);
    }

    fn choose(&mut self, view: G::View<'_>, rng: &mut BotRng) -> Result<G::Move, Forfeit> {
        let mv = match view.legal().as_ref() {
            &[forced] => Some(forced),
            legal => {
                let message = to_json(&question::<G>(view, &self.events, legal, &Default::default(), rng));
                (self.answer)(message).and_then(|answer| answer.parse().ok())
            }
        };
        mv.ok_or_else(|| Forfeit::new("no answer"))
    }
}
