//! A recorded game as lines to read.

use super::{Lang, Narrate, tr};
use crate::game::{BySeat, Record, Seat};
use crate::text::printable;

/// The whole game, a line a step, with every card shown.
pub fn transcript<G: Narrate>(record: &Record<G>, lang: Lang) -> Vec<String> {
    let names = names(record);
    let [zero, one] = &names.0;
    let rules = G::describe(&record.game().rules(), lang);
    let mut lines = vec![tr!(lang, "{rules}: {zero} against {one}", "{rules}: {zero} contro {one}")];
    let mut ply = 0;
    record.replay(|game, mv, event| {
        let told = G::narrate(event, &names, lang);
        ply = if mv.is_some() { ply + 1 } else { 0 };
        lines.push(match mv {
            Some(mv) => format!("{ply:>4}  {:<10}  {told}", mv.to_string()),
            None => tr!(lang, "Round {}. {told}", "Mano {}. {told}", game.rounds()),
        });
        if mv.is_none() || game.round_points().is_some() {
            lines.extend(holdings(game, &names));
        }
        if let Some(BySeat([first, second])) = game.round_points() {
            let BySeat([first_total, second_total]) = game.totals();
            lines.push(tr!(
                lang,
                "Points: {zero} {first}, {one} {second}. Totals: {first_total} and {second_total}.",
                "Punti: {zero} {first}, {one} {second}. Totali: {first_total} e {second_total}.",
            ));
        }
    });
    lines.push(verdict(record, &names, lang));
    lines
}

/// The players' names, safe to print and told apart.
fn names<G: Narrate>(record: &Record<G>) -> BySeat<String> {
    let same = record.players[Seat::Zero] == record.players[Seat::One];
    BySeat::from_fn(|seat| {
        let name: String = printable(&record.players[seat]).chars().take(80).collect();
        if same { format!("{name} ({seat})") } else { name }
    })
}

fn holdings<G: Narrate>(game: &G, names: &BySeat<String>) -> impl Iterator<Item = String> {
    Seat::ALL.into_iter().filter_map(move |seat| {
        let cards: Vec<String> = game.holding(seat).iter().map(ToString::to_string).collect();
        (!cards.is_empty()).then(|| format!("      {}: {}", names[seat], cards.join(" ")))
    })
}

fn verdict<G: Narrate>(record: &Record<G>, names: &BySeat<String>, lang: Lang) -> String {
    let Some(outcome) = record.outcome() else {
        return tr!(lang, "The game is unfinished.", "La partita non è finita.");
    };
    let result = match outcome.winner {
        Some(winner) => tr!(lang, "{} wins.", "Vince {}.", names[winner]),
        None => tr!(lang, "It is a draw.", "È un pareggio."),
    };
    match record.forfeited() {
        Some((seat, why)) => {
            tr!(lang, "{} forfeits ({}). {result}", "{} abbandona ({}). {result}", names[seat], printable(why.reason()))
        }
        None if outcome.capped => {
            tr!(lang, "{result} A cap cut the game short.", "{result} La partita è stata troncata al limite di durata.")
        }
        None => result,
    }
}
