//! The messages, as far as this client uses them. What depends on the game stays JSON until the game is known.

use serde::Deserialize;
use serde_json::Value;

use crate::game::{BySeat, Seat};
use crate::players::{GamesWon, distinct};
use crate::scene::Ending;
use crate::text::printable;

#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Reply {
    Welcome {
        token: String,
        nickname: String,
        seated: bool,
    },
    Lobbies {
        tables: Vec<Listing>,
    },
    Table(Box<TableState>),
    Step {
        ply: u64,
        event: Value,
        scene: Value,
        clocks: BySeat<Option<Clock>>,
    },
    Ack,
    Hint {
        #[serde(rename = "move")]
        mv: Value,
    },
    Left,
    History {
        games: Vec<Finished>,
    },
    Error {
        code: String,
        message: String,
    },
    #[serde(other)]
    Other,
}

impl Reply {
    /// Reads a message, with all its text made safe to print.
    pub fn parse(text: &str) -> serde_json::Result<Reply> {
        fn tame(value: &mut Value) {
            match value {
                Value::String(text) => *text = printable(text),
                Value::Array(items) => items.iter_mut().for_each(tame),
                Value::Object(keys) => keys.values_mut().for_each(tame),
                _ => {}
            }
        }
        let mut value = serde_json::from_str(text)?;
        tame(&mut value);
        serde_json::from_value(value)
    }
}

#[derive(Debug, Deserialize)]
pub struct Listing {
    pub code: String,
    pub game: String,
    pub rules: Value,
    pub players: Vec<String>,
    pub open: bool,
}

#[derive(Debug, Deserialize)]
pub struct TableState {
    pub code: String,
    pub game: String,
    pub rules: Value,
    pub invite: Option<String>,
    pub seat: Option<Seat>,
    pub players: BySeat<Option<Occupant>>,
    pub ply: u64,
    pub scene: Option<Value>,
    pub clocks: BySeat<Option<Clock>>,
    pub tally: GamesWon,
    pub rematch: BySeat<bool>,
}

impl TableState {
    pub fn names(&self) -> BySeat<String> {
        distinct(&BySeat::from_fn(|seat| self.players[seat].as_ref().map_or("?", |player| &player.name).into()))
    }

    pub fn is_bot(&self, seat: Seat) -> bool {
        self.players[seat].as_ref().is_some_and(|player| player.bot.is_some())
    }
}

#[derive(Debug, Deserialize)]
pub struct Occupant {
    pub name: String,
    pub bot: Option<String>,
    pub away: bool,
    pub left: bool,
}

#[derive(Debug, Deserialize)]
pub struct Clock {
    pub seconds: u64,
}

#[derive(Debug, Deserialize)]
pub struct Finished {
    pub game: String,
    pub players: BySeat<String>,
    pub result: Ending,
    pub ended: u32,
    pub record: String,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_servers_text_cannot_steer_the_terminal() {
        let text =
            r#"{"type":"lobbies","tables":[{"code":"A","game":"b","rules":{},"players":["\u001b[2J"],"open":true}]}"#;
        let Ok(Reply::Lobbies { tables }) = Reply::parse(text) else { panic!("not a list") };
        assert_eq!(tables[0].players, ["\u{fffd}[2J"]);
        assert!(matches!(Reply::parse(r#"{"type":"novelty","a":1}"#), Ok(Reply::Other)));
    }
}
