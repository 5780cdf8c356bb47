//! The owner of a private server, whose games are all that it holds, under whatever tokens they were played.

use super::Hub;
use super::lobby::listing;
use crate::protocol::Listing;
use crate::server::ids::{Code, PlayerId};
use crate::server::limits::LISTED;
use crate::server::table::Table;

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
        table.turn().and(table.people().find(|player| !self.clients.contains_key(player)))
    }

    /// Gives the owner the seats of the token that its browser had before the key. That token is not linked, since it
    /// would then do all that the key does.
    pub(super) fn inherit(&mut self, player: PlayerId, former: PlayerId) {
        if self.is_owner(player) && former != player && !self.clients.contains_key(&former) {
            self.take_seats(player, former);
        }
    }

    /// Gives the owner the seat of a table's absent player, unless the owner has one there.
    pub(super) fn take_over(&mut self, player: PlayerId, code: Code) {
        let table = self.tables.get(code).filter(|table| self.is_owner(player) && table.seat_of(player).is_none());
        if let Some((absentee, mut table)) = table.and_then(|table| Some((self.absentee(table)?, table.clone()))) {
            table.set_stepped_away(absentee, true);
            self.take_seat(player, absentee, table);
        }
    }
}
