//! Batches of changes, and whether they are being stored.

use rusqlite::ErrorCode;

use super::history::Finished;
use super::tables::Change;

pub enum Health {
    Sound,
    /// This batch was refused. A smaller write may still succeed, so only a rehearsal of this one proves a recovery.
    Failing(Batch),
    /// The file is damaged, which does not pass by itself.
    Damaged,
}

impl Health {
    pub fn note_failed_write(&mut self, error: &anyhow::Error, batch: Batch) {
        self.note_damage(error);
        match self {
            Health::Sound => tracing::error!("storage failed, so changes are refused: {}", explain(error)),
            Health::Failing(_) => {}
            Health::Damaged => return,
        }
        *self = Health::Failing(batch);
    }

    /// Takes any error of the database, and keeps it in mind if it shows damage.
    pub fn note_damage(&mut self, error: &anyhow::Error) {
        let code = error.downcast_ref().and_then(rusqlite::Error::sqlite_error_code);
        if matches!(code, Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase))
            && !matches!(self, Health::Damaged)
        {
            tracing::error!("the database is damaged, so restore it from a backup: {}", explain(error));
            *self = Health::Damaged;
        }
    }

    pub fn note_recovery(&mut self) {
        tracing::info!("storage works again");
        *self = Health::Sound;
    }
}

/// An error in one line. SQLite's errors repeat themselves in their sources, which are left out.
pub fn explain(error: &anyhow::Error) -> String {
    if error.is::<rusqlite::Error>() { error.to_string() } else { format!("{error:#}") }
}

/// What one transaction stores.
#[derive(Default)]
pub struct Batch {
    pub changes: Vec<Change>,
    pub finished: Vec<Finished>,
}
