//! Which game gives way in a full history.
//!
//! The first of these steps that applies makes the room. A game is *empty* if it ended before its seventh move, and a new
//! empty game gets only the first step.
//!
//! 1. The shortest empty game goes, if it is shorter than the new one.
//! 2. The address with the most games gives up its shortest, if it has more than 100 and more than 1 % of the limit. Its
//!    own new game displaces only a shorter one, and costs no other address anything.
//! 3. The player with the most games gives up the oldest, if they have more than 100. An opponent keeps that game.
//! 4. The new game replaces an old one that belongs only to its own players.
//! 5. The new game is not kept, and the log advises raising the limit. Its record lasts until its table closes or starts
//!    another game.
//!
//! A game counts for the address that made its table. If the limit is below 1,000, a tenth of it takes the place of 100.

use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;

use anyhow::Result;
use rusqlite::{Connection, OptionalExtension, params};

use crate::server::limits::{LISTED, Limits, REAL_GAME_MOVES};
use crate::server::table::Table;

pub const OLDEST_GAMES: &str = "
    SELECT number FROM games WHERE player0 = ?1 UNION SELECT number FROM games WHERE player1 = ?1
    ORDER BY number LIMIT ?2";

/// Turns addresses into origins. Its key is never stored, so the database does not tell where anyone played from.
static ORIGINS: LazyLock<RandomState> = LazyLock::new(RandomState::new);

/// What a new game's claim to a place rests on.
pub struct Claim {
    /// `None` for a bot.
    pub players: [Option<Vec<u8>>; 2],
    pub moves: u32,
    /// Stands for the address that made the table.
    pub origin: Option<i64>,
}

impl Claim {
    pub fn of(table: &Table) -> Claim {
        Claim {
            players: table.seats.0.each_ref().map(|seat| Some(seat.as_ref()?.player()?.to_bytes())),
            moves: table.moves as u32,
            origin: table.transient.creator.map(|address| ORIGINS.hash_one(address).cast_signed()),
        }
    }
}

/// Deletes a game for the sake of a new one, and tells whether any had to give way.
pub fn make(db: &Connection, new: &Claim, limits: &Limits) -> Result<bool> {
    if delete_shortest(db, new.moves.min(REAL_GAME_MOVES))? {
        return Ok(true);
    }
    if new.moves < REAL_GAME_MOVES {
        return Ok(false);
    }
    let mut only_from = None;
    if let Some(origin) = crowding_origin(db, limits.fair_share())? {
        // A flood must not push out its neighbours' games, nor turn to other addresses once it has no shorter ones.
        let is_own = new.origin == Some(origin);
        if delete_shortest_from(db, origin, if is_own { new.moves } else { u32::MAX })? {
            return Ok(true);
        }
        only_from = Some(origin);
    }
    Ok(take_from_the_richest(db, limits.safe_games(), only_from)? || replace_own_game(db, new)?)
}

/// Deletes the shortest game if it has fewer than this many moves.
fn delete_shortest(db: &Connection, moves: u32) -> Result<bool> {
    let mut delete = db.prepare_cached(
        "DELETE FROM games WHERE number = (SELECT number FROM games WHERE moves < ? ORDER BY moves, number LIMIT 1)",
    )?;
    Ok(delete.execute([moves])? > 0)
}

/// The same among the games of one origin.
fn delete_shortest_from(db: &Connection, origin: i64, moves: u32) -> Result<bool> {
    let mut delete = db.prepare_cached(
        "DELETE FROM games WHERE number = (
            SELECT number FROM games WHERE origin = ? AND moves < ? ORDER BY moves, number LIMIT 1
        )",
    )?;
    Ok(delete.execute(params![origin, moves])? > 0)
}

/// The origin with the most games, if it has more than its share.
fn crowding_origin(db: &Connection, fair_share: u32) -> Result<Option<i64>> {
    let mut query = db.prepare_cached("SELECT origin FROM origins WHERE games > ? ORDER BY games DESC LIMIT 1")?;
    Ok(query.query_row([fair_share], |row| row.get(0)).optional()?)
}

/// Takes the oldest game from the player who has most, until a game is nobody's and is deleted. Tells whether one was.
/// With `only_from`, it stops at a game of any other origin.
fn take_from_the_richest(db: &Connection, safe_games: u32, only_from: Option<i64>) -> Result<bool> {
    let mut richest = db.prepare_cached("SELECT player FROM players WHERE games > ? ORDER BY games DESC LIMIT 1")?;
    let mut origin_of = db.prepare_cached("SELECT origin FROM games WHERE number = ?")?;
    let mut give_up = db.prepare_cached(
        "UPDATE games SET player0 = nullif(player0, ?2), player1 = nullif(player1, ?2) WHERE number = ?1",
    )?;
    let mut delete = db.prepare_cached(
        "DELETE FROM games WHERE number = ?1 AND coalesce(player0, ?2) = ?2 AND coalesce(player1, ?2) = ?2",
    )?;
    for _ in 0..LISTED {
        let Some(player) = richest.query_row([safe_games], |row| row.get::<_, Vec<u8>>(0)).optional()? else { break };
        let Some(number) = oldest_games(db, &player, 1)?.pop() else { break };
        if only_from.is_some() && only_from != origin_of.query_row([number], |row| row.get(0))? {
            break;
        }
        if delete.execute(params![number, player])? > 0 {
            return Ok(true);
        }
        // The opponent keeps the game.
        give_up.execute(params![number, player])?;
    }
    Ok(false)
}

/// Deletes an old game that only the new game's players have, and tells whether there was one.
fn replace_own_game(db: &Connection, new: &Claim) -> Result<bool> {
    let [zero, one] = &new.players;
    let mut delete = db.prepare_cached(
        "DELETE FROM games WHERE number = ?1
         AND (player0 IS NULL OR player0 IN (?2, ?3)) AND (player1 IS NULL OR player1 IN (?2, ?3))",
    )?;
    for player in new.players.iter().flatten() {
        for number in oldest_games(db, player, LISTED)? {
            if delete.execute(params![number, zero, one])? > 0 {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

fn oldest_games(db: &Connection, player: &[u8], most: usize) -> Result<Vec<i64>> {
    let mut query = db.prepare_cached(OLDEST_GAMES)?;
    Ok(query.query_map(params![player, most as u32], |row| row.get(0))?.collect::<Result<_, _>>()?)
}
