//! The changes and replies that wait for the next commit.

use foldhash::HashMap;
use tungstenite::Utf8Bytes;

use crate::server::ids::{Code, PlayerId};
use crate::server::store::Batch;
use crate::server::table::Table;

#[derive(Default)]
pub struct Pending {
    /// What each changed table was before.
    pub undo: HashMap<Code, Option<Table>>,
    pub batch: Batch,
    /// Replies, each with the table that it tells of.
    pub outbox: Vec<(PlayerId, Option<Code>, Utf8Bytes)>,
    /// The players whose requests are in this commit.
    pub askers: Vec<PlayerId>,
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
