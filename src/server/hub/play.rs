//! What happens at a table: moves, bots, endings and rematches.

use std::sync::Arc;
use std::time::Instant;

use super::{Answer, Hub, Job, not_seated};
use crate::game::{Forfeit, Seat};
use crate::server::ids::{Code, PlayerId, secret};
use crate::server::limits::MOVES;
use crate::server::live::Live;
use crate::server::protocol::{Cause, Refusal, Reply};
use crate::server::room::{Room, Transient};
use crate::table::ADVISER;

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
        (room.live, room.record_id) = (Some(live.clone()), None);
        room.transient = Transient { creator: room.transient.creator, ..Transient::default() };
        self.tell_table(&room);
        self.advance(room, live);
        Ok(())
    }

    pub(super) fn make_move(&mut self, player: PlayerId, ply: u64, mv: &str) -> Answer {
        let (mut room, seat) = self.seat_of(player)?;
        let sent = Some((ply, mv.into()));
        if room.occupants_mut(player).any(|occupant| occupant.last_move == sent) {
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
        if live.moves() >= MOVES {
            return Err(Cause::Limit.because(format_args!("a game has at most {MOVES} moves; resign or leave")));
        }
        let live = live.played(mv).map_err(|why| Cause::IllegalMove.because(why))?;
        room.seats[seat].iter_mut().for_each(|occupant| occupant.last_move = sent.clone());
        self.advance(room, live);
        Ok(())
    }

    /// Moves a table on to `live`, deals if a deal is due, and files the game if it is over.
    fn advance(&mut self, mut room: Room, live: Arc<dyn Live>) {
        let mut next = Some(live);
        while let Some(live) = next {
            next = live.dealt();
            (room.live, room.transient.stepped) = (Some(live), Instant::now());
            self.tell_step(&mut room);
        }
        if let Some(ending) = room.live.as_ref().and_then(|live| live.ending()) {
            tracing::debug!(table = room.number, forfeit = ending.forfeit, "a game ended");
            (room.tally, room.record_id) = (room.tally.after(ending.winner), Some(secret()));
            room.transient.looking = None;
            self.pending.finished.push(room.clone());
            self.tell_table(&room);
        }
        self.put(room);
    }

    fn forfeit(&mut self, room: Room, seat: Seat, why: Forfeit) -> Answer {
        let live = room.in_play()?.0.forfeited(seat, why);
        self.advance(room, live);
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
        self.replace(room.code, Some(room));
        self.sync(player);
        Ok(())
    }

    pub(super) fn hint(&mut self, player: PlayerId) -> Answer {
        let (room, seat) = self.seat_of(player)?;
        if room.level(!seat).is_none() || room.turn() != Some(seat) {
            return Err(Cause::NotNow.because("hints are for your turn against a bot"));
        }
        self.set_thinking(&room, ADVISER, Some(player));
        Ok(())
    }

    pub(super) fn wake_bot(&mut self, code: Code) {
        let Some(room) = self.rooms.get(&code) else { return };
        if let Some(level) = room.turn().and_then(|seat| room.level(seat)).map(String::from) {
            self.set_thinking(&room.clone(), &level, None);
        }
    }

    /// A table has one job a ply, so the queue for the bots' threads is no longer than the list of tables.
    fn set_thinking(&mut self, room: &Room, level: &str, hint_for: Option<PlayerId>) {
        if let Some(live) = room.live.clone().filter(|_| self.thinking.insert((room.code, room.ply))) {
            self.pending.jobs.push(Job { code: room.code, ply: room.ply, live, level: level.into(), hint_for });
        }
    }

    /// Takes a bot's answer, unless the table has moved on meanwhile.
    pub fn thought(&mut self, job: &Job, answer: Result<String, Forfeit>) {
        self.thinking.remove(&(job.code, job.ply));
        let unchanged = |room: &&Room| room.live.as_ref().is_some_and(|live| Arc::ptr_eq(live, &job.live));
        let Some((room, seat)) = self.rooms.get(&job.code).filter(unchanged).cloned().zip(job.live.turn()) else {
            return;
        };
        match (job.hint_for, answer) {
            (Some(player), Ok(mv)) => self.tell(player, None, &Reply::Hint { ply: job.ply, mv: &mv }),
            (Some(player), Err(why)) => self.tell(player, None, &Reply::Error(&Cause::NotNow.because(why))),
            (None, answer) => {
                let played = answer.and_then(|mv| job.live.played(&mv).map_err(|_| Forfeit::illegal_move()));
                self.advance(room, played.unwrap_or_else(|why| job.live.forfeited(seat, why)));
            }
        }
    }

    fn seat_of(&self, player: PlayerId) -> Result<(Room, Seat), Refusal> {
        let room = self.room_of(player)?;
        let seat = room.seat_of(player).ok_or_else(not_seated)?;
        Ok((room, seat))
    }
}
