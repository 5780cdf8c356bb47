//! The owner of a private server, whose games are all that it holds, under whatever tokens they were played.

use super::Hub;
use super::lobby::listing;
use crate::protocol::Listing;
use crate::server::ids::{Code, PlayerId};
use crate::server::limits::LISTED;
use crate::server::table::{Table, Who};

impl Hub {
    pub(super) fn is_owner(&self, player: PlayerId) -> bool {
        self.owner_key.as_ref().is_some_and(|key| key.player() == Some(player))
    }

    /// The newest games that a player could go on with in another's seat.
    pub(super) fn unfinished(&self, player: PlayerId) -> Vec<Listing<&str>> {
        if !self.is_owner(player) {
            return Vec::new();
        }
        let mut tables: Vec<_> = self.tables.all().filter(|table| self.absentee(table).is_some()).collect();
        tables.sort_by_key(|table| -table.number);
        tables.into_iter().take(LISTED).map(listing).collect()
    }

    /// The first player of a game in play who has no socket.
    fn absentee(&self, table: &Table) -> Option<PlayerId> {
        table.turn().and(table.people().find(|&player| self.away(player).is_some()))
    }

    /// Seats the owner in place of a table's absent player, and tells whether it did.
    pub(super) fn take_over(&mut self, player: PlayerId, code: Code) -> bool {
        let absentee = self.tables.get(code).and_then(|table| self.absentee(table));
        let is_taken = absentee.is_some_and(|absentee| self.inherit(player, absentee));
        if is_taken {
            self.stop_looking_on(player);
            let gone = self.away_since.remove(&player);
            self.come_back(player, gone);
        }
        is_taken
    }

    /// Gives an owner who has no seat that of a player who has no socket, and tells whether it did.
    pub(super) fn inherit(&mut self, player: PlayerId, former: PlayerId) -> bool {
        let is_free = self.is_owner(player) && self.tables.of_player(player).is_none();
        let (true, Some(gone), Ok(mut table)) = (is_free, self.away(former), self.table_of(former)) else {
            return false;
        };
        for occupant in table.occupants_mut(former) {
            occupant.who = Who::Person(player);
        }
        self.away_since.insert(player, gone);
        self.put(table);
        true
    }
}
