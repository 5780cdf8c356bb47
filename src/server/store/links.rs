//! Players who have become one.

use anyhow::Result;
use rusqlite::{Connection, OptionalExtension};

use crate::server::ids::PlayerId;

/// The player for whom this one now stands, who is most often the same.
pub(super) fn linked_to(db: &Connection, player: PlayerId) -> Result<PlayerId> {
    let mut query = db.prepare_cached("SELECT player FROM links WHERE former = ?")?;
    let found = query.query_row([player.to_bytes()], |row| row.get(0)).optional()?;
    Ok(found.map_or(player, PlayerId::from_bytes))
}

/// Whether anything is stored of a player, apart from seats.
pub(super) fn knows(db: &Connection, player: PlayerId) -> Result<bool> {
    let mut query = db.prepare_cached(
        "SELECT 1 FROM players WHERE player = ?1 UNION ALL SELECT 1 FROM attempts WHERE player = ?1
         UNION ALL SELECT 1 FROM links WHERE player = ?1",
    )?;
    Ok(query.exists([player.to_bytes()])?)
}

pub(super) fn link(db: &Connection, from: PlayerId, to: PlayerId) -> Result<()> {
    for statement in [
        "UPDATE links SET player = ?2 WHERE player = ?1",
        "REPLACE INTO links VALUES (?1, ?2)",
        "UPDATE games SET player0 = ?2 WHERE player0 = ?1",
        "UPDATE games SET player1 = ?2 WHERE player1 = ?1",
        // The triggers have only taken the games away from the former player.
        "REPLACE INTO players SELECT ?2, count(*) FROM games WHERE player0 = ?2 OR player1 = ?2 HAVING count(*) > 0",
        "UPDATE attempts SET challenger = ?2 WHERE challenger = ?1",
        "UPDATE attempts SET player = ?2 WHERE player = ?1",
    ] {
        db.execute(statement, [from.to_bytes(), to.to_bytes()])?;
    }
    Ok(())
}
