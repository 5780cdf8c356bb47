//! The score sheet, shown when a round ends.

use console::style;
use engine::game::Seat;

use crate::lang::tr;
use crate::scene::cactus::{Board, SheetLine};
use crate::terminal::Viewer;
use crate::terminal::paint::{WIDTH, fit};

const NAME_WIDTH: usize = 20;
const ROUNDS_SHOWN: usize = 10;

/// The latest rounds in five lines. A star marks a round after which the total was halved.
pub fn draw(board: &Board, viewer: &Viewer) -> [String; 5] {
    let lang = viewer.lang;
    let rounds = &board.sheet[board.sheet.len().saturating_sub(ROUNDS_SHOWN)..];
    let line = |head: &str, cell: &dyn Fn(&SheetLine) -> String, total: String| {
        let cells: String = rounds.iter().map(cell).collect();
        format!("{}{cells}{}", fit(head, NAME_WIDTH), style(format!("{total:>7}")).bold())
    };
    let player = |seat: Seat| {
        let cell =
            |round: &SheetLine| format!("{:>4}{}", round.points[seat], if round.halved[seat] { '*' } else { ' ' });
        line(&viewer.names[seat], &cell, board.totals[seat].to_string())
    };
    let heading =
        line(&tr!(lang, "Round", "Mano"), &|round| format!("{:>4} ", round.round), tr!(lang, "Total", "Totale"));
    let halving = fit(&halving(board, viewer).unwrap_or_default(), WIDTH);
    [
        String::new(),
        heading,
        player(!viewer.near),
        player(viewer.near),
        style(halving.trim_end()).yellow().bold().to_string(),
    ]
}

pub fn tell(board: &Board, viewer: &Viewer) -> impl Iterator<Item = String> {
    let [zero, one] = &viewer.names.0;
    let rounds = board.sheet.iter().map(move |line| {
        let round = line.round;
        let [first, second] = line.points.0;
        let [first_total, second_total] = line.totals.0;
        tr!(
            viewer.lang,
            "Round {round}: {zero} {first}, {one} {second}. Totals: {first_total} and {second_total}.",
            "Mano {round}: {zero} {first}, {one} {second}. Totali: {first_total} e {second_total}.",
        )
    });
    rounds.chain(halving(board, viewer))
}

fn halving(board: &Board, Viewer { names, lang, .. }: &Viewer) -> Option<String> {
    let last = board.sheet.last()?;
    let limit = board.rules.limit?.get();
    let half = limit / 2;
    let lucky = |seat: Seat| {
        tr!(
            lang,
            "{} lands on {limit} exactly: halved to {half}!",
            "{} fa {limit} esatto: dimezza a {half}!",
            names[seat]
        )
    };
    match last.halved.0 {
        [true, true] => Some(tr!(
            lang,
            "Both land on {limit} exactly: halved to {half}!",
            "Entrambi fanno {limit} esatto: dimezzano a {half}!"
        )),
        _ => Seat::ALL.into_iter().find(|&seat| last.halved[seat]).map(lucky),
    }
}
