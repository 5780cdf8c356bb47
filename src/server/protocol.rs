//! The messages. `docs/protocol.md` explains them to the writer of a client.

use serde::Serialize;
use serde_json::Value;
use serde_json::value::RawValue;
use tungstenite::Utf8Bytes;

use super::ids::Code;
use crate::game::{BySeat, Seat};
use crate::players::GamesWon;
use crate::scene::Ending;

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Reply<'a> {
    Welcome {
        protocol: u32,
        token: &'a str,
        nickname: &'a str,
        seated: bool,
        games: Vec<&'a str>,
        levels: [&'a str; 3],
    },
    Lobbies {
        tables: Vec<Listing<'a>>,
    },
    Table(TableState<'a>),
    Step {
        ply: u64,
        event: &'a RawValue,
        scene: &'a RawValue,
        clocks: BySeat<Option<Clock>>,
    },
    Ack {
        ply: u64,
    },
    Hint {
        ply: u64,
        #[serde(rename = "move")]
        mv: &'a str,
    },
    Left,
    History {
        games: Vec<PastGame>,
    },
    Pong,
    Error(&'a Refusal),
}

impl Reply<'_> {
    pub fn to_text(&self) -> Utf8Bytes {
        serde_json::to_string(self).expect("a reply is plain JSON").into()
    }
}

#[derive(Serialize)]
pub struct Listing<'a> {
    pub code: Code,
    pub game: &'a str,
    pub rules: &'a Value,
    pub players: Vec<&'a str>,
    pub open: bool,
}

#[derive(Serialize)]
pub struct TableState<'a> {
    pub code: Code,
    pub game: &'a str,
    pub rules: &'a Value,
    pub private: bool,
    pub hot_seat: bool,
    pub invite: Option<String>,
    pub seat: Option<Seat>,
    pub players: BySeat<Option<PlayerState<'a>>>,
    pub ply: u64,
    pub scene: Option<Box<RawValue>>,
    pub clocks: BySeat<Option<Clock>>,
    pub tally: GamesWon,
    pub rematch: BySeat<bool>,
    pub record: Option<String>,
}

#[derive(Serialize)]
pub struct PlayerState<'a> {
    pub name: &'a str,
    pub bot: Option<&'a str>,
    pub away: bool,
    pub left: bool,
}

/// The time until a seat's opponent may claim the win.
#[derive(Clone, Copy, Serialize)]
pub struct Clock {
    pub reason: &'static str,
    pub seconds: u64,
}

#[derive(Serialize)]
pub struct PastGame {
    pub game: String,
    pub players: BySeat<String>,
    pub seat: Seat,
    pub result: Ending,
    pub ended: i64,
    pub record: String,
}

pub fn record_path(id: &str) -> String {
    format!("api/records/{id}")
}

#[derive(Clone, Debug, Serialize)]
pub struct Refusal {
    pub code: Cause,
    message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    BadMessage,
    BadProtocol,
    BadToken,
    BadNickname,
    HelloFirst,
    NoTable,
    TableFull,
    AlreadySeated,
    NotSeated,
    Stale,
    NotYourTurn,
    IllegalMove,
    NotNow,
    RateLimited,
    Limit,
    Storage,
    TooLarge,
    Replaced,
    ShuttingDown,
}

impl Cause {
    /// The message may quote the client, so it is bounded and safe to print.
    pub fn because(self, message: impl ToString) -> Refusal {
        Refusal { code: self, message: crate::text::printable(&message.to_string()).chars().take(300).collect() }
    }
}

impl Refusal {
    pub fn to_text(&self) -> Utf8Bytes {
        Reply::Error(self).to_text()
    }
}
