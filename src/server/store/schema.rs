//! The database's schema, and bringing an older one up to date.

use anyhow::{Result, anyhow, ensure};
use rusqlite::{Connection, ErrorCode, Row, Transaction, params};
use serde::de::DeserializeOwned;

use crate::server::Offer;

const VERSION: u32 = MIGRATIONS.len() as u32;

/// Entry N takes the schema from version N to N + 1. A released entry never changes.
const MIGRATIONS: [&str; 5] = [
    "
    CREATE TABLE tables (number INTEGER PRIMARY KEY, state TEXT NOT NULL, record TEXT);
    CREATE TABLE games (
        number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, game TEXT NOT NULL, ended INTEGER NOT NULL,
        player0 BLOB, player1 BLOB, names TEXT NOT NULL, result TEXT NOT NULL, record TEXT NOT NULL
    );
    CREATE INDEX games_of_player0 ON games (player0);
    CREATE INDEX games_of_player1 ON games (player1);
    ",
    "
    -- The steps since a table's row was written. A deal has the deck and no move; a move has cards if it reshuffled.
    CREATE TABLE steps (
        table_number INTEGER NOT NULL, ply INTEGER NOT NULL, move TEXT, cards TEXT NOT NULL,
        PRIMARY KEY (table_number, ply)
    ) WITHOUT ROWID;

    -- How many games there are, in all and for each player. The triggers keep both counts.
    CREATE TABLE totals (games INTEGER NOT NULL);
    INSERT INTO totals SELECT count(*) FROM games;
    CREATE TABLE players (player BLOB PRIMARY KEY, games INTEGER NOT NULL) WITHOUT ROWID;
    INSERT INTO players
        SELECT player, count(*)
        FROM (SELECT player0 AS player, number FROM games UNION SELECT player1, number FROM games)
        WHERE player NOT NULL GROUP BY player;
    CREATE INDEX players_by_games ON players (games);

    CREATE TRIGGER game_filed AFTER INSERT ON games BEGIN
        UPDATE totals SET games = games + 1;
        INSERT INTO players SELECT * FROM (SELECT new.player0 AS player, 1 UNION SELECT new.player1, 1)
            WHERE player NOT NULL ON CONFLICT DO UPDATE SET games = games + 1;
    END;
    CREATE TRIGGER game_given_up AFTER UPDATE OF player0, player1 ON games BEGIN
        UPDATE players SET games = games - 1
            WHERE player IN (old.player0, old.player1) AND player IS NOT new.player0 AND player IS NOT new.player1;
        DELETE FROM players WHERE games = 0;
    END;
    CREATE TRIGGER game_deleted AFTER DELETE ON games BEGIN
        UPDATE totals SET games = games - 1;
        UPDATE players SET games = games - 1 WHERE player IN (old.player0, old.player1);
        DELETE FROM players WHERE games = 0;
    END;
    ",
    "
    -- What a full history goes by. An origin stands for the address that made the table, and older games have none.
    ALTER TABLE games ADD COLUMN moves INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE games ADD COLUMN origin INTEGER;
    UPDATE games SET moves = (SELECT total(json_array_length(value, '$.moves')) FROM json_each(record, '$.rounds'))
        WHERE json_valid(record);
    CREATE INDEX games_by_moves ON games (moves);
    CREATE INDEX games_of_origin ON games (origin, moves);

    CREATE TABLE origins (origin INTEGER PRIMARY KEY, games INTEGER NOT NULL);
    CREATE INDEX origins_by_games ON origins (games);
    CREATE TRIGGER origin_gains AFTER INSERT ON games WHEN new.origin NOT NULL BEGIN
        INSERT INTO origins VALUES (new.origin, 1) ON CONFLICT DO UPDATE SET games = games + 1;
    END;
    CREATE TRIGGER origin_loses AFTER DELETE ON games BEGIN
        UPDATE origins SET games = games - 1 WHERE origin = old.origin;
        DELETE FROM origins WHERE games = 0;
    END;

    CREATE TABLE summaries (id TEXT PRIMARY KEY, summary TEXT NOT NULL);
    CREATE TRIGGER summary_follows AFTER DELETE ON games BEGIN
        DELETE FROM summaries WHERE id = old.id;
    END;
    ",
    // Version 4 has the points of decided games, which SQL cannot work out.
    "",
    "
    -- The token of a former player now stands for another, who has taken over all that was theirs.
    CREATE TABLE links (former BLOB PRIMARY KEY, player BLOB NOT NULL) WITHOUT ROWID;
    CREATE INDEX links_to_player ON links (player);

    -- The finished attempts at challenges. The names are the challenger's and the player's.
    CREATE TABLE attempts (
        number INTEGER PRIMARY KEY, challenged INTEGER NOT NULL, challenger BLOB, player BLOB NOT NULL,
        names TEXT NOT NULL, result TEXT NOT NULL, earlier_tries INTEGER NOT NULL, ended INTEGER NOT NULL
    );
    CREATE INDEX attempts_at_game ON attempts (challenged, player);
    CREATE INDEX attempts_for_challenger ON attempts (challenger);
    CREATE INDEX attempts_of_player ON attempts (player);
    CREATE TRIGGER attempts_follow AFTER DELETE ON games BEGIN
        DELETE FROM attempts WHERE challenged = old.number;
    END;
    ",
];

