//! Bots' moves and hints, which are thought of on other threads.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use tokio::sync::mpsc::UnboundedSender;

use super::{Answer, Hub};
use crate::game::Forfeit;
use crate::players::ADVISER;
use crate::protocol::{Cause, Reply};
use crate::server::bots::{Bots, Opponent};
use crate::server::ids::{Code, PlayerId};
use crate::server::limits::HINTS;
use crate::server::workers::Ticket;

/// The questions that bots have yet to answer. A table has one at most, which is withdrawn when its game moves on.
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
    code: Code,
    number: u64,
    mv: Result<String, Forfeit>,
}

impl Thinking {
    pub fn new(bots: Arc<Bots>, answers: UnboundedSender<Thought>) -> Thinking {
        Thinking { bots, answers, questions: HashMap::new(), last_number: 0 }
    }

    pub(super) fn withdraw(&mut self, code: Code) {
        self.questions.remove(&code);
    }
}

impl Hub {
    pub(super) fn hint(&mut self, player: PlayerId) -> Answer {
        let (table, seat) = self.seat_of(player)?;
        if table.level(!seat).is_none() || table.turn() != Some(seat) {
            return Err(Cause::NotNow.because("hints are for your turn against a bot"));
        }
        match self.question(table.code, ADVISER.into()) {
            Some(question) if question.askers.len() < HINTS => question.askers.push(player),
            _ => return Err(Cause::Limit.because(format_args!("at most {HINTS} hints may wait for an answer"))),
        }
        Ok(())
    }

    /// Sets a table's bot thinking, if it is its turn.
    pub(super) fn wake_bot(&mut self, code: Code) {
        if let Some(level) = self.tables.get(code).and_then(|table| table.level(table.turn()?)) {
            self.question(code, level.into());
        }
    }

    /// The question about a table's present position, which is put to a bot now unless it has been.
    fn question(&mut self, code: Code, level: String) -> Option<&mut Question> {
        let (table, thinking) = (self.tables.get(code)?, &mut self.thinking);
        if let Entry::Vacant(place) = thinking.questions.entry(code) {
            let deliberation = table.live.as_ref()?.deliberation(&level)?;
            thinking.last_number += 1;
            let (number, answers) = (thinking.last_number, thinking.answers.clone());
            let address = table.people().find_map(|player| self.clients.get(&player)).map(|client| client.address);
            let _ticket = thinking.bots.of_level(&level).submit(address, move || {
                let mv = catch_unwind(AssertUnwindSafe(deliberation)).unwrap_or_else(|_| Err(Forfeit::new("crashed")));
                let _ = answers.send(Thought { code, number, mv });
            });
            place.insert(Question { number, askers: Vec::new(), _ticket });
        }
        thinking.questions.get_mut(&code)
    }

    /// Takes a bot's answer, unless its question has been withdrawn.
    pub fn thought(&mut self, Thought { code, number, mv }: Thought) {
        let question = self.thinking.questions.get_mut(&code).filter(|question| question.number == number);
        let (Some(question), Some(table)) = (question, self.tables.get(code).cloned()) else { return };
        let askers = std::mem::take(&mut question.askers);
        self.thinking.withdraw(code);
        if askers.is_empty() {
            // This cannot be refused, since the game has not moved since the question.
            let _ = self.play_for_bot(table, mv);
            return;
        }
        for player in askers {
            match &mv {
                Ok(mv) => self.tell(player, Some(code), &Reply::Hint { ply: table.ply, mv: mv.as_str() }),
                Err(why) => self.tell(player, None, &Reply::Error(Cause::NotNow.because(why))),
            }
        }
    }
}
