//! The database: the tables in play, and the records of finished games.

use std::fs::{self, File};
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, ensure};
use rusqlite::{Connection, OptionalExtension, Row, TransactionBehavior, params};
use serde::de::DeserializeOwned;

use super::ids::PlayerId;
use super::limits::{LISTED, Limits};
use super::live::Offer;
use super::protocol::{PastGame, record_path};
use super::room::Room;
use crate::files::{open_private, try_lock};
use crate::game::Seat;

/// Entry N takes the schema from version N to N + 1. A released entry never changes.
const MIGRATIONS: [&str; 1] = ["
    CREATE TABLE tables (number INTEGER PRIMARY KEY, state TEXT NOT NULL, record TEXT);
    CREATE TABLE games (
        number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, game TEXT NOT NULL, ended INTEGER NOT NULL,
        player0 BLOB, player1 BLOB, names TEXT NOT NULL, result TEXT NOT NULL, record TEXT NOT NULL
    );
    CREATE INDEX games_of_player0 ON games (player0);
    CREATE INDEX games_of_player1 ON games (player1);
"];
/// The most old games deleted at once, so that a sweep never stalls the tables.
const PRUNED_AT_ONCE: u32 = 2000;

pub struct Store {
    db: Connection,
    /// Held while the server runs. SQLite's own lock would shut out backups too.
    _lock: File,
}

impl Store {
    pub fn open(path: &Path) -> Result<Store> {
        Store::try_open(path).with_context(|| format!("cannot use the database {}", path.display()))
    }

    fn try_open(path: &Path) -> Result<Store> {
        fs::create_dir_all(std::path::absolute(path)?.with_file_name(""))?;
        // It holds the decks of games in play.
        drop(open_private(path)?);
        let path = path.canonicalize()?;
        let lock = try_lock(&path.with_added_extension("lock"))?.context("another server is using it")?;
        let mut db = Connection::open(path)?;
        migrate(&mut db)?;
        // A commit has reached the operating system, so it survives a kill. Only checkpoints wait for the disk.
        db.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA wal_autocheckpoint = 4000")?;
        db.busy_timeout(Duration::from_millis(100))?;
        Ok(Store { db, _lock: lock })
    }

    /// Every stored table. One that cannot be read is reported, and its row is left as it is.
    pub fn rooms(&self, offers: &[Arc<dyn Offer>]) -> Result<Vec<Room>> {
        let mut query = self.db.prepare("SELECT number, state, record FROM tables")?;
        let mut rows = query.query([])?;
        let mut rooms = Vec::new();
        while let Some(row) = rows.next()? {
            match read_room(row, offers) {
                Ok(room) => rooms.push(room),
                Err(error) => tracing::error!(table = row.get::<_, i64>(0)?, "skipped a damaged table: {error}"),
            }
        }
        Ok(rooms)
    }

    pub fn last_number(&self) -> Result<i64> {
        Ok(self.db.query_row("SELECT coalesce(max(number), 0) FROM tables", [], |row| row.get(0))?)
    }

    /// Stores changed tables, deletes those that are `None`, and files the last game of each `finished`: all or nothing.
    pub fn write<'a>(&mut self, rooms: impl Iterator<Item = (i64, Option<&'a Room>)>, finished: &[Room]) -> Result<()> {
        let transaction = self.db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        for (number, room) in rooms {
            match room {
                Some(room) => write_room(&transaction, room)?,
                None => drop(transaction.prepare_cached("DELETE FROM tables WHERE number = ?")?.execute([number])?),
            }
        }
        finished.iter().try_for_each(|room| write_game(&transaction, room))?;
        Ok(transaction.commit()?)
    }

    /// Writes a page, to learn whether writing works.
    pub fn probe(&self) -> Result<()> {
        Ok(self.db.pragma_update(None, "user_version", MIGRATIONS.len() as u32)?)
    }

    pub fn prune(&self, limits: &Limits) -> Result<()> {
        let oldest = "SELECT number FROM games ORDER BY number LIMIT ?3";
        let expired = "ended < ?1 OR number <= (SELECT max(number) FROM games) - ?2";
        let cutoff = unix_time() - i64::from(limits.history_days) * 24 * 3600;
        let due = format!("SELECT {expired} FROM games ORDER BY number LIMIT 1");
        let due = self.db.prepare_cached(&due)?.query_row(params![cutoff, limits.max_history], |row| row.get(0));
        if due.optional()? == Some(true) {
            let delete = format!("DELETE FROM games WHERE number IN ({oldest}) AND ({expired})");
            self.db.prepare_cached(&delete)?.execute(params![cutoff, limits.max_history, PRUNED_AT_ONCE])?;
        }
        Ok(())
    }

    pub fn history(&self, player: PlayerId) -> Result<Vec<PastGame>> {
        let mut query = self.db.prepare_cached(
            "SELECT game, names, player0 IS ?1, result, ended, id FROM games
             WHERE player0 = ?1 OR player1 = ?1 ORDER BY number DESC LIMIT ?2",
        )?;
        let games = query.query_and_then(params![player.to_bytes(), LISTED as u32], |row| {
            Ok(PastGame {
                game: row.get(0)?,
                players: json(row, 1)?,
                seat: Seat::One.other_if(row.get(2)?),
                result: json(row, 3)?,
                ended: row.get(4)?,
                record: record_path(row.get_ref(5)?.as_str()?),
            })
        })?;
        games.collect()
    }

    /// The game's name and the record with this ID.
    pub fn record(&self, id: &str) -> Result<Option<(String, String)>> {
        let mut query = self.db.prepare_cached("SELECT game, record FROM games WHERE id = ?")?;
        Ok(query.query_row([id], |row| row.try_into()).optional()?)
    }
}

