//! What a lobby server tells a client.
//!
//! The messages are generic over how they hold `Text`, and the `Json` that depends on the game. The server writes from
//! borrowed text and ready-made JSON. A client reads into the defaults, which own their contents.

use std::sync::Arc;

use engine::game::{BySeat, Seat};
use engine::support::text::printable;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;
use tungstenite::Utf8Bytes;

use super::Refusal;
use crate::players::{GamesWon, distinct};
use crate::scene::{Ending, Says};

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Reply<Text = String, Json = Value> {
    Welcome {
        protocol: u32,
        token: Text,
        nickname: Text,
        seated: bool,
        games: Vec<Text>,
        levels: Vec<Text>,
        /// The server's address as others reach it.
        address: Option<Text>,
        /// It changes with the browser client's files.
        page: Option<Text>,
        /// Whether this player is the server's owner, if it has one.
        #[serde(skip_serializing_if = "Option::is_none")]
        owner: Option<bool>,
    },
    Lobbies {
        tables: Vec<Listing<Text>>,
    },
    Seats {
        tables: Vec<KeptSeat<Text>>,
    },
    Challenges {
        #[serde(skip_deserializing)]
        attempts: Vec<Attempt>,
    },
    Table(Box<TableState<Text, Json>>),
    Step {
        ply: u64,
        event: Json,
        scene: Json,
        #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
        says: Option<Says>,
        clocks: BySeat<Option<Clock>>,
    },
    Ack {
        ply: u64,
    },
    Hint {
        ply: u64,
        #[serde(rename = "move")]
        mv: Text,
        moves: Vec<Prospect>,
    },
    Recap {
        steps: Vec<ShownStep<Json>>,
        /// The ply up to which they count as seen.
        #[serde(default)]
        seen: u64,
    },
    Invitation {
        table: Option<Listing<Text>>,
        state: Option<Invited>,
        /// Whether the client has a seat there.
        #[serde(default)]
        own: bool,
        #[serde(default)]
        waits_seconds: u32,
    },
    Left {
        #[serde(skip_serializing_if = "Option::is_none")]
        reason: Option<Parting>,
    },
    Qr {
        /// A row of `0` and `1` for each line of the code.
        rows: Vec<String>,
    },
    History {
        games: Vec<PastGame>,
        /// As in the request.
        #[serde(skip_serializing_if = "Option::is_none")]
        before: Option<Text>,
        /// For the server's owner, the games in play that `join` goes on with.
        #[serde(default = "Vec::new", skip_serializing_if = "Vec::is_empty")]
        unfinished: Vec<Listing<Text>>,
    },
    Account {
        game: Text,
        /// Null without a game to add up.
        figures: Option<Json>,
    },
    Pong,
    Error(Refusal),
    /// A message of a newer server.
    #[serde(other)]
    Unknown,
}

impl Reply<&str, Box<RawValue>> {
    pub fn to_text(&self) -> Utf8Bytes {
        // Most replies fit, and so are never moved.
        let mut text = Vec::with_capacity(1000);
        serde_json::to_writer(&mut text, self).expect("a reply is plain JSON");
        text.try_into().expect("JSON is text")
    }
}

impl Refusal {
    pub fn to_text(&self) -> Utf8Bytes {
        Reply::Error(self.clone()).to_text()
    }
}

impl Reply {
    /// Reads a message, with all its text made safe to print.
    pub fn parse(text: &str) -> serde_json::Result<Reply> {
        fn tame(value: &mut Value) {
            match value {
                Value::String(text) => *text = printable(text),
                Value::Array(items) => {
                    for item in items {
                        tame(item);
                    }
                }
                Value::Object(keys) => {
                    for value in keys.values_mut() {
                        tame(value);
                    }
                }
                _ => {}
            }
        }
        let mut value = serde_json::from_str(text)?;
        tame(&mut value);
        serde_json::from_value(value)
    }
}

/// Why a client is no longer at a table that it did not ask to leave.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Parting {
    TurnedAway,
    CalledOff,
    Closed,
    /// A reason of a newer server.
    #[serde(other)]
    Unknown,
}

/// What awaits someone who follows an invitation.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Invited {
    Open,
    HostAway,
    TurnedAway,
    Playing,
    Over,
}

/// Whose cards a table is playing again.
#[derive(Debug, Serialize, Deserialize)]
pub struct Challenger<Text> {
    pub name: Text,
    /// It is kept back until the game is over.
    pub result: Option<Ending>,
    /// How often the player has had these cards before.
    #[serde(default)]
    pub earlier_tries: u32,
}

/// How someone did with the cards of a challenge.
#[derive(Debug, Serialize)]
pub struct Attempt {
    pub game: String,
    /// The challenger's, and then those of whoever took it up.
    pub names: [String; 2],
    pub results: [Ending; 2],
    /// Which of the two the client is.
    pub own: usize,
    pub earlier_tries: u32,
    pub ended: u32,
}

