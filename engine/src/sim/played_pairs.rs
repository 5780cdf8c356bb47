use std::ops::Range;

use super::decisions;
use super::tally::{Played, Tally};
use crate::ai::HasBots;
use crate::game::Record;

/// A part is handed in once it holds this much text, however long the games are.
const FULL_BYTES: usize = 256 << 10;

/// What a thread made of some consecutive pairs.
pub(super) struct PlayedPairs {
    pub pairs: Range<u64>,
    pub tally: Tally,
    /// How many of the games were played in lanes.
    pub in_lanes: u64,
    /// The games, until they become `csv`.
    pub games: Option<Vec<Played>>,
    pub csv: Vec<u8>,
    pub records: Option<Vec<u8>>,
    pub decisions: Option<Vec<u8>>,
}

impl PlayedPairs {
    #[inline]
    pub fn is_full(&self) -> bool {
        self.bytes() >= FULL_BYTES
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        self.csv.len() + self.records.iter().chain(&self.decisions).map(Vec::len).sum::<usize>()
    }

    /// Whether the games must be played with their records.
    #[inline]
    pub fn wants_moves(&self) -> bool {
        self.records.is_some() || self.decisions.is_some()
    }

    /// Adds the next pair: only its first game if the run ends there.
    #[inline(always)]
    pub fn add_pair(&mut self, games: [Option<Played>; 2]) {
        games.iter().flatten().for_each(|played| self.tally.add_game(played));
        if let [Some(even), Some(odd)] = &games {
            self.tally.add_pair(even.scoreline.outcome, odd.scoreline.outcome);
        }
        if let Some(rows) = &mut self.games {
            rows.extend(games.into_iter().flatten());
        }
        self.pairs.end += 1;
    }

    /// Adds the text of a game's moves.
    pub fn add_moves<G: HasBots>(&mut self, record: &Record<G>, index: u64, seed: u64) {
        if let Some(lines) = &mut self.records {
            serde_json::to_writer(&mut *lines, record).expect("a record is plain JSON");
            lines.push(b'\n');
        }
        if let Some(rows) = &mut self.decisions {
            decisions::write(record, index, seed, rows);
        }
    }
}
