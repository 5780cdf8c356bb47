//! Clearing away the tables that their players have abandoned.

use std::net::IpAddr;
use std::time::Instant;

use engine::game::Forfeit;

use super::tables::Parked;
use super::{Answer, Hub};
use crate::protocol::Cause;
use crate::server::ids::{Code, PlayerId};
use crate::server::limits::{NO_CLOCK_SECONDS, PARKED_FLOOD, PARKED_TABLES, seconds};
use crate::server::table::Table;

impl Hub {
    /// Closes abandoned tables, wakes bots that a restart or a failure left asleep, and looks after the database.
    pub fn sweep(&mut self) {
        self.away_since.retain(|&player, _| self.tables.of_player(player).is_some());
        self.unfiled.retain(|id| self.tables.with_record(id).is_some());
        let abandoned = |table: &&Table| {
            let grace = if table.turn().is_some() { self.limits.abandon_seconds } else { self.limits.lobby_seconds };
            let grace = if table.no_clock { grace.max(NO_CLOCK_SECONDS) } else { grace };
            table.people().all(|player| self.away(player).is_some_and(|since| since.elapsed() >= seconds(grace)))
        };
        for code in self.tables.all().filter(abandoned).map(|table| table.code).collect::<Vec<_>>() {
            self.close_abandoned(code);
        }
        let bots_to_move =
            self.tables.all().filter(|table| table.turn().is_some_and(|seat| table.level(seat).is_some()));
        for code in bots_to_move.map(|table| table.code).collect::<Vec<_>>() {
            self.wake_bot(code);
        }
        self.store.upkeep();
    }

    /// Finds a place for a new table. A parked one, whose players have all lost their sockets, gives way if need be.
    pub(super) fn make_room(&mut self, address: IpAddr) -> Answer {
        let own = self.tables.made_from(address);
        if own.is_some_and(|own| own.in_use >= self.limits.max_per_address) {
            return Err(Cause::Limit.because("too many tables were made from your address"));
        }
        let (candidate, refusal) = if let Some(own) = own.filter(|own| own.parked() >= PARKED_TABLES) {
            (own.least_parked(), "too many games were abandoned from your address; try again later")
        } else if self.tables.count() >= self.limits.max_tables as usize {
            (self.expendable(), "the server has no room for another table")
        } else {
            return Ok(());
        };
        let has_waited = |(parked, _): &(Parked, Code)| parked.since.elapsed() >= seconds(self.limits.away_seconds);
        let (_, code) = candidate.filter(has_waited).ok_or_else(|| Cause::Limit.because(refusal))?;
        self.close_abandoned(code);
        Ok(())
    }

    /// The table that a full server can spare: one with nothing at stake, or else one of a flood.
    fn expendable(&self) -> Option<(Parked, Code)> {
        let empty = self.tables.least_parked().filter(|(parked, _)| parked.moves_at_stake == 0);
        empty.or_else(|| self.tables.most_parked().filter(|most| most.parked() >= PARKED_FLOOD)?.least_parked())
    }

    fn close_abandoned(&mut self, code: Code) {
        let Some(table) = self.tables.get(code) else { return };
        tracing::info!(table = table.number, "closed an abandoned table");
        // A decided game has a result to keep.
        if let Ok((live, mover)) = table.in_play()
            && live.is_settled()
        {
            live.give_up(mover, Forfeit::new("timeout"));
            self.finish(table.clone());
        }
        self.close(code);
    }

    /// Since when a player has had no socket.
    pub(super) fn away(&self, player: PlayerId) -> Option<Instant> {
        (!self.clients.contains_key(&player))
            .then(|| self.away_since.get(&player).copied().unwrap_or_else(Instant::now))
    }
}
