//! Telling each client what it may know of a table.

use std::time::Instant;

use engine::game::{BySeat, Seat};
use serde_json::value::RawValue;
use tungstenite::Utf8Bytes;

use super::Hub;
use crate::protocol::{Challenger, Clock, ClockReason, PlayerState, Reply, ShownStep, TableState, record_path};
use crate::scene::Sight;
use crate::server::ids::{Code, PlayerId};
use crate::server::limits::{SENT_MOVES, seconds};
use crate::server::table::Table;

impl Hub {
    /// Queues a reply. One that is `about` a table is sent only if that table's changes are stored.
    pub(super) fn tell(&mut self, player: PlayerId, about: Option<Code>, reply: &Reply<&str, Box<RawValue>>) {
        self.pending.send(player, about, reply.to_text());
    }

    /// Tells one client the present state of its table, or that it has none.
    pub(super) fn sync(&mut self, player: PlayerId) {
        let code =
            self.tables.of_player(player).map(|table| table.code).or_else(|| self.clients.get(&player)?.watching);
        let text = match code.and_then(|code| self.tables.get(code)) {
            Some(table) => self.table_for(table, Some(player)),
            None => Reply::Left { reason: None }.to_text(),
        };
        self.pending.send(player, code, text);
    }

    pub(super) fn tell_table(&mut self, table: &Table) {
        self.tell_all(table, |hub, player| Some(hub.table_for(table, player)));
    }

    /// Tells the step that a table's game has just taken.
    pub(super) fn tell_step(&mut self, table: &mut Table) {
        let Some(live) = table.live.clone() else { return };
        // The hot-seat player who moved sees what the move showed, but not the next player's cards.
        let looked = table.transient.looking;
        table.transient.looking = looked.filter(|&seat| live.game().turn() == Some(seat));
        let table = &*table;
        let clocks = self.clocks(table);
        self.tell_all(table, |hub, player| {
            let with_words = player.and_then(|player| hub.clients.get(&player)).is_none_or(|it| it.with_words);
            let sight = player.map_or(Sight::Public, |player| table.sight_of(player));
            let ShownStep { ply, event, scene, says } =
                live.step(table.ply, [player.and(looked).map_or(sight, Sight::Player), sight], with_words)?;
            Some(Reply::Step { ply, event, scene, says, clocks }.to_text())
        });
    }

    /// Sends each player its own text, and the spectators one text, made for `None`.
    fn tell_all(&mut self, table: &Table, text: impl Fn(&Hub, Option<PlayerId>) -> Option<Utf8Bytes>) {
        for player in table.sitters() {
            if let Some(text) = self.clients.get(&player).and_then(|_| text(self, Some(player))) {
                self.pending.send(player, Some(table.code), text);
            }
        }
        let audience = self.audiences.get(&table.code).filter(|audience| !audience.is_empty());
        if let Some((audience, text)) = audience.and_then(|audience| Some((audience, text(self, None)?))) {
            for &spectator in audience {
                self.pending.send(spectator, Some(table.code), text.clone());
            }
        }
    }

    fn table_for(&self, table: &Table, player: Option<PlayerId>) -> Utf8Bytes {
        let players = BySeat::from_fn(|seat| {
            let occupant = table.seats[seat].as_ref()?;
            let away = self.away(table, seat).is_some();
            let left = occupant.left;
            let unaware = table.is_unaware(seat);
            Some(PlayerState { name: &*occupant.name, bot: occupant.level(), away, left, unaware })
        });
        let sight = player.map_or(Sight::Public, |player| table.sight_of(player));
        let scene = table.live.as_ref().and_then(|live| live.scene(sight));
        let seat = player.and_then(|player| table.seat_of(player));
        let is_asked_for = || player.and_then(|player| self.clients.get(&player)).is_some_and(|it| it.with_records);
        let sends_record = table.record_id.is_some() && seat.is_some() && table.moves <= SENT_MOVES && is_asked_for();
        let played = table.live.as_ref().filter(|_| sends_record).map(|live| live.record());
        let state = TableState {
            code: table.code.as_str(),
            game: &*table.game,
            rules: table.rules.clone(),
            private: table.private,
            hot_seat: table.is_hot_seat(),
            practice: table.practice,
            challenger: table.challenge.as_ref().map(|challenge| Challenger {
                name: &*challenge.name,
                result: table.record_id.is_some().then(|| challenge.result.clone()),
                earlier_tries: challenge.earlier_tries,
            }),
            no_clock: table.no_clock,
            waits_seconds: self.patience(table, self.limits.lobby_seconds),
            may_turn_away: player.is_some_and(|player| table.may_turn_away(player)),
            invite: self.invite_base.as_ref().map(|base| format!("{base}?table={}", table.code)),
            seat,
            players,
            ply: table.ply,
            scene,
            clocks: self.clocks(table),
            tally: table.tally,
            rematch: BySeat::from_fn(|seat| self.offers_rematch(table, seat)),
            record: table.record_id.as_deref().map(record_path),
            played,
        };
        Reply::Table(Box::new(state)).to_text()
    }

    /// For each seat, whichever of its clocks runs out first.
    pub(super) fn clocks(&self, table: &Table) -> BySeat<Option<Clock>> {
        let clock = |seat: Seat| {
            let away =
                self.away(table, seat).map(|since| (since + seconds(self.limits.away_seconds), ClockReason::Away));
            // Nobody has to move for an opponent who is not there to see it.
            let is_awaited = !table.is_unaware(!seat) && self.away(table, !seat).is_none();
            let idle =
                (table.turn() == Some(seat) && is_awaited).then(|| table.transient.stepped.max(self.last_outage));
            let idle = idle.map(|since| (since + seconds(self.limits.idle_seconds), ClockReason::Idle));
            let (deadline, reason) = away.into_iter().chain(idle).min()?;
            Some(Clock {
                reason,
                seconds: deadline.saturating_duration_since(Instant::now()).as_secs_f64().ceil() as u64,
            })
        };
        if table.has_clocks() { BySeat::from_fn(clock) } else { BySeat::default() }
    }
}
