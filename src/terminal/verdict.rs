//! Was it the cards or the player? What the terminal says after a game.

use engine::ai::{Analysis, HasBots};
use engine::game::{BySeat, Seat};

use crate::lang::{Lang, tr};
use crate::scene::Present;

fn in_points(share: f64) -> f64 {
    (100.0 * share).round() + 0.0
}

/// Two lines: for the one person against a bot, or else for both players.
pub fn luck_and_cost<G: HasBots>(
    analysis: &Analysis<G>,
    person: Option<Seat>,
    names: &BySeat<String>,
    lang: Lang,
) -> String {
    let figures = |seat: Seat| [analysis.luck[seat], analysis.cost[seat].max(0.0)].map(in_points);
    let Some([luck, cost]) = person.map(figures) else {
        let line = |seat| {
            let name = &names[seat];
            let [luck, cost] = figures(seat);
            tr!(
                lang,
                "{name}: luck {luck:+} pp, mistakes {cost} pp (type review)",
                "{name}: fortuna {luck:+} pp, errori {cost} pp (scrivi rivedi)"
            )
        };
        return Seat::ALL.map(line).join("\n");
    };
    tr!(
        lang,
        "The luck of the cards adds up to {luck:+} pp (percentage points of winning).\nYour mistakes cost about {cost} pp. Type review to see them.",
        "La fortuna delle carte vale in tutto {luck:+} pp (punti percentuali di vittoria).\nI tuoi errori sono costati circa {cost} pp. Scrivi rivedi per vederli."
    )
}

/// The costliest moves, each with the better one.
pub fn mistakes<G: HasBots + Present>(analysis: &Analysis<G>, names: &BySeat<String>, lang: Lang) -> String {
    let mut lines = Vec::new();
    for judged in analysis.costliest.iter().map(|&at| &analysis.moves[at]) {
        let place = format!("{}.{}", judged.round, judged.ply);
        let name = &names[judged.seat];
        let [played, better] = [judged.mv, judged.reference].map(|mv| G::move_in_words(mv, lang));
        let cost = in_points(judged.cost);
        lines.push(tr!(
            lang,
            "Move {place}, {name}: {played}\n    Better: {better} (+{cost} pp)",
            "Mossa {place}, {name}: {played}\n    Meglio: {better} (+{cost} pp)"
        ));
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
