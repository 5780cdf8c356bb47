//! Each choice of a game as a CSV row.

use std::io::{self, Write};

use super::rows::text_field;
use crate::ai::HasBots;
use crate::game::{Made, Record, View};
use crate::text::joined;

pub(super) fn header<G: HasBots>() -> String {
    format!("index,seed,round,ply,seat,bot,{},legal,move,score,final_points,their_final_points,forfeited\n", G::COLUMNS)
}

/// Appends a row for each move of a finished game that was not forced.
pub(super) fn write<G: HasBots>(record: &Record<G>, index: u64, seed: u64, out: &mut Vec<u8>) {
    let names = record.players.clone().map(|name| text_field(&name));
    let totals = record.game().totals();
    let outcome = record.outcome().expect("the game is over");
    let forfeited = record.forfeited().is_some();
    let mut row = |Made { before, events, seat, mv, .. }: Made<'_, G>| -> io::Result<()> {
        let view = before.view(seat);
        let legal = view.legal();
        if legal.as_ref().len() < 2 {
            return Ok(());
        }
        write!(out, "{index},{seed},{},{},{seat},", before.rounds(), events.len())?;
        out.extend(&names[seat]);
        let legal = joined(legal.as_ref(), "|");
        let score = ["0", "0.5", "1"][outcome.halves(seat)];
        writeln!(out, ",{},{legal},{mv},{score},{},{},{forfeited}", G::cells(view), totals[seat], totals[!seat])
    };
    record.for_each_move(|made| row(made).expect("it goes to memory"));
}
