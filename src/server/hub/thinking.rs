//! The questions that bots have yet to answer.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use tokio::sync::mpsc::UnboundedSender;

use crate::game::Forfeit;
use crate::server::bots::{Bots, Opponent};
use crate::server::ids::{Code, PlayerId};
use crate::server::table::Table;
use crate::server::workers::Ticket;

/// A table has one question at most, which is withdrawn when its game moves on.
pub struct Thinking {
    bots: Arc<Bots>,
    answers: UnboundedSender<Thought>,
    questions: HashMap<Code, Question>,
    last_number: u64,
}

struct Question {
    number: u64,
    /// A player for each `hint` that waits. With none, this is the bot's own move.
    askers: Vec<PlayerId>,
    _ticket: Ticket<Opponent>,
}

/// A bot's answer.
pub struct Thought {
    pub(super) code: Code,
    number: u64,
    pub(super) mv: Result<String, Forfeit>,
}

impl Thinking {
    pub fn new(bots: Arc<Bots>, answers: UnboundedSender<Thought>) -> Thinking {
        Thinking { bots, answers, questions: HashMap::new(), last_number: 0 }
    }

    /// Puts a table's present position to a bot, unless it has been, and gives the players who wait for the answer.
    pub(super) fn ask(&mut self, table: &Table, level: &str, opponent: Opponent) -> Option<&mut Vec<PlayerId>> {
        let place = match self.questions.entry(table.code) {
            Entry::Occupied(question) => return Some(&mut question.into_mut().askers),
            Entry::Vacant(place) => place,
        };
        let deliberation = table.live.as_ref()?.deliberation(level)?;
        self.last_number += 1;
        let (code, number, answers) = (table.code, self.last_number, self.answers.clone());
        let _ticket = self.bots.of_level(level).submit(opponent, move || {
            let mv = catch_unwind(AssertUnwindSafe(deliberation)).unwrap_or_else(|_| Err(Forfeit::new("crashed")));
            let _ = answers.send(Thought { code, number, mv });
        });
        Some(&mut place.insert(Question { number, askers: Vec::new(), _ticket }).askers)
    }

    /// Closes the question that a thought answers and gives its askers, unless it has been withdrawn.
    pub(super) fn settle(&mut self, thought: &Thought) -> Option<Vec<PlayerId>> {
        match self.questions.entry(thought.code) {
            Entry::Occupied(question) if question.get().number == thought.number => Some(question.remove().askers),
            _ => None,
        }
    }

    pub(super) fn withdraw(&mut self, code: Code) {
        self.questions.remove(&code);
    }
}
