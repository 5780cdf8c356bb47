//! Why a server refuses a request.

use engine::support::text::printable;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Refusal {
    pub code: Cause,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    BadMessage,
    BadProtocol,
    BadToken,
    BadNickname,
    HelloFirst,
    NoTable,
    TableFull,
    TurnedAway,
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
    InUse,
    Replaced,
    ShuttingDown,
    /// A code of a newer server.
    #[serde(other)]
    Unknown,
}

impl Cause {
    /// The message may quote the client, so it is bounded and safe to print.
    pub fn because(self, message: impl ToString) -> Refusal {
        Refusal { code: self, message: printable(&message.to_string()).chars().take(300).collect() }
    }
}
