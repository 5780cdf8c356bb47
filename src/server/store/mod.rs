//! The database: the tables in play, and the records of finished games.

mod attempts;
mod health;
mod history;
mod links;
mod room;
mod schema;
mod tables;

use std::collections::HashMap;
use std::fs::{self, File};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
pub use attempts::Tried;
use engine::files::{open_private, try_lock};
pub use health::Batch;
use health::{Health, explain};
pub use history::{Finished, Wanted, filed_games};
use rusqlite::{Connection, Transaction, TransactionBehavior};
pub use tables::{Change, Restored};

use super::Offer;
use super::ids::PlayerId;
use super::limits::{Limits, SPARE_DISK_BYTES};
use crate::protocol::{Attempt, PastGame};

/// Room for every statement that the store prepares.
const CACHED_STATEMENTS: usize = 48;
/// Twice what the log holds between two checkpoints.
const LOG_BYTES: u32 = 32 << 20;

pub struct Store {
    db: Connection,
    limits: Limits,
    health: Health,
    last_write_failed: bool,
    warned_of_full_history: bool,
    /// By record ID, the summaries that wait for the next upkeep, so that they cost no table a write of their own.
    summaries: HashMap<String, String>,
    /// Held while the server runs. SQLite's own lock would shut out backups too.
    _lock: File,
}

impl Store {
    pub fn open(path: &Path, limits: Limits, offers: &[Offer]) -> Result<(Store, Restored)> {
        Store::try_open(path, limits, offers)
            .map_err(|error| anyhow!("cannot use the database {}: {}", path.display(), explain(&error)))
    }

