//! A player's several seats: stepping away from one, returning to one, and taking in those of another player.

use std::cmp::Reverse;

use engine::game::Seat;

use super::lobby::listing;
use super::{Answer, Hub};
use crate::protocol::{Cause, KeptSeat, Reply};
use crate::server::ids::{Code, PlayerId};
use crate::server::limits::SEATS;
use crate::server::store::Change;
use crate::server::table::{Table, Who};

impl Hub {
    pub(super) fn step_away(&mut self, player: PlayerId) {
        self.stop_looking_on(player);
        let table = self.table_of(player).ok();
        self.tell(player, table.as_ref().map(|table| table.code), &Reply::Left { reason: None });
        if let Some(table) = table {
            self.keep_seat(player, table);
        }
    }

    fn keep_seat(&mut self, player: PlayerId, mut table: Table) {
        table.note_gone(player);
        table.set_stepped_away(player, true);
        self.tell_table(&table);
        self.put(table);
    }

    /// Brings a player who sits nowhere back to a seat at this table, and tells whether they have one.
    pub(super) fn return_to(&mut self, player: PlayerId, code: Code) -> bool {
        let Some(mut table) = self.tables.kept_by(player).find(|table| table.code == code).cloned() else {
            return false;
        };
        self.stop_looking_on(player);
        table.set_stepped_away(player, false);
        self.put(table);
        self.come_back(player, true);
        true
    }

    pub(super) fn ensure_spare_seat(&self, player: PlayerId) -> Answer {
        if self.tables.kept_by(player).count() < SEATS {
            Ok(())
        } else {
            Err(Cause::Limit.because(format_args!("a player has at most {SEATS} seats, so leave a table first")))
        }
    }

    /// Those that wait for the player come first, and then the newest.
    pub(super) fn tell_seats(&mut self, player: PlayerId) {
        let mut seats = Vec::from_iter(self.tables.kept_by(player).map(|it| (self.kept_seat(it, player), it.number)));
        seats.sort_by_key(|(seat, number)| Reverse((seat.awaited, seat.timed, seat.your_turn, *number)));
        let text = Reply::Seats { tables: seats.into_iter().map(|(seat, _)| seat).collect() }.to_text();
        self.pending.send(player, None, text);
    }

    fn kept_seat<'a>(&self, table: &'a Table, player: PlayerId) -> KeptSeat<&'a str> {
        let seat = table.seat_of(player).unwrap_or(Seat::Zero);
        let your_turn = table.turn() == Some(seat);
        let awaited = table.people().count() == 2 && (your_turn || self.offers_rematch(table, !seat));
        let timed = table.has_clocks() && !table.is_unaware(seat);
        KeptSeat {
            table: listing(table),
            your_turn,
            awaited,
            timed,
            over: table.record_id.is_some(),
            moves: table.moves,
        }
    }

    /// Tells those who had stepped away from a table, or have now, that it has changed.
    pub(super) fn publish_seats(&mut self, code: Code, before: Option<&Table>) {
        for seat in Seat::ALL {
            let absent = |table: &Table| table.person(seat).filter(|_| table.sitter(seat).is_none());
            let player = before.and_then(absent).or_else(|| absent(self.tables.get(code)?));
            if let Some(player) = player.filter(|&player| self.follows_seats(player)) {
                self.tell_seats(player);
            }
        }
    }

    pub(super) fn follows_seats(&self, player: PlayerId) -> bool {
        self.clients.get(&player).is_some_and(|client| client.follows_seats)
    }

    /// Makes another player this one for good, with all their seats and games.
    pub(super) fn link(&mut self, player: PlayerId, other: PlayerId) {
        let has_played = self.tables.kept_by(other).next().is_some() || self.store.knows(other);
        if other != player && has_played && !self.is_owner(other) {
            self.dismiss(other, &Cause::Replaced.because("this player has connected from somewhere else"));
            self.take_seats(player, other);
            self.pending.batch.changes.push(Change::Linked { from: other, to: player });
        }
    }

    /// Gives a player all the seats of another, who has no socket.
    pub(super) fn take_seats(&mut self, player: PlayerId, former: PlayerId) {
        for table in Vec::from_iter(self.tables.kept_by(former).cloned()) {
            self.take_seat(player, former, table);
        }
    }

    /// If both were at a table, the player stays at theirs, unless a clock runs only at the other.
    pub(super) fn take_seat(&mut self, player: PlayerId, former: PlayerId, mut table: Table) {
        let mut stays_away = !table.sitters().any(|sitter| sitter == former || sitter == player);
        match self.table_of(player) {
            Ok(own) if stays_away || own.code == table.code => {}
            Ok(own) if table.has_clocks() && !own.has_clocks() => self.keep_seat(player, own),
            Ok(_) => stays_away = true,
            Err(_) => {}
        }
        for occupant in table.occupants_mut(former) {
            occupant.who = Who::Person(player);
        }
        table.set_stepped_away(player, stays_away);
        self.put(table);
    }
}