/// A sensible move, with the mover's expected score after it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Prospect {
    #[serde(rename = "move")]
    pub mv: String,
    pub chance: f64,
    /// Whether that is a sure win, draw or loss.
    #[serde(default)]
    pub certain: bool,
    /// The chance in English and in Italian.
    #[serde(skip_deserializing)]
    pub says: [String; 2],
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ShownStep<Json> {
    pub ply: u64,
    pub event: Json,
    pub scene: Json,
    #[serde(skip_deserializing)]
    pub says: Option<Says>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Listing<Text = String> {
    pub code: Text,
    pub game: Text,
    pub rules: Arc<Value>,
    pub players: Vec<Text>,
    pub open: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub no_clock: bool,
}

/// A table at which a player has a seat.
#[derive(Debug, Serialize, Deserialize)]
pub struct KeptSeat<Text = String> {
    #[serde(flatten)]
    pub table: Listing<Text>,
    pub your_turn: bool,
    /// Whether another person waits for this one, to move or to accept a rematch.
    pub awaited: bool,
    /// Whether the other player can claim the win if this one stays away.
    pub timed: bool,
    pub over: bool,
    /// Those made in its game so far.
    #[serde(skip_deserializing)]
    pub moves: usize,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct TableState<Text = String, Json = Value> {
    pub code: Text,
    pub game: Text,
    pub rules: Arc<Value>,
    pub private: bool,
    pub hot_seat: bool,
    pub practice: bool,
    pub challenger: Option<Challenger<Text>>,
    #[serde(default)]
    pub no_clock: bool,
    /// How long it would wait for a guest with its host gone.
    #[serde(skip_deserializing)]
    pub waits_seconds: u32,
    /// Whether the client may still turn its guest away.
    pub may_turn_away: bool,
    pub invite: Option<String>,
    pub seat: Option<Seat>,
    pub players: BySeat<Option<PlayerState<Text>>>,
    pub ply: u64,
    pub scene: Option<Json>,
    pub clocks: BySeat<Option<Clock>>,
    pub tally: GamesWon,
    pub rematch: BySeat<bool>,
    pub record: Option<String>,
    /// The record itself, for a player who has asked for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub played: Option<Json>,
}

impl TableState {
    pub fn names(&self) -> BySeat<String> {
        distinct(&BySeat::from_fn(|seat| self.players[seat].as_ref().map_or("?", |player| &player.name).into()))
    }

    /// Whether the client's opponent could claim the win from it if it went away.
    pub fn is_timed(&self) -> bool {
        let is_person = |seat: Seat| self.players[seat].as_ref().is_some_and(|player| player.bot.is_none());
        !self.no_clock && !self.hot_seat && self.record.is_none() && self.seat.is_some_and(|seat| is_person(!seat))
    }

    pub fn is_bot(&self, seat: Seat) -> bool {
        self.players[seat].as_ref().is_some_and(|player| player.bot.is_some())
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct PlayerState<Text> {
    pub name: Text,
    pub bot: Option<Text>,
    pub away: bool,
    pub left: bool,
    pub unaware: bool,
}

/// The time until a seat's opponent may claim the win.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Clock {
    pub reason: ClockReason,
    pub seconds: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ClockReason {
    Away,
    Idle,
    /// A reason of a newer server.
    #[serde(other)]
    Unknown,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct PastGame {
    pub game: String,
    pub players: BySeat<String>,
    pub seat: Seat,
    /// The opponent's level, if it was a bot.
    pub bot: Option<String>,
    #[serde(skip_deserializing)]
    pub hot_seat: bool,
    pub result: Ending,
    /// Unix time, in a type whose every value a client can print as a date.
    pub ended: u32,
    pub record: String,
}

pub fn record_path(id: &str) -> String {
    format!("api/records/{id}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::Cause;

    #[test]
    fn the_servers_text_cannot_steer_the_terminal() {
        let text =
            r#"{"type":"lobbies","tables":[{"code":"A","game":"b","rules":{},"players":["\u001b[2J"],"open":true}]}"#;
        let Ok(Reply::Lobbies { tables }) = Reply::parse(text) else { panic!("not a list") };
        assert_eq!(tables[0].players, ["\u{fffd}[2J"]);
    }

    #[test]
    fn what_a_newer_server_adds_is_passed_over() {
        assert!(matches!(Reply::parse(r#"{"type":"novelty","a":1}"#), Ok(Reply::Unknown)));
        assert!(matches!(Reply::parse(r#"{"type":"left","a":1}"#), Ok(Reply::Left { reason: None })));
        let error = Reply::parse(r#"{"type":"error","code":"novelty","message":"no","a":1}"#);
        assert!(matches!(error, Ok(Reply::Error(Refusal { code: Cause::Unknown, .. }))));
        let step = r#"{"type":"step","ply":1,"event":{},"scene":{},"clocks":[{"reason":"novelty","seconds":5},null]}"#;
        let Ok(Reply::Step { clocks, .. }) = Reply::parse(step) else { panic!("not a step") };
        assert!(matches!(clocks.0, [Some(Clock { reason: ClockReason::Unknown, seconds: 5 }), None]));
    }
}