    fn try_open(path: &Path, limits: Limits, offers: &[Offer]) -> Result<(Store, Restored)> {
        fs::create_dir_all(std::path::absolute(path)?.with_file_name(""))?;
        // It holds the decks of games in play.
        drop(open_private(path)?);
        let path = path.canonicalize()?;
        let _lock = try_lock(&path.with_added_extension("lock"))?.context("another server is using it")?;
        let mut db = Connection::open(path)?;
        // A commit waits for the disk, so it survives a power cut. On macOS only a full fsync gets past the drive's cache.
        db.execute_batch("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")?;
        schema::migrate(&mut db, offers)?;
        db.execute_batch("PRAGMA journal_mode = WAL; PRAGMA wal_autocheckpoint = 4000")?;
        // An upgrade, or a long backup, swells the log. It is cut back now, and whenever it starts again.
        db.pragma_update(None, "journal_size_limit", LOG_BYTES)?;
        let _ = db.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)");
        // A statement that fires a trigger keeps a small journal of its own, which needs no file.
        db.execute_batch("PRAGMA temp_store = MEMORY")?;
        db.busy_timeout(Duration::from_millis(100))?;
        db.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
        let restored = tables::read(&db, offers)?;
        let store = Store {
            db,
            limits,
            health: Health::Sound,
            last_write_failed: false,
            warned_of_full_history: false,
            summaries: HashMap::new(),
            _lock,
        };
        Ok((store, restored))
    }

    pub fn is_healthy(&self) -> bool {
        matches!(self.health, Health::Sound)
    }

    /// Stores all of a batch, or else none of it. Success gives the IDs of the games for which the history had no room.
    pub fn write(&mut self, batch: Batch) -> Option<Vec<String>> {
        let written = self.try_write(&batch);
        match &written {
            Ok(_) if self.last_write_failed => self.check_recovery(),
            Ok(_) => {}
            Err(error) => self.health.note_failed_write(error, batch),
        }
        self.last_write_failed = written.is_err();
        written.ok()
    }

    /// Prunes the history, or finds out whether failing storage works again.
    pub fn upkeep(&mut self) {
        self.file_summaries();
        if !self.is_healthy() {
            return self.check_recovery();
        }
        if let Err(error) = history::prune(&self.db, &self.limits) {
            self.health.note_failed_write(&error, Batch::default());
        }
    }

    pub fn history(&mut self, wanted: Wanted<'_>) -> Result<Vec<PastGame>> {
        history::list(&self.db, wanted).inspect_err(|error| self.health.note_damage(error))
    }

    /// The game's name and the record with this ID.
    pub fn record(&mut self, id: &str) -> Result<Option<(String, String)>> {
        history::record(&self.db, id).inspect_err(|error| self.health.note_damage(error))
    }

    pub fn challenge_key(&self, id: &str) -> Result<Option<String>> {
        history::challenge_key(&self.db, id)
    }

    pub fn challenged(&self, key: &str) -> Result<Option<(PastGame, String)>> {
        history::challenged(&self.db, key)
    }

    pub fn attempts(&self, player: PlayerId) -> Result<Vec<Attempt>> {
        attempts::list(&self.db, player)
    }

    pub fn challenger(&self, challenged: i64) -> Result<PlayerId> {
        attempts::challenger(&self.db, challenged)
    }

    pub fn tries(&self, challenged: Option<i64>, player: PlayerId) -> Result<u32> {
        attempts::tries(&self.db, challenged, player)
    }

    pub fn linked_to(&self, player: PlayerId) -> Result<PlayerId> {
        links::linked_to(&self.db, player)
    }

    pub fn knows(&self, player: PlayerId) -> bool {
        links::knows(&self.db, player).unwrap_or(false)
    }

    pub fn summary(&self, id: &str) -> Result<Option<String>> {
        self.summaries.get(id).cloned().map_or_else(|| history::summary(&self.db, id), |summary| Ok(Some(summary)))
    }

    pub fn keep_summary(&mut self, id: String, summary: String) {
        self.summaries.insert(id, summary);
    }

    /// One that cannot be written is merely worked out again.
    pub fn file_summaries(&mut self) {
        let summaries = std::mem::take(&mut self.summaries);
        if !summaries.is_empty() && self.is_healthy() {
            let _ = history::file_summaries(&self.db, &summaries);
        }
    }

    fn try_write(&mut self, batch: &Batch) -> Result<Vec<String>> {
        let transaction = Transaction::new_unchecked(&self.db, TransactionBehavior::Immediate)?;
        let unfiled = self.apply(batch)?;
        transaction.commit()?;
        if !unfiled.is_empty() && !self.warned_of_full_history {
            tracing::warn!("the history is full, so some new games are not kept; raise --max-history");
            self.warned_of_full_history = true;
        }
        Ok(unfiled)
    }

    fn apply(&self, batch: &Batch) -> Result<Vec<String>> {
        for change in &batch.changes {
            change.write(&self.db)?;
        }
        let mut unfiled = Vec::new();
        for game in &batch.finished {
            if !game.file(&self.db, &self.limits)? {
                unfiled.push(game.id.clone());
            }
        }
        Ok(unfiled)
    }

    fn check_recovery(&mut self) {
        let Health::Failing(refused) = &self.health else { return };
        match self.rehearse(refused) {
            Ok(()) => self.health.note_recovery(),
            Err(error) => self.health.note_damage(&error),
        }
    }

    /// Writes a batch to the disk with some bytes to spare, and takes it back.
    fn rehearse(&self, batch: &Batch) -> Result<()> {
        // After a checkpoint the log starts again in the space that it has, which may be all that a full disk needs.
        let _ = self.db.execute_batch("PRAGMA wal_checkpoint(PASSIVE)");
        let transaction = Transaction::new_unchecked(&self.db, TransactionBehavior::Immediate)?;
        self.apply(batch)?;
        history::prune(&self.db, &self.limits)?;
        self.db.execute("INSERT INTO tables VALUES (-1, '', zeroblob(?))", [SPARE_DISK_BYTES])?;
        self.db.cache_flush()?;
        Ok(transaction.rollback()?)
    }
}

#[cfg(test)]
mod tests {
    use clap::{Args, Command, FromArgMatches};

    use super::*;

    #[test]
    fn every_commit_waits_for_the_disk() {
        let folder = tempfile::tempdir().unwrap();
        let usual = Limits::augment_args(Command::new("server")).get_matches_from(["server"]);
        for _new_and_then_reopened in 0..2 {
            let limits = Limits::from_arg_matches(&usual).unwrap();
            let (store, _) = Store::open(&folder.path().join("server.db"), limits, &[]).unwrap();
            let pragma = |name| store.db.pragma_query_value(None, name, |row| row.get::<_, u8>(0)).unwrap();
            assert_eq!(pragma("synchronous"), 2, "2 is FULL");
            assert_eq!(pragma("fullfsync"), 1);
        }
    }
}
