//! Clearing away the tables that their players have abandoned.
//!
//! A deserted table does not count towards `--max-per-address`, so the games that a class leaves behind do not lock out the
//! school. A new table needs room if the server is full, or if its address has 2,000 deserted tables, among which the room
//! is then found. A game between two players never gives way. Of the other tables that have been deserted for
//! `--away-seconds`, the first of these does, and failing that the new table is refused:
//!
//! 1. One that is finished, is practice, has had no move from a person or waits for a guest.
//! 2. The one deserted longest, after `--abandon-seconds`.
//! 3. The shortest game of the address that has most, if it has over a twentieth of `--max-tables` or over 1,000. Tables
//!    from before a restart count as one address's.

use std::net::IpAddr;
use std::time::Instant;

use engine::game::{Forfeit, Seat};

use super::tables::{Holdings, Parked};
use super::{Answer, Hub};
use crate::protocol::Cause;
use crate::server::ids::Code;
use crate::server::limits::{NO_CLOCK_SECONDS, PARKED_TABLES, seconds};
use crate::server::table::{Stake, Table};

impl Hub {
    /// Closes abandoned tables, wakes bots that a restart or a failure left asleep, and looks after the database.
    pub fn sweep(&mut self) {
        self.offline_since.retain(|&player, _| self.tables.kept_by(player).next().is_some());
        self.unfiled.retain(|id| self.tables.with_record(id).is_some());
        if !self.store.is_healthy() {
            self.last_outage = Instant::now();
        }
        let expired = self.tables.all().filter(|table| self.has_expired(table));
        for code in expired.map(|table| table.code).collect::<Vec<_>>() {
            self.close_abandoned(code);
        }
        let bots_to_move =
            self.tables.all().filter(|table| table.turn().is_some_and(|seat| table.level(seat).is_some()));
        for code in bots_to_move.map(|table| table.code).collect::<Vec<_>>() {
            self.wake_bot(code);
        }
        self.store.upkeep();
    }

    /// Whether a table has been deserted for longer than it waits. One player's undecided game waits while there is room.
    fn has_expired(&self, table: &Table) -> bool {
        let live = table.live.as_ref().filter(|live| live.game().turn().is_some());
        let grace = if live.is_some() { self.limits.abandon_seconds } else { self.limits.lobby_seconds };
        // Only a finished game's table closes while its players are elsewhere on the server.
        let since = |seat, player| match self.away(table, seat) {
            Some(_) if table.record_id.is_none() && self.clients.contains_key(&player) => None,
            Some(since) if table.record_id.is_none() => Some(self.offline_since.get(&player).copied().unwrap_or(since)),
            since => since,
        };
        let is_long = |since: Instant| since.elapsed() >= seconds(self.patience(table, grace));
        Seat::ALL.into_iter().all(|seat| table.person(seat).is_none_or(|it| since(seat, it).is_some_and(is_long)))
            && live.is_none_or(|live| table.people().count() == 2 || live.game().is_settled())
    }

    /// For how many seconds a table waits, where others would wait the `usual` time.
    pub(super) fn patience(&self, table: &Table, usual: u32) -> u32 {
        if table.no_clock { usual.max(NO_CLOCK_SECONDS) } else { usual }
    }

    /// Finds a place for a new table. A parked one, whose players are all away, gives way if need be.
    pub(super) fn make_room(&mut self, address: IpAddr) -> Answer {
        let own = self.tables.made_from(address);
        if own.is_some_and(|own| own.in_use >= self.limits.max_per_address) {
            return Err(Cause::Limit.because("too many tables were made from your address"));
        }
        let (candidate, refusal) = if let Some(own) = own.filter(|own| own.parked >= PARKED_TABLES) {
            let refusal = "too many games were abandoned from your address; try again later";
            (self.expendable(Some(own), std::iter::once(own)), refusal)
        } else if self.tables.count() >= self.limits.max_tables as usize {
            let most = self.tables.holdings().max_by_key(|holdings| holdings.spare());
            let crowding = most.filter(|most| most.spare() > self.limits.safe_tables());
            (self.expendable(crowding, self.tables.holdings()), "the server has no room for another table")
        } else {
            return Ok(());
        };
        let has_waited = |parked: &Parked| parked.since.elapsed() >= seconds(self.limits.away_seconds);
        let parked = candidate.filter(has_waited).ok_or_else(|| Cause::Limit.because(refusal))?;
        self.close_abandoned(parked.code);
        Ok(())
    }

    /// The table that `all` can best spare: one with no move to lose, or one that is long forgotten, or else the shortest
    /// game of the address that is `crowding` the others.
    fn expendable<'a>(
        &self,
        crowding: Option<&Holdings>,
        all: impl Iterator<Item = &'a Holdings> + Clone,
    ) -> Option<Parked> {
        let surplus = crowding.and_then(Holdings::least);
        let least = all.clone().filter_map(Holdings::least).min_by_key(|parked| (parked.stake, parked.since));
        let unplayed = surplus.into_iter().chain(least).find(|parked| parked.stake <= Stake::Invitation);
        let oldest = all.filter_map(Holdings::oldest).min_by_key(|parked| parked.since);
        let forgotten = oldest.filter(|parked| parked.since.elapsed() >= seconds(self.limits.abandon_seconds));
        unplayed.or(forgotten).or(surplus)
    }

    fn close_abandoned(&mut self, code: Code) {
        let Some(table) = self.tables.get(code) else { return };
        tracing::info!(table = table.number, "closed an abandoned table");
        // A decided game has a result to keep.
        if let Ok((live, mover)) = table.in_play()
            && live.game().is_settled()
        {
            live.game().give_up(mover, Forfeit::new("timeout"));
            self.finish(table.clone());
        }
        self.close(code);
    }
}
