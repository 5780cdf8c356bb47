//! The finished games.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::time::{Duration, SystemTime};

use anyhow::{Result, anyhow};
use engine::game::{BySeat, Seat};
use rusqlite::{Connection, OpenFlags, OptionalExtension, Row, params};

use super::room::{self, Claim};
use super::schema::json;
use crate::lang::Lang;
use crate::players::{LEVELS, bot_name};
use crate::protocol::{PastGame, record_path};
use crate::server::challenge;
use crate::server::ids::PlayerId;
use crate::server::limits::{LISTED, Limits, PRUNED_AT_ONCE};
use crate::server::table::Table;

/// SQLite merges the two indexes in order, so this reads no more rows than it returns.
const NEWEST_GAMES: &str = "
    SELECT game, names, player0 IS ?1, result, ended, id, number, player1 IS NULL, player0 IS player1
    FROM games WHERE number IN (
        SELECT number FROM games WHERE player0 = ?1 AND number < ?3
        UNION SELECT number FROM games WHERE player1 = ?1 AND number < ?3
        ORDER BY number DESC LIMIT ?2
    ) ORDER BY number DESC";

/// The same whoever played, as seen from seat 0.
const NEWEST_OF_ALL: &str = "
    SELECT game, names, true, result, ended, id, number, player1 IS NULL, player0 IS player1
    FROM games WHERE number < ?3 ORDER BY number DESC LIMIT ?2";

/// Which games a list is of.
#[derive(Clone, Copy)]
pub struct Wanted<'a> {
    pub players: &'a [PlayerId],
    pub and_all_others: bool,
    /// The path of a record, if only the games before it are wanted.
    pub before: Option<&'a str>,
}

/// A game that is ready to be filed.
pub struct Finished {
    pub(super) id: String,
    game: String,
    claim: Claim,
    names: String,
    result: String,
    record: String,
}

impl Finished {
    /// The game at a table, if it is over.
    pub fn at(table: &Table) -> Option<Finished> {
        let live = table.live.as_ref()?;
        Some(Finished {
            id: table.record_id.clone()?,
            game: table.game.to_string(),
            claim: Claim::of(table),
            names: serde_json::to_string(&table.names()).ok()?,
            result: serde_json::to_string(&live.ending()?).ok()?,
            record: live.game().record(),
        })
    }

