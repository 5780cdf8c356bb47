//! Storing what changed, and only then saying so.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Instant;

use tungstenite::Utf8Bytes;

use super::Hub;
use crate::game::Forfeit;
use crate::server::ids::{Code, PlayerId};
use crate::server::limits::seconds;
use crate::server::live::Live;
use crate::server::protocol::{Cause, Reply};
use crate::server::room::Room;

/// What waits for the next commit.
#[derive(Default)]
pub struct Pending {
    /// Each changed table's number, and what it was before.
    undo: HashMap<Code, (i64, Option<Room>)>,
    /// Tables as they stood when a game ended.
    pub finished: Vec<Room>,
    /// Replies, each with the table that it tells of.
    outbox: Vec<(PlayerId, Option<Code>, Utf8Bytes)>,
    /// The players whose requests are in this commit.
    pub askers: Vec<PlayerId>,
    pub jobs: Vec<Job>,
}

impl Pending {
    pub fn send(&mut self, to: PlayerId, about: Option<Code>, text: Utf8Bytes) {
        self.outbox.push((to, about, text));
    }

    /// Drops the replies that were meant for a player's last socket.
    pub fn forget(&mut self, player: PlayerId) {
        self.outbox.retain(|(to, ..)| *to != player);
    }
}

/// A move for a bot to think of: its own, or a hint.
#[derive(Clone)]
pub struct Job {
    pub(super) code: Code,
    pub(super) ply: u64,
    pub(super) live: Arc<dyn Live>,
    pub(super) level: String,
    pub(super) hint_for: Option<PlayerId>,
}

impl Job {
    pub fn think(&self) -> Result<String, Forfeit> {
        self.live.think(&self.level)
    }
}

impl Hub {
    /// Makes a changed table the present one, or closes it if nobody is left there.
    pub(super) fn put(&mut self, room: Room) {
        let (code, number) = (room.code, room.number);
        let old = self.replace(code, Some(room).filter(|room| room.people().next().is_some()));
        self.pending.undo.entry(code).or_insert((number, old));
    }

    /// Stores every change in one transaction, sends the replies, and returns the thinking that is now due.
    pub fn commit(&mut self) -> Vec<Job> {
        let (undo, finished) = (std::mem::take(&mut self.pending.undo), std::mem::take(&mut self.pending.finished));
        if !undo.is_empty() {
            let rooms = undo.iter().map(|(code, (number, _))| (*number, self.rooms.get(code)));
            let written = self.store.write(rooms, &finished);
            self.note_storage(written);
            if self.storage_failing {
                self.roll_back(undo);
            } else {
                undo.into_keys().for_each(|code| self.follow_up(code));
            }
        }
        self.pending.askers.clear();
        // Dropping a slow reader tells its opponent, which may fill the outbox again.
        while !self.pending.outbox.is_empty() {
            for (to, _, text) in std::mem::take(&mut self.pending.outbox) {
                if self.clients.get(&to).is_some_and(|client| client.outlet.try_send(text).is_err()) {
                    tracing::debug!("dropped a slow reader");
                    self.drop_client(to);
                }
            }
        }
        std::mem::take(&mut self.pending.jobs)
    }

    fn follow_up(&mut self, code: Code) {
        if self.rooms.contains_key(&code) {
            return self.wake_bot(code);
        }
        for spectator in self.audiences.remove(&code).unwrap_or_default() {
            self.stop_looking_on(spectator);
            self.tell(spectator, None, &Reply::Left);
        }
    }

    /// Puts the tables back, and tells everyone who was about to hear of them how they really stand.
    fn roll_back(&mut self, undo: HashMap<Code, (i64, Option<Room>)>) {
        let untrue =
            self.pending.outbox.extract_if(.., |(_, about, _)| about.is_some_and(|code| undo.contains_key(&code)));
        let misled: std::collections::HashSet<PlayerId> = untrue.map(|(to, ..)| to).collect();
        for (code, (_, room)) in undo {
            for player in room.iter().flat_map(Room::people).filter(|player| !self.clients.contains_key(player)) {
                self.away_since.entry(player).or_insert_with(Instant::now);
            }
            self.replace(code, room);
        }
        let refusal = Cause::Storage.because("the server could not save that, so it did not happen; try again");
        for player in misled {
            if self.pending.askers.contains(&player) {
                self.tell(player, None, &Reply::Error(&refusal));
            }
            self.sync(player);
        }
    }

    fn note_storage(&mut self, result: anyhow::Result<()>) {
        match (&result, self.storage_failing) {
            (Err(error), false) => tracing::error!("storage failed, so changes are refused until it works: {error:#}"),
            (Ok(()), true) => tracing::info!("storage works again"),
            _ => {}
        }
        self.storage_failing = result.is_err();
    }

    /// Closes abandoned tables, wakes bots that a restart or a failure left asleep, and prunes the history.
    pub fn sweep(&mut self) {
        self.away_since.retain(|player, _| self.seated.contains_key(player));
        self.created.retain(|_, count| *count > 0);
        let abandoned = |room: &&Room| {
            let grace = if room.turn().is_some() { self.limits.abandon_seconds } else { self.limits.lobby_seconds };
            room.people().all(|player| self.away(player).is_some_and(|since| since.elapsed() >= seconds(grace)))
        };
        for mut room in self.rooms.values().filter(abandoned).cloned().collect::<Vec<_>>() {
            tracing::info!(table = room.number, "closed an abandoned table");
            room.seats.0.iter_mut().flatten().for_each(|occupant| occupant.left = true);
            self.put(room);
        }
        let bots_to_move =
            self.rooms.values().filter(|room| room.turn().is_some_and(|seat| room.level(seat).is_some()));
        for code in bots_to_move.map(|room| room.code).collect::<Vec<_>>() {
            self.wake_bot(code);
        }
        let upkeep = if self.storage_failing { self.store.probe() } else { self.store.prune(&self.limits) };
        self.note_storage(upkeep);
    }

    /// Since when a player has had no socket.
    pub(super) fn away(&self, player: PlayerId) -> Option<Instant> {
        (!self.clients.contains_key(&player))
            .then(|| self.away_since.get(&player).copied().unwrap_or_else(Instant::now))
    }
}
