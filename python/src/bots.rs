//! The bots that Python plays for.

use engine::cards::BotRng;
use engine::exec;
use engine::game::{BatchBot, Bot, Forfeit, Game, Seat, forced};
use serde::Deserialize;

use crate::question::{Answer, Ask, Question, Rows};
use crate::v0::Observe;

/// A bot as Python describes it.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Player {
    Named(String),
    /// A Python function, under this name.
    Function(String),
    /// A Python policy under this name, which takes so many rows at once.
    Batch(String, usize),
}

/// A bot that a Python function plays for. It asks what an `exec:` bot would be asked, so both play the same games.
pub struct Relay<G: Game, F> {
    /// Turns the protocol's move message into a move.
    answer: F,
    events: Vec<G::Event>,
}

impl<G: Game, F: FnMut(exec::Question<G>) -> Option<String>> Relay<G, F> {
    pub fn new(answer: F) -> Relay<G, F> {
        Relay { answer, events: Vec::new() }
    }
}

impl<G: Game, F: FnMut(exec::Question<G>) -> Option<String> + Send> Bot<G> for Relay<G, F> {
    fn start(&mut self, _seat: Seat, _seed: u64) {
        self.events.clear();
    }

    fn observe(&mut self, event: G::Event) {
        self.events.push(event);
    }

    fn choose(&mut self, view: G::View<'_>, rng: &mut BotRng) -> Result<G::Move, Forfeit> {
        let asked = || (self.answer)(exec::Question::new(view, &self.events, Default::default(), rng))?.parse().ok();
        forced::<G>(view).or_else(asked).ok_or_else(|| Forfeit::new("no answer"))
    }
}

/// A bot that a Python policy plays for, in many games at once.
pub struct Policy<G: Observe> {
    ask: Ask,
    /// Whether it is the first bot or the second.
    place: usize,
    moves: Vec<G::Move>,
    rows: Rows,
}

impl<G: Observe> Policy<G> {
    pub fn new(name: &str, place: usize, ask: Ask) -> Policy<G> {
        Policy { ask, place, moves: G::moves(), rows: Rows::new::<G>(name) }
    }
}

impl<G: Observe> BatchBot<G> for Policy<G> {
    fn ask(&mut self, game: u64, view: G::View<'_>) {
        self.rows.push::<G>(game, view);
    }

    fn answer(&mut self) -> Option<Vec<G::Move>> {
        let question = Question::Rows(std::mem::take(&mut self.rows));
        let Answer::Actions(actions, rows) = (self.ask)(self.place, question)? else { return None };
        self.rows = rows;
        self.rows.clear();
        Some(actions.into_iter().map(|action| self.moves[action]).collect())
    }
}
