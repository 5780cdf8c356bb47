//! What `review` shows in the terminal after a game.

use engine::cards::Face;
use engine::judge::Mistake;

use super::Console;
use crate::lang::{Lang, tr};
use crate::scene::{Positions, Present, Telling, capitalized, scale_in_words};

const MISTAKES_A_PAGE: usize = 2;

/// The verdict, and then the reader's mistakes, or without a reader both players', each with its position.
pub fn pages<G: Present>(telling: &Telling<'_, G>) -> Vec<String> {
    let Telling { lang, positions, .. } = *telling;
    let mistakes = telling.verdict.mistakes.iter().filter(|it| telling.reader != Some(!it.seat));
    let mistakes = Vec::from_iter(mistakes.map(|it| with_position(it, positions, &telling.names[it.seat], lang)));
    let mut verdict = telling.lines();
    verdict.push(scale_in_words::<G>(lang));
    if !mistakes.is_empty() {
        verdict.push(tr!(lang, "The mistakes follow, the costliest first.", "Seguono gli errori, dal più costoso."));
    }
    let pages = [&verdict[..]].into_iter().chain(mistakes.chunks(MISTAKES_A_PAGE));
    pages.map(|parts| Console::wrap(&parts.join("\n\n")).map(|line| format!("{line}\n")).collect()).collect()
}

fn with_position<G: Present>(mistake: &Mistake<G>, positions: &Positions<G>, name: &str, lang: Lang) -> String {
    let game = positions.before(mistake);
    let card = |face: Option<Face>| match face.map(Face::card) {
        None => "-".into(),
        Some(None) => "?".into(),
        Some(Some(card)) => lang.card(card),
    };
    let mut lines = vec![format!("{}, {name}", capitalized(&game.place(lang)))];
    for (group, faces) in G::cards_in_view(game.view(mistake.seat), lang) {
        lines.push(format!("  {group}: {}", Vec::from_iter(faces.into_iter().map(card)).join(", ")));
    }
    lines.push(positions.mistake_in_words(mistake, lang));
    lines.join("\n")
}
