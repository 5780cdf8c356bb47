//! What happens at a table: moves, endings and rematches.

use std::sync::Arc;
use std::time::Instant;

use engine::game::{Forfeit, Seat};

use super::{Answer, Hub, not_seated};
use crate::protocol::{Cause, Refusal, Reply};
use crate::server::ids::{PlayerId, secret};
use crate::server::limits::MOVES;
use crate::server::live::{Live, Suggestion};
use crate::server::store::{Change, Finished, Tried};
use crate::server::table::{Table, Transient, test_seed};
use engine::games::Step;

impl Hub {
    pub(super) fn start_if_full(&mut self, mut table: Table) -> Answer {
        if table.is_open() {
            self.tell_table(&table);
            self.put(table);
            return Ok(());
        }
        let live = self
            .offer(&table.game)?
            .start(&table.rules, table.names(), test_seed(&table))
            .map_err(|why| Cause::BadMessage.because(why))?;
        table.practice = false;
        table.challenge = None;
        self.start(table, live);
        Ok(())
    }

    pub(super) fn start(&mut self, mut table: Table, live: Arc<Live>) {
        let is_online = table.people().count() == 2;
        for occupant in table.seats.0.iter_mut().flatten() {
            occupant.rematch = false;
            occupant.unaware = is_online && !self.is_looking(occupant);
        }
        table.live = Some(live.clone());
        table.moves = live.game().count_moves();
        table.record_id = None;
        table.transient = Transient { creator: table.transient.creator, ..Transient::default() };
        self.tell_table(&table);
        if let Some(deal) = table.deal() {
            table.count(&deal, None);
            self.tell_step(&mut table);
        }
        self.put(table);
    }

    pub(super) fn make_move(&mut self, player: PlayerId, ply: u64, mv: &str) -> Answer {
        let (table, seat) = self.seat_of(player)?;
        if table.is_resent(player, ply, mv) {
            self.tell(player, Some(table.code), &Reply::Ack { ply });
            return Ok(());
        }
        if ply != table.ply {
            return Err(
                Cause::Stale.because(format_args!("the move is for ply {ply}, but the table is at {}", table.ply))
            );
        }
        let (live, turn) = table.in_play()?;
        if turn != seat {
            return Err(Cause::NotYourTurn.because("it is the other player's turn"));
        }
        if table.is_hot_seat() && table.transient.looking != Some(seat) {
            return Err(Cause::NotNow.because("at a hot-seat table, send look before a turn's first move"));
        }
        if table.moves >= MOVES {
            return Err(Cause::Limit.because(format_args!("a game has at most {MOVES} moves; resign or leave")));
        }
        let step = live.game().play(mv).map_err(|why| Cause::IllegalMove.because(why))?;
        self.advance(table, seat, step);
        Ok(())
    }

    /// Makes the move that a bot chose. A bot that has no legal one forfeits.
    pub(super) fn play_for_bot(&mut self, table: Table, suggestion: Result<Suggestion, Forfeit>) -> Answer {
        let (live, seat) = table.in_play()?;
        match suggestion.and_then(|suggestion| live.game().play(&suggestion.mv).map_err(|_| Forfeit::illegal_move())) {
            Ok(step) => self.advance(table, seat, step),
            Err(why) => self.forfeit(table, seat, why)?,
        }
        Ok(())
    }

    /// Stores and tells a move that was just made, then deals if a deal is due, and files the game if it is over.
    fn advance(&mut self, mut table: Table, mover: Seat, step: Step) {
        let mut next = Some(step);
        while let Some(step) = next {
            table.count(&step, Some(mover));
            table.transient.stepped = Instant::now();
            self.tell_step(&mut table);
            self.pending.batch.changes.push(Change::Step { number: table.number, ply: table.ply, step });
            next = table.deal();
        }
        if table.turn().is_some() { self.put_stepped(table) } else { self.finish(table) }
    }

