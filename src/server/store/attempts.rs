//! How people did with the cards of each other's challenges.

use anyhow::Result;
use engine::game::Seat;
use rusqlite::{Connection, params};
use serde_json::json;

use super::schema::json;
use crate::protocol::Attempt;
use crate::server::ids::PlayerId;
use crate::server::limits::{ATTEMPTS, LISTED};
use crate::server::table::Table;

/// An attempt that is ready to be filed.
pub struct Tried {
    pub(super) challenged: i64,
    player: PlayerId,
    names: String,
    result: String,
    earlier_tries: u32,
}

impl Tried {
    /// The game at a table, if it is a finished challenge.
    pub fn at(table: &Table) -> Option<Tried> {
        let (challenge, occupant) = (table.challenge.as_ref()?, table.seats[Seat::Zero].as_ref()?);
        Some(Tried {
            challenged: challenge.of?,
            player: occupant.player()?,
            names: json!([challenge.name, occupant.name]).to_string(),
            result: json!(table.live.as_ref()?.ending()?).to_string(),
            earlier_tries: challenge.earlier_tries,
        })
    }

    pub(super) fn file(&self, db: &Connection) -> Result<()> {
        let Tried { challenged, player, names, result, earlier_tries } = self;
        let mut insert = db.prepare_cached(
            "INSERT INTO attempts SELECT NULL, number, player0, ?2, ?3, ?4, ?5, unixepoch() FROM games
             WHERE number = ?1 AND (SELECT count(*) FROM attempts WHERE challenged = ?1) < ?6",
        )?;
        insert.execute(params![challenged, player.to_bytes(), names, result, earlier_tries, ATTEMPTS])?;
        Ok(())
    }
}

pub(super) fn challenger(db: &Connection, challenged: i64) -> Result<PlayerId> {
    let mut query = db.prepare_cached("SELECT player0 FROM games WHERE number = ?")?;
    Ok(PlayerId::from_bytes(query.query_row([challenged], |row| row.get(0))?))
}

/// How often a player has had the cards of a game, in that game itself too.
pub(super) fn tries(db: &Connection, challenged: Option<i64>, player: PlayerId) -> Result<u32> {
    let mut query = db.prepare_cached(
        "SELECT (SELECT count(*) FROM attempts WHERE challenged = ?1 AND player = ?2)
              + (SELECT count(*) FROM games WHERE number = ?1 AND player0 = ?2)",
    )?;
    Ok(query.query_row(params![challenged, player.to_bytes()], |row| row.get(0))?)
}

/// The newest that a player has made, or that others have made at the player's challenges.
pub(super) fn list(db: &Connection, player: PlayerId) -> Result<Vec<Attempt>> {
    let mut query = db.prepare_cached(
        "SELECT game, attempts.names, games.result, attempts.result, player = ?1, earlier_tries, attempts.ended
         FROM attempts JOIN games ON games.number = challenged WHERE attempts.number IN (
             SELECT number FROM attempts WHERE challenger = ?1 UNION SELECT number FROM attempts WHERE player = ?1
             ORDER BY number DESC LIMIT ?2
         ) ORDER BY attempts.number DESC",
    )?;
    let attempts = query.query_and_then(params![player.to_bytes(), LISTED as u32], |row| {
        Ok(Attempt {
            game: row.get(0)?,
            names: json(row, 1)?,
            results: [json(row, 2)?, json(row, 3)?],
            own: row.get::<_, bool>(4)?.into(),
            earlier_tries: row.get(5)?,
            ended: row.get(6)?,
        })
    })?;
    attempts.collect()
}