/// Upgrades the database whole, or leaves it as it was.
pub fn migrate(db: &mut Connection, offers: &[Offer]) -> Result<()> {
    let transaction = db.transaction()?;
    let pragma = |name| transaction.pragma_query_value(None, name, |row| row.get::<_, u32>(0));
    let version = pragma("user_version")?;
    ensure!(version <= VERSION, "it has schema version {version}, newer than this server's {VERSION}; upgrade mazzo");
    let foreign = version == 0 && transaction.prepare("SELECT 1 FROM sqlite_schema")?.exists([])?;
    ensure!(!foreign, "it belongs to another program");
    if version == VERSION {
        return Ok(());
    }
    let bytes = u64::from(pragma("page_count")?) * u64::from(pragma("page_size")?);
    upgrade(transaction, version, offers).map_err(|error| match error.sqlite_error_code() {
        Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure) if version > 0 => anyhow!(
            "{error}; upgrading it from version {version} needs up to {} MB of free disk, and it is unchanged",
            (2 * bytes).div_ceil(1_000_000)
        ),
        _ => error.into(),
    })
}

fn upgrade(transaction: Transaction<'_>, version: u32, offers: &[Offer]) -> rusqlite::Result<()> {
    for migration in MIGRATIONS.into_iter().skip(version as usize) {
        transaction.execute_batch(migration)?;
    }
    if version < 4 {
        restore_points(&transaction, offers)?;
    }
    transaction.pragma_update(None, "user_version", VERSION)?;
    transaction.commit()
}

/// Up to version 3, a decided game that stopped early has totals of 0–0. Its record tells the points.
fn restore_points(db: &Connection, offers: &[Offer]) -> rusqlite::Result<()> {
    let mut unscored = db.prepare(r#"SELECT number, game, record FROM games WHERE instr(result, '"totals":[0,0]')"#)?;
    let mut update = db.prepare("UPDATE games SET result = ? WHERE number = ?")?;
    let mut rows = unscored.query([])?;
    while let Some(row) = rows.next()? {
        let Ok((number, game, record)) = <(i64, String, String)>::try_from(row) else { continue };
        let offer = offers.iter().find(|offer| offer.name == game);
        let ending = offer.and_then(|offer| offer.restore(&record, None).ok()?.ending());
        if let Some(ending) = ending.filter(|ending| ending.totals.0 != [0, 0]) {
            update.execute(params![serde_json::to_string(&ending).expect("a result is plain JSON"), number])?;
        }
    }
    Ok(())
}

/// Reads a column that holds JSON.
pub fn json<T: DeserializeOwned>(row: &Row<'_>, column: usize) -> Result<T> {
    Ok(serde_json::from_str(row.get_ref(column)?.as_str()?)?)
}
