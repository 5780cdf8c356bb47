//! Bots' moves and hints, which are thought of on other threads.

use super::thinking::Thought;
use super::{Answer, Hub};
use crate::protocol::{Cause, Reply};
use crate::server::bots::Opponent;
use crate::server::ids::{Code, PlayerId};
use crate::server::limits::HINTS;
use crate::server::live::Suggestion;
use crate::server::table::Table;

impl Hub {
    pub(super) fn hint(&mut self, player: PlayerId) -> Answer {
        let (table, seat) = self.seat_of(player)?;
        if table.level(!seat).is_none() || table.turn() != Some(seat) {
            return Err(Cause::NotNow.because("hints are for your turn against a bot"));
        }
        match self.thinking.ask(&table, None, self.opponent(&table)) {
            Some(askers) if askers.len() < HINTS => askers.push(player),
            _ => return Err(Cause::Limit.because(format_args!("at most {HINTS} hints may wait for an answer"))),
        }
        Ok(())
    }

    /// Plays both seats to the end of a game against a bot whose winner is known.
    pub(super) fn play_out(&mut self, player: PlayerId) -> Answer {
        let (table, seat) = self.seat_of(player)?;
        let live = table.in_play()?.0.clone();
        if table.level(!seat).is_none() || !live.game().is_settled() {
            return Err(Cause::NotNow.because("only a decided game against a bot can be played out"));
        }
        // This level takes no time to think.
        while let Some(deliberation) = live.deliberation("medium") {
            self.play_for_bot(self.table_of(player)?, deliberation())?;
        }
        Ok(())
    }

    /// Sets a table's bot thinking, if it is its turn.
    pub(super) fn wake_bot(&mut self, code: Code) {
        if let Some(table) = self.tables.get(code)
            && let Some(level) = table.turn().and_then(|seat| table.level(seat))
        {
            self.thinking.ask(table, Some(level), self.opponent(table));
        }
    }

    fn opponent(&self, table: &Table) -> Opponent {
        table.people().find_map(|player| self.clients.get(&player)).map(|client| client.address)
    }

    /// Takes a bot's answer, unless its question has been withdrawn.
    pub fn thought(&mut self, thought: Thought) {
        let Some(askers) = self.thinking.settle(&thought) else { return };
        let Some(table) = self.tables.get(thought.code).cloned() else { return };
        if askers.is_empty() {
            // This cannot be refused, since the game has not moved since the question.
            let _ = self.play_for_bot(table, thought.suggestion);
            return;
        }
        for player in askers {
            match &thought.suggestion {
                Ok(Suggestion { mv, moves }) => {
                    self.tell(player, Some(table.code), &Reply::Hint { ply: table.ply, mv, moves: moves.clone() });
                }
                Err(why) => self.tell(player, None, &Reply::Error(Cause::NotNow.because(why))),
            }
        }
    }
}
