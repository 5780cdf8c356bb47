//! Each choice of a game as a CSV row.

use crate::ai::HasBots;
use crate::game::{BySeat, Made, Record, View};
use crate::support::cells::{Cells, quoted};

pub(super) fn header<G: HasBots>() -> String {
    format!("index,seed,round,ply,seat,bot,{},legal,move,score,final_points,their_final_points,forfeited\n", G::COLUMNS)
}

/// Appends a row for each move of a finished game that was not forced.
pub(super) fn write<G: HasBots>(record: &Record<G>, index: u64, seed: u64, out: &mut Vec<u8>) {
    let totals = record.game().totals();
    let outcome = record.outcome().expect("the game is over");
    let forfeited = record.forfeited().is_some();
    let game = format!("{index},{seed}");
    let movers = BySeat::from_fn(|seat| format!("{seat},{}", quoted(&record.players[seat])));
    let results = BySeat::from_fn(|seat| {
        format!("{},{},{},{forfeited}", ["0", "0.5", "1"][outcome.halves(seat)], totals[seat], totals[!seat])
    });
    let mut legal = Vec::new();
    record.for_each_move(|Made { before, events, seat, mv, .. }| {
        let view = before.view(seat);
        legal.clear();
        view.for_each_legal(|mv| legal.push(mv));
        if legal.len() < 2 {
            return;
        }
        let mut cells = Cells(out);
        cells.word(&game);
        cells.number(before.rounds());
        cells.number(events.len());
        cells.word(&movers[seat]);
        G::cells(view, &mut cells);
        cells.list(&legal, b'|');
        cells.word(mv);
        cells.word(&results[seat]);
        cells.end();
    });
}
