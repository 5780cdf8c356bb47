//! What happens at a table: moves, endings and rematches.

use std::time::Instant;

use super::{Answer, Hub, not_seated};
use crate::game::{Forfeit, Seat};
use crate::protocol::{Cause, Refusal, Reply};
use crate::server::ids::{PlayerId, secret};
use crate::server::limits::MOVES;
use crate::server::live::Step;
use crate::server::room::{Room, Transient};
use crate::server::store::{Change, Finished};

impl Hub {
    pub(super) fn start_if_full(&mut self, mut room: Room) -> Answer {
        if room.is_open() {
            self.tell_table(&room);
            self.put(room);
            return Ok(());
        }
        let live =
            self.offer(&room.game)?.start(&room.rules, room.names()).map_err(|why| Cause::BadMessage.because(why))?;
        room.seats.0.iter_mut().flatten().for_each(|occupant| occupant.rematch = false);
        (room.live, room.moves, room.record_id) = (Some(live.clone()), 0, None);
        room.transient = Transient { creator: room.transient.creator, ..Transient::default() };
        self.tell_table(&room);
        if let Some(deal) = live.deal() {
            room.count(&deal, None);
            self.tell_step(&mut room);
        }
        self.put(room);
        Ok(())
    }

    pub(super) fn make_move(&mut self, player: PlayerId, ply: u64, mv: &str) -> Answer {
        let (room, seat) = self.seat_of(player)?;
        if room.is_resent(player, ply, mv) {
            self.tell(player, Some(room.code), &Reply::Ack { ply });
            return Ok(());
        }
        if ply != room.ply {
            return Err(
                Cause::Stale.because(format_args!("the move is for ply {ply}, but the table is at {}", room.ply))
            );
        }
        let (live, turn) = room.in_play()?;
        if turn != seat {
            return Err(Cause::NotYourTurn.because("it is the other player's turn"));
        }
        if room.is_hot_seat() && room.transient.looking != Some(seat) {
            return Err(Cause::NotNow.because("at a hot-seat table, send look before a turn's first move"));
        }
        if room.moves >= MOVES {
            return Err(Cause::Limit.because(format_args!("a game has at most {MOVES} moves; resign or leave")));
        }
        let step = live.play(mv).map_err(|why| Cause::IllegalMove.because(why))?;
        self.advance(room, seat, step);
        Ok(())
    }

    /// Makes the move that a bot chose. A bot that has no legal one forfeits.
    pub(super) fn play_for_bot(&mut self, room: Room, mv: Result<String, Forfeit>) -> Answer {
        let (live, seat) = room.in_play()?;
        match mv.and_then(|mv| live.play(&mv).map_err(|_| Forfeit::illegal_move())) {
            Ok(step) => self.advance(room, seat, step),
            Err(why) => self.forfeit(room, seat, why)?,
        }
        Ok(())
    }

    /// Stores and tells a move that was just made, then deals if a deal is due, and files the game if it is over.
    fn advance(&mut self, mut room: Room, mover: Seat, step: Step) {
        let mut next = Some(step);
        while let Some(step) = next {
            room.count(&step, Some(mover));
            room.transient.stepped = Instant::now();
            self.tell_step(&mut room);
            self.pending.batch.changes.push(Change::Step { number: room.number, ply: room.ply, step });
            next = room.live.as_ref().and_then(|live| live.deal());
        }
        if room.turn().is_some() { self.put_stepped(room) } else { self.finish(room) }
    }

    fn finish(&mut self, mut room: Room) {
        if let Some(ending) = room.live.as_ref().and_then(|live| live.ending()) {
            tracing::debug!(table = room.number, forfeit = ending.forfeit, "a game ended");
            (room.tally, room.record_id) = (room.tally.after(ending.winner), Some(secret()));
        }
        room.transient.looking = None;
        self.pending.batch.finished.extend(Finished::at(&room));
        self.tell_table(&room);
        self.put(room);
    }

    fn forfeit(&mut self, room: Room, seat: Seat, why: Forfeit) -> Answer {
        room.in_play()?.0.forfeit(seat, why);
        self.finish(room);
        Ok(())
    }

    pub(super) fn resign(&mut self, player: PlayerId) -> Answer {
        let (room, seat) = self.seat_of(player)?;
        self.forfeit(room, seat, Forfeit::new("resigned"))
    }

    pub(super) fn claim(&mut self, player: PlayerId) -> Answer {
        let (room, seat) = self.seat_of(player)?;
        match self.clocks(&room)[!seat] {
            Some(clock) if clock.seconds == 0 => self.forfeit(room, !seat, Forfeit::new("timeout")),
            Some(clock) => Err(Cause::NotNow.because(format_args!("the opponent has {} seconds left", clock.seconds))),
            None => Err(Cause::NotNow.because("the opponent's clock is not running")),
        }
    }

    pub(super) fn rematch(&mut self, player: PlayerId) -> Answer {
        let mut room = self.room_of(player)?;
        if room.record_id.is_none() {
            return Err(Cause::NotNow.because("no game has just ended"));
        }
        if room.seats.0.iter().flatten().any(|occupant| occupant.left) {
            return Err(Cause::NotNow.because("the opponent has left"));
        }
        if room.occupants_mut(player).all(|occupant| occupant.rematch) {
            // A repeated offer changes nothing, so it must not store a long game again.
            self.tell_table(&room);
            return Ok(());
        }
        room.occupants_mut(player).for_each(|occupant| occupant.rematch = true);
        if room.seats.0.iter().flatten().all(|occupant| occupant.rematch || occupant.level().is_some()) {
            return self.start_if_full(room);
        }
        self.tell_table(&room);
        self.put(room);
        Ok(())
    }

    pub(super) fn look(&mut self, player: PlayerId) -> Answer {
        let mut room = self.room_of(player)?;
        if !room.is_hot_seat() {
            return Err(Cause::NotNow.because("this is not a hot-seat table"));
        }
        room.transient.looking = Some(room.in_play()?.1);
        self.replace(room);
        self.sync(player);
        Ok(())
    }

    pub(super) fn seat_of(&self, player: PlayerId) -> Result<(Room, Seat), Refusal> {
        let room = self.room_of(player)?;
        let seat = room.seat_of(player).ok_or_else(not_seated)?;
        Ok((room, seat))
    }
}
