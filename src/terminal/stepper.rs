//! Stepping through a recorded game.

use anyhow::Result;
use engine::game::Record;

use super::input::Command;
use super::screen::{Host, Screen};
use super::{Console, Show, Viewer};
use crate::lang::{Lang, tr};
use crate::players::{GamesWon, names};
use crate::scene::{Sight, result_in_words, steps};

struct Reader(Lang);

impl Host for Reader {
    fn answer(&mut self, command: Command) -> Result<Option<String>> {
        let needs_play = matches!(command, Command::Hint | Command::Save | Command::Resign | Command::Finish);
        Ok(needs_play.then(|| tr!(self.0, "This is a replay.", "Questo è un replay.")))
    }
}

/// Shows one step at a time, until the reader goes past the last.
pub fn step_through<G: Show>(record: &Record<G>, sight: Sight, console: &mut Console) -> Result<()> {
    let lang = console.lang;
    let viewer = Viewer::new(names(record), None, lang, false);
    let steps = steps(record, sight);
    let mut at = 0;
    let last = steps.len();
    while let Some(step) = steps.get(at) {
        let mut screen = Screen::new(console, viewer.clone(), step.scene.clone(), GamesWon::default());
        screen.announce(G::narrate(step.event, &viewer.names, lang));
        if let Some(ending) = &step.scene.result {
            screen.announce(result_in_words(ending, &viewer.names, lang));
        }
        let ways = tr!(
            lang,
            "Step {} of {last}. Enter: next · b: back · a number: go there · quit",
            "Passo {} di {last}. Invio: avanti · i: indietro · un numero: vai lì · esci",
            at + 1
        );
        at = screen.prompt(&ways, Vec::new(), &mut Reader(lang), |words, _| match words.join(" ").as_str() {
            "" | "n" | "next" | "a" | "avanti" => Ok(at + 1),
            "b" | "back" | "i" | "indietro" => Ok(at.saturating_sub(1)),
            number => {
                let step = number.parse::<usize>().ok().filter(|step| (1..=last).contains(step));
                step.map(|step| step - 1)
                    .ok_or_else(|| tr!(lang, "The steps are 1 to {last}.", "I passi vanno da 1 a {last}."))
            }
        })?;
    }
    Ok(())
}
