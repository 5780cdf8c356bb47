//! A game as a CSV row.

use super::tally::{Played, bot_at};
use crate::game::{Scoreline, Seat};
use crate::text::spreadsheet_safe;

pub(super) const CSV_HEADER: &str = "index,seed,seat0,seat1,winner,score,points0,points1,turns,rounds,capped,forfeit\n";

pub(super) struct Rows {
    /// The fields from `seed` to `seat1`, in the even and in the odd games.
    players: [Vec<u8>; 2],
}

impl Rows {
    pub fn new(names: [&str; 2], seed: u64) -> Rows {
        let players = |index| {
            let [zero, one] = Seat::ALL.map(|seat| names[bot_at(seat, index)]);
            [format!("{seed},").as_bytes(), &text_field(zero), b",", &text_field(one), b","].concat()
        };
        Rows { players: [players(0), players(1)] }
    }

    /// Appends a row for each game. Through `csv::Writer`, a row would take ten times as long as its game.
    pub fn write(&self, games: &[Played], out: &mut Vec<u8>) {
        for Played { index, scoreline: Scoreline { outcome, totals, turns, rounds }, forfeit } in games {
            let first_bot = Seat::Zero.other_if(index % 2 == 1);
            number(*index, out);
            out.extend_from_slice(&self.players[first_bot.index()]);
            out.extend(outcome.winner.map(|seat| b'0' + seat.index() as u8));
            out.extend_from_slice([",0,", ",0.5,", ",1,"][outcome.halves(first_bot)].as_bytes());
            number(totals.0[0], out);
            number(totals.0[1], out);
            number(*turns, out);
            number(*rounds, out);
            out.extend_from_slice(if outcome.capped { b"true," } else { b"false," });
            if let Some((_, why)) = forfeit {
                out.extend(text_field(why.reason()));
            }
            out.push(b'\n');
        }
    }
}

#[inline]
fn number(number: impl itoa::Integer, out: &mut Vec<u8>) {
    out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
    out.push(b',');
}

/// The text as a field, in quotes where it needs them.
pub(super) fn text_field(text: &str) -> Vec<u8> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    csv.write_record([spreadsheet_safe(text), String::new()]).expect("it goes to memory");
    let mut field = csv.into_inner().expect("it goes to memory");
    field.truncate(field.len() - ",\n".len());
    field
}
