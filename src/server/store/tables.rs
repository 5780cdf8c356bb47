//! The tables in play. Each is a row, written when a game starts or ends, and the steps taken since then.

use anyhow::Result;
use engine::cards::{Card, Deck};
use rusqlite::{Connection, Row, params};

use super::schema::json;
use super::{Tried, links};
use crate::server::Offer;
use crate::server::ids::PlayerId;
use crate::server::table::{Table, test_seed};
use engine::games::Step;

/// A change to one table's rows, or one that goes with such.
pub enum Change {
    Whole { number: i64, state: String, record: Option<String> },
    Step { number: i64, ply: u64, step: Step },
    Closed { number: i64 },
    Tried(Tried),
    Linked { from: PlayerId, to: PlayerId },
}

impl Change {
    /// The number of the game whose cards were tried, if this is an attempt.
    pub fn challenged(&self) -> Option<i64> {
        if let Change::Tried(attempt) = self { Some(attempt.challenged) } else { None }
    }

    pub fn whole(table: &Table) -> Change {
        let state = serde_json::to_string(table).expect("a table is plain JSON");
        Change::Whole { number: table.number, state, record: table.live.as_ref().map(|live| live.game().record()) }
    }

    pub(super) fn write(&self, db: &Connection) -> Result<()> {
        match self {
            Change::Whole { number, state, record } => {
                let upsert = "INSERT INTO tables VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET state = ?2, record = ?3";
                db.prepare_cached(upsert)?.execute(params![number, state, record])?;
                delete_steps(db, *number)
            }
            Change::Step { number, ply, step } => {
                let (mv, cards) = match step {
                    Step::Deal(deck) => (None, &deck.cards()[..]),
                    Step::Move { mv, stock } => (Some(mv), &stock[..]),
                };
                let cards = cards.iter().map(Card::to_string).collect::<Vec<_>>().join(" ");
                // A rehearsal repeats a step whose ply may have been stored since.
                let mut insert = db.prepare_cached("INSERT OR REPLACE INTO steps VALUES (?, ?, ?, ?)")?;
                insert.execute(params![number, i64::try_from(*ply)?, mv, cards])?;
                Ok(())
            }
            Change::Closed { number } => {
                db.prepare_cached("DELETE FROM tables WHERE number = ?")?.execute([number])?;
                delete_steps(db, *number)
            }
            Change::Tried(attempt) => attempt.file(db),
            Change::Linked { from, to } => links::link(db, *from, *to),
        }
    }
}

fn delete_steps(db: &Connection, number: i64) -> Result<()> {
    db.prepare_cached("DELETE FROM steps WHERE table_number = ?")?.execute([number])?;
    Ok(())
}

/// The tables as they were stored.
pub struct Restored {
    pub tables: Vec<Table>,
    /// The highest number of any table, damaged ones too.
    pub last_number: i64,
}

/// A table that cannot be read is reported, and its rows are left as they are.
pub(super) fn read(db: &Connection, offers: &[Offer]) -> Result<Restored> {
    let mut query = db.prepare("SELECT number, state, record FROM tables ORDER BY number")?;
    let mut steps = db.prepare("SELECT ply, move, cards FROM steps WHERE table_number = ? ORDER BY ply")?;
    let mut rows = query.query([])?;
    let mut restored = Restored { tables: Vec::new(), last_number: 0 };
    while let Some(row) = rows.next()? {
        let number = row.get(0)?;
        let steps = steps.query_map([number], |row| Ok(read_step(row)))?.collect::<Result<_, _>>()?;
        match read_table(row, steps, offers) {
            Ok(table) => restored.tables.push(table),
            Err(error) => tracing::error!(table = number, "skipped a damaged table: {error}"),
        }
        restored.last_number = number;
    }
    Ok(restored)
}

fn read_step(row: &Row<'_>) -> Option<(u64, Step)> {
    let (ply, mv, cards): (i64, Option<String>, String) = row.try_into().ok()?;
    let cards: Vec<Card> = cards.split_whitespace().map(|card| card.parse().ok()).collect::<Option<_>>()?;
    let step = match mv {
        Some(mv) => Step::Move { mv, stock: cards },
        None => Step::Deal(Deck::try_from(&cards[..]).ok()?),
    };
    Some((ply.try_into().ok()?, step))
}

/// Its errors go to the log, so they must not quote the rows.
fn read_table(row: &Row<'_>, steps: Vec<Option<(u64, Step)>>, offers: &[Offer]) -> Result<Table, String> {
    let mut table: Table = json(row, 1).map_err(|_| "its state cannot be read")?;
    let offer = offers.iter().find(|offer| offer.name == &*table.game).ok_or("its game is unknown")?;
    let record: Option<String> = row.get(2).map_err(|_| "its record is not text")?;
    let Some(record) = record else { return Ok(table) };
    let live = offer.restore(&record, test_seed(&table)).map_err(|_| "its record does not replay")?;
    table.moves = live.game().count_moves();
    for step in steps {
        let mover = live.game().turn();
        match step {
            Some((ply, step)) if ply == table.ply + 1 && live.game().repeat(&step) => table.count(&step, mover),
            _ => return Err(format!("its step after ply {} does not replay", table.ply)),
        }
    }
    table.live = Some(live);
    Ok(table)
}
