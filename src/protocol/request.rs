//! What a client may ask of a lobby server.

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub const VERSION: u32 = 1;
pub const USUAL_PORT: u16 = 7777;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Request {
    Hello {
        protocol: u32,
        nickname: String,
        token: Option<String>,
    },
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
    Resign,
    Claim,
    Rematch,
    Leave,
    Hint,
    Look,
    History,
    Sync,
    Ping,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct NewTable {
    pub game: String,
    #[serde(default)]
    pub rules: Value,
    #[serde(default)]
    pub private: bool,
    pub bot: Option<String>,
    pub guest: Option<String>,
}
