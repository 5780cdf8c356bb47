use std::ops::Range;

use super::tally::{Played, Tally};

/// A piece is handed in once it holds this much text, however long the games are.
const PIECE_BYTES: usize = 256 << 10;

/// What a thread made of some consecutive pairs.
pub(super) struct Piece {
    pub pairs: Range<u64>,
    pub tally: Tally,
    /// How many of the games were played in lanes.
    pub in_lanes: u64,
    /// The games, until they become `csv`.
    pub games: Option<Vec<Played>>,
    pub csv: Vec<u8>,
    pub records: Option<Vec<u8>>,
}

impl Piece {
    #[inline]
    pub fn is_full(&self) -> bool {
        self.bytes() >= PIECE_BYTES
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        self.csv.len() + self.records.as_ref().map_or(0, Vec::len)
    }
}
