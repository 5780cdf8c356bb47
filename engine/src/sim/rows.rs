//! A game as a CSV row.

use super::tally::{Played, bot_at};
use crate::game::{Scoreline, Seat};
use crate::support::cells::{Cells, quoted};

pub(super) const CSV_HEADER: &str = "index,seed,seat0,seat1,winner,score,points0,points1,turns,rounds,capped,forfeit\n";

pub(super) struct Rows {
    /// The fields from `seed` to `seat1`, in the even and in the odd games.
    players: [String; 2],
}

impl Rows {
    pub(crate) fn new(names: [&str; 2], seed: u64) -> Rows {
        let players = |index| {
            let [zero, one] = Seat::ALL.map(|seat| quoted(names[bot_at(seat, index)]));
            format!("{seed},{zero},{one}")
        };
        Rows { players: [players(0), players(1)] }
    }

    /// Appends a row for each game.
    pub(crate) fn write(&self, games: &[Played], out: &mut Vec<u8>) {
        for Played { index, scoreline: Scoreline { outcome, totals, turns, rounds }, forfeit } in games {
            let first_bot = Seat::Zero.other_if(index % 2 == 1);
            let mut cells = Cells(out);
            cells.number(*index);
            cells.word(&self.players[first_bot.index()]);
            cells.word(outcome.winner.map_or("", |seat| ["0", "1"][seat.index()]));
            cells.word(["0", "0.5", "1"][outcome.halves(first_bot)]);
            cells.number(totals.0[0]);
            cells.number(totals.0[1]);
            cells.number(*turns);
            cells.number(*rounds);
            cells.flag(outcome.capped);
            cells.word(forfeit.as_ref().map(|(_, why)| quoted(why.reason())).unwrap_or_default());
            cells.end();
        }
    }
}
