//! Stepping through a recorded game.

use anyhow::Result;
use engine::game::{Record, Seat};

use super::screen::{Host, Screen};
use super::{Console, Show, Viewer};
use crate::lang::{Lang, tr};
use crate::players::{GamesWon, names};
use crate::scene::{Sight, result_in_words, steps};

struct Reader(Lang);

impl<G: Show> Host<G> for Reader {
    fn hint(&mut self) -> Result<String> {
        Ok(tr!(self.0, "This is a replay.", "Questo è un replay."))
    }

    fn finish(&mut self) -> Result<String> {
        Host::<G>::hint(self)
    }

    fn resign(&mut self) -> Result<String> {
        Host::<G>::hint(self)
    }

    fn save(&mut self) -> Result<String> {
        Host::<G>::hint(self)
    }
}

/// Shows one step at a time, until the reader goes past the last.
pub fn step_through<G: Show>(record: &Record<G>, sight: Sight, console: &mut Console) -> Result<()> {
    let lang = console.lang;
    let viewer = Viewer { names: names(record), near: Seat::Zero, lang, hints: false, places: Default::default() };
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
