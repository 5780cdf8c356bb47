//! A game as a CSV row.

use serde::Serialize;

use super::tally::{Played, bot_at};
use crate::game::{Scoreline, Seat};
use crate::text::spreadsheet_safe;

pub(super) const CSV_HEADER: &str = "index,seed,seat0,seat1,winner,score,points0,points1,turns,rounds,capped,forfeit\n";

#[derive(Serialize)]
struct Row<'a> {
    index: u64,
    seed: u64,
    players: [&'a str; 2],
    winner: Option<Seat>,
    score: &'static str,
    points: [u16; 2],
    turns: u32,
    rounds: u16,
    capped: bool,
    forfeit: Option<String>,
}

pub(super) struct Rows {
    names: [String; 2],
    seed: u64,
}

impl Rows {
    pub fn new(names: [&str; 2], seed: u64) -> Rows {
        Rows { names: names.map(spreadsheet_safe), seed }
    }

    /// Appends a row for each game.
    pub fn write(&self, games: &[Played], out: &mut Vec<u8>) {
        let mut csv = csv::WriterBuilder::new().has_headers(false).from_writer(out);
        for played in games {
            csv.serialize(self.row(played)).expect("rows are flat, and go to memory");
        }
    }

    fn row(&self, played: &Played) -> Row<'_> {
        let first_bot = Seat::Zero.other_if(played.index % 2 == 1);
        let Scoreline { outcome, totals, turns, rounds } = played.scoreline;
        Row {
            index: played.index,
            seed: self.seed,
            players: Seat::ALL.map(|seat| &*self.names[bot_at(seat, played.index)]),
            winner: outcome.winner,
            score: ["0", "0.5", "1"][outcome.halves(first_bot)],
            points: totals.0,
            turns,
            rounds,
            capped: outcome.capped,
            forfeit: played.forfeit.as_ref().map(|(_, why)| spreadsheet_safe(why.reason())),
        }
    }
}
