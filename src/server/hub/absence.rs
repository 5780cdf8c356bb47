//! Players who go and come back, or look away. Nobody loses by waiting for them, and they lose no game that they never saw.

use std::time::Instant;

use engine::game::{BySeat, Seat};

use super::{Answer, Hub};
use crate::players::GamesWon;
use crate::protocol::{Cause, Parting, Reply};
use crate::scene::Sight;
use crate::server::ids::PlayerId;
use crate::server::limits::{RECAP_STEPS, TURNED_AWAY};
use crate::server::table::{Occupant, Table};

impl Hub {
    /// Since when a seat's player has had no socket, or has been elsewhere.
    pub(super) fn away(&self, table: &Table, seat: Seat) -> Option<Instant> {
        let is_here = table.sitter(seat).is_some_and(|player| self.clients.contains_key(&player));
        table.person(seat).filter(|_| !is_here).map(|_| table.transient.gone[seat])
    }

    /// Seats a player again, who may only have changed sockets.
    pub(super) fn come_back(&mut self, player: PlayerId, was_away: bool) {
        let Ok((mut table, seat)) = self.seat_of(player) else { return };
        // Whoever holds the device now may not be who held it before.
        table.transient.looking = None;
        // A restart forgets where a table was made from.
        table.transient.creator.get_or_insert(self.client(player).address);
        if was_away && table.people().count() == 2 {
            let gone = table.transient.gone[seat];
            // The opponent's time to move stood still meanwhile, and goes on from where it was.
            if table.turn() == Some(!seat) {
                table.transient.stepped += gone.max(table.transient.stepped).elapsed();
            }
            // Nor does an absence count while nobody waits: the same outage may have cut off both.
            let since = &mut table.transient.gone[!seat];
            *since += gone.max(*since).elapsed();
        }
        if !self.notice_game(player, &mut table) {
            self.tell_table(&table);
            self.replace(table);
        }
    }

    pub(super) fn attend(&mut self, player: PlayerId, looking: bool) {
        self.client(player).hidden = !looking;
        if let Ok(mut table) = self.table_of(player) {
            self.notice_game(player, &mut table);
        }
    }

    pub(super) fn is_looking(&self, occupant: &Occupant) -> bool {
        let client = occupant.player().and_then(|player| self.clients.get(&player));
        !occupant.stepped_away && client.is_some_and(|client| !client.hidden)
    }

    /// Starts the clocks if this is the player's first look at the game, and tells whether it is.
    fn notice_game(&mut self, player: PlayerId, table: &mut Table) -> bool {
        let is_first_look = !self.client(player).hidden && table.occupants_mut(player).any(|occupant| occupant.unaware);
        if is_first_look {
            // An opponent who has stopped waiting does not know that the clocks have started, and must not lose by them.
            let must_meet = table.has_clocks() && table.live.as_ref().is_some_and(|live| !live.game().is_settled());
            for occupant in table.seats.0.iter_mut().flatten() {
                occupant.unaware = (occupant.unaware || must_meet) && !self.is_looking(occupant);
            }
            table.transient.stepped = Instant::now();
            self.tell_table(table);
            self.put(table.clone());
        }
        is_first_look
    }

    pub(super) fn turn_away(&mut self, player: PlayerId) -> Answer {
        let mut table = self.table_of(player)?;
        if !table.may_turn_away(player) {
            return Err(Cause::NotNow.because("a host can turn a guest away only before making a move"));
        }
        if table.turned_away.len() == TURNED_AWAY {
            table.turned_away.remove(0);
        }
        table.turned_away.extend(table.person(Seat::One));
        self.call_off(table, Seat::One, Some(Parting::TurnedAway));
        Ok(())
    }

    /// Ends a game without a result, and sends one player off. Only a host who had yet to play goes on waiting there.
    pub(super) fn call_off(&mut self, mut table: Table, going: Seat, reason: Option<Parting>) {
        let code = table.code;
        if let Some(player) = table.sitter(going) {
            self.tell(player, Some(code), &Reply::Left { reason });
        }
        self.dismiss_audience(code, Parting::CalledOff);
        if going == Seat::Zero || table.tally != GamesWon::default() {
            if let Some(player) = table.sitter(!going) {
                self.tell(player, Some(code), &Reply::Left { reason: Some(Parting::CalledOff) });
            }
            return self.close(code);
        }
        let host = table.seats[!going]
            .take()
            .map(|host| Occupant { stepped_away: host.stepped_away, ..Occupant::new(&host.name, host.who) });
        table.seats = BySeat([host, None]);
        table.live = None;
        table.moves = 0;
        self.tell_table(&table);
        self.put(table);
    }

    /// Tells the latest steps and then the table. What only the player saw is left out of those that it has seen.
    pub(super) fn recap(&mut self, player: PlayerId, code: Option<&str>, seen: u64) -> Answer {
        let (table, seat) = self.seat_of(player)?;
        // Whatever came before a player's latest move has been seen.
        let own = table.seats.0.iter().flatten().filter(|occupant| occupant.player() == Some(player));
        let moved = own.filter_map(|occupant| occupant.last_move.as_ref()).map(|&(ply, _)| ply).max().unwrap_or(0);
        let seen = if code == Some(table.code.as_str()) { seen.max(moved) } else { table.ply };
        let is_hot_seat = table.is_hot_seat();
        let sight = table.sight_of(player);
        let sights = |later: usize, mover: Option<Seat>| {
            let [of_event, of_scene] = if is_hot_seat {
                [mover.map_or(Sight::Public, Sight::Player), Sight::Public]
            } else {
                [Sight::Player(seat), sight]
            };
            let ply = table.ply - later as u64;
            [if ply > seen { of_event } else { Sight::Public }, if ply >= seen { of_scene } else { Sight::Public }]
        };
        let count = table.ply.min(RECAP_STEPS as u64) as usize;
        let steps = table.live.as_ref().map(|live| live.latest(table.ply, count, sights)).unwrap_or_default();
        self.tell(player, Some(table.code), &Reply::Recap { steps, seen });
        self.sync(player);
        Ok(())
    }
}
