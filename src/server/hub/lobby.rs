//! Finding, joining and leaving tables.

use engine::game::Seat;

use super::opening::bot;
use super::{Answer, Hub};
use crate::protocol::{Cause, Invited, Listing, Refusal, Reply};
use crate::server::Offer;
use crate::server::ids::PlayerId;
use crate::server::limits::{LISTED, SPECTATORS};
use crate::server::table::{Occupant, Table, Who};

impl Hub {
    /// The lobby list.
    pub fn listings(&self) -> Vec<Listing<&str>> {
        self.tables.listed().take(LISTED).map(listing).collect()
    }

    /// Tells what an invitation is to.
    pub(super) fn inspect(&mut self, player: PlayerId, code: &str) {
        let table = self.find(code).ok();
        let state = table.map(|table| match table.is_open() {
            true if table.turned_away.contains(&player) => Invited::TurnedAway,
            true if self.away(table, Seat::Zero).is_some() => Invited::HostAway,
            true => Invited::Open,
            false if table.turn().is_some() => Invited::Playing,
            false => Invited::Over,
        });
        let own = table.is_some_and(|table| table.seat_of(player).is_some());
        let waits_seconds = table.map_or(0, |table| self.patience(table, self.limits.lobby_seconds));
        let invitation = Reply::Invitation { table: table.map(listing), state, own, waits_seconds }.to_text();
        self.pending.send(player, None, invitation);
    }

    /// Sends the list to its subscribers if it has changed. Each gets it whole, so none can miss a change.
    pub fn publish_lobbies(&mut self) {
        if self.browsers.is_empty() {
            return;
        }
        let list = Reply::Lobbies { tables: self.listings() }.to_text();
        if list != self.listed {
            for &browser in &self.browsers {
                self.pending.send(browser, None, list.clone());
            }
            self.listed = list;
        }
    }

    pub(super) fn browse(&mut self, player: PlayerId) {
        let list = Reply::Lobbies { tables: self.listings() }.to_text();
        if list != self.listed {
            // The list may change back before it is next published, and this client must hear of that too.
            self.listed = if self.browsers.is_empty() { list.clone() } else { Default::default() };
        }
        self.browsers.insert(player);
        self.pending.send(player, None, list);
    }

    pub(super) fn join(&mut self, player: PlayerId, code: &str) -> Answer {
        self.ensure_unseated(player)?;
        let mut table = self.find(code)?.clone();
        self.take_over(player, table.code);
        if self.return_to(player, table.code) {
            return Ok(());
        }
        ensure_open(&table)?;
        if table.turned_away.contains(&player) {
            return Err(Cause::TurnedAway.because("the host is waiting for someone else"));
        }
        self.ensure_spare_seat(player)?;
        table.seats[Seat::One] = Some(self.sit(player));
        self.start_if_full(table)
    }

    pub(super) fn add_bot(&mut self, player: PlayerId, level: &str) -> Answer {
        let mut table = self.table_of(player)?;
        ensure_open(&table)?;
        table.seats[Seat::One] = Some(bot(level)?);
        self.start_if_full(table)
    }

    pub(super) fn watch(&mut self, player: PlayerId, code: &str) -> Answer {
        self.ensure_unseated(player)?;
        let code = self.find(code)?.code;
        if self.return_to(player, code) {
            return Ok(());
        }
        if self.audiences.get(&code).is_some_and(|audience| audience.len() >= SPECTATORS) {
            return Err(Cause::Limit.because(format_args!("a table has at most {SPECTATORS} spectators")));
        }
        self.stop_looking_on(player);
        self.client(player).watching = Some(code);
        self.audiences.entry(code).or_default().push(player);
        self.sync(player);
        Ok(())
    }

    pub(super) fn leave(&mut self, player: PlayerId) {
        if let Ok((table, seat)) = self.seat_of(player)
            && table.is_unaware(!seat)
        {
            return self.call_off(table, seat, None);
        }
        // This fails only where there is no game to resign.
        let _ = self.resign(player, None);
        self.stop_looking_on(player);
        let table = self.table_of(player).ok();
        self.tell(player, table.as_ref().map(|table| table.code), &Reply::Left { reason: None });
        if let Some(table) = table {
            self.give_up_seat(player, table);
        }
    }

    pub(super) fn give_up_seat(&mut self, player: PlayerId, mut table: Table) {
        for occupant in table.occupants_mut(player) {
            occupant.left = true;
            occupant.rematch = false;
        }
        self.tell_table(&table);
        self.put(table);
    }

    /// Ends a client's browsing and spectating.
    pub(super) fn stop_looking_on(&mut self, player: PlayerId) {
        self.browsers.remove(&player);
        let watched = self.clients.get_mut(&player).and_then(|client| client.watching.take());
        if let Some(audience) = watched.and_then(|code| self.audiences.get_mut(&code)) {
            audience.retain(|&spectator| spectator != player);
        }
    }

    pub fn offer(&self, game: &str) -> Result<&Offer, Refusal> {
        let offer = self.offers.iter().find(|offer| offer.name == game);
        offer.ok_or_else(|| Cause::BadMessage.because(format_args!("unknown game {game:?}")))
    }

    pub(super) fn sit(&mut self, player: PlayerId) -> Occupant {
        self.stop_looking_on(player);
        Occupant::new(&self.client(player).nickname, Who::Person(player))
    }

    fn find(&self, code: &str) -> Result<&Table, Refusal> {
        let table = code.parse().ok().and_then(|code| self.tables.get(code));
        table.ok_or_else(|| Cause::NoTable.because("there is no table with that code"))
    }

    pub(super) fn ensure_unseated(&self, player: PlayerId) -> Answer {
        if self.tables.of_player(player).is_some() {
            Err(Cause::AlreadySeated.because("leave your table first"))
        } else {
            Ok(())
        }
    }
}

pub(super) fn listing(table: &Table) -> Listing<&str> {
    Listing {
        code: table.code.as_str(),
        game: &*table.game,
        rules: table.rules.clone(),
        players: table.seats.0.iter().flatten().map(|occupant| &*occupant.name).collect(),
        open: table.is_open(),
        no_clock: table.no_clock,
    }
}

fn ensure_open(table: &Table) -> Answer {
    if table.is_open() { Ok(()) } else { Err(Cause::TableFull.because("both seats are taken")) }
}
