//! The work of one thread, on its way to the ledger.

use std::ops::Range;

use super::decisions;
use super::refined::{Forfeited, PairScore};
use super::rows::Rows;
use super::tally::{Played, Tally, bot_at};
use crate::ai::HasBots;
use crate::game::{Record, Seat};
use crate::judge::Luck;

/// A part is handed in once it holds this much text, however long the games are.
const FULL_BYTES: usize = 256 << 10;

/// What a run needs of its games beyond their tally.
#[derive(Clone, Copy)]
pub(super) struct Wanted {
    pub rows: bool,
    pub records: bool,
    pub decisions: bool,
    pub luck: bool,
    pub scores: bool,
}

impl Wanted {
    pub(crate) fn moves(self) -> bool {
        self.records || self.decisions || self.luck
    }
}

/// What a thread made of some consecutive pairs.
pub(super) struct PlayedPairs {
    pub pairs: Range<u64>,
    pub tally: Tally,
    /// How many of the games were played in lanes.
    pub in_lanes: u64,
    /// The games, until they become `csv` and `scores`.
    pub games: Option<Vec<Played>>,
    pub csv: Vec<u8>,
    pub records: Option<Vec<u8>>,
    pub decisions: Option<Vec<u8>>,
    /// The first bot's luck in each game.
    lucks: Option<Vec<f64>>,
    pub scores: Vec<PairScore>,
    /// Those of the scores.
    pub forfeits: Vec<Forfeited>,
}

impl PlayedPairs {
    /// None yet, from `pair` on.
    pub(crate) fn new(pair: u64, wanted: Wanted) -> PlayedPairs {
        PlayedPairs {
            pairs: pair..pair,
            tally: Tally::default(),
            in_lanes: 0,
            games: (wanted.rows || wanted.scores).then(Vec::new),
            csv: Vec::new(),
            records: wanted.records.then(Vec::new),
            decisions: wanted.decisions.then(Vec::new),
            lucks: wanted.luck.then(Vec::new),
            scores: Vec::new(),
            forfeits: Vec::new(),
        }
    }

    /// Turns the games into rows and scores.
    pub(crate) fn close(&mut self, rows: Option<&Rows>, wanted: Wanted) {
        let Some(games) = self.games.take() else { return };
        if let Some(rows) = rows {
            rows.write(&games, &mut self.csv);
        }
        if !wanted.scores {
            return;
        }
        for (pair, [even, odd]) in games.as_chunks().0.iter().enumerate() {
            let score = even.scoreline.outcome.score(Seat::Zero).midpoint(odd.scoreline.outcome.score(Seat::One));
            let luck = self.lucks.as_ref().map(|lucks| lucks[2 * pair].midpoint(lucks[2 * pair + 1]));
            let adjusted = score - luck.unwrap_or(0.0);
            if luck.is_some() {
                self.tally.refined.adjusted.add(adjusted);
            }
            self.scores.push(PairScore { score, adjusted });
        }
        for Played { index, forfeit, .. } in games {
            let Some((seat, why)) = forfeit else { continue };
            self.forfeits.push(Forfeited { pair: index / 2, bot: bot_at(seat, index), cause: why.to_string() });
        }
    }

    #[inline]
    pub(crate) fn is_full(&self) -> bool {
        self.bytes() >= FULL_BYTES
    }

    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        self.csv.len() + self.records.iter().chain(&self.decisions).map(Vec::len).sum::<usize>()
    }

    /// Whether the games must be played with their records.
    #[inline]
    pub(crate) fn wants_moves(&self) -> bool {
        self.records.is_some() || self.decisions.is_some() || self.lucks.is_some()
    }

    /// Adds the next pair: only its first game if the run ends there.
    #[inline(always)]
    pub(crate) fn add_pair(&mut self, games: [Option<Played>; 2]) {
        for played in games.iter().flatten() {
            self.tally.add_game(played);
        }
        if let [Some(even), Some(odd)] = &games {
            self.tally.add_pair(even.scoreline.outcome, odd.scoreline.outcome);
        }
        if let Some(rows) = &mut self.games {
            rows.extend(games.into_iter().flatten());
        }
        self.pairs.end += 1;
    }

    /// Adds what is wanted of a game's moves.
    pub(crate) fn add_moves<G: HasBots>(&mut self, record: &Record<G>, index: u64, seed: u64) {
        if let Some(lines) = &mut self.records {
            record.write_line(lines);
        }
        if let Some(rows) = &mut self.decisions {
            decisions::write(record, index, seed, rows);
        }
        if let Some(lucks) = &mut self.lucks {
            let mut luck = Luck::new().expect("the run began by loading the critic");
            lucks.push(luck.of(record, Seat::Zero.other_if(index % 2 == 1)));
        }
    }
}