    pub(super) fn finish(&mut self, mut table: Table) {
        if let Some(ending) = table.live.as_ref().and_then(|live| live.ending()) {
            tracing::debug!(table = table.number, forfeit = ending.forfeit, "a game ended");
            table.record_id = Some(secret());
            if table.counts() {
                table.tally = table.tally.after(ending.winner);
                self.pending.batch.finished.extend(Finished::at(&table));
            }
            self.pending.batch.changes.extend(Tried::at(&table).map(Change::Tried));
        }
        table.transient.looking = None;
        self.tell_table(&table);
        self.put(table);
    }

    fn forfeit(&mut self, table: Table, seat: Seat, why: Forfeit) -> Answer {
        table.in_play()?.0.game().give_up(seat, why);
        self.finish(table);
        Ok(())
    }

    pub(super) fn resign(&mut self, player: PlayerId, named: Option<Seat>) -> Answer {
        let (table, seat) = self.seat_of(player)?;
        let seat = named.filter(|_| table.is_hot_seat()).unwrap_or(seat);
        if table.is_unaware(!seat) {
            self.call_off(table, seat, None);
            return Ok(());
        }
        self.forfeit(table, seat, Forfeit::new("resigned"))
    }

    pub(super) fn claim(&mut self, player: PlayerId) -> Answer {
        let (table, seat) = self.seat_of(player)?;
        match self.clocks(&table)[!seat] {
            Some(clock) if clock.seconds == 0 && table.is_unaware(!seat) => {
                self.call_off(table, seat, None);
                Ok(())
            }
            Some(clock) if clock.seconds == 0 => self.forfeit(table, !seat, Forfeit::new("timeout")),
            Some(clock) => Err(Cause::NotNow.because(format_args!("the opponent has {} seconds left", clock.seconds))),
            None if table.no_clock => Err(Cause::NotNow.because("this table has no clock")),
            None => Err(Cause::NotNow.because("the opponent's clock is not running")),
        }
    }

    pub(super) fn offers_rematch(&self, table: &Table, seat: Seat) -> bool {
        let stands = table.no_clock || self.away(table, seat).is_none();
        stands && table.seats[seat].as_ref().is_some_and(|occupant| occupant.rematch)
    }

    pub(super) fn rematch(&mut self, player: PlayerId) -> Answer {
        let mut table = self.table_of(player)?;
        if table.record_id.is_none() {
            return Err(Cause::NotNow.because("no game has just ended"));
        }
        if table.seats.0.iter().flatten().any(|occupant| occupant.left) {
            return Err(Cause::NotNow.because("the opponent has left"));
        }
        if table.occupants_mut(player).all(|occupant| occupant.rematch) {
            // A repeated offer changes nothing, so it must not store a long game again.
            self.tell_table(&table);
            return Ok(());
        }
        for seat in Seat::ALL {
            let offers = table.person(seat) == Some(player) || self.offers_rematch(&table, seat);
            if let Some(occupant) = &mut table.seats[seat] {
                occupant.rematch = offers;
            }
        }
        if table.seats.0.iter().flatten().all(|occupant| occupant.rematch || occupant.level().is_some()) {
            return self.start_if_full(table);
        }
        self.tell_table(&table);
        self.put(table);
        Ok(())
    }

    pub(super) fn withdraw(&mut self, player: PlayerId) -> Answer {
        let mut table = self.table_of(player)?;
        let offered = table.occupants_mut(player).any(|occupant| occupant.rematch);
        for occupant in table.occupants_mut(player) {
            occupant.rematch = false;
        }
        self.tell_table(&table);
        if offered {
            self.put(table);
        }
        Ok(())
    }

    pub(super) fn look(&mut self, player: PlayerId) -> Answer {
        let mut table = self.table_of(player)?;
        if !table.is_hot_seat() {
            return Err(Cause::NotNow.because("this is not a hot-seat table"));
        }
        table.transient.looking = Some(table.in_play()?.1);
        self.replace(table);
        self.sync(player);
        Ok(())
    }

    pub(super) fn seat_of(&self, player: PlayerId) -> Result<(Table, Seat), Refusal> {
        let table = self.table_of(player)?;
        let seat = table.seat_of(player).ok_or_else(not_seated)?;
        Ok((table, seat))
    }
}
