//! The verdict on a game that has just ended in the terminal, and what `review` shows of it.

use anyhow::Result;
use engine::ai::HasBots;
use engine::cards::Face;
use engine::game::{BySeat, Record, Seat};
use engine::judge::{Mistake, Verdict};

use super::screen::Screen;
use super::{Console, Show};
use crate::bar::analyse;
use crate::lang::{Lang, tr};
use crate::scene::{Positions, Present, Telling, capitalized, scale_in_words};

/// The verdict on a game with more moves takes seconds, so it waits until it is asked for.
const FEW_MOVES: usize = 300;
const MISTAKES_A_PAGE: usize = 2;

pub struct Finished<G: HasBots> {
    record: Record<G>,
    positions: Positions<G>,
    verdict: Option<Verdict<G>>,
    names: BySeat<String>,
    reader: Option<Seat>,
    lang: Lang,
    /// What a question must repeat of the result.
    result: String,
}

impl<G: Show + HasBots> Finished<G> {
    /// Shows the result at once, and then judges the game unless it is long.
    pub fn show(record: Record<G>, reader: Option<Seat>, screen: &mut Screen<'_, G>) -> Result<Finished<G>> {
        let result = screen.show_result()?;
        let verdict = if record.count_moves() <= FEW_MOVES { Some(analyse(&record)?.verdict) } else { None };
        let (names, lang) = (screen.viewer.names.clone(), screen.viewer.lang);
        Ok(Finished { positions: Positions::of(&record), record, verdict, names, reader, lang, result })
    }

    fn telling(&self) -> Option<Telling<'_, G>> {
        let Finished { record, positions, names, reader, lang, .. } = self;
        Some(Telling { record, positions, verdict: self.verdict.as_ref()?, names, reader: *reader, lang: *lang })
    }

    /// A question, under as much of the verdict as fits. `review` has the rest.
    pub fn above(&self, question: &str, screen: &Screen<'_, G>) -> String {
        let lines = self.telling().map_or(Vec::new(), |telling| telling.lines());
        let with = |count: usize| {
            let told = String::from_iter(lines[..count].iter().map(|line| format!("{line}\n")));
            format!("{}{told}{question}", self.result)
        };
        with((0..=lines.len()).rfind(|&count| screen.has_room_for(&with(count))).unwrap_or(0))
    }

    pub fn pages(&mut self) -> Result<Vec<String>> {
        if self.verdict.is_none() {
            self.verdict = Some(analyse(&self.record)?.verdict);
        }
        Ok(self.telling().iter().flat_map(pages).collect())
    }
}

/// The verdict, and then the reader's mistakes, or without a reader both players', each with its position.
fn pages<G: Present>(telling: &Telling<'_, G>) -> Vec<String> {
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
