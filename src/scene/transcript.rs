//! A recorded game as lines to read.

use engine::game::{BySeat, Record, Seat};
use engine::support::text::printable;

use super::{Ending, Present, Sight};
use crate::lang::{Lang, tr};
use crate::players::names;

/// What stands beside a deal or a move.
#[derive(Default)]
pub struct Annotation {
    /// It comes between the move and its words.
    pub column: String,
    /// Each gets a line of its own below.
    pub remarks: Vec<String>,
}

/// The whole game, a line a step, with the cards that `sight` sees. The annotations go to the steps in turn.
pub fn transcript<G: Present>(
    record: &Record<G>,
    sight: Sight,
    annotations: Vec<Annotation>,
    lang: Lang,
) -> Vec<String> {
    let mut annotations = annotations.into_iter();
    let names = names(record);
    let [zero, one] = &names.0;
    let rules = G::describe(&record.game().rules(), lang);
    let mut lines = vec![tr!(lang, "{rules}: {zero} against {one}", "{rules}: {zero} contro {one}")];
    let mut ply = 0;
    record.replay(|game, mv, event| {
        let told = G::narrate(sight.redact::<G>(event), &names, lang);
        ply = if mv.is_some() { ply + 1 } else { 0 };
        let Annotation { column, remarks } = annotations.next().unwrap_or_default();
        if let Some(mv) = mv {
            lines.push(format!("{ply:>4}  {:<10}  {column}{told}", mv.to_string()));
        } else {
            lines.push(tr!(lang, "Round {}. {told}", "Mano {}. {told}", game.rounds()));
        }
        lines.extend(remarks.iter().map(|remark| format!("      ^ {remark}")));
        if (mv.is_none() && sight == Sight::All) || game.round_points().is_some() {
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
    let unfinished = || tr!(lang, "The game is unfinished.", "La partita non è finita.");
    lines.push(Ending::of(record).map_or_else(unfinished, |ending| result_in_words(&ending, &names, lang)));
    lines
}

fn holdings<G: Present>(game: &G, names: &BySeat<String>) -> impl Iterator<Item = String> {
    Seat::ALL.into_iter().filter_map(move |seat| {
        let cards: Vec<String> = game.holding(seat).iter().map(ToString::to_string).collect();
        (!cards.is_empty()).then(|| format!("      {}: {}", names[seat], cards.join(" ")))
    })
}

/// Who won, in a sentence or two.
pub fn result_in_words(ending: &Ending, names: &BySeat<String>, lang: Lang) -> String {
    let result = match ending.winner {
        Some(winner) => tr!(lang, "{} wins.", "Vince {}.", names[winner]),
        None => tr!(lang, "It is a draw.", "È un pareggio."),
    };
    if ending.forfeit.as_deref() == Some(Ending::DECIDED) {
        return tr!(lang, "The game was already decided. {result}", "La partita era già decisa. {result}");
    }
    match ending.winner.zip(ending.forfeit.as_deref()) {
        Some((winner, "resigned")) => tr!(lang, "{} resigns. {result}", "{} abbandona. {result}", names[!winner]),
        Some((winner, "timeout")) => {
            tr!(lang, "{} ran out of time. {result}", "{} ha esaurito il tempo. {result}", names[!winner])
        }
        Some((winner, why)) => {
            tr!(
                lang,
                "{} forfeits ({}). {result}",
                "{} perde a tavolino ({}). {result}",
                names[!winner],
                printable(why)
            )
        }
        None if ending.capped => {
            tr!(lang, "{result} A cap cut the game short.", "{result} La partita è stata troncata perché troppo lunga.")
        }
        None => result,
    }
}