    /// Files the game, and tells whether there was room for it.
    pub(super) fn file(&self, db: &Connection, limits: &Limits) -> Result<bool> {
        let has_room = total(db)? < limits.max_history || room::make(db, &self.claim, limits)?;
        if has_room {
            let Finished { id, game, claim, names, result, record } = self;
            let Claim { players: [zero, one], moves, origin } = claim;
            let mut insert = db.prepare_cached("INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?;
            insert.execute(params![id, game, unix_time(), zero, one, names, result, record, moves, origin])?;
        }
        Ok(has_room)
    }
}

fn total(db: &Connection) -> Result<u32> {
    Ok(db.prepare_cached("SELECT games FROM totals")?.query_row([], |row| row.get(0))?)
}

/// Deletes some of the games that have expired, or that no longer fit since the operator lowered the limit.
pub(super) fn prune(db: &Connection, limits: &Limits) -> Result<()> {
    let cutoff = limits.history_days.map_or(i64::MIN, |days| unix_time() - i64::from(days) * 24 * 3600);
    let excess = total(db)?.saturating_sub(limits.max_history);
    let mut oldest = db.prepare_cached("SELECT number, ended FROM games ORDER BY number LIMIT ?")?;
    let mut rows = oldest.query([PRUNED_AT_ONCE])?;
    let mut count = 0;
    let mut last_due = None;
    while let Some(row) = rows.next()?
        && (count < excess || row.get::<_, i64>(1)? < cutoff)
    {
        count += 1;
        last_due = Some(row.get::<_, i64>(0)?);
    }
    drop(rows);
    if let Some(number) = last_due {
        db.prepare_cached("DELETE FROM games WHERE number <= ?")?.execute([number])?;
    }
    Ok(())
}

/// The newest of the wanted games. Of two players who met, the first has the game.
pub(super) fn list(db: &Connection, wanted: Wanted<'_>) -> Result<Vec<PastGame>> {
    let end = match wanted.before {
        Some(path) => number_of(db, path.rsplit('/').next().unwrap_or_default())?.unwrap_or(0),
        None => i64::MAX,
    };
    let own = wanted.players.iter().map(|player| (NEWEST_GAMES, player.to_bytes()));
    let mut games = BTreeMap::new();
    for (query, player) in own.chain(wanted.and_all_others.then_some((NEWEST_OF_ALL, Vec::new()))) {
        let mut query = db.prepare_cached(query)?;
        let mut rows = query.query(params![player, LISTED as u32, end])?;
        while let Some(row) = rows.next()? {
            let number: i64 = row.get(6)?;
            if games.len() == LISTED && games.first_key_value().is_some_and(|(&oldest, _)| number <= oldest) {
                break;
            }
            games.entry(number).or_insert(past_game(row)?);
            if games.len() > LISTED {
                games.pop_first();
            }
        }
    }
    Ok(games.into_values().rev().collect())
}

fn number_of(db: &Connection, id: &str) -> Result<Option<i64>> {
    Ok(db.prepare_cached("SELECT number FROM games WHERE id = ?")?.query_row([id], |row| row.get(0)).optional()?)
}

fn past_game(row: &Row<'_>) -> Result<PastGame> {
    let (players, is_nobody): (BySeat<String>, bool) = (json(row, 1)?, row.get(7)?);
    let bot = LEVELS.into_iter().find(|level| is_nobody && bot_name(level, Lang::En) == players[Seat::One]);
    Ok(PastGame {
        game: row.get(0)?,
        players,
        seat: Seat::One.other_if(row.get(2)?),
        bot: bot.map(String::from),
        hot_seat: row.get::<_, bool>(8)? && !is_nobody,
        result: json(row, 3)?,
        ended: row.get(4)?,
        record: record_path(row.get_ref(5)?.as_str()?),
    })
}

/// A finished game as the database holds it.
pub struct FiledGame {
    pub ended: SystemTime,
    /// A bot sits in seat 1.
    pub is_against_bot: bool,
    pub record: String,
}

/// Every finished game of one kind, the oldest first. It changes nothing, and a server may be using the database.
pub fn filed_games(path: &Path, game: &str) -> Result<Vec<FiledGame>> {
    let read = || {
        let db = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        let mut query =
            db.prepare("SELECT ended, player1 IS NULL, record FROM games WHERE game = ? ORDER BY number")?;
        let games = query.query_map([game], |row| {
            let ended = SystemTime::UNIX_EPOCH + Duration::from_secs(row.get::<_, u32>(0)?.into());
            Ok(FiledGame { ended, is_against_bot: row.get(1)?, record: row.get(2)? })
        })?;
        games.collect::<rusqlite::Result<_>>()
    };
    read().map_err(|error| anyhow!("cannot read the database {}: {error}", path.display()))
}

pub(super) fn record(db: &Connection, id: &str) -> Result<Option<(String, String)>> {
    let mut query = db.prepare_cached("SELECT game, record FROM games WHERE id = ?")?;
    Ok(query.query_row([id], |row| row.try_into()).optional()?)
}

/// The key with which a game can be played again, if it was against a bot.
pub(super) fn challenge_key(db: &Connection, id: &str) -> Result<Option<String>> {
    let Some(key) = number_of(db, id)?.map(|number| challenge::key(number, id)) else { return Ok(None) };
    Ok(challenged(db, &key)?.map(|_| key))
}

/// The game with this key, and its record.
pub(super) fn challenged(db: &Connection, key: &str) -> Result<Option<(PastGame, String)>> {
    let columns = "game, names, true, result, ended, id, number, player1 IS NULL, false, record";
    let mut query = db.prepare_cached(&format!("SELECT {columns} FROM games WHERE number = ?"))?;
    let mut rows = query.query([challenge::number_in(key)])?;
    let Some(row) = rows.next()? else { return Ok(None) };
    let game = past_game(row)?;
    let fits = game.bot.is_some() && challenge::key(row.get(6)?, row.get_ref(5)?.as_str()?) == key;
    Ok(fits.then_some((game, row.get(9)?)))
}

pub(super) fn summary(db: &Connection, id: &str) -> Result<Option<String>> {
    Ok(db.prepare_cached("SELECT summary FROM summaries WHERE id = ?")?.query_row([id], |row| row.get(0)).optional()?)
}

/// Those of games that are not in the history are dropped.
pub(super) fn file_summaries(db: &Connection, summaries: &HashMap<String, String>) -> Result<()> {
    let transaction = db.unchecked_transaction()?;
    for (id, summary) in summaries {
        let insert = "INSERT OR REPLACE INTO summaries SELECT id, ? FROM games WHERE id = ?";
        db.prepare_cached(insert)?.execute([summary, id])?;
    }
    Ok(transaction.commit()?)
}

fn unix_time() -> i64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs() as i64)
}

#[cfg(test)]
mod tests {
    use rusqlite::StatementStatus;

    use super::*;
    use crate::server::store::schema::migrate;

    /// How many instructions SQLite runs for a query, about a player who has had either seat in this many games.
    fn work(query: &str, games: u32) -> i32 {
        let mut db = Connection::open_in_memory().unwrap();
        migrate(&mut db, &[]).unwrap();
        let fill = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)
                    INSERT INTO games SELECT i, i, '', 0, i % 2, 1 - i % 2, '', '', '', 40, NULL FROM n";
        db.execute(fill, [games]).unwrap();
        let mut query = db.prepare(query).unwrap();
        let values = [1, LISTED as u32, u32::MAX].into_iter().take(query.parameter_count());
        assert_eq!(query.query_map(rusqlite::params_from_iter(values), |_| Ok(())).unwrap().count(), LISTED);
        query.get_status(StatementStatus::VmStep)
    }

    #[test]
    fn a_long_history_takes_no_more_work_than_a_short_one() {
        for query in [NEWEST_GAMES, NEWEST_OF_ALL, room::OLDEST_GAMES] {
            assert_eq!(work(query, 200), work(query, 20_000), "{query}");
        }
    }
}
