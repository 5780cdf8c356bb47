//! What the terminal says after a game.

use engine::ai::HasBots;
use engine::game::{BySeat, Seat};
use engine::judge::Analysis;

use crate::lang::{Lang, tr};
use crate::scene::{self, Present, better_move};

/// For the one person against a bot, or else for both players.
pub fn luck_and_cost<G: HasBots>(
    analysis: &Analysis<G>,
    person: Option<Seat>,
    names: &BySeat<String>,
    lang: Lang,
) -> String {
    let line = |seat: Seat, name| scene::luck_and_cost(analysis.luck[seat], analysis.cost[seat], name, lang);
    let both = || Seat::ALL.map(|seat| line(seat, Some(&names[seat]))).join("\n");
    let lines = person.map_or_else(both, |seat| line(seat, None));
    tr!(
        lang,
        "{lines}\nA pp is a percentage point. Type review to see the mistakes.",
        "{lines}\nUn pp è un punto percentuale. Scrivi rivedi per vedere gli errori."
    )
}

/// The costliest moves, each with the better one.
pub fn mistakes<G: HasBots + Present>(analysis: &Analysis<G>, names: &BySeat<String>, lang: Lang) -> String {
    let mut lines = Vec::new();
    for judged in analysis.costliest.iter().map(|&at| &analysis.moves[at]) {
        let (place, name) = (format!("{}.{}", judged.round, judged.ply), &names[judged.seat]);
        let played = G::move_in_words(judged.mv, lang);
        lines.push(tr!(lang, "Move {place}, {name}: {played}", "Mossa {place}, {name}: {played}"));
        lines.push(format!("    {}", better_move(judged, lang)));
    }
    if lines.is_empty() {
        lines.push(tr!(lang, "No move cost much.", "Nessuna mossa è costata molto."));
    }
    let game = G::NAME;
    lines.push(tr!(
        lang,
        "\n`{game} review` finds your habits over all your games.",
        "\n`{game} review` trova le tue abitudini in tutte le tue partite."
    ));
    lines.join("\n")
}
