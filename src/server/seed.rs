//! Deals that a test can repeat. Only a debug build has them, so nothing can make a released server's predictable.

use super::table::Table;

/// The seed of a table's present game, if `MAZZO_TEST_SEED` is a number. Each table and each rematch has its own.
#[cfg(debug_assertions)]
pub fn test_seed(table: &Table) -> Option<u64> {
    let seed: u64 = std::env::var("MAZZO_TEST_SEED").ok()?.parse().ok()?;
    let games_played = table.tally.wins.0.iter().sum::<u32>() + table.tally.draws;
    Some(seed ^ (table.number.cast_unsigned() << 32) ^ u64::from(games_played))
}

#[cfg(not(debug_assertions))]
pub fn test_seed(_: &Table) -> Option<u64> {
    None
}
