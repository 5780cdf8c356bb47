//! What a client may ask of a lobby server.

use engine::game::Seat;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub const VERSION: u32 = 1;
pub const USUAL_PORT: u16 = 7777;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Request {
    Hello(Hello),
    Rename {
        nickname: String,
    },
    Browse,
    Create(NewTable),
    Join {
        code: String,
    },
    Watch {
        code: String,
    },
    AddBot {
        level: String,
    },
    Move {
        ply: u64,
        #[serde(rename = "move")]
        mv: String,
    },
    Resign {
        /// Which seat of a hot-seat table gives up.
        seat: Option<Seat>,
    },
    Claim,
    Rematch,
    Withdraw,
    TurnAway,
    PlayOut,
    Leave,
    /// Goes from a table and keeps the seat.
    StepAway,
    Seats,
    Inspect {
        code: String,
    },
    Recap {
        code: Option<String>,
        /// The ply at that table up to which the player has seen every step.
        #[serde(default)]
        seen: u64,
    },
    Attend {
        looking: bool,
    },
    Hint,
    Look,
    History {
        /// The tokens of further players whose games are listed too.
        #[serde(default)]
        others: Vec<String>,
        /// The `record` of a listed game, if those before it are wanted.
        before: Option<String>,
    },
    /// Asks what the newest games in the history add up to, of those that have a summary.
    Account {
        game: String,
        #[serde(default)]
        others: Vec<String>,
    },
    /// Asks for a link as a QR code.
    Qr {
        text: String,
    },
    Sync,
    Ping,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct NewTable {
    pub game: String,
    #[serde(default)]
    pub rules: Value,
    #[serde(default)]
    pub private: bool,
    pub bot: Option<String>,
    pub guest: Option<String>,
    pub practice: Option<Position>,
    /// The key of a finished game whose cards are to be played again.
    pub challenge: Option<String>,
    /// The name under which that challenge was sent, if not the one in its game.
    pub challenger: Option<String>,
    /// Whether the players of a private table may take as long as they like.
    #[serde(default)]
    pub no_clock: bool,
}

/// A place in a finished game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Position {
    /// The record's ID.
    pub id: String,
    /// The round, from 1, and the moves that have been made in it.
    pub round: usize,
    pub moves: usize,
    /// The seat whose cards the client takes, 0 by default.
    pub seat: Option<Seat>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Hello {
    pub protocol: u32,
    pub nickname: String,
    pub token: Option<String>,
    /// Further tokens of the same device. One that has a seat, and no socket, may be greeted in place of `token`.
    #[serde(default)]
    pub others: Vec<String>,
    /// The tokens of players who are the same person. They become one with `token` for good.
    #[serde(default)]
    pub also: Vec<String>,
    /// The token of the server's owner, who is then greeted in place of the others. A wrong one is passed over.
    pub key: Option<String>,
    /// The name that a page gives itself. It then takes no player from another page, unless it insists.
    pub tab: Option<String>,
    #[serde(default)]
    pub insist: bool,
    /// Whether the page is out of sight.
    #[serde(default)]
    pub hidden: bool,
    /// Whether a finished game's table should bring its record, for a client that cannot fetch it.
    #[serde(default)]
    pub with_records: bool,
    /// Whether each step should bring its sentences, for a client that has none of its own.
    #[serde(default)]
    pub with_words: bool,
}