fn migrate(db: &mut Connection) -> Result<()> {
    let transaction = db.transaction()?;
    let version: u32 = transaction.pragma_query_value(None, "user_version", |row| row.get(0))?;
    let known = MIGRATIONS.len() as u32;
    ensure!(version <= known, "it has schema version {version}, newer than this server's {known}; upgrade mazzo");
    let foreign = version == 0 && transaction.prepare("SELECT 1 FROM sqlite_schema")?.exists([])?;
    ensure!(!foreign, "it belongs to another program");
    for (step, migration) in (1..).zip(MIGRATIONS).skip(version as usize) {
        transaction.execute_batch(migration)?;
        transaction.pragma_update(None, "user_version", step)?;
    }
    Ok(transaction.commit()?)
}

fn json<T: DeserializeOwned>(row: &Row<'_>, column: usize) -> Result<T> {
    Ok(serde_json::from_str(row.get_ref(column)?.as_str()?)?)
}

/// Its errors go to the log, so they must not quote the row.
fn read_room(row: &Row<'_>, offers: &[Arc<dyn Offer>]) -> Result<Room, &'static str> {
    let mut room: Room = json(row, 1).map_err(|_| "its state cannot be read")?;
    let offer = offers.iter().find(|offer| offer.name() == &*room.game).ok_or("its game is unknown")?;
    let record: Option<String> = row.get(2).map_err(|_| "its record is not text")?;
    room.live = record.map(|record| offer.restore(&record)).transpose().map_err(|_| "its record does not replay")?;
    Ok(room)
}

fn write_room(db: &Connection, room: &Room) -> Result<()> {
    let mut upsert = db.prepare_cached(
        "INSERT INTO tables VALUES (?1, ?2, ?3) ON CONFLICT (number) DO UPDATE SET state = ?2, record = ?3",
    )?;
    upsert.execute(params![room.number, serde_json::to_string(room)?, room.live.as_ref().map(|live| live.record())])?;
    Ok(())
}

fn write_game(db: &Connection, room: &Room) -> Result<()> {
    let live = room.live.as_ref().context("a finished table has a game")?;
    let [zero, one] = room.seats.0.each_ref().map(|seat| Some(seat.as_ref()?.player()?.to_bytes()));
    let (names, result) = (serde_json::to_string(&room.names())?, serde_json::to_string(&live.ending())?);
    let mut insert = db.prepare_cached("INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)")?;
    insert.execute(params![room.record_id, room.game, unix_time(), zero, one, names, result, live.record()])?;
    Ok(())
}

fn unix_time() -> i64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs() as i64)
}
