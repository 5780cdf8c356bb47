//! Finding, opening and leaving tables.

use std::sync::Arc;

use engine::game::{BySeat, Seat};

use super::{Answer, Hub, nickname_of};
use crate::lang::Lang;
use crate::players::{GamesWon, LEVELS, bot_name};
use crate::protocol::{Cause, Listing, NewTable, Position, Refusal, Reply};
use crate::server::Offer;
use crate::server::ids::{Code, PlayerId};
use crate::server::limits::{LISTED, SPECTATORS};
use crate::server::live::Live;
use crate::server::table::{Occupant, Table, Transient, Who};

impl Hub {
    /// The lobby list.
    pub fn listings(&self) -> Vec<Listing<&str>> {
        self.tables.listed().take(LISTED).map(listing).collect()
    }

    /// Tells what an invitation is to.
    pub(super) fn inspect(&mut self, player: PlayerId, code: &str) {
        let invitation = Reply::Invitation { table: self.find(code).ok().map(listing) }.to_text();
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

    pub(super) fn create(&mut self, player: PlayerId, wanted: NewTable) -> Answer {
        self.ensure_unseated(player)?;
        let address = self.client(player).address;
        let rules = self.offer(&wanted.game)?.complete(&wanted.rules).map_err(|why| Cause::BadMessage.because(why))?;
        let opponent = match (&wanted.bot, &wanted.guest) {
            (Some(_), Some(_)) => return Err(Cause::BadMessage.because("a table has a bot or a guest, not both")),
            (Some(level), None) => Some(bot(level)?),
            (None, Some(guest)) => Some(Occupant::new(&nickname_of(guest)?, Who::Person(player))),
            (None, None) => None,
        };
        let host = self.client(player).nickname.clone();
        let practice = wanted.practice.as_ref();
        let practice = practice.map(|from| self.practise(&wanted.game, from, host, opponent.as_ref())).transpose()?;
        self.make_room(address)?;
        self.last_number += 1;
        let table = Table {
            number: self.last_number,
            code: std::iter::repeat_with(Code::random)
                .find(|&code| self.tables.get(code).is_none())
                .expect("it repeats"),
            game: wanted.game.into(),
            rules: Arc::new(practice.as_ref().map_or(rules, |live| live.rules())),
            practice: practice.is_some(),
            private: wanted.private || opponent.is_some(),
            seats: BySeat([Some(self.sit(player)), opponent]),
            ply: 0,
            tally: GamesWon::default(),
            record_id: None,
            live: None,
            moves: 0,
            transient: Transient { creator: Some(address), ..Transient::default() },
        };
        tracing::debug!(table = table.number, game = &*table.game, "opened");
        let Some(live) = practice else { return self.start_if_full(table) };
        self.start(table, live);
        Ok(())
    }

    fn practise(
        &mut self,
        game: &str,
        from: &Position,
        host: String,
        opponent: Option<&Occupant>,
    ) -> Result<Arc<dyn Live>, Refusal> {
        let bot = opponent.filter(|opponent| opponent.level().is_some());
        let bot = bot.ok_or_else(|| Cause::BadMessage.because("practice is against a bot"))?;
        let found = self.record(&from.id).map_err(|_| Cause::Storage.because("the history cannot be read"))?;
        let offer = self.offer(game)?;
        let players = BySeat([host, bot.name.to_string()]);
        let live = found.and_then(|(_, record)| offer.practise(&record, from, players));
        live.ok_or_else(|| Cause::NotNow.because("there is no such position to play on from"))
    }

    pub(super) fn join(&mut self, player: PlayerId, code: &str) -> Answer {
        self.ensure_unseated(player)?;
        let mut table = self.find(code)?.clone();
        ensure_open(&table)?;
        if table.transient.turned_away == Some(player) {
            return Err(Cause::NoTable.because("the host is waiting for someone else"));
        }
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
            return self.call_off(table, seat);
        }
        // This fails only where there is no game to resign.
        let _ = self.resign(player, None);
        self.stop_looking_on(player);
        let Ok(mut table) = self.table_of(player) else { return self.tell(player, None, &Reply::Left) };
        for occupant in table.occupants_mut(player) {
            occupant.left = true;
            occupant.rematch = false;
        }
        self.tell(player, Some(table.code), &Reply::Left);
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

    pub fn offer(&self, game: &str) -> Result<&Arc<dyn Offer>, Refusal> {
        let offer = self.offers.iter().find(|offer| offer.name() == game);
        offer.ok_or_else(|| Cause::BadMessage.because(format_args!("unknown game {game:?}")))
    }

    fn sit(&mut self, player: PlayerId) -> Occupant {
        self.stop_looking_on(player);
        Occupant::new(&self.client(player).nickname, Who::Person(player))
    }

    fn find(&self, code: &str) -> Result<&Table, Refusal> {
        let table = code.parse().ok().and_then(|code| self.tables.get(code));
        table.ok_or_else(|| Cause::NoTable.because("there is no table with that code"))
    }

    fn ensure_unseated(&self, player: PlayerId) -> Answer {
        if self.tables.of_player(player).is_some() {
            Err(Cause::AlreadySeated.because("leave your table first"))
        } else {
            Ok(())
        }
    }
}

fn listing(table: &Table) -> Listing<&str> {
    Listing {
        code: table.code.as_str(),
        game: &*table.game,
        rules: table.rules.clone(),
        players: table.seats.0.iter().flatten().map(|occupant| &*occupant.name).collect(),
        open: table.is_open(),
    }
}

fn ensure_open(table: &Table) -> Answer {
    if table.is_open() { Ok(()) } else { Err(Cause::TableFull.because("both seats are taken")) }
}

fn bot(level: &str) -> Result<Occupant, Refusal> {
    if !LEVELS.contains(&level) {
        return Err(Cause::BadMessage.because(format_args!("the levels are {}", LEVELS.join(", "))));
    }
    Ok(Occupant::new(&bot_name(level, Lang::En), Who::Bot(level.into())))
}
