//! The questions that bots have yet to answer.

use std::collections::hash_map::Entry;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use engine::game::Forfeit;
use foldhash::HashMap;
use tokio::sync::mpsc::UnboundedSender;

use crate::server::bots::{Bots, Opponent};
use crate::server::ids::{Code, PlayerId};
use crate::server::live::Suggestion;
use crate::server::table::Table;
use crate::server::workers::Ticket;

/// Hints share the threads of this level.
const SLOWEST: &str = "hard";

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
    pub(super) suggestion: Result<Suggestion, Forfeit>,
}

impl Thinking {
    pub fn new(bots: Arc<Bots>, answers: UnboundedSender<Thought>) -> Thinking {
        Thinking { bots, answers, questions: HashMap::default(), last_number: 0 }
    }

    /// Puts a table's present position to a level's bot, or else asks for a hint, unless that has been done. Gives the
    /// players who wait for the answer.
    pub(super) fn ask(&mut self, table: &Table, level: Option<&str>, opponent: Opponent) -> Option<&mut Vec<PlayerId>> {
        let place = match self.questions.entry(table.code) {
            Entry::Occupied(question) => return Some(&mut question.into_mut().askers),
            Entry::Vacant(place) => place,
        };
        let live = table.live.as_ref()?;
        let deliberation = level.map_or_else(|| live.hint(), |level| live.deliberation(level))?;
        self.last_number += 1;
        let code = table.code;
        let number = self.last_number;
        let answers = self.answers.clone();
        let _ticket = self.bots.of_level(level.unwrap_or(SLOWEST)).submit(opponent, move || {
            let suggestion =
                catch_unwind(AssertUnwindSafe(deliberation)).unwrap_or_else(|_| Err(Forfeit::new("crashed")));
            let _ = answers.send(Thought { code, number, suggestion });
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
