//! How long a bot takes over its choices.

use std::sync::{Arc, Mutex};
use std::time::Instant;

use serde::{Deserialize, Serialize};

use super::{Bot, Clock, Forfeit, Game, Seat, forced};
use crate::cards::BotRng;
use crate::support::threads::lock;

/// Times are in seconds.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Thinking {
    pub moves: u64,
    pub total: f64,
    pub longest: f64,
}

impl Thinking {
    fn add(&mut self, more: Thinking) {
        self.moves = self.moves.saturating_add(more.moves);
        self.total += more.total;
        self.longest = self.longest.max(more.longest);
    }
}

/// Times one bot's moves. When it is dropped, they are added to those of all the bots of its entrant.
pub(crate) struct Stopwatch {
    clock: Clock,
    own: Thinking,
    all: Arc<Mutex<Thinking>>,
}

impl Stopwatch {
    pub(crate) fn new(all: &Arc<Mutex<Thinking>>) -> Stopwatch {
        Stopwatch { clock: Clock::start(), own: Thinking::default(), all: all.clone() }
    }

    /// Counts a move that began then.
    pub(crate) fn lap(&mut self, started: Instant) {
        let seconds = self.clock.since(started).as_secs_f64();
        self.own.add(Thinking { moves: 1, total: seconds, longest: seconds });
    }
}

impl Drop for Stopwatch {
    fn drop(&mut self) {
        lock(&self.all).add(self.own);
    }
}

/// A bot whose choices are timed.
pub(crate) struct Timed<G>(pub Box<dyn Bot<G>>, pub Stopwatch);

impl<G: Game> Bot<G> for Timed<G> {
    fn start(&mut self, seat: Seat, seed: u64) {
        self.0.start(seat, seed);
    }

    fn observe(&mut self, event: G::Event) {
        self.0.observe(event);
    }

    fn choose(&mut self, view: G::View<'_>, rng: &mut BotRng) -> Result<G::Move, Forfeit> {
        let started = forced::<G>(view).is_none().then(Instant::now);
        let mv = self.0.choose(view, rng);
        if let Some(started) = started {
            self.1.lap(started);
        }
        mv
    }
}
